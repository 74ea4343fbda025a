#include "core/sim/simulation.h"

#include "core/base/text.h"
#include "core/sim/rules.h"

#include <queue>

namespace nerve::sim {
namespace {

constexpr double mostTurnsATick = 100;

// One that cannot move still has a turn each tick.
double turnsATick(const Body& body) {
    return body.speed > 0 ? std::min(body.speed, mostTurnsATick) : 1;
}

} // namespace

Checked<std::unique_ptr<Simulation>> Simulation::create(const Project& project, const RunSetup& setup,
                                                        Journal* journal) {
    Checked<std::shared_ptr<const Prepared>> prepared = prepare(project, setup);
    Checked<std::unique_ptr<Simulation>> result{std::nullopt, std::move(prepared.diagnostics)};
    if (prepared)
        result.value = std::make_unique<Simulation>(std::move(*prepared), setup.seed, journal);
    return result;
}

Simulation::Simulation(std::shared_ptr<const Prepared> prepared, std::uint64_t seed, Journal* journal)
    : m_prepared(std::move(prepared)), m_scene(*m_prepared, seed, journal), m_deeds(m_scene, journal) {
    if (stage().end.ticks <= 0)
        m_scene.state.outcome.kind = OutcomeKind::timeout;
}

void Simulation::step() {
    State& state = m_scene.state;
    state.events.clear();
    for (Body& body : state.bodies)
        body.trail.clear();
    if (++state.tick > 0) {
        if (!stage().bySpeed)
            carryOut(agents(), 1);
        passTime(m_scene);
    }
    playTimeline(m_scene);
    playAlterations(m_scene);
    m_scene.navigator.survey(state);
    m_deeds.forgetPlaces();
    direct(m_scene);
    holdAlteredParameters(m_scene);
    leadSquads(m_scene);
    m_deeds.takeInputs();
    if (stage().bySpeed)
        takeTurnsBySpeed();
    else
        decide(agents());
    noteClaims(m_scene);
    judge(m_scene);
}

// The dead too, whose actions must end.
std::vector<int> Simulation::agents() const {
    std::vector<int> entities;
    for (int entity = 0; entity < m_scene.count(); ++entity)
        if (m_scene.body(entity).present && m_scene.body(entity).isAgent())
            entities.push_back(entity);
    return entities;
}

void Simulation::decide(std::span<const int> entities) {
    for (const int entity : entities)
        m_scene.state.bodies[entity].dropIntents();
    m_scene.minds.think(m_scene.state, entities);
    for (const int entity : entities) {
        m_deeds.obey(entity);
        m_scene.state.bodies[entity].done.clear();
        m_scene.state.bodies[entity].found = false;
    }
}

void Simulation::carryOut(std::span<const int> entities, double span) {
    const auto forEachLiving = [&](auto rule) {
        for (const int entity : entities)
            if (m_scene.body(entity).isLivingAgent())
                rule(m_scene, entity, span);
    };
    forEachLiving([](Scene& scene, int entity, double) {
        if (const Body& body = scene.body(entity);
            body.aim.deed != Deed::none || !body.intent.path.empty() ||
            (body.intent.deed != Deed::hideIn && body.intent.deed != Deed::turn && body.intent.deed != Deed::face))
            scene.comeOut(entity);
    });
    forEachLiving(useWeapon);
    m_scene.buryDead();
    moveAll(m_scene, entities, span);
    forEachLiving(handle);
}

void Simulation::takeTurnsBySpeed() {
    // The highest initiative first, and among equals the earliest in the scenario.
    std::priority_queue<std::pair<double, int>> queue;
    const auto queueUp = [&](int entity) {
        if (const double initiative = m_scene.body(entity).initiative; initiative > 1 - tolerance)
            queue.emplace(initiative, -entity);
    };
    for (const int entity : agents()) {
        m_scene.state.bodies[entity].initiative += turnsATick(m_scene.body(entity));
        queueUp(entity);
    }
    while (!queue.empty()) {
        const int entity = -queue.top().second;
        queue.pop();
        m_scene.state.bodies[entity].initiative -= 1;
        decide({&entity, 1});
        noteClaims(m_scene);
        carryOut({&entity, 1}, 1 / turnsATick(m_scene.body(entity)));
        m_scene.publish();
        queueUp(entity);
    }
}

void Simulation::give(const Input& input) {
    std::vector<Input>& inputs = m_scene.inputs;
    inputs.insert(
        std::partition_point(inputs.begin(), inputs.end(), [&](const Input& each) { return each.tick <= input.tick; }),
        input);
}

void Simulation::dropInputs(int tick) {
    std::erase_if(m_scene.inputs, [&](const Input& input) { return input.tick >= tick; });
}

std::uint64_t Simulation::hash() const {
    Hash hash;
    hash.add(Run::hash());
    addToHash(hash, state());
    return hash.value();
}

bool Simulation::canEscape(int entity, double length) {
    const Body& body = m_scene.body(entity);
    return m_scene.navigator.canEscape(body.spot, body.speed, length, m_scene.minds.threatsTo(entity, state()));
}

std::vector<std::string> Simulation::cast() const {
    return namesOf(stage().actors);
}

Diagnostics Simulation::restore(const State& state, std::string_view minds) {
    Diagnostics diagnostics;
    if (NerveError error{};
        nerve_world_restore(m_scene.minds.world(), minds.data(), minds.size(), &error) != NERVE_OK) {
        diagnostics.error({}, error.message);
        return diagnostics;
    }
    m_scene.state = state;
    m_scene.navigator.survey(state);
    return diagnostics;
}

void Simulation::restore(const Keyframe& keyframe) {
    rollBackMinds(keyframe);
    m_scene.state = keyframe.state;
    m_scene.navigator.survey(state());
}

} // namespace nerve::sim
