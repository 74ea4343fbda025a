// What is wanted of each tick of a run, and what a tick then reports.
#pragma once

#include "core/debug/breakpoint.h"
#include "core/debug/decision.h"
#include "core/debug/run_info.h"
#include "core/sim/event.h"

#include <memory>

namespace nerve::debug {

struct Watching {
    // The names to sample, or any expressions. An agent that lacks a name is skipped.
    std::vector<std::string> series;
    bool everySeries = false; // every number and bool of every assessment, and salience
    std::vector<Breakpoint> breakpoints;
    std::vector<std::string> watches; // expressions whose every change is reported
    // If given, series and watches are read only for these, and for those that isAlwaysRead() says.
    std::optional<std::vector<std::string>> focus;
    bool decisions = false; // report changes of decision and of emergency
    bool coverage = false;
    bool operator==(const Watching&) const = default;
};

inline constexpr int mostAgentsAlwaysRead = 16;

// Directors and squads; and the scenario's own agents, unless they are a crowd.
inline bool isAlwaysRead(const RunInfo& info, int entity) {
    return info.entities[entity].isBodiless() || (entity < info.staged && info.stagedMinds <= mostAgentsAlwaysRead);
}

// One value of a series. Where a value does not exist there is no sample.
struct Sample {
    int tick = 0;
    int agent = -1;
    int subject = -1;        // the entity that the row is about, if it is about one
    std::string subjectName; // empty for a summary or a parameter
    std::string series;      // "threat.danger", "threat.priority", "threat.emergency", "salience", "threshold", ...
    double value = 0;
};

// Something that can be sampled.
struct SeriesInfo {
    std::string name;       // as in Sample. A column and a summary may share one
    std::string assessment; // empty for an attribute, a variable or an expression
    std::string label;      // the name without its assessment
    bool perRow = false;
    bool isBool = false;
    std::string formula;
    std::string help;
};

// The status of each prop, as its index in the enumeration Status.
inline constexpr const char* statusSeries = "props.status";
// With a reasoner's "graph/id" after it: the utility of each of its choices.
inline constexpr std::string_view scoresPrefix = "scores:";

struct LogEntry {
    sim::Event event;
    std::string text; // "archer hits zombie with crossbow for 25"
};

struct DecisionChange {
    int agent = -1;
    std::shared_ptr<const Decision> decision;
};

struct WatchChange {
    int agent = -1;
    int watch = 0;
    std::string text; // empty once the agent has no such value
};

// What one more tick of the run brought.
struct TickReport {
    int tick = 0;
    std::vector<Sample> samples;
    std::vector<LogEntry> log;
    std::vector<Hit> hits; // in the order of the agents
    std::vector<DecisionChange> decisions;
    std::vector<int> emergencies; // the agents whose emergency began or ended
    std::vector<WatchChange> changes;
};

} // namespace nerve::debug
