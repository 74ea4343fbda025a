// Whole agents that see, assess, decide and move, in a small crowd and a large one of the same density.
#include "core/base/random.h"
#include "core/project/project_file.h"
#include "tests/benchmarks/hosted.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <ctime>

namespace nerve::bench {
namespace {

constexpr double areaPerAgent = 25;
constexpr double stride = 0.5;

Project crowdProject() {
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
    explicit Crowd(std::size_t count)
        : Hosted(crowdProject(), count), m_side(std::sqrt(static_cast<double>(count) * areaPerAgent)), m_bodies(count),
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

    // Gives the CPU time in seconds.
    double play(int rounds) {
        const std::clock_t start = std::clock();
        for (int round = 0; round < rounds; ++round) {
            for (std::size_t i = 0; i < agents.size(); ++i)
                move(agents[i], m_bodies[i]);
            tickAll(m_time++);
        }
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }

    double propsPerAgent() const {
        std::size_t total = 0;
        for (std::size_t count = 0; const NerveAgent agent : agents) {
            nerve_props(world.get(), agent, nullptr, 0, &count);
            total += count;
        }
        return static_cast<double>(total) / static_cast<double>(agents.size());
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
        const auto advance = [&](double& at, double towards) {
            const double step = towards * scale * (at + towards * scale < 0 || at + towards * scale > m_side ? -1 : 1);
            at += step;
            return step;
        };
        nerve_set(world.get(), agent, m_facing,
                  nerve_vector(advance(body.x, body.towardsX), advance(body.y, body.towardsY), 0));
        nerve_pass_through(world.get(), agent, {body.x, body.y, 0});
        nerve_set(world.get(), agent, m_position, nerve_vector(body.x, body.y, 0));
    }

    double m_side;
    std::vector<Body> m_bodies;
    NerveFact m_position;
    NerveFact m_facing;
    std::int64_t m_time = 0;
};

double medianOf(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

// The two take turns, so that whatever else the machine is doing slows both. Both are as old at each turn, as a crowd's
// shape changes with time, and the first round of a turn is not timed, as it only takes the cache over.
void crowds(benchmark::State& state) {
    Crowd small(1000);
    Crowd large(10000);
    state.counters["bytes_1000"] = small.bytesPerAgent;
    state.counters["bytes_10000"] = large.bytesPerAgent;
    if (large.bytesPerAgent > 1.05 * small.bytesPerAgent)
        return state.SkipWithError("an agent takes more memory in the large crowd");
    if (small.propsPerAgent() < 4 || large.propsPerAgent() < small.propsPerAgent() * 0.9)
        return state.SkipWithError("the agents perceive too little");
    std::vector<double> smallTimes;
    std::vector<double> largeTimes;
    std::vector<double> ratios;
    const auto timeOf = [](Crowd& crowd) {
        constexpr int rounds = 3;
        crowd.play(1);
        return crowd.play(rounds) * 1e9 / rounds / static_cast<double>(crowd.agents.size());
    };
    while (state.KeepRunning()) {
        smallTimes.push_back(timeOf(small));
        largeTimes.push_back(timeOf(large));
        ratios.push_back(largeTimes.back() / smallTimes.back());
    }
    state.counters["ns_1000"] = medianOf(smallTimes);
    state.counters["ns_10000"] = medianOf(largeTimes);
    state.counters["props_1000"] = small.propsPerAgent();
    state.counters["props_10000"] = large.propsPerAgent();
    state.counters["ratio"] = medianOf(ratios);
}

BENCHMARK(crowds)->Name("crowd")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace nerve::bench
