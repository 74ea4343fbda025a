#include "widgets/inspector/outline.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/record_edits.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>

#include <algorithm>
#include <set>

namespace nerve::ui {
namespace {

// The widest aside decides how much room all names have.
QString shortKind(const Graph& graph) {
    const Node* root = graph.find(graph.root);
    return root && root->type == "state_machine" ? Outline::tr("states")
           : root && root->type == "jobs"        ? Outline::tr("queue")
                                                 : graphKind(graph);
}

} // namespace

Outline::Outline(Workspace& workspace) : m_workspace(workspace) {
    nameWidget(*this, "outline", tr("Project outline"));
    setWindowTitle(tr("Project"));
    setColumnCount(2);
    setHeaderHidden(true);
    setIndentation(12);
    setUniformRowHeights(true);
    setMinimumWidth(190);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::currentItemChanged, this, &Outline::choose);
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (!item->parent())
            item->setExpanded(true);
        choose(item);
    });
    connect(&workspace.document(), &Document::changed, this, &Outline::refresh);
    connect(&workspace.selection(), &Selection::placeSelected, this, &Outline::showSelection);
    connect(&Theme::instance(), &Theme::changed, this, &Outline::refresh);
}

std::vector<Outline::Entry> Outline::entries() const {
    const Document& document = m_workspace.document();
    const Project& project = document.project();
    const Project& resolved = document.resolved();
    std::vector<Entry> list;
    const auto add = [&](int depth, const char* section, const std::string& name, const QString& aside = {}) {
        list.push_back({depth, toQt(name), aside, {section, name}});
    };
    // What presets bring counts as the main file's.
    const auto isMain = [&](const char* section, const auto& records, const std::string& name) {
        const int index = document.files().empty() ? -1 : indexOfNamed(records, name);
        return index < 0 || document.fileOf(section, index) == 0;
    };
    list.push_back({0, tr("Brains")});
    std::set<std::string> used;
    for (const Brain& brain : project.brains) {
        const bool isListed = isMain("brain", project.brains, brain.name);
        if (isListed)
            add(1, "brain", brain.name, brain.isDirector ? tr("director") : brain.isTeam ? tr("team") : QString());
        for (const std::string& name : graphsOf(project, brain)) {
            if (isListed)
                add(2, "graph", name, shortKind(*findNamed(project.graphs, name)));
            used.insert(name);
        }
    }
    const std::size_t beforeUnused = list.size();
    for (const Graph& graph : project.graphs) {
        if (used.count(graph.name) > 0 || !isMain("graph", project.graphs, graph.name))
            continue;
        if (list.size() == beforeUnused)
            list.push_back({0, tr("Unused graphs")});
        add(1, "graph", graph.name, shortKind(graph));
    }
    list.push_back({0, tr("Parameters"), {}, {"parameter"}});
    for (const Parameter* parameter : parametersInOrder(resolved.parameters))
        if (isMain("parameter", project.parameters, parameter->name))
            add(1, "parameter", parameter->name,
                parameter->value.isNumber() ? shortNumber(parameter->value.asNumber())
                                            : toQt(settingText(parameter->value)).left(8));
    list.push_back({0, tr("Variables"), QString::number(resolved.variables.size()), {"variable"}});
    list.push_back({0, tr("Events"), QString::number(project.vocabulary.events.size()), {"event"}});
    list.push_back({0, tr("Jobs"), QString::number(project.vocabulary.jobs.size()), {"job"}});
    list.push_back({0, tr("Slots"), QString::number(project.graphSlots.size()), {"slot"}});
    list.push_back({0, tr("Assessments"), {}, {"assessment"}});
    for (const Assessment& assessment : project.assessments)
        if (isMain("assessment", project.assessments, assessment.name))
            add(1, "assessment", assessment.name,
                assessment.preset == assessment.name ? QString() : toQt(assessment.preset));
    for (const Assessment& assessment : resolved.assessments)
        if (!findNamed(project.assessments, assessment.name))
            add(1, "assessment", assessment.name, tr("helper"));
    list.push_back({0, tr("Agent kinds"), {}, {"kind"}});
    for (const Kind& kind : project.kinds)
        if (isMain("kind", project.kinds, kind.name))
            add(1, "kind", kind.name);
    list.push_back({0, tr("Scenarios")});
    for (const Scenario& scenario : project.scenarios)
        if (isMain("scenario", project.scenarios, scenario.name))
            add(1, "scenario", scenario.name);
    list.push_back({0, tr("Vocabulary"), {}, {"vocabulary"}});
    list.push_back(
        {0, tr("Includes"), QString::number(std::max<std::size_t>(document.files().size(), 1) - 1), {"include"}});
    for (std::size_t file = 1; file < document.files().size(); ++file)
        addIncluded(list, file);
    return list;
}

