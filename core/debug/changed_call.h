// Where two runs do the same thing with other arguments. A decision leaves out numbers and places.
#pragma once

#include "core/debug/replay.h"

namespace nerve::debug {

struct ChangedCall {
    int tick = 0;
    std::string agent;
    std::string first; // "warn(12)"
    std::string second;
};

// The first before the tick `end`, which both must have reached.
std::optional<ChangedCall> firstChangedCall(Replay& first, Replay& second, int end);

} // namespace nerve::debug
