// Reads a save into a population of its own, and moves that into the world once all of it has proved sound.
#include "core/base/cbor.h"
#include "core/base/text.h"
#include "core/runtime/save/read_agent.h"
#include "core/runtime/save/save.h"
#include "core/runtime/tree/wind_down.h"

#include <cmath>

namespace nerve::runtime {
namespace {

using namespace save;
using expr::Cell;
using JsonKind = Json::Kind;

// Gives the latest passage that the agent knows of.
std::uint64_t fill(Reader& reader, Section& record, const Agent& agent, const NodeFinder& finder) {
    const std::uint64_t passage = readAgent(reader, record, agent);
    readKeptTables(reader, record, agent);
    readGraphs(reader, record, agent, finder);
    readQuestions(reader, record, agent);
    return passage;
}

class Restorer {
public:
    Restorer(World& world, const Program& program, const Json& save, Origin origin, const RestoreOptions& options)
        : m_world(world), m_program(program), m_save(save), m_origin(origin), m_reader(m_program.schema, save),
          m_staged(m_program, world.allocator) {
        m_reader.remap = options.remap;
        m_reader.report.wanted = options.wantsReport;
    }

    Restored agent() {
        Agent* const staged =
            readHeader("agent", "agents") ? stage(m_reader.required(m_save, "agent", JsonKind::object)) : nullptr;
        Agent* const agent = staged && !m_reader.failed() ? m_world.takeOver(*staged) : nullptr;
        if (!agent)
            return failure();
        // What the agent remembers must not lie in the world's future.
        Cell* const shared = &m_world.shared[0];
        shared[expr::timeCell] = expr::numberCell(std::max(shared[expr::timeCell].number(), m_time));
        shared[expr::passageCell] = {std::max(shared[expr::passageCell].bits, m_latestPassage)};
        return success(agent);
    }

    Restored world() {
        if (!readHeader("agents", "agent") || !retireHandles())
            return failure();
        m_reader.required(m_save, "agents", JsonKind::array);
        for (const Json& record : m_reader.records(m_save, "agents")) {
            if (drops(record))
                continue;
            Agent* const agent = stage(record);
            if (!agent || m_reader.failed())
                return failure();
            const Agent* const before = m_world.population.withEntity(agent->entity());
            agent->traced = before && before->traced;
        }
        const std::vector<Cell> shared = readShared();
        if (m_reader.failed() || !m_world.makeRoomFor(m_staged.allSlots().size(), m_program) ||
            !m_world.shared.reserve(shared.size()))
            return failure();
        if (m_keepsHandles)
            freeEmptySlots();
        m_world.population.swap(m_staged);
        m_world.shared.resize(shared.size());
        std::copy(shared.begin(), shared.end(), &m_world.shared[0]);
        m_world.indexAfresh();
        return success(nullptr);
    }

    // The save must be of this very world.
    Restored worldWithItsHandles() {
        m_keepsHandles = true;
        return world();
    }

private:
    Restored success(Agent* agent) {
        return {.agent = agent,
                .orphans = std::move(m_reader.orphans),
                .orphanQuestions = std::move(m_reader.orphanQuestions),
                .report = std::move(m_reader.report.entries)};
    }

    Restored failure() const {
        return m_reader.failed() ? Restored{Restored::damaged, m_reader.failure()} : Restored{Restored::outOfMemory};
    }

    bool readHeader(std::string_view wanted, std::string_view other) {
        if (m_save["format"] != Json(formatName))
            return m_reader.fail(m_save, R"(this is not a save: it lacks "format": "nerve-save")");
        if (const Json& version = m_reader.required(m_save, "version", JsonKind::number); version != formatVersion)
            return m_reader.fail(version, "this library reads only version " + std::to_string(formatVersion));
        if (const Json& project = m_reader.required(m_save, "project", JsonKind::text);
            project.asText() != m_origin.project)
            return m_reader.fail(project, "the save is of the project " + quote(project.asText()) + ", not of " +
                                              quote(m_origin.project));
        if (!m_save.find(wanted) && m_save.find(other))
            return m_reader.fail(m_save, wanted == "agent" ? "this is the save of a world, not of one agent"
                                                           : "this is the save of one agent, not of a world");
        m_reader.sameExport = m_reader.integer(m_save, "export") == m_origin.fingerprint;
        const Json& time = m_reader.required(m_save, "time", JsonKind::number);
        m_time = time.asNumber();
        if (m_time < 0 || m_time > static_cast<double>(lastExactTime) || m_time != std::floor(m_time))
            m_reader.fail(time, "a time is a whole number from 0 to 2^53");
        return !m_reader.failed();
    }

