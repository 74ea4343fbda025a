// The options of the commands that run batches.
#pragma once

#include "core/batch/result.h"

namespace nerve::cli {

struct LabOptions {
    int runs = 100;
    int jobs = 0;
    batch::Shard shard;
    std::vector<batch::Axis> axes;
    std::vector<Measure> metrics;
    std::vector<std::string> shown;
    std::optional<std::vector<std::string>> ranked;
    std::optional<std::string> host;
    int hostSeconds = 60;
    std::string csv;
    std::string html;
    // Of a comparison:
    std::string other;
    std::array<sim::RunSetup, 2> sides;
    // Of tuning:
    std::vector<std::string> goals;
    std::vector<std::string> knobs;
    int attempts = 40;
    int confirmingRuns = 0;
    bool applies = false;
};

} // namespace nerve::cli
