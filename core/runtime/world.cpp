#include "core/runtime/world.h"

#include "core/runtime/assessment/assess.h"
#include "core/runtime/perception/perceive.h"

namespace nerve::runtime {
namespace {

using expr::Cell;
using expr::numberCell;

void receiveEvents(const Schema& schema, Cell* cells) {
    for (const EventPlace& event : schema.events) {
        if (cells[event.waiting].isTrue())
            std::copy_n(cells + event.waiting + 1, event.signature.width(), cells + event.arrived + 1);
        cells[event.arrived] = std::exchange(cells[event.waiting], expr::boolCell(false));
    }
}

void abortGraphs(Thought& thought) {
    for (const std::uint32_t root : thought.brain.roots)
        thought.abort(thought.brain.nodes[root]);
}

Result runBrain(Thought& thought, const Population& population) {
    const Brain& brain = thought.brain;
    Cell* const cells = thought.cells;
    cells[dtCell] = numberCell(cells[lastTickCell].exists() ? thought.now() - cells[lastTickCell].number() : 0);
    cells[lastTickCell] = thought.world[expr::timeCell];
    ++cells[tickCountCell].bits;
    receiveEvents(thought.schema, cells);
    if (brain.props.capacity > 0)
        perceive(thought, population);
    for (const Assessment& assessment : brain.assessments)
        assess(thought, assessment);
    Result first = Result::success;
    for (std::size_t i = 0; i < brain.roots.size(); ++i) {
        const Result result = thought.tick(brain.nodes[brain.roots[i]]);
        first = i == 0 ? result : first;
    }
    return first;
}

} // namespace

bool World::create(std::uint64_t seed) {
    const Schema& schema = program().schema;
    if (!shared.reserve(schema.newWorld.size() + (schema.teamCount() + 1) * schema.newTeam.size()))
        return false;
    for (const Cell cell : schema.newWorld)
        shared.append(cell);
    for (std::size_t team = 0; team <= schema.teamCount(); ++team)
        for (const Cell cell : schema.newTeam)
            shared.append(cell);
    shared[expr::seedCell] = {seed};
    return true;
}

bool World::makeRoomFor(std::size_t agents) {
    if (!m_posters.reserve(agents))
        return false;
    while (m_posters.size() < agents)
        m_posters.append(0);
    return true;
}

Agent* World::addAgent(std::uint32_t kind, std::uint64_t entity) {
    Agent* const agent = makeRoomFor(population.allSlots().size() + 1) ? population.add(kind, entity) : nullptr;
    if (agent)
        agent->cells[randomCell] = {Random::stream(shared[expr::seedCell].bits, entity).state};
    return agent;
}

void World::removeAgent(Agent& agent) {
    Thought thought = thoughtOf(agent);
    abortGraphs(thought);
    commit(agent);
    population.remove(agent);
}

Cell* World::blockOf(const Agent& agent, expr::Space space) const {
    if (space != expr::Space::team)
        return space == expr::Space::agent ? agent.cells : &shared[0];
    const Schema& schema = program().schema;
    const Cell team = agent.cells[teamCell];
    return &shared[0] + schema.newWorld.size() +
           schema.newTeam.size() * (team.exists() ? static_cast<std::size_t>(team.number()) : schema.teamCount());
}

void World::begin(double time) {
    shared[expr::timeCell] = numberCell(time);
    if (!program().schema.teamValues.empty())
        computeTeamValues();
}

// A value's second cell counts its terms.
void World::computeTeamValues() {
    const Schema& schema = program().schema;
    const auto forEachTeam = [&](auto visit) {
        for (std::size_t team = 0; team < schema.teamCount(); ++team)
            for (const TeamValue& value : schema.teamValues)
                visit(value, &shared[schema.newWorld.size() + team * schema.newTeam.size() + value.cell]);
    };
    forEachTeam([](const TeamValue& value, Cell* cells) {
        cells[0] = value.summary == TeamValue::sum || value.summary == TeamValue::mean ? numberCell(0) : expr::absent;
        cells[1] = numberCell(0);
    });
    for (const Population::Entry& entry : population.byEntity()) {
        const Agent& member = population[entry.index];
        if (!member.cells[teamCell].exists() || !member.cells[aliveCell].isTrue())
            continue;
        Thought thought = thoughtOf(member);
        for (std::size_t i = 0; i < schema.teamValues.size(); ++i) {
            const TeamValue::Summary summary = schema.teamValues[i].summary;
            Cell* const cells = blockOf(member, expr::Space::team) + schema.teamValues[i].cell;
            const Cell term = thought.evaluate(member.brain->teamTerms[i]);
            if (!term.exists())
                continue;
            if (summary == TeamValue::sum || summary == TeamValue::mean)
                cells[0] = numberCell(cells[0].number() + term.number());
            else if (!cells[0].exists() || (summary == TeamValue::min) == (term.number() < cells[0].number()))
                cells[0] = term;
            cells[1] = numberCell(cells[1].number() + 1);
        }
    }
    forEachTeam([](const TeamValue& value, Cell* cells) {
        if (value.summary == TeamValue::mean)
            cells[0] = numberCell(cells[0].number() / cells[1].number());
    });
}

Result World::think(Agent& agent) {
    Thought thought = thoughtOf(agent);
    Result result = Result::failure;
    if (agent.cells[aliveCell].isTrue())
        result = runBrain(thought, population);
    else
        abortGraphs(thought);
    if (thought.posted && !std::exchange(agent.posting, true))
        m_posters[m_posterCount.fetch_add(1, std::memory_order_relaxed)] = agent.index;
    return result;
}

void World::end() {
    const std::span<std::uint32_t> posters = m_posters.items().first(m_posterCount.load(std::memory_order_relaxed));
    if (posters.empty())
        return;
    std::sort(posters.begin(), posters.end(),
              [&](std::uint32_t a, std::uint32_t b) { return population[a].entity() < population[b].entity(); });
    for (const std::uint32_t index : posters)
        commit(population[index]);
    m_posterCount.store(0, std::memory_order_relaxed);
}

void World::commit(Agent& agent) {
    agent.posting = false;
    for (const OutboxEntry& entry : agent.brain->outbox) {
        if (!std::exchange(agent.cells[entry.flag], expr::absent).isTrue())
            continue;
        const Cell* const payload = agent.cells + entry.flag + 1;
        if (entry.event == nowhere) {
            std::copy_n(payload, entry.width,
                        blockOf(agent, expr::spaceOf(entry.target)) + expr::indexOf(entry.target));
        } else if (entry.audience == Audience::self ||
                   (entry.audience == Audience::team && !agent.cells[teamCell].exists())) {
            post(agent, entry.event, payload);
        } else {
            for (const Agent& other : population.allSlots())
                if (other.cells &&
                    (entry.audience == Audience::everyone || other.cells[teamCell] == agent.cells[teamCell]))
                    post(other, entry.event, payload);
        }
    }
}

void World::post(const Agent& agent, std::uint32_t event, const Cell* arguments) const {
    const EventPlace& place = program().schema.events[event];
    agent.cells[place.waiting] = expr::boolCell(true);
    std::copy_n(arguments, place.signature.width(), agent.cells + place.waiting + 1);
}

} // namespace nerve::runtime
