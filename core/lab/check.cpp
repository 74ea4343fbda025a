#include "core/lab/check.h"

#include "core/compile/compile.h"
#include "core/compile/names.h"
#include "core/includes/origins.h"
#include "core/lab/brain/brain_tests.h"
#include "core/lab/test_check.h"
#include "core/presets/presets.h"
#include "core/project/conflict_notes.h"
#include "core/sim/arms.h"
#include "core/sim/contract.h"
#include "core/sim/prepared.h"
#include "core/sim/spawn_limits.h"

namespace nerve {

Diagnostics checkProject(const Project& project, ScenarioTests scenarioTests) {
    Checked<Project> whole = applyPresets(project);
    Diagnostics& diagnostics = whole.diagnostics;
    const Checked<runtime::Program> program = compile::compileProject(*whole);
    diagnostics.add(program.diagnostics);
    const runtime::Schema schema = program ? program->schema : compile::compileSchema(*whole, diagnostics);
    std::optional<lab::TestChecker> tests;
    if (program && scenarioTests == ScenarioTests::checked)
        tests.emplace(project, *whole, *program, diagnostics);
    compile::Names names(compile::Names::anyText, diagnostics);
    for (const Scenario& scenario : whole->scenarios) {
        if (!names.declare(scenario.name, {"scenario", scenario.name}))
            continue;
        const sim::Stage stage = sim::buildStage(*whole, schema, scenario, diagnostics);
        if (program) {
            sim::checkEnding(*program, scenario, diagnostics);
            sim::checkCrowd(*program, stage, diagnostics);
        }
        if (tests)
            tests->check(scenario, stage);
    }
    if (!whole->scenarios.empty())
        sim::checkContract(*whole, schema, diagnostics);
    if (program && !whole->scenarios.empty())
        sim::checkArms(*whole, *program, diagnostics);
    if (program)
        lab::checkBrainTests(*whole, *program, diagnostics);
    Diagnostics problems = notedConflicts(project);
    problems.add(traceBack(project, diagnostics));
    return problems;
}

} // namespace nerve
