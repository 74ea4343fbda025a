// What the game said to its agents' actions and queries in one tick, to be said again.
#pragma once

#include "core/debug/capture/translation.h"
#include "core/link/record_reader.h"

#include <unordered_map>

namespace nerve::debug {

class Replies {
public:
    // The translation must last until the next.
    void gather(std::string_view records, const Translation& translation);

    // An action that the game was not asked for runs on, and ends at once when it is aborted.
    NerveResult act(const NerveActionCall& call);
    // Absent if the game was never asked. A look on the side uses no answer up.
    NerveValue answer(const NerveQueryCall& call, bool isAside);

    // Whether the actions were called as in the game, with the same arguments, and nothing else was asked.
    bool wereAsCaptured() const { return !m_hasStrayed && m_actsLeft == 0; }
    std::size_t unknownAnswers() const { return m_unknownAnswers; }

private:
    struct Values {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    struct Reply {
        link::Op op = link::Op::act;
        std::uint32_t id = 0;
        std::uint32_t key = 0;
        Values values;
        link::Acted acted;
        bool isUsed = false;
    };

    // In the order in which they were given. An answer's places stand before it.
    struct OfAgent {
        std::vector<Reply> list;
        std::size_t firstUnused = 0;
    };

    template <class Fits>
    Reply* find(OfAgent& own, Fits fits);
    std::span<const NerveValue> valuesOf(const Reply& reply) const {
        return std::span(m_values).subspan(reply.values.first, reply.values.count);
    }

    const Translation* m_translation = nullptr;
    std::unordered_map<NerveEntity, OfAgent> m_agents;
    std::vector<NerveValue> m_values;
    std::size_t m_actsLeft = 0;
    bool m_hasStrayed = false;
    std::size_t m_unknownAnswers = 0; // in all ticks
};

} // namespace nerve::debug
