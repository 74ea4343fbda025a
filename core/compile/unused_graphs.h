// A graph that no brain uses is checked like any other, but its errors keep nothing from running.
#pragma once

#include "core/base/diagnostic.h"

#include <algorithm>

namespace nerve::compile {

inline constexpr const char* unusedGraphWarning = "no brain uses this graph, so it never runs";

// By what compiling the project has found.
inline bool isInUnusedGraph(const Place& place, const Diagnostics& found) {
    return place.section == "graph" && std::ranges::any_of(found.list(), [&](const Diagnostic& each) {
               return each.place.item == place.item && each.message == unusedGraphWarning;
           });
}

} // namespace nerve::compile
