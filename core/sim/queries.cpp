// The sandbox's answers to queries.
#include "core/sim/deeds.h"

namespace nerve::sim {
namespace {

bool hasTwoPlaces(const NerveQueryCall& call) {
    return call.arguments[0].type == NERVE_VECTOR && call.arguments[1].type == NERVE_VECTOR;
}

Spot placeOf(const NerveQueryCall& call, int argument) {
    return spotOf(call.arguments[argument].as.vector);
}

// The edge of the map gives no cover.
bool touchesWall(const grid::Grid& map, Spot spot) {
    const auto sides = std::span(grid::steps).first<4>();
    return std::any_of(sides.begin(), sides.end(),
                       [&](Spot side) { return map.contains(spot + side) && map.isWall(spot + side); });
}

// Those further than `inner` and no further than `outer`, the nearest first.
std::vector<Spot> coverBetween(const grid::Grid& map, Spot centre, double inner, double outer) {
    const auto reach = static_cast<int>(outer);
    std::vector<Spot> tiles;
    for (int y = std::max(0, centre.y - reach); y <= std::min(map.height() - 1, centre.y + reach); ++y)
        for (int x = std::max(0, centre.x - reach); x <= std::min(map.width() - 1, centre.x + reach); ++x)
            if (const double distance = map.distance(centre, {x, y});
                distance > inner && distance <= outer && map.isFloor({x, y}) && touchesWall(map, {x, y}))
                tiles.push_back({x, y});
    std::stable_sort(tiles.begin(), tiles.end(), [&](Spot a, Spot b) {
        return std::pair(map.distance(centre, a), squaredDistance(centre, a)) <
               std::pair(map.distance(centre, b), squaredDistance(centre, b));
    });
    return tiles;
}

} // namespace

bool Deeds::isDue(const NerveQueryCall& call) {
    if (!m_scene.minds.schema().scope.queries[call.query.id - 1].isSlow)
        return true;
    std::map<std::uint64_t, int>& questions = m_scene.state.bodies[call.entity].questions;
    const int waited = m_scene.state.tick - questions.try_emplace(call.ticket, m_scene.state.tick).first->second;
    const bool isWanted = call.phase != NERVE_ABORT;
    if (!isWanted || waited >= m_scene.stage.latency)
        questions.erase(call.ticket);
    return isWanted && waited >= m_scene.stage.latency;
}

template <auto answer>
void Deeds::bindQuery(const char* name) {
    const auto callback = [](void* user, const NerveQueryCall* call) {
        Deeds& deeds = *static_cast<Deeds*>(user);
        const NerveValue value = deeds.isDue(*call) ? (deeds.*answer)(*call) : nerve_pending();
        if (deeds.m_journal)
            deeds.m_journal->answered(*call, value);
        return value;
    };
    nerve_bind_query(m_scene.minds.world(), nerve_find_query(&m_scene.minds.program(), name), callback, this);
    if (m_journal)
        m_journal->boundQuery(name);
}

template <auto isPossible>
NerveValue Deeds::canGetAway(const NerveQueryCall& call) {
    const auto entity = static_cast<int>(call.entity);
    const Body& body = m_scene.body(entity);
    if (call.arguments[0].type != NERVE_NUMBER || body.isBodiless())
        return nerve_absent();
    return nerve_bool((m_scene.navigator.*isPossible)(body.spot, body.speed, call.arguments[0].as.number,
                                                      m_scene.minds.threatsTo(entity, m_scene.state)));
}

void Deeds::bindQueries() {
    const runtime::Schema& schema = m_scene.minds.schema();
    bindQuery<&Deeds::lineOfSight>("line_of_sight");
    bindQuery<&Deeds::wallsBetween>("walls_between");
    if (understandsQuery(schema, "can_escape"))
        bindQuery<&Deeds::canGetAway<&Navigator::canEscape>>("can_escape");
    if (understandsQuery(schema, "can_outrun"))
        bindQuery<&Deeds::canGetAway<&Navigator::canOutrun>>("can_outrun");
    if (understandsQuery(schema, "can_reach"))
        bindQuery<&Deeds::canReach>("can_reach");
    if (understandsQuery(schema, "find_place"))
        bindQuery<&Deeds::findPlace>("find_place");
    if (understandsQuery(schema, "last_open"))
        bindQuery<&Deeds::lastOpen>("last_open");
    if (understandsQuery(schema, "path_length"))
        bindQuery<&Deeds::pathLength>("path_length");
    if (understandsQuery(schema, "cover_near"))
        bindQuery<&Deeds::coverNear>("cover_near");
}

NerveValue Deeds::pathLength(const NerveQueryCall& call) {
    const std::optional<double> length =
        hasTwoPlaces(call) ? m_scene.navigator.walkLength(placeOf(call, 0), placeOf(call, 1)) : std::nullopt;
    return length ? nerve_number(*length) : nerve_absent();
}

NerveValue Deeds::coverNear(const NerveQueryCall& call) {
    constexpr double firstBand = 8;
    if (call.arguments[0].type != NERVE_VECTOR || call.arguments[1].type != NERVE_NUMBER)
        return nerve_absent();
    const double radius = std::min(call.arguments[1].as.number, 5.0 * maxMapSide);
    // In widening bands, so that a wide radius costs no more than it takes to fill the list.
    for (double inner = -1; inner < radius && radius >= 0;) {
        const double outer = std::min(radius, std::max(firstBand, 2 * inner));
        for (const Spot spot : coverBetween(m_scene.stage.grid, placeOf(call, 0), inner, outer)) {
            const NerveVector at{static_cast<double>(spot.x), static_cast<double>(spot.y), 0};
            if (nerve_add_place(&call, at, nullptr, 0) != NERVE_OK)
                return nerve_absent();
            if (m_journal)
                m_journal->found(call, at);
        }
        inner = outer;
    }
    return nerve_absent();
}

NerveValue Deeds::lineOfSight(const NerveQueryCall& call) const {
    return nerve_bool(hasTwoPlaces(call) && call.arguments[1].as.vector.z >= 0 &&
                      m_scene.stage.grid.lineOfSight(placeOf(call, 0), placeOf(call, 1)));
}

NerveValue Deeds::wallsBetween(const NerveQueryCall& call) const {
    return hasTwoPlaces(call) ? nerve_number(m_scene.stage.grid.wallsBetween(placeOf(call, 0), placeOf(call, 1)))
                              : nerve_absent();
}

void Deeds::forgetPlaces() {
    m_placesAsked.clear();
    m_placesGiven.clear();
}

// It draws on no stream of the state, so that a debugger can ask too.
NerveValue Deeds::findPlace(const NerveQueryCall& call) {
    constexpr double furthestPlace = 400;
    const NerveValue* const given = call.arguments;
    const std::optional<double> nearest = numberIn(given[1]);
    const std::optional<double> furthest = numberIn(given[2]);
    if (given[0].type != NERVE_VECTOR || !nearest || !furthest || !m_scene.stage.grid.isFloor(placeOf(call, 0)))
        return nerve_absent();
    const Spot around = placeOf(call, 0);
    const NerveVector side =
        call.argument_count > 4 && given[4].type == NERVE_VECTOR ? given[4].as.vector : NerveVector();
    std::vector<Spot> tiles = m_scene.navigator.freeTilesAround(around, std::min(*furthest, furthestPlace), *nearest);
    if (side.x != 0 || side.y != 0)
        std::erase_if(tiles,
                      [&](Spot spot) { return side.x * (spot.x - around.x) + side.y * (spot.y - around.y) <= 0; });
    std::vector<Spot> watchers;
    if (call.argument_count > 3 && given[3].type == NERVE_MEMBER && given[3].enumeration == runtime::teamEnumeration)
        for (const Body& body : m_scene.state.bodies)
            if (body.isLivingAgent() && body.team == static_cast<int>(given[3].as.member))
                watchers.push_back(body.spot);

    const Body& asker = m_scene.body(static_cast<int>(call.entity));
    Hash draw;
    draw.addText(asker.name);
    draw.addNumber(m_scene.state.tick);
    draw.add(m_placesAsked[call.entity]++);
    for (Random random = Random::stream(m_scene.seed, draw.value()); !tiles.empty(); tiles.pop_back()) {
        std::swap(tiles[random.next() % tiles.size()], tiles.back());
        const Spot spot = tiles.back();
        if ((asker.isDirector && std::count(m_placesGiven.begin(), m_placesGiven.end(), spot) > 0) ||
            std::any_of(watchers.begin(), watchers.end(),
                        [&](Spot watcher) { return m_scene.stage.grid.lineOfSight(watcher, spot); }))
            continue;
        if (asker.isDirector)
            m_placesGiven.push_back(spot);
        return nerve_vector(spot.x, spot.y, 0);
    }
    return nerve_absent();
}

NerveValue Deeds::lastOpen(const NerveQueryCall& call) const {
    if (!hasTwoPlaces(call) || !m_scene.stage.grid.isFloor(placeOf(call, 0)))
        return nerve_absent();
    const Spot end = m_scene.stage.grid.lastOpen(placeOf(call, 0), placeOf(call, 1));
    return nerve_vector(end.x, end.y, 0);
}

NerveValue Deeds::canReach(const NerveQueryCall& call) {
    const Body& body = m_scene.body(static_cast<int>(call.entity));
    if (call.arguments[0].type != NERVE_VECTOR || body.isBodiless())
        return nerve_absent();
    const double range = call.argument_count > 1 ? numberIn(call.arguments[1]).value_or(0) : 0;
    const auto way = m_scene.navigator.walkToward(body.spot, placeOf(call, 0), range);
    return nerve_bool(way && (way->empty() || body.speed > 0));
}

} // namespace nerve::sim
