// Whole agents that see, assess, decide and move.
#pragma once

#include "core/base/random.h"
#include "core/project/project_file.h"
#include "tests/benchmarks/hosted.h"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace nerve::bench {

inline constexpr double areaPerAgent = 25;
inline constexpr double stride = 0.5;

inline Project crowdProject() {
    return *readProject(R"({"format": "nerve-project", "version": 1,
        "vocabulary": {"attributes": [{"name": "health"}, {"name": "max_health", "default": 100}, {"name": "speed"},
                           {"name": "armour", "default": 0},
                           {"name": "weapons", "type": "table", "capacity": 2, "fields": [
                               {"name": "range"}, {"name": "damage"}, {"name": "hit_chance", "default": 1},
                               {"name": "rate", "default": 1}, {"name": "ammo", "private": true},
                               {"name": "reserve", "type": "bool", "default": false}]}],
                       "actions": [{"name": "walk", "parameters": [{"name": "towards", "type": "vector"}]}]},
        "teams": [{"name": "red"}, {"name": "blue", "enemies": ["red"]}],
        "assessments": [{"name": "salience", "preset": "salience"}, {"name": "threat", "preset": "kill-rate"}],
        "graphs": [{"name": "main", "root": "top", "nodes": [
            {"id": "top", "type": "reactive_selector", "children": ["flee", "close_in", "wander"]},
            {"id": "flee", "type": "action", "guard": "threat.emergency", "guard_aborts": "self", "action": "walk",
             "arguments": {"towards": "position - threat.top.position"}},
            {"id": "close_in", "type": "action", "guard": "threat.target.distance > 6", "guard_aborts": "self",
             "action": "walk", "arguments": {"towards": "threat.target.position - position"}},
            {"id": "wander", "type": "action", "action": "walk", "arguments": {"towards": "facing"}}]}],
        "brains": [{"name": "fighter", "assessments": ["salience", "threat"], "graphs": ["main"],
                    "senses": {"cones": [{"range": 10, "half_angle": 60}, {"range": 3}],
                               "forget_orphaned": 5, "forget_assumed": 5}}],
        "kinds": [{"name": "fighter", "brain": "fighter",
                   "facts": {"health": 80, "speed": 0.5, "weapons": [{"range": 2, "damage": 30}]}}]})");
}

class Crowd : public Hosted {
public:
    explicit Crowd(std::size_t count, const Project& project = crowdProject())
        : Hosted(project, count), m_side(std::sqrt(static_cast<double>(count) * areaPerAgent)), m_bodies(count),
          m_position(nerve_find_fact(program.get(), "position")), m_facing(nerve_find_fact(program.get(), "facing")) {
        nerve_bind_action(world.get(), nerve_find_action(program.get(), "walk"), walk, this);
        nerve_bind_query(
            world.get(), nerve_find_query(program.get(), "line_of_sight"),
            [](void*, const NerveQueryCall*) { return nerve_bool(true); }, nullptr);
        Random random{1};
        for (std::size_t i = 0; i < count; ++i) {
            m_bodies[i] = {random.fraction() * m_side, random.fraction() * m_side, random.fraction() - 0.5,
                           random.fraction() - 0.5};
            NerveValue team{};
            nerve_find_member(program.get(), "Team", i % 2 == 0 ? "red" : "blue", &team);
            nerve_set(world.get(), agents[i], nerve_find_fact(program.get(), "team"), team);
        }
        // Until as many props are forgotten as made.
        play(12);
    }

    void advance() {
        for (std::size_t i = 0; i < agents.size(); ++i)
            move(agents[i], m_bodies[i]);
        tickAll(m_time++);
    }

    // Gives the CPU time in seconds.
    double play(int rounds) {
        const std::clock_t start = std::clock();
        for (int round = 0; round < rounds; ++round)
            advance();
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }

private:
    struct Body {
        double x, y;
        double towardsX, towardsY;
    };

    static NerveResult walk(void* user, const NerveActionCall* call) {
        if (call->phase != NERVE_ABORT) {
            Body& body = static_cast<Crowd*>(user)->m_bodies[call->entity];
            body.towardsX = call->arguments[0].as.vector.x;
            body.towardsY = call->arguments[0].as.vector.y;
        }
        return NERVE_RUNNING;
    }

    void move(NerveAgent agent, Body& body) const {
        const double scale = stride / std::max(1e-9, std::hypot(body.towardsX, body.towardsY));
        const auto stepOn = [&](double& at, double towards) {
            const double step = towards * scale * (at + towards * scale < 0 || at + towards * scale > m_side ? -1 : 1);
            at += step;
            return step;
        };
        nerve_set(world.get(), agent, m_facing,
                  nerve_vector(stepOn(body.x, body.towardsX), stepOn(body.y, body.towardsY), 0));
        nerve_pass_through(world.get(), agent, {body.x, body.y, 0});
        nerve_set(world.get(), agent, m_position, nerve_vector(body.x, body.y, 0));
    }

    double m_side;
    std::vector<Body> m_bodies;
    NerveFact m_position;
    NerveFact m_facing;
    std::int64_t m_time = 0;
};

inline double medianOf(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

} // namespace nerve::bench
