// Restores the variables, memory and running nodes of an agent's graphs.
#include "core/base/text.h"
#include "core/runtime/jobs/queue.h"
#include "core/runtime/save/read_agent.h"
#include "core/runtime/squads/claim.h"
#include "core/runtime/tree/wind_down.h"

#include <cmath>
#include <utility>

namespace nerve::runtime::save {
namespace {

using expr::Cell;
using JsonKind = Json::Kind;

NodeIdentity identityIn(Reader& reader, const Json& record) {
    const auto given = [&](const char* key) {
        const Json& text = reader.optional(record, key, JsonKind::text);
        return text.isText() ? std::optional<std::string_view>(text.asText()) : std::nullopt;
    };
    NodeIdentity identity{reader.required(record, "type", JsonKind::text).asText(),
                          given("parent"),
                          given("action").value_or(""),
                          given("job"),
                          given("over"),
                          record["running"].isText(),
                          std::string(given("subject").value_or(""))};
    if (!identity.over && !record.find(rowKey))
        identity.over = "";
    return identity;
}

bool windsDown(const Json& node) {
    return node["winding_down"] == Json(true);
}

void orphan(Reader& reader, const Json& node, const std::string& why) {
    // For the host, an action that ended the turn is over already.
    if (!(node.find("running") || windsDown(node)) || !node["action"].isText() || node["ended_turn"].asBool())
        return;
    const std::string& name = node["action"].asText();
    const int action = indexOfNamed(reader.schema.actions, name);
    const double call = node["call"].isNumber() ? node["call"].asNumber() : -1;
    if (action >= 0)
        reader.orphans.push_back({reader.report.entity(), static_cast<std::uint32_t>(action),
                                  call >= 0 && call < nowhere ? static_cast<std::uint32_t>(call) : nowhere,
                                  windsDown(node)});
    reader.report.add(Carry::dropped, "action", name, action >= 0 ? "it is ended, as " + why : reason::removed);
}

class GraphReader {
public:
    GraphReader(Reader& reader, const Agent& agent, const NodeFinder& finder)
        : m_reader(reader), m_agent(agent), m_brain(*agent.brain), m_finder(finder), m_paused(m_brain.nodes.size()),
          m_usesRead(m_brain.uses.size()) {}

    void run(Section& record) {
        std::set<std::vector<std::string>> paths;
        for (const Json& each : record.records("graphs")) {
            std::vector<std::string> path;
            for (const Json& step : m_reader.required(each, "path", JsonKind::array).items())
                if (m_reader.is(step, JsonKind::text))
                    path.push_back(step.asText());
            if (path.empty() || !paths.insert(path).second)
                m_reader.fail(each, "its path is empty, or is listed twice");
            else
                graph(each, path);
        }
        for (std::uint32_t use = 0; use < m_brain.uses.size(); ++use)
            if (!m_usesRead[use] && !m_brain.uses[use].variables.empty())
                variables({}, join(pathOf(m_brain, use), "/"), use);
        stopWhatHasNoPlace();
        shareOutChannels();
        releaseWhatStoppedNodesHeld();
        accountForBusyNodes();
    }

private:
    // A node that was running, or a job that was interrupted.
    struct Busy {
        std::uint32_t index; // `nowhere` if it is gone
        const Json* record;
        std::string name;
        std::string parentName;
        std::string change;
    };

    NodeState& state(std::uint32_t node) const { return m_agent.states[m_brain.nodes[node].state]; }
    Cell* memory(std::uint32_t node) const { return m_agent.cells + m_brain.nodes[node].memory; }
    bool isJob(std::uint32_t node) const { return m_brain.nodes[node].role == Role::job; }

    void variables(const Json& given, const std::string& graphName, std::uint32_t use) {
        Section section(m_reader, given, {"graph variable", graphName + "/"});
        if (use == nowhere)
            return;
        m_usesRead[use] = true;
        for (const GraphUse::Variable& variable : m_brain.uses[use].variables)
            section.value(variable.name, variable.type, m_agent.cells + variable.cell);
    }

    void graph(const Json& record, const std::vector<std::string>& path) {
        const std::string& name = m_reader.required(record, "graph", JsonKind::text).asText();
        const std::uint32_t use = m_finder.use(path, name);
        const std::string graphName = join(path, "/");
        variables(m_reader.optional(record, "variables", JsonKind::object), graphName, use);
        // The step to the graph in a slot is the slot node's id, with the graph's name after it.
        const std::string owner =
            graphName.substr(0, graphName.size() - (graphName.ends_with(": " + name) ? name.size() + 2 : 0));
        const Json& nodes = m_reader.optional(record, "nodes", JsonKind::object);
        for (std::size_t i = 0; i < nodes.size() && m_reader.is(nodes.items()[i], JsonKind::object); ++i) {
            const Json& each = nodes.items()[i];
            const std::string& parent = each["parent"].asText();
            node({m_finder.node(use, nodes.keys()[i]), &each, graphName + "/" + nodes.keys()[i],
                  parent.empty() ? owner : graphName + "/" + parent});
        }
    }

