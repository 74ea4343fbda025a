// Plays random crowds on random maps, and compares what they believe with a model that looks at every pair.
#include "core/base/random.h"
#include "core/runtime/grid/grid.h"
#include "core/runtime/perception/neighbours.h"
#include "tests/core/api/busy_world.h"

#include <cmath>

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr int side = 24;
constexpr int forgetOrphaned = 3;
constexpr int forgetAssumed = 6;

using Square = std::array<int, 3>;

struct Belief {
    NervePropStatus status;
    Square at;
    double health; // 0 for unknown
    int since;
};

struct Body {
    NerveAgent agent;
    bool watches;
    std::optional<Square> at;
    int facing = 1; // along x
    double health = 100;
    int ears = 1;
    int lastSound = 0;
    int looked = 0;
    std::vector<std::pair<int, Square>> path;
    std::map<NerveEntity, Belief> beliefs;
};

struct Layout {
    double unit = 1;   // a power of two, so that the model's integers stay exact
    double origin = 0; // in tiles
    int floors = 1;
    int range = 7;
    bool byTiles = false;
    int population = 30;
    int watchers = 10;
    int rounds = 40;
};

class Arena : public Game {
public:
    Arena(const Layout& layout, std::uint64_t seed, const char* dwell = "0")
        : Game(projectOf(layout, dwell)), random{seed}, m_layout(layout), m_grid(side, side, false) {
        for (int i = 0; i < side * side / 8; ++i)
            m_grid.setWall({below(side), below(side)});
        const NerveQueryFn sight = [](void* user, const NerveQueryCall* call) {
            const Arena& arena = *static_cast<Arena*>(user);
            return nerve_bool(arena.isClear(arena.tileOf(call->arguments[0]), arena.tileOf(call->arguments[1])));
        };
        nerve_bind_query(world.get(), nerve_find_query(program.get(), "line_of_sight"), sight, this);
        for (int i = 0; i < layout.population; ++i)
            add(i < layout.watchers);
    }

    int below(int count) { return static_cast<int>(random.next() % count); }
    Square anywhere() { return {below(side), below(side), below(m_layout.floors)}; }

    Body& add(bool watches) {
        // Never in the order of slots.
        const NerveEntity entity = scramble(++m_created);
        Body& body = bodies[entity] = {
            .agent = spawn(entity, watches ? "it" : "thing"), .watches = watches, .looked = m_passages};
        set(body.agent, "unit", m_layout.unit);
        put(body, anywhere());
        return body;
    }

    void put(Body& body, std::optional<Square> tile) {
        body.at = tile;
        set(body.agent, "position", tile ? NerveValue{NERVE_VECTOR, 0, {pointOf(*tile)}} : nerve_absent());
    }

    void pass(Body& body, Square tile) {
        body.path.emplace_back(++m_passages, tile);
        nerve_pass_through(world.get(), body.agent, pointOf(tile));
    }

    void stir(Body& body) {
        const int roll = below(20);
        if (roll == 0) {
            put(body, below(3) == 0 ? std::nullopt : std::optional(anywhere()));
        } else if (roll < 4) {
            set(body.agent, "facing", nerve_vector(body.facing = -body.facing, 0, 0));
        } else if (roll < 6) {
            set(body.agent, "ears", body.ears = below(3));
        } else if (roll < 10 && body.at) {
            Square tile = *body.at;
            for (int steps = 1 + below(12); steps > 0; --steps) {
                tile = {std::clamp(tile[0] + below(3) - 1, 0, side - 1),
                        std::clamp(tile[1] + below(3) - 1, 0, side - 1), tile[2]};
                pass(body, tile);
            }
            put(body, tile);
        }
        set(body.agent, "health", body.health = 1 + below(99));
    }

    void makeSound() {
        const Square at = anywhere();
        const int radius = below(8);
        const NerveValue serial = nerve_number(++m_sounds);
        const NerveSound sound{{}, pointOf(at), radius * m_layout.unit, 2 * m_layout.unit, {1}, &serial, 1};
        nerve_make_sound(world.get(), &sound);
        for (auto& [entity, body] : bodies)
            if (body.at && body.ears > 0 &&
                isWithin(*body.at, at, radius * body.ears - (isClear(*body.at, at) ? 0 : 2)))
                body.lastSound = m_sounds;
    }

