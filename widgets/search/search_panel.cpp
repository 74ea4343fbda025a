#include "widgets/search/search_panel.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_edits.h"
#include "widgets/inspector/page.h"
#include "widgets/inspector/row_widget.h"
#include "widgets/search/result_list.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTextEdit>

#include <algorithm>

namespace nerve::ui {
namespace {

// Nothing refers to a node's label, but it is what the canvas shows as the node's name. The `partId` is the node's.
constexpr const char* labelPart = "label";

const Node* nodeOf(const Project& project, const Referent& referent) {
    const Graph* graph = referent.section == "graph" ? findNamed(project.graphs, referent.item) : nullptr;
    return graph && (referent.part == "node" || referent.part == labelPart) ? graph->find(referent.partId) : nullptr;
}

QString captionOf(const Referent& referent) {
    if (referent.part == labelPart)
        return SearchPanel::tr("the node's label");
    if (referent.part == "node")
        return SearchPanel::tr("node id %1").arg(toQt(referent.partId));
    const QString own = toQt(referent.sort() + ' ' + referent.name());
    return referent.part.empty() ? own : SearchPanel::tr("%1 of %2").arg(own, toQt(referent.item));
}

QString remarkOn(const refactor::Usage& usage) {
    const QString use = usage.use == Use::declares ? SearchPanel::tr("declared")
                        : usage.use == Use::writes ? SearchPanel::tr("set")
                                                   : SearchPanel::tr("used");
    return usage.isInPreset ? SearchPanel::tr("%1 by a preset").arg(use) : use;
}

// A column counts characters, and a QString the halves of some.
qsizetype positionOf(const QString& text, int column) {
    qsizetype position = 0;
    for (int passed = 1; passed < column && position < text.size(); ++passed)
        position += text[position].isHighSurrogate() ? 2 : 1;
    return position;
}

} // namespace

SearchPanel::SearchPanel(Workspace& workspace)
    : m_workspace(workspace), m_text(new QLineEdit), m_lead(new QLabel), m_chooser(new QComboBox),
      m_newName(new QLineEdit), m_summary(new QLabel), m_rename(new QPushButton), m_back(new QPushButton),
      m_refusal(plainLabel({}, "refusal")), m_results(new ResultList(workspace)), m_hint(plainLabel({}, "muted")) {
    nameWidget(*this, "search", tr("Search"));
    setWindowTitle(tr("Search"));
    nameWidget(*m_text, "searchText", tr("Text to search for"));
    nameWidget(*m_chooser, "searchSubject", tr("Name"));
    nameWidget(*m_newName, "newName", tr("New name"));
    nameWidget(*m_rename, "renameButton", tr("Rename"));
    nameWidget(*m_back, "searchBack", tr("Back"));
    m_summary->setObjectName("searchSummary");
    m_refusal->setObjectName("renameRefusal");
    m_hint->setObjectName("searchHint");
    m_text->setPlaceholderText(tr("Search the project"));
    m_text->setClearButtonEnabled(true);
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_chooser->setMinimumWidth(90);
    m_chooser->setMaximumWidth(280);
    m_newName->setMinimumWidth(90);
    m_hint->setAlignment(Qt::AlignCenter);
    setTone(*m_summary, "muted");

    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 0, 8, 0);
    row->addWidget(m_text, 100);
    row->addWidget(m_lead);
    row->addWidget(m_chooser);
    row->addWidget(m_newName, 100);
    row->addWidget(m_summary, 1);
    row->addWidget(m_rename);
    row->addWidget(m_back);
    auto* refusalRow = new QHBoxLayout;
    refusalRow->setContentsMargins(4, 0, 8, 0);
    refusalRow->addWidget(m_refusal);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 0, 0);
    column->setSpacing(6);
    column->addLayout(row);
    column->addLayout(refusalRow);
    column->addWidget(m_results, 1);
    column->addWidget(m_hint, 1);
    // It must not raise the least height of the dock, which other pages share.
    m_results->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    m_text->installEventFilter(this);
    m_newName->installEventFilter(this);
    m_results->installEventFilter(this);
    m_afterEdits.setSingleShot(true);
    m_afterEdits.setInterval(150);
    connect(&m_afterEdits, &QTimer::timeout, this, &SearchPanel::refresh);
    connect(m_text, &QLineEdit::textChanged, this, [this] {
        m_results->setCurrentItem(nullptr);
        m_results->scrollToTop();
        refresh();
    });
    connect(m_newName, &QLineEdit::textEdited, this, [this] { refuse({}); });
    connect(m_chooser, &QComboBox::activated, this, &SearchPanel::followSubject);
    connect(m_rename, &QPushButton::clicked, this, [this] { m_mode == Mode::rename ? rename() : enter(Mode::rename); });
    connect(m_back, &QPushButton::clicked, this, [this] { m_mode == Mode::rename ? leave() : enter(Mode::search); });
    connect(&workspace.document(), &Document::changed, this, &SearchPanel::followChange);
    connect(&Theme::instance(), &Theme::changed, this, &SearchPanel::refresh);
    addCommands();
    showMode(Mode::search);
}

