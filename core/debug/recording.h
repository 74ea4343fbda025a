// A run that can be extended and revisited. It keeps keyframes; a past tick is rebuilt, with tracing, on demand.
// A recording is not shared between threads, but it may be handed from one to another.
#pragma once

#include "core/debug/frame.h"
#include "core/project/project.h"
#include "core/sim/run_setup.h"

#include <memory>

namespace nerve::debug {

struct EntityInfo {
    std::string name;
    std::string kind;
    std::string team;  // at first
    std::string brain; // empty if it has none
    bool isItem = false;
    bool isDirector = false;
    bool isSquad = false;

    // It has a mind, but no place.
    bool isBodiless() const { return isDirector || isSquad; }
};

// What stays the same throughout a run, except that spawning adds entities.
struct RunInfo {
    std::string scenario;
    int width = 0;
    int height = 0;
    std::vector<bool> walls;   // row by row
    bool tileDistance = false; // a range is then a square, not a circle
    int tickLimit = 0;
    std::vector<EntityInfo> entities; // agents, items, squads, the director, then what has been spawned so far
    std::vector<bool> gaps;           // as the walls: water, which can be seen across
    bool bySpeed = false;             // turns are taken one after another
    std::vector<bool> shadows;        // as the walls
};

// One value of a series. Where a value does not exist there is no sample.
struct Sample {
    int tick = 0;
    int agent = -1;
    int subject = -1;        // the entity that the row is about, if it is about one
    std::string subjectName; // empty for a summary or a parameter
    std::string series;      // "threat.danger", "threat.priority", "threat.emergency", "salience", "threshold", ...
    double value = 0;
};

// A number or a bool that can be sampled.
struct SeriesInfo {
    std::string name;       // as in Sample. A column and a summary may share one
    std::string assessment; // empty for an attribute or a variable
    std::string label;      // the name without its assessment
    bool perRow = false;
    bool isBool = false;
    std::string formula;
    std::string help;
};

// A breakpoint's expression became true for an agent.
struct Hit {
    int tick = 0;
    int agent = -1;
    std::string expression;
    std::string headline; // "pike1 entered an emergency (danger 0.93 > threshold 0.75)"
    std::string detail;   // "thug +0.41, bandit +0.34, zombie +0.18"; may be empty
};

struct LogEntry {
    sim::Event event;
    std::string text; // "archer hits zombie with crossbow for 25"
};

// What one more tick of the run brought.
struct TickReport {
    int tick = 0;
    std::vector<Sample> samples;
    std::vector<LogEntry> log;
    std::vector<Hit> hits;           // in the order of the agents
    std::vector<EntityInfo> spawned; // they follow those known so far
};

struct Watching {
    std::vector<std::string> series;      // the names to sample; an agent that lacks one is skipped
    bool everySeries = false;             // every number and bool of every assessment, and salience
    std::vector<std::string> breakpoints; // bool expressions; one that no agent can evaluate is an error
};

// The breakpoint that stops at emergencies, in projects that have this summary.
inline constexpr const char* emergencyBreakpoint = "threat.emergency";

class Recording {
public:
    // Fails if the project has errors. No tick has run yet.
    static Checked<Recording> start(const Project& project, const sim::RunSetup& setup, const Watching& watching);

    Recording(Recording&&) noexcept;
    Recording& operator=(Recording&&) noexcept;
    ~Recording();

    const RunInfo& info() const;
    // Ticks 0 to tickCount() - 1 have run.
    int tickCount() const;
    bool finished() const;
    sim::Outcome outcome() const;
    // Of the whole state at the last tick.
    std::uint64_t hash() const;

    // All minds at the last tick, as a saved game in JSON.
    std::string save() const;

    // Those of the assessments that some brain keeps, then the attributes and variables.
    std::vector<SeriesInfo> availableSeries() const;
    // Replaces Watching::series for the ticks to come.
    void watchSeries(std::vector<std::string> series);

    // Runs one more tick. The run must not be finished.
    TickReport extend();
    // For a person who plays an agent. The input is for the next tick, whatever its own says. Gives what is wrong with
    // it.
    std::string give(Input input);
    // The scenario's and those given since, by tick. As a scenario's `inputs` they play the same run again.
    const std::vector<Input>& inputs() const;
    // Forgets every tick after this one, with their inputs and what was spawned in them, so the run can go another way.
    void cutAfter(int tick);

    // Any tick that has run.
    Frame frame(int tick);

private:
    struct Parts;
    explicit Recording(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> m_parts;
};

} // namespace nerve::debug
