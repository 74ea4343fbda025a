#include "core/lab/trial.h"

#include "core/lab/tallies.h"

namespace nerve::lab {
namespace {

struct Progress {
    std::optional<int> start;
    bool met = false;
};

// Gives the cause if the expectation is broken at this tick.
const char* follow(const CompiledExpectation& expectation, Progress& progress, Observer& observer, int tick,
                   bool isLast) {
    const auto holds = [&](expr::Expression expression) {
        return observer.evaluate(expression, {expr::Type::boolean})[0].isTrue();
    };
    if (!progress.start && (!expectation.after || holds(*expectation.after)))
        progress.start = tick;
    if (!progress.start)
        return isLast ? "what it comes after never happened" : nullptr;
    const bool windowIsOver = expectation.within && tick - *progress.start >= *expectation.within;
    const bool timeIsUp = isLast || windowIsOver;
    // Ticks that never ran show nothing.
    const char* const cutShort = isLast && expectation.within && !windowIsOver ? "the run ended first" : nullptr;
    progress.met = timeIsUp;
    switch (expectation.form) {
    case CompiledExpectation::always:
        return holds(expectation.test) ? cutShort : "it is false";
    case CompiledExpectation::never:
        return holds(expectation.test) ? "it is true" : cutShort;
    case CompiledExpectation::atEnd:
        return isLast && !holds(expectation.test) ? "it is false" : nullptr;
    case CompiledExpectation::eventually:
        progress.met = holds(expectation.test);
        return progress.met || !timeIsUp ? nullptr : isLast ? "the run ended first" : "it has not happened";
    }
    return nullptr;
}

} // namespace

Trial runTrial(const std::shared_ptr<const sim::Prepared>& prepared, const TestPlan& plan, const Watches& watches,
               std::uint64_t seed, bool toTheEnd) {
    sim::Simulation simulation(prepared, seed);
    Observer observer(plan.overview, watches, plan.code, plan.measures.size(), simulation);
    Tallies tallies(plan, observer);
    std::vector<Progress> progress(plan.expectations.size());
    Trial trial{.seed = seed};
    for (bool certain = false; !simulation.finished() && (toTheEnd || !certain);) {
        observer.step();
        const int tick = simulation.state().tick;
        tallies.follow(tick);
        for (std::size_t i = 0; i < progress.size() && !trial.breach; ++i)
            if (const char* cause =
                    progress[i].met ? nullptr
                                    : follow(plan.expectations[i], progress[i], observer, tick, simulation.finished()))
                trial.breach = {seed, tick, plan.expectations[i].text, cause};
        certain =
            trial.breach || std::all_of(progress.begin(), progress.end(), [](const Progress& one) { return one.met; });
    }
    trial.measures = tallies.results();
    return trial;
}

} // namespace nerve::lab
