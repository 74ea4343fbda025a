// The run of the open project, and the one tick of it that every view shows.
#pragma once

#include "core/debug/history.h"
#include "widgets/debugger/run_worker.h"

#include <QObject>
#include <QPointer>
#include <QThread>
#include <QTimer>

namespace nerve::debug {
struct SavedRun;
} // namespace nerve::debug

namespace nerve::ui {

class Document;
struct Change;

// What the window knows of a run.
struct RunView {
    debug::RunInfo info;
    debug::Frame frame;
    debug::History history;
    std::optional<sim::Outcome> outcome;
    std::shared_ptr<const debug::Ground> ground; // that the info has its map from, for a game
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
    bool isAtEnd() const { return hasBegun() && m_run.outcome && tick() == m_run.history.lastTick(); }
    // Why the state is `blocked`.
    const QString& blockage() const { return m_blockage; }
    // Whether the last run was dropped because of an edit.
    bool wasOutdated() const { return m_outdated; }

    // The frame has one entity for each in the info; those that are spawned later are not present. Both outlast an
    // edit, until the next run replaces them.
    const debug::RunInfo& info() const { return m_run.info; }
    const debug::Frame& frame() const { return m_run.frame; }
    int tick() const { return m_run.frame.tick; }
    // The tick that it is on its way to, unless it is moving.
    int wantedTick() const { return isMoving() ? tick() : m_wanted; }
    const debug::History& history() const { return m_run.history; }
    const std::optional<sim::Outcome>& outcome() const { return m_run.outcome; }

    const sim::RunSetup& setup() const { return m_setup; }
    void setScenario(const std::string& name);
    void setSeed(std::uint64_t seed);
    void setSpeed(double factor);

    // Both stop at the next hit. At the end of the run they start over.
    void play();
    void continueToHit();
    // To the last hit before the playhead, or else to tick 0.
    void continueBack();
    void pause();
    void step(int ticks);
    void seek(int tick);
    void restart();
    // At full speed to the next tick at which the agent decides otherwise, or to a hit that comes sooner.
    void continueToDecision(int agent);

    // ---- What is watched: playhead_notes.cpp. A change keeps the playhead where it is, and applies to the past too.

    // The first breakpoint is always the emergency stop.
    const debug::Notes& notes() const { return m_notes; }
    void setNotes(debug::Notes notes);
    const std::vector<debug::Breakpoint>& breakpoints() const { return m_notes.breakpoints; }
    void setBreakpoints(std::vector<debug::Breakpoint> breakpoints);
    bool hasEmergencies() const;
    // Why the run goes without it; empty for a good one. See Watched::refusals for the keys.
    std::string refusal(const std::string& key) const;

    const SeriesList& availableSeries() const { return m_watched.series; }
    // The history has samples of these alone.
    SeriesList series() const { return chosenSeries(m_watched.series, m_notes.series); }
    const SeriesChoice& seriesChoice() const { return m_notes.series; }
    void setSeries(SeriesChoice choice);
    // The key may be any expression.
    void setPlotted(const std::string& key, bool plotted);
    // In a crowd, series and watches are read only for the selected agent and for these.
    const std::vector<std::string>& plottedAgents() const { return m_plottedAgents; }
    void setPlottedAgents(std::vector<std::string> names);
    void setSelectedAgent(const std::string& name);

    // Null unless it is wanted.
    const debug::Coverage* coverage() const { return m_coverage ? &*m_coverage : nullptr; }
    void setCoverageWanted(bool wanted);

    // ---- What if: playhead_branch.cpp

    const debug::Branch& branch() const { return m_branch; }
    // The run then goes on some way past the change, beside the run without it.
    void setBranch(debug::Branch branch);
    void alter(debug::Alteration alteration);
    // The tick at which the last run stood when an edit dropped it, if it can go on from there with the edit.
    std::optional<int> tickBeforeEdit() const;
    void goOnWithEdit();
    // The other run of a comparison; null without one. Its frame has no minds, and is empty past its end.
    const RunView* baseline() const { return m_baselineRun ? &*m_baselineRun : nullptr; }
    Baseline::Kind baselineKind() const { return baselineWanted().kind; }
    // Compares the runs to come with this one, whatever is edited or changed.
    void keepForComparison();
    // Also drops the branch.
    void stopComparing();

    // The document must hold its latest project; for a capture, any version of it.
    void open(const debug::SavedRun& saved);

    // Runs `job(worker)` between the worker's orders, and then `done(result)` here, unless the run was dropped
    // meanwhile or the context is gone. The job must leave the recordings as they are.
    template <class Job, class Done>
    void inspect(QObject* context, Job job, Done done) {
        QMetaObject::invokeMethod(&m_inbox, [this, alive = QPointer(context), job, done, generation = m_generation] {
            QMetaObject::invokeMethod(this, [this, alive, result = job(m_worker), done, generation]() mutable {
                if (alive && generation == m_generation)
                    done(std::move(result));
            });
        });
    }
    // Rises whenever the run is dropped.
    int generation() const { return m_generation; }

