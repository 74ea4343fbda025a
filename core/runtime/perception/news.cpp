#include "core/runtime/perception/news.h"

#include "core/runtime/perception/eyes.h"
#include "core/runtime/perception/props.h"

namespace nerve::runtime {
namespace {

using expr::absent;
using expr::Cell;
using expr::numberCell;

void noteNews(Cell* prop, PropFlag flag, Cell passage) {
    prop[propNewsFlagsCell] = {(prop[propNewsFlagsCell].exists() ? prop[propNewsFlagsCell].bits : 0) | flag};
    prop[propNewsPassageCell] = passage;
}

bool isLater(Cell time, Cell than) {
    return time.exists() && !(than.number() >= time.number());
}

} // namespace

void hear(Thought& listener, const Agent& source, const Cell* position, std::uint32_t call) {
    Props props(listener);
    const Cell now = numberCell(listener.now());
    Cell* prop = findProp(listener.agent, source.entity());
    if (!prop)
        prop = props.addUnknown(source.entity());
    prop[propLastHeardCell] = now;
    if (call != nowhere) {
        prop[propCallCell] = numberCell(call);
        prop[propCallTimeCell] = now;
    }
    noteNews(prop, heard, listener.world[expr::passageCell]);
    if (hasStatus(prop, PropStatus::acknowledged)) {
        std::copy_n(position, 3, prop + propNewsPositionCell);
        return;
    }
    prop[propTeamCell] = source.cells[teamCell];
    props.relocate(prop, position, heard, now);
    if (prop[propSensedCell].isTrue())
        props.setFaction(prop);
    props.refresh(prop);
    props.keepMostSalient();
}

void notice(Thought& thought, std::uint64_t id, const Cell* position, std::uint32_t what, bool byEar) {
    Props props(thought);
    const Cell now = numberCell(thought.now());
    // It is news again, so what was noted of it no longer holds.
    if (const Cell* const old = findProp(thought.agent, id))
        props.remove(old);
    Cell* const prop = props.addUnknown(id);
    prop[propAliveCell] = absent;
    prop[propSensedCell] = expr::boolCell(false);
    prop[propFactionCell] = memberCell(Faction::neutral);
    prop[propCallCell] = what == nowhere ? absent : numberCell(what);
    prop[propCallTimeCell] = now;
    prop[propLastHeardCell] = byEar ? now : absent;
    noteNews(prop, stimulus, absent);
    props.relocate(prop, position, stimulus | (byEar ? heard : std::uint64_t{0}), now);
    props.setStatus(prop, PropStatus::orphaned);
    props.refresh(prop);
    props.keepMostSalient();
}

void tell(Thought& listener, const Cell* prop) {
    if (hasStatus(prop, PropStatus::unacknowledged))
        return;
    Props props(listener);
    Cell* own = findProp(listener.agent, prop[propEntityCell].bits);
    if (own && hasStatus(own, PropStatus::acknowledged) && own[propSensedCell].isTrue()) {
        if (isLater(prop[propPlacedAtCell], own[propPlacedAtCell]) &&
            isLater(prop[propPlacedAtCell], own[propLastHeardCell])) {
            noteNews(own, told, absent);
            std::copy_n(prop + propPositionCell, 3, own + propNewsPositionCell);
        }
        return;
    }
    // A glimpse or a sound gives a place without attributes, so either can be the fresher. What the host wrote may have
    // no time at all, and then counts as fresh.
    const bool newPlace = !own || !(own[propPlacedAtCell].number() >= prop[propPlacedAtCell].number());
    const bool newAttributes =
        !own || isLater(prop[propLastSeenCell], own[propLastSeenCell]) || (newPlace && !prop[propSensedCell].isTrue());
    if (!newPlace && !newAttributes)
        return;
    if (!own)
        own = props.add(prop[propEntityCell].bits);
    if (newAttributes) {
        std::copy(prop + propFacingCell, prop + listener.schema.firstMarkCell, own + propFacingCell);
        own[propLastSeenCell] = prop[propLastSeenCell];
        own[propFlagsCell].bits |= told;
    }
    if (newPlace) {
        noteNews(own, told, absent);
        own[propTeamCell] = prop[propTeamCell];
        own[propSensedCell] = prop[propSensedCell];
        own[propFactionCell] = prop[propFactionCell];
        props.relocate(own, prop + propPositionCell, told, prop[propPlacedAtCell]);
        if ((prop[propFlagsCell].bits & stimulus) != 0) {
            own[propFlagsCell].bits |= stimulus;
            std::copy(prop + propCallCell, prop + propCallTimeCell + 1, own + propCallCell);
        }
    }
    if (own[propSensedCell].isTrue())
        props.setFaction(own);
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
    std::fill(prop + propNewsFlagsCell, prop + propPositionCell, absent);
    prop[propInViewCell] = expr::boolCell(status == PropStatus::acknowledged);
    if (status == PropStatus::acknowledged) {
        prop[propFlagsCell] = {visible | everSeen};
        prop[propLastSeenCell] = prop[propPlacedAtCell] = numberCell(thought.now());
    }
    // The test is made at the agent's tick, when the host has filled the prop in.
    const bool tested = thought.brain.senses.acknowledge.has_value();
    if (tested && status == PropStatus::acknowledged && !prop[propStatusCell].exists())
        props.setStatus(prop, PropStatus::unacknowledged);
    else if (!tested || (status != PropStatus::acknowledged && !hasStatus(prop, PropStatus::unacknowledged)))
        props.setStatus(prop, status);
    props.keepNewest();
}

} // namespace nerve::runtime
