// The sandbox's state as bytes, so that it can be compressed. They are good for this process only.
#pragma once

#include "core/sim/state.h"

#include <span>

namespace nerve::sim {

void packState(const State& state, std::vector<std::byte>& out);
// Takes its bytes off the front.
State unpackState(std::span<const std::byte>& bytes);

} // namespace nerve::sim
