// The nodes with one child, and guards.
#include "core/base/text.h"
#include "core/exchange/btcpp_export/node_translator.h"
#include "core/exchange/btcpp_export/placeholders.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace nerve::btcpp_export {
namespace {

constexpr double mostOfInt = std::numeric_limits<std::int32_t>::max();

// The unit is a label, so only these say how long it is.
std::optional<double> millisecondsIn(const std::string& unit) {
    static const std::map<std::string, double, std::less<>> lengths{
        {"ms", 1},   {"millisecond", 1}, {"tenth of a second", 100}, {"quarter second", 250}, {"half second", 500},
        {"s", 1000}, {"second", 1000},   {"minute", 60000}};
    const std::string label = lowerCase(trim(unit));
    auto found = lengths.find(label);
    if (found == lengths.end() && label.size() > 3 && label.ends_with('s'))
        found = lengths.find(label.substr(0, label.size() - 1));
    return found == lengths.end() ? std::nullopt : std::optional(found->second);
}

// A decorator whose child is SKIPPED keeps its count or its timer until it is halted, which a Sequence does at once.
Element forgetful(Element decorator) {
    return decorator.traits.skips ? parentOf("Sequence", listOf(std::move(decorator))) : std::move(decorator);
}

} // namespace

Element NodeTranslator::guarded(Element body) {
    if (!isBehaviour() || setting("guard").empty())
        return body;
    const std::string aborts = setting("guard_aborts");
    return gate(std::move(body), "guard", "failure", aborts == "self" || aborts == "both");
}

// The library's Precondition is of no use: once halted, it does not test again.
Element NodeTranslator::gate(Element body, const char* field, const std::string& otherwise, bool always) {
    always &= body.traits.runs;
    if (always)
        noteReentry(body);
    // A parent that was SKIPPED counts as running, and passes over its pre-conditions.
    const bool hasAttribute = always ? otherwise == "skipped" : otherwise != "running" && !body.traits.skips;
    if (const std::optional<Term> test = hasAttribute ? m_tree.expressions.scriptTest(setting(field)) : std::nullopt) {
        const char* attribute = otherwise == "skipped"   ? "_skipIf"
                                : otherwise == "success" ? "_successIf"
                                                         : "_failureIf";
        body = withConditions(std::move(body),
                              {{always ? "_while" : attribute, always ? test->text : negation(*test).text}});
        body.traits.skips |= otherwise == "skipped";
        return body;
    }
    Element test = m_tree.expressions.test(setting(field), m_place.at(field));
    if (otherwise == "failure")
        return provided(std::move(test), std::move(body), always);
    if (always || otherwise != "running")
        return parentOf(always ? "WhileDoElse" : "IfThenElse",
                        listOf(std::move(test), std::move(body), giving(otherwise)));
    Element waiting = parentOf("KeepRunningUntilFailure", listOf(parentOf("Inverter", listOf(std::move(test)))));
    waiting.traits.runs = true;
    return provided(parentOf("Inverter", listOf(std::move(waiting))), std::move(body), false);
}

Element NodeTranslator::precondition(const char* /*tag*/) {
    const std::string otherwise = setting("otherwise");
    return gate(child(), "test", otherwise.empty() ? "failure" : otherwise, setting("recheck") == "true");
}

Element NodeTranslator::lock(const char* /*tag*/) {
    return gate(child(), "key", "failure", true);
}

Element NodeTranslator::keepRunning(const char* tag) {
    Element element = plain(tag);
    element.traits.runs = true;
    element.traits.skips = false;
    return element;
}

Element NodeTranslator::runOnce(const char* tag) {
    Element element = plain(tag);
    if (setting("then") == "same_result")
        element.add("then_skip", "false");
    else
        element.traits.skips = true;
    return element;
}

Element NodeTranslator::loop(const char* tag) {
    const char* port = m_node.type == "repeat" ? "num_cycles" : "num_attempts";
    const std::optional<double> times = parseNumber(setting("times"));
    if (times > mostOfInt)
        return placeholder("BehaviorTree.CPP cannot count so far");
    Element element = plain(tag);
    element.traits.wakes |= !times || *times < 0 || *times > 1;
    element.traits.runs |= element.traits.wakes;
    std::vector<Element> steps;
    if (times) {
        element.add(port, std::to_string(*times < 0 ? -1 : static_cast<std::int32_t>(std::ceil(*times))));
    } else {
        element.add(port, m_tree.expressions.wholeNumber(setting("times"), 1, m_node.id + "_times", m_place.at("times"),
                                                         steps));
        differs("BehaviorTree.CPP reads this anew between rounds, and needs a whole number from -1 up", "times");
    }
    return prepared(std::move(steps), forgetful(std::move(element)));
}

