// Verdicts in words, and as JUnit XML.
#pragma once

#include "core/lab/test_runner.h"

namespace nerve::lab {

// For a POSIX shell, with `file` as the project. The first checks the failure again; the second, which only a breach
// in a scenario has, plays the run up to it.
std::string commandToRetest(const std::string& file, const Verdict& verdict);
std::string commandToReplay(const std::string& file, const Verdict& verdict);
// "seed 3, tick 12: expected ..., but ..."
std::string describe(const Breach& breach);
// The seed, the tick and the cause if there is a breach, a brain test's log, and the commands, each on a line. Unless
// it is to be whole, the log is cut to the lines around the breach.
std::vector<std::string> explainFailure(const std::string& file, const Verdict& verdict, bool wholeLog = false);
// What the brain of a brain test did.
std::vector<std::string> describeLog(const Verdict& verdict, bool whole);

// A suite for the brain tests, and one for each scenario.
std::string writeJunit(const std::string& file, const std::vector<Verdict>& verdicts);

} // namespace nerve::lab
