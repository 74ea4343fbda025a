// Runs one tick again with every agent traced, and describes the outcome.
#pragma once

#include "core/debug/replay.h"

namespace nerve::debug {

Frame describeTick(Replay& replay, int tick);

} // namespace nerve::debug
