#include "core/runtime/places/questions.h"

#include "core/runtime/families.h"
#include "core/runtime/places/cache.h"

namespace nerve::runtime {
namespace {

using expr::absent;
using expr::Cell;

enum AskSetting { querySetting, intoSetting };

// From the number of the tick, so that there is no counter to save.
std::uint64_t takeTicket(Thought& thought) {
    constexpr unsigned bitsATick = 24;
    return (thought.cells[tickCountCell].bits << bitsATick) + thought.ticketsTaken++;
}

const Call& callOf(const Thought& thought, const Node& node) {
    return thought.brain.calls[thought.setting(node, querySetting).index];
}

Result tickAsk(Thought& thought, const Node& node) {
    Cell* const asking = thought.cells + node.prepared;
    if (thought.state(node) == 0)
        asking[0] = absent;
    std::array<Cell, 3> answer{};
    if (pursue(thought, callOf(thought, node), asking, answer.data()) == Reply::waiting)
        return thought.finish(node, Result::running);
    if (const NodeSetting& into = thought.setting(node, intoSetting); into.given)
        thought.assign(thought.brain.assignments[into.index], answer.data());
    return thought.finish(node, answer[0].exists() ? Result::success : Result::failure);
}

void abortAsk(Thought& thought, const Node& node) {
    withdraw(thought, callOf(thought, node), thought.cells + node.prepared);
}

void enlistAsk(const Schema& schema, Brain& brain, Node& node) {
    node.prepared =
        keepQuestion(schema, brain, node, brain.calls[brain.settings[node.firstSetting + querySetting].index]);
}

} // namespace

bool canAfford(Thought& thought, std::uint32_t calls) {
    return calls == 0 || thought.budgetSpent == 0 ||
           !(thought.budgetSpent + calls > thought.evaluate(thought.brain.queryBudget).number());
}

Reply pursue(Thought& thought, const Call& call, Cell* asking, Cell* answer, PlaceList* places) {
    const expr::Signature& signature = thought.schema.scope.queries[call.query];
    Cell* const arguments = asking + 1;
    Asking question{ActionPhase::update, asking[0].bits, places};
    Reply reply = Reply::given;
    if (!asking[0].exists()) {
        thought.pack({.index = call.arguments.first, .count = call.arguments.count}, signature, arguments);
        const bool known = recall(thought, call.query, arguments, answer);
        if (known || !canAfford(thought, 1)) {
            std::fill_n(arguments, signature.width(), absent);
            return known ? Reply::given : Reply::waiting;
        }
        ++thought.budgetSpent;
        question = {ActionPhase::start, takeTicket(thought), places};
    }
    if (!thought.askHost(call.query, arguments, answer, question)) {
        std::copy_n(arguments, signature.width(), thought.machine.parameters());
        reply = Reply::unanswered;
    } else if (question.pending) {
        asking[0] = {question.ticket};
        return Reply::waiting;
    } else {
        remember(thought, call.query, arguments, answer);
    }
    std::fill_n(asking, 1 + signature.width(), absent);
    return reply;
}

void withdraw(Thought& thought, const Call& call, Cell* asking) {
    if (call.query == nowhere || !asking[0].exists())
        return;
    Asking question{ActionPhase::abort, asking[0].bits};
    std::array<Cell, 3> ignored{};
    thought.askHost(call.query, asking + 1, ignored.data(), question);
    std::fill_n(asking, 1 + thought.schema.scope.queries[call.query].width(), absent);
}

std::uint32_t keepQuestion(const Schema& schema, Brain& brain, const Node& node, const Call& call) {
    const std::uint32_t first = brain.cellCount;
    if (call.query == nowhere)
        return first;
    const expr::Signature& signature = schema.scope.queries[call.query];
    brain.keep(node, signature.name + " ticket", {expr::Type::entity}, true);
    for (const expr::Argument& parameter : signature.parameters)
        brain.keep(node, signature.name + "." + parameter.name, parameter.type);
    return first;
}

Family questions() {
    static constexpr NamedBehaviour family[] = {
        {"ask", {.tick = tickAsk, .abort = abortAsk, .enlist = enlistAsk, .endsOnPause = true}}};
    return family;
}

} // namespace nerve::runtime
