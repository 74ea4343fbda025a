#include "core/runtime/perception/perceive.h"

#include "core/expr/math.h"
#include "core/runtime/perception/props.h"
#include "core/runtime/population.h"

#include <algorithm>
#include <cmath>

namespace nerve::runtime {
namespace {

using expr::Cell;
using expr::numberCell;

constexpr std::uint64_t visible = inRange | inCone | unobstructed;
// A point exactly on a cone's edge is inside, whichever way the last digit was rounded.
constexpr double edgeTolerance = 1e-12;

class Eyes {
public:
    explicit Eyes(Thought& thought) : m_thought(thought) {
        for (const Senses::Cone& cone : thought.brain.senses.cones) {
            const double range = thought.evaluate(cone.range).number();
            const double halfAngle = thought.evaluate(cone.halfAngle).number();
            if (range > 0 && halfAngle >= 0) {
                m_cones[m_coneCount++] = {range, halfAngle >= 180 ? -2 : math::cosDegrees(halfAngle)};
                m_longest = std::max(m_longest, range);
            }
        }
    }

    double longestRange() const { return m_longest; }

    // The flags of a point, short of asking the host about walls.
    std::uint64_t aimAt(const Cell* point) const {
        const Cell* const own = m_thought.cells + positionCell;
        if (!own->exists() || !point->exists() || m_coneCount == 0)
            return 0;
        const double distance = expr::distance(own, point, m_thought.world[expr::tileDistanceCell].isTrue());
        if (distance > m_longest)
            return 0;
        const double cosine = cosineTo(point);
        for (std::size_t i = 0; i < m_coneCount; ++i)
            if (distance <= m_cones[i].range && cosine >= m_cones[i].leastCosine - edgeTolerance)
                return inRange | inCone;
        return inRange;
    }

    bool hasClearView(const Cell* point) const {
        std::array<Cell, 6> ends{};
        std::copy_n(point, 3, std::copy_n(m_thought.cells + positionCell, 3, ends.begin()));
        m_thought.answer(lineOfSightQuery, ends.data(), ends.data());
        return ends[0].isTrue();
    }

    std::uint64_t lookAt(const Cell* point) const {
        const std::uint64_t flags = aimAt(point);
        return (flags & inCone) != 0 && hasClearView(point) ? visible : flags;
    }

private:
    struct Cone {
        double range;
        double leastCosine;
    };

    // 1, as for straight ahead, when either direction has no length.
    double cosineTo(const Cell* point) const {
        double dot = 0;
        double towardSquared = 0;
        double facingSquared = 0;
        for (std::uint32_t i = 0; i < 3; ++i) {
            const double toward = point[i].number() - m_thought.cells[positionCell + i].number();
            const double facing = m_thought.cells[facingCell + i].number();
            dot += toward * facing;
            towardSquared += toward * toward;
            facingSquared += facing * facing;
        }
        const double lengths = std::sqrt(towardSquared * facingSquared);
        return lengths > 0 ? dot / lengths : 1;
    }

