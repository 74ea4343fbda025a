// Steps. Nobody passes through another: a queue moves up together, and those in the way are nudged aside.
#include "core/expr/math.h"
#include "core/sim/rules.h"

#include <unordered_set>

namespace nerve::sim {
namespace {

// In turns of being held up: before nudging one who is not coming head-on, and before losing the right of way.
constexpr int patience = 2;
constexpr int longPatience = 6;
constexpr double furthestNudge = 64;

class Mover {
public:
    explicit Mover(Scene& scene) : m_scene(scene), m_navigator(scene.navigator), m_grid(scene.stage.grid) {}

    void run(std::span<const int> entities, double span) {
        std::vector<int> walkers;
        for (const int entity : entities) {
            Body& body = m_scene.state.bodies[entity];
            if (body.takesRoom() && !body.intent.path.empty()) {
                body.stride += body.speed * span;
                walkers.push_back(entity);
                m_waiting.insert(entity);
            } else {
                body.stuck = 0;
            }
        }
        for (const int entity : walkers)
            walk(entity);
        for (const int entity : walkers)
            pursue(entity);
        for (const int entity : walkers)
            finish(entity);
        for (const int entity : entities)
            if (m_scene.body(entity).isLivingAgent())
                turn(entity);
    }

private:
    double nextStep(const Body& body) const {
        const Spot next = body.intent.path.front();
        return m_grid.stepLength({next.x - body.spot.x, next.y - body.spot.y});
    }

    bool canStep(const Body& body) const {
        return body.alive && !body.intent.path.empty() && body.stride >= nextStep(body) - tolerance;
    }

    // Whoever stands ahead goes first. A stack in place of recursion, as a queue may be thousands long.
    void walk(int first) {
        std::vector<int> queue;
        if (m_waiting.erase(first) > 0)
            queue.push_back(first);
        while (!queue.empty()) {
            const Body& body = m_scene.body(queue.back());
            const int ahead = canStep(body) ? m_navigator.occupant(body.intent.path.front()) : nobody;
            if (canStep(body) && ahead == nobody) {

                advance(queue.back());
            } else if (m_waiting.erase(ahead) > 0) {
                queue.push_back(ahead);
            } else {
                queue.pop_back();
            }
        }
    }

    // Otherwise the fastest hunter would only ever arrive where his prey has just been.
    void pursue(int entity) {
        Body& body = m_scene.state.bodies[entity];
        Intent& intent = body.intent;
        if (!intent.pursues || !intent.path.empty())
            return;
        const Body& prey = m_scene.body(intent.target);
        if (prey.spot == intent.place || prey.hidden || !m_grid.lineOfSight(body.spot, prey.spot))
            return;
        intent.place = prey.spot;
        intent.path = m_navigator.walkToward(body.spot, prey.spot, body.weapons[intent.weapon].range)
                          .value_or(std::vector<Spot>());
        m_waiting.insert(entity);
        walk(entity);
    }

    void advance(int entity) {
        Body& body = m_scene.change(entity);
        const Spot next = body.intent.path.front();
        body.stride -= nextStep(body);
        body.stuck = 0;
        body.intent.path.erase(body.intent.path.begin());
        face(body, next);
        step(entity, next);
        if (body.noise > 0 && m_heard.insert(entity).second)
            m_scene.state.sounds.push_back({.source = entity, .radius = body.noise, .thing = "steps"});
    }

    void step(int entity, Spot next) {
        Body& body = m_scene.change(entity);
        m_navigator.setOccupant(body.spot, nobody);
        m_navigator.setOccupant(next, entity);
        m_scene.minds.passThrough(entity, body.spot);
        body.trail.push_back(std::exchange(body.spot, next));
        for (const Fire& fire : m_scene.state.fires)
            if (fire.spot == next)
                ignite(body, fire.turnsLeft, fire.damage);
        for (std::size_t i = 0; i < m_scene.stage.traps.size(); ++i) {
            const Trap& trap = m_scene.stage.traps[i];
            if (m_scene.state.sprung[i] || trap.at != Tile{next.x, next.y})
                continue;
            m_scene.state.sprung[i] = true;
            m_scene.report(EventKind::trap, nobody, entity, m_scene.wound(entity, trap.damage), trap.name);
        }
        m_scene.dieIfSlain(entity);
    }

