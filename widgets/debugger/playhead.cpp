#include "widgets/debugger/playhead.h"

#include "core/base/text.h"
#include "core/compile/unused_graphs.h"
#include "core/debug/capture/tape.h"
#include "widgets/document/document.h"
#include "widgets/document/list_edits.h"
#include "widgets/theme/plain_text.h"

namespace nerve::ui {
namespace {

constexpr double millisecondsPerTick = 200;
constexpr int typingPauseMilliseconds = 150;

void take(RunView& run, RunNews& news) {
    run.history.cutAfter(news.lastKept);
    for (debug::TickReport& report : news.reports)
        run.history.append(std::move(report));
    if (news.info)
        run.info = std::move(*news.info);
    if (news.frame)
        run.frame = std::move(*news.frame);
    if (const auto& ground = run.frame.ground; ground && (std::exchange(run.ground, ground) != ground || news.info)) {
        std::tie(run.info.width, run.info.height, run.info.walls, run.info.gaps) =
            std::tie(ground->width, ground->height, ground->walls, ground->gaps);
        run.info.shadows.assign(ground->walls.size(), false);
    }
    run.frame.entities.resize(run.info.entities.size(), {.present = false});
    run.outcome = std::move(news.outcome);
}

} // namespace

Playhead::Playhead(const Document& document)
    : m_document(document), m_notes{{{.trigger = debug::Trigger::emergencyBegins}}} {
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

void Playhead::setScenario(const std::string& name) {
    if (!std::exchange(m_followsTape, false) && name == m_setup.scenario)
        return;
    m_setup = {name, m_setup.seed};
    m_kept.reset();
    m_plottedAgents.clear();
    forgetBranch();
    forgetInputs();
    restart();
    emit branchChanged();
}

void Playhead::setSeed(std::uint64_t seed) {
    if (seed == m_setup.seed)
        return;
    m_setup.seed = seed;
    m_checks.reset();
    restart();
}

void Playhead::setSpeed(double factor) {
    m_clock.setInterval(static_cast<int>(millisecondsPerTick / factor));
}

void Playhead::play() {
    startMoving(State::playing);
}

void Playhead::continueToHit() {
    letGo();
    startMoving(State::continuing);
}

void Playhead::continueToDecision(int agent) {
    if (isAtEnd())
        return;
    letGo();
    startMoving(State::continuing, agent);
}

void Playhead::continueBack() {
    if (!hasBegun())
        return;
    pause();
    const std::optional<int> hit = history().lastHitBefore(m_wanted);
    seek(hit.value_or(0));
    if (hit)
        emit stoppedAt(history().hitsAt(*hit).front());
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
    if (isLive() && tick >= tape()->size())
        setBranch({});
    if (tick < m_frontier)
        letGo();
    m_wanted = std::max(0, outcome() ? std::min(tick, history().lastTick()) : tick);
    setState(State::paused);
    request();
    emit sought();
}

void Playhead::restart() {
    if (tape() && hasBegun())
        return seek(0);
    m_outdated = false;
    m_beforeEdit.reset();
    if (m_branch.rewrites.empty())
        m_project.reset();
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
        m_setup = {m_scenarioNames.empty() ? std::string() : m_scenarioNames.front(), m_setup.seed};
    forgetInputs();
}

void Playhead::followNewProject() {
    m_setup = {m_setup.scenario, m_setup.seed};
    m_followsTape = false;
    if (m_tape && m_tape->isClosed())
        m_tape.reset();
    m_notes = {{{.trigger = debug::Trigger::emergencyBegins}}};
    m_watched = {};
    m_plottedAgents.clear();
    m_kept.reset();
    m_run = RunView();
    forgetBranch();
    restart();
    emit runChanged();
}

void Playhead::follow(const Change& change) {
    if (!change.affectsLogic())
        return;
    keepScenario(change.kind == Change::Kind::project);
    if (change.kind == Change::Kind::project) {
        followNewProject();
    } else if (isLive() || (tape() && change.kind == Change::Kind::scenario)) {
        return;
    } else if (m_isAsCaptured = false; (change.kind == Change::Kind::parameter || tape()) && hasBegun() &&
                                       m_branch.rewrites.empty() && findBlockage().isEmpty()) {
        // Tuning keeps its place: the run is repeated, and the views show the old one until the new one is there.
        pause();
        letGo();
        m_reached = std::max(m_reached, history().lastTick());
        m_project.reset();
        m_checks.reset();
        ++m_serial;
        m_starting = true;
        reorder();
    } else {
        if (hasBegun() && m_project && !tape())
            m_beforeEdit = {m_project, m_branch, info().scenario, tick()};
        if (change.kind == Change::Kind::scenario)
            m_beforeEdit.reset();
        m_outdated = m_outdated || hasBegun();
        forgetBranch();
        dropRun();
        if (m_state != State::blocked)
            m_restartTimer.start();
    }
    emit notesChanged();
    emit branchChanged();
}

QString Playhead::findBlockage() const {
    if (tape() && m_isAsCaptured)
        return {};
    // A run does not use the scenarios' tests, and trying another preset may well break one.
    Diagnostics errors;
    for (const Diagnostic& problem : m_document.problems().list())
        if (problem.severity == Severity::error && problem.place.part != "test" &&
            !compile::isInUnusedGraph(problem.place, m_document.problems()))
            errors.error(problem.place, problem.message);
    return !errors.hasErrors() && !tape() && m_document.project().scenarios.empty() ? tr("the project has no scenario")
                                                                                    : toQt(errors.errorText());
}

void Playhead::dropRun() {
    letGo();
    m_starting = m_waiting = m_isStale = false;
    ++m_generation;
    m_restartTimer.stop();
    m_wanted = m_reached = 0;
    m_cutAfter.reset();
    m_strayedAt.reset();
    m_run.history = debug::History();
    m_run.outcome.reset();
    // One that was kept starts afresh too, as news of it may just have been dropped.
    m_baselineRun.reset();
    if (m_kept)
        m_kept = std::make_shared<const debug::Script>(*m_kept);
    if (m_coverage)
        m_coverage->clear();
    m_blockage = findBlockage();
    setState(m_blockage.isEmpty() ? State::ready : State::blocked);
    emit historyCut();
    emit historyChanged();
    emit frameChanged();
}

void Playhead::startRun() {
    m_restartTimer.stop();
    ++m_serial;
    m_starting = true;
    reorder();
}

void Playhead::setState(State state) {
    m_state = state;
    m_awaitedAgent = -1;
    if (hasBegun()) {
        m_outdated = false;
        m_beforeEdit.reset();
    }
    if (state == State::playing)
        m_clock.start();
    else
        m_clock.stop();
    emit stateChanged();
}

void Playhead::startMoving(State motion, int awaitedAgent) {
    if (isAtEnd())
        restart();
    if (m_state == State::blocked)
        return;
    // A running game knows nothing of a what-if, and what it goes on to do must be shown as it is.
    if (isLive())
        setBranch({});
    pause();
    m_passed = hasBegun() ? m_wanted : -1;
    m_wanted = m_passed + 1;
    setState(motion);
    m_awaitedAgent = awaitedAgent;
    request();
}

void Playhead::reorder() {
    m_isStale = true;
    if (!m_restartTimer.isActive())
        request();
}

std::optional<int> Playhead::nextStop() const {
    const std::optional<int> hit = history().nextHitAfter(m_passed);
    const std::optional<int> decision = history().nextDecisionAfter(m_awaitedAgent, m_passed);
    return hit && decision ? std::min(hit, decision) : hit ? hit : decision;
}

debug::Script Playhead::scriptOf(std::shared_ptr<const Project> project) const {
    return {std::move(project), m_setup, m_branch, tape() ? m_tape : nullptr, tape() && m_isAsCaptured};
}

RunOrder Playhead::makeOrder() {
    if (!m_project)
        m_project = m_inputs.empty() ? std::make_shared<const Project>(m_document.project())
                                     : debug::withInputs(m_document.project(), m_setup.scenario, {});
    RunOrder order{m_serial,
                   scriptOf(m_project),
                   baselineWanted(),
                   m_notes,
                   m_plottedAgents,
                   m_coverage.has_value(),
                   std::exchange(m_cutAfter, std::nullopt),
                   m_inputs,
                   m_checks,
                   m_wanted,
                   std::nullopt,
                   m_reached};
    order.focus.push_back(m_selectedAgent);
    // They are nothing to the run.
    order.notes.bookmarks.clear();
    if (m_state == State::continuing) {
        order.tick = nextStop().value_or(std::numeric_limits<int>::max() - 1);
        order.stopAfter = m_passed;
        order.awaitedAgent = m_awaitedAgent;
    }
    if (!m_played.empty())
        m_frontier = std::max(m_frontier, order.tick);
    return order;
}

void Playhead::request() {
    if (m_restartTimer.isActive())
        return startRun();
    if (m_waiting || m_state == State::blocked || m_serial == 0)
        return;
    m_waiting = true;
    m_isStale = false;
    inspect(
        this, [order = makeOrder()](RunWorker& worker) { return worker.advance(order); },
        [this, serial = m_serial, branch = m_branch](RunProgress progress) {
            m_waiting = false;
            m_starting = m_starting && serial != m_serial;
            if (progress.keptBranch && branch == m_branch) {
                // An edit that cannot take over leaves nothing to go on with.
                const bool losesEdit = branch.rewrites != progress.keptBranch->rewrites;
                m_branch = std::move(*progress.keptBranch);
                if (losesEdit)
                    restart();
                m_isStale = true;
                emit branchChanged();
                emit noticed(tr("The change was refused"), toQt(progress.branchFailure));
                if (losesEdit)
                    return;
            }
            receive(std::move(progress));
        });
}

void Playhead::adopt(RunProgress& progress) {
    const bool hadBaseline = m_baselineRun.has_value();
    if (progress.baselineIsCopy)
        m_baselineRun = progress.isNewRun ? RunView() : m_run;
    else if (!progress.baseline.frame)
        m_baselineRun.reset();
    else if (!m_baselineRun)
        m_baselineRun.emplace();
    if (m_baselineRun)
        take(*m_baselineRun, progress.baseline);

    const std::vector<debug::EntityInfo>& known = info().entities;
    const std::vector<debug::EntityInfo>& now = progress.own.info ? progress.own.info->entities : known;
    const bool keepsEntities =
        now.size() >= known.size() && std::equal(known.begin(), known.end(), now.begin(),
                                                 [](const auto& a, const auto& b) { return a.name == b.name; });
    const bool grows = now.size() > known.size();
    const bool isCut = progress.own.lastKept < history().lastTick();
    const bool isNews = isCut || !progress.own.reports.empty() || !progress.baseline.reports.empty() ||
                        hadBaseline != m_baselineRun.has_value();
    // What is on its way belongs to a future that is about to be dropped.
    if (m_cutAfter)
        progress.own.frame.reset();
    take(m_run, progress.own);
    if (progress.watched)
        m_watched = std::move(*progress.watched);
    if (m_coverage && progress.coverage)
        m_coverage = std::move(progress.coverage);

    if (progress.isNewRun || !keepsEntities)
        emit runChanged();
    else if (grows)
        emit spawned();
    if (progress.watched)
        emit notesChanged();
    if (isCut)
        emit historyCut();
    // The first tick runs before the user asks for it, so it is news again when the run begins.
    if (isNews || progress.watched || tick() == 0)
        emit historyChanged();
    if (hadBaseline != m_baselineRun.has_value())
        emit branchChanged();
}

void Playhead::receive(RunProgress progress) {
    if (!progress.own.frame) {
        if (m_starting)
            return request();
        m_blockage = progress.failure.empty() ? tr("the scenario has no ticks") : toQt(progress.failure);
        setState(State::blocked);
        emit frameChanged();
        return;
    }
    if (m_cutAfter)
        progress.own.outcome.reset();
    if (m_state == State::continuing)
        m_wanted = progress.own.frame->tick;
    else if (const auto& reports = progress.own.reports; progress.own.outcome && !m_isStale)
        m_wanted = std::min(m_wanted, reports.empty() ? progress.own.lastKept : reports.back().tick);
    // Those who hear of it may ask for more, which waits until all have heard.
    m_waiting = true;
    const int generation = m_generation;
    adopt(progress);
    if (generation != m_generation)
        return;
    m_waiting = false;
    if (tape())
        m_strayedAt = progress.mismatch;
    else if (progress.mismatch && std::exchange(m_checks, nullptr))
        emit noticed(tr("Not as recorded"),
                     tr("From tick %1 on, this Nerve does not repeat the recorded run.").arg(*progress.mismatch));
    if (const int played = indexOfNamed(info().entities, m_played);
        played >= 0 && !m_cutAfter && tick() >= m_frontier && (isAtEnd() || !frame().entities[played].mind))
        letGo();
    emit frameChanged();
    if (isMoving() && m_wanted == tick() && !m_cutAfter)
        stopIfDue();
    const bool wantsMore = m_state == State::continuing || m_wanted != tick();
    if ((wantsMore && (m_wanted < tick() || !awaitsGame())) || m_isStale || progress.isBehind)
        request();
}

void Playhead::stopIfDue() {
    const std::vector<debug::Hit> hits = tick() > m_passed ? history().hitsAt(tick()) : std::vector<debug::Hit>();
    if (hits.empty() && !isAtEnd() && (m_awaitedAgent < 0 || nextStop() != tick()))
        return;
    pause();
    if (!hits.empty())
        emit stoppedAt(hits.front());
}

} // namespace nerve::ui