    // A handle from before must not come to mean another agent.
    bool retireHandles() {
        for (const Agent& slot : m_world.population.allSlots())
            if (!m_staged.appendSlot(std::max(slot.generation + 1, 1U), nowhere, 0))
                return false;
        if (!m_keepsHandles)
            freeEmptySlots();
        return true;
    }

    void freeEmptySlots() {
        for (auto index = static_cast<std::uint32_t>(m_staged.allSlots().size()); index > 0; --index)
            if (!m_staged[index - 1].cells)
                m_staged.appendFreeSlot(index - 1);
    }

    Agent* add(std::uint32_t kind, std::uint64_t entity) {
        if (!m_keepsHandles)
            return m_staged.add(kind, entity);
        const Agent& old = *m_world.population.withEntity(entity);
        m_staged[old.index].generation = old.generation;
        return m_staged.addAt(old.index, kind, entity);
    }

    // A world is worth restoring without an agent whose entity or kind is gone.
    bool drops(const Json& record) {
        const Cell entity = m_reader.entity(record, "entity");
        const std::string& kind = m_reader.required(record, "kind", JsonKind::text).asText();
        if (entity.exists() && (m_reader.sameExport || findNamed(m_program.kinds, kind)))
            return false;
        m_reader.report.turnTo(entity.bits);
        m_reader.report.add(Carry::dropped, "agent", kind,
                            entity.exists() ? reason::kindGone : reason::gone(record["entity"].asText()));
        if (entity.exists()) {
            orphanActions(m_reader, record);
            orphanQuestions(m_reader, record);
        }
        return true;
    }

    Agent* stage(const Json& record) {
        const Cell entity = m_reader.entity(record, "entity");
        const Json& name = m_reader.required(record, "kind", JsonKind::text);
        const int kind = indexOfNamed(m_program.kinds, name.asText());
        if (kind < 0)
            m_reader.fail(name, noSuch("kind", name.asText(), namesOf(m_program.kinds)));
        if (!entity.exists())
            m_reader.fail(record["entity"], "the agent's own entity is remapped to none");
        else if (m_staged.withEntity(entity.bits))
            m_reader.fail(record["entity"], "this is listed twice");
        Agent* const agent = m_reader.failed() ? nullptr : add(static_cast<std::uint32_t>(kind), entity.bits);
        if (!agent)
            return nullptr;
        m_reader.report.turnTo(entity.bits);
        m_reader.report.add(Carry::kept, "agent", name.asText());
        Section section(m_reader, record, {"state", "", reason::notKept});
        section.take("entity");
        section.take("kind");
        const NodeFinder& finder = m_finders.try_emplace(agent->brain, *agent->brain).first->second;
        m_latestPassage = std::max(m_latestPassage, fill(m_reader, section, *agent, finder));
        return agent;
    }

