// How a run differs from its project, as lines that a user reads and types.
#pragma once

#include "core/base/diagnostic.h"
#include "core/sim/run_setup.h"

#include <QStringList>

namespace nerve::ui {

// "threshold = 0.5", "preset threat = legacy", "off main/flee" and "ticks 40".
QStringList changesOf(const sim::RunSetup& setup);
// Whether the names exist is found when the run is prepared.
Checked<sim::RunSetup> withChanges(sim::RunSetup setup, const QStringList& lines);

} // namespace nerve::ui
