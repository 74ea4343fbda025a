// A batch's summary for other programs and other people.
#pragma once

#include "core/batch/summary.h"

namespace nerve::batch {

// "ambush, standoff: 200 seeds from 1"
std::string titleOf(const Outline& outline);
// The options with which `nerve run` and `nerve why` repeat one run, quoted for a shell.
std::string optionsOf(const Outline& outline, std::size_t arm, std::uint64_t seed);

Json toJson(const Summary& summary);
// A row for each arm and metric.
std::string writeCsv(const Summary& summary);
// One page without scripts or links, whose charts are SVG.
std::string writeHtml(const Summary& summary);

} // namespace nerve::batch
