#include "core/sim/simulation.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/runtime_export.h"
#include "core/presets/presets.h"
#include "core/sim/check.h"
#include "core/sim/resolve.h"

#include <set>

namespace nerve::sim {

Checked<std::unique_ptr<Simulation>> Simulation::create(const Project& project, const RunSetup& setup,
                                                        Journal* journal) {
    Checked<std::unique_ptr<Simulation>> result{std::nullopt, checkProject(project)};
    Diagnostics& diagnostics = result.diagnostics;
    const Scenario* scenario = setup.scenario.empty() && !project.scenarios.empty()
                                   ? &project.scenarios.front()
                                   : findNamed(project.scenarios, setup.scenario);
    if (!scenario)
        diagnostics.error({}, project.scenarios.empty()
                                  ? "the project has no scenario to run"
                                  : noSuch("scenario", setup.scenario, namesOf(project.scenarios)));
    if (diagnostics.hasErrors())
        return result;

    const Project whole = *applyPresets(project);
    runtime::Schema schema = compile::compileSchema(whole, diagnostics);
    Stage stage = buildStage(whole, schema, *scenario, diagnostics);
    applySetup(stage, whole, schema, setup, diagnostics);
    Checked<api::Owned<NerveProgram>> program = api::loadProgram(*exportRuntime(project));
    diagnostics.add(program.diagnostics);
    if (!diagnostics.hasErrors())
        result.value =
            std::make_unique<Simulation>(std::move(stage), std::move(*program), std::move(schema), setup.seed, journal);
    return result;
}

Simulation::Simulation(Stage stage, api::Owned<NerveProgram> program, runtime::Schema schema, std::uint64_t seed,
                       Journal* journal)
    : m_stage(std::move(stage)), m_minds(std::move(program), std::move(schema), m_stage, seed, journal),
      m_navigator(m_stage), m_deeds(m_stage, m_state, m_minds, m_navigator, journal) {
    for (const Actor& actor : m_stage.actors) {
        // By name, so that adding an agent does not change the luck of the others.
        Hash name;
        name.addText(actor.name);
        m_state.bodies.push_back(m_minds.readBody(static_cast<int>(m_state.bodies.size())));
        m_state.bodies.back().luck = Random::stream(seed, name.value());
    }
    m_state.sprung.resize(m_stage.traps.size());
    if (m_stage.end.ticks <= 0)
        m_state.outcome.kind = OutcomeKind::timeout;
}

void Simulation::step() {
    m_state.events.clear();
    if (m_state.tick >= 0)
        resolveIntents(m_stage, m_state, m_minds, m_navigator);
    ++m_state.tick;
    for (std::size_t i = 0; i < m_state.bodies.size(); ++i)
        if (m_state.bodies[i].present)
            m_minds.publish(static_cast<int>(i), m_state.bodies[i]);
    m_navigator.survey(m_state);
    m_minds.think(m_state);
    judge();
}

void Simulation::judge() {
    std::set<int> teamsAtStart;
    std::set<int> teamsLeft;
    bool threatened = false;
    const int count = static_cast<int>(m_state.bodies.size());
    const auto fights = [&](int entity) { return m_stage.actors[entity].team >= 0 && !m_stage.actors[entity].isItem; };
    for (int i = 0; i < count; ++i) {
        if (!fights(i))
            continue;
        teamsAtStart.insert(m_stage.actors[i].team);
        if (!m_state.bodies[i].alive)
            continue;
        teamsLeft.insert(m_stage.actors[i].team);
        for (int k = 0; k < i && m_stage.end.clear && !threatened; ++k)
            threatened = fights(k) && m_state.bodies[k].alive && m_stage.areEnemies(i, k) &&
                         m_stage.grid.distance(m_state.bodies[i].spot, m_state.bodies[k].spot) <= *m_stage.end.clear;
    }
    const auto atWar = [&](const std::set<int>& teams) {
        return std::any_of(teams.begin(), teams.end(), [&](int a) {
            return std::any_of(teams.begin(), teams.end(),
                               [&](int b) { return a != b && m_stage.enmity[a * m_stage.teams.size() + b]; });
        });
    };
    Outcome& outcome = m_state.outcome;
    if (atWar(teamsAtStart) && !atWar(teamsLeft)) {
        outcome.kind = teamsLeft.empty() ? OutcomeKind::allDead : OutcomeKind::victory;
        for (const int team : teamsLeft)
            outcome.winner += (outcome.winner.empty() ? "" : " and ") + m_stage.teams[team];
    } else if (m_state.enemiesMet && !threatened) {
        outcome.kind = OutcomeKind::clear;
    } else if (m_state.tick + 1 >= m_stage.end.ticks) {
        outcome.kind = OutcomeKind::timeout;
    }
    m_state.enemiesMet = m_state.enemiesMet || threatened;
}

std::uint64_t Simulation::hash() const {
    std::uint64_t minds = 0;
    nerve_world_hash(m_minds.world(), &minds);
    Hash hash;
    hash.add(minds);
    addToHash(hash, m_state);
    return hash.value();
}

Simulation::Keyframe Simulation::save() const {
    Keyframe keyframe{m_state};
    std::size_t size = 0;
    nerve_world_snapshot(m_minds.world(), nullptr, 0, &size);
    keyframe.minds.resize(size);
    nerve_world_snapshot(m_minds.world(), keyframe.minds.data(), size, &size);
    return keyframe;
}

void Simulation::restore(const Keyframe& keyframe) {
    if (nerve_world_roll_back(m_minds.world(), keyframe.minds.data(), keyframe.minds.size()) != NERVE_OK)
        throw std::bad_alloc();
    m_state = keyframe.state;
    m_navigator.survey(m_state);
}

} // namespace nerve::sim
