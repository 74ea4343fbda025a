#include "core/runtime/squads/roster.h"

#include <algorithm>
#include <tuple>

namespace nerve::runtime {
namespace {

bool isOfEarlierGroup(const Roster::Entry& a, const Roster::Entry& b) {
    return std::tie(a.inSquad, a.group) < std::tie(b.inSquad, b.group);
}

} // namespace

bool isInSquadOf(const Schema& schema, const Agent& sender, const Agent& other) {
    const Standing own = standingOf(schema, sender.cells);
    const Standing theirs = standingOf(schema, other.cells);
    const expr::Cell squad = sender.brain->isTeam ? sender.cells[selfCell] : own.squad;
    if (&other == &sender || (squad.exists() && (theirs.squad == squad || other.cells[selfCell] == squad)))
        return true;
    const bool bothOfTheTeamAtLarge =
        !own.squad.exists() && !theirs.squad.exists() && own.team.exists() && own.team == theirs.team;
    return bothOfTheTeamAtLarge && !other.brain->isDirector && !(sender.brain->isTeam && other.brain->isTeam);
}

void Roster::rebuild(const Population& population) {
    while (m_entries.size() > 0)
        m_entries.erase(m_entries.size() - 1);
    for (const Population::Entry& entry : population.byEntity()) {
        const Agent& agent = population[entry.index];
        const Standing standing = standingOf(population.program().schema, agent.cells);
        const expr::Cell group = standing.squad.exists() ? standing.squad : standing.team;
        if (group.exists() && standing.alive.isTrue() && !agent.brain->isBodiless() && !agent.brain->nodes.empty())
            m_entries.append({standing.squad.exists(), group.bits, entry.entity, entry.index});
    }
    std::sort(m_entries.items().begin(), m_entries.items().end(), [](const Entry& a, const Entry& b) {
        return std::tie(a.inSquad, a.group, a.entity) < std::tie(b.inSquad, b.group, b.entity);
    });
}

std::array<std::span<const Roster::Entry>, 2> Roster::membersOf(const Agent& teamBrain) const {
    const auto group = [&](bool inSquad, expr::Cell which) -> std::span<const Entry> {
        const std::span<const Entry> all = m_entries.items();
        const auto found = std::equal_range(all.begin(), all.end(), Entry{inSquad, which.bits}, isOfEarlierGroup);
        return {found.first, found.second};
    };
    return {group(true, teamBrain.cells[selfCell]), group(false, teamBrain.cells[teamCell])};
}

} // namespace nerve::runtime
