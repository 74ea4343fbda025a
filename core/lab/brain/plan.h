// A brain test with its names and values resolved, ready to be played and judged.
#pragma once

#include "core/lab/brain/calls.h"
#include "core/project/project.h"

#include <set>
#include <variant>

namespace nerve::lab::brain {

inline constexpr int maxTicks = 100000;
inline constexpr NerveEntity theAgent = 0; // `self`; the test's entities follow

struct NamedFact {
    std::string name;
    std::uint32_t row = 0;
    NerveValue value{};
};

struct SetFacts {
    std::vector<NamedFact> facts;
};

// Or drops it, as nerve_prop_write() does.
struct WriteProp {
    NerveProp prop{};
    std::vector<NamedFact> facts;
};

struct Notice {
    NerveEntity id = 0;
    NerveVector at{};
    std::string what;
};

struct SendEvent {
    std::string name;
    std::vector<NerveValue> arguments;
};

struct PostJob {
    std::string name;
    NerveValue priority{};
    std::vector<NerveValue> arguments;
};

struct GivenPlace {
    NerveVector at{};
    std::vector<NerveValue> fields;
};

struct AnswerQuery {
    CallPattern calls;
    NerveValue answer{};
    std::vector<GivenPlace> places;
    int late = 0;
};

struct ScriptAction {
    CallPattern calls;
    int runs = 0;
    NerveResult result = NERVE_SUCCESS;
    NerveValue reason{};
    std::vector<NerveValue> outputs;
    int windsDown = 0;
};

struct Step {
    int tick = 0;
    std::variant<SetFacts, WriteProp, Notice, SendEvent, PostJob, AnswerQuery, ScriptAction> change;
};

struct Expected {
    // In the order of BrainExpectation's members.
    enum Form : std::uint8_t { starts, running, aborted, neverStarts, nothingElse, holds, eventually };

    Form form = starts;
    CallPattern calls;
    std::string expression;
    bool then = false;
    std::optional<int> times;
    std::vector<std::string> except;
    int from = 0; // ticks, both included
    int by = 0;
    std::string words; // "flee(from: wolf) to start by tick 3"

    // Whether it finds a moment, which a later `then` can follow.
    bool finds() const { return form == starts || form == aborted || form == eventually; }
};

// It refers to the test and the program that it was made from.
struct Plan {
    const BrainTest* test = nullptr;
    Wording wording;
    std::vector<Step> steps; // by tick
    std::vector<Expected> expected;
    std::set<std::string> mentioned;   // the entities that expressions use
    std::vector<std::string> unplayed; // the actions without a stand-in
};

// `whole` has its presets applied, and `program` was compiled from it.
Checked<Plan> planTest(const Project& whole, const runtime::Program& program, const BrainTest& test);

} // namespace nerve::lab::brain
