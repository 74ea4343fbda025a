// One run of a test on one seed.
#pragma once

#include "core/lab/observer.h"
#include "core/lab/test_plan.h"

namespace nerve::lab {

struct Breach {
    std::uint64_t seed = 0;
    int tick = 0;
    std::string expectation;
    std::string cause; // "it is false"
};

struct Trial {
    std::optional<Breach> breach;                // the earliest
    std::vector<std::optional<double>> measures; // at its last tick
    std::uint64_t seed = 0;
};

// Unless it is to run `toTheEnd`, it stops as soon as the result is certain.
Trial runTrial(const std::shared_ptr<const sim::Prepared>& prepared, const TestPlan& plan, const Watches& watches,
               std::uint64_t seed, bool toTheEnd);

} // namespace nerve::lab
