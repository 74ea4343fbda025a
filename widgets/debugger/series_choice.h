// Which of a run's series are plotted: their names for the user, the defaults, and what must be sampled for them.
#pragma once

#include "core/debug/recording.h"

namespace nerve::ui {

using SeriesList = std::vector<debug::SeriesInfo>;
// Keys, in the order of their charts. Absent for the defaults.
using SeriesChoice = std::optional<std::vector<std::string>>;

inline constexpr const char* thresholdSeries = "threshold";

// An attribute or a variable that has a row for each of its members.
inline bool isEnumeration(const debug::SeriesInfo& series) {
    return series.perRow && series.assessment.empty();
}
// Its name; a column that shares its name with a summary is told apart as in "threat.rows.danger".
std::string seriesKey(const SeriesList& available, const debug::SeriesInfo& series);
// Keys that the run lacks are passed over.
SeriesList chosenSeries(const SeriesList& available, const SeriesChoice& choice);
// Those keys. They may be expressions.
std::vector<std::string> unknownKeys(const SeriesList& available, const SeriesChoice& choice);
// Whether it is a danger whose assessment compares it with the parameter `threshold`.
bool hasThreshold(const SeriesList& available, const debug::SeriesInfo& series);
// The names for Watching::series.
std::vector<std::string> namesToSample(const SeriesList& chosen);

} // namespace nerve::ui
