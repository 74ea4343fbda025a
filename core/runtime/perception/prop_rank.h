// Which props a full table keeps, while running and when a save is restored.
#pragma once

#include <limits>
#include <optional>
#include <tuple>

namespace nerve::runtime {

// The lowest rank goes first: the least salient, among equals a stimulus, and then the furthest.
inline std::tuple<double, bool, double> propRank(std::optional<double> salience, bool isStimulus,
                                                 std::optional<double> distance) {
    constexpr double lowest = std::numeric_limits<double>::lowest();
    return {salience.value_or(lowest), !isStimulus, distance ? -*distance : lowest};
}

} // namespace nerve::runtime
