// The one place that joins node types to their behaviours.
#include "core/runtime/node.h"

#include "core/runtime/tree/tree.h"
#include "core/runtime/utility/reasoner.h"

#include <utility>

namespace nerve::runtime {

Behaviour behaviourOf(std::string_view type) {
    static constexpr std::pair<std::string_view, Behaviour> behaviours[] = {
        {"selector", {tickSelector}},
        {"reactive_selector", {tickReactiveSelector}},
        {"sequence", {tickSequence}},
        {"reactive_sequence", {tickReactiveSequence}},
        {"condition", {tickCondition}},
        {"action", {tickAction, abortAction}},
        {"inverter", {tickInverter}},
        {"subtree", {tickOnlyChild}},
        {"reasoner", {tickReasoner, nullptr, reasonerMemoryCells}},
        {"choice", {tickChoice}},
    };
    for (const auto& [name, behaviour] : behaviours)
        if (name == type)
            return behaviour;
    return {};
}

} // namespace nerve::runtime
