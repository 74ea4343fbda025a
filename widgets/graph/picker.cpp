#include "widgets/graph/picker.h"

#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QTreeWidget>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr int mostShown = 200;

} // namespace

std::optional<int> matchRank(const QString& words, const QString& title, const QString& alias, const QString& help) {
    const auto spaced = [](QString text) { return text.replace('_', ' '); };
    const QString wanted = spaced(words);
    if (spaced(title).startsWith(wanted, Qt::CaseInsensitive))
        return title.size() == words.size() ? 0 : 1;
    const QString names = spaced(title + ' ' + alias);
    const QStringList parts = wanted.split(' ', Qt::SkipEmptyParts);
    if (std::all_of(parts.begin(), parts.end(),
                    [&](const QString& part) { return names.contains(part, Qt::CaseInsensitive); }))
        return 2;
    return help.contains(words, Qt::CaseInsensitive) ? std::optional(worstRank) : std::nullopt;
}

Picker::Picker(QWidget* canvas)
    : QFrame(canvas), m_search(new QLineEdit), m_list(makeList("pickerList", tr("Matches"), {QString(), QString()})),
      m_help(plainLabel({}, "muted")) {
    nameWidget(*this, "picker", tr("Choose by typing"));
    nameWidget(*m_search, "pickerSearch", tr("Search"));
    m_help->setObjectName("pickerHelp");
    m_help->setAlignment(Qt::AlignTop);
    m_list->setHeaderHidden(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setIconSize({16, 16});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setMinimumHeight(40);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    // A click anywhere in it leaves the focus in the search field, and does not reach the canvas.
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_search);
    setAttribute(Qt::WA_NoMousePropagation);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 6);
    column->addWidget(m_search);
    column->addWidget(m_list, 1);
    column->addWidget(m_help);

    m_search->installEventFilter(this);
    connect(m_search, &QLineEdit::textChanged, this, &Picker::filter);
    connect(m_list, &QTreeWidget::itemClicked, this, &Picker::takeCurrent);
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this] {
        const Pick* pick = currentPick();
        if (pick)
            m_help->setText(m_help->fontMetrics().elidedText(pick->help, Qt::ElideRight, (width() - 50) * 3));
    });
    hide();
}

void Picker::open(QPoint at, const QString& prompt, std::vector<Pick> picks) {
    m_list->clear();
    m_picks = std::move(picks);
    const QRect room = parentWidget()->rect().adjusted(6, 6, -6, -6);
    const QSize size = QSize(340, 330).boundedTo(room.size());
    m_help->setFixedHeight(3 * m_help->fontMetrics().lineSpacing());
    m_help->setVisible(size.height() > 200);
    setGeometry(std::clamp(at.x(), room.left(), room.right() + 1 - size.width()),
                std::clamp(at.y(), room.top(), room.bottom() + 1 - size.height()), size.width(), size.height());
    m_search->setPlaceholderText(prompt);
    m_search->clear();
    filter();
    show();
    raise();
    m_search->setFocus();
}

void Picker::dismiss() {
    if (isHidden())
        return;
    if (window()->focusWidget() == m_search)
        parentWidget()->setFocus();
    hide();
}

bool Picker::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        hide();
    switch (event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        takeCurrent();
        return true;
    case Qt::Key_Escape:
    case Qt::Key_Tab:
        dismiss();
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        // Straight to the list, or a key that it has no use for would go on to the canvas.
        static_cast<QObject*>(m_list)->event(event);
        event->accept();
        return true;
    default:
        return false;
    }
}

void Picker::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colours().wire);
    painter.setBrush(colours().panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
}

void Picker::filter() {
    const QString words = m_search->text().trimmed();
    std::vector<std::pair<int, int>> matches;
    for (int i = 0; i < std::ssize(m_picks); ++i)
        if (const std::optional<int> rank = matchRank(words, m_picks[i].title, m_picks[i].alias, m_picks[i].help))
            matches.emplace_back(*rank, i);
    std::sort(matches.begin(), matches.end());
    matches.resize(std::min<std::size_t>(matches.size(), mostShown));
    m_list->clear();
    for (const auto& match : matches) {
        const Pick& pick = m_picks[match.second];
        auto* item =
            new QTreeWidgetItem(m_list, {pick.title, fontMetrics().elidedText(pick.note, Qt::ElideRight, 150)});
        item->setIcon(0, pick.icon);
        item->setData(0, Qt::UserRole, match.second);
        item->setForeground(1, colours().muted);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_help->setText(tr("Nothing of that name can go here. Try a shorter word."));
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

const Pick* Picker::currentPick() const {
    const QTreeWidgetItem* item = m_list->currentItem();
    return item ? &m_picks[item->data(0, Qt::UserRole).toInt()] : nullptr;
}

void Picker::takeCurrent() {
    const Pick* pick = currentPick();
    if (!pick)
        return;
    const std::function<void()> take = pick->take;
    dismiss();
    take();
}

} // namespace nerve::ui