    void node(Busy busy) {
        const Json& record = *busy.record;
        const std::uint32_t index = busy.index;
        NodeIdentity saved = identityIn(m_reader, record);
        const NodeIdentity now = index == nowhere ? NodeIdentity() : identityOf(m_reader.schema, m_brain, index);
        const bool runs = record.find("running") != nullptr;
        // An idle node does not tell these.
        if (!runs)
            saved.namesChild = now.namesChild;
        if (!runs && !windsDown(record))
            saved.action = now.action;
        busy.change = index == nowhere ? reason::nodeGone : changeBetween(saved, now);
        const bool remembers = index != nowhere && saved.type == now.type && saved.subject == now.subject &&
                               (runs || saved.action == now.action);
        readMemory(busy, remembers, saved.over.value_or(now.over.value_or("")) == now.over ? now.over : std::nullopt);
        if (windsDown(record))
            goOnWindingDown(busy, remembers);
        if (!runs && !record["guard"].find("running") && !(saved.type == "job" && record.find("serial")))
            return;
        if (!busy.change.empty())
            m_reader.misfit(record, busy.change);
        else if (runs)
            busy.change = start(index, record);
        if (remembers && isJob(index) && !(busy.change.empty() && hasItsJob(index)))
            *memory(index) = expr::absent;
        // A guard that is new lets a running node run on.
        if (busy.change.empty() && withGuard(m_brain, index) != index)
            state(withGuard(m_brain, index)) = 1;
        // Without its guard, a node that had not begun has nothing to lose.
        if (runs || !busy.change.empty() || isJob(index) || withGuard(m_brain, index) != index)
            m_busy.push_back(std::move(busy));
    }

    void readMemory(const Busy& busy, bool remembers, std::optional<std::string_view> over) {
        const Section::Wording wording{.what = "memory",
                                       .prefix = busy.name,
                                       .whyLeft = busy.change.empty() ? reason::nodeKeepsLess : busy.change.c_str(),
                                       .asOne = true};
        Section own(m_reader, *busy.record, wording);
        Section guard(m_reader, own.object("guard"), wording);
        for (const char* key :
             {"running", "type", "parent", "action", "call", "job", "over", "subject", "decided", "ended_turn"})
            own.take(key);
        guard.take("running");
        if (!remembers)
            return;
        remember(busy.index, own, over);
        keep(busy.index, own, wording);
        if (const std::uint32_t top = withGuard(m_brain, busy.index); top != busy.index) {
            remember(top, guard, {});
            keep(top, guard, wording);
        }
    }

    void keep(std::uint32_t index, Section& record, const Section::Wording& wording) {
        Section section(m_reader, record.object("kept"), wording);
        for (const Kept& each : m_brain.sources[index].kept)
            section.valueIfSaved(each.name, typeOf(each), m_agent.cells + each.cell);
        // A claim whose key is gone is lost, and its node acts on that at its next tick.
        if (section.hasLost() && m_brain.sources[index].type == "claim")
            memory(index)[claimHeld] = expr::boolCell(false);
    }

    // It needs no place in a branch, only a node with its action.
    void goOnWindingDown(const Busy& busy, bool remembers) {
        const Json& record = *busy.record;
        if (record.find("running"))
            m_reader.fail(record, "an action cannot both run and wind down");
        if (remembers && m_brain.sources[busy.index].running == Running::action &&
            isWindingDown(m_brain, m_reader.schema, m_agent.cells, m_brain.nodes[busy.index]))
            return m_reader.report.add(Carry::kept, "action", record["action"].asText());
        m_reader.misfit(record, "this node cannot be winding down");
        orphan(m_reader, record, quote(busy.name) + " cannot wind it down");
    }

    bool hasItsJob(std::uint32_t job) const {
        const Queue queue(m_agent);
        for (std::uint32_t i = 0; i < queue.size(); ++i)
            if (queue[i][jobSerialCell] == *memory(job))
                return m_brain.jobs.nodes[static_cast<std::size_t>(queue[i][jobTypeCell].number())] == job;
        return false;
    }

