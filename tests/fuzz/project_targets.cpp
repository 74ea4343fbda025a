// Project files, and what a game loads: exports and saves.
#include "core/api/objects.h"
#include "core/exchange/btcpp_export/btcpp_export.h"
#include "core/exchange/mermaid_export.h"
#include "core/exchange/runtime_export.h"
#include "core/lab/check.h"
#include "core/project/project_file.h"
#include "core/sim/simulation.h"
#include "tests/fuzz/any_game.h"
#include "tests/fuzz/samples.h"

namespace nerve::fuzz {
namespace {

Seeds sceneSeeds() {
    Seeds seeds;
    for (const Project& scene : sampleScenes(16000))
        seeds.push_back(lineOf(scene));
    return seeds;
}

Seeds projectSeeds() {
    Seeds seeds{sampleFile("resources/templates/utility.nerve.json")};
    for (Project project : sampleProjects()) {
        project.scenarios.resize(std::min<std::size_t>(project.scenarios.size(), 1));
        seeds.push_back(lineOf(project));
    }
    return seeds;
}

void runProject(std::string_view input) {
    const Checked<Project> project = readProject(input);
    if (!project)
        return;
    const std::string written = writeProject(*project);
    const Checked<Project> again = readProject(written);
    require(again && writeProject(*again) == written, "a draft saves and reopens", again.diagnostics.errorText());
    if (checkProject(*project).hasErrors())
        return;
    const Checked<std::string> exported = exportRuntime(*project);
    require(exported.value.has_value(), "a project without errors exports", exported.diagnostics.errorText());
    const Checked<api::Owned<NerveProgram>> program = api::loadProgram(*exported);
    require(program.value.has_value(), "an export loads", program.diagnostics.errorText());
    writeMermaidDocument(*project);
    writeBtcpp(*project);
}

void runScenario(std::string_view input) {
    const Checked<Project> project = readProject(input);
    if (!project)
        return;
    if (const auto run = sim::Simulation::create(*project, {.ticks = 5}))
        while (!(*run)->finished())
            (*run)->step();
}

void playAndReload(AnyGame& game) {
    game.play(3);
    const std::string refusal = game.restore(game.save());
    require(refusal.empty(), "a save restores", refusal);
    game.play(1);
}

void runExport(std::string_view input) {
    if (const Checked<api::Owned<NerveProgram>> program = api::loadProgram(input)) {
        AnyGame game(**program);
        game.populate();
        playAndReload(game);
    }
}

const std::vector<api::Owned<NerveProgram>>& samplePrograms() {
    static const std::vector<api::Owned<NerveProgram>> all = [] {
        std::vector<api::Owned<NerveProgram>> programs;
        for (const std::string& exported : sampleExports())
            programs.push_back(valueOf(api::loadProgram(exported)));
        return programs;
    }();
    return all;
}

// Each with two of its agents, which keeps them small.
Seeds saveSeeds() {
    Seeds saves{sampleFile("tests/samples/version-1.save.json"),
                sampleFile("tests/samples/version-1-squads.save.json")};
    for (const api::Owned<NerveProgram>& program : samplePrograms()) {
        AnyGame game(*program);
        game.populate();
        game.play(8);
        Json save = valueOf(parseJson(game.save()));
        const std::vector<Json> agents = save["agents"].items();
        for (std::size_t i = 1; i < agents.size(); i += 2)
            saves.push_back(writeJsonLine(save.set("agents", Json().push(agents[i - 1]).push(agents[i]))));
    }
    return saves;
}

// Under each program of the project that it names. Those that share a name stand for one another's patches.
void runSave(std::string_view input) {
    constexpr std::string_view key = R"("project": ")";
    std::string_view name = input.substr(std::min(input.find(key) + key.size(), input.size()));
    name = name.substr(0, name.find('"'));
    for (const api::Owned<NerveProgram>& program : samplePrograms()) {
        if (program->source.name != name)
            continue;
        AnyGame game(*program);
        game.restore(input);
        playAndReload(game);
    }
}

} // namespace

Targets projectTargets() {
    return {{"project", Shape::json, projectSeeds, runProject},
            {"scenario", Shape::json, sceneSeeds, runScenario},
            {"export", Shape::json, sampleExports, runExport},
            {"save", Shape::json, saveSeeds, runSave}};
}

} // namespace nerve::fuzz
