#include "widgets/debugger/playhead.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"
#include "widgets/document/document.h"
#include "widgets/document/list_edits.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace nerve::ui {
namespace {

constexpr double millisecondsPerTick = 200;
constexpr int typingPauseMilliseconds = 150;

} // namespace

Playhead::Playhead(const Document& document) : m_document(document), m_breakpoints{{debug::emergencyBreakpoint}} {
    // The compiler and the runtime recurse, and some systems give a new thread only half a megabyte.
    m_thread.setStackSize(16U << 20U);
    m_inbox.moveToThread(&m_thread);
    m_thread.start();
    setSpeed(1);
    m_restartTimer.setSingleShot(true);
    m_restartTimer.setInterval(typingPauseMilliseconds);
    connect(&m_restartTimer, &QTimer::timeout, this, &Playhead::startRun);
    connect(&document, &Document::changed, this, &Playhead::follow);
    connect(&m_clock, &QTimer::timeout, this, [this] {
        if (m_waiting)
            return;
        m_wanted = tick() + 1;
        request();
    });
}

Playhead::~Playhead() {
    m_thread.quit();
    m_thread.wait();
}

template <class Job, class Done>
void Playhead::dispatch(Job job, Done done) {
    m_waiting = true;
    QMetaObject::invokeMethod(&m_inbox, [this, job = std::move(job), done, generation = m_generation] {
        QMetaObject::invokeMethod(this, [this, result = job(m_worker), done, generation]() mutable {
            if (generation != m_generation)
                return;
            m_waiting = false;
            done(std::move(result));
        });
    });
}

void Playhead::setScenario(const std::string& name) {
    if (name == m_setup.scenario)
        return;
    m_setup.scenario = name;
    forgetInputs();
    restart();
}

void Playhead::setSeed(std::uint64_t seed) {
    if (seed == m_setup.seed)
        return;
    m_setup.seed = seed;
    restart();
}

void Playhead::setSpeed(double factor) {
    m_clock.setInterval(static_cast<int>(millisecondsPerTick / factor));
}

void Playhead::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    if (breakpoints == m_breakpoints)
        return;
    m_breakpoints = std::move(breakpoints);
    emit breakpointsChanged();
    repeatRun();
}

void Playhead::setSeries(SeriesChoice choice) {
    if (choice == m_seriesChoice)
        return;
    m_seriesChoice = std::move(choice);
    repeatRun();
}

// The run is the same each time, so running it again finds a new breakpoint's hits, or a series' values, in the past.
void Playhead::repeatRun() {
    if (m_state == State::blocked)
        return;
    pause();
    m_reached = std::max(m_reached, m_history.lastTick());
    startRun();
}

bool Playhead::hasEmergencies() const {
    const std::vector<Assessment>& assessments = m_document.resolved().assessments;
    return std::any_of(assessments.begin(), assessments.end(), debug::emergencyOf);
}

std::string Playhead::refusal(const std::string& expression) const {
    const auto found = m_refusals.find(expression);
    return found == m_refusals.end() ? std::string() : found->second;
}

void Playhead::play() {
    startMoving(State::playing);
}

void Playhead::continueToHit() {
    letGo();
    startMoving(State::continuing);
}

void Playhead::pause() {
    if (!isMoving())
        return;
    m_wanted = std::min(tick(), m_wanted);
    setState(State::paused);
}

void Playhead::step(int ticks) {
    pause();
    if (hasBegun() || ticks > 0)
        seek(hasBegun() ? m_wanted + ticks : 0);
}

void Playhead::seek(int tick) {
    if (m_state == State::blocked)
        return;
    if (tick < m_frontier)
        letGo();
    m_wanted = std::max(0, m_outcome ? std::min(tick, m_history.lastTick()) : tick);
    setState(State::paused);
    request();
}

void Playhead::restart() {
    m_outdated = false;
    dropRun();
    if (m_state != State::blocked)
        startRun();
}

void Playhead::keepScenario(bool isNewProject) {
    const std::vector<std::string> before = std::exchange(m_scenarioNames, namesOf(m_document.project().scenarios));
    if (!isNewProject && findNamed(m_document.project().scenarios, m_setup.scenario))
        return;
    if (const std::string* renamed = isNewProject ? nullptr : renamedTo(m_setup.scenario, before, m_scenarioNames))
        m_setup.scenario = *renamed;
    else
        m_setup.scenario = m_scenarioNames.empty() ? std::string() : m_scenarioNames.front();
    forgetInputs();
}

void Playhead::follow(const Change& change) {
    if (!change.affectsLogic())
        return;
    keepScenario(change.kind == Change::Kind::project);
    if (change.kind == Change::Kind::project) {
        m_breakpoints.resize(1);
        m_refusals.clear();
        m_seriesChoice.reset();
        m_availableSeries.clear();
        m_info = {};
        m_frame = {};
        restart();
        emit runChanged();
    } else {
        m_outdated = m_outdated || hasBegun();
        dropRun();
        if (m_state != State::blocked)
            m_restartTimer.start();
    }
    emit breakpointsChanged();
}

void Playhead::dropRun() {
    letGo();
    m_starting = false;
    ++m_generation;
    m_waiting = false;
    m_restartTimer.stop();
    m_wanted = 0;
    m_reached = 0;
    m_history = {};
    m_outcome.reset();
    // A run does not use the scenarios' tests, and trying another preset may well break one.
    Diagnostics errors;
    for (const Diagnostic& problem : m_document.problems().list())
        if (problem.severity == Severity::error && problem.place.part != "test")
            errors.error(problem.place, problem.message);
    m_blockage = toQt(errors.errorText());
    if (m_blockage.isEmpty() && m_document.project().scenarios.empty())
        m_blockage = tr("the project has no scenario");
    setState(m_blockage.isEmpty() ? State::ready : State::blocked);
    emit historyChanged();
    emit frameChanged();
}

