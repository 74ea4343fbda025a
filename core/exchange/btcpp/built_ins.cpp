#include "core/exchange/btcpp/built_ins.h"

#include "core/base/text.h"
#include "core/nodes/descriptor.h"

namespace nerve::btcpp {
namespace {

const std::vector<BuiltIn>& builtIns() {
    constexpr std::size_t many = manyChildren;
    static const std::vector<BuiltIn> list{
        {"Sequence", "sequence", 1, many},
        {"Fallback", "selector", 1, many},
        {"AsyncSequence", "sequence", 1, many, BuiltIn::asynchronous},
        {"AsyncFallback", "selector", 1, many, BuiltIn::asynchronous},
        {"SequenceWithMemory", "memory_sequence", 1, many},
        {"SequenceStar", "memory_sequence", 1, many, BuiltIn::sequenceStar},
        {"ReactiveSequence", "reactive_sequence", 1, many},
        {"ReactiveFallback", "reactive_selector", 1, many},
        {"Parallel",
         "parallel",
         1,
         many,
         BuiltIn::plain,
         {{"successes", {"success_count", "success_threshold", "threshold"}, false},
          {"failures", {"failure_count", "failure_threshold"}, false}}},
        {"ParallelAll", "parallel_all", 1, many, BuiltIn::plain, {{"failures", {"max_failures"}, false}}},
        {"IfThenElse", "if_then_else", 2, 3},
        {"WhileDoElse", "while_do_else", 2, 3},
        {"TryCatch", "selector", 2, many, BuiltIn::tryCatch},
        {"Switch2", "switch", 3, 3, BuiltIn::switchOf},
        {"Switch3", "switch", 4, 4, BuiltIn::switchOf},
        {"Switch4", "switch", 5, 5, BuiltIn::switchOf},
        {"Switch5", "switch", 6, 6, BuiltIn::switchOf},
        {"Switch6", "switch", 7, 7, BuiltIn::switchOf},
        {"Inverter", "inverter", 1, 1},
        {"ForceSuccess", "force_success", 1, 1},
        {"ForceFailure", "force_failure", 1, 1},
        {"Repeat", "repeat", 1, 1, BuiltIn::plain, {{"times", {"num_cycles"}}}},
        {"RetryUntilSuccessful", "retry", 1, 1, BuiltIn::plain, {{"times", {"num_attempts"}}}},
        {"RetryUntilSuccesful", "retry", 1, 1, BuiltIn::plain, {{"times", {"num_attempts"}}}},
        {"KeepRunningUntilFailure", "keep_running", 1, 1},
        {"Timeout", "timeout", 1, 1, BuiltIn::plain, {{"duration", {"msec"}}}},
        {"Delay", "delay", 1, 1, BuiltIn::plain, {{"duration", {"delay_msec"}}}},
        {"RunOnce", "run_once", 1, 1, BuiltIn::runOnce},
        {"Precondition", "precondition", 1, 1, BuiltIn::precondition},
        {"BlackboardCheckInt", "precondition", 1, 1, BuiltIn::blackboardCheck},
        {"BlackboardCheckDouble", "precondition", 1, 1, BuiltIn::blackboardCheck},
        {"BlackboardCheckString", "precondition", 1, 1, BuiltIn::blackboardCheck},
        {"BlackboardCheckBool", "precondition", 1, 1, BuiltIn::blackboardCheck},
        {"AlwaysSuccess", "succeed"},
        {"AlwaysFailure", "fail"},
        {"Sleep", "wait", 0, 0, BuiltIn::plain, {{"duration", {"msec"}}}},
        {"Script", "set", 0, 0, BuiltIn::script},
        {"ScriptCondition", "condition", 0, 0, BuiltIn::scriptCondition},
        {"SetBlackboard", "set", 0, 0, BuiltIn::setBlackboard},
        {"UnsetBlackboard", "set", 0, 0, BuiltIn::unsetBlackboard},
        {"LoopInt", "", 1, 1, BuiltIn::noEqual},
        {"LoopBool", "", 1, 1, BuiltIn::noEqual},
        {"LoopDouble", "", 1, 1, BuiltIn::noEqual},
        {"LoopString", "", 1, 1, BuiltIn::noEqual},
        {"WasEntryUpdated", "", 0, 0, BuiltIn::noEqual},
        {"SkipUnlessUpdated", "", 1, 1, BuiltIn::noEqual},
        {"WaitValueUpdate", "", 1, 1, BuiltIn::noEqual},
    };
    return list;
}

} // namespace

// Sleep came with format 4, and many a character has an action of that name. It is told by having no msec.
const BuiltIn* findBuiltIn(const Element& element, const Model* model) {
    const bool mayBeCustom = model ? !findBuiltIn(*model) : element.format3;
    if (element.isSubTree() || (element.type == "Sleep" && mayBeCustom && !element.find("msec")))
        return nullptr;
    return findNamed(builtIns(), element.type);
}

const BuiltIn* findBuiltIn(const Model& model) {
    if (model.category == "SubTree" || (model.name == "Sleep" && !findNamed(model.ports, "msec")))
        return nullptr;
    return findNamed(builtIns(), model.name);
}

std::vector<std::string> builtInNames() {
    return namesOf(builtIns());
}

} // namespace nerve::btcpp
