#include "core/runtime/perception/perceive.h"

#include "core/runtime/perception/dwell.h"
#include "core/runtime/perception/neighbours.h"
#include "core/runtime/perception/props.h"
#include "core/runtime/perception/trail.h"
#include "core/runtime/prefetch.h"

namespace nerve::runtime {
namespace {

using expr::absent;
using expr::Cell;
using expr::numberCell;

// To look from, for an agent without cones.
constexpr std::array<Cell, 3> blind{absent, absent, absent};

bool samePlace(const Cell* a, const Cell* b) {
    return a[0].number() == b[0].number() && a[1].number() == b[1].number() && a[2].number() == b[2].number();
}

struct Glimpse {
    const Cell* point = nullptr;
    std::uint64_t passage = 0;
    std::uint64_t flag = 0;
};

class Look {
public:
    Look(Thought& thought, const Population& population)
        : m_thought(thought), m_senses(thought.brain.senses), m_population(population), m_props(thought),
          m_eyes(thought), m_timers(thought, m_eyes, population) {}

    void run(const SpaceIndex& space) {
        if (!m_senses.cones.empty())
            m_thought.cells[sightRangeCell] = numberCell(m_eyes.longestRange());
        const Neighbours near(
            space, m_population, m_eyes.longestRange() > 0 ? m_thought.cells + positionCell : blind.data(),
            m_eyes.longestRange(), [&](const Eyes::Point& point) { return !m_eyes.surelyMiss(point); },
            m_thought.agent.index);
        near.forEach([&](const Agent& other, std::uint64_t) { prefetchVisibleCells(other); });
        std::size_t known = near.withEntity(m_thought.agent.entity()) ? 1 : 0;
        for (std::uint32_t i = 0; i < m_props.size();) {
            const Agent* const inReach = near.withEntity(m_props[i][propEntityCell].bits);
            if (update(m_props[i], inReach)) {
                known += inReach && inReach->cells != m_thought.cells ? 1 : 0;
                ++i;
            } else {
                m_props.remove(m_props[i]);
            }
        }
        if (known == near.size())
            return;
        near.forEach([&](const Agent& other, std::uint64_t entity) {
            if (other.cells != m_thought.cells && !findProp(m_thought.agent, entity))
                discover(other);
        });
    }

private:
    void prefetchVisibleCells(const Agent& other) const {
        for (const CellRun& run : m_thought.schema.perceived) {
            prefetch(other.cells + run.from);
            prefetch(other.cells + run.from + run.count - 1);
        }
        for (const TablePlace& table : other.brain->tables) {
            prefetch(other.cells + table.cell);
            prefetch(other.cells + table.row(1));
        }
        prefetch(other.cells + m_thought.schema.trailCell);
    }

    // False if the prop is to be dropped. One that is not in reach can be neither seen nor glimpsed, so its cells need
    // not come from memory.
    bool update(Cell* prop, const Agent* inReach) {
        const Agent* const other = inReach ? inReach : m_population.withEntity(prop[propEntityCell].bits);
        const bool wasSeen = hasStatus(prop, PropStatus::acknowledged);
        const bool wasInView = wasSeen || prop[propInViewCell].isTrue();
        if (inReach && notices(*other, m_eyes.aimAt(other->cells + positionCell), wasInView)) {
            m_props.see(prop, *other);
            m_props.judge(prop);
        } else if (other && prop[propSensedCell].isTrue()) {
            loseSight(prop, *other, inReach, wasSeen);
        } else if (wasInView && !prop[propSensedCell].isTrue()) {
            m_props.judge(prop);
        } else if (other) {
            follow(prop, inReach, false);
        }
        // However long ago it came, the brain gets one tick to act on news.
        const bool hadNews = prop[propNewsFlagsCell].exists();
        std::fill(prop + propNewsFlagsCell, prop + propPositionCell, absent);
        m_props.refresh(prop);
        if (!prop[propSensedCell].isTrue())
            return hadNews || !isForgotten(prop, (prop[propFlagsCell].bits & stimulus) != 0);
        m_props.setFaction(prop);
        return other && (hadNews || !isForgotten(prop, true));
    }

    void discover(const Agent& other) {
        const View aim = m_eyes.aimAt(other.cells + positionCell);
        Cell* prop = nullptr;
        if (notices(other, aim, false)) {
            prop = m_props.add(other.entity());
            m_props.see(prop, other);
            m_props.judge(prop);
        } else if (const Glimpse glimpse = lastGlimpse(other, false); glimpse.point) {
            prop = m_props.addUnknown(other.entity());
            prop[propTeamCell] = other.cells[teamCell];
            m_props.relocate(prop, glimpse.point, glimpse.flag | visible, numberCell(m_thought.now()));
        } else {
            return;
        }
        m_props.refresh(prop);
        m_props.setFaction(prop);
        m_props.keepMostSalient();
    }

