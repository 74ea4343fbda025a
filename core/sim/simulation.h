// A scenario running in the sandbox. It hosts the runtime through nerve.h alone, as a game does.
#pragma once

#include "core/sim/deeds.h"
#include "core/sim/run.h"

namespace nerve::sim {

class Simulation final : public Run {
public:
    // Fails if the logic or the scenario has errors. `journal` may be null.
    static Checked<std::unique_ptr<Simulation>> create(const Project& project, const RunSetup& setup,
                                                       Journal* journal = nullptr);
    Simulation(std::shared_ptr<const Prepared> prepared, std::uint64_t seed, Journal* journal = nullptr);

    const Prepared& prepared() const override { return *m_prepared; }
    const State& state() const override { return m_scene.state; }
    NerveWorld* world() const override { return m_scene.minds.world(); }
    const Minds& minds() const { return m_scene.minds; }
    // Whether the agent could run that far from the threats that it knows of, as the query `can_escape` has it.
    bool canEscape(int entity, double length);
    bool finished() const { return state().outcome.kind != OutcomeKind::undecided; }
    std::uint64_t hash() const override;

    NerveAgent agent(int entity) const override { return m_scene.minds.agent(entity); }
    int entityOf(NerveEntity id) const override { return m_scene.entityOf(id); }
    std::string nameOf(NerveEntity id) const override { return sim::nameOf(stage(), state(), static_cast<int>(id)); }
    std::vector<std::string> cast() const override;
    std::int64_t time() const override { return state().tick; }
    std::size_t unknownAnswers() const override { return 0; }

    void trace(NerveTraceFn function, void* user) override {
        m_scene.minds.trace(function, user, state().bodies.size());
    }
    void aside(const std::function<void()>& look) override { m_deeds.aside(look); }
    std::vector<CheckedAlteration>& alterations() override { return m_scene.alterations; }

    // One tick. When turns are taken together, it carries out what was decided at the last, and all decide again.
    void step() override;

    // The scenario's and those given since, by tick. They are no part of a keyframe.
    const std::vector<Input>& inputs() const { return m_scene.inputs; }
    // It must be free of faults, and for a tick that is still to come.
    void give(const Input& input);
    // Drops those for this tick and later.
    void dropInputs(int tick);

    void restore(const Keyframe& keyframe) override;
    // From a saved game, and beside it the game's own state.
    Diagnostics restore(const State& state, std::string_view minds);

private:
    void decide(std::span<const int> entities);
    void carryOut(std::span<const int> entities, double span);
    void takeTurnsBySpeed();
    std::vector<int> agents() const;

    std::shared_ptr<const Prepared> m_prepared;
    Scene m_scene;
    Deeds m_deeds;
};

} // namespace nerve::sim
