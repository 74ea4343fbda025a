// The bodies of a captured game, as its facts show them.
#pragma once

#include "core/debug/capture/playback.h"
#include "core/debug/frame.h"

namespace nerve::debug {

// `bare` is the ground for a game that has given no map. It grows to hold whoever is shown.
Frame describeGameBodies(const Playback& playback, std::shared_ptr<const Ground>& bare);

// On the project's ground plane, in the game's units.
inline Point placeOf(const sim::Run& run, const NerveVector& vector) {
    return {vector.x, run.schema().scope.yIsUp ? vector.z : vector.y};
}

} // namespace nerve::debug