void Outline::addIncluded(std::vector<Entry>& list, std::size_t file) const {
    const Document& document = m_workspace.document();
    const Project& project = document.project();
    const std::string& shown = document.files()[file].shown;
    list.push_back({0, toQt(shown), {}, {"file", shown}});
    const auto addAll = [&](const char* section, const auto& records, const QString& aside) {
        for (std::size_t i = 0; i < records.size(); ++i)
            if (document.fileOf(section, i) == file)
                list.push_back({1, toQt(records[i].name), aside, {section, records[i].name}});
    };
    addAll("brain", project.brains, tr("brain"));
    addAll("graph", project.graphs, tr("graph"));
    addAll("slot", project.graphSlots, tr("slot"));
    addAll("assessment", project.assessments, tr("assess."));
    addAll("kind", project.kinds, tr("kind"));
    addAll("parameter", project.parameters, tr("param."));
    addAll("variable", project.variables, tr("variable"));
    addAll("event", project.vocabulary.events, tr("event"));
    addAll("job", project.vocabulary.jobs, tr("job"));
    addAll("action", project.vocabulary.actions, tr("action"));
    addAll("query", project.vocabulary.queries, tr("query"));
    addAll("scenario", project.scenarios, tr("scenario"));
}

void Outline::refresh() {
    const std::vector<Entry> old = std::exchange(m_entries, entries());
    if (!std::equal(old.begin(), old.end(), m_entries.begin(), m_entries.end(),
                    [](const Entry& a, const Entry& b) { return a.depth == b.depth && a.text == b.text; }))
        rebuild();
    std::set<std::pair<std::string, std::string>> wrong;
    for (const Diagnostic& problem : m_workspace.document().problems().list())
        if (problem.severity == Severity::error)
            wrong.emplace(problem.place.section, problem.place.section == "include" ? "" : problem.place.item);
    for (std::size_t i = 0; i < m_entries.size(); ++i) {
        const Entry& entry = m_entries[i];
        const bool isWrong = wrong.count({entry.place.section, entry.place.item}) > 0 &&
                             (entry.depth > 0 || entry.place.section == "include");
        m_items[i]->setForeground(0, isWrong ? colours().failure : entry.depth == 0 ? colours().muted : colours().text);
        m_items[i]->setText(1, isWrong ? tr("error") : entry.aside);
        m_items[i]->setFirstColumnSpanned(m_items[i]->text(1).isEmpty());
        m_items[i]->setForeground(1, isWrong ? colours().failure : colours().muted);
    }
}

void Outline::rebuild() {
    const QSignalBlocker quiet(this);
    std::set<QString> folded{tr("Parameters"), tr("Agent kinds")};
    for (int i = 0; i < topLevelItemCount(); ++i) {
        const QTreeWidgetItem* group = topLevelItem(i);
        if (group->isExpanded())
            folded.erase(group->text(0));
        else if (group->childCount() > 0)
            folded.insert(group->text(0));
    }
    clear();
    m_items.clear();
    std::vector<QTreeWidgetItem*> parents{invisibleRootItem()};
    for (const Entry& entry : m_entries) {
        parents.resize(entry.depth + 1);
        auto* item = new QTreeWidgetItem(parents.back(), QStringList{entry.text});
        item->setData(0, Qt::UserRole, static_cast<int>(m_items.size()));
        item->setFont(0, textFont(13, entry.depth == 0 ? QFont::DemiBold : QFont::Normal));
        item->setFont(1, textFont(11));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setToolTip(0, entry.place.item.empty() ? QString() : plainToolTip(entry.text));

        item->setExpanded(entry.depth > 0 || folded.count(entry.text) == 0);
        parents.push_back(item);
        m_items.push_back(item);
    }
    showSelection();
}

void Outline::showSelection() {
    const Place& place = m_workspace.selection().place();
    const auto matches = [&](const QTreeWidgetItem* item) {
        const Place& other = m_entries[item->data(0, Qt::UserRole).toInt()].place;
        return !place.section.empty() && other.section == place.section && other.item == place.item;
    };
    if (currentItem() && matches(currentItem()))
        return;
    const QSignalBlocker quiet(this);
    const auto found = std::find_if(m_items.begin(), m_items.end(), matches);
    setCurrentItem(found == m_items.end() ? nullptr : *found);
}

void Outline::choose(const QTreeWidgetItem* item) {
    const Place place = item ? m_entries[item->data(0, Qt::UserRole).toInt()].place : Place();
    if (!place.section.empty())
        m_workspace.selection().select(place);
}

} // namespace nerve::ui
