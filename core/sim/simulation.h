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

    // Fails if the project has errors. It runs the project's export. `journal` may be null.
    static Checked<std::unique_ptr<Simulation>> create(const Project& project, const RunSetup& setup,
                                                       Journal* journal = nullptr);

    Simulation(Stage stage, api::Owned<NerveProgram> program, runtime::Schema schema, std::uint64_t seed,
               Journal* journal);

    const Stage& stage() const { return m_stage; }
    const State& state() const { return m_state; }
    const Minds& minds() const { return m_minds; }
    bool finished() const { return m_state.outcome.kind != OutcomeKind::undecided; }
    std::uint64_t hash() const;

    // Carries out what was decided at the last tick, and lets the agents decide again.
    void step();

    Keyframe save() const;
    void restore(const Keyframe& keyframe);

private:
    void judge();

    Stage m_stage;
    State m_state;
    Minds m_minds;
    Navigator m_navigator;
    Deeds m_deeds;
};

} // namespace nerve::sim
