#include "core/runtime/director/survey.h"

#include "core/runtime/perception/props.h"

namespace nerve::runtime {
namespace {

using expr::Cell;

bool isItem(const Agent& other) {
    return other.brain->nodes.empty();
}

// Agents come first, as a director that misses its own spawns would never stop spawning.
std::uint32_t roomForItems(const Population& population, std::uint32_t capacity) {
    for (const Population::Entry& entry : population.byEntity())
        if (const Agent& other = population[entry.index]; capacity > 0 && !isItem(other) && !other.brain->isBodiless())
            --capacity;
    return capacity;
}

// Drops the gone, and the items for which there is no more room. Gives how many items may be added.
std::uint32_t makeRoom(Props& props, const Population& population, const TablePlace& place) {
    std::uint32_t room = roomForItems(population, place.capacity);
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0; i < props.size(); ++i) {
        const Agent* const other = population.withEntity(props[i][propEntityCell].bits);
        if (!other || (isItem(*other) && room == 0))
            continue;
        room -= isItem(*other) ? 1 : 0;
        if (kept++ != i)
            std::copy_n(props[i], place.stride, props[kept - 1]);
    }
    while (props.size() > kept)
        props.remove(props[props.size() - 1]);
    return room;
}

} // namespace

void readInsights(const Brain& director, Cell* prop, World& world, const Agent& other) {
    if (director.insights.empty())
        return;
    Thought own = world.thoughtOf(other);
    for (std::uint32_t index = director.firstInsight; const Formula& insight : director.insights)
        std::copy_n(own.machine.evaluate(other.brain->disclosures[index++]), insight.width, prop + insight.cell);
}

void survey(Thought& director, World& world) {
    const TablePlace& place = director.brain.props;
    Props props(director);
    std::uint32_t room = makeRoom(props, world.population, place);
    std::uint32_t row = 0;
    double unseen = 0;
    for (const Population::Entry& entry : world.population.byEntity()) {
        const Agent& other = world.population[entry.index];
        if (other.brain->isBodiless())
            continue;
        if (row == props.size() || props[row][propEntityCell].bits != entry.entity) {
            if (props.size() == place.capacity || (isItem(other) && room == 0)) {
                ++unseen;
                continue;
            }
            room -= isItem(other) ? 1 : 0;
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
