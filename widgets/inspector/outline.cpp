#include "widgets/inspector/outline.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/sections.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>
#include <QToolButton>

#include <algorithm>

namespace nerve::ui {
namespace {

// Of the + at the end of a group's row.
constexpr int plusWidth = 24;

// Other panels make these, and the outline borrows their actions.
bool isMadeElsewhere(const std::string& section) {
    return section == "graph" || section == "scenario";
}

bool isTests(const OutlineEntry* entry) {
    return entry && entry->place.section == testsSection;
}

bool hasPlus(const OutlineEntry* entry) {
    return entry && entry->isGroup && wordsFor(entry->place.section);
}

} // namespace

Outline::Outline(Workspace& workspace) : m_workspace(workspace), m_newMenu(new QMenu(tr("&New"), this)) {
    nameWidget(*this, "outline", tr("Project outline"));
    setWindowTitle(tr("Project"));
    setColumnCount(2);
    setHeaderHidden(true);
    setIndentation(12);
    setUniformRowHeights(true);
    setMinimumWidth(190);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::Fixed);
    addCommands();
    connect(this, &QTreeWidget::currentItemChanged, this, &Outline::choose);
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (isTests(entryOf(item))) {
            emit testsWanted();
            return;
        }
        if (entryOf(item)->isGroup)
            item->setExpanded(true);
        choose(item);
    });
    connect(&workspace.document(), &Document::changed, this, &Outline::followChange);
    connect(&workspace.selection(), &Selection::placeSelected, this, &Outline::showSelection);
    connect(&Theme::instance(), &Theme::changed, this, [this] { rebuild(m_entries); });
}

void Outline::showTally(int passed, int all) {
    m_tally = {passed, all};
    refresh();
}

QAction* Outline::addCommand(const char* name, const QString& text, const QKeySequence& key,
                             std::function<void()> run) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(action, &QAction::triggered, this, std::move(run));
    addAction(action);
    return action;
}

void Outline::addCommands() {
    for (const SectionWords& words : allSections())
        if (!isMadeElsewhere(words.name))
            addCommand(words.action, words.adding, {}, [this, &words] { addNew(m_workspace, words.name); });
    addCommand("newDirector", tr("New director"), {}, [this] {
        m_workspace.document().apply(addDirector(m_workspace.project(), m_workspace.playhead().setup().scenario));
        const std::vector<std::string> names = namesIn(m_workspace.project(), "brain");
        std::size_t last = names.size() - 1;
        while (last > 0 && m_workspace.document().fileOf("brain", last) != 0)
            --last;
        m_workspace.selection().select({"brain", names[last]});
    });
    addCommand("declareSandbox", tr("Declare the sandbox"), {}, [this] {
        m_workspace.document().apply(declareSandbox(m_workspace.project()));
        m_workspace.selection().select({"vocabulary"});
    });
    m_duplicate = addCommand("duplicateEntry", {}, Qt::CTRL | Qt::Key_D, [this] { duplicate(); });
    m_delete = addCommand("deleteEntry", {}, QKeySequence::Delete, [this] { remove(); });
    m_up = addCommand("moveEntryUp", {}, Qt::ALT | Qt::Key_Up, [this] { move(ListEdit::up); });
    m_down = addCommand("moveEntryDown", {}, Qt::ALT | Qt::Key_Down, [this] { move(ListEdit::down); });
    m_newMenu->setObjectName("outlineNewMenu");
    connect(m_newMenu, &QMenu::aboutToShow, this, &Outline::fillNewMenu);
    enableCommands();
}

QAction* Outline::newActionOf(const std::string& section) const {
    const SectionWords* words = wordsFor(section);
    if (!words)
        return nullptr;
    // A floating dock is a window of its own.
    const QWidget* top = this;
    while (top->parentWidget())
        top = top->parentWidget();
    return top->findChild<QAction*>(words->action);
}

void Outline::fillNewMenu() {
    if (!m_newMenu->isEmpty())
        return;
    for (const SectionWords& words : allSections()) {
        if (words.name == "attribute")
            m_newMenu->addSeparator();
        if (QAction* action = newActionOf(words.name))
            m_newMenu->addAction(action);
        if (words.name != "assessment")
            continue;
        QMenu* fromPreset = m_newMenu->addMenu(tr("New assessment from a preset"));
        for (const QString& preset : presetNames())
            fromPreset->addAction(preset, this, [this, preset] {
                addAndName(m_workspace, addAssessment(m_workspace.project(), preset.toStdString()));
            });
    }
    m_newMenu->addAction(findChild<QAction*>("declareSandbox"));
    m_newMenu->addSeparator();
    m_newMenu->addAction(findChild<QAction*>("newDirector"));
}

const OutlineEntry* Outline::entryOf(const QTreeWidgetItem* item) const {
    return item ? &m_entries[item->data(0, Qt::UserRole).toInt()] : nullptr;
}

