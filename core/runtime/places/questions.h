// Asks the host within the brain's budget, and waits for slow answers. `asking` is where a question that is under way
// keeps its ticket and then its arguments; they are absent otherwise.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

// The first calls of a tick are always afforded, or work that needs more than the whole budget would never be done.
bool canAfford(Thought& thought, std::uint32_t calls);

enum class Reply { given, waiting, unanswered };

// Only a query of places, which takes `places` in place of `answer`, can stay unanswered. Its arguments are then left
// as the parameters of the thought's machine, for its stand-in.
Reply pursue(Thought& thought, const Call& call, expr::Cell* asking, expr::Cell* answer, PlaceList* places = nullptr);
void withdraw(Thought& thought, const Call& call, expr::Cell* asking);

// Gives the node the cells for one such question, and gives the first.
std::uint32_t keepQuestion(const Schema& schema, Brain& brain, const Node& node, const Call& call);

} // namespace nerve::runtime
