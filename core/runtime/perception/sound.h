// Carries a sound to those who hear it.
#pragma once

#include "core/runtime/world.h"

namespace nerve::runtime {

struct Sound {
    const Agent* source = nullptr;
    std::array<expr::Cell, 3> position{};
    double radius = 0;
    double muffling = 0;          // the distance that each wall counts for
    std::uint32_t call = nowhere; // an event
    const expr::Cell* arguments = nullptr;
    std::span<const std::uint64_t> about;
    std::uint64_t stimulus = 0; // what hearers notice if there is no source, unless it is 0
};

void makeSound(World& world, const Sound& sound);

} // namespace nerve::runtime
