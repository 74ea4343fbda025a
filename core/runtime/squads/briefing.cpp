#include "core/runtime/squads/briefing.h"

#include "core/runtime/director/survey.h"
#include "core/runtime/perception/props.h"

namespace nerve::runtime {
namespace {

using expr::absent;
using expr::boolCell;
using expr::Cell;

// A prop's member cell is absent until something is heard of it at this tick.
class Briefing {
public:
    Briefing(Thought& team, World& world) : m_team(team), m_brain(team.brain), m_world(world), m_props(team) {}

    void run() {
        for (std::uint32_t i = 0; i < m_props.size(); ++i)
            m_props[i][m_brain.memberCell] = absent;
        // Before any hearsay about them, which would pass for a change of their status.
        forEachMember([&](const Agent& member) { readMember(member, false); });
        // What it knows already comes first, so that what is dropped makes room for the new.
        gather(false);
        for (std::uint32_t i = m_props.size(); i > 0; --i)
            if (!m_props[i - 1][m_brain.memberCell].exists())
                m_props.remove(m_props[i - 1]);
        if (m_hasNews)
            gather(true);
        for (std::uint32_t i = 0; i < m_props.size(); ++i) {
            m_props.refresh(m_props[i]);
            if (m_props[i][propSensedCell].isTrue())
                m_props.setFaction(m_props[i]);
        }
        m_team.cells[evictedCell] = expr::numberCell(m_unseen);
    }

private:
    template <class Visit>
    void forEachMember(Visit visit) {
        for (const std::span<const Roster::Entry> group : m_world.currentRoster().membersOf(m_team.agent))
            for (const Roster::Entry& entry : group)
                visit(m_world.population[entry.index]);
    }

    void readMember(const Agent& member, bool adding) {
        if (Cell* const own = propFor(member.entity(), adding, true); own && !own[m_brain.memberCell].isTrue()) {
            own[m_brain.memberCell] = boolCell(true);
            m_props.acknowledge(own, member);
            readInsights(m_brain, own, m_world, member);
        }
    }

    void gather(bool adding) {
        forEachMember([&](const Agent& member) { hearOut(member, adding); });
    }

    void hearOut(const Agent& member, bool adding) {
        if (adding)
            readMember(member, true);
        const TablePlace& place = member.brain->props;
        for (std::uint32_t i = 0; i < member.cells[place.cell].bits; ++i)
            if (const Cell* const prop = member.cells + place.row(i); !hasStatus(prop, PropStatus::unacknowledged))
                if (Cell* const own = propFor(prop[propEntityCell].bits, adding, false))
                    merge(own, prop);
    }

    Cell* propFor(std::uint64_t entity, bool adding, bool ofMember) {
        if (Cell* const known = findProp(m_team.agent, entity))
            return known;
        m_hasNews = true;
        if (!adding || entity == m_team.agent.entity())
            return nullptr;
        for (std::uint32_t i = m_props.size(); ofMember && isFull() && i > 0; --i) {
            if (!m_props[i - 1][m_brain.memberCell].isTrue()) {
                m_props.remove(m_props[i - 1]);
                ++m_unseen;
            }
        }
        m_unseen += isFull() ? 1 : 0;
        return isFull() ? nullptr : m_props.add(entity);
    }

    bool isFull() const { return m_props.size() == m_brain.props.capacity; }

    static bool isFresher(const Cell* prop, const Cell* than, std::uint32_t cell) {
        const auto rank = [&](const Cell* each) {
            return std::pair(each[cell].exists() ? each[cell].number() : -1, hasStatus(each, PropStatus::acknowledged));
        };
        return rank(prop) > rank(than);
    }

    // A sound gives a place without attributes, so the two may come from different members.
    void merge(Cell* own, const Cell* prop) const {
        if (own[m_brain.memberCell].isTrue())
            return;
        const bool first = !own[m_brain.memberCell].exists();
        own[m_brain.memberCell] = boolCell(false);
        if (first)
            for (const Formula& insight : m_brain.insights)
                std::fill_n(own + insight.cell, insight.width, absent);
        if (first || isFresher(prop, own, propLastSeenCell)) {
            std::copy(prop + propFacingCell, prop + m_team.schema.firstMarkCell, own + propFacingCell);
            own[propLastSeenCell] = prop[propLastSeenCell];
        }
        if (first || isFresher(prop, own, propPlacedAtCell)) {
            for (const PropCell cell : {propFactionCell, propStatusCell, propStatusSinceCell, propFlagsCell,
                                        propSensedCell, propInViewCell, propPlacedAtCell, propTeamCell})
                own[cell] = prop[cell];
            std::copy_n(prop + propPositionCell, 3, own + propPositionCell);
        }
        if (first || isFresher(prop, own, propLastHeardCell))
            own[propLastHeardCell] = prop[propLastHeardCell];
        if (first || isFresher(prop, own, propCallTimeCell))
            std::copy(prop + propCallCell, prop + propCallTimeCell + 1, own + propCallCell);
    }

    Thought& m_team;
    const Brain& m_brain;
    World& m_world;
    Props m_props;
    bool m_hasNews = false;
    double m_unseen = 0;
};

} // namespace

void brief(Thought& team, World& world) {
    Briefing(team, world).run();
}

} // namespace nerve::runtime
