#include "core/lab/trial.h"

namespace nerve::lab {
namespace {

using expr::Cell;
using expr::numberCell;

class Tally {
public:
    // Gives the measure so far.
    Cell add(CompiledMeasure::Take take, const std::array<Cell, 3>& value, int tick) {
        const double number = value[0].number();
        switch (take) {
        case CompiledMeasure::last:
            return value[0];
        case CompiledMeasure::first:
            if (!m_result.exists() && value[0].isTrue())
                m_result = numberCell(tick);
            return m_result;
        case CompiledMeasure::count:
            return numberCell(m_total += value[0].isTrue() ? 1 : 0);
        case CompiledMeasure::longest:
            m_count = value[0].isTrue() ? m_count + 1 : 0;
            return numberCell(m_total = std::max(m_total, m_count));
        case CompiledMeasure::changes:
            m_total += m_before && *m_before != value ? 1 : 0;
            m_before = value;
            return numberCell(m_total);
        case CompiledMeasure::sum:
        case CompiledMeasure::mean:
            m_total += value[0].exists() ? number : 0;
            m_count += value[0].exists() ? 1 : 0;
            return numberCell(take == CompiledMeasure::sum ? m_total : m_total / m_count);
        case CompiledMeasure::min:
        case CompiledMeasure::max:
            if (value[0].exists() &&
                (!m_result.exists() || (number < m_result.number()) == (take == CompiledMeasure::min)))
                m_result = value[0];
            return m_result;
        }
        return m_result;
    }

private:
    Cell m_result = expr::absent;
    double m_total = 0;
    double m_count = 0;
    std::optional<std::array<Cell, 3>> m_before;
};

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
    std::vector<Tally> tallies(plan.measures.size());
    std::vector<Progress> progress(plan.expectations.size());
    Trial trial;
    for (bool certain = false; !simulation.finished() && (toTheEnd || !certain);) {
        observer.step();
        const int tick = simulation.state().tick;
        for (std::size_t i = 0; i < tallies.size(); ++i)
            observer.measure(i) = tallies[i].add(plan.measures[i].take,
                                                 observer.evaluate(plan.measures[i].of, plan.measures[i].type), tick);
        for (std::size_t i = 0; i < progress.size() && !trial.breach; ++i)
            if (const char* cause =
                    progress[i].met ? nullptr
                                    : follow(plan.expectations[i], progress[i], observer, tick, simulation.finished()))
                trial.breach = {seed, tick, plan.expectations[i].text, cause};
        certain =
            trial.breach || std::all_of(progress.begin(), progress.end(), [](const Progress& one) { return one.met; });
    }
    for (std::size_t i = 0; i < tallies.size(); ++i)
        trial.measures.push_back(observer.measure(i).exists() ? std::optional(observer.measure(i).number())
                                                              : std::nullopt);
    return trial;
}

} // namespace nerve::lab
