// A project compiled and a scenario staged, once, for any number of runs.
#pragma once

#include "core/api/owned.h"
#include "core/sim/stage.h"

namespace nerve::sim {

class FloodShelf;
class SharedFloods;

// What runs can share that differ only in their scenario, their overrides or their length.
struct Logic {
    Project project;                  // with its presets applied and the setup's changes made, without scenarios
    runtime::Program compiled;        // for its types and names; it is never run
    api::Owned<NerveProgram> program; // loaded from the export, as a game does
    std::shared_ptr<FloodShelf> floods;
};

struct Prepared {
    std::shared_ptr<const Logic> logic;
    Stage stage;
    api::Owned<NerveWatch> ending;        // of the scenario's `end.when`, if it has one
    bool isForGame = false;               // its stage has only the teams
    std::shared_ptr<SharedFloods> floods; // of the stage's map; they save time, and change no run

    const Project& project = logic->project;
    const runtime::Program& compiled = logic->compiled;
    const api::Owned<NerveProgram>& program = logic->program;

    const runtime::Schema& schema() const { return compiled.schema; }
};

// The project with the setup's presets switched and nodes turned off, and then its presets applied.
Checked<Project> varyProject(Project project, const RunSetup& setup);
// Some brain must have all the names that the scenario's `end.when` uses.
void checkEnding(const runtime::Program& program, const Scenario& scenario, Diagnostics& diagnostics);
// Fails if the logic or the chosen scenario has errors. The setup's seed plays no part.
Checked<std::shared_ptr<const Prepared>> prepare(const Project& project, const RunSetup& setup);

// The same without compiling. The logic must be from this project, with the same presets and nodes switched off.
Checked<std::shared_ptr<const Prepared>> prepare(const Project& project, const RunSetup& setup,
                                                 std::shared_ptr<const Logic> logic);
// The project's first if the name is empty.
Checked<const Scenario*> findScenario(const Project& project, const std::string& name);
// For playing a game's inputs, without the sandbox and its rules.
Checked<std::shared_ptr<const Prepared>> prepareForGame(const Project& project);

} // namespace nerve::sim
