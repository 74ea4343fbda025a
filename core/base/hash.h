// A 64-bit hash of a sequence of words, the same on every platform. It tells states apart; it is no defence.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace nerve {

// Spreads every bit of the word over the whole result, as SplitMix64's last step does.
constexpr std::uint64_t scramble(std::uint64_t word) {
    word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9U;
    word = (word ^ (word >> 27U)) * 0x94D049BB133111EBU;
    return word ^ (word >> 31U);
}

inline constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15U;

class Hash {
public:
    void add(std::uint64_t word) { m_state = scramble((m_state + goldenRatio) ^ word); }
    void addNumber(double number) { add(std::bit_cast<std::uint64_t>(number)); }
    void addText(std::string_view text) {
        add(text.size());
        for (const char c : text)
            add(static_cast<unsigned char>(c));
    }
    std::uint64_t value() const { return m_state; }

private:
    std::uint64_t m_state = 0;
};

} // namespace nerve
