// The records that a capture and both directions of the link are made of. docs/live-link.md has the format.
#pragma once

#include "core/api/tap.h"

#include <bit>

namespace nerve::link {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

// Each stream opens with one of these, and then a byte for the version.
inline constexpr std::string_view captureMark = "NERVE-CAPTURE\n";
inline constexpr std::string_view editorMark = "NERVE-EDITOR\n";
inline constexpr char linkVersion = 1;

inline constexpr std::size_t blockHeaderBytes = 8;
inline constexpr std::size_t maxBlockBytes = std::size_t{256} << 20U;
inline constexpr std::uint32_t maxMapSide = 2048;

// Below these are the numbers of api::Call.
enum class Op : std::uint8_t {
    program = 17,
    map = 18,
    name = 19,
    present = 20,
    restore = 21, // the world, or with an entity one agent
    begin = 22,
    tick = 23,
    end = 24,
    act = 25,
    answer = 26,
    place = 27,
    frame = 28,
    // These say nothing of the world.
    pace = 29,
    text = 30,
    ping = 31
};

constexpr Op opOf(api::Call call) {
    return static_cast<Op>(call);
}

// The ids of three of those.
enum class TickForm : std::uint8_t { plain, turn, director, team };
enum class Pace : std::uint8_t { run, hold, step };
enum class Topic : std::uint8_t { reload, traps, reloaded, refused, notes };

// In a record's first byte, beside the op.
inline constexpr std::uint8_t opBits = 31;
inline constexpr std::uint8_t hasEntity = 32;
inline constexpr std::uint8_t hasNumber = 64;
inline constexpr std::uint8_t hasCount = 128;

enum class ValueTag : std::uint8_t {
    absent,
    no,
    yes,
    shortNumber,
    number,
    member,
    tags,
    shortVector,
    vector,
    entity,
    pending,
    text
};

// The id of an `act` record.
struct Acted {
    std::uint32_t action = 0;
    NervePhase phase = NERVE_START;
    NerveResult result = NERVE_SUCCESS;

    std::uint32_t id() const { return action << 4U | (phase * 3U + result); }
    static Acted from(std::uint32_t id) {
        return {id >> 4U, static_cast<NervePhase>((id & 15U) / 3), static_cast<NerveResult>((id & 15U) % 3)};
    }
};

// Stands for the arguments of a call, which would take far more room. It is never 0.
inline std::uint32_t keyOf(NervePhase phase, std::span<const NerveValue> arguments) {
    std::uint64_t key = phase;
    const auto add = [&](std::uint64_t word) { key = (key ^ word ^ word >> 32U) * 0x9E3779B97F4A7C15U + 1; };
    for (const NerveValue& value : arguments) {
        if (value.type == NERVE_VECTOR)
            for (const double part : {value.as.vector.x, value.as.vector.y, value.as.vector.z})
                add(std::bit_cast<std::uint64_t>(part));
        else
            add(value.type == NERVE_NUMBER   ? std::bit_cast<std::uint64_t>(value.as.number)
                : value.type == NERVE_ENTITY ? value.as.entity
                : value.type == NERVE_TAGS   ? value.as.tags
                : value.type == NERVE_MEMBER ? value.as.member
                : value.type == NERVE_BOOL   ? value.as.boolean
                                             : UINT64_MAX);
    }
    return static_cast<std::uint32_t>(key >> 32U) | 1U;
}

} // namespace nerve::link
