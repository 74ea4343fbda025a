#include "core/runtime/world.h"

#include "core/runtime/assessment/assess.h"
#include "core/runtime/perception/perceive.h"

namespace nerve::runtime {

Result World::think(const Agent& agent) {
    if (!agent.cells[aliveCell].isTrue()) {
        abortActions(agent);
        return Result::failure;
    }
    Thought thought = thoughtOf(agent);
    const Brain& brain = thought.brain;
    const expr::Cell last = agent.cells[lastTickCell];
    agent.cells[dtCell] = expr::numberCell(last.exists() ? thought.now() - last.number() : 0);
    agent.cells[lastTickCell] = cells[expr::timeCell];

    if (brain.props.capacity > 0)
        perceive(thought, population);
    for (const Assessment& assessment : brain.assessments)
        assess(thought, assessment);
    Result first = Result::success;
    for (std::size_t i = 0; i < brain.roots.size(); ++i) {
        const Result result = thought.tick(brain.nodes[brain.roots[i]]);
        first = i == 0 ? result : first;
    }
    return first;
}

void World::abortActions(const Agent& agent) {
    Thought thought = thoughtOf(agent);
    for (const std::uint32_t root : thought.brain.roots)
        thought.abort(thought.brain.nodes[root]);
}

} // namespace nerve::runtime
