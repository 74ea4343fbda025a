// All that decides a run. The same script always gives the same run.
#pragma once

#include "core/project/project.h"
#include "core/sim/run_setup.h"

namespace nerve::debug {

using sim::Alteration;

class Tape;

// From its tick on, the run goes by the logic of an edited project. The scenario stays as it was.
struct Rewrite {
    int tick = 0;
    std::shared_ptr<const Project> project;
    bool operator==(const Rewrite&) const = default;
};

// What was changed in the middle of a run.
struct Branch {
    std::vector<Alteration> alterations;
    std::vector<Rewrite> rewrites; // by tick, and one for a tick at most

    bool empty() const { return alterations.empty() && rewrites.empty(); }
    // It replaces one for the same tick, agent and name.
    void add(Alteration alteration);
    // It replaces those from its tick on.
    void add(Rewrite rewrite);
    bool operator==(const Branch&) const = default;
};

// "what if threshold = 0.9 for pike1". Of several changes it gives only the number; of none, nothing.
std::string describe(const Branch& branch);

struct Script {
    std::shared_ptr<const Project> project;
    sim::RunSetup setup;
    Branch branch;
    // A game's inputs, in place of the setup. Its branch has no rewrites.
    std::shared_ptr<const Tape> tape;
    bool isAsCaptured = false; // each tick goes by the export that the game ran then, and not by the project

    // With the last rewrite.
    const Project& latestProject() const {
        return branch.rewrites.empty() ? *project : *branch.rewrites.back().project;
    }
};

// The first tick at which the two runs may differ; none if they cannot.
std::optional<int> firstDifference(const Branch& a, const Branch& b);

// The project with these in place of the scenario's own inputs.
std::shared_ptr<const Project> withInputs(Project project, const std::string& scenario, std::vector<Input> inputs);

} // namespace nerve::debug
