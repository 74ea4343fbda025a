// The charts of the HTML report.
#pragma once

#include "core/batch/summary.h"

namespace nerve::batch {

// For HTML and SVG, in attributes too.
std::string escapeMarkup(std::string_view text);

// Along the first axis, a curve with its band for each value of the second.
std::string drawCurves(const Summary& summary, std::size_t metric);
// It needs two axes.
std::string drawHeatMap(const Summary& summary, std::size_t metric);

struct Bar {
    std::string label;
    Estimate estimate;
};

// Each with its interval, from 0.
std::string drawBars(const std::vector<Bar>& bars, Unit unit, bool areDifferences);

} // namespace nerve::batch
