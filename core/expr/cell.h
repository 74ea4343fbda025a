// The unit of all state and of every intermediate value.
#pragma once

#include <bit>
#include <cstdint>

namespace nerve::expr {

// Numbers, bools (0 or 1) and enumeration members (their index) are doubles; entities, tag sets and addresses are
// integers. All bits set is "absent" for every type. As a double that is a NaN, and the only one ever stored, so equal
// states have equal bytes on every processor.
struct Cell {
    std::uint64_t bits;

    double number() const { return std::bit_cast<double>(bits); }
    bool exists() const { return bits != ~std::uint64_t{0}; }
    bool isTrue() const { return number() > 0; }
    bool operator==(const Cell&) const = default;
};

inline constexpr Cell absent{~std::uint64_t{0}};

// Absent unless the number is finite.
inline Cell numberCell(double number) {
    constexpr std::uint64_t exponentBits = 0x7FF0000000000000U;
    const auto bits = std::bit_cast<std::uint64_t>(number);
    return (bits & exponentBits) == exponentBits ? absent : Cell{bits};
}

inline Cell boolCell(bool value) {
    return {std::bit_cast<std::uint64_t>(value ? 1.0 : 0.0)};
}

// A vector exists whole or not at all.
inline void storeVector(Cell* to, double x, double y, double z) {
    const Cell parts[] = {numberCell(x), numberCell(y), numberCell(z)};
    const bool whole = parts[0].exists() && parts[1].exists() && parts[2].exists();
    for (int i = 0; i < 3; ++i)
        to[i] = whole ? parts[i] : absent;
}

// The blocks of cells that code can address.
enum class Space : std::uint32_t { scratch, constants, agent, world, team };
inline constexpr std::uint32_t spaceCount = 5;

// A cell's index times eight, plus its space. It does not depend on where the blocks lie, so state can be copied.
using Address = std::uint32_t;

constexpr Address address(Space space, std::uint32_t index) {
    return index * 8 + static_cast<std::uint32_t>(space);
}

constexpr Address advance(Address from, std::uint32_t cells) {
    return from + cells * 8;
}

constexpr Space spaceOf(Address at) {
    return static_cast<Space>(at % 8);
}

constexpr std::uint32_t indexOf(Address at) {
    return at / 8;
}

} // namespace nerve::expr
