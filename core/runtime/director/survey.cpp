#include "core/runtime/director/survey.h"

#include "core/runtime/perception/props.h"

namespace nerve::runtime {
namespace {

using expr::Cell;

void dropTheGone(Props& props, const Population& population, std::uint32_t stride) {
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < props.size(); ++i)
        if (population.withEntity(props[i][propEntityCell].bits) && kept++ != i)
            std::copy_n(props[i], stride, props[kept - 1]);
    while (props.size() > kept)
        props.remove(props[props.size() - 1]);
}

void readInsights(const Brain& director, Cell* prop, World& world, const Agent& other) {
    if (director.insights.empty())
        return;
    Thought own = world.thoughtOf(other);
    for (std::uint32_t index = director.firstInsight; const Formula& insight : director.insights)
        std::copy_n(own.machine.evaluate(other.brain->disclosures[index++]), insight.width, prop + insight.cell);
}

} // namespace

void survey(Thought& director, World& world) {
    const TablePlace& place = director.brain.props;
    Props props(director);
    dropTheGone(props, world.population, place.stride);
    std::uint32_t row = 0;
    double unseen = 0;
    for (const Population::Entry& entry : world.population.byEntity()) {
        const Agent& other = world.population[entry.index];
        if (other.brain->isDirector)
            continue;
        if (row == props.size() || props[row][propEntityCell].bits != entry.entity) {
            if (props.size() == place.capacity) {
                ++unseen;
                continue;
            }
            Cell* const added = props.add(entry.entity);
            std::rotate(props[row], added, added + place.stride);
        }
        Cell* const prop = props[row++];
        props.acknowledge(prop, other);
        props.refresh(prop);
        props.setFaction(prop);
        readInsights(director.brain, prop, world, other);
    }
    // Only a game that wrote props itself can have left any out of order.
    while (props.size() > row)
        props.remove(props[props.size() - 1]);
    director.cells[evictedCell] = expr::numberCell(unseen);
}

} // namespace nerve::runtime
