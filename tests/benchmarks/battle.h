// Two armies that mill about on an open field. The minds in it are Nerve's, or the same logic written by hand.
#pragma once

#include "core/base/random.h"

#include <array>
#include <cmath>
#include <memory>
#include <vector>

namespace nerve::bench {

struct Point {
    double x = 0;
    double y = 0;

    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    bool operator==(const Point&) const = default;
};

struct Weapon {
    double range;
    double damage;
    double hitChance;
    double rate;
};

// The game's side of an agent. Its index is its entity.
struct Soldier {
    Point position;
    Point facing;
    int team = 0;
    double health = 0;
    double speed = 0;
    double armour = 0;
    std::size_t weaponCount = 0;
    std::array<Weapon, 2> weapons{};
    Point heading;
    std::uint64_t orders = 0; // a digest of all that it was told to do
    std::size_t attacks = 0;

    void walk(Point towards) {
        heading = towards;
        orders = orders * 31 + std::bit_cast<std::uint64_t>(towards.x + 2 * towards.y);
    }
    void attack(std::uint64_t target) {
        orders = orders * 31 + target;
        ++attacks;
    }
};

class Field {
public:
    // At which an agent has eight props on average.
    static constexpr double areaOfEach = 28.3;

    explicit Field(std::size_t count) : side(std::sqrt(static_cast<double>(count) * areaOfEach)), soldiers(count) {
        Random random{1};
        for (std::size_t i = 0; i < count; ++i) {
            Soldier& soldier = soldiers[i];
            soldier.position = {random.fraction() * side, random.fraction() * side};
            soldier.facing = soldier.heading = {random.fraction() - 0.5, random.fraction() - 0.5};
            soldier.team = static_cast<int>(i % 2);
            soldier.health = 40 + 60 * random.fraction();
            soldier.speed = 0.4 + 0.2 * random.fraction();
            soldier.armour = 0.3 * random.fraction();
            soldier.weaponCount = i % 3 == 0 ? 2 : 1;
            soldier.weapons = {{{2, 20 + 20 * random.fraction(), 0.9, 1}, {6, 60, 0.7 * random.fraction(), 1}}};
        }
    }

    // Nobody stops or dies, so that every frame has as much to do.
    void move() {
        for (Soldier& soldier : soldiers) {
            const double scale = soldier.speed / std::max(1e-9, std::hypot(soldier.heading.x, soldier.heading.y));
            const auto stepOn = [&](double& at, double& heading) {
                heading = at + heading * scale < 0 || at + heading * scale > side ? -heading : heading;
                at += heading * scale;
            };
            stepOn(soldier.position.x, soldier.heading.x);
            stepOn(soldier.position.y, soldier.heading.y);
            soldier.facing = soldier.heading;
        }
    }

    // A line of sight costs next to nothing, so that it does not hide the minds' cost.
    bool isClear(Point from, Point to) const { return (from.x < side / 2) == (to.x < side / 2); }

    const double side;
    std::vector<Soldier> soldiers;
};

class Minds {
public:
    virtual ~Minds() = default;
    // Takes in where everybody is now.
    virtual void notice() = 0;
    virtual void think(std::int64_t time) = 0;
};

std::unique_ptr<Minds> mindsByHand(Field& field);

} // namespace nerve::bench
