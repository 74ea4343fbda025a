#include "core/runtime/world.h"

#include "core/runtime/assessment/assess.h"
#include "core/runtime/director/survey.h"
#include "core/runtime/jobs/queue.h"
#include "core/runtime/perception/perceive.h"
#include "core/runtime/perception/trail.h"
#include "core/runtime/squads/briefing.h"
#include "core/runtime/tree/commitments.h"
#include "core/runtime/tree/wind_down.h"

namespace nerve::runtime {
namespace {

using expr::Cell;
using expr::numberCell;

void receiveEvents(const Schema& schema, Cell* cells) {
    for (const EventPlace& event : schema.events) {
        if (cells[event.waiting].isTrue())
            for (std::uint32_t i = event.signature.width(); i > 0; --i)
                cells[event.arrived + i] = std::exchange(cells[event.waiting + i], expr::absent);
        cells[event.arrived] = std::exchange(cells[event.waiting], expr::boolCell(false));
    }
}

void abortGraphs(Thought& thought) {
    thought.dying = true;
    windAllDown(thought);
    forgetMissedEvents(thought);
    for (const std::uint32_t root : thought.brain.roots)
        thought.abort(thought.brain.nodes[root]);
    abandonJobs(thought);
}

void noteLook(const Schema& schema, const Cell* world, Cell* cells) {
    if (schema.lookedCell != nowhere)
        cells[schema.lookedCell] = world[expr::passageCell];
}

// The dead watch no one.
void stopDwellTimers(const Agent& agent) {
    const TablePlace& timers = agent.brain->senses.timers;
    if (timers.capacity == 0)
        return;
    agent.cells[timers.cell] = {0};
    std::fill(agent.cells + timers.row(0), agent.cells + timers.row(timers.capacity), expr::absent);
}

Result runBrain(Thought& thought, World& world) {
    const Brain& brain = thought.brain;
    Cell* const cells = thought.cells;
    cells[dtCell] = numberCell(cells[lastTickCell].exists() ? thought.now() - cells[lastTickCell].number() : 0);
    cells[lastTickCell] = thought.world[expr::timeCell];
    ++cells[tickCountCell].bits;
    receiveEvents(thought.schema, cells);
    if (brain.isDirector)
        survey(thought, world);
    else if (brain.isTeam)
        brief(thought, world);
    else if (brain.props.capacity > 0)
        perceive(thought, world.population, world.space);
    for (const Assessment& assessment : brain.assessments)
        assess(thought, assessment);
    if (thought.traced && thought.host.tracesEntries) [[unlikely]]
        thought.host.trace(thought.agent, {TraceEvent::Kind::assessed});
    if (!brain.slowActions.empty())
        windAllDown(thought);
    auto committed = brain.commitments.begin();
    Result first = Result::success;
    for (std::size_t i = 0; i < brain.roots.size(); ++i) {
        const bool hasCommitments = committed != brain.commitments.end() && committed->root == brain.roots[i];
        const Result result =
            hasCommitments ? tickCommittedGraph(thought, *committed++) : thought.tick(brain.nodes[brain.roots[i]]);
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

bool World::makeRoomFor(std::size_t agents, const Program& running) {
    if (!m_posters.reserve(agents) || (running.schema.squadCell != nowhere && !m_roster.makeRoomFor(agents)) ||
        !ledger.makeRoomFor(agents * running.mostClaimNodes) ||
        (running.hasProps && (!space.makeRoomFor(agents) || !earshot.makeRoomFor(agents))))
        return false;
    while (m_posters.size() < agents)
        m_posters.append(0);
    return true;
}

Agent* World::addAgent(std::uint32_t kind, std::uint64_t entity) {
    Agent* const agent =
        makeRoomFor(population.allSlots().size() + 1, program()) ? population.add(kind, entity) : nullptr;
    if (!agent)
        return nullptr;
    noteRegrouping();
    agent->cells[randomCell] = {Random::stream(shared[expr::seedCell].bits, entity).state};
    noteLook(program().schema, &shared[0], agent->cells);
    noteMove(*agent);
    earshot.noteArrival(*agent);
    return agent;
}

void World::removeAgent(Agent& agent) {
    Thought thought = thoughtOf(agent);
    abortGraphs(thought);
    rereadClaims(agent);
    commit(agent);
    if (program().hasProps)
        space.remove(agent.index);
    earshot.noteDeparture(agent);
    population.remove(agent);
    noteRegrouping();
}

Agent* World::takeOver(Agent& other) {
    const Agent* const known = population.withEntity(other.entity());
    Agent* const agent = known ? &population[known->index] : addAgent(other.kind, other.entity());
    if (!agent)
        return nullptr;
    earshot.noteDeparture(*agent);
    std::swap(agent->cells, other.cells);
    std::swap(agent->states, other.states);
    std::swap(agent->brain, other.brain);
    std::swap(agent->kind, other.kind);
    agent->measured = false;
    earshot.noteArrival(*agent);
    noteMove(*agent);
    rereadClaims(*agent);
    noteRegrouping();
    return agent;
}

void World::rereadClaims(Agent& agent) {
    if (program().mostClaimNodes == 0)
        return;
    agent.posting = true;
    ledger.reread(population, {&agent.index, 1});
    agent.posting = false;
}

// Its box takes in its trail, as it can be glimpsed there.
void World::noteMove(const Agent& agent) {
    if (!program().hasProps)
        return;
    std::optional<Box> box;
    const auto include = [&](const Cell* point) {
        if (box)
            box->include(Box::around(point));
        else
            box = Box::around(point);
    };
    if (agent.cells[positionCell].exists())
        include(agent.cells + positionCell);
    if (program().schema.trailCell != nowhere) {
        const Trail trail(program().schema, agent);
        for (std::uint32_t i = trail.size(); i > 0; --i)
            include(trail.point(i - 1));
    }
    if (box)
        space.place({agent.entity(), agent.index}, *box);
    else
        space.remove(agent.index);
}

void World::passThrough(const Agent& agent, const Cell* point) {
    if (program().schema.trailCell == nowhere)
        return;
    Trail(program().schema, agent).add(++shared[expr::passageCell].bits, point);
    noteMove(agent);
}

void World::indexAfresh() {
    space.clear();
    earshot.forgetAll();
    ledger.rebuild(population);
    noteRegrouping();

    for (const Population::Entry& entry : population.byEntity())
        noteMove(population[entry.index]);
}

const Roster& World::currentRoster() {
    if (m_rosterIsStale.exchange(false))
        m_roster.rebuild(population);
    return m_roster;
}

Cell* World::blockOf(const Agent& agent, expr::Space which) const {
    if (which != expr::Space::team)
        return which == expr::Space::agent ? agent.cells : &shared[0];
    const Schema& schema = program().schema;
    const Cell team = agent.cells[teamCell];
    return &shared[0] + schema.teamBlock(team.exists() ? static_cast<std::size_t>(team.number()) : schema.teamCount());
}

void World::begin(double time) {
    shared[expr::timeCell] = numberCell(time);
    std::uint64_t& passage = shared[expr::passageCell].bits;
    passage = std::max(passage, static_cast<std::uint64_t>(time) << passageBitsATime);
    space.prepare();
    if (program().mostClaimNodes > 0 && m_claimsMayHaveLapsed.exchange(false))
        ledger.dropLapsed(population);
    if (!program().schema.teamValues.empty())
        computeTeamValues();
}

// A value's second cell counts its terms.
void World::computeTeamValues() {
    const Schema& schema = program().schema;
    const auto forEachTeam = [&](auto visit) {
        for (std::size_t team = 0; team < schema.teamCount(); ++team)
            for (const TeamValue& value : schema.teamValues)
                visit(value, &shared[schema.teamBlock(team) + value.cell]);
    };
    forEachTeam([](const TeamValue& value, Cell* cells) {
        cells[0] = value.summary == TeamValue::sum || value.summary == TeamValue::mean ? numberCell(0) : expr::absent;
        cells[1] = numberCell(0);
    });
    for (const Population::Entry& entry : population.byEntity()) {
        const Agent& member = population[entry.index];
        if (!member.cells[teamCell].exists() || !member.cells[aliveCell].isTrue() || member.brain->isBodiless())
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
        cells[1] = expr::absent;
    });
}

Result World::think(Agent& agent) {
    Thought thought = thoughtOf(agent);
    thought.ownTick = true;
    // It may be a variable.
    const std::uint32_t squadCell = thought.schema.squadCell;
    const Cell squad = squadCell == nowhere ? expr::absent : agent.cells[squadCell];
    Result result = Result::failure;
    if (agent.cells[aliveCell].isTrue()) {
        result = runBrain(thought, *this);
    } else {
        abortGraphs(thought);
        stopDwellTimers(agent);
    }
    for (const RowsSetting& rows : agent.brain->rows)
        agent.cells[rows.cell] = expr::absent;
    if (squadCell != nowhere && agent.cells[squadCell] != squad)
        noteRegrouping();
    noteLook(thought.schema, thought.world, agent.cells);
    earshot.noteChange(agent);
    if (thought.posted && !std::exchange(agent.posting, true))
        m_posters[m_posterCount.fetch_add(1, std::memory_order_relaxed)] = agent.index;
    return result;
}

void World::end() {
    const std::span<std::uint32_t> posters = m_posters.items().first(m_posterCount.load(std::memory_order_relaxed));
    if (program().mostClaimNodes > 0) {
        if (std::any_of(posters.begin(), posters.end(),
                        [&](std::uint32_t index) { return !population[index].brain->claimNodes.empty(); }))
            ledger.reread(population, posters);
        ledger.settle(population);
    }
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
    deliverJobs(agent);
    for (const OutboxEntry& entry : agent.brain->outbox) {
        if (!std::exchange(agent.cells[entry.flag], expr::absent).isTrue())
            continue;
        Cell* const payload = agent.cells + entry.flag + 1;
        if (entry.event == nowhere) {
            const Standing before = standingOf(program().schema, agent.cells);
            std::copy_n(payload, entry.width,
                        blockOf(agent, expr::spaceOf(entry.target)) + expr::indexOf(entry.target));
            noteStanding(agent, before);
            if (entry.target == address(expr::Space::agent, positionCell))
                noteMove(agent);
        } else if (entry.audience == Audience::self ||
                   (entry.audience == Audience::team && !agent.cells[teamCell].exists())) {
            post(agent, entry.event, payload);
        } else {
            for (const Agent& other : population.allSlots())
                if (other.cells &&
                    (entry.audience == Audience::squad
                         ? isInSquadOf(program().schema, agent, other)
                         : entry.audience == Audience::everyone || other.cells[teamCell] == agent.cells[teamCell]))
                    post(other, entry.event, payload);
        }
        std::fill_n(payload, entry.width, expr::absent);
    }
}

void World::deliverJobs(const Agent& agent) const {
    const TablePlace& postings = agent.brain->jobs.postings;
    if (postings.capacity == 0 || !agent.cells[postings.cell].exists())
        return;
    const auto count = static_cast<std::uint32_t>(agent.cells[postings.cell].bits);
    for (std::uint32_t i = 0; i < count; ++i)
        if (const Cell* const job = agent.cells + postings.row(i);
            const Agent* const to = population.withEntity(job[jobSerialCell].bits))
            Queue(*to).post(job, shared[expr::timeCell].number());
    std::fill(agent.cells + postings.cell, agent.cells + postings.row(count), expr::absent);
}

void World::post(const Agent& agent, std::uint32_t event, const Cell* arguments) const {
    const EventPlace& place = program().schema.events[event];
    agent.cells[place.waiting] = expr::boolCell(true);
    std::copy_n(arguments, place.signature.width(), agent.cells + place.waiting + 1);
}

} // namespace nerve::runtime
