// Stepping through the nodes of one agent's tick, as a debugger steps through calls.
#pragma once

#include "core/debug/frame.h"

namespace nerve::debug {

enum class Stride {
    into, // to the next step
    over, // past all that lies below the node, and past aborts
    out   // to the node above
};

// The index of the step that follows or precedes `from`, which may be just outside the list. None if that is in another
// tick.
std::optional<int> nextStep(const std::vector<NodeStep>& steps, int from, Stride stride, bool forward);

// The results that are known at that step. The nodes that are entered and not yet left count as running.
std::vector<NodeVisit> visitsUntil(const std::vector<NodeStep>& steps, int step);

} // namespace nerve::debug
