// The run of the open project, and the one tick of it that every view shows.
#pragma once

#include "widgets/debugger/run_history.h"
#include "widgets/debugger/run_worker.h"

#include <QThread>
#include <QTimer>

namespace nerve::ui {

class Document;
struct Change;

struct Breakpoint {
    std::string expression;
    bool enabled = true;
    bool operator==(const Breakpoint&) const = default;
};

class Playhead : public QObject {
    Q_OBJECT
public:
    enum class State {
        blocked, // the project cannot run
        ready,   // before tick 0; the frame shows the scenario's start
        paused,
        playing,
        continuing, // at full speed, to the next hit
    };

    explicit Playhead(const Document& document);
    ~Playhead() override;

    State state() const { return m_state; }
    bool hasBegun() const { return m_state != State::blocked && m_state != State::ready; }
    bool isMoving() const { return m_state == State::playing || m_state == State::continuing; }
    // Whether the frame is the one last asked for, and no other is on its way.
    bool isSettled() const { return !m_waiting && !m_restartTimer.isActive() && !isMoving(); }
    bool isAtEnd() const { return hasBegun() && m_outcome && tick() == m_history.lastTick(); }
    // Why the state is `blocked`.
    const QString& blockage() const { return m_blockage; }
    // Whether the last run was dropped because of an edit.
    bool wasOutdated() const { return m_outdated; }

    // The frame has one entity for each in the info; those that are spawned later are not present. Both outlast an
    // edit, until the next run replaces them.
    const debug::RunInfo& info() const { return m_info; }
    const debug::Frame& frame() const { return m_frame; }
    int tick() const { return m_frame.tick; }
    const RunHistory& history() const { return m_history; }
    const std::optional<sim::Outcome>& outcome() const { return m_outcome; }

    const sim::RunSetup& setup() const { return m_setup; }
    void setScenario(const std::string& name);
    void setSeed(std::uint64_t seed);
    void setSpeed(double factor);

    // The first is always the emergency stop. A change keeps the playhead where it is.
    const std::vector<Breakpoint>& breakpoints() const { return m_breakpoints; }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    bool hasEmergencies() const;
    // Why the run goes without it; empty for a good one.
    std::string refusal(const std::string& expression) const;

    const SeriesList& availableSeries() const { return m_availableSeries; }
    // The history has samples of these alone. A change keeps the playhead where it is.
    SeriesList series() const { return chosenSeries(m_availableSeries, m_seriesChoice); }
    const SeriesChoice& seriesChoice() const { return m_seriesChoice; }
    void setSeries(SeriesChoice choice);

    // Both stop at the next hit. At the end of the run they start over.
    void play();
    void continueToHit();
    void pause();
    void step(int ticks);
    void seek(int tick);
    void restart();

    // The agent whom the user is playing, or empty. Going back, restarting or editing lets go of it.
    const std::string& played() const { return m_played; }
    bool canTakeOver(int entity) const;
    // Drops the ticks after the playhead, and plays on.
    void takeOver(int entity);
    void giveBack();
    // For the played agent, at the next tick. A deliberate input, unlike the release of a key, lasts at least one tick
    // and ends a pause.
    void give(Input input, bool deliberate);
    // Once the user has played, these replace the scenario's own in every run, until another scenario is chosen.
    const std::vector<Input>& inputs() const { return m_inputs; }
    void clearInputs();

signals:
    void stateChanged();
    // Another run began: the info may differ.
    void runChanged();
    // The info has more entities.
    void spawned();
    void historyChanged();
    void frameChanged();
    void breakpointsChanged();
    // The played agent or the inputs changed.
    void controlChanged();
    void stoppedAt(const nerve::debug::Hit& hit);

private:
    void follow(const Change& change);
    void keepScenario(bool isNewProject);
    void dropRun();
    void startRun();
    void repeatRun();
    void cutRun(int tick);
    void record(Input input, bool deliberate);
    void letGo();
    void forgetInputs();
    // Takes the frame and the entities that were spawned, and gives whether there were any.
    bool adoptWorld(RunProgress& progress);
    void setState(State state);
    void startMoving(State motion);
    void request();
    void receive(RunProgress progress);
    void stopIfDue();
    // Runs `job` on the worker's thread, and then `done` here unless the run was dropped meanwhile.
    template <class Job, class Done>
    void dispatch(Job job, Done done);

    const Document& m_document;
    sim::RunSetup m_setup;
    std::vector<std::string> m_scenarioNames; // as of the last change
    std::vector<Breakpoint> m_breakpoints;
    std::map<std::string, std::string> m_refusals;
    SeriesChoice m_seriesChoice;
    SeriesList m_availableSeries;

    State m_state = State::ready;
    QString m_blockage;
    bool m_outdated = false;
    debug::RunInfo m_info;
    debug::Frame m_frame;
    RunHistory m_history;
    std::optional<sim::Outcome> m_outcome;

    int m_wanted = 0;       // the tick to show
    int m_reached = 0;      // a repeated run goes this far, so that its plots are as long as they were
    int m_passed = -1;      // hits up to this tick do not stop the current motion
    bool m_waiting = false; // one job at a time, so that a fast drag queues no work
    bool m_starting = false;
    int m_generation = 0;
    QTimer m_clock;
    QTimer m_restartTimer;

    std::string m_played;
    std::vector<Input> m_inputs;
    int m_frontier = 0;      // while an agent is played, the last tick that the worker was asked for
    int m_deliberateAt = -1; // the tick of the last deliberate input

    RunWorker m_worker; // touched only on m_thread
    QThread m_thread;
    QObject m_inbox; // lives on m_thread
};

} // namespace nerve::ui
