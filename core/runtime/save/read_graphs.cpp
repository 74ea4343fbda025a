// Restores the variables, memory and running nodes of an agent's graphs.
#include "core/base/text.h"
#include "core/runtime/save/read_agent.h"
#include "core/runtime/thought.h"

#include <cmath>
#include <set>
#include <utility>

namespace nerve::runtime::save {
namespace {

using expr::Cell;
using JsonKind = Json::Kind;

bool canRun(Role role) {
    return role != Role::consideration && role != Role::transition && role != Role::enterHook &&
           role != Role::exitHook && role != Role::nextJob && role != Role::rule;
}

bool namesChild(Running running) {
    return running != Running::plain && running != Running::action;
}

class GraphReader {
public:
    GraphReader(Reader& reader, const Agent& agent, const NodeFinder& finder)
        : m_reader(reader), m_agent(agent), m_brain(*agent.brain), m_finder(finder) {}

    void run(const Json& record) {
        std::set<std::vector<std::string>> paths;
        for (const Json& each : m_reader.records(record, "graphs", SIZE_MAX)) {
            std::vector<std::string> path;
            for (const Json& step : m_reader.required(each, "path", JsonKind::array).items())
                if (m_reader.is(step, JsonKind::text))
                    path.push_back(step.asText());
            if (path.empty() || !paths.insert(path).second)
                m_reader.fail(each, "its path is empty, or is listed twice");
            else
                graph(each, path);
        }
        for (const Started& each : m_started)
            if (!fitsItsFamily(each.node))
                restart(rootOf(each.node), *each.record, "this node cannot be running, given its parent and children");
        for (std::uint32_t i = 0; !m_restarts.empty() && i < m_brain.nodes.size(); ++i)
            if (canRun(m_brain.nodes[i].role) && m_restarts.contains(rootOf(i)))
                state(i) = 0;
    }

private:
    struct Started {
        std::uint32_t node;
        const Json* record;
    };

    NodeState& state(std::uint32_t node) const { return m_agent.states[m_brain.nodes[node].state]; }

    std::string_view rootOf(std::uint32_t node) const {
        const GraphUse* use = &m_brain.uses[m_brain.sources[node].use];
        while (use->outer != nowhere)
            use = &m_brain.uses[use->outer];
        return use->step;
    }

    void restart(std::string_view root, const Json& at, std::string why) {
        m_reader.misfit(at, std::move(why));
        m_restarts.emplace(root);
    }

    void graph(const Json& record, const std::vector<std::string>& path) {
        const std::string& name = m_reader.required(record, "graph", JsonKind::text).asText();
        const auto found = m_finder.uses.find(path);
        const std::uint32_t use =
            found != m_finder.uses.end() && m_brain.uses[found->second].graph == name ? found->second : nowhere;
        const Json& variables = m_reader.optional(record, "variables", JsonKind::object);
        if (use != nowhere)
            for (const GraphUse::Variable& variable : m_brain.uses[use].variables)
                m_reader.member(variables, variable.name, variable.type, m_agent.cells + variable.cell);
        const Json& nodes = m_reader.optional(record, "nodes", JsonKind::object);
        for (std::size_t i = 0; i < nodes.size() && m_reader.is(nodes.items()[i], JsonKind::object); ++i) {
            const Json& each = nodes.items()[i];
            const std::string& type = m_reader.required(each, "type", JsonKind::text).asText();
            const auto known = m_finder.nodes.find({use, nodes.keys()[i]});
            if (known != m_finder.nodes.end() && m_brain.sources[known->second].type == type)
                guardedNode(known->second, each);
            else if (each.find("running"))
                restart(path[0], each, "the brain has no such " + quote(type) + " node");
        }
    }

    void guardedNode(std::uint32_t index, const Json& record) {
        node(index, record);
        const std::uint32_t parent = m_brain.nodes[index].parent;
        if (parent == index || m_brain.sources[parent].type != guardType)
            return;
        node(parent, m_reader.optional(record, "guard", JsonKind::object));
        // A guard that is new lets a running node run on.
        if (state(index) != 0 && std::exchange(state(parent), 1) == 0)
            m_started.push_back({parent, &record});
    }

    std::uint32_t childNamed(const Node& parent, const Json& id) const {
        for (std::uint32_t i = 0; id.isText() && i < parent.childCount; ++i)
            if (m_brain.sources[parent.firstChild + i].id == id.asText())
                return i;
        return nowhere;
    }

