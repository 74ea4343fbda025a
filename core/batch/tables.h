// A summary as tables of words, which the command line and the HTML report share.
#pragma once

#include "core/batch/summary.h"

namespace nerve::batch {

struct Table {
    std::string title;
    std::vector<std::vector<std::string>> rows; // the first has the headings
};

std::vector<Table> tablesOf(const Summary& summary, const std::vector<std::size_t>& metrics);
// Without rows if there are none.
Table findingsOf(const Summary& summary);
// "threshold from 0.5 to 1"
std::string describeStep(const Outline& outline, std::size_t arm);

} // namespace nerve::batch
