// Follows a plan's measures through a run.
#pragma once

#include "core/lab/observer.h"
#include "core/lab/test_plan.h"

namespace nerve::lab {

class Tallies {
public:
    Tallies(const TestPlan& plan, Observer& observer)
        : m_plan(plan), m_observer(observer), m_tallies(plan.measures.size()) {}

    // After each of the observer's ticks.
    void follow(int tick);
    std::vector<std::optional<double>> results() const;

private:
    struct Tally {
        // Gives the measure so far.
        expr::Cell add(CompiledMeasure::Take take, const std::array<expr::Cell, 3>& value, int tick);

        expr::Cell result = expr::absent;
        double total = 0;
        double count = 0;
        std::optional<std::array<expr::Cell, 3>> before;
    };

    const TestPlan& m_plan;
    Observer& m_observer;
    std::vector<Tally> m_tallies;
};

} // namespace nerve::lab
