// A run that can be extended, revisited and branched. It keeps keyframes; a past tick is rebuilt, with tracing, on
// demand. A recording is not shared between threads, but it may be handed from one to another.
#pragma once

#include "core/debug/coverage.h"
#include "core/debug/frame.h"
#include "core/debug/script.h"
#include "core/debug/watching.h"

namespace nerve::debug {

class Replay;

class Recording {
public:
    // Fails if the project has errors, or if a breakpoint is refused. No tick has run yet.
    static Checked<Recording> start(const Script& script, const Watching& watching);
    static Checked<Recording> start(const Project& project, const sim::RunSetup& setup, const Watching& watching);
    Recording(Recording&&) noexcept;
    Recording& operator=(Recording&&) noexcept;
    ~Recording();
    // The same run so far, which can then go another way. It counts no coverage.
    Recording copy() const;

    const RunInfo& info() const;
    // With the inputs that were given.
    Script script() const;
    const Branch& branch() const;
    // Ticks 0 to tickCount() - 1 have been reported.
    int tickCount() const;
    // Ticks 0 to reach() - 1 have run. Those are more only after watch().
    int reach() const;
    bool finished() const;
    // Not when it is finished, nor while a running game has sent no more.
    bool canExtend() const;
    sim::Outcome outcome() const;
    // Of the whole state at the last tick that was reported.
    std::uint64_t hash() const;
    // All minds at that tick, as a saved game in JSON.
    std::string save() const;

    // Another after a rewrite, or when a game has moved to another program. These four go by the latest.
    std::uint64_t version() const;
    std::vector<SeriesInfo> availableSeries() const;
    Checked<SeriesInfo> seriesOf(const std::string& expression) const;
    // Why no agent can evaluate the watch, or why the breakpoint can never be hit; empty if all is well.
    std::string refusalOf(const std::string& watch) const;
    std::string refusalOf(const Breakpoint& breakpoint) const;

    const Watching& watching() const;
    // The ticks are then reported again from the first, so what is new finds its values and hits in the past.
    void watch(const Watching& watching);
    // Reports one more tick. Only if canExtend().
    TickReport extend();
    // Of the ticks that were reported, if it is being watched.
    const Coverage& coverage() const;

    // For a person who plays an agent. The input is for the next tick to run, whatever its own says. Gives what is
    // wrong with it.
    std::string give(Input input);
    // The scenario's and those given since, by tick. As a scenario's `inputs` they play the same run again.
    const std::vector<Input>& inputs() const;
    // Forgets every tick after this one, with their inputs and what was spawned in them, so the run can go another way.
    void cutAfter(int tick);
    // Forgets the ticks from the first that the new branch may change. After an error nothing has changed.
    // After either of these, tickCount() says from where on the ticks are reported again.
    Diagnostics setBranch(Branch branch);

    // Any tick that has run.
    Frame frame(int tick);
    // The same without minds, claims or events.
    Frame bodies(int tick);
    // For questions about the ticks that have run. It must not be cut, branched or run further.
    Replay& replay();

private:
    struct Parts;
    explicit Recording(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> m_parts;
};

} // namespace nerve::debug
