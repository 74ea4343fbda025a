#include "core/runtime/perception/sound.h"

#include "core/runtime/perception/neighbours.h"
#include "core/runtime/perception/news.h"
#include "core/runtime/perception/props.h"

#include <cmath>

namespace nerve::runtime {
namespace {

using expr::Cell;

bool hears(Thought& listener, const Sound& sound) {
    const Cell* const own = listener.cells + positionCell;
    const double hearing = listener.evaluate(listener.brain.senses.hearing).number();
    const double reach = sound.radius * hearing;
    const double distance = expr::distance(own, sound.position.data(), listener.world[expr::tileDistanceCell].isTrue());
    if (!(hearing > 0 && distance <= reach))
        return false;
    if (sound.muffling == 0 || std::isinf(reach))
        return true;
    std::array<Cell, 6> ends{};
    std::copy_n(sound.position.begin(), 3, std::copy_n(own, 3, ends.begin()));
    listener.answer(wallsBetweenQuery, ends.data(), ends.data());
    return !(ends[0].number() > 0) || distance + sound.muffling * ends[0].number() <= reach;
}

void passOn(Thought& listener, const Sound& sound) {
    if (factionOf(listener.schema, listener.cells[teamCell], sound.source->cells[teamCell]) != Faction::friendly)
        return;
    for (const std::uint64_t entity : sound.about)
        if (const Cell* const prop = findProp(*sound.source, entity); prop && entity != listener.agent.entity())
            tell(listener, prop);
}

} // namespace

void makeSound(World& world, const Sound& sound) {
    if (!world.program().hasProps)
        return;
    const double keenest = world.earshot.keenest(world);
    if (keenest == 0)
        return;
    const auto offer = [&](Agent& agent) {
        if (&agent == sound.source || agent.brain->props.capacity == 0 || agent.brain->isTeam ||
            !agent.cells[aliveCell].isTrue() || !agent.cells[positionCell].exists())
            return;
        Thought listener = world.thoughtOf(agent);
        if (!hears(listener, sound))
            return;
        world.earshot.noteChange(agent);
        if (sound.call != nowhere)
            world.post(agent, sound.call, sound.arguments);
        if (sound.source) {
            hear(listener, *sound.source, sound.position.data(), sound.call);
            passOn(listener, sound);
        } else if (sound.stimulus != 0) {
            notice(listener, sound.stimulus, sound.position.data(), sound.call, true);
        }
    };
    const double range = sound.radius > 0 ? sound.radius * keenest : 0;
    world.space.prepare();
    Neighbours(world.space, world.population, sound.position.data(), range, [](const auto&) {
        return true;
    }).forEach([&](Agent& listener, std::uint64_t) { offer(listener); });
}

} // namespace nerve::runtime
