// What a batch is about, and what each of its runs brings, as plain values that need no project.
#pragma once

#include "core/batch/plan.h"
#include "core/batch/statistics.h"

#include <array>

namespace nerve::batch {

struct Metric {
    std::string name; // "party.survives"
    Unit unit = Unit::number;
    std::string help;
};

// The last two are of a whole batch, and no run has them.
enum class Fault { dithers, stuck, idlesWhileHit, diesWithEscape, endless, neverRuns, neverWins };
inline constexpr std::array<std::string_view, 7> faultWords{
    "dithers", "stuck", "idles_while_hit", "dies_with_escape", "endless", "never_runs", "never_wins"};

struct Finding {
    Fault fault = Fault::dithers;
    std::string kind; // of the agent
    std::string node; // "graph/id"; may be empty
    std::string agent;
    int tick = 0;
    std::string text; // "pike1 changes between Flee and Attack 6 times in 8 ticks"
    bool operator==(const Finding&) const = default;
};

struct Outline {
    struct Arm {
        std::string label;
        int reference = -1;
        sim::RunSetup setup;
    };

    // One that could run, in the brain of some kind.
    struct Node {
        std::string path; // "graph/id"
        std::string title;
        bool isChoice = false;
        std::vector<int> parents; // several for a graph that is used in several places
    };

    std::string project;
    std::string scenario;          // empty with a host
    std::uint64_t fingerprint = 0; // of the projects' logic and scenario, or the host's command
    Design design = Design::plain;
    std::vector<Axis> axes;
    std::vector<Arm> arms;
    std::uint64_t firstSeed = 1;
    int runs = 0;
    std::vector<Metric> metrics;
    std::vector<Node> nodes;

    // The runs go seed by seed, and within a seed arm by arm.
    std::uint64_t size() const { return static_cast<std::uint64_t>(runs) * arms.size(); }
    std::size_t armOf(std::uint64_t index) const { return index % arms.size(); }
    std::uint64_t seedOf(std::uint64_t index) const { return firstSeed + index / arms.size(); }
    // The metric that is shown unless another is asked for.
    std::size_t usualMetric() const;
};

struct RunResult {
    // Where a node was first seen to run.
    struct Sighting {
        int node = 0;
        int tick = 0;
        std::string agent;
        bool operator==(const Sighting&) const = default;
    };

    std::uint64_t index = 0;
    std::uint64_t hash = 0;                    // of its final state, as `nerve run` gives it
    std::vector<std::optional<double>> values; // by metric
    std::vector<Finding> findings;             // the first of each fault, kind and node
    std::vector<bool> ran;                     // by node; a choice has run if it has won
    std::vector<Sighting> passedOver;          // nodes that did not run, where their parent first did
    bool operator==(const RunResult&) const = default;
};

inline constexpr int maxShards = 1000;

// One of several that together make a batch. It has every run whose index leaves `number` - 1 when divided by `of`.
struct Shard {
    int number = 1;
    int of = 1;

    std::uint64_t indexOf(std::uint64_t own) const { return own * of + number - 1; }
    std::uint64_t size(const Outline& outline) const { return (outline.size() + of - number) / of; }
    bool operator==(const Shard&) const = default;
};

} // namespace nerve::batch