    // Gives why it cannot be running, if so.
    std::string start(std::uint32_t index, const Json& record) {
        const Running form = m_brain.sources[index].running;
        const Json& running = record["running"];
        const auto isSet = [&](const char* key) { return m_reader.optional(record, key, JsonKind::boolean).asBool(); };
        const auto refuse = [&](const Json& at, std::string why) {
            m_reader.misfit(at, why);
            return why;
        };
        std::uint32_t value = form == Running::action && isSet("ended_turn") ? endedTurn : 1;
        if (namesChild(form)) {
            const std::uint32_t child = m_finder.childThatCanRun(index, running.asText());
            if (child == nowhere)
                return refuse(running, reason::noChild(running.asText()));
            const std::span<const Memory> kept = m_brain.sources[index].memory;
            // A node that remembers no place is at its first child, which may have moved.
            if (!kept.empty() && kept[0].kind == Memory::childIndex && !memory(index)->exists() && child > 0)
                *memory(index) = expr::numberCell(child);
            if (!kept.empty() && kept[0].kind == Memory::childIndex && countIn(*memory(index)) != child)
                return refuse(record, reason::outOfPlace);
            value = (child + 1) | (form == Running::childInTurn && isSet("decided") ? decidedBit : 0);
        } else if (running != Json(true) || !canRun(m_brain, index)) {
            return refuse(running, "this node cannot be running like that");
        }
        state(index) = static_cast<NodeState>(value);
        return {};
    }

    // Without `over`, the key is of other rows than the node's.
    void remember(std::uint32_t index, Section& record, std::optional<std::string_view> over) {
        for (Cell* cell = memory(index); const Memory& each : m_brain.sources[index].memory) {
            if (each.kind == Memory::childIndex || each.kind == Memory::childState)
                rememberChild(index, record, each, cell);
            else if (each.name != rowKey)
                record.valueIfSaved(each.name, typeOf(each), cell);
            else if (over)
                record.valueIfSaved(each.name, over == overProps ? entity : integer, cell);
            if (each.kind == Memory::count && (cell->number() < 0 || std::floor(cell->number()) < cell->number()))
                m_reader.fail(record.json()[each.name], "a count is a whole number from 0");
            ++cell;
        }
        if (!m_brain.nodes[index].behaviour->bitForEachChild)
            return;
        for (const Json& id : record.optional("done", JsonKind::array).items()) {
            if (const std::uint32_t child = childNamed(index, record, id); child != nowhere)
                ChildBits(m_agent.cells, m_brain.nodes[index]).clear(child);
            else if (!namesChild(m_brain.sources[index].running))
                takeOffTally(index);
        }
    }

    std::uint32_t childNamed(std::uint32_t parent, Section& record, const Json& id) {
        const std::uint32_t child = id.isText() ? m_finder.child(parent, id.asText()) : nowhere;
        if (child == nowhere) {
            const std::string why = reason::childGone(id.asText());
            m_reader.misfit(id, why);
            record.note(Carry::dropped, {}, why);
        }
        return child;
    }

    void rememberChild(std::uint32_t index, Section& record, const Memory& kept, Cell* cell) {
        const Json* const id = record.take(kept.name);
        const std::uint32_t child = id ? childNamed(index, record, *id) : nowhere;
        if (child == nowhere)
            return;
        *cell = kept.kind == Memory::childIndex ? expr::numberCell(child)
                                                : Cell{m_brain.nodes[m_brain.nodes[index].firstChild + child].state};
        record.note(Carry::kept, {});
    }

    // A parallel would end early if it still counted a child that is gone. The save does not tell how that one ended,
    // so a failure goes before a success.
    void takeOffTally(std::uint32_t index) const {
        for (std::size_t i = m_brain.sources[index].memory.size(); i > 0; --i)
            if (Cell& count = memory(index)[i - 1]; countIn(count) > 0) {
                count = expr::numberCell(count.number() - 1);
                return;
            }
    }

    std::uint32_t runningChildOf(std::uint32_t parent) const {
        return m_brain.nodes[parent].firstChild + (state(parent) & ~decidedBit) - 1;
    }

    // Otherwise an action could be left running with nothing to update or abort it.
    bool hasPlace(std::uint32_t index) const {
        const std::uint32_t parent = m_brain.nodes[index].parent;
        const Running own = m_brain.sources[index].running;
        if (namesChild(own) && m_brain.nodes[runningChildOf(index)].role == Role::state &&
            state(runningChildOf(index)) == 0)
            return false;
        // An interrupted job keeps its place, but has no action running.
        if ((isJob(index) && !memory(index)->exists()) ||
            (m_paused[index] &&
             (m_brain.nodes[index].behaviour->endsOnPause || (own == Running::action && state(index) != endedTurn))))
            return false;
        if (parent == index || isJob(parent))
            return parent == index || memory(parent)->exists();
        const Running form = m_brain.sources[parent].running;
        return state(parent) != 0 && (!namesChild(form) || runningChildOf(parent) == index ||
                                      (form == Running::testAndChild && m_brain.nodes[parent].firstChild == index));
    }