    // ---- A game, live or captured, in place of a scenario: playhead_game.cpp

    // Null while a scenario is shown.
    const debug::Tape* tape() const { return m_followsTape ? m_tape.get() : nullptr; }
    // Edits then leave the run as it is. Otherwise they play the game's inputs again with the edited project.
    bool isLive() const;
    bool isAsCaptured() const { return m_isAsCaptured; }
    int ticksBehindGame() const;
    // It stands at the last tick that the running game has sent.
    bool awaitsGame() const;
    // The first tick that did not go as it did in the game.
    std::optional<int> strayedAt() const { return m_strayedAt; }
    // The tape must have a tick.
    void followGame(std::shared_ptr<const debug::Tape> tape);
    // The tape has grown, or was closed.
    void noteGameNews();
    // Choosing a scenario leaves the game, and one can come back.
    bool hasGame() const;
    void returnToGame();

    // ---- Playing an agent: playhead_control.cpp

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
    // Before that, if the history has lost ticks.
    void historyCut();
    void frameChanged();
    // wantedTick() is another, and its frame is on its way.
    void sought();
    // Or what the run makes of them.
    void notesChanged();
    // By setNotes(), and not because another project was opened.
    void notesEdited();
    void plottedAgentsChanged();
    // Or the baseline.
    void branchChanged();
    // Something that the user should hear of, such as a change that was refused.
    void noticed(const QString& headline, const QString& detail);
    // The played agent or the inputs changed.
    void controlChanged();
    void stoppedAt(const nerve::debug::Hit& hit);

private:
    // A run that an edit has dropped.
    struct Outdated {
        std::shared_ptr<const Project> project;
        debug::Branch branch;
        std::string scenario;
        int tick = 0;
    };

    void follow(const Change& change);
    void followNewProject();
    void takeTape(std::shared_ptr<const debug::Tape> tape);
    debug::Script scriptOf(std::shared_ptr<const Project> project) const;
    void keepScenario(bool isNewProject);
    QString findBlockage() const;
    void dropRun();
    void startRun();
    void record(Input input, bool deliberate);
    void letGo();
    void forgetInputs();
    void forgetBranch();
    Baseline baselineWanted() const;
    void setState(State state);
    void startMoving(State motion, int awaitedAgent = -1);
    // Something that the worker must know of has changed.
    void reorder();
    void request();
    RunOrder makeOrder();
    void receive(RunProgress progress);
    void adopt(RunProgress& progress);
    std::optional<int> nextStop() const;
    void stopIfDue();

    const Document& m_document;
    std::shared_ptr<const Project> m_project; // that the run began with; null for the document's, once it starts
    sim::RunSetup m_setup;
    std::vector<std::string> m_scenarioNames; // as of the last change
    debug::Notes m_notes;
    Watched m_watched;
    std::vector<std::string> m_plottedAgents;
    std::string m_selectedAgent;
    std::optional<debug::Coverage> m_coverage;
    debug::Branch m_branch;
    std::shared_ptr<const debug::Script> m_kept;
    std::optional<Outdated> m_beforeEdit;
    std::shared_ptr<const std::vector<std::uint16_t>> m_checks;

    std::shared_ptr<const debug::Tape> m_tape;
    bool m_followsTape = false;
    bool m_isAsCaptured = false;
    std::optional<int> m_strayedAt;

    State m_state = State::ready;
    QString m_blockage;
    bool m_outdated = false;
    RunView m_run;
    std::optional<RunView> m_baselineRun;

    int m_wanted = 0;        // the tick to show
    int m_reached = 0;       // a repeated run goes this far, so that its plots are as long as they were
    int m_passed = -1;       // hits up to this tick do not stop the current motion
    int m_awaitedAgent = -1; // whose change of decision does
    bool m_waiting = false;  // one order at a time, so that a fast drag queues no work
    bool m_isStale = false;  // the order that is on its way is no longer all that is wanted
    bool m_starting = false;
    int m_generation = 0;
    int m_serial = 0;
    QTimer m_clock;
    QTimer m_restartTimer;

    std::string m_played;
    std::vector<Input> m_inputs;
    std::optional<int> m_cutAfter; // for the next order
    int m_frontier = 0;            // while an agent is played, the last tick that the worker was asked for
    int m_deliberateAt = -1;       // the tick of the last deliberate input

    RunWorker m_worker; // touched only on m_thread
    QThread m_thread;
    QObject m_inbox; // lives on m_thread
};

} // namespace nerve::ui
