#include "core/lab/observer.h"

#include "core/api/values.h"
#include "core/base/text.h"

namespace nerve::lab {
namespace {

using expr::absent;
using expr::boolCell;
using expr::Cell;
using expr::numberCell;

api::Owned<NerveWatch> watchOf(const NerveProgram& program, const std::string& expression, const std::string& rows) {
    Checked<api::Owned<NerveWatch>> watch = api::createWatch(program, expression, rows);
    return watch ? std::move(*watch) : nullptr;
}

Cell entityCell(int entity) {
    return entity < 0 ? absent : Cell{static_cast<std::uint64_t>(entity)};
}

Cell memberCell(int index) {
    return index < 0 ? absent : numberCell(index);
}

} // namespace

Watches::Watches(const Overview& overview, const NerveProgram& program) {
    for (const Reading& reading : overview.readings)
        readings.push_back(watchOf(program, reading.expression, {}));
    for (const TableCopy& table : overview.tables) {
        tables.emplace_back().push_back(watchOf(program, "true", table.name));
        for (const Reading& column : table.columns)
            tables.back().push_back(watchOf(program, column.expression, table.name));
    }
}

Observer::Observer(const Overview& overview, const Watches& watches, const expr::Code& code, std::size_t measures,
                   sim::Simulation& simulation)
    : m_overview(overview), m_watches(watches), m_code(code), m_simulation(simulation) {
    for (std::uint32_t i = 0; i < simulation.stage().actors.size(); ++i)
        m_named.push_back({address(expr::Space::agent, 1 + i * overview.stride)});
    m_named.resize(m_named.size() + measures, absent);
}

void Observer::step() {
    // Agents that have entered since are traced of themselves.
    if (m_simulation.state().tick < 0 && !(m_overview.actions.empty() && m_overview.nodes.empty()))
        m_simulation.trace([](void* user, const NerveTraceEvent* event) { static_cast<Observer*>(user)->hear(*event); },
                           this);
    m_simulation.step();
    look();
}

void Observer::look() {
    const std::size_t count = m_simulation.state().bodies.size();
    m_turns.resize(count);
    m_starts.resize(count);
    m_entities.assign(1 + count * m_overview.stride, absent);
    m_entities[0] = {count};
    for (std::size_t entity = 0; entity < count; ++entity)
        describe(static_cast<int>(entity), &m_entities[1 + entity * m_overview.stride]);
    listEvents();
}

void Observer::hear(const NerveTraceEvent& event) {
    m_turns.resize(std::max<std::size_t>(m_turns.size(), event.entity + 1));
    Turn& turn = m_turns[event.entity];
    // An abort counts for as long as it goes on.
    const bool isEnding = event.phase == NERVE_ABORT || event.phase == NERVE_WIND_DOWN;
    const bool acted = event.kind == NERVE_TRACE_ACTED && (!isEnding || event.result == NERVE_RUNNING);
    if (!acted && event.kind != NERVE_TRACE_TICKED)
        return;
    if (turn.tick != m_simulation.state().tick)
        turn = {m_simulation.state().tick};
    const auto& cells = acted ? m_overview.actions : m_overview.nodes;
    if (const auto found = cells.find(acted ? event.name : event.node);
        found != cells.end() && (event.result == NERVE_SUCCESS || event.result == NERVE_RUNNING))
        turn.flags.push_back(found->second);
}

void Observer::describe(int entity, Cell* row) {
    const sim::Body& body = m_simulation.state().bodies[entity];
    row[idCell] = entityCell(entity);
    row[presentCell] = boolCell(body.present);
    row[isItemCell] = body.isBodiless() ? absent : boolCell(body.isItem);
    row[kindCell] = numberCell(body.kind);
    if (!body.present)
        return;
    const sim::Intent& armed = body.aim.weapon >= 0 ? body.aim : body.intent;
    row[targetCell] = entityCell(armed.target);
    row[attackingCell] = entityCell(armed.weapon >= 0 ? armed.target : sim::nobody);
    row[movedCell] = numberCell(static_cast<double>(body.trail.size()));
    if (!m_starts[entity])
        m_starts[entity] = body.trail.empty() ? body.spot : body.trail.front();
    expr::storeVector(row + startCell, m_starts[entity]->x, m_starts[entity]->y, 0);
    for (const auto* flags : {&m_overview.actions, &m_overview.nodes})
        for (const auto& flag : *flags)
            row[flag.second] = boolCell(false);
    for (const std::uint32_t cell : m_turns[entity].flags)
        row[cell] = boolCell(body.alive);
    readMind(m_simulation.minds().agent(entity), row);
}

void Observer::readMind(NerveAgent agent, Cell* row) const {
    NerveWorld* const world = m_simulation.minds().world();
    for (std::size_t i = 0; i < m_overview.readings.size(); ++i) {
        NerveValue value{};
        nerve_watch_read(world, agent, m_watches.readings[i].get(), &value, 1, nullptr);
        api::toCells(m_overview.scope, m_overview.readings[i].type, value, row + m_overview.readings[i].cell);
    }
    for (std::size_t i = 0; i < m_overview.tables.size(); ++i) {
        const TableCopy& table = m_overview.tables[i];
        row[table.place.cell] = {api::readWatch(world, agent, m_watches.tables[i][0].get()).size()};
        for (std::size_t k = 0; k < table.columns.size(); ++k)
            for (std::uint32_t index = 0;
                 const NerveValue& value : api::readWatch(world, agent, m_watches.tables[i][k + 1].get()))
                api::toCells(m_overview.scope, table.columns[k].type, value,
                             row + table.place.row(index++) + table.columns[k].cell);
    }
}

void Observer::listEvents() {
    const sim::State& state = m_simulation.state();
    const std::size_t rows = state.events.size() + state.claims.size();
    m_world.assign(eventsCell + 1 + rows * eventCells, absent);
    m_world[expr::timeCell] = numberCell(state.tick);
    m_world[expr::tileDistanceCell] = boolCell(m_simulation.stage().grid.tileDistance());
    m_world[eventsCell] = {rows};
    Cell* row = m_world.data() + eventsCell + 1;
    for (const sim::Event& event : state.events) {
        row[isClaimCell] = boolCell(false);
        row[eventKindCell] = numberCell(static_cast<int>(event.kind));
        row[actorCell] = entityCell(event.actor);
        row[eventTargetCell] = entityCell(event.target);
        row[amountCell] = numberCell(event.amount);
        const std::vector<std::string>& weapons = m_overview.weapons;
        if (event.kind == sim::EventKind::call)
            row[callCell] = memberCell(indexOfNamed(m_simulation.prepared().project.vocabulary.events, event.thing));
        else if (event.kind == sim::EventKind::post)
            row[jobCell] = memberCell(indexOfNamed(m_simulation.prepared().schema().jobs, event.thing));
        else if (const auto weapon = std::find(weapons.begin(), weapons.end(), event.thing); weapon != weapons.end())
            row[weaponCell] = memberCell(static_cast<int>(weapon - weapons.begin()));
        row += eventCells;
    }
    listClaims(row);
}

void Observer::listClaims(Cell* row) const {
    for (const sim::Claim& claim : m_simulation.state().claims) {
        row[isClaimCell] = boolCell(true);
        row[claimNameCell] = memberCell(indexOfNamed(m_simulation.prepared().schema().claims, claim.name));
        row[actorCell] = entityCell(claim.holder);
        if (const NerveVector& at = claim.key.as.vector; claim.key.type == NERVE_VECTOR)
            expr::storeVector(row + claimAtCell, at.x, at.y, at.z);
        else if (claim.key.type == NERVE_ENTITY)
            row[eventTargetCell] = {claim.key.as.entity};
        row += eventCells;
    }
}

std::array<Cell, 3> Observer::evaluate(expr::Expression expression, expr::Type type) {
    expr::Machine machine(m_code, m_entities.data(), m_world.data(), m_named.data(), this);
    std::array<Cell, 3> value = compile::absentConstant;
    std::copy_n(machine.evaluate(expression), type.width(), value.begin());
    return value;
}

void Observer::answer(std::uint32_t query, const Cell* arguments, Cell* answer) {
    if (!arguments[0].exists() || !arguments[3].exists()) {
        *answer = absent;
        return;
    }
    const sim::Spot from = sim::spotOf({arguments[0].number(), arguments[1].number()});
    const sim::Spot to = sim::spotOf({arguments[3].number(), arguments[4].number()});
    const grid::Grid& map = m_simulation.stage().grid;
    *answer = query == runtime::lineOfSightQuery ? boolCell(arguments[5].number() >= 0 && map.lineOfSight(from, to))
                                                 : numberCell(map.wallsBetween(from, to));
}

} // namespace nerve::lab
