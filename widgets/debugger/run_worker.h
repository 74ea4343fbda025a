// Holds the recording and does all simulation, on a thread of its own.
#pragma once

#include "core/debug/recording.h"

#include <map>

namespace nerve::ui {

// The series that the panels show.
inline constexpr const char* dangerSeries = "threat.danger";
inline constexpr const char* prioritySeries = "threat.priority";
inline constexpr const char* emergencySeries = "threat.emergency";
inline constexpr const char* salienceSeries = "salience";
inline constexpr const char* thresholdSeries = "threshold";

struct RunStart {
    std::optional<debug::RunInfo> info; // absent if the run cannot start
    std::string failure;
    std::map<std::string, std::string> refusedBreakpoints; // expression to reason; the run goes without them
};

struct RunProgress {
    std::vector<debug::TickReport> reports; // of the ticks that ran for the first time
    debug::Frame frame;
    std::optional<sim::Outcome> outcome; // once the last tick has run
};

class RunWorker {
public:
    RunStart start(const Project& project, const sim::RunSetup& setup, const std::vector<std::string>& breakpoints);

    // Gives the frame at `tick`, or at the last tick that has run if it stops short: at the end, at a new hit if
    // asked to, or after a slice of time, so that a long run shows progress and can be interrupted.
    RunProgress seek(int tick, bool stopAtHit);

private:
    std::optional<debug::Recording> m_recording;
};

} // namespace nerve::ui
