#include "core/runtime/perception/props.h"

#include "core/runtime/assessment/assess.h"
#include "core/runtime/perception/eyes.h"
#include "core/runtime/perception/prop_rank.h"

#include <algorithm>
#include <utility>

namespace nerve::runtime {

using expr::absent;
using expr::Cell;
using expr::numberCell;

Faction factionOf(const Schema& schema, Cell mine, Cell theirs) {
    if (!mine.exists() || !theirs.exists())
        return Faction::neutral;
    return schema.relations[static_cast<std::size_t>(mine.number()) * schema.teamCount() +
                            static_cast<std::size_t>(theirs.number())];
}

Cell* findProp(const Agent& agent, std::uint64_t entity) {
    const TablePlace& place = agent.brain->props;
    // From the end, where a host that is filling in a new prop finds it at once.
    for (auto i = static_cast<std::uint32_t>(agent.cells[place.cell].bits); i > 0; --i)
        if (Cell* prop = agent.cells + place.row(i - 1); prop[propEntityCell].bits == entity)
            return prop;
    return nullptr;
}

Cell* Props::add(std::uint64_t entity) {
    Cell* const prop = (*this)[static_cast<std::uint32_t>(m_count++)];
    const std::vector<Cell>& fresh = m_thought.schema.newProp;
    std::fill(std::copy(fresh.begin(), fresh.end(), prop), prop + m_place.stride, absent);
    prop[propEntityCell] = {entity};
    return prop;
}

Cell* Props::addUnknown(std::uint64_t entity) {
    Cell* const prop = add(entity);
    std::fill(prop + propPositionCell, prop + m_thought.schema.firstMarkCell, absent);
    for (const Table& table : m_thought.schema.tables)
        if (table.propCell != nowhere)
            prop[table.propCell] = {0};
    prop[propAliveCell] = prop[propSensedCell] = expr::boolCell(true);
    return prop;
}

void Props::keepMostSalient() {
    if (size() <= m_place.capacity)
        return;
    const std::uint32_t last = size() - 1;
    Cell* const newcomer = (*this)[last];
    const std::uint64_t entity = newcomer[propEntityCell].bits;
    if (m_thought.brain.salience != nowhere)
        assessRow(m_thought, m_thought.brain.assessments[m_thought.brain.salience], m_place.row(last));
    evictAmong(size());
    // The trial must not count as a tick for columns that remember.
    if (Cell* const kept = findProp(m_thought.agent, entity))
        std::fill(kept + m_thought.schema.newProp.size(), kept + m_place.stride, absent);
}

void Props::keepNewest() {
    if (size() > m_place.capacity)
        evictAmong(size() - 1);
}

// Among equals the latest goes, so that a crowd does not take turns.
void Props::evictAmong(std::uint32_t count) {
    const auto rank = [](const Cell* prop) {
        const auto number = [](Cell cell) { return cell.exists() ? std::optional(cell.number()) : std::nullopt; };
        return propRank(number(prop[propSalienceCell]), (prop[propFlagsCell].bits & stimulus) != 0,
                        number(prop[propDistanceCell]));
    };
    const Cell* least = (*this)[0];
    for (std::uint32_t i = 1; i < count; ++i)
        if (rank((*this)[i]) <= rank(least))
            least = (*this)[i];
    remove(least);
    m_thought.cells[evictedCell] = numberCell(m_thought.cells[evictedCell].number() + 1);
}

void Props::remove(const Cell* prop) {
    Cell* const end = (*this)[size()];
    Cell* const gap = end - (end - prop);
    std::fill(std::copy(gap + m_place.stride, end, gap), end, absent);
    --m_count;
}

void Props::acknowledge(Cell* prop, const Agent& other) const {
    see(prop, other);
    setStatus(prop, PropStatus::acknowledged);
}

bool Props::passes(expr::Expression test, const Cell* prop) const {
    m_thought.machine.setRow(address(expr::Space::agent, static_cast<std::uint32_t>(prop - m_thought.cells)));
    return m_thought.evaluate(test).isTrue();
}

void Props::judge(Cell* prop) const {
    const std::optional<expr::Expression>& test = m_thought.brain.senses.acknowledge;
    if (test && !hasStatus(prop, PropStatus::acknowledged)) {
        if (!prop[propStatusCell].exists())
            setStatus(prop, PropStatus::unacknowledged);
        // Its timeout runs from when it was last in view.
        prop[propStatusSinceCell] = numberCell(m_thought.now());
        refresh(prop);
        if (prop[propSensedCell].isTrue())
            setFaction(prop);
        if (!passes(*test, prop))
            return;
    }
    setStatus(prop, PropStatus::acknowledged);
}

void Props::see(Cell* prop, const Agent& other) const {
    const Schema& schema = m_thought.schema;
    copyRuns(schema.perceived, other.cells, prop);
    for (std::size_t i = 0; i < schema.tables.size(); ++i) {
        const Table& table = schema.tables[i];
        if (table.propCell == nowhere)
            continue;
        const TablePlace& source = other.brain->tables[i];
        const TablePlace copy{table.propCell, table.propStride};
        const auto rows = static_cast<std::uint32_t>(other.cells[source.cell].bits);
        const auto before = static_cast<std::uint32_t>(std::exchange(prop[copy.cell].bits, rows));
        for (std::uint32_t row = 0; row < rows; ++row)
            copyRuns(table.perceived, other.cells + source.row(row), prop + copy.row(row));
        std::fill(prop + copy.row(rows), prop + copy.row(std::max(rows, before)), absent);
    }
    prop[propFlagsCell] = {visible | everSeen};
    prop[propLastSeenCell] = prop[propPlacedAtCell] = numberCell(m_thought.now());
    prop[propSensedCell] = prop[propInViewCell] = expr::boolCell(true);
    if (m_thought.brain.senses.watchedCell != nowhere)
        prop[m_thought.brain.senses.watchedCell] = absent;
}

void Props::setStatus(Cell* prop, PropStatus status) const {
    if (prop[propStatusCell] == memberCell(status))
        return;
    prop[propStatusCell] = memberCell(status);
    prop[propStatusSinceCell] = numberCell(m_thought.now());
}

void Props::relocate(Cell* prop, const Cell* position, std::uint64_t flags, Cell time) const {
    std::copy_n(position, 3, prop + propPositionCell);
    prop[propPlacedAtCell] = time;
    prop[propFlagsCell] = {(prop[propFlagsCell].bits & ~visible) | flags};
    const bool doubted = m_thought.brain.senses.acknowledge && (flags & (heard | told)) == 0 &&
                         (!prop[propStatusCell].exists() || hasStatus(prop, PropStatus::unacknowledged));
    prop[propStatusCell] = memberCell(doubted ? PropStatus::unacknowledged : PropStatus::orphaned);
    prop[propStatusSinceCell] = numberCell(m_thought.now());
}

void Props::refresh(Cell* prop) const {
    const Cell* const own = m_thought.cells + positionCell;
    const bool byTiles = m_thought.world[expr::tileDistanceCell].isTrue();
    prop[propDistanceCell] = own->exists() && prop[propPositionCell].exists()
                                 ? numberCell(expr::distance(own, prop + propPositionCell, byTiles))
                                 : absent;
    prop[propStatusTimeCell] = numberCell(m_thought.now() - prop[propStatusSinceCell].number());
}

void Props::setFaction(Cell* prop) const {
    prop[propFactionCell] = memberCell(factionOf(m_thought.schema, m_thought.cells[teamCell], prop[propTeamCell]));
}

} // namespace nerve::runtime
