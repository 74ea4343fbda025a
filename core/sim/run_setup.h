// What decides a run besides the project. The same project and setup always give the same run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace nerve::sim {

// A parameter's value for every agent, over what kinds and scenarios say.
struct Override {
    std::string name;
    std::string value; // a constant expression, or a list as in a project file
    bool operator==(const Override&) const = default;
};

struct RunSetup {
    std::string scenario; // empty for the project's first
    std::uint64_t seed = 1;
    std::optional<int> ticks; // replaces the scenario's limit
    std::vector<Override> overrides;
    std::vector<Override> presets; // an assessment, and the preset that it takes instead of its own
    std::vector<std::string> off;  // behaviours and choices that never run, each "id" or "graph/id"
    bool operator==(const RunSetup&) const = default;
};

// A value that is changed at a tick, before anyone decides. A parameter then keeps it; anything else may change again.
struct Alteration {
    int tick = 0;
    std::string agent; // empty for every agent
    std::string name;  // a parameter, a variable or an attribute; `position` and `facing` too
    std::string value; // a constant expression, a name, or for a vector also "3, 4"
    bool operator==(const Alteration&) const = default;
};

// As in "threshold = 0.9 for pike1".
std::string describe(const Alteration& alteration);

enum class OutcomeKind { undecided, victory, allDead, clear, timeout, reached, captured };

struct Outcome {
    OutcomeKind kind = OutcomeKind::undecided;
    std::string winner; // the teams left standing, after a victory
};

// A sentence without its full stop, such as "party won".
std::string describe(const Outcome& outcome);

} // namespace nerve::sim
