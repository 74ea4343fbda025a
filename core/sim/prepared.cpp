#include "core/sim/prepared.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/compile/unused_graphs.h"
#include "core/exchange/runtime_export.h"
#include "core/includes/origins.h"
#include "core/nodes/descriptor.h"
#include "core/presets/presets.h"
#include "core/sim/contract.h"
#include "core/sim/flood_store.h"
#include "core/sim/spawn_limits.h"
#include "core/sim/variation.h"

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

// Both stay as they are unless that mends every error.
void retryWithoutUnusedGraphs(Project& project, Checked<runtime::Program>& compiled) {
    Project used = project;
    const auto isUnused = [&](const Graph& graph) {
        return compile::isInUnusedGraph({"graph", graph.name}, compiled.diagnostics);
    };
    if (std::erase_if(used.graphs, isUnused) == 0)
        return;
    if (Checked<runtime::Program> retried = compile::compileProject(used)) {
        project = std::move(used);
        compiled = std::move(retried);
    }
}

Checked<std::shared_ptr<const Logic>> compileLogic(const Project& project, const RunSetup& setup, bool isForGame) {
    Checked<Project> whole = varyProject(project, setup);
    Checked<runtime::Program> compiled = compile::compileProject(*whole);
    if (!compiled)
        retryWithoutUnusedGraphs(*whole, compiled);
    whole.diagnostics.add(compiled.diagnostics);
    if (whole.diagnostics.hasErrors())
        return {std::nullopt, traceBack(project, whole.diagnostics)};
    whole->scenarios.clear();
    // Maps lie in x and y, whichever axis is up in the game.
    if (!isForGame)
        whole->up = "z";
    Checked<api::Owned<NerveProgram>> program = api::loadProgram(writeExport(*whole));
    whole.diagnostics.add(program.diagnostics);
    Checked<std::shared_ptr<const Logic>> result{std::nullopt, traceBack(project, whole.diagnostics)};
    if (program)
        result.value = std::make_shared<Logic>(
            Logic{std::move(*whole), std::move(*compiled), std::move(*program), std::make_shared<FloodShelf>()});
    return result;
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

Checked<const Scenario*> findScenario(const Project& project, const std::string& name) {
    if (project.scenarios.empty())
        return Checked<const Scenario*>::failure({}, "the project has no scenario to run");
    const Scenario* scenario = name.empty() ? &project.scenarios.front() : findNamed(project.scenarios, name);
    return scenario ? Checked<const Scenario*>{scenario}
                    : Checked<const Scenario*>::failure({}, noSuch("scenario", name, namesOf(project.scenarios)));
}

Checked<std::shared_ptr<const Prepared>> prepare(const Project& project, const RunSetup& setup) {
    Checked<std::shared_ptr<const Logic>> logic = compileLogic(project, setup, false);
    Checked<std::shared_ptr<const Prepared>> result{std::nullopt, findScenario(project, setup.scenario).diagnostics};
    if (logic)
        result = prepare(project, setup, std::move(*logic));
    logic.diagnostics.add(result.diagnostics);
    return {std::move(result.value), std::move(logic.diagnostics)};
}

Checked<std::shared_ptr<const Prepared>> prepare(const Project& project, const RunSetup& setup,
                                                 std::shared_ptr<const Logic> logic) {
    const Checked<const Scenario*> found = findScenario(project, setup.scenario);
    if (!found)
        return {std::nullopt, found.diagnostics};
    const Project& whole = logic->project;
    const runtime::Schema& schema = logic->compiled.schema;
    Diagnostics diagnostics;
    Scenario scenario = **found;
    const std::vector<Override> overrides = overridePlacements(scenario, whole, setup.overrides, diagnostics);
    checkContract(whole, schema, diagnostics);
    Stage stage = buildStage(whole, schema, scenario, diagnostics);
    checkEnding(logic->compiled, scenario, diagnostics);
    checkCrowd(logic->compiled, stage, diagnostics);
    Json values;
    for (const Override& given : overrides)
        values.set(given.name,
                   given.value.starts_with('[') ? parseJson(given.value).value.value_or(given.value) : given.value);
    compile::FactReader(schema, diagnostics, namesOf(stage.actors))
        .parameters(values, whole, {"override"}, stage.overrides);
    stage.end.ticks = setup.ticks.value_or(stage.end.ticks);
    Checked<std::shared_ptr<const Prepared>> result{std::nullopt, traceBack(project, diagnostics)};
    if (result.diagnostics.hasErrors())
        return result;
    api::Owned<NerveWatch> ending = api::createWatch(*logic->program, stage.end.when).value.value_or(nullptr);
    std::shared_ptr<SharedFloods> floods = logic->floods->of(stage.grid);
    result.value = std::make_shared<Prepared>(
        Prepared{std::move(logic), std::move(stage), std::move(ending), false, std::move(floods)});
    return result;
}

Checked<std::shared_ptr<const Prepared>> prepareForGame(const Project& project) {
    Checked<std::shared_ptr<const Logic>> logic = compileLogic(project, {}, true);
    if (project.kinds.empty())
        logic.diagnostics.error({}, "the project has no agent kinds");
    Checked<std::shared_ptr<const Prepared>> result{std::nullopt, logic.diagnostics};
    if (result.diagnostics.hasErrors())
        return result;
    Stage stage{.scenario = "the game",
                .teams = (*logic)->compiled.schema.scope.enumerations[runtime::teamEnumeration].members};
    result.value = std::make_shared<Prepared>(Prepared{std::move(*logic), std::move(stage), nullptr, true});
    return result;
}

} // namespace nerve::sim
