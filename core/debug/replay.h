// A run that can be brought to any tick that it has reached, and made to branch.
#pragma once

#include "core/debug/frame.h"
#include "core/debug/keyframes.h"
#include "core/debug/probe.h"
#include "core/debug/run_info.h"
#include "core/debug/script.h"

#include <deque>

namespace nerve::sim {
class Simulation;
} // namespace nerve::sim

namespace nerve::debug {

class Playback;

class Replay {
public:
    // Fails if the project or the branch has errors.
    static Checked<Replay> start(const Script& script, std::size_t keyframeBudget = keyframeBudgetBytes);
    // The same run so far, which can then go another way.
    Replay copy() const;

    // With the inputs that were given.
    Script script() const;
    const Branch& branch() const { return m_script.branch; }
    const RunInfo& info() const { return m_info; }
    // Ticks 0 to reach() - 1 have run.
    int reach() const { return static_cast<int>(m_checks.size()); }
    sim::Outcome outcome() const;
    // Whether the next tick is one that a running game has yet to send.
    bool awaitsGame() const;
    // For each tick, a few bits of where everyone is and what they mean to do. For a game, 0 if it went as captured.
    const std::vector<std::uint16_t>& checks() const { return m_checks; }
    // For a game: the first tick that did not go as captured.
    std::optional<int> strayedAt() const;
    std::size_t keyframeBytes() const { return m_keyframes.bytes(); }

    // These are others after a tick at which the project was rewritten.
    sim::Run& run() { return *m_eras[m_era].run; }
    // Null for a game.
    const sim::Simulation* sandbox() const { return m_eras[m_era].sandbox; }
    Probe& probe() { return *m_eras[m_era].probe; }
    // Those of the latest version of the project.
    Probe& latestProbe();
    // Those of the tick that has just run, without minds, claims or events.
    Frame bodies();

    // Brings the run to just before a tick from 0 to reach().
    void seek(int tick);
    // The same without moving on to a project that is rewritten at that tick.
    void seekEndOf(int tick);
    // Makes it cheap to come back here.
    void keepPlace();
    // Runs the tick that was sought, with `listener.hear(event)` for all that every agent thinks.
    template <class Listener>
    void step(Listener& listener) {
        step(hearing<Listener>, &listener, nullptr);
    }
    // The same with one more change. Nothing of it stays, and the next step needs a seek.
    template <class Listener>
    void tryStep(const sim::CheckedAlteration& trial, Listener& listener) {
        step(hearing<Listener>, &listener, &trial);
    }
    void step() { step(nullptr, nullptr, nullptr); }
    Checked<sim::CheckedAlteration> check(const Alteration& alteration);

    // Forgets the ticks from the first that the new branch may change. After an error nothing has changed.
    Diagnostics setBranch(Branch branch);
    // Forgets this tick and the later ones.
    void cut(int tick);

    void give(const Input& input);
    const std::vector<Input>& inputs() const;
    void dropInputs(int tick);

private:
    // The ticks that go by one version of the project.
    struct Era {
        int from = 0;
        std::shared_ptr<const sim::Prepared> prepared;
        std::unique_ptr<sim::Run> run;
        sim::Simulation* sandbox = nullptr; // it is one of these two
        Playback* playback = nullptr;
        std::unique_ptr<Probe> probe;
    };

    struct Kept {
        std::size_t era = 0;
        sim::Run::Keyframe keyframe;
    };

    template <class Listener>
    static void hearing(void* user, const NerveTraceEvent* event) {
        static_cast<Listener*>(user)->hear(*event);
    }

    Replay(Script script, std::size_t keyframeBudget) : m_script(std::move(script)), m_keyframes(keyframeBudget) {}
    void addEra(int from, std::shared_ptr<const sim::Prepared> prepared);
    // Adds the eras of the programs that the game has moved to.
    void followTape();
    Diagnostics setGameBranch(Branch branch, int changed);
    void handOutAlterations();
    std::size_t eraOf(int tick) const;
    // The tick that would run next; -1 if it holds nothing of this run.
    int position() const { return m_isAstray ? -1 : m_eras[m_era].run->state().tick + 1; }
    void enterEra();
    void step(NerveTraceFn hear, void* user, const sim::CheckedAlteration* trial);

    Script m_script;
    RunInfo m_info;
    std::vector<Era> m_eras;
    std::size_t m_era = 0;
    bool m_isAstray = false;
    Keyframes m_keyframes;
    std::deque<Kept> m_kept; // the latest first
    std::vector<std::uint16_t> m_checks;
    sim::Outcome m_outcome;
    std::shared_ptr<const Ground> m_bareGround;
};

} // namespace nerve::debug
