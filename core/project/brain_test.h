// A test of one brain without a map, as plain values, exactly as written.
#pragma once

#include "core/base/json.h"

#include <string>
#include <vector>

namespace nerve {

struct BrainTest {
    std::string name;
    std::string kind;
    std::string help;
    Json unknown;
    bool operator==(const BrainTest&) const = default;
};

} // namespace nerve
