// `nerve why` and `nerve replay`.
#include "app/cli/output.h"
#include "app/cli/run_source.h"
#include "core/base/json_list.h"
#include "core/base/text.h"
#include "core/debug/breakpoint_check.h"
#include "core/debug/changed_call.h"
#include "core/debug/comparison.h"
#include "core/debug/why/flips.h"
#include "core/includes/join.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <iostream>
#include <set>
#include <utility>

namespace nerve::cli {
namespace {

Json toJson(const debug::ChangedCall& call) {
    return Json().set("tick", call.tick).set("agent", call.agent).set("before", call.first).set("after", call.second);
}

using debug::Explanation;
using debug::Reason;

constexpr std::string_view resultWords[] = {"success", "failure", "running", "skipped", "aborted"};
constexpr std::string_view resultMarks[] = {"✓", "✗", "▶", "–", "■"};

// A formula that several lines rest on opens only at the first.
class Printer {
public:
    Printer(const Explanation& explanation, int depth) : m_explanation(explanation), m_depth(depth) {}

    void print(int index, int level = 0) {
        const Reason& reason = m_explanation.reasons[index];
        const std::string indent(static_cast<std::size_t>(level) * 4, ' ');
        std::cout << printable(fmt::format("{}{} {}{}", indent,
                                           reason.result ? resultMarks[static_cast<int>(*reason.result)] : "·",
                                           reason.title, reason.detail.empty() ? "" : "  —  " + reason.detail))
                  << '\n';
        for (const int part : partsOf(index, level))
            print(part, level + 1);
    }

    Json toJson(int index, int level = 0) {
        const Reason& reason = m_explanation.reasons[index];
        Json json = Json().set("title", reason.title).set("detail", reason.detail);
        if (reason.result)
            json.set("result", resultWords[static_cast<int>(*reason.result)]);
        if (!reason.node.empty())
            json.set("node", reason.graph + '/' + reason.node);
        Json parts;
        for (const int part : partsOf(index, level))
            parts.push(toJson(part, level + 1));
        return parts.isNull() ? json : json.set("parts", parts);
    }

    Json toJson(const std::vector<int>& indices) {
        Json list = Json::array();
        for (const int index : indices)
            list.push(toJson(index));
        return list;
    }

private:
    std::span<const int> partsOf(int index, int level) {
        const Reason& reason = m_explanation.reasons[index];
        const auto isNode = [&](int part) { return !m_explanation.reasons[part].node.empty(); };
        // A reasoner's choices and their considerations always show.
        const bool opens = level < m_depth || std::ranges::any_of(reason.parts, isNode) ||
                           (level == 0 && reason.title.starts_with("Danger "));
        return opens && m_opened.insert(index).second ? std::span(reason.parts) : std::span<const int>();
    }

