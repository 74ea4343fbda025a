// The nodes without children of their own.
#include "core/base/text.h"
#include "core/exchange/btcpp_export/node_translator.h"

#include <fmt/format.h>

namespace nerve::btcpp_export {
namespace {

void warnOfTraits(const Action& action, Diagnostics& diagnostics) {
    const Place place{"action", action.name};
    if (action.endsTurn)
        diagnostics.warning(place.at("ends_turn"),
                            "BehaviorTree.CPP has no turns, so the tick goes on after this action has succeeded");
    if (action.slowAbort)
        diagnostics.warning(place.at("slow_abort"), "BehaviorTree.CPP does not wait for a halted action to wind down");
    if (!action.channels.empty())
        diagnostics.warning(place.at("channels"),
                            "BehaviorTree.CPP has no channels, so the game must keep such actions apart");
}

} // namespace

Element NodeTranslator::condition(const char* /*tag*/) {
    const std::string test = setting("test");
    return m_tree.expressions.test(setting("negate") == "true" ? "not (" + test + ")" : test, m_place.at("test"));
}

Element NodeTranslator::set(const char* /*tag*/) {
    return inTurn(m_tree.expressions.assignments(setting("do"), m_place.at("do")));
}

Element NodeTranslator::action(const char* /*tag*/) {
    const std::string name = setting("action");
    const Leaf* leaf = m_shared.model.action(name);
    warnOfTraits(*findNamed(m_shared.project.vocabulary.actions, name), m_shared.diagnostics);
    Expressions& expressions = m_tree.expressions;
    Element element{.tag = leaf->id, .traits = {.runs = true, .acts = true}};
    std::vector<Element> steps;
    std::set<std::string> connected;
    for (const Port& port : leaf->outputs) {
        if (Key* key = expressions.target(settingText(m_node.settings["outputs"][port.name]))) {
            expressions.connect(element, port.id, {key});
            connected.insert(port.id);
        }
    }
    for (const Port& port : leaf->inputs) {
        if (connected.contains(port.id))
            continue;
        // The library does not read an action's defaults from the model.
        const std::string text(trim(settingText(m_node.settings["arguments"][port.name])));
        expressions.connect(element, port.id,
                            text.empty() ? Value{.literal = port.initial}
                                         : expressions.value(text, port.type, leaf->id + "_" + port.id,
                                                             m_place.at("arguments." + port.name), steps));
    }
    return prepared(std::move(steps), std::move(element));
}

Element NodeTranslator::subtree(const char* /*tag*/) {
    std::optional<Element> call = m_forest.subtree(m_tree, setting("graph"), m_node.settings["ports"], m_place);
    if (!call)
        return placeholder("the graph " + quote(setting("graph")) + " could run itself through a slot");
    if (call->tag != "SubTree")
        noteReentry(*call);
    return std::move(*call);
}

// The slot's key holds the name of a graph, which the game may change.
Element NodeTranslator::slot(const char* tag) {
    Key* key = m_shared.agent.find(keyNameOfSlot(setting("slot")));
    key->read = true;
    const std::vector<std::string>& graphs = m_shared.schema.scope.enumerations[key->type.id].members;
    Element element = giving("skipped");
    for (auto graph = graphs.rbegin(); graph != graphs.rend(); ++graph) {
        std::optional<Element> call = m_forest.subtree(m_tree, *graph, {}, m_place);
        const std::optional<std::string> name = scriptOf(*graph, key->type);
        if (!call || !name)
            return placeholder("the graph " + quote(*graph) + " runs itself, or has a name that no script can spell");
        Element test{"ScriptCondition", {{"code", fmt::format("{} == {}", m_tree.blackboard.spell(*key), *name)}}};
        element = parentOf(tag, listOf(std::move(test), std::move(*call), std::move(element)));
    }
    return element;
}

// The pre-condition has it fail without ticking its children, whatever the game registers for it.
Element NodeTranslator::unwritten(const char* /*tag*/) {
    Element element = placeholder("this node is not written yet, and fails");
    element.traits = {};
    return withConditions(std::move(element), {{"_failureIf", "true"}});
}

} // namespace nerve::btcpp_export
