// Runs a project's brain tests, and its scenario tests: each variant over the test's seeds, and then its comparisons.
#pragma once

#include "core/lab/trial.h"

#include <functional>

namespace nerve::lab {

// Whatever is empty takes all.
struct TestFilter {
    std::string scenario; // brain tests are then left out
    std::string test;
    std::string variant;               // comparisons are then left out
    std::optional<std::uint64_t> seed; // that one alone, and no comparisons
    std::function<bool()> goesOn;      // asked before each run of a scenario; false ends them all, with an error
};

struct LogLine {
    int tick = 0;
    std::string text;
};

// Of one variant, one comparison or one brain test.
struct Verdict {
    std::string scenario; // empty for a brain test
    std::string test;
    std::string name; // the variant's, or the comparison in words
    bool isComparison = false;
    bool shouldFail = false;
    bool passed = false;
    std::string summary; // "held on 17 of 20 seeds, and needs 18"
    int seeds = 0;
    int held = 0;
    std::optional<Breach> breach; // of the first seed that had one, even if the verdict is to pass
    sim::RunSetup setup;          // with that seed
    double seconds = 0;
    std::string kind; // these two are of a brain test
    std::vector<LogLine> log;

    bool isOfBrain() const { return scenario.empty(); }
    const std::string& subject() const { return isOfBrain() ? kind : scenario; }
};

// The project must have passed checkProject(). `report` hears of each verdict as it is reached. Gives the errors that
// kept tests from running.
Diagnostics runTests(const Project& project, const TestFilter& filter,
                     const std::function<void(const Verdict&)>& report);

} // namespace nerve::lab