    const Explanation& m_explanation;
    int m_depth;
    std::set<int> m_opened;
};

std::vector<debug::Flip> flipsOf(debug::Recording& recording, const Explanation& explanation) {
    std::vector<debug::Flip> flips;
    for (const debug::Lever& lever :
         std::span(explanation.levers).first(std::min(explanation.levers.size(), debug::mostLeversTried)))
        if (std::optional<debug::Flip> flip = debug::findFlip(recording.replay(), explanation, lever, true))
            flips.push_back(std::move(*flip));
    debug::sortFlips(flips);
    return flips;
}

std::string optionOf(const sim::Alteration& alteration) {
    return fmt::format("{}:{}.{}={}", alteration.tick, alteration.agent, alteration.name, alteration.value);
}

Json toJson(const Explanation& explanation, int depth) {
    Printer printer(explanation, depth);
    Json rejected = Json::array();
    for (const debug::Rejection& each : explanation.rejected)
        rejected.push(Json().set("name", each.name).set("reason", each.reason).set("node", each.node));
    const debug::Decision& decision = explanation.decision;
    Json json = Json()
                    .set("chosen", decision.text())
                    .set("node", decision.isIdle() ? Json() : Json(decision.graph + '/' + decision.node))
                    .set("paths", jsonListOf(explanation.paths))
                    .set("rejected", rejected);
    if (explanation.answer >= 0)
        json.set("why_not", printer.toJson(explanation.answer));
    return json.set("steps", printer.toJson(explanation.steps))
        .set("assessments", printer.toJson(explanation.assessments));
}

void printSteps(const Explanation& explanation, int depth) {
    Printer printer(explanation, depth);
    for (const std::string& path : explanation.paths)
        std::cout << printable("path: " + path) << '\n';
    if (explanation.answer >= 0) {
        std::cout << (explanation.isAnsweredNodeIdle ? "\nWhy not?\n" : "\nThe node that you asked about:\n");
        printer.print(explanation.answer);
    }
    std::cout << '\n';
    for (const int step : explanation.steps)
        printer.print(step);
    for (const int assessment : explanation.assessments)
        if (depth > 0 || !explanation.reasons[assessment].detail.empty())
            printer.print(assessment);
}

int fail(const Options& options, const std::string& message) {
    Diagnostics diagnostics;
    diagnostics.error({}, message);
    report(diagnostics, options.input);
    return invalidInput;
}

std::string faultOfNode(const Project& project, const std::string& name) {
    const std::vector<std::string> known = debug::nodeNamesLike(project, name);
    return name.empty() || std::ranges::count(known, name) > 0 ? std::string() : noSuch("node", name, known);
}

debug::History runTo(debug::Recording& recording, int ticks) {
    debug::History history;
    while (recording.tickCount() < ticks && !recording.finished())
        history.append(recording.extend());
    return history;
}

// One side of a divergence.
Json explainSide(const Options& options, debug::Recording& recording, const debug::Divergence& divergence,
                 const char* heading) {
    const int agent = indexOfNamed(recording.info().entities, divergence.agent);
    const Explanation explanation = agent < 0 ? Explanation{.silence = divergence.agent + " is not in this run"}
                                              : debug::explain(recording.replay(), {divergence.tick, agent});
    if (options.json)
        return explanation.silence.empty() ? toJson(explanation, options.depth)
                                           : Json().set("chosen", Json()).set("reason", explanation.silence);
    std::cout << printable(fmt::format("{}: {}", heading,
                                       explanation.silence.empty() ? explanation.decision.text() : explanation.silence))
              << '\n';
    printSteps(explanation, options.depth);
    std::cout << '\n';
    return {};
}

} // namespace

int why(const Options& options) {
    const std::optional<debug::SavedRun> saved = loadRun(options);
    std::optional<debug::Recording> recording =
        saved ? startRun(options, saved->script, {.decisions = true}) : std::nullopt;
    if (!recording)
        return invalidInput;
    const std::string name = options.agent.empty() ? saved->agent : options.agent;
    if (saved->checks.empty() && (name.empty() || !options.tick)) {
        std::cerr << "error: --agent and --tick are required, unless a recording gives them\n";
        return wrongUsage;
    }
    if (name.empty()) {
        std::cerr << "error: this recording stands at no agent; name one with --agent\n";
        return wrongUsage;
    }
    if (const std::string fault = faultOfNode(saved->script.latestProject(), options.node); !fault.empty())
        return fail(options, fault);
    const int tick = options.tick.value_or(saved->tick);
    const debug::History history = runTo(*recording, tick + 1);
    checkAgainst(*saved, *recording, options);
    warnOfLateChanges(*recording, options);
    if (recording->tickCount() <= tick)
        return fail(options, fmt::format("the run ends at tick {}: {}", recording->tickCount() - 1,
                                         describe(recording->outcome())));
    const int agent = indexOfNamed(recording->info().entities, name);
    if (agent < 0)
        return fail(options, noSuch("agent", name, namesOf(recording->info().entities)));
    const Explanation explanation = debug::explain(recording->replay(), {tick, agent, options.node});
    if (!explanation.silence.empty())
        return fail(options, fmt::format("there is no decision at tick {}: {}", tick, explanation.silence));
    const std::vector<debug::Flip> flips = flipsOf(*recording, explanation);
    const std::string past = debug::describePast(history, agent, tick);
    if (options.json) {
        Json changes = Json::array();
        for (const debug::Flip& flip : flips)
            changes.push(Json()
                             .set("agent", flip.alteration.agent)
                             .set("name", flip.alteration.name)
                             .set("now", flip.number ? Json(*flip.lever.value.number) : Json(flip.lever.value.text))
                             .set("value", flip.number ? Json(*flip.number) : Json(flip.alteration.value))
                             .set("chosen", flip.decision.text())
                             .set("change", optionOf(flip.alteration)));
        printJson(toJson(explanation, options.depth)
                      .set("would_change", changes)
                      .set("agent", name)
                      .set("tick", tick)
                      .set("past", past));
        return fine;
    }
    std::cout << printable(fmt::format("{}: {}", name, explanation.decision.text())) << '\n'
              << printable(fmt::format("tick {} · {}", tick, past)) << '\n';
    printSteps(explanation, options.depth);
    if (!explanation.rejected.empty())
        std::cout << "\nRejected\n";
    for (const debug::Rejection& each : explanation.rejected)
        std::cout << printable(fmt::format("  {}  —  {}", each.name, each.reason)) << '\n';
    std::cout << (explanation.isAnsweredNodeIdle ? "\nWhat would make it run\n" : "\nWhat would change it\n");
    for (const debug::Flip& flip : flips)
        std::cout << printable(
                         fmt::format("  {} (now {})  →  {}", flip.claim, flip.lever.value.text, flip.decision.text()))
                  << '\n';
    if (flips.empty())
        std::cout << "  no single parameter or input that was tried\n";
    return fine;
}

int replay(const Options& options) {
    Options asRecorded = options;
    asRecorded.alterations.clear();
    const std::optional<debug::SavedRun> saved = loadRun(asRecorded);
    std::optional<debug::Recording> first =
        saved ? startRun(options, saved->script, {.decisions = true}) : std::nullopt;
    if (!first)
        return invalidInput;
    const int ticks = saved->checks.empty() ? INT_MAX : static_cast<int>(saved->checks.size());
    const debug::History firstHistory = runTo(*first, ticks);
    const bool isFaithful = checkAgainst(*saved, *first, asRecorded);
    Json json = Json().set("ticks", first->tickCount()).set("as_recorded", isFaithful).set("difference", Json());
    std::string verdict = fmt::format("{}: {} ticks", titleOf(saved->script, first->info()), first->tickCount());
    if (isFaithful && !saved->checks.empty())
        verdict += " as recorded";
    if (options.against || !options.alterations.empty()) {
        debug::Script script = saved->script;
        if (options.against) {
            Checked<Project> edited = loadWholeProject(*options.against);
            if (!report(edited.diagnostics))
                return invalidInput;
            edited->scenarios = script.project->scenarios;
            script.project = std::make_shared<const Project>(std::move(*edited));
            script.branch.rewrites.clear();
            script.isAsCaptured = false;
        }
        for (const sim::Alteration& alteration : options.alterations)
            script.branch.add(alteration);
        std::optional<debug::Recording> second =
            startRun({.input = options.against.value_or(options.input)}, script, {.decisions = true});
        if (!second)
            return invalidInput;
        const debug::History secondHistory = runTo(*second, first->tickCount());
        warnOfLateChanges(*second, options);
        const auto divergence =
            debug::firstDivergence(first->info(), firstHistory, second->info(), secondHistory, saved->agent);
        const int end = divergence ? divergence->tick : std::min(first->tickCount(), second->tickCount());
        const auto call = debug::firstChangedCall(first->replay(), second->replay(), end);
        json.set("changed_call", call ? toJson(*call) : Json());
        if (call)
            verdict += fmt::format("; at tick {}, {} calls {} in place of {}", call->tick, call->agent, call->second,
                                   call->first);
        if (!divergence) {
            verdict += fmt::format(", and no {}decision differs up to tick {}", call ? "other " : "", end - 1);
        } else {
            verdict +=
                fmt::format("; at tick {}, {} is the first to decide differently", divergence->tick, divergence->agent);
            if (!options.json)
                std::cout << printable(std::exchange(verdict, {})) << "\n\n";
            Json difference = Json().set("tick", divergence->tick).set("agent", divergence->agent);
            difference.set("before", explainSide(options, *first, *divergence, "before"));
            json.set("difference", difference.set("after", explainSide(options, *second, *divergence, "after")));
        }
    }
    if (options.json)
        printJson(json);
    else if (!verdict.empty())
        std::cout << printable(verdict) << '\n';
    return fine;
}

} // namespace nerve::cli