    void node(std::uint32_t index, const Json& record) {
        const Node& each = m_brain.nodes[index];
        if (record.find("running"))
            start(index, record);
        for (Cell* cell = m_agent.cells + each.memory; const Memory& memory : m_brain.sources[index].memory) {
            if (const Json* const held = record.find(memory.name))
                remember(each, memory.kind, *held, cell);
            ++cell;
        }
        if (!each.behaviour->bitForEachChild)
            return;
        for (const Json& id : m_reader.optional(record, "done", JsonKind::array).items()) {
            if (const std::uint32_t child = childNamed(each, id); child != nowhere)
                ChildBits(m_agent.cells, each).clear(child);
            else if (state(index) != 0)
                restart(rootOf(index), id, "the node has no such child");
        }
    }

    void start(std::uint32_t index, const Json& record) {
        const Node& each = m_brain.nodes[index];
        const Running form = m_brain.sources[index].running;
        const Json& running = record["running"];
        const auto isSet = [&](const char* key) { return m_reader.optional(record, key, JsonKind::boolean).asBool(); };
        std::uint32_t value = 1;
        if (namesChild(form)) {
            const std::uint32_t child = childNamed(each, running);
            if (child == nowhere || !canRun(m_brain.nodes[each.firstChild + child].role))
                return restart(rootOf(index), running, "the node has no such child that can run");
            value = (child + 1) | (form == Running::childInTurn && isSet("decided") ? decidedBit : 0);
        } else if (running != Json(true) || !canRun(each.role)) {
            return restart(rootOf(index), running, "this node cannot be running like that");
        } else if (form == Running::action) {
            const std::string& action = m_reader.schema.actions[actionOf(m_brain, each)].name;
            if (m_reader.required(record, "action", JsonKind::text).asText() != action)
                return restart(rootOf(index), record, "the node's action is " + quote(action));
            value = isSet("ended_turn") ? endedTurn : 1;
        }
        state(index) = static_cast<NodeState>(value);
        m_started.push_back({index, &record});
    }

    void remember(const Node& owner, Memory::Kind kind, const Json& held, Cell* cell) {
        if (kind != Memory::childIndex && kind != Memory::childState) {
            m_reader.value(held, kind == Memory::flag ? boolean : kind == Memory::integer ? integer : number, cell);
            if (kind == Memory::count && (cell->number() < 0 || std::floor(cell->number()) < cell->number()))
                m_reader.fail(held, "a count is a whole number from 0");
        } else if (const std::uint32_t child = childNamed(owner, held); child == nowhere) {
            m_reader.misfit(held, "the node has no such child");
        } else {
            *cell = kind == Memory::childIndex ? expr::numberCell(child)
                                               : Cell{m_brain.nodes[owner.firstChild + child].state};
        }
    }

    // Otherwise an action could be left running with nothing to update or abort it.
    bool fitsItsFamily(std::uint32_t index) const {
        const auto runningChildOf = [&](std::uint32_t parent) {
            return m_brain.nodes[parent].firstChild + (state(parent) & ~decidedBit) - 1;
        };
        if (namesChild(m_brain.sources[index].running))
            if (const std::uint32_t child = runningChildOf(index);
                m_brain.nodes[child].role == Role::state && state(child) == 0)
                return false;
        if (const std::span<const Memory> memory = m_brain.sources[index].memory;
            !memory.empty() && memory[0].kind == Memory::childIndex &&
            countIn(m_agent.cells[m_brain.nodes[index].memory]) + 1 != state(index))
            return false;
        const std::uint32_t parent = m_brain.nodes[index].parent;
        const Running form = m_brain.sources[parent].running;
        // An interrupted job keeps its place, but has no action running.
        if (m_brain.nodes[parent].role == Role::job && state(parent) == 0)
            return m_brain.sources[index].running != Running::action || state(index) == endedTurn;
        return parent == index ||
               (state(parent) != 0 && (!namesChild(form) || runningChildOf(parent) == index ||
                                       (form == Running::testAndChild && m_brain.nodes[parent].firstChild == index)));
    }

    Reader& m_reader;
    const Agent& m_agent;
    const Brain& m_brain;
    const NodeFinder& m_finder;
    std::vector<Started> m_started;
    std::set<std::string, std::less<>> m_restarts; // the first steps of their paths
};

} // namespace

NodeFinder::NodeFinder(const Brain& brain) {
    for (std::uint32_t i = 0; i < brain.uses.size(); ++i)
        uses.emplace(pathOf(brain, i), i);
    for (std::uint32_t i = 0; i < brain.nodes.size(); ++i)
        if (const NodeSource& source = brain.sources[i];
            brain.nodes[i].role != Role::consideration && source.type != guardType)
            nodes.emplace(std::pair(source.use, std::string_view(source.id)), i);
}

void readGraphs(Reader& reader, const Json& record, const Agent& agent, const NodeFinder& finder) {
    GraphReader(reader, agent, finder).run(record);
}

} // namespace nerve::runtime::save
