// Whole agents, with sight, memory, threat, a tree and a reasoner: through nerve.h, by hand, and on two threads.
#include "tests/benchmarks/battle.h"
#include "tests/benchmarks/crowd.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <thread>

namespace nerve::bench {
namespace {

Project battleProject() {
    Project project = *readProject(R"({"format": "nerve-project", "version": 1,
        "vocabulary": {"actions": [{"name": "attack", "parameters": [{"name": "target", "type": "entity"}]}]},
        "graphs": [{"name": "main", "root": "top", "nodes": [
            {"id": "top", "type": "reactive_selector", "children": ["flee", "fight"]},
            {"id": "flee", "type": "action", "guard": "threat.emergency", "guard_aborts": "self", "action": "walk",
             "arguments": {"towards": "position - threat.top.position"}},
            {"id": "fight", "type": "reasoner", "children": ["strike", "close_in", "wander"]},
            {"id": "strike", "type": "choice", "each": "foe in threat",
             "children": ["eager", "in_reach", "pressing", "weak", "hit"]},
            {"id": "eager", "type": "tuning", "value": 2},
            {"id": "in_reach", "type": "range", "input": "foe.distance", "high": 2},
            {"id": "pressing", "type": "curve", "input": "foe.priority", "high": 500},
            {"id": "weak", "type": "curve", "input": "foe.health", "high": 100, "slope": -0.5, "y_shift": 1},
            {"id": "hit", "type": "action", "action": "attack", "arguments": {"target": "foe"}},
            {"id": "close_in", "type": "choice", "each": "foe in threat", "children": ["urgent", "near", "approach"]},
            {"id": "urgent", "type": "curve", "input": "foe.priority", "high": 500},
            {"id": "near", "type": "curve", "input": "foe.distance", "high": 10, "slope": -0.9, "y_shift": 1},
            {"id": "approach", "type": "action", "action": "walk", "arguments": {"towards": "foe.position - position"}},
            {"id": "wander", "type": "choice", "children": ["idle", "go_on"]},
            {"id": "idle", "type": "tuning", "value": 0.3},
            {"id": "go_on", "type": "action", "action": "walk", "arguments": {"towards": "facing"}}]}],
        "parameters": [{"name": "threshold", "value": 1.5}]})");
    const Project crowd = crowdProject();
    project.vocabulary.attributes = crowd.vocabulary.attributes;
    project.vocabulary.actions.push_back(crowd.vocabulary.actions[0]);
    project.teams = crowd.teams;
    project.assessments = {crowd.assessments[1]};
    project.brains = crowd.brains;
    project.brains[0].assessments = {"threat"};
    project.kinds = crowd.kinds;
    return project;
}

class NerveMinds final : public Minds, Hosted {
public:
    NerveMinds(Field& field, std::size_t threads)
        : Hosted(battleProject(), field.soldiers.size()), m_field(field), m_threads(threads) {
        nerve_bind_action(world.get(), nerve_find_action(program.get(), "walk"), walk, &field);
        nerve_bind_action(world.get(), nerve_find_action(program.get(), "attack"), attack, &field);
        nerve_bind_query(world.get(), nerve_find_query(program.get(), "line_of_sight"), isClear, &field);
        for (std::size_t i = 0; i < agents.size(); ++i)
            describe(agents[i], field.soldiers[i]);
    }

    void notice() override {
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const Soldier& soldier = m_field.soldiers[i];
            nerve_set(world.get(), agents[i], m_position, nerve_vector(soldier.position.x, soldier.position.y, 0));
            nerve_set(world.get(), agents[i], m_facing, nerve_vector(soldier.facing.x, soldier.facing.y, 0));
        }
    }

    void think(std::int64_t time) override {
        const std::size_t share = agents.size() / m_threads;
        nerve_begin(world.get(), time);
        {
            std::vector<std::jthread> others;
            for (std::size_t i = 1; i < m_threads; ++i)
                others.emplace_back(nerve_tick_many, world.get(), agents.data() + i * share, share, nullptr);
            nerve_tick_many(world.get(), agents.data(), share, nullptr);
        }
        nerve_end(world.get());
    }

    using Hosted::propsPerAgent;

private:
    NerveFact fact(const char* name) const { return nerve_find_fact(program.get(), name); }

