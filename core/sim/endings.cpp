// Whether a run is over.
#include "core/sim/rules.h"

#include <set>

namespace nerve::sim {
namespace {

// With those who are still to enter.
std::set<int> teamsLeft(const Scene& scene) {
    std::set<int> teams;
    for (int entity = 0; entity < scene.count(); ++entity) {
        const Body& body = scene.body(entity);
        const bool isToCome =
            entity < static_cast<int>(scene.stage.actors.size()) && scene.actors()[entity].enters > scene.state.tick;
        if (body.team >= 0 && (body.isLivingAgent() || (isToCome && body.isAgent())))
            teams.insert(body.team);
    }
    return teams;
}

bool areAtWar(const Stage& stage, const std::set<int>& teams) {
    return std::any_of(teams.begin(), teams.end(), [&](int a) {
        return std::any_of(teams.begin(), teams.end(), [&](int b) { return a != b && stage.areEnemies(a, b); });
    });
}

bool areEnemiesWithin(const Scene& scene, double distance) {
    std::vector<const Body*> fighters;
    for (const Body& body : scene.state.bodies)
        if (body.isLivingAgent() && body.team >= 0)
            fighters.push_back(&body);
    std::sort(fighters.begin(), fighters.end(), [](const Body* a, const Body* b) { return a->spot.x < b->spot.x; });
    for (auto a = fighters.begin(); a != fighters.end(); ++a)
        for (auto b = a + 1; b != fighters.end() && (*b)->spot.x - (*a)->spot.x <= distance; ++b)
            if (scene.stage.areEnemies((*a)->team, (*b)->team) &&
                scene.stage.grid.distance((*a)->spot, (*b)->spot) <= distance)
                return true;
    return false;
}

bool isEndingReached(const Scene& scene) {
    for (int entity = 0; scene.prepared.ending && entity < scene.count(); ++entity) {
        NerveValue value{};
        if (const Body& body = scene.body(entity); body.isLivingAgent() || body.isBodiless())
            nerve_watch_read(scene.minds.world(), scene.minds.agent(entity), scene.prepared.ending.get(), &value, 1,
                             nullptr);
        if (value.type == NERVE_BOOL && value.as.boolean)
            return true;
    }
    return false;
}

} // namespace

void judge(Scene& scene) {
    State& state = scene.state;
    const Ending& end = scene.stage.end;
    const std::set<int> teams = teamsLeft(scene);
    const bool atWar = areAtWar(scene.stage, teams);
    const bool threatened = end.clear && areEnemiesWithin(scene, *end.clear);
    if (state.tick == 0) {
        std::set<int> atStart;
        for (int entity = 0; const Actor& actor : scene.stage.actors)
            if (scene.body(entity++).isAgent() && actor.team >= 0)
                atStart.insert(actor.team);
        state.wasAtWar = areAtWar(scene.stage, atStart);
    }
    if (end.victory && state.wasAtWar && !atWar) {
        state.outcome.kind = teams.empty() ? OutcomeKind::allDead : OutcomeKind::victory;
        for (const int team : teams)
            state.outcome.winner += (state.outcome.winner.empty() ? "" : " and ") + scene.stage.teams[team];
    } else if (isEndingReached(scene)) {
        state.outcome.kind = OutcomeKind::reached;
    } else if (state.enemiesMet && !threatened) {
        state.outcome.kind = OutcomeKind::clear;
    } else if (state.tick + 1 >= end.ticks) {
        state.outcome.kind = OutcomeKind::timeout;
    }
    state.enemiesMet = state.enemiesMet || threatened;
    state.wasAtWar = state.wasAtWar || atWar;
}

} // namespace nerve::sim
