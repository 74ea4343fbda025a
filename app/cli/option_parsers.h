// The options that several commands share.
#pragma once

#include "app/cli/commands.h"

#include <CLI/CLI.hpp>

namespace nerve::cli {

void addPairs(CLI::App& command, const std::string& name, const std::string& form, std::vector<sim::Override>& list,
              const std::string& help);
void addSet(CLI::App& command, Options& options, const std::string& help);
void addWholeNumber(CLI::App& command, const std::string& name, std::uint64_t most,
                    const std::function<void(std::uint64_t)>& take, const std::string& help, std::uint64_t least = 0);
void addRepeated(CLI::App& command, const std::string& name, const std::string& form,
                 const std::function<void(const std::string&)>& take, const std::string& help);
// The scenario, the seed, the limit of ticks, and what is set or switched.
void addSetup(CLI::App& command, Options& options);

// These are in lab_parsers.cpp.
void addBatchOptions(CLI::App& command, Options& options);
void addCompareOptions(CLI::App& command, Options& options);
void addTuneOptions(CLI::App& command, Options& options);
void addReportOptions(CLI::App& command, Options& options);

} // namespace nerve::cli
