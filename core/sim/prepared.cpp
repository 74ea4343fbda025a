#include "core/sim/prepared.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/runtime_export.h"
#include "core/includes/origins.h"
#include "core/nodes/descriptor.h"
#include "core/presets/presets.h"
#include "core/sim/contract.h"

namespace nerve::sim {
namespace {

void switchOff(Project& project, const std::string& name, Diagnostics& diagnostics) {
    const Place place{"off"};
    std::vector<std::string> known;
    std::vector<std::string> matches;
    Node* found = nullptr;
    for (Graph& graph : project.graphs) {
        for (Node& node : graph.nodes) {
            known.push_back(node.id);
            if (const std::string path = graph.name + "/" + node.id; node.id == name || path == name) {
                matches.push_back(quote(path));
                found = &node;
            }
        }
    }
    const NodeDescriptor* descriptor = found ? findDescriptor(found->type) : nullptr;
    if (!found)
        diagnostics.error(place, noSuch("node", name, known));
    else if (matches.size() > 1)
        diagnostics.error(place, quote(name) + " is in several graphs; write " + join(matches, " or "));
    else if (descriptor && descriptor->role == Role::behaviour)
        found->settings.set("guard", "false");
    else if (descriptor && descriptor->role == Role::choice)
        found->settings.set("weight", "0");
    else if (descriptor && findNamed(descriptor->settings, "when"))
        found->settings.set("when", "false");
    else if (descriptor && descriptor->role == Role::consideration)
        *found = {.id = found->id, .type = "consideration", .settings = Json().set("multiplier", "1")};
    else
        diagnostics.error(place, quote(name) + " is no behaviour, choice, consideration, transition, rule or next job");
}

} // namespace

Checked<Project> varyProject(Project project, const RunSetup& setup) {
    Diagnostics diagnostics;
    for (const Override& given : setup.presets)
        diagnostics.add(switchPreset(project, given.name, given.value));
    for (const std::string& name : setup.off)
        switchOff(project, name, diagnostics);
    Checked<Project> whole = applyPresets(std::move(project));
    whole.diagnostics.add(diagnostics);
    return whole;
}

void checkEnding(const runtime::Program& program, const Scenario& scenario, Diagnostics& diagnostics) {
    const std::string& text = scenario.end.when;
    std::optional<expr::Error> furthest;
    for (const runtime::Brain& brain : program.brains) {
        expr::Code code;
        const std::optional<expr::Error> error =
            trim(text).empty() ? std::nullopt : expr::compile(text, {expr::Type::boolean}, brain.scope, {}, code).error;
        if (!error)
            return;
        if (!furthest || error->span.begin > furthest->span.begin)
            furthest = error;
    }
    if (furthest)
        diagnostics.error(expr::locate(Place{"scenario", scenario.name}.at("end.when"), text, furthest->span),
                          furthest->message);
}

Checked<std::shared_ptr<const Prepared>> prepare(const Project& project, const RunSetup& setup) {
    Checked<Project> whole = varyProject(project, setup);
    Checked<std::shared_ptr<const Prepared>> result{std::nullopt, whole.diagnostics};
    Diagnostics& diagnostics = result.diagnostics;
    Checked<runtime::Program> compiled = compile::compileProject(*whole);
    diagnostics.add(compiled.diagnostics);
    const Scenario* scenario = setup.scenario.empty() && !project.scenarios.empty()
                                   ? &project.scenarios.front()
                                   : findNamed(project.scenarios, setup.scenario);
    if (!scenario)
        diagnostics.error({}, project.scenarios.empty()
                                  ? "the project has no scenario to run"
                                  : noSuch("scenario", setup.scenario, namesOf(project.scenarios)));
    diagnostics = traceBack(project, diagnostics);
    if (diagnostics.hasErrors())
        return result;

    checkContract(*whole, compiled->schema, diagnostics);
    Stage stage = buildStage(*whole, compiled->schema, *scenario, diagnostics);
    checkEnding(*compiled, *scenario, diagnostics);
    Json values;
    for (const Override& given : setup.overrides)
        values.set(given.name,
                   given.value.starts_with('[') ? parseJson(given.value).value.value_or(given.value) : given.value);
    compile::FactReader(compiled->schema, diagnostics, namesOf(stage.actors))
        .parameters(values, *whole, {"--set"}, stage.overrides);
    stage.end.ticks = setup.ticks.value_or(stage.end.ticks);

    whole->scenarios.clear();
    // Maps lie in x and y, whichever axis is up in the game.
    whole->up = "z";
    Checked<api::Owned<NerveProgram>> program = api::loadProgram(writeExport(*whole));
    diagnostics.add(program.diagnostics);
    diagnostics = traceBack(project, diagnostics);
    if (diagnostics.hasErrors())
        return result;
    api::Owned<NerveWatch> ending = api::createWatch(**program, stage.end.when).value.value_or(nullptr);
    result.value = std::make_shared<Prepared>(
        Prepared{std::move(*whole), std::move(*compiled), std::move(*program), std::move(stage), std::move(ending)});
    return result;
}

Checked<std::shared_ptr<const Prepared>> prepareForGame(const Project& project) {
    Checked<Project> whole = applyPresets(project);
    Checked<runtime::Program> compiled = compile::compileProject(*whole);
    Checked<std::shared_ptr<const Prepared>> result{std::nullopt, whole.diagnostics};
    result.diagnostics.add(compiled.diagnostics);
    if (whole->kinds.empty())
        result.diagnostics.error({}, "the project has no agent kinds");
    result.diagnostics = traceBack(project, result.diagnostics);
    if (result.diagnostics.hasErrors())
        return result;
    whole->scenarios.clear();
    Checked<api::Owned<NerveProgram>> program = api::loadProgram(writeExport(*whole));
    if (!program)
        return {std::nullopt, program.diagnostics};
    Stage stage{.scenario = "the game", .teams = compiled->schema.scope.enumerations[runtime::teamEnumeration].members};
    result.value = std::make_shared<Prepared>(
        Prepared{std::move(*whole), std::move(*compiled), std::move(*program), std::move(stage), nullptr, true});
    return result;
}

} // namespace nerve::sim
