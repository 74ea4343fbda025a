// What a director can do, besides posting jobs.
#include "core/runtime/families.h"
#include "core/runtime/perception/props.h"

#include <cmath>

namespace nerve::runtime {
namespace {

enum SpawnSetting { kindSetting, atSetting, teamSetting, countSetting };
enum UnlockSetting { flagSetting, openSetting };

Result resultOf(bool success) {
    return success ? Result::success : Result::failure;
}

bool ask(Thought& thought, const Effect& effect) {
    const bool taken = thought.host.ask(thought.agent, effect);
    thought.effects += taken ? 1 : 0;
    return taken;
}

bool bring(Thought& thought, const Node& node, Effect::Type type, expr::Cell team) {
    Effect effect{type, thought.indexOf(node), thought.setting(node, kindSetting).index, team};
    std::copy_n(thought.machine.evaluate(thought.setting(node, atSetting).expression), 3, effect.position.begin());
    return effect.position[0].exists() && ask(thought, effect);
}

Result tickSpawn(Thought& thought, const Node& node) {
    // Looking for a place is dear, so it gives up where there is plainly none.
    constexpr int mostMissesInARow = 16;
    const double count = thought.number(node, countSetting);
    bool any = !(count >= 1);
    int misses = 0;
    for (double made = 1; made <= count && misses < mostMissesInARow && thought.mayLoop(); ++made) {
        const bool brought = bring(thought, node, Effect::spawn, thought.evaluate(node, teamSetting));
        misses = brought ? 0 : misses + 1;
        any = any || brought;
    }
    return resultOf(any);
}

Result tickPlaceItem(Thought& thought, const Node& node) {
    return resultOf(bring(thought, node, Effect::placeItem, expr::absent));
}

Result tickDespawn(Thought& thought, const Node& node) {
    const expr::Cell target = thought.evaluate(node, 0);
    return resultOf(findProp(thought.agent, target.bits) &&
                    ask(thought, {.type = Effect::despawn, .node = thought.indexOf(node), .entity = target}));
}

// The flag's setting is an assignment, and its `count` the flag's slot.
Result tickUnlock(Thought& thought, const Node& node) {
    const NodeSetting& flag = thought.setting(node, flagSetting);
    const expr::Cell open = expr::boolCell(thought.evaluate(node, openSetting).isTrue());
    const Slot& slot = thought.schema.factSlots[flag.count];
    thought.assign(thought.brain.assignments[flag.index], &open);
    if (thought.traced && thought.world[slot.cell].isTrue() != open.isTrue())
        thought.host.trace(thought.agent, {.kind = TraceEvent::Kind::unlocked,
                                           .node = thought.indexOf(node),
                                           .result = resultOf(open.isTrue()),
                                           .name = slot.name.c_str()});
    return Result::success;
}

} // namespace

Family effects() {
    static constexpr NamedBehaviour family[] = {
        {"spawn", {tickSpawn}}, {"place_item", {tickPlaceItem}}, {"despawn", {tickDespawn}}, {"unlock", {tickUnlock}}};
    return family;
}

} // namespace nerve::runtime
