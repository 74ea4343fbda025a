#include "widgets/debugger/run_worker.h"

#include "core/base/text.h"
#include "core/debug/recording_file.h"
#include "core/debug/replay.h"

namespace nerve::ui {
namespace {

// So that a long run shows progress and can be interrupted.
constexpr int sliceMilliseconds = 40;

// A lock's card says since when it is open.
void addLockKeys(const Project& project, const SeriesList& available, std::vector<std::string>& sampled) {
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            if (const std::string key(node.type == "lock" ? trim(settingText(node.settings["key"])) : "");
                findNamed(available, key) && std::ranges::count(sampled, key) == 0)
                sampled.push_back(key);
}

// An agent who is no longer in focus is no reason to go through the run again.
void watchUnlessCovered(debug::Recording& recording, debug::Watching wanted) {
    std::erase_if(*wanted.focus, [&](const std::string& name) {
        const int entity = indexOfNamed(recording.info().entities, name);
        return entity >= 0 && debug::isAlwaysRead(recording.info(), entity);
    });
    debug::Watching now = recording.watching();
    if (now.focus && std::ranges::all_of(*wanted.focus, [&](const std::string& name) {
            return std::ranges::count(*now.focus, name) > 0;
        }))
        now.focus = wanted.focus;
    if (now != wanted)
        recording.watch(wanted);
}

// One that an edit has made meaningless is refused, and the run goes on without it.
const debug::TickReport& extend(debug::Recording& recording, const std::vector<Input>& inputs, RunNews& news) {
    if (const int tick = recording.reach(); tick == recording.tickCount())
        for (const Input& input : inputs)
            if (input.tick == tick && std::ranges::count(recording.inputs(), input) == 0)
                recording.give(input);
    return news.reports.emplace_back(recording.extend());
}

} // namespace

std::string breakpointKey(const debug::Breakpoint& breakpoint) {
    return "breakpoint\n" + std::string(debug::infoOf(breakpoint.trigger).word) + debug::describe(breakpoint);
}

RunProgress RunWorker::advance(const RunOrder& order) {
    RunProgress progress;
    if (std::exchange(m_serial, order.serial) != order.serial && !start(order, progress))
        return progress;
    if (!recording())
        return progress;
    followBaseline(order, progress);
    if (order.cutAfter) {
        recording()->cutAfter(*order.cutAfter);
        if (order.baseline.kind == Baseline::unchanged && baseline())
            baseline()->cutAfter(*order.cutAfter);
    }
    followBranch(order, progress);
    followNotes(order, progress);
    progress.own.lastKept = recording()->tickCount() - 1;
    progress.baseline.lastKept = baseline() ? baseline()->tickCount() - 1 : -1;
    run(order, progress);
    return progress;
}

bool RunWorker::start(const RunOrder& order, RunProgress& progress) {
    debug::Script unchanged = order.script;
    unchanged.branch = {};
    Checked<debug::Recording> started = debug::Recording::start(unchanged, {});
    m_own = {std::move(started.value)};
    m_notes.reset();
    if (m_baselineWanted.kind == Baseline::unchanged)
        m_baselineWanted = {};
    progress.failure = started.diagnostics.errorText();
    progress.isNewRun = true;
    return recording() != nullptr;
}

void RunWorker::followBaseline(const RunOrder& order, RunProgress& progress) {
    if (std::exchange(m_baselineWanted, order.baseline) == order.baseline && order.baseline.kind != Baseline::none)
        return;
    m_baseline = {};
    if (order.baseline.kind == Baseline::kept) {
        m_baseline.recording = debug::Recording::start(*order.baseline.script, {}).value;
    } else if (order.baseline.kind == Baseline::unchanged) {
        m_baseline.recording = recording()->copy();
        baseline()->setBranch({});
        progress.baselineIsCopy = true;
    }
}

void RunWorker::followBranch(const RunOrder& order, RunProgress& progress) {
    const debug::Branch before = recording()->branch();
    if (before == order.script.branch)
        return;
    if (const Diagnostics problems = recording()->setBranch(order.script.branch); problems.hasErrors()) {
        progress.keptBranch = before;
        const Diagnostic& first = *std::ranges::find(problems.list(), Severity::error, &Diagnostic::severity);
        progress.branchFailure = first.place.section == "change" || first.place.section.empty()
                                     ? first.message
                                     : describe(first.place) + ": " + first.message;
    }
}

void RunWorker::followNotes(const RunOrder& order, RunProgress& progress) {
    debug::Recording& own = *recording();

    if (m_version != own.version() || m_notes != order.notes) {
        m_version = own.version();
        m_notes = order.notes;
        Watched& watched = progress.watched.emplace(Watched{own.availableSeries()});
        for (const std::string& key : unknownKeys(watched.series, order.notes.series)) {
            if (Checked<debug::SeriesInfo> series = own.seriesOf(key))
                watched.series.push_back(std::move(*series));
            else
                watched.refusals[key] = series.diagnostics.list().front().message;
        }
        for (const debug::Breakpoint& breakpoint : order.notes.breakpoints)
            watched.refusals[breakpointKey(breakpoint)] = own.refusalOf(breakpoint);
        for (const std::string& watch : order.notes.watches)
            watched.refusals[watchKey(watch)] = own.refusalOf(watch);
        m_watching = {.series = namesToSample(chosenSeries(watched.series, order.notes.series)),
                      .breakpoints = order.notes.breakpoints,
                      .watches = order.notes.watches,
                      .decisions = true};
        addLockKeys(order.script.latestProject(), watched.series, m_watching.series);
    }
    m_watching.focus = order.focus;
    m_watching.coverage = false;
    if (baseline())
        watchUnlessCovered(*baseline(), m_watching);
    m_watching.coverage = order.coverage;
    watchUnlessCovered(own, m_watching);
}

void RunWorker::run(const RunOrder& order, RunProgress& progress) {
    const QDeadlineTimer slice(sliceMilliseconds);
    debug::Recording& own = *recording();
    debug::Recording* other = baseline();
    const auto isOwnDue = [&] {
        return own.canExtend() && own.tickCount() <= std::max({order.tick, order.reach, own.reach() - 1});
    };
    const auto isOtherDue = [&] {
        return other && other->canExtend() &&
               other->tickCount() < std::max({own.tickCount(), order.reach + 1, other->reach()});
    };
    std::optional<int> hit;
    for (bool isFirst = true; (isFirst || !slice.hasExpired()) && ((!hit && isOwnDue()) || isOtherDue());
         isFirst = false) {
        if (!hit && isOwnDue()) {
            const debug::TickReport& report = extend(own, order.inputs, progress.own);
            if (order.stopAfter && report.tick > *order.stopAfter &&
                (std::ranges::any_of(report.hits, &debug::Hit::stops) ||
                 std::ranges::count(report.decisions, order.awaitedAgent, &debug::DecisionChange::agent) > 0))
                hit = report.tick;
        }
        if (isOtherDue())
            extend(*other, order.baseline.kind == Baseline::kept ? std::vector<Input>() : order.inputs,
                   progress.baseline);
    }
    progress.isBehind = isOtherDue() || (own.canExtend() && own.tickCount() <= std::max(order.reach, own.reach() - 1));
    // On the way to a hit, the playhead goes no further than the hits are known.
    const int furthest = order.stopAfter ? std::max(own.tickCount() - 1, *order.stopAfter) : order.tick;
    const int tick = std::min({hit.value_or(order.tick), furthest, own.reach() - 1});
    if (tick >= 0)
        progress.own.frame = own.frame(tick);
    if (other)
        progress.baseline.frame = other->bodies(tick);
    if (order.coverage)
        progress.coverage = own.coverage();
    if (order.script.tape)
        progress.mismatch = own.replay().strayedAt();
    else if (order.checks)
        progress.mismatch = debug::firstMismatch(*order.checks, own.replay().checks());
    tell(m_own, progress.own);
    tell(m_baseline, progress.baseline);
}

void RunWorker::tell(Run& run, RunNews& news) {
    if (!run.recording)
        return;
    const debug::RunInfo& info = run.recording->info();
    if (run.toldEntities.empty() ||
        !std::ranges::equal(run.toldEntities, info.entities, {}, {}, &debug::EntityInfo::name)) {
        run.toldEntities = namesOf(info.entities);
        news.info = info;
    }
    if (run.recording->finished())
        news.outcome = run.recording->outcome();
}

} // namespace nerve::ui