void SearchPanel::addCommands() {
    const auto add = [this](const char* name, const QString& text, const QKeySequence& key, auto run) {
        auto* action = new QAction(text, this);
        action->setObjectName(name);
        action->setShortcut(key);
        connect(action, &QAction::triggered, this, run);
        addAction(action);
    };
    const auto stepping = [this](int by) {
        return [this, by] {
            raisePage(*this);
            refresh();
            m_results->step(by);
        };
    };
    add("search", tr("&Search the project…"), Qt::CTRL | Qt::Key_F, [this] { enter(Mode::search); });
    add("nextResult", tr("&Next result"), Qt::Key_F3, stepping(1));
    add("previousResult", tr("Pre&vious result"), Qt::SHIFT | Qt::Key_F3, stepping(-1));
    add("findUsages", tr("&Find usages"), Qt::SHIFT | Qt::Key_F12, [this] { takeSubjects(Mode::usages); });
    add("rename", tr("Rename &everywhere…"), Qt::Key_F2, [this] { takeSubjects(Mode::rename); });
}

void SearchPanel::showMode(Mode mode) {
    m_mode = mode;
    m_text->setVisible(mode == Mode::search);
    m_lead->setText(mode == Mode::rename ? tr("Rename") : tr("Usages of"));
    m_rename->setText(mode == Mode::rename ? tr("Rename") : tr("Rename…"));
    m_back->setText(mode == Mode::rename ? tr("Cancel") : tr("Search"));
    for (QWidget* each : QWidgetList{m_lead, m_chooser, m_rename})
        each->setVisible(mode != Mode::search && subject());
    m_back->setVisible(mode != Mode::search);
    m_newName->setVisible(mode == Mode::rename && subject());
    setFocusProxy(mode == Mode::search ? static_cast<QWidget*>(m_text) : m_results);
    followSubject();
}

void SearchPanel::enter(Mode mode) {
    if (QWidget* focus = QApplication::focusWidget(); focus && !isAncestorOf(focus))
        m_focusBefore = focus;
    raisePage(*this);
    showMode(mode);
    activateWindow();
    if (mode == Mode::search) {
        m_text->setFocus();
        m_text->selectAll();
    } else if (subject()) {
        (mode == Mode::rename ? static_cast<QWidget*>(m_newName) : m_results)->setFocus();
    }
}

void SearchPanel::leave() {
    // The field that had the focus may have gone with its page.
    QWidget* next = m_focusBefore;
    for (const QWidget* above = this; above && !(next && next->isVisible()); above = above->parentWidget())
        next = above->findChild<QWidget*>("stage", Qt::FindDirectChildrenOnly);
    if (next) {
        next->activateWindow();
        next->setFocus();
    }
    if (m_mode == Mode::rename)
        showMode(subject() && subject()->part != labelPart ? Mode::usages : Mode::search);
}

Place SearchPanel::placeAtHand() const {
    const Selection& selection = m_workspace.selection();
    Place place = selection.place().section.empty() && selection.place().part.empty()
                      ? Place{"graph", selection.graph()}
                      : selection.place().at({});
    const QWidget* focus = QApplication::focusWidget();
    const auto* field = qobject_cast<const QTextEdit*>(focus);
    // The sheet's formula bar has no row.
    if (field && place.section == "assessment")
        place.field = "value";
    for (const QWidget* above = focus; above; above = above->parentWidget())
        if (const auto* row = qobject_cast<const RowWidget*>(above); row && row->row().place)
            place = *row->row().place;
    place.column =
        field ? countCharacters(field->toPlainText().left(field->textCursor().position()).toStdString()) + 1 : 0;
    return place;
}