    void finish(int entity) {
        Body& body = m_scene.change(entity);
        if (canStep(body)) {
            if (!m_navigator.isOccupied(body.intent.path.front()) || makeWayFor(entity))
                advance(entity);
            else
                ++body.stuck;
        }
        // What is left over counts toward one step, but cannot be hoarded.
        body.stride = std::min(body.stride, m_grid.stepLength({1, 1}) - 2 * tolerance);
        if (!body.intent.path.empty())
            face(body, body.intent.path.front());
    }

    bool yields(int other, int entity) const {
        const Body& body = m_scene.body(other);
        const Body& walker = m_scene.body(entity);
        const bool standsFirm = body.speed == 0 || body.aim.deed != Deed::none || body.intent.deed == Deed::hold;
        const bool hasRightOfWay = other < entity && !body.intent.path.empty() && body.stuck < longPatience;
        return other != entity && !standsFirm && !hasRightOfWay && !m_scene.stage.areEnemies(body.team, walker.team);
    }

    // Shifts whoever is on the next tile, and any behind him, one step toward the nearest free tile off the way.
    bool makeWayFor(int entity) {
        const Body& body = m_scene.body(entity);
        const std::vector<Spot>& path = body.intent.path;
        const int ahead = m_navigator.occupant(path.front());
        const std::vector<Spot>& his = m_scene.body(ahead).intent.path;
        // Taking the place of one who has arrived would only make him take it back.
        const int atGoal = m_navigator.occupant(path.back());
        const bool goalIsTaken = atGoal != nobody && m_scene.body(atGoal).intent.path.empty();
        const bool isAsNearAsCanBe = goalIsTaken && std::all_of(path.begin(), path.end(), [&](Spot spot) {
                                         return m_navigator.isOccupied(spot);
                                     });
        if (isAsNearAsCanBe || !yields(ahead, entity) ||
            !(his.empty() || his.front() == body.spot || body.stuck >= patience))
            return false;
        const auto isRefuge = [&](Spot spot) {
            return !m_navigator.isOccupied(spot) && std::find(path.begin(), path.end(), spot) == path.end();
        };
        const auto isOpen = [&](Spot spot) {
            return !m_navigator.isHarmful(spot) &&
                   (!m_navigator.isOccupied(spot) || yields(m_navigator.occupant(spot), entity));
        };
        std::optional<std::vector<Spot>> way = m_navigator.walkToNearest(path.front(), furthestNudge, isRefuge, isOpen);
        if (!way)
            return false;
        way->insert(way->begin(), path.front());
        auto free = std::find_if(way->begin(), way->end(), [&](Spot spot) { return !m_navigator.isOccupied(spot); });
        for (; free != way->begin(); --free) {
            const int nudged = m_navigator.occupant(free[-1]);
            // His own way is planned anew at his next turn. Until then he still counts as walking.
            if (std::vector<Spot>& own = m_scene.change(nudged).intent.path; !own.empty())
                own.insert(own.begin(), free[-1]);
            m_scene.change(nudged).stride = 0;
            step(nudged, *free);
        }
        return true;
    }

    void turn(int entity) {
        const Body& body = m_scene.body(entity);
        const Intent& intent = body.intent;
        if (body.aim.deed != Deed::none && body.aim.target != nobody) {
            face(m_scene.change(entity), body.aim.place);
        } else if (intent.deed == Deed::turn) {
            Body& turner = m_scene.change(entity);
            const double cosine = math::cosDegrees(intent.amount);
            const double sine = math::sinDegrees(intent.amount);
            const double x = turner.facingX;
            turner.facingX = x * cosine - turner.facingY * sine;
            turner.facingY = x * sine + turner.facingY * cosine;
            turner.done.push_back(intent.node);
        } else if (intent.deed == Deed::face ||
                   (intent.target != nobody &&
                    (intent.deed == Deed::backAway || (intent.path.empty() && intent.deed != Deed::flee)))) {
            face(m_scene.change(entity), intent.place);
        }
        if (body.gaze.deed != Deed::none) {
            Body& looker = m_scene.change(entity);
            if (body.aim.deed == Deed::none)
                faceExactly(looker, body.gaze.point);
            looker.done.push_back(body.gaze.node);
        }
    }

    Scene& m_scene;
    Navigator& m_navigator;
    const grid::Grid& m_grid;
    std::unordered_set<int> m_waiting;
    std::unordered_set<int> m_heard;
};

} // namespace

void moveAll(Scene& scene, std::span<const int> entities, double span) {
    Mover(scene).run(entities, span);
}

} // namespace nerve::sim
