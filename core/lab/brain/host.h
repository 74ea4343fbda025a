// The game of a brain test: it plays the timeline through nerve.h, and notes what the brain does.
#pragma once

#include "core/lab/brain/plan.h"

namespace nerve::lab::brain {

inline constexpr std::size_t maxCallsInTick = 4096;
inline constexpr std::size_t maxLogEntries = 500000;

// An action's start, end or abort, or an event that the brain emitted.
struct Entry {
    enum What : std::uint8_t { started, aborted, other };

    int tick = 0;
    What what = other;
    const expr::Signature* signature = nullptr;
    std::vector<NerveValue> arguments;
    std::string text; // "flee(from: wolf) starts"
};

struct Play {
    std::vector<Entry> log;
    // By expectation and tick: whether its expression was true, or its action running, once the tick was over.
    std::vector<std::vector<bool>> truths;
    int lastTick = 0;
    std::string unanswered; // a call that no step fitted, which ended the play
};

// `program` must have an entity variable for each name in `plan.mentioned`.
Checked<Play> play(const Plan& plan, const NerveProgram& program, std::uint64_t seed);

} // namespace nerve::lab::brain
