// A world's whole state as words, for rewinding under the same program.
#pragma once

#include "core/runtime/world.h"

namespace nerve::runtime {

// It does not depend on which slots the agents have.
std::uint64_t hashState(const World& world);

std::size_t snapshotBytes(const World& world);
// `program` tells programs apart.
void takeSnapshot(const World& world, std::uint64_t program, std::byte* out);

enum class RollBack { done, damaged, outOfMemory };
// Unless it is done, the world stays as it was.
RollBack rollBack(World& world, std::uint64_t program, std::span<const std::byte> snapshot);

} // namespace nerve::runtime
