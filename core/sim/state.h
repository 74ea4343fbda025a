// The truth of the sandbox, as plain values that can be copied for a keyframe.
#pragma once

#include "core/base/random.h"
#include "core/runtime/grid/grid.h"
#include "core/sim/event.h"
#include "core/sim/run_setup.h"

#include <nerve.h>

namespace nerve::sim {

using grid::Spot;

inline constexpr int nobody = -1;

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

    bool loaded() const { return !ammo || *ammo >= 1; }
};

// What an action callback noted, to be carried out when all have decided.
struct Intent {
    enum class Kind { none, attack, hurl, flee, follow, moveTo, pickUp };

    Kind kind = Kind::none;
    std::uint32_t node = 0;
    int target = nobody;
    Spot place;      // of a target, where it is believed to be
    int weapon = -1; // a row of the body's weapons
    double distance = 0;
    std::vector<Spot> path;
};

// An agent or an item. Its index is its entity.
struct Body {
    bool present = true;
    bool alive = true;
    Spot spot;
    double facingX = 1;
    double facingY = 0;
    std::optional<double> health; // a body without it cannot be hurt
    double maxHealth = 0;
    double speed = 0;
    double armour = 0;
    double healing = 0;
    std::vector<Weapon> weapons;

    double stride = 0;    // movement saved up toward the next step
    double readiness = 0; // the same toward the next attack
    double burning = 0;   // turns left
    double burnDamage = 0;
    Random luck;

    Intent intent;                     // of the legs
    Intent aim;                        // of the hands
    std::optional<double> warning;     // its radius
    std::optional<std::uint32_t> done; // the node whose action was completed, and has yet to hear of it
};

struct Fire {
    Spot spot;
    double turnsLeft = 0;
    double damage = 0;
};

struct State {
    int tick = -1; // the last at which the agents decided
    std::vector<Body> bodies;
    std::vector<Fire> fires;
    std::vector<bool> sprung; // by trap
    bool enemiesMet = false;
    Outcome outcome;
    std::vector<Event> events; // of this tick
};

void addToHash(Hash& hash, const State& state);

} // namespace nerve::sim
