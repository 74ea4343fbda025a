#include "core/lab/test_report.h"

#include "core/base/text.h"
#include "core/lab/command_words.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace nerve::lab {
namespace {

// XML cannot hold control characters, not even as references.
std::string xmlText(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
    return text;
}

void addCase(pugi::xml_node suite, const std::string& file, const Verdict& verdict) {
    pugi::xml_node added = suite.append_child("testcase");
    added.append_attribute("classname") = xmlText(verdict.subject()).c_str();
    added.append_attribute("name") =
        xmlText(verdict.name == asWritten ? verdict.test : verdict.test + " [" + verdict.name + "]").c_str();
    added.append_attribute("time") = fmt::format("{:.3f}", verdict.seconds).c_str();
    if (verdict.passed)
        return;
    pugi::xml_node failure = added.append_child("failure");
    failure.append_attribute("message") = xmlText(verdict.summary).c_str();
    failure.text() = xmlText(join(explainFailure(file, verdict), "\n")).c_str();
}

void countInto(pugi::xml_node node, const Verdict& verdict) {
    for (const auto& [name, amount] : {std::pair("tests", 1), {"failures", verdict.passed ? 0 : 1}})
        node.attribute(name) = node.attribute(name).as_int() + amount;
}

pugi::xml_node addGroup(pugi::xml_node parent, const char* tag, const std::string& name) {
    pugi::xml_node group = parent.append_child(tag);
    group.append_attribute("name") = xmlText(name).c_str();
    for (const char* count : {"tests", "failures", "errors"})
        group.append_attribute(count) = 0;
    return group;
}

} // namespace

std::string commandToRetest(const std::string& file, const Verdict& verdict) {
    if (verdict.isOfBrain())
        return "nerve test " + shellWord(file) + shellOption("test", verdict.test) +
               (verdict.breach ? shellOption("seed", std::to_string(verdict.breach->seed)) : "");
    std::string command =
        "nerve test " + shellWord(file) + shellOption("scenario", verdict.scenario) + shellOption("test", verdict.test);
    if (!verdict.isComparison)
        command += shellOption("variant", verdict.name);
    return verdict.breach && !verdict.shouldFail ? command + shellOption("seed", std::to_string(verdict.breach->seed))
                                                 : command;
}

std::string commandToReplay(const std::string& file, const Verdict& verdict) {
    return "nerve run " + shellWord(file) + shellOption("scenario", verdict.scenario) +
           shellOption("seed", std::to_string(verdict.breach->seed)) +
           shellOption("ticks", std::to_string(verdict.breach->tick + 1)) + shellOptionsOf(verdict.setup) + " --log";
}

std::string describe(const Breach& breach) {
    return fmt::format("seed {}, tick {}: expected {}, but {}", breach.seed, breach.tick, breach.expectation,
                       breach.cause);
}

std::vector<std::string> describeLog(const Verdict& verdict, bool whole) {
    constexpr std::ptrdiff_t linesBefore = 15;
    constexpr std::ptrdiff_t linesAfter = 5;
    const std::vector<LogLine>& log = verdict.log;
    if (log.empty())
        return {"  the brain starts no action"};
    auto first = log.begin();
    auto last = log.end();
    if (!whole && verdict.breach) {
        const auto breach =
            std::partition_point(first, last, [&](const LogLine& line) { return line.tick <= verdict.breach->tick; });
        first = breach - std::min(linesBefore, breach - first);
        last = breach + std::min(linesAfter, last - breach);
    }
    std::vector<std::string> lines;
    if (first != log.begin())
        lines.push_back(fmt::format("  ({} earlier; --verbose lists all)", first - log.begin()));
    for (auto line = first; line != last; ++line)
        lines.push_back(fmt::format("  tick {}: {}", line->tick, line->text));
    if (last != log.end())
        lines.push_back(fmt::format("  ({} later; --verbose lists all)", log.end() - last));
    return lines;
}

std::vector<std::string> explainFailure(const std::string& file, const Verdict& verdict, bool wholeLog) {
    if (verdict.isOfBrain() && verdict.breach) {
        std::vector<std::string> lines = describeLog(verdict, wholeLog);
        lines.insert(lines.begin(), describe(*verdict.breach));
        lines.push_back("again:  " + commandToRetest(file, verdict));
        return lines;
    }
    if (!verdict.breach || verdict.shouldFail)
        return {"again:  " + commandToRetest(file, verdict)};
    return {describe(*verdict.breach), "again:  " + commandToRetest(file, verdict),
            "replay: " + commandToReplay(file, verdict)};
}

std::string writeJunit(const std::string& file, const std::vector<Verdict>& verdicts) {
    pugi::xml_document document;
    const pugi::xml_node all = addGroup(document, "testsuites", file);
    pugi::xml_node suite;
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        if (i == 0 || verdicts[i].scenario != verdicts[i - 1].scenario)
            suite = addGroup(all, "testsuite", verdicts[i].isOfBrain() ? "brain tests" : verdicts[i].scenario);
        addCase(suite, file, verdicts[i]);
        countInto(suite, verdicts[i]);
        countInto(all, verdicts[i]);
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace nerve::lab