    bool notices(const Agent& other, View aim, bool wasSeen) {
        if (!aim.isInCone())
            return false;
        const bool clear = m_eyes.hasClearView(other.cells + positionCell);
        if (clear && !wasSeen && aim.dwell > 0) {
            if (leftView(other))
                m_timers.stop(other.entity());
            if (m_timers.keep(other) < aim.dwell)
                return false;
        }
        m_timers.stop(other.entity());
        return clear;
    }

    // Since the last look.
    std::uint32_t newPoints(const Agent& other) const {
        if (m_eyes.longestRange() == 0)
            return 0;
        return Trail(m_thought.schema, other).countAfter(m_thought.cells[m_thought.schema.lookedCell].bits);
    }

    bool leftView(const Agent& other) const {
        for (std::uint32_t i = newPoints(other); i > 0; --i)
            if (!m_eyes.lookAt(Trail(m_thought.schema, other).point(i - 1)).isClear())
                return true;
        return false;
    }

    // One that was seen is followed through cones with a dwell too.
    Glimpse lastGlimpse(const Agent& other, bool wasSeen) const {
        for (std::uint32_t i = 0, count = newPoints(other); i < count; ++i) {
            const Trail trail(m_thought.schema, other);
            const View aim = m_eyes.aimAt(trail.point(i));
            if (aim.isInCone() && (wasSeen || aim.dwell == 0) && m_eyes.hasClearView(trail.point(i)))
                return {trail.point(i), trail.passage(i).bits, aim.dwell == 0 ? glimpsed : std::uint64_t{0}};
        }
        return {};
    }

    void loseSight(Cell* prop, const Agent& other, const Agent* inReach, bool wasSeen) {
        prop[propInViewCell] = expr::boolCell(false);
        if (wasSeen)
            m_props.setStatus(prop, samePlace(prop + propPositionCell, other.cells + positionCell)
                                        ? PropStatus::assumed
                                        : PropStatus::orphaned);
        follow(prop, inReach, wasSeen);
        const View view = m_eyes.lookAt(prop + propPositionCell);
        prop[propFlagsCell] = {(prop[propFlagsCell].bits & ~visible) | view.flags};
        if (seesPlaceEmpty(prop, view))
            m_props.setStatus(prop, PropStatus::orphaned);
    }

    // Takes the prop to the later of a glimpse and the news since the last tick.
    void follow(Cell* prop, const Agent* inReach, bool wasSeen) {
        const Glimpse glimpse = inReach ? lastGlimpse(*inReach, wasSeen) : Glimpse{};
        const Cell news = prop[propNewsFlagsCell];
        if (prop[propNewsPositionCell].exists())
            m_props.relocate(prop, prop + propNewsPositionCell, news.bits,
                             prop[(news.bits & heard) != 0 ? propLastHeardCell : propPlacedAtCell]);
        if (!glimpse.point)
            return;
        prop[propTeamCell] = inReach->cells[teamCell];
        if (prop[propNewsPassageCell].exists() && prop[propNewsPassageCell].bits >= glimpse.passage)
            prop[propFlagsCell].bits |= glimpse.flag;
        else
            m_props.relocate(prop, glimpse.point, glimpse.flag, numberCell(m_thought.now()));
    }

    // It takes as long as noticing the entity there would, or a status that stayed would give its presence away.
    bool seesPlaceEmpty(Cell* prop, View view) const {
        const bool watching = view.isClear() && hasStatus(prop, PropStatus::assumed);
        if (m_senses.watchedCell == nowhere)
            return watching;
        Cell& since = prop[m_senses.watchedCell];
        since = !watching ? absent : since.exists() ? since : numberCell(m_thought.now());
        return m_thought.now() - since.number() >= view.dwell;
    }

    bool isForgotten(const Cell* prop, bool timesOut) const {
        if (hasStatus(prop, PropStatus::acknowledged) || prop[propInViewCell].isTrue())
            return false;
        if (m_senses.forget && m_props.passes(*m_senses.forget, prop))
            return true;
        if (!timesOut)
            return false;
        const bool assumed = hasStatus(prop, PropStatus::assumed);
        const Cell timeout = m_thought.evaluate(assumed ? m_senses.forgetAssumed : m_senses.forgetOrphaned);
        return prop[propStatusTimeCell].number() >= timeout.number();
    }

    Thought& m_thought;
    const Senses& m_senses;
    const Population& m_population;
    Props m_props;
    const Eyes m_eyes;
    DwellTimers m_timers;
};

} // namespace

void perceive(Thought& thought, const Population& population, const SpaceIndex& space) {
    prefetchProps(thought.agent);
    Look(thought, population).run(space);
}

} // namespace nerve::runtime
