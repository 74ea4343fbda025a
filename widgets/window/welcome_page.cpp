#include "widgets/window/welcome_page.h"

#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"
#include "widgets/window/bundled_projects.h"
#include "widgets/window/project_files.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QDir>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>

namespace nerve::ui {
namespace {

// A button with an icon, a title and up to two lines that explain it.
class Card : public QAbstractButton {
public:
    enum class Detail { sentence, path };

    Card(const QString& title, const QString& detail, const QString& iconName, Detail kind)
        : m_title(title), m_detail(detail), m_icon(iconName), m_kind(kind) {
        setAccessibleDescription(detail);
        setToolTip(plainToolTip(detail));
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::StrongFocus);
        setFixedHeight(kind == Detail::path ? 48 : 64);
        setMinimumWidth(220);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? colours().accent : underMouse() ? colours().wire : colours().line);
        painter.setBrush(isDown() ? colours().selection : underMouse() ? colours().card : colours().panel);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
        paintIcon(painter, m_icon, QRectF(13, height() / 2.0 - 10, 20, 20), colours().accent);
        const int left = 46;
        const int room = width() - left - 10;
        painter.setFont(textFont(12));
        const QStringList lines = detailLines(painter.fontMetrics(), room);
        const int top = (height() - 18 - 15 * static_cast<int>(lines.size())) / 2;
        painter.setPen(colours().muted);
        for (int i = 0; i < lines.size(); ++i)
            painter.drawText(left, top + 30 + 15 * i, lines[i]);
        painter.setFont(textFont(13, QFont::DemiBold));
        painter.setPen(colours().text);
        painter.drawText(left, top + 13, painter.fontMetrics().elidedText(m_title, Qt::ElideMiddle, room));
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

private:
    QStringList detailLines(const QFontMetrics& metrics, int room) const {
        if (m_kind == Detail::path)
            return {metrics.elidedText(m_detail, Qt::ElideMiddle, room)};
        // Whole sentences go before one is cut short.
        for (QString text = m_detail;; text.truncate(text.lastIndexOf(". ") + 1)) {
            if (metrics.horizontalAdvance(text) <= room)
                return {text};
            const qsizetype end = text.lastIndexOf(' ', metrics.elidedText(text, Qt::ElideRight, room).size() - 1);
            if (metrics.horizontalAdvance(text.mid(end + 1)) <= room || !text.contains(". "))
                return {text.left(end), metrics.elidedText(text.mid(end + 1), Qt::ElideRight, room)};
        }
    }

    QString m_title;
    QString m_detail;
    QString m_icon;
    Detail m_kind;
};

QLayout* makeHeading() {
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/nerve.svg").pixmap(48));
    QLabel* name = plainLabel("Nerve", "brand");
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(name);
    words->addWidget(plainLabel(
        WelcomePage::tr(
            "A workbench for game AI. %1 finds any command; F1 explains the selected node, or lists the keys.")
            .arg(QKeySequence(Qt::CTRL | Qt::Key_K).toString(QKeySequence::NativeText)),
        "muted"));
    auto* row = new QHBoxLayout;
    row->setSpacing(14);
    row->addWidget(logo);
    row->addLayout(words, 1);
    return row;
}

} // namespace

WelcomePage::WelcomePage(ProjectFiles& files) : m_files(files) {
    nameWidget(*this, "welcome", tr("Welcome"));
    setWidgetResizable(true);
}

void WelcomePage::showEvent(QShowEvent* event) {
    if (!event->spontaneous()) {
        // Anew each time, for the recent files.
        setWidget(makeContents());
        setFocusProxy(widget()->findChild<QAbstractButton*>());
        setFocus();
    }
    QScrollArea::showEvent(event);
}

void WelcomePage::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        emit dismissed();
    else
        QScrollArea::keyPressEvent(event);
}

QWidget* WelcomePage::makeContents() {
    auto* contents = new QWidget;
    contents->setObjectName("welcomeContents");
    auto* centre = new QWidget;
    centre->setMaximumWidth(1280);
    auto* around = new QHBoxLayout(contents);
    around->setContentsMargins(28, 12, 28, 12);
    around->addWidget(centre);
    auto* page = new QVBoxLayout(centre);
    page->setContentsMargins({});
    auto* columns = new QHBoxLayout;
    columns->setSpacing(24);
    page->addStretch(1);
    page->addLayout(makeHeading());
    page->addSpacing(8);
    page->addLayout(columns);
    page->addStretch(2);

    QVBoxLayout* column = nullptr;
    const auto beginColumn = [&](const QString& heading, int share) {
        column = new QVBoxLayout;
        column->setSpacing(6);
        column->setAlignment(Qt::AlignTop);
        columns->addLayout(column, share);
        column->addWidget(plainLabel(heading, "heading"));
    };
    const auto add = [&](const QString& name, const QString& title, const QString& detail, const QString& iconName,
                         const auto& run, Card::Detail kind = Card::Detail::sentence) {
        auto* card = new Card(title, detail, iconName, kind);
        nameWidget(*card, name, title);
        connect(card, &QAbstractButton::clicked, this, run);
        column->addWidget(card);
    };

    beginColumn(tr("Start from a template"), 5);
    for (const BundledProject& bundled : bundledTemplates())
        add("template:" + bundled.stem, bundled.title, bundled.help, bundled.icon,
            [this, path = bundled.path] { m_files.startFrom(path); });
    add("template:starter", tr("Skirmish"), tr("The party, hostiles and map of ambush, with a tree for you to fill."),
        "spawn", [this] { m_files.startNew(); });

    beginColumn(tr("Explore an example"), 6);
    for (const BundledProject& bundled : bundledExamples())
        add("example:" + bundled.stem, bundled.title, bundled.help, bundled.icon,
            [this, path = bundled.path] { m_files.open(path); });

    beginColumn(tr("Your projects"), 5);
    if (m_files.hasWorkToRecover())
        add(
            "welcomeRecover", tr("Recover unsaved work…"), tr("Left by an editor that ended unexpectedly"), "restart",
            [this] { m_files.offerRecovery(); }, Card::Detail::path);
    add(
        "welcomeOpen", tr("Open…"), tr("Or drop a file on this window"), "folder", [this] { m_files.askAndOpen(); },
        Card::Detail::path);
    add(
        "welcomeImport", tr("Import…"), tr("From Groot, BehaviorTree.CPP or Cataclysm"), "import",
        [this] { m_files.askAndImport(); }, Card::Detail::path);
    const QStringList recent = ProjectFiles::recentFiles();
    for (const QString& path : recent) {
        const QFileInfo file(path);
        add(
            "recent:" + file.fileName(), file.fileName(), QDir::toNativeSeparators(file.path()), "project-file",
            [this, path] { m_files.open(path); }, Card::Detail::path);
    }
    if (recent.isEmpty())
        column->addWidget(plainLabel(tr("Projects that you open or save will be listed here."), "muted"));
    return contents;
}

} // namespace nerve::ui
