// The nodes with several children.
#include "core/base/text.h"
#include "core/exchange/btcpp_export/node_translator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace nerve::btcpp_export {
namespace {

bool allSkip(const Element& parent) {
    return std::all_of(parent.children.begin(), parent.children.end(),
                       [](const Element& each) { return each.traits.skips; });
}

// For a parent that is SKIPPED only if all its children are.
Element composite(const char* tag, std::vector<Element> children) {
    Element element = parentOf(tag, std::move(children));
    element.traits.skips &= allSkip(element);
    return element;
}

// The library throws if a first child is SKIPPED. Nor does it always reset that child, and a node that was not reset
// passes over its pre-conditions or, if it is an action, gives its old result. A parent sees to both.
Element asFirstChild(Element test) {
    if (test.traits.skips)
        return composite("Fallback", listOf(std::move(test), giving("failure")));
    if (test.hasConditions() || (test.children.empty() && test.traits.runs))
        return parentOf("Sequence", listOf(std::move(test)));
    return test;
}

} // namespace

Element NodeTranslator::plain(const char* tag) {
    return composite(tag, children());
}

Element NodeTranslator::selector(const char* tag) {
    const std::vector<int>& below = childIndices();
    for (std::size_t i = 0; i + 1 < below.size(); ++i) {
        const NodeTranslator each = at(below[i]);
        if (const std::string aborts = each.setting("guard_aborts");
            !each.setting("guard").empty() && (aborts == "lower" || aborts == "both"))
            differs(fmt::format("a Fallback does not watch its earlier children, so the guard of {} aborts no later "
                                "one; a reactive selector comes nearest",
                                quote(each.m_node.id)));
    }
    return plain(tag);
}

Element NodeTranslator::reactive(const char* tag) {
    Element element = plain(tag);
    noteTakeover(element.children);
    if (element.children.size() > 1)
        noteReentry(element);
    return element;
}

Element NodeTranslator::memorySequence(const char* tag) {
    Element element = plain(tag);
    std::vector<Element>& steps = element.children;
    if (steps.size() == 1)
        return element;
    const bool rewinds = setting("rewind_on_abort") == "true";
    if (!rewinds || std::any_of(steps.begin(), steps.end(), [](const Element& each) { return each.traits.skips; })) {
        if (rewinds)
            differs("a SequenceWithMemory is not rewound when it is halted", "rewind_on_abort");
        element.traits.wakes = true;
        return element;
    }
    // A key counts the children that have succeeded.
    Key& done = m_tree.blackboard.temporary(m_node.id + "_done", {expr::Type::number});
    done.initial = "0.0";
    for (std::size_t i = 0; i + 1 < steps.size(); ++i)
        steps[i] = withConditions(std::move(steps[i]), {{"_skipIf", fmt::format("{} > {}", done.id, i)},
                                                        {"_onSuccess", fmt::format("{} := {}.0", done.id, i + 1)}});
    element.tag = "Sequence";
    return withConditions(std::move(element),
                          {{"_onSuccess", done.id + " := 0.0"}, {"_onHalted", done.id + " := 0.0"}});
}

Element NodeTranslator::parallel(const char* tag) {
    const auto count = static_cast<double>(childIndices().size());
    const bool waitsForAll = m_node.type == "parallel_all";
    Attributes thresholds;
    std::vector<Element> steps;
    for (const auto& [name, port] : {std::pair{"successes", "success_count"},
                                     std::pair{"failures", waitsForAll ? "max_failures" : "failure_count"}}) {
        const std::string text = setting(name);
        if (text.empty() || (waitsForAll && name == std::string_view("successes")))
            continue;
        const std::optional<double> given = parseNumber(text);
        if (given && (*given == 0 || std::abs(*given) > count || *given != std::floor(*given)))
            return placeholder(
                fmt::format("BehaviorTree.CPP needs a whole number of {} that the children can reach", name));
        if (!given)
            differs("BehaviorTree.CPP throws unless this is a whole number that the children can reach", name);
        thresholds.emplace_back(
            port, given ? formatNumber(*given)
                        : m_tree.expressions.wholeNumber(text, 1, m_node.id + "_" + name, m_place.at(name), steps));
    }
    Element element = plain(tag);
    element.attributes = std::move(thresholds);
    const auto maySkip = [](const Element& each) { return each.traits.skips; };
    element.traits.runs |= std::any_of(element.children.begin(), element.children.end(), maySkip);
    if (count > 1 || !steps.empty())
        noteReentry(element);
    return prepared(std::move(steps), std::move(element));
}

Element NodeTranslator::conditional(const char* tag) {
    std::vector<Element> below = children();
    below[0] = asFirstChild(std::move(below[0]));
    Element element = parentOf(tag, std::move(below));
    if (m_node.type == "while_do_else")
        noteReentry(element);
    return element;
}

// SwitchN compares text, so it is exact only for the members of an enumeration that are not numerals.
std::optional<Element> NodeTranslator::builtInSwitch(std::vector<Element>& branches) {
    constexpr std::size_t mostCases = 6;
    const Key* key = m_tree.blackboard.find(setting("value"), false);
    if (!key || key->type.kind != expr::Type::enumeration)
        return std::nullopt;
    Attributes cases;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const std::string equals = at(childIndices()[i]).setting("equals");
        if (equals.empty())
            break;
        const Literal member = m_tree.expressions.constant(equals, key->type);
        if (!member || member->empty() || parseNumber(*member))
            return std::nullopt;
        cases.emplace_back(fmt::format("case_{}", i + 1), *member);
    }
    if (cases.size() < 2 || cases.size() > mostCases)
        return std::nullopt;
    if (branches.size() == cases.size())
        branches.push_back(giving("failure"));
    Element element = parentOf(fmt::format("Switch{}", cases.size()), std::move(branches));
    m_tree.expressions.connect(element, "variable", {m_tree.blackboard.find(setting("value"), false)});
    element.attributes.insert(element.attributes.end(), cases.begin(), cases.end());
    return element;
}

Element NodeTranslator::switchOf(const char* tag) {
    // Each case nests one level deeper.
    constexpr std::size_t mostCases = maxElementDepth / 2;
    const std::vector<int>& cases = childIndices();
    if (cases.size() > mostCases)
        return placeholder(fmt::format("BehaviorTree.CPP cannot choose among more than {} cases", mostCases));
    std::vector<Element> branches;
    for (const int index : cases) {
        NodeTranslator each = at(index);
        each.label(branches.emplace_back(each.child()));
        // No later case can be reached.
        if (each.setting("equals").empty())
            break;
    }
    std::optional<Element> element = builtInSwitch(branches);
    const std::string value = setting("value");
    for (std::size_t i = element ? 0 : branches.size(); i-- > 0;) {
        const NodeTranslator each = at(cases[i]);
        const std::string equals = each.setting("equals");
        if (equals.empty()) {
            element = std::move(branches[i]);
            continue;
        }
        std::vector<Element> parts =
            listOf(m_tree.expressions.test(
                       value.empty() || value == "true" ? equals : fmt::format("({}) == ({})", value, equals),
                       each.m_place.at("equals")),
                   std::move(branches[i]));
        if (element)
            parts.push_back(std::move(*element));
        element = parentOf(tag, std::move(parts));
    }
    if (m_tree.expressions.asksQuery(value))
        differs("this is evaluated anew for each case, so its queries are asked more often", "value");
    noteReentry(*element);
    return std::move(*element);
}

} // namespace nerve::btcpp_export