    // Half of a disc, and a small whole one.
    bool sees(const Body& body, std::optional<Square> tile) const {
        if (!body.at || !tile)
            return false;
        const bool ahead = ((*tile)[0] - (*body.at)[0]) * body.facing >= 0;
        return isWithin(*body.at, *tile, ahead ? m_layout.range : 2) && isClear(*body.at, *tile);
    }

    // The table of statuses, by which it counts each change.
    void model(Body& body, int now) {
        std::erase_if(body.beliefs, [&](const auto& entry) { return !bodies.contains(entry.first); });
        for (const auto& [entity, other] : bodies) {
            if (&other == &body)
                continue;
            Belief belief = body.beliefs.contains(entity) ? body.beliefs[entity] : Belief{NERVE_UNACKNOWLEDGED};
            const NervePropStatus before = belief.status;
            std::optional<Square> glimpse;
            for (const auto& [number, tile] :
                 std::span(other.path).last(std::min<std::size_t>(other.path.size(), NERVE_TRAIL_LENGTH)))
                glimpse = number > body.looked && sees(body, tile) ? tile : glimpse;
            if (sees(body, other.at))
                belief = {NERVE_ACKNOWLEDGED, *other.at, other.health, now};
            else if (glimpse)
                belief = {NERVE_ORPHANED, *glimpse, belief.health, now};
            else if (before == NERVE_ACKNOWLEDGED)
                belief = {other.at == belief.at ? NERVE_ASSUMED : NERVE_ORPHANED, belief.at, belief.health, now};
            else if (before == NERVE_ASSUMED && sees(body, belief.at))
                belief = {NERVE_ORPHANED, belief.at, belief.health, now};
            else if (now - belief.since >= (before == NERVE_ASSUMED ? forgetAssumed : forgetOrphaned))
                belief.status = NERVE_UNACKNOWLEDGED;
            changes.emplace(before, belief.status);
            if (belief.status == NERVE_UNACKNOWLEDGED)
                body.beliefs.erase(entity);
            else
                body.beliefs[entity] = belief;
        }
        body.looked = m_passages;
    }

    bool agrees(const Body& body) const {
        std::vector<NerveProp> props(bodies.size());
        std::size_t count = 0;
        nerve_props(world.get(), body.agent, props.data(), props.size(), &count);
        return count == body.beliefs.size() &&
               std::all_of(props.data(), props.data() + count, [&](const NerveProp& prop) {
                   NerveValue at{};
                   NerveValue health{};
                   nerve_prop_get(world.get(), body.agent, prop.entity, nerve_find_fact(program.get(), "position"), 0,
                                  &at);
                   nerve_prop_get(world.get(), body.agent, prop.entity, nerve_find_fact(program.get(), "health"), 0,
                                  &health);
                   const Belief& belief = body.beliefs.at(prop.entity);
                   return prop.status == belief.status && tileOf(at) == belief.at && health.as.number == belief.health;
               });
    }

    Random random;
    std::map<NerveEntity, Body> bodies;
    std::set<std::pair<NervePropStatus, NervePropStatus>> changes;

private:
    static Project projectOf(const Layout& layout, const char* dwell) {
        Project project = projectFrom(R"(
            `vocabulary`: {`attributes`: [{`name`: `health`, `default`: 100}, {`name`: `ears`, `default`: 1}, {`name`: `unit`}],
                           `actions`: [{`name`: `aim`, `parameters`: [{`name`: `at`, `type`: `entity`}]}],
                           `events`: [{`name`: `noise`, `parameters`: [{`name`: `serial`}]}]},
            `graphs`: [{`name`: `g`, `root`: `n`,
                        `nodes`: [{`id`: `n`, `type`: `action`, `action`: `aim`, `arguments`: {`at`: `least(props, health)`}}]}],
            `brains`: [{`name`: `b`, `graphs`: [`g`]}],
            `kinds`: [{`name`: `it`, `brain`: `b`}, {`name`: `thing`}])");
        project.distance = layout.byTiles ? "tile" : "straight";
        project.kinds[0].propCapacity = layout.population + 1;
        project.brains[0].senses = {{{std::to_string(layout.range) + " * unit", "90", dwell}, {"2 * unit"}},
                                    std::to_string(forgetOrphaned),
                                    std::to_string(forgetAssumed),
                                    "ears"};
        return project;
    }

