// A monster's figures in the game's own units, and how a definition changes those that it inherits.
#pragma once

#include "core/exchange/cdda/fields.h"
#include "core/exchange/cdda/report.h"

#include <set>

namespace nerve::cdda {

struct SpecialAttack {
    std::string_view name; // a monster has one attack of each name
    const Json* json = nullptr;
};

// The defaults are the game's. It points into the definitions.
struct Monster {
    std::string_view name;
    std::string_view description;
    double hp = 0;
    double speed = 0;
    double attackCost = 100;
    double meleeSkill = 0;
    double dice = 0;
    double sides = 0;
    Damage damage; // on top of the dice
    double dodge = 0;
    double bashArmour = 0;
    double cutArmour = 0;
    double dayVision = 40;
    double nightVision = 1;
    double aggression = 0;
    double morale = 0;
    double baseDifficulty = 0;
    bool isImmobile = false;
    bool isPacifist = false;
    std::vector<SpecialAttack> attacks;
    std::set<std::string_view> emissions;
    const Json* startingAmmo = nullptr;

    void inherit(const Json& definition);
    // A whole number from 1, by the game's formula.
    double difficulty() const;
};

// Counts the fields and flags of a definition that Monster::inherit() has no use for.
void reportUnused(const Json& definition, Report& report);

} // namespace nerve::cdda
