#include "core/exchange/btcpp_export/nodes.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/btcpp_export/node_translator.h"
#include "core/exchange/btcpp_export/placeholders.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::btcpp_export {

Element translateGraph(Forest& forest, Tree& tree, const Graph& graph) {
    Diagnostics alreadyReported;
    const GraphShape shape = shapeOf(graph, alreadyReported);
    return shape.root < 0 ? giving("failure") : NodeTranslator(forest, tree, graph, shape, shape.root).run();
}

NodeTranslator::NodeTranslator(Forest& forest, Tree& tree, const Graph& graph, const GraphShape& shape, int index)
    : m_forest(forest), m_shared(forest.shared), m_tree(tree), m_graph(graph), m_shape(shape), m_index(index),
      m_node(graph.nodes[index]), m_place(placeOf(graph, m_node)) {}

Element NodeTranslator::run() {
    if (++m_forest.depth > compile::maxNodeDepth)
        throw TooDeep{m_place};
    Element element = translate();
    label(element);
    element = guarded(std::move(element));
    for (const std::string& note : m_notes)
        element.describe(note);
    --m_forest.depth;
    return element;
}

Element NodeTranslator::translate() {
    using T = NodeTranslator;
    static const std::map<std::string_view, std::pair<Form, const char*>> forms{
        {"sequence", {&T::plain, "Sequence"}},
        {"selector", {&T::selector, "Fallback"}},
        {"reactive_sequence", {&T::reactive, "ReactiveSequence"}},
        {"reactive_selector", {&T::reactive, "ReactiveFallback"}},
        {"memory_sequence", {&T::memorySequence, "SequenceWithMemory"}},
        {"parallel", {&T::parallel, "Parallel"}},
        {"parallel_all", {&T::parallel, "ParallelAll"}},
        {"if_then_else", {&T::conditional, "IfThenElse"}},
        {"while_do_else", {&T::conditional, "WhileDoElse"}},
        {"switch", {&T::switchOf, "WhileDoElse"}},
        {"inverter", {&T::plain, "Inverter"}},
        {"force_success", {&T::plain, "ForceSuccess"}},
        {"force_failure", {&T::plain, "ForceFailure"}},
        {"keep_running", {&T::keepRunning, "KeepRunningUntilFailure"}},
        {"run_once", {&T::runOnce, "RunOnce"}},
        {"repeat", {&T::loop, "Repeat"}},
        {"retry", {&T::loop, "RetryUntilSuccessful"}},
        {"timeout", {&T::timer, "Timeout"}},
        {"delay", {&T::timer, "Delay"}},
        {"wait", {&T::timer, "Sleep"}},
        {"precondition", {&T::precondition, ""}},
        {"lock", {&T::lock, ""}},
        {"effects", {&T::effects, ""}},
        {"succeed", {&T::plain, "AlwaysSuccess"}},
        {"fail", {&T::plain, "AlwaysFailure"}},
        {"condition", {&T::condition, ""}},
        {"set", {&T::set, ""}},
        {"action", {&T::action, ""}},
        {"subtree", {&T::subtree, ""}},
        {"slot", {&T::slot, "WhileDoElse"}},
        {"placeholder", {&T::unwritten, ""}},
    };
    // A choice, a state or the like is covered by the warning about its parent.
    if (!isBehaviour())
        return placeholderFor(m_shared, m_node, children());
    const auto found = forms.find(m_node.type);
    if (found == forms.end())
        return placeholder("BehaviorTree.CPP has no node like " + quote(m_node.type));
    return (this->*found->second.first)(found->second.second);
}

// A node such as a precondition may have become part of its child, whose name comes first.
void NodeTranslator::label(Element& element) {
    const bool isNamed = std::any_of(element.attributes.begin(), element.attributes.end(),
                                     [](const auto& each) { return each.first == "name"; });
    if (isNamed) {
        element.describe(m_node.label);
    } else if (!m_node.label.empty()) {
        std::string name = m_node.label;
        if (element.tag == "SubTree") {
            // The library makes a path of the names of subtrees.
            std::replace_if(
                name.begin(), name.end(),
                [](char each) { return each == '/' || each == ':' || (each >= 0 && each < ' ') || each == '\x7F'; },
                ' ');
            const std::string stem = name;
            while (!m_tree.subtreeNames.emplace(name, 1).second)
                name = fmt::format("{} ({})", stem, ++m_tree.subtreeNames[stem]);
        }
        element.attributes.emplace(element.attributes.begin() + (element.tag == "SubTree" ? 1 : 0), "name", name);
    }
    element.describe(m_node.help);
}

std::string NodeTranslator::setting(std::string_view name) const {
    return std::string(trim(settingText(m_node.settings[name])));
}

std::vector<Element> NodeTranslator::children() const {
    std::vector<Element> list;
    for (const int index : childIndices())
        list.push_back(at(index).run());
    return list;
}

void NodeTranslator::differs(const std::string& cause, std::string field) {
    m_shared.diagnostics.warning(m_place.at(std::move(field)), cause);
    m_notes.push_back("Unlike in Nerve: " + cause + ".");
}

Element NodeTranslator::placeholder(const std::string& cause) {
    Element element = placeholderFor(m_shared, m_node, children());
    m_shared.diagnostics.warning(m_place, fmt::format("{}; the placeholder {} stands here", cause, element.tag));
    return element;
}

void NodeTranslator::noteReentry(const Element& element) {
    if (element.traits.wakes)
        differs(
            "between the rounds of a loop or the steps of a sequence with memory below, BehaviorTree.CPP enters the "
            "root again, so this node ticks or tests more often; if that restarts the loop each time, tickOnce() "
            "never returns");
}

void NodeTranslator::noteTakeover(const std::vector<Element>& branches) {
    if (m_shared.project.takeover == "abort_last")
        return;
    const auto first =
        std::find_if(branches.begin(), branches.end(), [](const Element& each) { return each.traits.acts; });
    if (first != branches.end() &&
        std::any_of(first + 1, branches.end(), [](const Element& each) { return each.traits.runs; }))
        differs("BehaviorTree.CPP halts a running child only after an earlier one has decided the result, not before "
                "an earlier action starts; \"takeover\": \"abort_last\" does the same here");
}

} // namespace nerve::btcpp_export
