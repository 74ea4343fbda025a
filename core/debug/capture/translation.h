// From the numbers in a tape's records to the handles of the program that plays them, which may be an edited one.
#pragma once

#include "core/debug/capture/tape.h"

namespace nerve::debug {

class Translation {
public:
    enum class List { kinds, facts, actions, queries, events, jobs };

    Translation(const Tape::Program& captured, const sim::Prepared& played);

    // 0 if the played program lacks it.
    std::uint32_t operator()(List list, std::uint32_t id) const;
    // A member that the other side lacks becomes absent.
    void toPlayed(std::span<NerveValue> values) const { translate(m_toPlayed, values); }
    // As link::keyOf() gave it in the game.
    std::uint32_t keyOf(NervePhase phase, std::span<const NerveValue> arguments) const;

private:
    struct Enumeration {
        int id = -1;
        std::vector<int> members;
    };
    using Enumerations = std::vector<Enumeration>;

    static void translate(const Enumerations& enumerations, std::span<NerveValue> values);

    std::vector<std::vector<std::uint32_t>> m_ids; // by list
    Enumerations m_toPlayed;
    Enumerations m_toCaptured;
};

} // namespace nerve::debug
