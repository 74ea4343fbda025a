// The sandbox's side of nerve.h: it creates the agents, gives them their facts, and reads what they believe.
#pragma once

#include "core/api/owned.h"
#include "core/sim/stage.h"
#include "core/sim/state.h"

namespace nerve::sim {

// Hears all that passes between the sandbox and the runtime, which is enough to repeat the decisions without it.
class Journal {
public:
    virtual ~Journal() = default;
    virtual void created(NerveEntity entity, const std::string& kind) = 0;
    virtual void destroyed(NerveEntity entity) = 0;
    virtual void set(NerveEntity entity, const std::string& fact, std::uint32_t row, const NerveValue& value) = 0;
    virtual void told(NerveEntity teller, NerveEntity listener, NerveEntity about) = 0;
    virtual void answered(const NerveQueryCall& call, const NerveValue& answer) = 0;
    virtual void acted(const NerveActionCall& call, NerveResult result) = 0;
    virtual void thinking(int tick) = 0;
};

// A living hostile as one agent believes him to be.
struct Threat {
    int entity = nobody;
    Spot spot;
    double speed = 0;
};

class Minds {
public:
    // `journal` may be null.
    Minds(api::Owned<NerveProgram> program, runtime::Schema schema, const Stage& stage, std::uint64_t seed,
          Journal* journal);

    const NerveProgram& program() const { return *m_program; }
    const runtime::Schema& schema() const { return m_schema; }
    NerveWorld* world() const { return m_world.get(); }
    NerveAgent agent(int entity) const { return m_agents[entity]; }
    std::string nameOf(const Weapon& weapon) const;

    // The body that the kind's and the scenario's facts describe.
    Body readBody(int entity) const;
    void publish(int entity, const Body& body);
    void remove(int entity);
    // A stand-in's effects may have changed a body, which is then read back.
    void think(State& state);

    std::optional<Spot> believedSpot(int entity, int other) const;
    bool believesDead(int entity, int other) const;
    std::vector<Threat> threatsTo(int entity) const;
    void tell(int teller, int listener, int about);

private:
    // A fact that the vocabulary lacks has the id 0, which the API refuses harmlessly.
    struct Facts {
        NerveFact position, facing, team, alive, health, maxHealth, speed, armour, healing, weapons;
        NerveFact name, range, damage, hitChance, rate, ammo, reserve, blast, burn;
    };

    void findFacts();
    void readAbilities(int entity, Body& body) const;
    void set(int entity, NerveFact fact, const NerveValue& value, std::uint32_t row = 0);
    NerveValue get(int entity, NerveFact fact, std::uint32_t row = 0) const;
    NerveValue believed(int entity, int other, NerveFact fact) const;

    api::Owned<NerveProgram> m_program;
    api::Owned<NerveWorld> m_world;
    runtime::Schema m_schema;
    const Stage& m_stage;
    Journal* m_journal;
    Facts m_facts{};
    std::uint32_t m_weaponEnumeration = 0;
    std::vector<NerveAgent> m_agents;
};

// The tile that a vector falls in. Far-off ones stay far off, without overflow.
Spot spotOf(const NerveVector& vector);

} // namespace nerve::sim
