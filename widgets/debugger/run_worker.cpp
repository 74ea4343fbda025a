#include "widgets/debugger/run_worker.h"

#include <QDeadlineTimer>

namespace nerve::ui {

RunStart RunWorker::start(const Project& project, const sim::RunSetup& setup,
                          const std::vector<std::string>& breakpoints, const SeriesChoice& series) {
    RunStart result;
    debug::Watching watching;
    Checked<debug::Recording> started = debug::Recording::start(project, setup, watching);
    if (started && !breakpoints.empty()) {
        // One at a time, so that a bad breakpoint is named and does not keep the project from running.
        for (const std::string& expression : breakpoints) {
            watching.breakpoints.push_back(expression);
            Checked<debug::Recording> watched = debug::Recording::start(project, setup, watching);
            if (watched) {
                started = std::move(watched);
                continue;
            }
            watching.breakpoints.pop_back();
            for (const Diagnostic& problem : watched.diagnostics.list())
                if (problem.severity == Severity::error)
                    result.refusedBreakpoints.emplace(expression, problem.message);
        }
    }
    m_recording = std::move(started.value);
    if (!m_recording) {
        result.failure = started.diagnostics.errorText();
        return result;
    }
    result.info = m_recording->info();
    result.series = m_recording->availableSeries();
    m_recording->watchSeries(namesToSample(chosenSeries(result.series, series)));
    return result;
}

RunProgress RunWorker::seek(int tick, bool stopAtHit, int reach) {
    constexpr int sliceMilliseconds = 40;
    const QDeadlineTimer slice(sliceMilliseconds);
    RunProgress progress;
    if (!m_recording)
        return progress;
    while (m_recording->tickCount() <= std::max(tick, reach) && !m_recording->finished()) {
        const debug::TickReport& report = progress.reports.emplace_back(m_recording->extend());
        if ((stopAtHit && !report.hits.empty()) || slice.hasExpired())
            break;
    }
    if (m_recording->tickCount() > 0)
        progress.frame = m_recording->frame(std::min(tick, m_recording->tickCount() - 1));
    if (m_recording->finished())
        progress.outcome = m_recording->outcome();
    return progress;
}

} // namespace nerve::ui
