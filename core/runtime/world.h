// A running program: its agents and the state that they share.
#pragma once

#include "core/runtime/population.h"
#include "core/runtime/thought.h"

namespace nerve::runtime {

struct World {
    World(const Program& running, const Allocator& memory, Host& gameHost)
        : program(running), allocator(memory), host(gameHost),
          population(running, memory), cells{expr::numberCell(0), expr::boolCell(running.schema.tileDistance)} {}

    Thought thoughtOf(const Agent& agent) { return {program.schema, cells.data(), host, agent, agent.brain->code}; }

    // Facts, perception, assessments, graphs. A dead agent only ends its actions. Gives the first graph's result.
    Result think(const Agent& agent);
    void abortActions(const Agent& agent);

    const Program& program;
    const Allocator allocator;
    Host& host;
    Population population;
    std::array<expr::Cell, expr::worldCellCount> cells;
};

} // namespace nerve::runtime
