// Searches for parameter values that meet a goal, and confirms them on seeds that the search has not seen.
#pragma once

#include "core/batch/result.h"

#include <functional>

namespace nerve::batch {

struct Goal {
    enum Form { atLeast, atMost, near };

    std::string metric;
    Form form = near;
    double value = 0;
    std::optional<double> tolerance; // of `near`; by default 5 points of a rate or a share, or else 5% of the value
};

// What may move.
struct Knob {
    std::string name; // as for `--set`
    double least = 0;
    double most = 0;
    bool isWhole = false;
};

// "party.survives = 70%", "party.flees < 0.2" or "ticks = 50 ~ 10".
Checked<Goal> parseGoal(std::string_view text);
// "threshold=0.3:2", or only the name of a parameter that has a range.
Checked<Knob> parseKnob(std::string_view text, const Project& project);
std::string describe(const Goal& goal, Unit unit);

struct TuningPlan {
    Plan base; // a plain batch, whose runs each attempt takes
    std::vector<Goal> goals;
    std::vector<Knob> knobs;
    int attempts = 40;
    int confirmingRuns = 0; // 0 for four times an attempt's
};

struct Attempt {
    std::vector<sim::Override> values; // by knob; none for the project as it is
    std::vector<Estimate> estimates;   // by goal
    double miss = 0;                   // 0 if it meets all goals with room to spare
    std::uint64_t firstSeed = 0;
};

struct Tuning {
    enum Verdict {
        searching,
        alreadyMet,  // without a change
        met,         // on fresh seeds too
        unconfirmed, // near, but the fresh seeds did not bear it out
        outOfReach,  // even the best attempt is clearly off
    };

    Verdict verdict = searching;
    std::vector<Metric> metrics; // by goal
    std::vector<Attempt> attempts;
    std::optional<Attempt> confirmation; // of the best values, on fresh seeds
    std::uint64_t runs = 0;
    std::uint64_t mostRuns = 0; // that it can come to
};

// `follow` hears of the progress after every run, on any thread but one at a time. If it gives false, the search ends
// with the verdict `searching`.
Checked<Tuning> tune(const TuningPlan& plan, int jobs, const std::function<bool(const Tuning&)>& follow);
// A sentence or two.
std::string describe(const Tuning& tuning, const TuningPlan& plan);

// Makes the values the project's own, so that the scenario runs as it does with them as overrides. A value that a kind
// or the scenario has given such a parameter is removed, and a warning says so.
Checked<Project> applyValues(Project project, const std::string& scenario, const std::vector<sim::Override>& values);

} // namespace nerve::batch
