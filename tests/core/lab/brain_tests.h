// Runs one brain test, given as text, in a small project.
#pragma once

#include "core/lab/test_report.h"
#include "tests/core/fixtures.h"

namespace nerve::test {

// `logic` and `members` are as for projectFrom(). The test is called `t`, and is of the kind `it`.
inline Project withBrainTest(const std::string& logic, const std::string& members) {
    return projectFrom(logic + ", `tests`: [{`name`: `t`, `kind`: `it`, `entities`: [`wolf`, `bear`], " + members +
                       "}]");
}

// Throws if the project has a problem.
inline lab::Verdict verdictOf(const Project& project, const lab::TestFilter& filter = {}) {
    std::vector<lab::Verdict> verdicts;
    std::string problems = problemsOf(project);
    if (problems.empty())
        problems =
            lab::runTests(project, filter, [&](const lab::Verdict& one) { verdicts.push_back(one); }).errorText();
    if (!problems.empty())
        throw std::runtime_error(problems);
    return verdicts.at(0);
}

// "0 walk starts | 2 walk succeeds"
inline std::string logOf(const lab::Verdict& verdict) {
    std::string text;
    for (const lab::LogLine& line : verdict.log)
        text += (text.empty() ? "" : " | ") + std::to_string(line.tick) + " " + line.text;
    return text;
}

// "4: it is false", or "holds".
inline std::string outcomeOf(const lab::Verdict& verdict) {
    return verdict.passed ? "holds" : std::to_string(verdict.breach.value().tick) + ": " + verdict.breach->cause;
}

} // namespace nerve::test
