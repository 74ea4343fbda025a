// A batch's results on disk, a line for each run, so that they stream, resume and merge. docs/lab.md has the format.
#pragma once

#include "core/batch/summary.h"

#include <fstream>
#include <functional>

namespace nerve::batch {

inline constexpr int resultsVersion = 1;

bool holdsResults(const std::string& path);

class ResultsWriter {
public:
    // If the file holds the start of this very shard, `take` hears those runs and the rest will follow them. A file
    // that holds anything else is refused; with `replaces`, other results are not, and nothing is resumed.
    static Checked<ResultsWriter> open(const std::string& path, const Outline& outline, Shard shard, bool replaces,
                                       const std::function<void(const RunResult&)>& take);

    // Each is on its way to the disk on return.
    Diagnostics add(const RunResult& result);

private:
    explicit ResultsWriter(std::string path) : m_path(std::move(path)) {}
    Diagnostics write(const std::string& line);

    std::string m_path;
    std::ofstream m_file;
};

// The files must be all the shards of one batch, each once and whole. With `output`, that gets them as one.
Checked<Summary> mergeResults(const std::vector<std::string>& paths, const std::string& output = {},
                              bool replaces = false);

} // namespace nerve::batch
