#include "core/debug/node_steps.h"

namespace nerve::debug {

std::optional<int> nextStep(const std::vector<NodeStep>& steps, int from, Stride stride, bool forward) {
    const auto isInside = [&](int step) { return step >= 0 && step < std::ssize(steps); };
    const int by = forward ? 1 : -1;
    int step = from + by;
    if (isInside(from) && stride != Stride::into) {
        const int deepest = steps[from].depth - (stride == Stride::out ? 1 : 0);
        // A branch is aborted from within the one that takes over, however high up it is.
        while (isInside(step) && (steps[step].depth > deepest || steps[step].result == NodeResult::aborted))
            step += by;
    }
    return isInside(step) ? std::optional(step) : std::nullopt;
}

std::vector<NodeVisit> visitsUntil(const std::vector<NodeStep>& steps, int step) {
    std::vector<NodeVisit> visits;
    for (int i = 0; i <= step && i < std::ssize(steps); ++i)
        visits.push_back({steps[i].graph, steps[i].node, steps[i].result.value_or(NodeResult::running)});
    return visits;
}

} // namespace nerve::debug