void SearchPanel::takeSubjects(Mode mode) {
    // In its own list of usages, the user means the name that they are of.
    if (m_mode != Mode::search && subject() && subject()->part != labelPart &&
        isAncestorOf(QApplication::focusWidget()))
        return enter(mode);
    const Place place = placeAtHand();
    readProject();
    m_subjects = refactor::referentsAt(m_usages, place);
    // A list of names, such as an action's reasons, has no columns to tell them apart by.
    if (const auto* field = qobject_cast<const QTextEdit*>(QApplication::focusWidget())) {
        const QString text = field->toPlainText();
        const auto commas = static_cast<int>(text.left(field->textCursor().position()).count(','));
        const std::string listed = text.section(',', commas, commas).trimmed().toStdString();
        std::stable_partition(m_subjects.begin(), m_subjects.end(),
                              [&](const Referent& each) { return each.name() == listed; });
    }
    const Referent own = refactor::referentOf(place);
    if (const Node* node = mode == Mode::rename ? nodeOf(m_workspace.project(), own) : nullptr) {
        const bool namesNothing = m_subjects.empty() || m_subjects.front() == own;
        const bool isFirst = place.field == "label" || namesNothing || (place.field.empty() && !node->label.empty());
        m_subjects.insert(isFirst ? m_subjects.begin() : m_subjects.end(), {"graph", own.item, labelPart, own.partId});
    }
    showSubjects(0);
    enter(mode);
}

const Referent* SearchPanel::subject() const {
    return m_subjects.empty() ? nullptr : &m_subjects[m_chooser->currentIndex()];
}

void SearchPanel::showSubjects(int current) {
    m_chooser->clear();
    for (const Referent& referent : m_subjects)
        m_chooser->addItem(captionOf(referent));
    m_chooser->setCurrentIndex(current);
}

void SearchPanel::followSubject() {
    refuse({});
    if (const Referent* referent = subject()) {
        const Node* labelled = referent->part == labelPart ? nodeOf(m_workspace.project(), *referent) : nullptr;
        m_newName->setText(toQt(labelled ? labelled->label : referent->name()));
        m_newName->selectAll();
    }
    refresh();
    if (m_mode != Mode::search)
        m_results->setCurrentItem(m_results->topLevelItem(0));
    if (m_newName->isVisible())
        m_newName->setFocus();
}

void SearchPanel::followChange(const Change& change) {
    if (change.kind == Change::Kind::project) {
        m_subjects.clear();
        showSubjects(-1);
        m_results->showResults({});
        showMode(Mode::search);
    }
    m_afterEdits.start();
}

void SearchPanel::readProject() {
    const int revision = m_workspace.document().revision();
    if (std::exchange(m_revision, revision) == revision)
        return;
    const std::vector<refactor::Usage> old = std::exchange(m_usages, refactor::usagesIn(m_workspace.project()));
    m_texts = refactor::searchableTexts(m_workspace.project(), m_usages);
    // A rename, or its undoing, leaves every declaration where it stood among the usages.
    const std::vector<Referent> before = m_subjects;
    for (Referent& referent : m_subjects) {
        const auto declares = [&](const refactor::Usage& each) {
            return each.use == Use::declares && each.referent == referent;
        };
        const auto found = std::ranges::find_if(old, declares);
        if (old.size() != m_usages.size() || found == old.end() || std::ranges::any_of(m_usages, declares))
            continue;
        if (const refactor::Usage& now = m_usages[found - old.begin()];
            now.use == Use::declares && now.referent.sort() == referent.sort())
            referent = now.referent;
    }
    if (m_subjects != before)
        showSubjects(m_chooser->currentIndex());
}

