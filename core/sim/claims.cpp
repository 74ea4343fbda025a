// Follows who holds which claim, so that the log, the tests and the debugger can tell.
#include "core/sim/rules.h"

namespace nerve::sim {

void noteClaims(Scene& scene) {
    if (scene.minds.schema().claims.empty())
        return;
    const Identities identities{[&](NerveEntity id) { return scene.entityOf(id); },
                                [&](NerveEntity id) { return nameOf(scene.stage, scene.state, static_cast<int>(id)); }};
    for (Event& event : followClaims(scene.minds.world(), scene.minds.program(), identities, scene.state.claims))
        scene.report(event.kind, event.actor, event.target, 0, std::move(event.thing)).key = std::move(event.key);
}

} // namespace nerve::sim
