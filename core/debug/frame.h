// One tick of a run as plain values for display: the world after the agents have decided and before they act.
// When turns go by speed, each has also acted.
// An entity is its index in RunInfo::entities, or -1 for none. Positions are tiles; (0, 0) is the first tile's centre.
#pragma once

#include "core/debug/ground.h"
#include "core/sim/event.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace nerve::debug {

// Any value of the expression language.
struct Reading {
    std::string text;             // for display: "0.93", "true", "zombie"; empty when absent
    std::optional<double> number; // of a number; 0 or 1 for a bool
    int entity = -1;
    bool operator==(const Reading&) const = default;
};

struct NamedReading {
    std::string name;
    Reading value;
    bool operator==(const NamedReading&) const = default;
};

enum class NodeResult { success, failure, running, skipped, aborted };

// In the order in which they happened. A node may be aborted and then ticked in one tick; the last entry counts.
struct NodeVisit {
    std::string graph;
    std::string node;
    NodeResult result = NodeResult::failure;
    bool operator==(const NodeVisit&) const = default;
};

// The entry of a node that has children, or the result of any.
struct NodeStep {
    std::string graph;
    std::string node;
    int depth = 0;
    std::optional<NodeResult> result; // none for an entry
    bool operator==(const NodeStep&) const = default;
};

// What one consideration said. A part that it does not give is empty.
struct Appraisal {
    std::string node;
    std::optional<double> base;
    std::optional<double> multiplier;
    std::optional<double> priority;
    bool operator==(const Appraisal&) const = default;
};

// One choice of a reasoner, or one row of a choice that is scored for each row.
struct Score {
    std::string graph;
    std::string reasoner; // node ids
    std::string choice;
    std::string target; // the row's name, such as "pike"; empty for a plain choice
    double utility = 0; // 0 or less is out
    double priority = 0;
    bool vetoed = false;
    bool chosen = false;
    std::vector<Appraisal> appraisals; // up to the first veto
    int row = -1;
    bool operator==(const Score&) const = default;
};

// A place of an agent's latest search. It has passed unless it is rejected or waiting, or the search was cut short.
struct PlaceView {
    Point position;
    std::optional<double> score;
    std::string rejectedBy; // a filter
    bool waiting = false;   // for the budget, or for an answer
    bool passed = false;
    bool isBest = false; // the first with the highest score
    bool operator==(const PlaceView&) const = default;
};

struct AssessmentRow {
    std::string name;
    int entity = -1;
    std::vector<Reading> cells; // as AssessmentTable::columns
    bool operator==(const AssessmentRow&) const = default;
};

struct AssessmentColumn {
    std::string name;
    std::string formula;
    std::string help;
    bool isInput = false;
    bool operator==(const AssessmentColumn&) const = default;
};

struct AssessmentTable {
    std::string name;
    std::vector<AssessmentColumn> columns; // inputs, then columns
    std::vector<AssessmentRow> rows;
    std::vector<NamedReading> summaries;
    bool isOfPlaces = false;
    std::vector<PlaceView> places; // then, one for each row. Only those that have passed have cells with values
    bool operator==(const AssessmentTable&) const = default;
};

struct PropView {
    int entity = -1; // none for a stimulus
    Point position;  // where the agent believes it is
    double distance = 0;
    std::string faction; // "friend", "enemy" or "neutral"
    std::string status;  // "unacknowledged", "acknowledged", "assumed" or "orphaned"
    int statusTime = 0;  // ticks in that status
    std::optional<double> salience;
    bool alive = true;
    std::string team;
    std::optional<double> health; // as last seen; none if it was only heard or glimpsed
    std::optional<double> energy;
    bool glimpsed = false;
    bool heard = false;
    bool told = false;
    std::string stimulus;  // its name, if it is one
    bool isMember = false; // of the squad whose prop it is
    bool operator==(const PropView&) const = default;
};

struct ConeView {
    double range = 0;
    double halfAngle = 0; // degrees
    double dwell = 0;
    bool operator==(const ConeView&) const = default;
};

struct JobView {
    std::string name;
    double priority = 0;
    int postedAt = 0;
    bool started = false; // unless it is the first, it has been interrupted
    std::vector<NamedReading> arguments;
    bool operator==(const JobView&) const = default;
};

// An action that is running, or whose abort takes time.
struct ActionView {
    std::string name;
    std::string graph;
    std::string node;
    bool windsDown = false;
    bool operator==(const ActionView&) const = default;
};

// What an agent knew and decided.
struct Mind {
    std::vector<ConeView> cones;
    std::vector<PropView> props;
    int evictedProps = 0; // so far, because the table was full
    std::vector<AssessmentTable> assessments;
    std::vector<NodeVisit> visits;
    std::vector<Score> scores;
    std::vector<JobView> jobs;       // the next to be done first
    int refusedJobs = 0;             // so far
    std::vector<NamedReading> facts; // its own attributes; a table's cells are named as in "weapons[1].ammo"
    std::vector<NamedReading> parameters;
    std::vector<NamedReading> variables; // of the blackboards and of its graphs, and the team values
    std::vector<ActionView> actions;
    std::optional<double> suspicion; // the summary `suspicion.level`
    std::vector<NodeStep> steps;
    bool operator==(const Mind&) const = default;
};

struct EntityView {
    bool present = true; // false before it enters, and once it was picked up or removed
    bool alive = true;
    Point position;
    Point facing; // a unit vector
    double health = 0;
    double maxHealth = 0;
    double weaponRange = 0; // of the weapon in use, else of its longest
    std::string doing;      // such as "attack zombie with pike"; empty when idle
    int target = -1;
    std::vector<Point> path;  // the way it means to go
    std::optional<Mind> mind; // of a living agent with a brain
    std::string team;         // hacking and the timeline can change it
    std::optional<double> energy;
    double maxEnergy = 0;
    bool isTank = false;
    bool isCloset = false;
    bool hidden = false;   // in a closet
    bool isPlayed = false; // by a person
    int leader = -1;
    std::vector<Point> trail; // the tiles that it has left since the last tick
    bool operator==(const EntityView&) const = default;
};

enum class HazardKind { trap, sprungTrap, fire, area };

struct HazardView {
    HazardKind kind = HazardKind::trap;
    std::string name;
    Point position; // of its top left tile
    Point size{1, 1};
    bool operator==(const HazardView&) const = default;
};

struct ClaimView {
    int holder = -1;
    std::string name;
    Reading key;
    std::optional<Point> place; // if the key is one
    bool operator==(const ClaimView&) const = default;
};

struct Frame {
    int tick = 0;
    std::vector<EntityView> entities;
    std::vector<HazardView> hazards;
    std::vector<sim::Event> events; // all of this tick, sounds included
    std::vector<ClaimView> claims;  // by holder
    // These two only for a game, whose map may change and whose ticks take any time.
    std::shared_ptr<const Ground> ground;
    std::optional<std::int64_t> time;
    bool operator==(const Frame&) const = default;
};

} // namespace nerve::debug
