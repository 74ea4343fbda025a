// Samples the numbers that plots and CSV files show.
#pragma once

#include "core/debug/probe.h"
#include "core/debug/recording.h"

namespace nerve::debug {

std::vector<SeriesInfo> listSeries(const Probe& probe);

// The series of the current tick, agent by agent.
std::vector<Sample> sampleSeries(Probe& probe, const Watching& watching);

} // namespace nerve::debug
