// What a batch is to run: some arms, each on the same seeds.
#pragma once

#include "core/project/project.h"
#include "core/sim/run_setup.h"

#include <memory>

namespace nerve::batch {

inline constexpr int maxRuns = 100000000;
inline constexpr std::size_t maxArms = 2500;

// One setting of the fight: a point of a sweep, or a side of a comparison.
struct Arm {
    std::shared_ptr<const Project> project; // with its includes joined in
    sim::RunSetup setup;                    // its seed plays no part
    std::string label;                      // "threshold = 0.5, zombie.count = 3"; empty for a plain batch
    int reference = -1;                     // the earlier arm from which it is told apart, seed by seed
};

struct Axis {
    std::string name; // as for `--set`
    std::vector<std::string> values;
    bool operator==(const Axis&) const = default;
};

// A headless game in place of the sandbox.
struct Host {
    std::string command; // for the shell
    double seconds = 60; // that a run may take
};

// In a sweep the last axis turns fastest. A comparison is a sweep whose last axis is A and B. A ranking has a low and a
// high arm for each value of its one axis, which are names.
enum class Design { plain, sweep, comparison, ranking };

struct Plan {
    Design design = Design::plain;
    std::vector<Arm> arms;
    std::vector<Axis> axes;
    std::uint64_t firstSeed = 1;
    int runs = 100;               // of each arm
    std::vector<Measure> metrics; // besides the built-in ones and the scenario's
    std::optional<Host> host;
};

// "threshold=0.5:2:0.25", or "old_rules=true,false".
Checked<Axis> parseAxis(std::string_view text);
// "wounds=sum:EXPRESSION"; without a way to take it, the last value.
Checked<Measure> parseMetric(std::string_view text);

// With no axis it is a plain batch, and there are two at most.
Checked<Plan> planSweep(const Arm& base, std::vector<Axis> axes);
// It may have one axis.
Checked<Plan> planComparison(const Arm& a, const Arm& b, std::vector<Axis> axes = {});
// Each parameter alone goes from a low value to a high one. Without names, all that are numbers or bools.
Checked<Plan> planRanking(const Arm& base, std::vector<std::string> parameters = {});

// It replaces one of that name.
void setOverride(sim::RunSetup& setup, const std::string& name, std::string value);

} // namespace nerve::batch
