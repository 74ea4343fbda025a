// Aborts that take time. While one lasts its node is not running, and what would follow it waits.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

// Of an action with a stand-in or a slow abort; only the latter has both.
enum ActionMemory { endsAt, windingDown };

inline bool isWindingDown(const Brain& brain, const Schema& schema, const expr::Cell* cells, const Node& action) {
    return schema.actionTraits[actionOf(brain, action)].slowAbort && cells[action.memory + windingDown].isTrue();
}

// Tells the host of the abort, or goes on with it.
void windDown(Thought& thought, const Node& action, ActionPhase phase);
// Once a tick, before the graphs.
void windAllDown(Thought& thought);

// Whether a leaf that is about to start would follow an action whose abort is not over.
bool mustWait(const Thought& thought, const Node& leaf);
bool runsSlowAction(const Thought& thought, const Node& branch);

// Lists and traces a call of an action.
void reportCall(Thought& thought, const Node& action, ActionPhase phase, const expr::Cell* arguments, Result result);

} // namespace nerve::runtime
