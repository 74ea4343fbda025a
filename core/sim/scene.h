// What the sandbox's rules work on, and the changes that several of them make.
#pragma once

#include "core/sim/alteration.h"
#include "core/sim/navigator.h"

namespace nerve::sim {

class Scene {
public:
    Scene(const Prepared& from, std::uint64_t runSeed, Journal* journal);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    int count() const { return static_cast<int>(state.bodies.size()); }
    const Body& body(int entity) const { return state.bodies[entity]; }
    // False for nobody and for a stimulus.
    bool has(int entity) const { return entity >= 0 && entity < count(); }
    int entityOf(NerveEntity id) const { return id < state.bodies.size() ? static_cast<int>(id) : nobody; }
    // For a change that brains must hear of.
    Body& change(int entity);
    Event& report(EventKind kind, int actor, int target, double amount = 0, std::string thing = {});

    // Gives the damage that got through the armour. The wounded live until buryDead(), so two can kill each other.
    double wound(int entity, double damage, double pierce = 0);
    void dieIfSlain(int entity);
    void buryDead();

    // Brings a body onto the map, on the nearest free tile if its own is taken. False if there is no room.
    bool enter(int entity, const std::vector<compile::Fact>& facts);
    void remove(int entity);
    // To that tile, or the nearest free one.
    void relocate(int entity, Spot spot);
    // Out of its closet, if it is in one and there is room.
    void comeOut(int entity);
    // Gives the new entity, or nobody. References to bodies become invalid.
    int spawn(int kind, int team, Spot near);

    // Tells the runtime what has changed, and then lets the sounds be heard.
    void publish();
    void makeHeard(const Sound& sound, std::span<const compile::Constant> arguments = {});

    const Prepared& prepared;
    const Stage& stage;
    State state;
    Minds minds;
    Navigator navigator;
    const std::uint64_t seed;
    // The stage's, as this seed has drawn them.
    const std::vector<Actor>& actors() const { return stage.varies ? m_drawn : stage.actors; }
    std::vector<Input> inputs; // by tick: the scenario's, and those given while it runs
    std::vector<CheckedAlteration> alterations;

private:
    Body newBody(std::string name, int kind, int team, bool isItem, Spot spot) const;

    bool findRoom(Body& body);

    std::vector<Actor> m_drawn;
    std::vector<int> m_changed;
};

// Of a body or a stimulus.
std::string nameOf(const Stage& stage, const State& state, int entity);

void face(Body& body, Spot toward);
void faceExactly(Body& body, const NerveVector& toward);
void ignite(Body& body, double ticks, double damage);

} // namespace nerve::sim
