// A scenario test, checked and compiled.
#pragma once

#include "core/lab/overview.h"

namespace nerve::lab {

inline constexpr int maxSeeds = 100000;
// The name of the variant that changes nothing.
inline constexpr const char* asWritten = "default";

struct CompiledMeasure {
    enum Take { last, first, count, longest, changes, sum, mean, min, max };

    Take take = last;
    expr::Expression of;
    expr::Type type;
};

struct CompiledExpectation {
    enum Form { always, never, eventually, atEnd };

    Form form = always;
    expr::Expression test;
    std::optional<expr::Expression> after;
    std::optional<int> within;
    std::string text; // "never: scout.doing.flee"
};

struct TestPlan {
    Overview overview;
    expr::Code code;
    std::vector<CompiledMeasure> measures;
    std::vector<CompiledExpectation> expectations;
};

// The project has its presets applied.
Checked<TestPlan> planTest(const Project& project, const runtime::Program& program, const sim::Stage& stage,
                           const ScenarioTest& test);

// The same for a batch's metrics, which are measures without a test.
Checked<TestPlan> planMetrics(const Project& project, const runtime::Program& program, const sim::Stage& stage,
                              const std::vector<Measure>& metrics);

// The test as written, and then its variants.
std::vector<Variant> variantsOf(const ScenarioTest& test);
sim::RunSetup setupOf(const Scenario& scenario, const ScenarioTest& test, const Variant& variant);

} // namespace nerve::lab
