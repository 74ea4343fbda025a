// The nodes that BehaviorTree.CPP itself has, in formats 3 and 4, and what each becomes.
#pragma once

#include "core/exchange/btcpp/document.h"

namespace nerve::btcpp {

// A port that becomes a number setting.
struct NumberPort {
    std::string_view setting;
    std::vector<std::string_view> names; // the first is format 4's
    bool required = true;
};

struct BuiltIn {
    // What needs more than a type and numbers.
    enum Form {
        plain,
        asynchronous,
        sequenceStar,
        tryCatch,
        switchOf,
        runOnce,
        precondition,
        blackboardCheck,
        script,
        scriptCondition,
        setBlackboard,
        unsetBlackboard,
        noEqual
    };

    std::string_view name;
    std::string_view type;
    std::size_t leastChildren = 0;
    std::size_t mostChildren = 0;
    Form form = plain;
    std::vector<NumberPort> numbers;
};

// Null for a custom node.
const BuiltIn* findBuiltIn(const Element& element, const Model* model);
const BuiltIn* findBuiltIn(const Model& model);
std::vector<std::string> builtInNames();

} // namespace nerve::btcpp
