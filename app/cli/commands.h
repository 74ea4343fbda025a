// The commands of `nerve`. Each gives the exit status.
#pragma once

#include "app/cli/lab_options.h"
#include "core/debug/breakpoint.h"
#include "core/sim/run_setup.h"

namespace nerve::cli {

enum ExitStatus { fine = 0, invalidInput = 1, testFailed = 1, wrongUsage = 2, interrupted = 130 };

struct Options {
    std::string input;              // the project, the table or the expression
    std::vector<std::string> files; // in its place, for a command that takes several
    std::string output;
    std::string exportFormat;
    std::string save;
    std::optional<std::string> against;
    std::string model;
    std::vector<debug::Breakpoint> breakpoints;
    debug::Breakpoint forEachBreakpoint; // only its agents, condition, hit count and whether it logs
    std::vector<sim::Alteration> alterations;
    std::string record;
    std::string agent;
    std::optional<int> tick;
    std::string node;
    int depth = 0;
    sim::RunSetup setup;
    std::string test;
    std::string variant;
    std::optional<std::uint64_t> onlySeed;
    std::optional<std::string> leaves;
    int dryTicks = 10;
    std::int64_t step = 1;
    LabOptions lab;
    bool json = false;
    bool log = false;
    bool strict = false;
    bool checkOnly = false;
    bool forGit = false;
    bool isVocabulary = false;
    bool isOfExport = false;
    bool force = false;
};

int check(const Options& options);
int format(const Options& options);
int diff(const Options& options);
int mergeDriver(const Options& options);
int resolve(const Options& options);
int exportProject(const Options& options);
int importProject(const Options& options);
int importVocabulary(const Options& options);
int dryRun(const Options& options);
int eval(const Options& options);
int assess(const Options& options);
int run(const Options& options);
int why(const Options& options);
int replay(const Options& options);
int test(const Options& options);
int runBatch(const Options& options);
int compare(const Options& options);
int merge(const Options& options);
int tune(const Options& options);

} // namespace nerve::cli
