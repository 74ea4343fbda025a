// The truth of the sandbox, as plain values that can be copied for a keyframe.
#pragma once

#include "core/base/random.h"
#include "core/runtime/grid/grid.h"
#include "core/sim/event.h"
#include "core/sim/run_setup.h"

#include <nerve.h>

#include <map>

namespace nerve::sim {

using grid::Spot;

inline constexpr int nobody = -1;
// So that ten tenths of a step make a step.
inline constexpr double tolerance = 1e-9;

enum class Deed {
    none,
    attack,
    strike,
    hurl,
    flee,
    backAway,
    hide,
    warn,
    call,
    follow,
    moveTo,
    wander,
    turn,
    face,
    pickUp,
    drain,
    hack,
    repair,
    giveEnergy,
    spawn,
    hideIn,
    search,
    wait,
    hold,
    lookAt
};

struct Weapon {
    int name = -1; // a member of the enumeration of the field `name`
    double range = 1;
    double damage = 0;
    double hitChance = 1;
    double rate = 1;
    std::optional<double> ammo;
    bool reserve = false;
    double blast = 0;
    double burn = 0;
    double pierce = 0;   // the share of armour that it ignores
    double magazine = 0; // attacks between reloads; 0 for no reloading
    double reload = 0;   // ticks
    double noise = 0;
    double energy = 0; // for each attack

    double fired = 0;     // since the last reload
    double reloading = 0; // ticks left
};

// What an action callback noted, to be carried out when all have decided.
struct Intent {
    Deed deed = Deed::none;
    std::uint32_t node = 0;
    int target = nobody;
    Spot place;             // of a target, where it is believed to be
    int weapon = -1;        // a row of the body's weapons
    bool pursues = false;   // it has its target in view, and follows as he moves
    int kind = -1;          // to spawn
    double amount = 0;      // to pass on each tick, degrees to turn, or the energy that a spawn takes
    std::vector<Spot> path; // what is left of it
    NerveVector point{};    // to look at
};

// What a person who plays an agent has told it to do.
struct Control {
    enum Command { release, stop, walk, go, face, use }; // `release` leaves it to its brain

    Command command = release;
    Spot at;
    int target = nobody;
};
// In that order, as inputs spell them.
inline constexpr const char* commandNames[] = {"release", "stop", "walk", "go", "face", "use"};

// An agent, an item, a squad or the director. Its index is its entity.
struct Body {
    std::string name;
    int kind = 0;
    int team = -1;
    bool isItem = false;
    bool isDirector = false; // these two have no place, whatever `spot` says
    bool isSquad = false;
    bool present = false; // it has entered, and has not been picked up or removed
    bool alive = true;
    Spot spot;
    double facingX = 1;
    double facingY = 0;
    std::optional<double> health; // a body without it cannot be hurt
    double maxHealth = 0;
    std::optional<double> energy; // a body without it needs none
    double maxEnergy = 0;
    double upkeep = 0;
    bool isTank = false;
    bool isCloset = false;
    double speed = 0;
    double armour = 0;
    double healing = 0;
    double noise = 0;
    std::vector<Weapon> weapons;
    int attacker = nobody;
    std::optional<double> attackedAt;

    double stride = 0;     // movement saved up toward the next step
    double readiness = 0;  // the same toward the next attack
    double initiative = 0; // the same toward the next turn, when turns go by speed
    double burning = 0;    // ticks left
    double burnDamage = 0;
    int stuck = 0;           // turns for which another has stood in its way
    Spot goal;               // of its wandering
    std::vector<Spot> trail; // the tiles that it has left during this tick
    bool hidden = false;     // in a closet
    bool found = false;      // it was pulled out of one, and its action has yet to hear of it
    Control control;
    Random luck;

    Intent intent;                          // of the legs
    Intent aim;                             // of the hands
    Intent gaze;                            // of the eyes
    std::vector<std::uint32_t> done;        // the nodes whose actions were completed, and have yet to hear of it
    std::map<std::uint64_t, int> questions; // the ticket of each slow query that it waits for, and when it was asked

    void dropIntents() { intent = aim = gaze = {}; }
    bool isBodiless() const { return isDirector || isSquad; }
    bool isAgent() const { return !isItem && !isBodiless(); }
    bool isLivingAgent() const { return present && alive && isAgent(); }
    bool takesRoom() const { return isLivingAgent() && !hidden; }
    bool canUse(const Weapon& weapon) const {
        return weapon.ammo.value_or(1) >= 1 && energy.value_or(weapon.energy) >= weapon.energy;
    }
};

// On its way to those who can hear it.
struct Sound {
    EventKind kind = EventKind::sound; // or a warning or a call
    int source = nobody;
    double radius = 0;
    int call = -1;          // an event of the vocabulary
    std::vector<int> about; // whose props it passes on to friends
    std::string thing;
    int stimulus = 0; // what hearers notice, if it has no source
};

struct Claim {
    int holder = nobody;
    std::string name;
    NerveValue key{};
};

struct Fire {
    Spot spot;
    double turnsLeft = 0;
    double damage = 0;
};

struct State {
    int tick = -1;            // the last at which the agents decided
    std::vector<Body> bodies; // the scenario's agents, its items, its squads, its director, and then what was spawned
    std::vector<Sound> sounds;
    std::vector<Fire> fires;
    std::vector<bool> sprung;  // by trap
    std::vector<Claim> claims; // those that are held, as the runtime last told
    bool enemiesMet = false;
    bool wasAtWar = false;
    Outcome outcome;
    std::vector<Event> events; // of this tick
};

void addToHash(Hash& hash, const State& state);

} // namespace nerve::sim
