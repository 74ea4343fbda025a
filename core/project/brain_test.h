// A test of one brain without a map, as plain values, exactly as written. docs/brain-tests.md explains it.
#pragma once

#include "core/base/json.h"

#include <optional>
#include <string>
#include <vector>

namespace nerve {

// What the game does before a tick. It names one of the seven subjects, or none to set the agent's own values.
struct BrainStep {
    int tick = 0;
    std::string prop;   // an entity of the test, to make or change the prop of
    std::string drop;   // one to drop the prop of
    std::string notice; // one that is a stimulus
    std::string event;
    std::string job;
    std::string query;  // to answer from now on
    std::string action; // to play from now on
    Json facts;         // of the agent or the prop
    Json variables;
    Json parameters;
    std::string faction; // of a prop
    std::string status;
    Json at;          // of a stimulus
    std::string what; // the event that it is
    Json arguments;   // of an event or a job; of a query or an action, those of the calls that the step is for
    std::optional<double> priority;
    Json answer;
    std::optional<int> late; // ticks
    std::optional<int> runs; // ticks
    std::string result;
    std::string reason;
    Json outputs;
    std::optional<int> windsDown; // ticks
    std::string help;
    Json unknown;
    bool operator==(const BrainStep&) const = default;
};

// It has one of the first seven.
struct BrainExpectation {
    std::string starts; // these four are actions
    std::string running;
    std::string aborted;
    std::string neverStarts;
    bool nothingElse = false;
    std::string holds; // these two are expressions
    std::string eventually;
    Json arguments;
    bool then = false; // it must come after what the expectation before it found
    std::optional<int> times;
    std::vector<std::string> except; // actions that may start in spite of `nothingElse`
    std::optional<int> tick;         // in place of the next two
    std::optional<int> from;
    std::optional<int> by;
    std::string help;
    Json unknown;
    bool operator==(const BrainExpectation&) const = default;
};

struct BrainTest {
    std::string name;
    std::string kind;
    std::string help;
    int ticks = 10;
    int timeStep = 1; // in the project's unit
    int seed = 1;
    Json parameters;
    std::vector<std::string> entities; // the names of all but the agent
    std::vector<BrainStep> timeline;
    std::vector<BrainExpectation> expect;
    Json unknown;
    bool operator==(const BrainTest&) const = default;
};

} // namespace nerve