    NerveVector pointOf(Square tile) const {
        const auto along = [&](int i) { return (tile[i] + m_layout.origin) * m_layout.unit; };
        return {along(0), along(1), along(2)};
    }
    Square tileOf(const NerveValue& value) const {
        const auto along = [&](double at) { return static_cast<int>(at / m_layout.unit - m_layout.origin); };
        return {along(value.as.vector.x), along(value.as.vector.y), along(value.as.vector.z)};
    }
    bool isClear(Square a, Square b) const { return m_grid.lineOfSight({a[0], a[1]}, {b[0], b[1]}); }
    bool isWithin(Square a, Square b, double range) const {
        const int x = std::abs(a[0] - b[0]);
        const int y = std::abs(a[1] - b[1]);
        const int z = std::abs(a[2] - b[2]);
        return m_layout.byTiles ? std::max({x, y, z}) <= range : range >= 0 && x * x + y * y + z * z <= range * range;
    }

    Layout m_layout;
    grid::Grid m_grid;
    std::uint64_t m_created = 0;
    int m_passages = 0;
    int m_sounds = 0;
};

} // namespace

class PerceptionPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void beliefsAreThoseOfAScanOfAllPairs() {
        const Layout layouts[] = {{},
                                  {.origin = -12, .byTiles = true},
                                  {.unit = 0x1p-70, .origin = -5, .floors = 9},
                                  {.unit = 0x1p200, .origin = -0x1p45},
                                  {.unit = 0.25, .origin = 0x1p50, .floors = 3, .byTiles = true},
                                  {.range = 2000000000},
                                  {.range = 100, .population = 700, .watchers = 2, .rounds = 6}};
        std::set<std::pair<NervePropStatus, NervePropStatus>> changes;
        for (std::uint64_t seed = 0; seed < 3 * std::size(layouts); ++seed) {
            const Layout& layout = layouts[seed % std::size(layouts)];
            Arena arena(layout, seed);
            for (int round = 0; round < layout.rounds; ++round) {
                const auto doomed = std::next(arena.bodies.begin(), arena.below(layout.population));
                nerve_agent_destroy(arena.world.get(), doomed->second.agent);
                arena.add(arena.bodies.extract(doomed).mapped().watches);
                for (auto& [entity, body] : arena.bodies)
                    arena.stir(body);
                for (auto& [entity, body] : arena.bodies) {
                    if (!body.watches || arena.below(5) == 0)
                        continue;
                    arena.makeSound();
                    arena.time = round;
                    arena.tick(body.agent);
                    arena.model(body, round);
                    QVERIFY2(arena.agrees(body), qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
                    QCOMPARE(arena.read(body.agent, "noise.serial ?? 0"), std::to_string(body.lastSound));
                    arena.stir(body);
                }
            }
            changes.merge(arena.changes);
        }
        // Of the 16 pairs, no way leads from acknowledged to unknown, nor to assumed from unknown or orphaned.
        QCOMPARE(changes.size(), std::size_t{13});
    }

