#include "core/lab/brain/plan.h"

#include "core/compile/names.h"
#include "core/lab/brain/reading.h"

#include <fmt/format.h>

namespace nerve::lab::brain {
namespace {

// Null after an error.
const runtime::Brain* brainOf(const Project& whole, const runtime::Program& program, const BrainTest& test,
                              Diagnostics& diagnostics) {
    const runtime::Kind* kind = findNamed(program.kinds, test.kind);
    const Kind* declared = findNamed(whole.kinds, test.kind);
    const Brain* brain = declared ? findNamed(whole.brains, declared->brain) : nullptr;
    std::string fault;
    if (!kind)
        fault = noSuch("kind", test.kind, namesOf(program.kinds));
    else if (!brain)
        fault = quote(test.kind) + " has no brain to test";
    else if (brain->isDirector || brain->isTeam)
        fault = quote(test.kind) + " has no body and needs other agents; test it in a scenario";
    else
        return &program.brains[kind->brain];
    diagnostics.error(Reading::placeOf(test, "kind"), fault);
    return nullptr;
}

void checkEntities(Reading& reading) {
    Diagnostics found;
    compile::Names names(compile::Names::identifier, found);
    names.reserve("self");
    for (const std::string& name : reading.test.entities)
        names.declare(name, {"entity", name});
    for (const Diagnostic& problem : found.list())
        reading.error("entities", problem.message);
}

} // namespace

Checked<Plan> planTest(const Project& whole, const runtime::Program& program, const BrainTest& test) {
    Checked<Plan> result;
    const runtime::Brain* brain = brainOf(whole, program, test, result.diagnostics);
    if (test.ticks < 1 || test.ticks > maxTicks)
        result.diagnostics.error(Reading::placeOf(test, "ticks"),
                                 fmt::format("a test lasts from 1 to {} ticks", maxTicks));
    if (result.diagnostics.hasErrors())
        return result;

    Plan plan{&test, {&program.schema, {"self"}}};
    plan.wording.entities.insert(plan.wording.entities.end(), test.entities.begin(), test.entities.end());
    Reading reading(whole, program, *brain, plan, result.diagnostics);
    reading.keysOf(test, {});
    if (test.timeStep < 1)
        reading.error("time_step", "time must move on by at least 1 a tick");
    if (test.seed < 0)
        reading.error("seed", "a seed cannot be negative");
    checkEntities(reading);
    if (result.diagnostics.hasErrors())
        return result;
    plan.steps = readTimeline(reading);
    plan.expected = readExpectations(reading, plan.mentioned);
    for (const Action& action : whole.vocabulary.actions)
        if (!action.standIn)
            plan.unplayed.push_back(action.name);
    if (!result.diagnostics.hasErrors())
        result.value = std::move(plan);
    return result;
}

} // namespace nerve::lab::brain
