#include "core/sim/spawn_limits.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace nerve::sim {
namespace {

std::size_t bytesOf(const runtime::Brain& brain) {
    return brain.cellCount * sizeof(expr::Cell) + brain.stateCount * sizeof(runtime::NodeState);
}

std::size_t bytesOf(const runtime::Program& program, int kind) {
    const bool exists = kind >= 0 && kind < std::ssize(program.kinds);
    return exists ? bytesOf(program.brains[program.kinds[kind].brain]) : 0;
}

} // namespace

void checkCrowd(const runtime::Program& program, const Stage& stage, Diagnostics& diagnostics) {
    std::size_t all = 0;
    int largest = -1;
    for (const Actor& actor : stage.actors) {
        all += bytesOf(program, actor.kind);
        largest = bytesOf(program, actor.kind) > bytesOf(program, largest) ? actor.kind : largest;
    }
    if (all > maxRunBytes)
        diagnostics.error({"scenario", stage.scenario},
                          fmt::format("the agents' state together passes the limit of {} MiB; one {} takes {} KiB, so "
                                      "place fewer, or lower its capacities",
                                      maxRunBytes >> 20U, quote(program.kinds[largest].name),
                                      bytesOf(program, largest) >> 10U));
}

bool hasRoomFor(int kind, const runtime::Program& program, const State& state) {
    if (state.bodies.size() >= maxEntities)
        return false;
    // Seldom can the limit be near, and only then are the bodies gone through.
    if (std::ranges::all_of(program.brains, [&](const runtime::Brain& brain) {
            return bytesOf(brain) * (state.bodies.size() + 1) <= maxRunBytes;
        }))
        return true;
    std::size_t all = bytesOf(program, kind);
    for (const Body& body : state.bodies)
        all += body.present ? bytesOf(program, body.kind) : 0;
    return all <= maxRunBytes;
}

} // namespace nerve::sim