    void describe(NerveAgent agent, const Soldier& soldier) const {
        NerveValue team{};
        nerve_find_member(program.get(), "Team", soldier.team == 0 ? "red" : "blue", &team);
        nerve_set(world.get(), agent, fact("team"), team);
        nerve_set_number(world.get(), agent, fact("health"), soldier.health);
        nerve_set_number(world.get(), agent, fact("speed"), soldier.speed);
        nerve_set_number(world.get(), agent, fact("armour"), soldier.armour);
        nerve_set_number(world.get(), agent, fact("weapons"), static_cast<double>(soldier.weaponCount));
        for (std::uint32_t row = 0; row < soldier.weaponCount; ++row) {
            const Weapon& weapon = soldier.weapons[row];
            nerve_set_field(world.get(), agent, fact("weapons.range"), row, nerve_number(weapon.range));
            nerve_set_field(world.get(), agent, fact("weapons.damage"), row, nerve_number(weapon.damage));
            nerve_set_field(world.get(), agent, fact("weapons.hit_chance"), row, nerve_number(weapon.hitChance));
            nerve_set_field(world.get(), agent, fact("weapons.rate"), row, nerve_number(weapon.rate));
        }
    }

    static Point pointOf(const NerveValue& value) { return {value.as.vector.x, value.as.vector.y}; }
    static NerveValue isClear(void* field, const NerveQueryCall* call) {
        return nerve_bool(
            static_cast<Field*>(field)->isClear(pointOf(call->arguments[0]), pointOf(call->arguments[1])));
    }
    static NerveResult walk(void* field, const NerveActionCall* call) {
        if (call->phase != NERVE_ABORT)
            static_cast<Field*>(field)->soldiers[call->entity].walk(pointOf(call->arguments[0]));
        return NERVE_RUNNING;
    }
    static NerveResult attack(void* field, const NerveActionCall* call) {
        if (call->phase != NERVE_ABORT)
            static_cast<Field*>(field)->soldiers[call->entity].attack(call->arguments[0].as.entity);
        return NERVE_RUNNING;
    }

    Field& m_field;
    std::size_t m_threads;
    NerveFact m_position = fact("position");
    NerveFact m_facing = fact("facing");
};

// One field with its minds, and the milliseconds of each of its frames.
struct Side {
    explicit Side(std::size_t count) : field(count) {}

    void playFrame(std::int64_t time, bool isTimed) {
        using Clock = std::chrono::steady_clock;
        field.move();
        const Clock::time_point start = Clock::now();
        minds->notice();
        const Clock::time_point noticed = Clock::now();
        minds->think(time);
        const Clock::time_point end = Clock::now();
        if (isTimed) {
            thinking.push_back(std::chrono::duration<double, std::milli>(end - noticed).count());
            whole.push_back(std::chrono::duration<double, std::milli>(end - start).count());
        }
    }

    bool decidedLike(const Side& other) const {
        return std::ranges::equal(field.soldiers, other.field.soldiers, {}, &Soldier::orders, &Soldier::orders);
    }

    Field field;
    std::unique_ptr<Minds> minds;
    std::vector<double> thinking;
    std::vector<double> whole;
};

double medianRatio(const std::vector<double>& above, const std::vector<double>& below) {
    std::vector<double> ratios(above.size());
    std::ranges::transform(above, below, ratios.begin(), std::divides());
    return medianOf(ratios);
}

// The three take turns, so that whatever else the machine is doing slows all. The first frame of a turn is not timed,
// as it only takes the cache over.
void battles(benchmark::State& state) {
    constexpr std::size_t count = 10000;
    Side one(count);
    Side two(count);
    Side byHand(count);
    one.minds = std::make_unique<NerveMinds>(one.field, 1);
    two.minds = std::make_unique<NerveMinds>(two.field, 2);
    byHand.minds = mindsByHand(byHand.field);
    std::int64_t time = 0;
    const auto takeTurns = [&](int frames, bool isTimed) {
        for (Side* side : {&one, &two, &byHand})
            for (int frame = 0; frame < frames; ++frame)
                side->playFrame(time + frame, isTimed && frame > 0);
        time += frames;
    };
    // Until as many props are forgotten as made.
    takeTurns(12, false);
    std::vector<double> props;
    while (state.KeepRunning()) {
        takeTurns(4, true);
        props.push_back(static_cast<NerveMinds&>(*one.minds).propsPerAgent());
    }
    if (!one.decidedLike(byHand) || !one.decidedLike(two))
        return state.SkipWithError("the minds decide differently");
    if (std::ranges::none_of(one.field.soldiers, &Soldier::attacks) || medianOf(props) < 8)
        return state.SkipWithError("there is too little to think about");
    state.counters["props"] = medianOf(props);
    state.counters["think_ms"] = medianOf(one.thinking);
    state.counters["frame_ms"] = medianOf(one.whole);
    state.counters["by_hand_ms"] = medianOf(byHand.whole);
    state.counters["times_by_hand"] = medianRatio(one.whole, byHand.whole);
    state.counters["two_threads"] = medianRatio(one.thinking, two.thinking);
}

// Always the same frames, as the armies thin out in the long run.
BENCHMARK(battles)->Name("battle")->Iterations(16)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace nerve::bench