    // Parents come before their children. One whose child is stopped starts it afresh at its next tick.
    void stopWhatHasNoPlace() {
        for (std::uint32_t i = 0; i < m_brain.nodes.size(); ++i) {
            const std::uint32_t parent = m_brain.nodes[i].parent;
            m_paused[i] = parent != i && (m_paused[parent] || (isJob(parent) && state(parent) == 0));
            if (m_brain.nodes[i].role != Role::consideration && state(i) != 0 && !hasPlace(i))
                state(i) = 0;
        }
    }

    // Actions that ran side by side may have been given one channel. Those that wind down have it first.
    void shareOutChannels() {
        const auto channelsOf = [&](std::uint32_t node) {
            return m_reader.schema.actionTraits[actionOf(m_brain, m_brain.nodes[node])].channels;
        };
        std::uint64_t held = 0;
        for (const std::uint32_t node : m_brain.channelActions)
            if (isWindingDown(m_brain, m_reader.schema, m_agent.cells, m_brain.nodes[node]))
                held |= channelsOf(node);
        for (Busy& busy : m_busy) {
            if (!busy.change.empty() || m_brain.sources[busy.index].running != Running::action ||
                state(busy.index) != 1)
                continue;
            if ((held & channelsOf(busy.index)) == 0) {
                held |= channelsOf(busy.index);
            } else {
                state(busy.index) = 0;
                busy.change = reason::channelTaken;
            }
        }
    }

    // Claims, tickets and searches, which an abort would have given up.
    void releaseWhatStoppedNodesHeld() const {
        for (std::uint32_t i = 0; i < m_brain.nodes.size(); ++i) {
            if (!m_brain.nodes[i].behaviour->endsOnPause || state(i) != 0)
                continue;
            std::fill_n(memory(i), m_brain.sources[i].memory.size(), expr::absent);
            for (const Kept& each : m_brain.sources[i].kept)
                if (!isMissedEvent(each))
                    std::fill_n(m_agent.cells + each.cell, each.type.width(), expr::absent);
        }
    }

    bool goesOn(const Busy& busy) const {
        if (!busy.change.empty())
            return false;
        if (isJob(busy.index))
            return memory(busy.index)->exists();
        return state(busy.record->find("running") ? busy.index : withGuard(m_brain, busy.index)) != 0;
    }

    // Of a branch that stops, only the top is reported.
    void accountForBusyNodes() {
        std::set<std::string_view> stopped;
        std::set<std::string_view> all;
        for (const Busy& busy : m_busy) {
            all.insert(busy.name);
            if (!goesOn(busy))
                stopped.insert(busy.name);
        }
        Report& report = m_reader.report;
        for (const Busy& busy : m_busy) {
            if (goesOn(busy)) {
                if (!all.contains(busy.parentName))
                    report.add(Carry::kept, "branch", busy.name);
                if (m_brain.sources[busy.index].running == Running::action && state(busy.index) == 1)
                    report.add(Carry::kept, "action", (*busy.record)["action"].asText());
                continue;
            }
            m_reader.misfit(*busy.record, reason::outOfPlace);
            // A job that was dropped or interrupted has been reported, or is by the branch that interrupts it.
            const bool isOfJob = busy.change.empty() && (isJob(busy.index) || m_paused[busy.index]);
            if (!stopped.contains(busy.parentName) && !isOfJob)
                report.add(Carry::restarted, "branch", busy.name,
                           busy.change.empty() ? reason::outOfPlace : busy.change);
            if (!windsDown(*busy.record))
                orphan(m_reader, *busy.record, quote(busy.name) + " does not run on");
        }
    }

    Reader& m_reader;
    const Agent& m_agent;
    const Brain& m_brain;
    const NodeFinder& m_finder;
    std::vector<Busy> m_busy;
    std::vector<bool> m_paused; // by node: it is below a job that is not being done
    std::vector<bool> m_usesRead;
};

} // namespace

void readGraphs(Reader& reader, Section& record, const Agent& agent, const NodeFinder& finder) {
    GraphReader(reader, agent, finder).run(record);
}

void orphanActions(Reader& reader, const Json& record) {
    for (const Json& graph : reader.records(record, "graphs"))
        for (const Json& node : graph["nodes"].items())
            orphan(reader, node, "the agent is dropped");
}

} // namespace nerve::runtime::save
