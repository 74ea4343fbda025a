// The lines of a results file.
#pragma once

#include "core/batch/result.h"

namespace nerve::batch {

inline constexpr std::string_view resultsFormatName = "nerve-results";

struct ResultsHeader {
    Outline outline;
    Shard shard;
};

Json toJson(const ResultsHeader& header);
Checked<ResultsHeader> headerFrom(const Json& json);
// "another project", "other seeds" and so on; empty if they are of one batch.
std::string differenceOf(const Outline& own, const Outline& other);

Json toJson(const RunResult& result);
// None if it does not fit the outline.
std::optional<RunResult> resultFrom(const Json& json, const Outline& outline);

std::string hexOf(std::uint64_t hash);

} // namespace nerve::batch
