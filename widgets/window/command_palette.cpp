#include "widgets/window/command_palette.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/list_edits.h"
#include "widgets/inspector/sections.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/window/commands.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QTreeWidget>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr std::size_t mostRows = 200;

// Higher for letters that start words or follow each other; none unless the text has all of them in order.
std::optional<int> scoreOf(const QString& letters, const QString& text) {
    constexpr int none = -100000;
    // For each place in the text, the best score of the letters so far that ends there.
    std::vector<int> ending(text.size(), none);
    for (qsizetype i = 0; i < letters.size(); ++i) {
        int earlier = i == 0 ? 0 : none;
        int adjacent = none;
        for (qsizetype at = 0; at < text.size(); ++at) {
            const int old = ending[at];
            const int bonus = at == 0 ? 10 : text[at - 1].isLetterOrNumber() ? 0 : 8;
            ending[at] = text[at] == letters[i] ? std::max(earlier + bonus, adjacent + 9) : none;
            earlier = std::max(earlier, old);
            adjacent = old;
        }
    }
    const int best = ending.empty() ? none : *std::max_element(ending.begin(), ending.end());
    return best < 0 ? std::nullopt : std::optional(best);
}

// Each word of the query is looked for in the title, and counts for less if it only starts a word of the group.
std::optional<int> scoreOf(const QStringList& words, const QString& title, const QString& group) {
    int total = words.join(' ') == title ? 1000 : 0;
    for (const QString& word : words) {
        std::optional<int> score = scoreOf(word, title);
        if ((' ' + group).contains(' ' + word))
            score = std::max(score.value_or(0), 5 * static_cast<int>(word.size()));
        if (!score)
            return std::nullopt;
        // A name that is typed in full is meant, whichever command happens to have its letters.
        total += *score + (word == title ? 100 : 0);
    }
    return total;
}

} // namespace

CommandPalette::CommandPalette(Workspace& workspace, QMainWindow& window)
    : QFrame(&window), m_workspace(workspace), m_window(window), m_search(new QLineEdit),
      m_list(makeList("commandList", tr("Commands and places"), {"", "", ""})),
      m_noMatch(plainLabel(tr("No command or name has these letters. Try fewer."), "muted")) {
    nameWidget(*this, "commandPalette", tr("Command palette"));
    setProperty("tone", "card");
    setAttribute(Qt::WA_NoMousePropagation);
    nameWidget(*m_search, "commandSearch", tr("Command or name"));
    m_search->setPlaceholderText(tr("Type a command, or the name of a graph, scenario, kind…"));
    m_list->setHeaderHidden(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_noMatch->setMargin(6);
    setFocusProxy(m_search);
    setFocusPolicy(Qt::ClickFocus);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 8);
    column->addWidget(m_search);
    column->addWidget(m_list, 1);
    column->addWidget(m_noMatch, 1);
    hide();

    connect(m_search, &QLineEdit::textEdited, this, &CommandPalette::filter);
    connect(m_list, &QTreeWidget::itemClicked, this, &CommandPalette::runCurrent);
    m_search->installEventFilter(this);
    window.installEventFilter(this);
}

void CommandPalette::open() {
    if (isVisible())
        return dismiss();
    m_focusBefore = m_window.focusWidget();
    gather();
    m_search->clear();
    filter();
    show();
    raise();
    m_window.activateWindow();
    m_search->setFocus();
}

void CommandPalette::gather() {
    m_entries.clear();
    for (const ListedCommand& command : commandsOf(m_window))
        if (command.isAtHand && command.action->isEnabled() && command.action->objectName() != "showCommands")
            m_entries.push_back({command.title, command.group, command.keys, command.action});
    for (const SectionWords& words : allSections()) {
        const std::string section(words.name);
        const bool presetsAddSome = section == "assessment" || section == "parameter";
        for (const std::string& name :
             namesIn(presetsAddSome ? m_workspace.document().resolved() : m_workspace.project(), section))
            m_entries.push_back({toQt(name), tr("Go to %1").arg(words.one), {}, {}, {section, name}});
    }
}

void CommandPalette::filter() {
    const QStringList words = m_search->text().toLower().split(' ', Qt::SkipEmptyParts);
    // The best score first, then what was run last, then the shortest.
    std::vector<std::tuple<int, qsizetype, qsizetype, int>> ranked;
    for (int i = 0; i < std::ssize(m_entries); ++i) {
        const Entry& entry = m_entries[i];
        const qsizetype age = m_lastRun.indexOf(entry.title);
        if (const std::optional<int> score = scoreOf(words, entry.title.toLower(), entry.group.toLower()))
            ranked.emplace_back(-*score, age < 0 ? m_lastRun.size() : age, words.isEmpty() ? 0 : entry.title.size(), i);
    }
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min(ranked.size(), mostRows));
    m_list->clear();
    for (const auto& rank : ranked) {
        const int index = std::get<3>(rank);
        const Entry& entry = m_entries[index];
        auto* row = new QTreeWidgetItem(m_list, {entry.title, entry.group, entry.keys});
        row->setData(0, Qt::UserRole, index);
        row->setForeground(1, colours().muted);
        row->setForeground(2, colours().accent);
        row->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    m_list->setVisible(!ranked.empty());
    m_noMatch->setVisible(ranked.empty());
    place();
}

void CommandPalette::place() {
    const int wide = std::min(640, m_window.width() - 32);
    const int rows = std::min(m_list->topLevelItemCount(), 14);
    const int listHeight = rows == 0 ? 34 : rows * m_list->sizeHintForRow(0);
    setGeometry((m_window.width() - wide) / 2, m_window.menuBar()->height() + 6, wide,
                m_search->sizeHint().height() + listHeight + 26);
}

void CommandPalette::dismiss() {
    if (m_focusBefore && m_focusBefore->isVisible())
        m_focusBefore->setFocus();
    hide();
}

void CommandPalette::runCurrent() {
    if (!m_list->currentItem())
        return;
    const Entry entry = m_entries[m_list->currentItem()->data(0, Qt::UserRole).toInt()];
    m_lastRun.removeAll(entry.title);
    m_lastRun.prepend(entry.title);
    dismiss();
    if (entry.action)
        entry.action->trigger();
    else if (!entry.place.section.empty())
        m_workspace.selection().select(entry.place);
}

bool CommandPalette::eventFilter(QObject* watched, QEvent* event) {
    if (!isVisible())
        return false;
    if (watched != m_search) {
        if (event->type() == QEvent::Resize)
            place();
        return false;
    }
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason &&
        m_window.focusWidget() != m_search)
        hide();
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    const bool runs = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (!moves && !runs && key != Qt::Key_Escape)
        return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride)
        return true;
    if (moves)
        QApplication::sendEvent(m_list, event);
    else if (runs)
        runCurrent();
    else
        dismiss();
    return true;
}

} // namespace nerve::ui
