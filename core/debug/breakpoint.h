// What stops a run, or is only noted.
#pragma once

#include "core/base/json.h"

#include <span>

namespace nerve::debug {

enum class Trigger {
    becomesTrue,
    changes,
    emergencyBegins,
    emergencyEnds,
    enters,
    succeeds,
    fails,
    aborted,
    target,
    choice,
    state,
    claim,
    propStatus,
    event,
    dithers
};

struct TriggerInfo {
    enum Subject { none, expression, node, name };

    Trigger trigger;
    std::string_view word;  // on the command line and in files
    std::string_view title; // "A node fails"
    Subject subject;
    bool needsSubject;
    std::string_view subjectHelp;
};

// In the order of Trigger.
std::span<const TriggerInfo> triggers();
inline const TriggerInfo& infoOf(Trigger trigger) {
    return triggers()[static_cast<std::size_t>(trigger)];
}

struct Breakpoint {
    std::string subject; // an expression, a node as "graph/id" or "id", or a name; see triggers()
    Trigger trigger = Trigger::becomesTrue;
    std::string agents;    // names of agents, kinds or teams, with commas between them; empty for all
    std::string condition; // an expression that must be true for the agent at the end of the tick
    int fromHit = 1;       // the earlier hits are only counted
    bool logsOnly = false;
    bool enabled = true;
    int switches = 3; // dithering is more than so many changes of decision
    int window = 10;  // in so many ticks
    bool operator==(const Breakpoint&) const = default;
};

// As an expression it also stands for Trigger::emergencyBegins, whatever namespace the threat model has.
inline constexpr const char* emergencyBreakpoint = "threat.emergency";

struct Hit {
    int tick = 0;
    int agent = -1;
    int breakpoint = 0; // its index
    bool stops = true;
    std::string headline; // "pike1 entered an emergency (danger 0.93 > threshold 0.75)"
    std::string detail;   // "thug +0.41, bandit +0.34, zombie +0.18"; may be empty
    std::string graph;    // the node, if it is about one
    std::string node;
};

// "main/flee fails, for pike1, if health < 30"
std::string describe(const Breakpoint& breakpoint);
bool isOnNode(const Breakpoint& breakpoint, std::string_view graph, std::string_view id);
// From "WORD" or "WORD:SUBJECT"; for dithering the subject is "SWITCHES/TICKS".
Checked<Breakpoint> parseTrigger(std::string_view text);

Json toJson(const Breakpoint& breakpoint);
std::optional<Breakpoint> breakpointFrom(const Json& json);

} // namespace nerve::debug
