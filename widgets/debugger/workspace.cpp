#include "widgets/debugger/workspace.h"

#include "core/base/text.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace nerve::ui {

Workspace::Workspace() {
    // Undoing a rename takes the open graph's name away, while the graph stands where it stood.
    const auto followRenamedGraph = [this, names = std::vector<std::string>()](const Change& change) mutable {
        const std::vector<std::string> old = std::exchange(names, namesOf(project().graphs));
        const auto index = std::find(old.begin(), old.end(), m_selection.graph()) - old.begin();
        if (change.kind != Change::Kind::reloaded || graph() || old.size() != names.size() || index == std::ssize(old))
            return;
        if (const Place& place = m_selection.place(); place.section == "graph")
            m_selection.select({"graph", names[index], place.part, place.partId});
        else
            m_selection.openGraph(names[index]);
    };
    connect(&m_document, &Document::changed, this, followRenamedGraph);
    connect(&m_document, &Document::changed, this, &Workspace::keepSelectionValid);
    // A jump through the history shows only its last step.
    const auto revisited = std::make_shared<Change>();
    connect(&m_document, &Document::revisited, this, [revisited](const Change& change) { *revisited = change; });
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, this,
            [this, revisited] { reveal(std::exchange(*revisited, {})); });
    connect(&m_playhead, &Playhead::runChanged, this, [this] {
        const std::string awaited = m_awaitedAgent;
        keepAgentValid();
        if (std::exchange(m_isAwaitedInNextRun, false)) {
            m_awaitedAgent = awaited;
            resumeAwaitedAgent();
        }
    });
    connect(&m_playhead, &Playhead::spawned, this, &Workspace::resumeAwaitedAgent);
    connect(&m_playhead, &Playhead::stoppedAt, this, [this](const debug::Hit& hit) { selectEntity(hit.agent); });
    connect(&m_playhead, &Playhead::frameChanged, this, &Workspace::mindChanged);
    connect(&m_selection, &Selection::agentChanged, this, &Workspace::mindChanged);
    connect(&m_selection, &Selection::agentChanged, this, [this] { m_playhead.setSelectedAgent(m_selection.agent()); });
}

const Graph* Workspace::graph() const {
    return findNamed(project().graphs, m_selection.graph());
}

int Workspace::agent() const {
    return indexOfNamed(m_playhead.info().entities, m_selection.agent());
}

int Workspace::subject() const {
    return indexOfNamed(m_playhead.info().entities, m_selection.subject());
}

const debug::Mind* Workspace::mind() const {
    const int index = agent();
    if (index < 0 || !m_playhead.hasBegun())
        return nullptr;
    const std::optional<debug::Mind>& mind = m_playhead.frame().entities[index].mind;
    return mind ? &*mind : nullptr;
}

QString Workspace::whyNoMind() const {
    if (m_playhead.state() == Playhead::State::blocked)
        return tr("The project cannot run. The banner above says why.");
    if (!m_playhead.hasBegun())
        return tr("Press Play (F5) or Step (F10) to run the scenario.");
    if (agent() < 0)
        return tr("Click an agent in the arena.");
    if (!m_playhead.frame().entities[agent()].present)
        return tr("%1 is not on the map at this tick. Step on or back, or click another agent in the arena.")
            .arg(entityName(agent()));
    return tr("%1 is dead. Step back, or click another agent in the arena.").arg(entityName(agent()));
}

QString Workspace::entityName(int entity) const {
    const auto& entities = m_playhead.info().entities;
    return entity >= 0 && entity < std::ssize(entities) ? toQt(entities[entity].name) : QString();
}

void Workspace::selectEntity(int entity) {
    const auto& entities = m_playhead.info().entities;
    if (entity < 0 || entity >= std::ssize(entities))
        return;
    if (entities[entity].brain.empty())
        return m_selection.selectSubject(entities[entity].name);
    m_awaitedAgent.clear();
    m_selection.selectAgent(entities[entity].name);
    openAgentsGraph();
}

void Workspace::awaitAgent(const std::string& name) {
    m_awaitedAgent = name;
    m_isAwaitedInNextRun = !name.empty();
}

void Workspace::plot(const std::string& key) {
    if (key.empty())
        return;
    m_playhead.setPlotted(key, true);
    emit pageWanted("plots");
}

void Workspace::watch(const std::string& expression) {
    debug::Notes notes = m_playhead.notes();
    if (!expression.empty() && std::ranges::count(notes.watches, expression) == 0)
        notes.watches.push_back(expression);
    m_playhead.setNotes(std::move(notes));
    emit pageWanted("watches");
}