    void whatWasNotPerceivedLeavesNoTrace() {
        int differences = 0;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            const Layout layout{.population = 8, .watchers = 1};
            const char* const dwell = seed % 2 == 0 ? "0" : "2";
            Arena arenas[] = {{layout, seed, dwell}, {layout, seed, dwell}};
            Random fates[] = {{seed}, {~seed}};
            const NerveEntity watcher = scramble(1);
            const NerveEntity hider = scramble(2);
            for (int round = 0; round < 30; ++round) {
                std::string outcomes[2];
                for (int i = 0; i < 2; ++i) {
                    Arena& arena = arenas[i];
                    for (auto& [entity, body] : arena.bodies)
                        if (entity != hider)
                            arena.stir(body);
                    // It is in sight at first, slips away alike in both, and from then on lives a life of its own.
                    const Body& eyes = arena.bodies[watcher];
                    Body& hidden = arena.bodies[hider];
                    std::swap(arena.random, fates[i]);
                    if (round < 4)
                        arena.put(hidden, round < 3 ? eyes.at : std::nullopt);
                    for (int tries = round < 4 ? 0 : 1 + arena.below(4); tries > 0; --tries) {
                        const Square tile = arena.anywhere();
                        if (!arena.sees(eyes, tile))
                            arena.pass(hidden, tile);
                        arena.put(hidden, arena.sees(eyes, tile) ? std::nullopt : std::optional(tile));
                        arena.set(hidden.agent, "health", arena.below(100));
                        arena.set(hidden.agent, "alive", nerve_bool(arena.below(2) == 0));
                    }
                    std::swap(arena.random, fates[i]);
                    outcomes[i] = arena.tick(eyes.agent);
                    outcomes[i] += saveOf(arena, eyes.agent);
                }
                QCOMPARE(outcomes[0], outcomes[1]);
                differences += hashOf(arenas[0]) != hashOf(arenas[1]) ? 1 : 0;
            }
        }
        QCOMPARE(differences, 30 * 26);
    }

    void theIndexFindsWhatAScanFindsInTheSameOrder_data() {
        QTest::addColumn<int>("thinAxis");
        QTest::newRow("numbers of every size") << -1;
        for (int axis = 0; axis < 3; ++axis)
            QTest::addRow("a field that is thin along axis %d", axis) << axis;
    }

    void theIndexFindsWhatAScanFindsInTheSameOrder() {
        using namespace runtime;
        QFETCH(int, thinAxis);
        const Allocator heap{[](void*, std::size_t bytes) { return std::malloc(bytes); },
                             [](void*, void* block) { std::free(block); }};
        Program program;
        program.kinds.emplace_back();
        program.brains.emplace_back().cellCount = fixedAgentCells;
        program.brains[0].props.cell = evictedCell;
        Population population(program, heap);
        SpaceIndex index(heap);
        constexpr std::uint32_t count = 2 * Neighbours::mostSorted;
        QVERIFY(index.makeRoomFor(count));
        for (std::uint32_t i = 0; i < count; ++i)
            population.add(0, scramble(i));
        Random random{1};
        // Many are equal; the others are of every size that a double has.
        const auto number = [&] {
            const int exponent = static_cast<int>(random.next() % 2098) - 1074;
            return random.next() % 2 == 0 ? static_cast<double>(random.next() % 5) - 2
                                          : std::ldexp(random.fraction() - 0.5, exponent);
        };
        // On a field: anywhere, or a step away.
        const auto point = [&](const Box* from = nullptr) {
            std::array<expr::Cell, 3> cells{};
            for (int i = 0; i < 3; ++i)
                cells[i] =
                    expr::numberCell(thinAxis < 0 ? number()
                                     : from       ? from->low[i] + (random.fraction() - 0.5) * (i == thinAxis ? 0.1 : 8)
                                                  : std::floor((random.fraction() - 0.3) * (i == thinAxis ? 3 : 100)));
            return cells;
        };
        std::map<std::uint64_t, Box> boxes;
        std::set<bool> crowded;
        for (int step = 0; step < 20000; ++step) {
            const auto slot = static_cast<std::uint32_t>(random.next() % count);
            if (step % 7 == 0) {
                index.remove(slot);
                boxes.erase(scramble(slot));
            } else {
                const auto [known, isNew] = boxes.try_emplace(scramble(slot));
                Box& box = known->second = Box::around(point(isNew ? nullptr : &known->second).data());
                if (step % 3 == 0)
                    box.include(Box::around(point(&box).data()));
                index.place({scramble(slot), slot}, box);
            }
            // After a pause, enough have moved for a grid.
            if (step % 50 != 0 || (step % 500 > 100 && step % 500 < 300))
                continue;
            index.prepare();
            const auto centre = point();
            const double reach = step % 700 == 0 ? HUGE_VAL
                                 : thinAxis < 0  ? std::abs(number())
                                                 : static_cast<double>(random.next() % 16);
            std::vector<std::uint64_t> found;
            Neighbours(
                index, population, centre.data(), reach, [](const auto&) { return true; },
                step % 150 == 0 ? nowhere : slot)
                .forEach([&](const Agent& agent, std::uint64_t) { found.push_back(agent.entity()); });
            QVERIFY(std::is_sorted(found.begin(), found.end(), std::less_equal<>()));
            std::size_t listed = 0;
            for (const auto& [entity, box] : boxes) {
                double gap = 0;
                for (std::size_t i = 0; i < 3; ++i)
                    gap = std::max({gap, box.low[i] - centre[i].number(), centre[i].number() - box.high[i]});
                const bool isFound = std::binary_search(found.begin(), found.end(), entity);
                QVERIFY(isFound ? gap <= reach * 1.001 + 1e-100 : gap > reach);
                listed += isFound ? 1 : 0;
            }
            QCOMPARE(listed, found.size());
            crowded.insert(found.size() > Neighbours::mostSorted);
        }
        QCOMPARE(crowded.size(), std::size_t{2});
    }
};

NERVE_TEST(PerceptionPropertyTest)
#include "perception_property_test.moc"
