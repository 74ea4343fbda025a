// One entity's state: a block of cells, followed by the states of its nodes.
#pragma once

#include "core/runtime/program.h"

namespace nerve::runtime {

struct Agent {
    expr::Cell* cells = nullptr; // null while the slot is free
    NodeState* states = nullptr;
    const Brain* brain = nullptr;
    std::uint32_t kind = 0;
    std::uint32_t index = 0;
    std::uint32_t generation = 0; // changes when the slot is freed, which makes old handles stale
    bool traced = false;
    bool thinking = false;
    bool posting = false;  // it is on the list of those whose outbox is to be committed
    bool measured = false; // its hearing can change, and Earshot knows the present value

    std::uint64_t entity() const { return cells[selfCell].bits; }
};

} // namespace nerve::runtime
