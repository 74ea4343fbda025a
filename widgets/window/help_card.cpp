#include "widgets/window/help_card.h"

#include "core/exchange/reference.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"
#include "widgets/window/commands.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QMainWindow>
#include <QRegularExpression>
#include <QTextBrowser>
#include <QToolButton>

namespace nerve::ui {
namespace {

constexpr int cardWidth = 400;

// Descriptors set code in backquotes.
QString htmlOf(std::string_view text) {
    static const QRegularExpression quoted("`([^`]*)`");
    return toQt(text).toHtmlEscaped().replace(quoted, "<code>\\1</code>");
}

QString settingHtml(const Setting& setting) {
    QStringList notes;
    if (setting.required)
        notes << HelpCard::tr("required");
    if (!setting.fallback.empty())
        notes << HelpCard::tr("%1 if empty").arg(htmlOf(setting.fallback));
    QStringList options;
    for (const std::string_view option : setting.options)
        options << htmlOf(option);
    if (!options.isEmpty())
        notes << options.join(", ");
    return QString("<p><b>%1</b> &nbsp;<span class='aside'>%2</span><br>%3</p>")
        .arg(htmlOf(setting.title), notes.join(" · "), htmlOf(setting.help));
}

QString nodeHtml(const NodeDescriptor& type) {
    QString html = QString("<p>%1</p><p class='aside'>%2</p>")
                       .arg(htmlOf(type.help), HelpCard::tr("Children: %1.").arg(htmlOf(describeChildren(type))));
    for (const bool common : {false, true}) {
        QString settings;
        for (const Setting& setting : type.settings)
            if (setting.common == common)
                settings += settingHtml(setting);
        const QString heading =
            common ? HelpCard::tr("As for every %1").arg(toQt(nameOf(type.role))) : HelpCard::tr("Settings");
        if (!settings.isEmpty())
            html += QString("<p class='heading'>%1</p>%2").arg(heading, settings);
    }
    return html;
}

QString keysHtml(const QMainWindow& window) {
    QString rows;
    QString group;
    for (const ListedCommand& command : commandsOf(window)) {
        if (command.keys.isEmpty())
            continue;
        if (std::exchange(group, command.group) != command.group)
            rows += QString("<tr><td colspan='2' class='heading' style='padding-top:10px'>%1</td></tr>")
                        .arg(group.toHtmlEscaped());
        rows += QString("<tr><td>%1</td><td align='right' class='aside' style='white-space:nowrap'>%2</td></tr>")
                    .arg(command.title.toHtmlEscaped(), command.keys.toHtmlEscaped());
    }
    return QString("<p class='aside'>%1</p><table width='100%' cellpadding='1'>%2</table>")
        .arg(HelpCard::tr("With a node selected, F1 explains that node. A panel's keys work while it has the focus."),
             rows);
}

} // namespace

HelpCard::HelpCard(Workspace& workspace, QMainWindow& window)
    : QFrame(&window), m_workspace(workspace), m_window(window), m_title(plainLabel({}, "title")),
      m_text(new QTextBrowser) {
    nameWidget(*this, "helpCard", tr("Help"));
    setProperty("tone", "card");
    setAttribute(Qt::WA_NoMousePropagation);
    m_title->setObjectName("helpTitle");
    nameWidget(*m_text, "helpText", tr("Help"));
    m_text->document()->setDocumentMargin(0);
    auto* close = new QToolButton;
    nameWidget(*close, "closeHelp", tr("Close the help"));
    close->setIcon(icon("dismiss"));
    close->setToolTip(tr("Close (Esc)"));
    close->setFocusPolicy(Qt::NoFocus);
    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(close);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 10, 10, 12);
    column->addLayout(top);
    column->addWidget(m_text, 1);
    hide();

    connect(close, &QToolButton::clicked, this, &HelpCard::dismiss);
    connect(&workspace.selection(), &Selection::placeSelected, this, [this] {
        if (const NodeDescriptor* type = isVisible() && m_type ? typeAtHand() : nullptr)
            present(type);
    });
    connect(&Theme::instance(), &Theme::changed, this, [this] {
        if (isVisible())
            present(m_type);
    });
    m_text->installEventFilter(this);
    window.installEventFilter(this);
}

const NodeDescriptor* HelpCard::typeAtHand() const {
    const auto* list = m_window.findChild<QListWidget*>("paletteList");
    if (list && list->currentItem() && list->parentWidget()->isAncestorOf(m_window.focusWidget()))
        for (const NodeDescriptor& type : nodeDescriptors())
            if (toQt(type.title) == list->currentItem()->text())
                return &type;
    const std::optional<std::string> id = m_workspace.selection().node();
    const Node* node = id && m_workspace.graph() ? m_workspace.graph()->find(*id) : nullptr;
    return node ? findDescriptor(node->type) : nullptr;
}

void HelpCard::toggle() {
    const NodeDescriptor* type = typeAtHand();
    if (isVisible() && (type == m_type || m_text->hasFocus()))
        return dismiss();
    present(type);
    open();
}

void HelpCard::showKeys() {
    present(nullptr);
    open();
}

void HelpCard::present(const NodeDescriptor* type) {
    m_type = type;
    m_title->setText(type ? toQt(type->title) : tr("Keys"));
    m_text->document()->setDefaultStyleSheet(
        QString("p { margin: 0 0 9px 0; } .aside { color: %1; } .heading { color: %2; font-weight: 600; }"
                "code { font-family: '%3'; font-size: 12px; }")
            .arg(colours().muted.name(), colours().accent.name(), codeFont(12).families().join("', '")));
    m_text->setHtml(type ? nodeHtml(*type) : keysHtml(m_window));
    place();
}

void HelpCard::open() {
    if (m_window.focusWidget() != m_text)
        m_focusBefore = m_window.focusWidget();
    show();
    raise();
    m_text->setFocus();
}

// Over the right of the stage, so that the inspector's fields stay in view beside what explains them.
void HelpCard::place() {
    const QRect stage = m_window.centralWidget()->geometry();
    const std::unique_ptr<QTextDocument> measured(m_text->document()->clone());
    measured->setDocumentMargin(0);
    measured->setTextWidth(cardWidth - 40);
    const int top = stage.top() + 40;
    setGeometry(std::max(8, stage.right() - cardWidth - 8), top, cardWidth,
                std::min(qRound(measured->size().height()) + 66, m_window.height() - top - 16));
}

void HelpCard::dismiss() {
    if (m_text->hasFocus() && m_focusBefore && m_focusBefore->isVisible())
        m_focusBefore->setFocus();
    hide();
}

bool HelpCard::eventFilter(QObject* watched, QEvent* event) {
    if (!isVisible())
        return false;
    if (watched == &m_window && event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(this, &HelpCard::place, Qt::QueuedConnection);
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (watched != m_text || !isKey || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
        return false;
    event->accept();
    if (event->type() == QEvent::KeyPress)
        dismiss();
    return true;
}

} // namespace nerve::ui