void Outline::duplicate() {
    if (const OutlineEntry* entry = entryOf(currentItem()); entry && entry->index >= 0)
        addAndName(m_workspace, duplicateDeclaration(m_workspace.project(), entry->place.section, entry->index));
}

// The next of its kind is selected, so that the key can be pressed again.
void Outline::remove() {
    const OutlineEntry* entry = entryOf(currentItem());
    if (!entry || entry->index < 0)
        return;
    const std::string section = entry->place.section;
    const std::size_t index = entry->index;
    m_workspace.document().apply(removeDeclaration(m_workspace.project(), section, index));
    const std::vector<std::string> rest = namesIn(m_workspace.project(), section);
    m_workspace.selection().select({section, rest.empty() ? std::string() : rest[std::min(index, rest.size() - 1)]});
}

void Outline::move(ListEdit edit) {
    if (const OutlineEntry* entry = entryOf(currentItem()); entry && entry->index >= 0)
        m_workspace.document().apply(moveDeclaration(m_workspace.document(), entry->place.section, entry->index, edit));
}

void Outline::enableCommands() {
    const OutlineEntry* entry = entryOf(currentItem());
    const bool isOwn = entry && entry->index >= 0;
    const QString what = isOwn ? wordsFor(entry->place.section)->one + ' ' + plainCaption(entry->text.left(30))
                               : tr("the outline's entry");
    m_duplicate->setText(tr("Duplicate %1").arg(what));
    m_delete->setText(tr("Delete %1").arg(what));
    m_up->setText(tr("Move %1 up").arg(what));
    m_down->setText(tr("Move %1 down").arg(what));
    m_duplicate->setEnabled(isOwn);
    m_delete->setEnabled(isOwn);
    // Below a brain, graphs stand in the order in which it runs them, which is for its page to change.
    const bool moves = isOwn && !(entry->place.section == "graph" && entry->depth > 1);
    const Document& document = m_workspace.document();
    for (const auto& [action, edit] : {std::pair(m_up, ListEdit::up), std::pair(m_down, ListEdit::down)})
        action->setEnabled(moves && !moveDeclaration(document, entry->place.section, entry->index, edit).steps.empty());
}

void Outline::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QTreeWidget::drawRow(painter, option, index);
    if (hasPlus(entryOf(itemFromIndex(index))))
        paintIcon(*painter, "add", QRectF(viewport()->width() - plusWidth + 5, option.rect.center().y() - 5, 12, 12),
                  colours().muted);
}

void Outline::mouseReleaseEvent(QMouseEvent* event) {
    QTreeWidget::mouseReleaseEvent(event);
    const QTreeWidgetItem* item = itemAt(event->pos());
    if (event->button() == Qt::LeftButton && item == currentItem() && hasPlus(entryOf(item)) &&
        event->pos().x() >= viewport()->width() - plusWidth)
        if (QAction* action = newActionOf(entryOf(item)->place.section))
            action->trigger();
}

void Outline::keyPressEvent(QKeyEvent* event) {
    const OutlineEntry* entry = entryOf(currentItem());
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool adds = entry && (event->key() == Qt::Key_Insert || (isEnter && entry->isGroup));
    if (QAction* action = adds ? newActionOf(entry->place.section) : nullptr)
        action->trigger();
    else if (isTests(entry) && isEnter)
        emit testsWanted();
    else if (entry && isEnter)
        m_workspace.selection().select(entry->place.at("name"));
    else
        QTreeWidget::keyPressEvent(event);
}

void Outline::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setObjectName("outlineMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const OutlineEntry* entry = entryOf(currentItem());
    if (QAction* action = entry ? newActionOf(entry->place.section) : nullptr)
        menu->addAction(action);
    menu->addMenu(m_newMenu);
    if (entry && entry->index >= 0) {
        menu->addSeparator();
        menu->addAction(tr("&Rename"), this,
                        [this, place = entry->place] { m_workspace.selection().select(place.at("name")); });
        menu->addActions(window()->findChildren<QAction*>("findUsages"));
        menu->addActions({m_duplicate, m_up, m_down, m_delete});
    }
    menu->popup(event->globalPos());
}

void Outline::showEvent(QShowEvent* event) {
    QTreeWidget::showEvent(event);
    for (QWidget* above = parentWidget(); above && !m_headerAction; above = above->parentWidget()) {
        if (const auto* dock = qobject_cast<PanelDock*>(above)) {
            m_headerAction = new QAction(icon("add"), tr("New…"), this);
            m_headerAction->setObjectName("outlineNew");
            QToolButton* button = dock->header().addTool(m_headerAction);
            button->setMenu(m_newMenu);
            button->setPopupMode(QToolButton::InstantPopup);
        }
    }
}