    Thought& m_thought;
    std::array<Cone, maxCones> m_cones{};
    std::size_t m_coneCount = 0;
    double m_longest = 0;
};

void acknowledge(Thought& thought, Props& props, Cell* prop, const Agent& other) {
    copyRuns(thought.schema.perceived, other.cells, prop);
    for (std::size_t i = 0; i < thought.schema.tables.size(); ++i) {
        const Table& table = thought.schema.tables[i];
        if (table.propCell == nowhere)
            continue;
        const TablePlace& source = other.brain->tables[i];
        const TablePlace copy{table.propCell, table.propStride};
        prop[copy.cell] = other.cells[source.cell];
        for (std::uint32_t row = 0; row < prop[copy.cell].bits; ++row)
            copyRuns(table.perceived, other.cells + source.row(row), prop + copy.row(row));
    }
    prop[propFlagsCell] = {visible | everSeen};
    prop[propLastSeenCell] = numberCell(thought.now());
    prop[propSensedCell] = expr::boolCell(true);
    props.setStatus(prop, PropStatus::acknowledged);
}

bool samePlace(const Cell* a, const Cell* b) {
    return a[0].number() == b[0].number() && a[1].number() == b[1].number() && a[2].number() == b[2].number();
}

void loseSight(const Eyes& eyes, Props& props, Cell* prop, const Agent& other) {
    const std::uint64_t view = eyes.lookAt(prop + propPositionCell);
    prop[propFlagsCell] = {(prop[propFlagsCell].bits & ~visible) | view};
    if (prop[propStatusCell] == memberCell(PropStatus::acknowledged)) {
        const bool stoodStill = samePlace(prop + propPositionCell, other.cells + positionCell);
        props.setStatus(prop, stoodStill ? PropStatus::assumed : PropStatus::orphaned);
    } else if (view == visible) {
        props.setStatus(prop, PropStatus::orphaned);
    }
}

bool isForgotten(Thought& thought, const Cell* prop) {
    if (prop[propStatusCell] == memberCell(PropStatus::acknowledged))
        return false;
    const Senses& senses = thought.brain.senses;
    const bool assumed = prop[propStatusCell] == memberCell(PropStatus::assumed);
    const Cell timeout = thought.evaluate(assumed ? senses.forgetAssumed : senses.forgetOrphaned);
    return prop[propStatusTimeCell].number() >= timeout.number();
}

// False if the prop is to be dropped.
bool update(Thought& thought, const Eyes& eyes, Props& props, Cell* prop, const Agent* other) {
    if (other && eyes.lookAt(other->cells + positionCell) == visible)
        acknowledge(thought, props, prop, *other);
    else if (other && prop[propSensedCell].isTrue())
        loseSight(eyes, props, prop, *other);
    props.refresh(prop);
    if (!prop[propSensedCell].isTrue())
        return true;
    props.setFaction(prop);
    return other && !isForgotten(thought, prop);
}

} // namespace

void perceive(Thought& thought, const Population& population) {
    Props props(thought);
    const Eyes eyes(thought);
    if (!thought.brain.senses.cones.empty())
        thought.cells[sightRangeCell] = numberCell(eyes.longestRange());
    for (std::uint32_t i = 0; i < props.size();) {
        if (update(thought, eyes, props, props[i], population.withEntity(props[i][propEntityCell].bits)))
            ++i;
        else
            props.remove(props[i]);
    }
    if (eyes.longestRange() == 0)
        return;
    for (const Population::Entry& entry : population.byEntity()) {
        const Agent& other = population[entry.index];
        const Cell* const position = other.cells + positionCell;
        if (other.cells == thought.cells || (eyes.aimAt(position) & inCone) == 0 ||
            findProp(thought.agent, entry.entity) || !eyes.hasClearView(position))
            continue;
        Cell* const prop = props.add(entry.entity);
        acknowledge(thought, props, prop, other);
        props.refresh(prop);
        props.setFaction(prop);
        props.keepMostSalient();
    }
}

void tell(Thought& listener, const Cell* prop) {
    Props props(listener);
    Cell* own = findProp(listener.agent, prop[propEntityCell].bits);
    if (own && own[propLastSeenCell].number() >= prop[propLastSeenCell].number())
        return;
    if (!own)
        own = props.add(prop[propEntityCell].bits);
    std::copy(prop + propPositionCell, prop + listener.schema.newProp.size(), own + propPositionCell);
    own[propLastSeenCell] = prop[propLastSeenCell];
    own[propSensedCell] = prop[propSensedCell];
    own[propFlagsCell] = {(own[propFlagsCell].bits & everSeen) | told};
    own[propStatusCell] = memberCell(PropStatus::orphaned);
    own[propStatusSinceCell] = numberCell(listener.now());
    if (prop[propSensedCell].isTrue())
        props.setFaction(own);
    else
        own[propFactionCell] = prop[propFactionCell];
    props.refresh(own);
    props.keepMostSalient();
}

void inform(Thought& thought, std::uint64_t entity, Faction faction, PropStatus status) {
    Props props(thought);
    Cell* prop = findProp(thought.agent, entity);
    if (status == PropStatus::unacknowledged) {
        if (prop)
            props.remove(prop);
        return;
    }
    if (!prop)
        prop = props.add(entity);
    prop[propFactionCell] = memberCell(faction);
    prop[propSensedCell] = expr::boolCell(false);
    prop[propFlagsCell].bits &= ~visible;
    if (status == PropStatus::acknowledged) {
        prop[propFlagsCell] = {visible | everSeen};
        prop[propLastSeenCell] = numberCell(thought.now());
    }
    props.setStatus(prop, status);
    props.keepNewest();
}

} // namespace nerve::runtime
