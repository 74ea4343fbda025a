// Why an agent did what it did at one tick, in words.
#pragma once

#include "core/debug/decision.h"
#include "core/debug/frame.h"

namespace nerve::debug {

class History;
class Replay;

// One line of an explanation, which opens into others. Several may share a part, such as a formula.
struct Reason {
    std::string title;  // "In danger?", or "danger = 0.93"
    std::string detail; // "danger 0.93 > threshold 0.75 is true", or a formula, or when a prop was last seen
    std::vector<int> parts;
    std::optional<NodeResult> result; // of a node; `skipped` also for those that were not tried
    std::string graph;                // of a node
    std::string node;
    std::string series; // the key under which its value can be plotted, if it can
    int lever = -1;
};

// A value that the decision rests on, and that can be altered.
struct Lever {
    std::string agent;
    std::string name;
    Reading value;
    bool isParameter = false;
    std::vector<std::string> alternatives; // of a bool or an enumeration
    std::optional<double> least;
    std::optional<double> most;
};

struct Rejection {
    std::string name;
    std::string node; // "graph/id"
    std::string reason;
};

struct Question {
    int tick = 0;
    int agent = -1;
    std::string node; // "graph/id" or "id": also say why this did not run
};

struct Explanation {
    Question question;
    // Why there is nothing to explain, as for the dead. Then the rest is empty.
    std::string silence;
    Decision decision;
    std::vector<std::string> paths;  // "Companion › Emergency › Flee", to each node of the decision
    std::vector<Reason> reasons;     // the next three refer to these
    std::vector<int> steps;          // what was tested and tried, in order, and what was not
    std::vector<int> assessments;    // the danger first, with each hostile's share
    int answer = -1;                 // about the question's node; its detail is the answer
    bool isAnsweredNodeIdle = false; // it neither runs nor has succeeded, and could
    std::vector<Rejection> rejected; // the branches and choices beside the paths
    std::vector<Lever> levers;       // the nearest to the decision first
};

// The tick must have run.
Explanation explain(Replay& replay, const Question& question);

// "was: Fight, for 6 ticks" or "since tick 9".
std::string describePast(const History& history, int agent, int tick);

} // namespace nerve::debug