void Outline::followChange(const Change& change) {
    if (change.kind == Change::Kind::project) {
        const QSignalBlocker quiet(this);
        clear();
        m_items.clear();
        m_entries.clear();
        m_isOpen.clear();
    }
    if (change.affectsLogic())
        m_tally = {};
    m_revision = m_workspace.document().revision();
    if (change.kind != Change::Kind::layout)
        refresh();
}

void Outline::refresh() {
    const std::vector<OutlineEntry> old = std::exchange(m_entries, outlineOf(m_workspace.document(), m_tally));
    const auto looksAlike = [](const OutlineEntry& a, const OutlineEntry& b) {
        return a.depth == b.depth && a.place == b.place && a.text == b.text && a.aside == b.aside &&
               a.hasError == b.hasError;
    };
    if (std::equal(old.begin(), old.end(), m_entries.begin(), m_entries.end(), looksAlike))
        enableCommands();
    else
        rebuild(old);
}

// The items are made anew only if the shape has changed, so that a click whose edit ends in here still has its item.
void Outline::rebuild(const std::vector<OutlineEntry>& old) {
    const bool keepsShape = std::equal(old.begin(), old.end(), m_entries.begin(), m_entries.end(),
                                       [](const OutlineEntry& a, const OutlineEntry& b) { return a.depth == b.depth; });
    const int scrolled = verticalScrollBar()->value();
    if (!keepsShape) {
        const QSignalBlocker quiet(this);
        for (std::size_t i = 0; i < old.size(); ++i)
            if (m_items[i]->childCount() > 0)
                m_isOpen[describe(old[i].place)] = m_items[i]->isExpanded();
        clear();
        m_items.clear();
        std::vector<QTreeWidgetItem*> parents{invisibleRootItem()};
        for (const OutlineEntry& entry : m_entries) {
            parents.resize(entry.depth + 1);
            auto* item = new QTreeWidgetItem(parents.back());
            item->setData(0, Qt::UserRole, static_cast<int>(m_items.size()));
            const auto known = m_isOpen.find(describe(entry.place));
            item->setExpanded(known == m_isOpen.end() ? entry.startsOpen : known->second);
            parents.push_back(item);
            m_items.push_back(item);
        }
    }
    const QFont small = textFont(11);
    const QFont plain = textFont(13);
    const QFont bold = textFont(13, QFont::DemiBold);
    const QFontMetrics metrics(small);
    int asideWidth = 0;
    for (std::size_t i = 0; i < m_entries.size(); ++i) {
        const OutlineEntry& entry = m_entries[i];
        QTreeWidgetItem& item = *m_items[i];
        const QString aside = entry.hasError && !entry.isGroup ? tr("error") : entry.aside;
        item.setText(0, entry.text);
        item.setFont(0, entry.isGroup ? bold : plain);
        item.setForeground(0, entry.hasError ? colours().failure : entry.isGroup ? colours().muted : colours().text);
        item.setToolTip(0, plainToolTip(hasPlus(&entry)   ? wordsFor(entry.place.section)->about
                                        : isTests(&entry) ? tr("Click to run the scenarios' tests in the lab.")
                                                          : entry.text));
        item.setText(1, aside);
        if (item.isFirstColumnSpanned() != aside.isEmpty())
            item.setFirstColumnSpanned(aside.isEmpty());
        if (aside.isEmpty())
            continue;
        item.setFont(1, small);
        item.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item.setForeground(1, entry.hasError ? colours().failure : colours().muted);
        asideWidth = std::max(asideWidth, metrics.horizontalAdvance(aside) + 16);
    }
    header()->resizeSection(1, asideWidth);
    if (!keepsShape) {
        executeDelayedItemsLayout();
        verticalScrollBar()->setValue(scrolled);
    }
    // The tests' entry is no selection, and its new tally must stay in view.
    if (!isTests(entryOf(currentItem())))
        showSelection();
}

void Outline::showSelection() {
    const Place place = inspectedPlace(m_workspace.selection().place());
    const auto matches = [&](const QTreeWidgetItem* item) {
        const Place& other = entryOf(item)->place;
        return !place.section.empty() && other.section == place.section && other.item == place.item;
    };
    if (!currentItem() || !matches(currentItem())) {
        const QSignalBlocker quiet(this);
        const auto found = std::find_if(m_items.begin(), m_items.end(), matches);
        setCurrentItem(found == m_items.end() ? nullptr : *found);
    }
    // The workspace may choose anew before this has heard of the change.
    if (m_revision == m_workspace.document().revision())
        enableCommands();
}

void Outline::choose(const QTreeWidgetItem* item) {
    // A copy, as selecting may finish a rename and so replace the entries.
    if (const OutlineEntry* entry = entryOf(item); entry && !isTests(entry))
        m_workspace.selection().select(Place(entry->place));
}

} // namespace nerve::ui