void Workspace::keepSelectionValid(const Change& change) {
    const bool opened = change.kind == Change::Kind::project;
    if (opened || !graph()) {
        const Project& all = project();
        std::vector<std::string> graphs = namesOf(all.graphs);
        if (!all.brains.empty())
            if (std::vector<std::string> used = graphsOf(all, all.brains.front()); !used.empty())
                graphs = std::move(used);
        m_selection.openGraph(graphs.empty() ? std::string() : graphs.front());
    }
    const Place& place = m_selection.place();
    const Graph* inspected = findNamed(project().graphs, place.item);
    const bool gone =
        place.section == "graph" && (!inspected || (place.part == "node" && !inspected->find(place.partId)));
    if (opened || gone)
        m_selection.select({});
    if (opened)
        m_selection.selectSubject({});
}

void Workspace::reveal(const Change& change) {
    using Kind = Change::Kind;
    const auto isOf = [&](auto... kinds) { return ((change.kind == kinds) || ...); };
    const Place& shown = m_selection.place();
    const auto show = [&](const char* section, const auto& list) {
        if (findNamed(list, change.item) && (shown.section != section || shown.item != change.item))
            m_selection.select({section, change.item});
    };
    if (isOf(Kind::structure, Kind::node, Kind::layout, Kind::wording)) {
        if (!shown.section.empty() || m_selection.graph() != change.item)
            show("graph", project().graphs);
    } else if (isOf(Kind::scenario)) {
        show("scenario", project().scenarios);
    } else if (isOf(Kind::assessment)) {
        show("assessment", project().assessments);
    } else if (isOf(Kind::brain)) {
        show("brain", project().brains);
    } else if (isOf(Kind::agentKind)) {
        show("kind", project().kinds);
    }
}

void Workspace::keepAgentValid() {
    const bool isSameScenario = std::exchange(m_scenario, m_playhead.info().scenario) == m_playhead.info().scenario;
    const auto& entities = m_playhead.info().entities;
    if (!isSameScenario)
        m_awaitedAgent.clear();
    if (agent() >= 0 && !entities[agent()].brain.empty())
        return;
    if (isSameScenario)
        m_awaitedAgent = m_selection.agent();
    // Preferably one who is there from the start, and whose brain is the first, as that is what the project is about.
    const auto merit = [&](int i) {
        const std::vector<debug::Lane::Bar>& bars = m_playhead.history().lane(i).bars;
        return std::pair(!bars.empty() && bars.front().tick == 0, -indexOfNamed(project().brains, entities[i].brain));
    };
    int first = -1;
    for (int i = 0; i < std::ssize(entities); ++i)
        if (!entities[i].brain.empty() && (first < 0 || merit(i) > merit(first)))
            first = i;
    const bool hadAgent = !m_selection.agent().empty();
    m_selection.selectAgent(first < 0 ? std::string() : entities[first].name);
    // Within a scenario the agent goes because of an edit, and the graph that is being edited must stay.
    if (hadAgent && !isSameScenario)
        openAgentsGraph();
}

void Workspace::resumeAwaitedAgent() {
    selectEntity(indexOfNamed(m_playhead.info().entities, m_awaitedAgent));
}

std::string Workspace::graphInSlot(const std::string& slot) const {
    const Kind* kind =
        agent() < 0 ? nullptr : findNamed(m_document.resolved().kinds, m_playhead.info().entities[agent()].kind);
    if (const Json* bound = kind ? kind->boundGraphs.find(slot) : nullptr)
        return settingText(*bound);
    const GraphSlot* declared = findNamed(project().graphSlots, slot);
    return declared ? declared->initial : std::string();
}

std::vector<std::string> Workspace::agentsGraphs() const {
    const Brain* brain = agent() < 0 ? nullptr : findNamed(project().brains, m_playhead.info().entities[agent()].brain);
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        if (findNamed(project().graphs, name) && std::find(names.begin(), names.end(), name) == names.end())
            names.push_back(name);
    };
    if (brain)
        std::for_each(brain->graphs.begin(), brain->graphs.end(), add);
    std::size_t next = 0;
    while (next < names.size())
        for (const Node& node : findNamed(project().graphs, names[next++])->nodes)
            add(node.type == "slot" ? graphInSlot(settingOfKind(node, SettingKind::slot)) : referredGraph(node));
    return names;
}

void Workspace::openAgentsGraph() {
    const std::vector<std::string> graphs = agentsGraphs();
    if (!graphs.empty() && std::find(graphs.begin(), graphs.end(), m_selection.graph()) == graphs.end())
        m_selection.openGraph(graphs.front());
}

} // namespace nerve::ui
