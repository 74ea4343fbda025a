#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/includes/join.h"
#include "core/lab/check.h"
#include "core/lab/test_report.h"

#include <fmt/format.h>

#include <iostream>

namespace nerve::cli {
namespace {

void print(const Options& options, const lab::Verdict& verdict) {
    const std::string variant = verdict.name == lab::asWritten ? "" : " [" + verdict.name + "]";
    std::cout << printable(fmt::format("{}  {} / {}{}: {}", verdict.passed ? "pass" : "FAIL", verdict.subject(),
                                       verdict.test, variant, verdict.summary))
              << '\n';
    std::vector<std::string> details;
    if (!verdict.passed)
        details = lab::explainFailure(options.input, verdict, options.log);
    else if (options.log && verdict.isOfBrain())
        details = lab::describeLog(verdict, true);
    else if (options.log && verdict.breach)
        details = {lab::describe(*verdict.breach)};
    for (const std::string& line : details)
        std::cout << "      " << printable(line) << '\n';
    std::cout.flush();
}

Json toJson(const std::string& file, const lab::Verdict& verdict) {
    Json json;
    json.set(verdict.isOfBrain() ? "kind" : "scenario", verdict.subject())
        .set("test", verdict.test)
        .set(verdict.isComparison ? "comparison" : "variant", verdict.name);
    json.set("passed", verdict.passed)
        .set("seeds", verdict.seeds)
        .set("held", verdict.held)
        .set("summary", verdict.summary);
    if (const std::optional<lab::Breach>& breach = verdict.breach) {
        Json found;
        found.set("seed", Json::number(static_cast<double>(breach->seed), std::to_string(breach->seed)))
            .set("tick", breach->tick)
            .set("expectation", breach->expectation)
            .set("cause", breach->cause);
        if (!verdict.isOfBrain())
            found.set("replay", lab::commandToReplay(file, verdict));
        json.set("breach", std::move(found));
    }
    if (verdict.isOfBrain() && !verdict.passed) {
        Json log = Json::array();
        for (const lab::LogLine& line : verdict.log)
            log.push(Json().set("tick", line.tick).set("text", line.text));
        json.set("log", std::move(log));
    }
    if (!verdict.passed)
        json.set("command", lab::commandToRetest(file, verdict));
    return json;
}

} // namespace

int test(const Options& options) {
    const Checked<Project> project = loadWholeProject(options.input);
    if (!report(project.diagnostics) || !report(checkProject(*project), options.input) ||
        (!options.output.empty() && !sparesProjects(options.output)))
        return invalidInput;
    std::vector<lab::Verdict> verdicts;
    const lab::TestFilter filter{options.setup.scenario, options.test, options.variant, options.onlySeed};
    const Diagnostics problems = lab::runTests(*project, filter, [&](const lab::Verdict& verdict) {
        verdicts.push_back(verdict);
        if (!options.json)
            print(options, verdict);
    });
    if (!report(problems, options.input))
        return invalidInput;
    const auto passed = static_cast<int>(
        std::count_if(verdicts.begin(), verdicts.end(), [](const lab::Verdict& verdict) { return verdict.passed; }));
    const int failed = static_cast<int>(verdicts.size()) - passed;
    if (options.json) {
        Json results = Json::array();
        for (const lab::Verdict& verdict : verdicts)
            results.push(toJson(options.input, verdict));
        printJson(Json().set("passed", passed).set("failed", failed).set("results", std::move(results)));
    } else {
        std::cout << (verdicts.empty() ? "there are no tests to run\n"
                                       : fmt::format("\n{} passed, {} failed\n", passed, failed));
    }
    if (!options.output.empty() && !report(writeFile(options.output, lab::writeJunit(options.input, verdicts))))
        return invalidInput;
    return failed > 0 ? testFailed : fine;
}

} // namespace nerve::cli
