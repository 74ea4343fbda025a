// A scenario and its tests as plain values, exactly as written. docs/sandbox.md and docs/testing.md explain them.
#pragma once

#include "core/base/json.h"

#include <optional>
#include <string>
#include <vector>

namespace nerve {

// A tile of a map: x counts columns to the right and y rows downward, from 0.
struct Tile {
    int x = 0;
    int y = 0;
    bool operator==(const Tile&) const = default;
};

// A number that each seed draws anew, evenly from a range.
struct Spread {
    std::string name; // of an attribute or a parameter
    double from = 0;
    double to = 0;
    Json unknown;
    bool operator==(const Spread&) const = default;
};

// An agent or an item of a scenario.
struct Placement {
    std::string name;
    std::string kind;
    std::string team;
    Tile at;
    double facing = 0; // degrees from +x toward +y
    Json facts;
    Json parameters;
    int enters = 0;             // the tick at which it appears
    int count = 1;              // the others are named as in "zombie_2"
    std::optional<int> countTo; // then each seed draws the count
    int scatter = 0;            // each starts up to so many tiles away
    std::vector<Spread> ranges;
    Json unknown;
    bool operator==(const Placement&) const = default;
};

// Hidden; it hurts the first agent who steps on it.
struct Trap {
    std::string name;
    Tile at;
    double damage = 0;
    Json unknown;
    bool operator==(const Trap&) const = default;
};

// A rectangle in plain view that hurts on every tick.
struct Hazard {
    std::string name;
    Tile at;
    Tile size{1, 1};
    double damage = 0;
    int from = 0; // ticks
    std::optional<int> until;
    Json unknown;
    bool operator==(const Hazard&) const = default;
};

// What the scenario itself does at a tick: to one agent or item, to a team, or else to every agent.
struct TimedEvent {
    int tick = 0;
    int every = 0; // ticks between repeats; 0 for once
    std::string agent;
    std::string team;
    std::optional<Tile> at; // of a sound that nobody makes
    Json facts;
    Json parameters;
    std::string event; // of the vocabulary
    Json arguments;
    double sound = 0; // the radius of a sound that they make; `event` then goes to those who hear it
    bool remove = false;
    std::string help;
    Json unknown;
    bool operator==(const TimedEvent&) const = default;
};

// What a person who plays an agent did. It holds until the next.
struct Input {
    int tick = 0;
    std::string agent;
    std::string command = "stop"; // or walk, go, face, use or release
    std::optional<Tile> at;       // the direction of a walk, or the tile to go to or face
    std::string target;           // to use
    Json unknown;
    bool operator==(const Input&) const = default;
};

// The director of a scenario.
struct Direction {
    std::string kind;
    std::string team; // whose side it counts as friends
    Json parameters;
    Json unknown;
    bool operator==(const Direction&) const = default;
};

// A team brain of a scenario.
struct Squad {
    std::string name;
    std::string kind;
    std::string team;
    Json parameters;
    Json unknown;
    bool operator==(const Squad&) const = default;
};

struct Ending {
    int ticks = 1000;
    std::optional<double> clear; // enemies who have met and are now all further apart than this end the run
    bool victory = true;         // whether the run ends when no enemies are left
    std::string when;            // an expression; the run ends when it is true for the director or a living agent
    Json unknown;
    bool operator==(const Ending&) const = default;
};

// It has one of the first four expressions.
struct Expectation {
    std::string always;
    std::string never;
    std::string eventually;
    std::string atEnd;
    std::optional<int> within; // ticks; it limits the first three
    std::string after;         // an expression; the expectation starts when this is first true
    std::string help;
    Json unknown;
    bool operator==(const Expectation&) const = default;
};

// A number that follows an expression through a run.
struct Measure {
    std::string name;
    std::string take = "last";
    std::string of;
    std::string help;
    Json unknown;
    bool operator==(const Measure&) const = default;
};

// The same test on the same seeds, with something changed.
struct Variant {
    std::string name;
    std::string should = "pass";  // or "fail", or "run" for one that is only compared
    Json parameters;              // for every agent
    Json presets;                 // assessment name to preset
    std::vector<std::string> off; // nodes, each "id" or "graph/id"
    std::string help;
    Json unknown;
    bool operator==(const Variant&) const = default;
};

// The mean of a measure is higher in one variant than in another.
struct Comparison {
    std::string measure;
    std::string higher;
    std::string lower;
    double by = 0;
    std::string help;
    Json unknown;
    bool operator==(const Comparison&) const = default;
};

struct ScenarioTest {
    std::string name;
    std::string help;
    int seeds = 1; // how many
    double passRate = 1;
    std::optional<int> ticks; // replaces the scenario's limit
    Json parameters;          // for every agent, in every variant
    std::vector<Measure> measures;
    std::vector<Expectation> expect;
    std::vector<Variant> variants;
    std::vector<Comparison> compare;
    int firstSeed = 1;
    Json unknown;
    bool operator==(const ScenarioTest&) const = default;
};

struct Scenario {
    std::string name;
    std::string help;
    std::string distance;           // "tile" or "straight"; empty for the project's
    std::string turns = "together"; // or "by_speed"
    double muffling = 4;            // what each tile of wall takes from a sound's radius
    int latency = 2;                // the ticks that a slow query takes
    Json parameters;
    Ending end;
    std::vector<std::string> map; // '#' is a wall, ':' is in shadow, and '~' can be seen across but not walked on
    std::vector<Placement> agents;
    std::vector<Placement> items;
    std::vector<Trap> traps;
    std::vector<Hazard> hazards;
    std::vector<TimedEvent> timeline;
    std::optional<Direction> director;
    std::vector<Squad> squads;
    std::vector<Input> inputs;
    std::vector<ScenarioTest> tests;
    std::vector<Measure> metrics; // that a batch reports
    Json unknown;
    bool operator==(const Scenario&) const = default;
};

} // namespace nerve