void SearchPanel::refresh() {
    m_afterEdits.stop();
    if (!isVisible())
        return;
    const bool isAsked = m_mode == Mode::search ? !m_text->text().trimmed().isEmpty() : subject() != nullptr;
    if (isAsked)
        readProject();
    std::vector<SearchResult> results = !isAsked                 ? std::vector<SearchResult>()
                                        : m_mode == Mode::search ? matches()
                                                                 : usagesOfSubject();
    const auto count = static_cast<int>(results.size());
    m_summary->setText(count > ResultList::mostRows ? tr("the first %1 of %2").arg(ResultList::mostRows).arg(count)
                       : count > 1                  ? tr("%1 places").arg(count)
                       : count == 1                 ? tr("1 place")
                                                    : QString());
    m_results->showResults(std::move(results));
    if (m_mode == Mode::search)
        m_hint->setText(isAsked ? tr("Nothing in the project has all of these words.")
                                : tr("Type to search names, labels, expressions, notes and comments."));
    else
        m_hint->setText(isAsked ? tr("Nothing refers to this.")
                                : tr("Select a node, an entry of the outline or a field of the inspector first."));
    m_results->setVisible(count > 0);
    m_hint->setVisible(count == 0);
}

std::vector<SearchResult> SearchPanel::matches() const {
    const QString wanted = m_text->text().simplified();
    const QStringList words = wanted.split(' ');
    std::vector<SearchResult> results;
    for (const refactor::Searchable& each : m_texts) {
        const QString text = toQt(each.text);
        if (!std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }))
            continue;
        // A node's type and id mostly repeat what has been found of it.
        const bool isAside = each.place.field == "type" || each.place.field == "id";
        if (isAside && !results.empty() &&
            refactor::referentOf(results.back().place) == refactor::referentOf(each.place))
            continue;
        const QString& marked = text.contains(wanted, Qt::CaseInsensitive) ? wanted : words.front();
        SearchResult& result = results.emplace_back(
            SearchResult{each.place, text, text.indexOf(marked, 0, Qt::CaseInsensitive), marked.size()});
        if (marked.size() < text.size())
            result.place.column = countCharacters(text.left(result.begin).toStdString()) + 1;
    }
    std::stable_partition(results.begin(), results.end(), [](const SearchResult& result) {
        return result.place.field.empty() && result.length == result.text.size();
    });
    return results;
}

std::vector<SearchResult> SearchPanel::usagesOfSubject() const {
    const std::set<Referent> group = refactor::namesakesOf(m_workspace.project(), *subject());
    std::vector<SearchResult> results;
    for (const bool areDeclarations : {true, false}) {
        for (const refactor::Usage& usage : m_usages) {
            if ((usage.use == Use::declares) != areDeclarations || usage.use == Use::arranges ||
                !group.contains(usage.referent))
                continue;
            const QString text = toQt(usage.text);
            const QString spelling = toQt(usage.spelling);
            const qsizetype begin =
                usage.place.column > 0 ? positionOf(text, usage.place.column) : text.lastIndexOf(spelling);
            results.push_back({usage.place, text, begin, spelling.size(), remarkOn(usage)});
        }
    }
    return results;
}

void SearchPanel::rename() {
    readProject();
    const Referent old = *subject();
    const std::string name = m_newName->text().trimmed().toStdString();
    Document& document = m_workspace.document();
    if (old.part == labelPart) {
        Command command = setNodeWording(document.project(), {old.item, old.partId}, &Node::label, name);
        command.mergeKey.clear();
        document.apply(std::move(command));
        return leave();
    }
    if (const QString refusal = renameAndFollow(m_workspace, old.place(), name); !refusal.isEmpty())
        return refuse(refusal);
    leave();
}

void SearchPanel::refuse(const QString& why) {
    m_refusal->setText(why);
    m_refusal->setVisible(!why.isEmpty());
}

bool SearchPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool isInList = watched == m_results;
    const int by = key == (isInList ? Qt::Key_Right : Qt::Key_Down) ? 1
                   : key == (isInList ? Qt::Key_Left : Qt::Key_Up)  ? -1
                                                                    : 0;
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (by == 0 && !isEnter && key != Qt::Key_Escape)
        return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride)
        return true;
    if (key == Qt::Key_Escape) {
        leave();
    } else if (isEnter) {
        watched == m_newName ? rename() : m_results->goToCurrent();
    } else if (watched == m_text) {
        m_results->step(by);
    } else if (m_mode != Mode::search && subject()) {
        m_chooser->setCurrentIndex((m_chooser->currentIndex() + by + m_chooser->count()) % m_chooser->count());
        followSubject();
    }
    return true;
}

void SearchPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

} // namespace nerve::ui
