// Puts what happened into words.
#pragma once

#include "core/debug/probe.h"

namespace nerve::debug {

// Empty for the sounds of steps and weapons, which would drown the rest.
std::string narrate(const sim::Event& event, const sim::State& state);

// Either may be empty.
struct DangerInWords {
    std::string figures; // "danger 0.93 > threshold 0.75"
    std::string shares;  // "thug +0.41, bandit +0.34, zombie +0.18"
};

DangerInWords describeDanger(Probe& probe, int agent);

} // namespace nerve::debug