Element NodeTranslator::timer(const char* tag) {
    const std::string& unit = m_shared.project.timeUnit;
    const std::optional<double> scale = millisecondsIn(unit);
    if (!scale)
        return placeholder(fmt::format("BehaviorTree.CPP's timers count milliseconds, and the time_unit {} says no "
                                       "number of them",
                                       quote(unit)));
    const std::optional<double> duration = parseNumber(setting("duration"));
    if (duration && *duration * *scale > mostOfInt)
        return placeholder("BehaviorTree.CPP cannot count so many milliseconds");
    m_shared.diagnostics.warning(m_place, "BehaviorTree.CPP's timers follow the wall clock, not the game's time");
    Element element = plain(tag);
    element.traits.runs = true;
    const char* port = m_node.type == "delay" ? "delay_msec" : "msec";
    std::vector<Element> steps;
    if (duration) {
        element.add(port, std::to_string(static_cast<std::int32_t>(std::ceil(std::max(0.0, *duration * *scale)))));
    } else {
        element.add(port, m_tree.expressions.wholeNumber(setting("duration"), *scale, m_node.id + "_msec",
                                                         m_place.at("duration"), steps));
        differs("BehaviorTree.CPP keeps this from the start, and needs a whole number of milliseconds", "duration");
    }
    return prepared(std::move(steps), forgetful(std::move(element)));
}

Element NodeTranslator::effectsAsNodes(Element body) {
    const auto stepsOf = [&](const char* field) {
        std::vector<Element> steps = m_tree.expressions.assignments(setting(field), m_place.at(field));
        for (Element& step : m_tree.expressions.assignments(setting("on_end"), m_place.at("on_end")))
            steps.push_back(std::move(step));
        return inTurn(std::move(steps));
    };
    if (body.traits.skips) {
        differs("a child that is skipped counts as failed, as only nodes can make these assignments");
        body = parentOf("Fallback", listOf(std::move(body), giving("failure")));
        body.traits.skips = false;
    }
    Element onSuccess = stepsOf("on_success");
    return parentOf("IfThenElse", listOf(std::move(body), std::move(onSuccess),
                                         parentOf("ForceFailure", listOf(stepsOf("on_failure")))));
}

Element NodeTranslator::effects(const char* /*tag*/) {
    Element body = child();
    Attributes conditions;
    bool areScripts = true;
    for (const auto& [field, attribute] :
         {std::pair{"on_success", "_onSuccess"}, {"on_failure", "_onFailure"}, {"on_end", "_post"}}) {
        const std::optional<std::string> code = m_tree.expressions.scriptAssignments(setting(field));
        areScripts &= code.has_value();
        if (code && !code->empty())
            conditions.emplace_back(attribute, *code);
    }
    if (!areScripts) {
        body = effectsAsNodes(std::move(body));
        conditions.clear();
    }
    const std::optional<std::string> onAbort = m_tree.expressions.scriptAssignments(setting("on_abort"));
    if (onAbort && !onAbort->empty()) {
        conditions.emplace_back("_onHalted", *onAbort);
        differs("haltTree() and a tree's destructor run this script even for a node that is not running, and it throws "
                "if it reads a key that no tick has set yet",
                "on_abort");
        if (body.traits.skips)
            differs("BehaviorTree.CPP may also run this after the child was skipped", "on_abort");
    }
    body = withConditions(std::move(body), conditions);
    if (onAbort)
        return body;
    body = placeholderFor(m_shared, {.type = m_node.type, .settings = Json().set("on_abort", setting("on_abort"))},
                          listOf(std::move(body)));
    m_shared.diagnostics.warning(m_place.at("on_abort"),
                                 fmt::format("a halt can run only a script, and none can make these assignments; the "
                                             "placeholder {} stands here",
                                             body.tag));
    return body;
}

} // namespace nerve::btcpp_export