void Playhead::startRun() {
    ++m_generation;
    m_restartTimer.stop();
    std::vector<std::string> watched;
    for (const Breakpoint& breakpoint : m_breakpoints)
        if (breakpoint.enabled && (&breakpoint != m_breakpoints.data() || hasEmergencies()))
            watched.push_back(breakpoint.expression);
    const int shown = m_state == State::paused ? m_wanted : 0;
    Project played = m_document.project();
    if (Scenario* scenario = findNamed(played.scenarios, m_setup.scenario); scenario && !m_inputs.empty())
        scenario->inputs.clear();
    m_starting = true;
    const auto job = [project = std::move(played), setup = m_setup, watched, shown, inputs = m_inputs,
                      series = m_seriesChoice](RunWorker& worker) {
        RunStart start = worker.start(project, setup, watched, series);
        return std::pair(std::move(start), worker.seek(shown, false, 0, inputs));
    };
    dispatch(job, [this](std::pair<RunStart, RunProgress> result) {
        m_starting = false;
        m_history = {};
        m_outcome.reset();
        m_refusals = std::move(result.first.refusedBreakpoints);
        if (!result.first.info || result.second.reports.empty()) {
            m_blockage = result.first.info ? tr("the scenario has no ticks") : toQt(result.first.failure);
            setState(State::blocked);
            emit frameChanged();
            return;
        }
        m_info = std::move(*result.first.info);
        m_availableSeries = std::move(result.first.series);
        adoptWorld(result.second);
        emit runChanged();
        emit breakpointsChanged();
        receive(std::move(result.second));
    });
}

void Playhead::cutRun(int tick) {
    // What is on its way belongs to the future that is dropped.
    ++m_generation;
    m_wanted = m_passed = m_frontier = tick;
    m_reached = 0;
    m_outcome.reset();
    const auto job = [tick](RunWorker& worker) {
        debug::RunInfo info = worker.cutAfter(tick);
        return std::pair(std::move(info), worker.seek(tick, false, 0, {}));
    };
    dispatch(job, [this, tick](std::pair<debug::RunInfo, RunProgress> result) {
        m_history.cutAfter(tick);
        m_info = std::move(result.first);
        adoptWorld(result.second);
        emit runChanged();
        emit historyChanged();
        receive(std::move(result.second));
    });
}

void Playhead::setState(State state) {
    m_state = state;
    if (hasBegun())
        m_outdated = false;
    if (state == State::playing)
        m_clock.start();
    else
        m_clock.stop();
    emit stateChanged();
}

void Playhead::startMoving(State motion) {
    if (isAtEnd())
        restart();
    if (m_state == State::blocked)
        return;
    pause();
    m_passed = hasBegun() ? m_wanted : -1;
    m_wanted = m_passed + 1;
    setState(motion);
    request();
}

void Playhead::request() {
    if (m_restartTimer.isActive())
        return startRun();
    if (m_waiting)
        return;
    const bool continuing = m_state == State::continuing;
    const int goal = continuing ? m_history.nextHitAfter(m_passed).value_or(std::numeric_limits<int>::max()) : m_wanted;
    if (!m_played.empty())
        m_frontier = std::max(m_frontier, goal);
    dispatch([goal, continuing, reach = m_reached,
              inputs = m_inputs](RunWorker& worker) { return worker.seek(goal, continuing, reach, inputs); },
             [this](RunProgress progress) { receive(std::move(progress)); });
}

bool Playhead::adoptWorld(RunProgress& progress) {
    const std::size_t known = m_info.entities.size();
    for (debug::TickReport& report : progress.reports)
        for (debug::EntityInfo& entity : std::exchange(report.spawned, {}))
            m_info.entities.push_back(std::move(entity));
    if (progress.frame)
        m_frame = *std::exchange(progress.frame, std::nullopt);
    m_frame.entities.resize(m_info.entities.size(), {.present = false});
    return m_info.entities.size() > known;
}

void Playhead::receive(RunProgress progress) {
    const bool grew = adoptWorld(progress);
    const bool first = m_history.lastTick() < 0;
    for (debug::TickReport& report : progress.reports)
        m_history.append(std::move(report));
    m_outcome = std::move(progress.outcome);
    if (m_state == State::continuing)
        m_wanted = tick();
    else if (m_outcome)
        m_wanted = std::min(m_wanted, m_history.lastTick());
    if (const int played = indexOfNamed(m_info.entities, m_played);
        played >= 0 && tick() >= m_frontier && (isAtEnd() || !m_frame.entities[played].mind))
        letGo();
    if (grew)
        emit spawned();
    // The first tick runs before the user asks for it, so it is news again when the run begins.
    if (first || !progress.reports.empty() || tick() == 0)
        emit historyChanged();
    emit frameChanged();
    if (isMoving() && m_wanted == tick())
        stopIfDue();
    if (m_state == State::continuing || m_wanted != tick() || (!m_outcome && m_history.lastTick() < m_reached))
        request();
}

void Playhead::stopIfDue() {
    const std::vector<debug::Hit> hits = tick() > m_passed ? m_history.hitsAt(tick()) : std::vector<debug::Hit>();
    if (hits.empty() && !isAtEnd())
        return;
    pause();
    if (!hits.empty())
        emit stoppedAt(hits.front());
}

} // namespace nerve::ui
