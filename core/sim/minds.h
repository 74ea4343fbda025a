// The sandbox's side of nerve.h: it creates the agents, gives them their facts, and reads what they believe.
#pragma once

#include "core/sim/journal.h"
#include "core/sim/news.h"
#include "core/sim/prepared.h"
#include "core/sim/state.h"

namespace nerve::sim {

// A living hostile as one agent believes him to be.
struct Threat {
    int entity = nobody;
    Spot spot;
    double speed = 0;
};

class Minds {
public:
    // `journal` may be null.
    Minds(const Prepared& prepared, std::uint64_t seed, Journal* journal);

    const NerveProgram& program() const { return *m_prepared.program; }
    const runtime::Schema& schema() const { return m_prepared.schema(); }
    NerveWorld* world() const { return m_world.get(); }
    // Never valid while the entity is not present.
    NerveAgent agent(int entity) const;
    std::string nameOf(const Weapon& weapon) const;
    // The function hears of every agent, those still to come too. Null ends that.
    void trace(NerveTraceFn function, void* user, std::size_t entities);

    // Creates the agent, and fills the body in from its kind's and the scenario's facts.
    void create(int entity, const std::vector<compile::Fact>& facts, Body& body);
    void remove(int entity);
    void publish(int entity, const Body& body);
    // Sets facts, but no parameter that the run overrides. The body must have been published, and follows them.
    void change(int entity, const std::vector<compile::Fact>& facts, Body& body);
    // The same for what no body follows, whatever the run overrides.
    void setAll(int entity, std::span<const compile::Fact> facts);
    void setLeader(int entity, int leader);
    int leaderOf(int entity) const;
    void passThrough(int entity, Spot spot);
    // Arguments that are not given take their defaults, or are absent.
    void post(int entity, int event, std::span<const compile::Constant> arguments);
    void makeSound(const Sound& sound, Spot spot, std::span<const compile::Constant> arguments);

    // Gives the effects that are left to the sandbox.
    std::span<const NerveEffect> direct(int director, int tick, std::vector<Note>& notes);
    void lead(int squad, int tick, std::vector<Note>& notes);

    // A stand-in's effects may have changed a body, which is then read back.
    void think(State& state, std::span<const int> entities);

    std::optional<Spot> believedSpot(int entity, int other) const;
    bool believesDead(int entity, int other) const;
    // Tanks and other items are none, whoever owns them; nor is a stimulus, or one who is only suspected.
    std::vector<Threat> threatsTo(int entity, const State& state) const;

private:
    // A fact that the vocabulary lacks has the id 0, which the API refuses harmlessly.
    struct Facts {
        NerveFact position, facing, team, alive, health, maxHealth, energy, maxEnergy, upkeep, tank, speed, armour;
        NerveFact closet, hidden, healing, noise, light, leader, attacker, attackedAt;
        NerveFact weapons, weaponName, ammo, reserve;
        std::vector<std::pair<NerveFact, double Weapon::*>> weaponNumbers;
    };

    void findFacts();
    template <class Tick>
    void takeNotes(int entity, std::vector<Note>& notes, Tick tick);
    void readAbilities(int entity, Body& body) const;
    void readWeapons(int entity, Body& body) const;
    void set(int entity, NerveFact fact, const NerveValue& value, std::uint32_t row = 0);

    NerveValue get(int entity, NerveFact fact, std::uint32_t row = 0) const;
    NerveValue believed(int entity, int other, NerveFact fact) const;
    std::vector<NerveValue> argumentsOf(int event, std::span<const compile::Constant> given) const;
    NerveEvent handleOf(int event) const;

    const Prepared& m_prepared;
    api::Owned<NerveWorld> m_world;
    Journal* m_journal;
    Facts m_facts{};
    std::uint32_t m_weaponEnumeration = 0;
    bool m_hasStandIns = false;
    NerveTraceFn m_trace = nullptr;
    void* m_traceUser = nullptr;
    std::vector<NerveEffect> m_effects;
};

// One who hides in a closet is this far below the floor, where no line of sight ends.
inline constexpr double hidingDepth = 0.001;

// The tile that a vector falls in. Far-off ones stay far off, without overflow.
Spot spotOf(const NerveVector& vector);
// Of a number, or 0 or 1 for a bool.
std::optional<double> numberIn(const NerveValue& value);

} // namespace nerve::sim
