#include "core/debug/capture/game_view.h"

#include "core/sim/minds.h"

#include <cmath>

namespace nerve::debug {
namespace {

bool isOn(const Ground& ground, Point place) {
    const Point tile = ground.tileAt(place);
    return tile.x >= 0 && tile.y >= 0 && tile.x <= ground.width - 1 && tile.y <= ground.height - 1;
}

// Its position is still in the units of the game.
EntityView describeGameBody(const Playback& playback, int entity) {
    const sim::Body& body = playback.state().bodies[entity];
    const auto fact = [&](const char* name) {
        NerveValue value{};
        nerve_get(playback.world(), playback.agent(entity), nerve_find_fact(&playback.program(), name), &value);
        return value;
    };
    const auto vectorIn = [&](const NerveValue& value) {
        return value.type == NERVE_VECTOR ? placeOf(playback, value.as.vector) : Point();
    };
    const Point facing = vectorIn(fact("facing"));
    const double length = std::hypot(facing.x, facing.y);
    const NerveValue leader = fact("leader");
    const std::optional<double> health = sim::numberIn(fact("health"));
    const std::optional<double> energy = sim::numberIn(fact("energy"));
    return {.present = body.present,
            .alive = body.alive,
            .position = vectorIn(fact("position")),
            .facing = length > 0 ? Point{facing.x / length, facing.y / length} : Point{1, 0},
            .health = health.value_or(0),
            .maxHealth = health ? sim::numberIn(fact("max_health")).value_or(*health) : 0,
            .team = playback.stage().teamName(body.team),
            .energy = energy,
            .maxEnergy = sim::numberIn(fact("max_energy")).value_or(energy.value_or(0)),
            .leader = leader.type == NERVE_ENTITY ? playback.entityOf(leader.as.entity) : -1};
}

} // namespace

Frame describeGameBodies(const Playback& playback, std::shared_ptr<const Ground>& bare) {
    Frame frame{.tick = playback.state().tick, .ground = playback.ground(), .time = playback.time()};
    std::vector<Point> places;
    for (int entity = 0; const sim::Body& body : playback.state().bodies) {
        frame.entities.push_back(describeGameBody(playback, entity++));
        if (body.present && !body.isBodiless())
            places.push_back(frame.entities.back().position);
    }
    if (!frame.ground && (!bare || !std::ranges::all_of(places, [&](Point place) { return isOn(*bare, place); })))
        bare = std::make_shared<const Ground>(groundAround(places, bare.get()));
    frame.ground = frame.ground ? frame.ground : bare;
    for (EntityView& view : frame.entities)
        view.position = frame.ground->tileAt(view.position);
    return frame;
}

} // namespace nerve::debug
