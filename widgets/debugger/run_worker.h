// Holds the recording and does all simulation, on a thread of its own.
#pragma once

#include "widgets/debugger/series_choice.h"

#include <map>

namespace nerve::ui {

struct RunStart {
    std::optional<debug::RunInfo> info; // absent if the run cannot start
    SeriesList series;
    std::string failure;
    std::map<std::string, std::string> refusedBreakpoints; // expression to reason; the run goes without them
};

struct RunProgress {
    std::vector<debug::TickReport> reports; // of the ticks that ran for the first time
    std::optional<debug::Frame> frame;
    std::optional<sim::Outcome> outcome; // once the last tick has run
};

class RunWorker {
public:
    RunStart start(const Project& project, const sim::RunSetup& setup, const std::vector<std::string>& breakpoints,
                   const SeriesChoice& series);

    // Gives the frame at `tick`, or at the last tick that has run if it stops short: at the end, at a new hit if
    // asked to, or after a slice of time, so that a long run shows progress and can be interrupted.
    // Time allowing, it runs on to `reach`.
    RunProgress seek(int tick, bool stopAtHit, int reach);

private:
    std::optional<debug::Recording> m_recording;
};

} // namespace nerve::ui
