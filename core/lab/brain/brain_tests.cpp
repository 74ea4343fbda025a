#include "core/lab/brain/brain_tests.h"

#include "core/api/owned.h"
#include "core/compile/compile.h"
#include "core/compile/names.h"
#include "core/exchange/runtime_export.h"
#include "core/lab/brain/judge.h"
#include "core/presets/presets.h"

#include <fmt/format.h>

#include <chrono>

namespace nerve::lab {
namespace {

// The language has no way to spell an entity, so those that expressions mention become variables, which no graph uses.
Checked<api::Owned<NerveProgram>> loadExport(Project project, const std::vector<brain::Plan>& plans) {
    std::set<std::string> mentioned;
    for (const brain::Plan& plan : plans)
        mentioned.insert(plan.mentioned.begin(), plan.mentioned.end());
    for (const std::string& name : mentioned)
        project.variables.push_back({name, "entity"});
    const Checked<std::string> exported = exportRuntime(project);
    if (!exported)
        return {std::nullopt, exported.diagnostics};
    return api::loadProgram(*exported);
}

Checked<Verdict> run(const brain::Plan& plan, const NerveProgram& program, std::uint64_t seed) {
    const auto began = std::chrono::steady_clock::now();
    Checked<brain::Play> play = brain::play(plan, program, seed);
    if (!play)
        return Checked<Verdict>::failure(Place{}.in("test", plan.test->name), play.diagnostics.list().back().message);
    Verdict verdict{.test = plan.test->name, .name = asWritten, .seeds = 1, .breach = brain::judge(plan, *play)};
    verdict.kind = plan.test->kind;
    verdict.passed = !verdict.breach;
    verdict.held = verdict.passed ? 1 : 0;
    if (verdict.breach)
        verdict.breach->seed = seed;
    verdict.summary = verdict.breach
                          ? fmt::format("failed at tick {}", verdict.breach->tick)
                          : fmt::format("held for {} tick{}", plan.test->ticks, plan.test->ticks == 1 ? "" : "s");
    for (brain::Entry& entry : play->log)
        verdict.log.push_back({entry.tick, std::move(entry.text)});
    verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return {std::move(verdict)};
}

} // namespace

void checkBrainTests(const Project& whole, const runtime::Program& program, Diagnostics& diagnostics) {
    compile::Names names(compile::Names::anyText, diagnostics);
    for (const BrainTest& test : whole.tests)
        if (names.declare(test.name, Place{}.in("test", test.name)))
            diagnostics.add(brain::planTest(whole, program, test).diagnostics);
}

Diagnostics runBrainTests(const Project& project, const TestFilter& filter,
                          const std::function<void(const Verdict&)>& report) {
    const auto isWanted = [&](const BrainTest& test) { return filter.test.empty() || filter.test == test.name; };
    if (std::none_of(project.tests.begin(), project.tests.end(), isWanted))
        return {};
    const Checked<Project> whole = applyPresets(project);
    const Checked<runtime::Program> compiled = compile::compileProject(*whole);
    if (!compiled)
        return compiled.diagnostics;
    std::vector<brain::Plan> plans;
    for (const BrainTest& test : whole->tests) {
        if (!isWanted(test))
            continue;
        Checked<brain::Plan> plan = brain::planTest(*whole, *compiled, test);
        if (!plan)
            return plan.diagnostics;
        plans.push_back(std::move(*plan));
    }
    const Checked<api::Owned<NerveProgram>> program = loadExport(project, plans);
    if (!program)
        return program.diagnostics;
    Diagnostics diagnostics;
    for (const brain::Plan& plan : plans) {
        const Checked<Verdict> verdict = run(plan, **program, filter.seed.value_or(plan.test->seed));
        diagnostics.add(verdict.diagnostics);
        if (verdict)
            report(*verdict);
    }
    return diagnostics;
}

} // namespace nerve::lab