    std::vector<Cell> readShared() {
        const Schema& schema = m_program.schema;
        std::vector<Cell> shared = schema.newWorld;
        shared[expr::timeCell] = expr::numberCell(m_time);
        shared[expr::seedCell] = {m_reader.integer(m_save, "seed")};
        shared[expr::passageCell] = {std::max(m_latestPassage, m_reader.integer(m_save, "passage"))};
        if (shared[expr::passageCell].bits > lastPassage)
            m_reader.fail(m_save["passage"], "the number of the passage is out of range");
        const Json& byTiles = m_reader.optional(m_save, "tile_distance", JsonKind::boolean);
        shared[expr::tileDistanceCell] =
            byTiles.isBool() ? expr::boolCell(byTiles.asBool()) : m_world.shared[expr::tileDistanceCell];
        m_reader.report.turnTo(Report::shared);
        Section(m_reader, m_reader.optional(m_save, "variables", JsonKind::object), {"world variable"})
            .variables(expr::Space::world, shared.data());

        const auto addTeam = [&](const Json& given) {
            std::vector<Cell> block = schema.newTeam;
            if (given.isObject()) {
                Section section(m_reader, given, {"team variable"});
                section.variables(expr::Space::team, block.data());
                for (const TeamValue& value : schema.teamValues)
                    section.valueIfSaved(value.name, number, &block[value.cell]);
            }
            shared.insert(shared.end(), block.begin(), block.end());
        };
        Section teams(m_reader, m_reader.optional(m_save, "teams", JsonKind::object), {"team"});
        for (const std::string& team : schema.scope.enumerations[teamEnumeration].members) {
            const Json& given = teams.object(team);
            if (given.isObject())
                teams.note(Carry::kept, team);
            else
                teams.noteMissing(team);
            addTeam(given);
        }
        static const Json none = Json::object();
        addTeam(m_save.find("without_team") ? m_reader.optional(m_save, "without_team", JsonKind::object) : none);
        return shared;
    }

    World& m_world;
    const Program& m_program;
    const Json& m_save;
    Origin m_origin;
    Reader m_reader;
    Population m_staged;
    std::map<const Brain*, NodeFinder> m_finders;
    bool m_keepsHandles = false;
    double m_time = 0;
    std::uint64_t m_latestPassage = 0;
};

Restored restore(World& world, std::string_view text, Origin origin, const RestoreOptions& options,
                 Restored (Restorer::*what)()) {
    const Checked<Json> save = isCbor(text) ? parseCbor(text) : parseJson(text);
    if (!save)
        return {Restored::damaged, save.diagnostics.errorText()};
    return (Restorer(world, world.program(), *save, origin, options).*what)();
}

} // namespace

std::vector<save::Orphan> runningActions(const World& world, const Agent& agent) {
    const Brain& brain = *agent.brain;
    std::vector<save::Orphan> running;
    for (std::size_t i = 0; i < brain.nodes.size(); ++i) {
        const Node& node = brain.nodes[i];
        if (brain.sources[i].running != Running::action)
            continue;
        if (const bool windsDown = isWindingDown(brain, world.program().schema, agent.cells, node);
            windsDown || agent.states[node.state] == 1)
            running.push_back({agent.entity(), actionOf(brain, node), node.state, windsDown});
    }
    return running;
}

void resumeActions(World& world, const Agent& agent) {
    for (const save::Orphan& running : runningActions(world, agent))
        world.host.act(agent, ActionPhase::resume, running.action, running.node, nullptr, nullptr);
}

Restored reloadWorld(World& world, Origin before, const Program& program, Origin after, bool wantsReport) {
    const Json save = saveWorld(world, before);
    return Restorer(world, program, save, after, {.wantsReport = wantsReport}).worldWithItsHandles();
}

bool moveToOtherRules(World& world, const Program& program) {
    Population staged(program, world.allocator);
    for (const Population::Entry& entry : world.population.byEntity()) {
        const Agent& old = world.population[entry.index];
        if (!old.brain->isDirector)
            continue;
        const Agent* const director = staged.add(old.kind, entry.entity);
        if (!director)
            return false;
        const Json save = saveAgent(world, old, {});
        Reader reader(program.schema, save);
        reader.sameExport = false;
        Section record(reader, save["agent"], {});
        fill(reader, record, *director, NodeFinder(*director->brain));
    }
    for (const Population::Entry& entry : staged.byEntity())
        world.takeOver(staged[entry.index]);
    world.population.adopt(program);
    return true;
}

Restored restoreAgent(World& world, std::string_view text, Origin origin, const RestoreOptions& options) {
    return restore(world, text, origin, options, &Restorer::agent);
}

Restored restoreWorld(World& world, std::string_view text, Origin origin, const RestoreOptions& options) {
    return restore(world, text, origin, options, &Restorer::world);
}

} // namespace nerve::runtime
