#include "core/exchange/btcpp_export/element.h"

#include <algorithm>

namespace nerve::btcpp_export {

void Traits::include(const Traits& other) {
    skips |= other.skips;
    runs |= other.runs;
    acts |= other.acts;
    wakes |= other.wakes;
}

bool Element::hasConditions() const {
    return std::any_of(attributes.begin(), attributes.end(),
                       [](const auto& each) { return each.first.starts_with('_') && each.first != "_description"; });
}

Element& Element::add(std::string attribute, std::string value) {
    if (!value.empty())
        attributes.emplace_back(std::move(attribute), std::move(value));
    return *this;
}

void Element::describe(const std::string& line) {
    const auto found = std::find_if(attributes.begin(), attributes.end(),
                                    [](const auto& each) { return each.first == "_description"; });
    if (found == attributes.end())
        add("_description", line);
    else if (!line.empty())
        found->second += "\n" + line;
}

int Element::depth() const {
    int deepest = 0;
    for (const Element& child : children)
        deepest = std::max(deepest, child.depth());
    return deepest + 1;
}

Element parentOf(std::string tag, std::vector<Element> children, Attributes attributes) {
    Element parent{std::move(tag), std::move(attributes), std::move(children)};
    for (const Element& child : parent.children)
        parent.traits.include(child.traits);
    return parent;
}

Element giving(std::string_view result) {
    if (result == "skipped")
        return {"AlwaysSuccess", {{"_skipIf", "true"}}, {}, {.skips = true}};
    if (result == "running")
        return {"KeepRunningUntilFailure", {}, {giving("success")}, {.runs = true}};
    return {result == "success" ? "AlwaysSuccess" : "AlwaysFailure"};
}

Element script(std::string code) {
    return {"Script", {{"code", std::move(code)}}};
}

Element inTurn(std::vector<Element> steps) {
    if (steps.empty())
        return giving("success");
    return steps.size() == 1 ? std::move(steps[0]) : parentOf("Sequence", std::move(steps));
}

// A sequence is plainer to read, but would turn the body's SKIPPED into the test's SUCCESS.
Element provided(Element test, Element body, bool always) {
    const char* tag =
        body.traits.skips ? (always ? "WhileDoElse" : "IfThenElse") : (always ? "ReactiveSequence" : "Sequence");
    return parentOf(tag, listOf(std::move(test), std::move(body)));
}

Element prepared(std::vector<Element> steps, Element body) {
    if (steps.empty())
        return body;
    const bool always = body.traits.runs;
    // WhileDoElse does not reset its first child, and an action that was not reset is not called again.
    Element test = body.traits.skips ? parentOf("Sequence", std::move(steps)) : inTurn(std::move(steps));
    return provided(std::move(test), std::move(body), always);
}

Element withConditions(Element node, const Attributes& conditions) {
    if (conditions.empty())
        return node;
    if (node.hasConditions())
        node = parentOf("Sequence", listOf(std::move(node)));
    node.attributes.insert(node.attributes.end(), conditions.begin(), conditions.end());
    return node;
}

} // namespace nerve::btcpp_export
