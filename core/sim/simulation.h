// A scenario running in the sandbox. It hosts the runtime through nerve.h alone, as a game does.
#pragma once

#include "core/sim/deeds.h"

namespace nerve::sim {

class Simulation {
public:
    struct Keyframe {
        State state;
        std::vector<std::byte> minds;
    };

    // Fails if the logic or the scenario has errors. `journal` may be null.
    static Checked<std::unique_ptr<Simulation>> create(const Project& project, const RunSetup& setup,
                                                       Journal* journal = nullptr);
    Simulation(std::shared_ptr<const Prepared> prepared, std::uint64_t seed, Journal* journal = nullptr);

    const Prepared& prepared() const { return *m_prepared; }
    const Stage& stage() const { return m_scene.stage; }
    const State& state() const { return m_scene.state; }
    const Minds& minds() const { return m_scene.minds; }
    bool finished() const { return state().outcome.kind != OutcomeKind::undecided; }
    std::uint64_t hash() const;
    // The function hears what every agent thinks. Null ends that.
    void trace(NerveTraceFn function, void* user) { m_scene.minds.trace(function, user, state().bodies.size()); }

    // One tick. When turns are taken together, it carries out what was decided at the last, and all decide again.
    void step();

    // The scenario's and those given since, by tick. They are no part of a keyframe.
    const std::vector<Input>& inputs() const { return m_scene.inputs; }
    // It must be free of faults, and for a tick that is still to come.
    void give(const Input& input);
    // Drops those for this tick and later.
    void dropInputs(int tick);
    // They are no part of a keyframe either. Of two for one parameter, the later in the list counts.
    std::vector<CheckedAlteration>& alterations() { return m_scene.alterations; }

    // For a look at an agent in the middle of its tick: what `look` asks changes no later answer.
    template <class Look>
    void aside(Look look) {
        m_deeds.aside(look);
    }

    Keyframe save() const;
    void restore(const Keyframe& keyframe);
    // What a game keeps: the minds as a saved game in JSON, and beside it the game's own state.
    std::string saveMinds() const;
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
