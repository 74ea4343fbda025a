#include "core/exchange/cdda/kind.h"

#include "core/base/text.h"
#include "core/exchange/cdda/starter.h"

#include <algorithm>
#include <cmath>

namespace nerve::cdda {
namespace {

constexpr double movesATile = 100;
// The game takes the points off each hit. A share cannot do that, so it is about right for hits of this size.
constexpr double pointsThatHalve = 20;

// Four decimals keep the file readable.
double rounded(double value) {
    return std::round(value * 1e4) / 1e4;
}

std::string helpOf(const Monster& monster) {
    std::string help(monster.name.substr(0, maxHelpBytes + 1));
    if (!monster.description.empty())
        help.append(help.empty() ? "" : ": ").append(monster.description.substr(0, maxHelpBytes + 1));
    std::replace_if(
        help.begin(), help.end(), [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
    if (help.size() <= maxHelpBytes)
        return help;
    std::size_t kept = maxHelpBytes;
    while (countCharacters({&help[kept], 1}) == 0)
        --kept;
    return help.substr(0, kept) + "...";
}

Json rowOf(const Weapon& weapon) {
    Json row;
    row.set("name", weapon.name).set("range", weapon.range).set("damage", rounded(weapon.damage));
    row.set("hit_chance", rounded(weapon.hitChance)).set("rate", rounded(weapon.rate));
    if (weapon.ammo)
        row.set("ammo", *weapon.ammo);
    return row;
}

} // namespace

Kind kindOf(std::string_view id, const Monster& monster, const std::vector<Weapon>& weapons) {
    Kind kind{.name = std::string(id), .brain = monsterBrain, .help = helpOf(monster)};
    const double health = std::max(1.0, monster.hp);
    const double points = (monster.bashArmour + monster.cutArmour) / 2;
    kind.facts.set("health", health).set("max_health", health);
    kind.facts.set("speed", monster.isImmobile ? 0 : rounded(monster.speed / movesATile));
    kind.facts.set("armour", rounded(points / (points + pointsThatHalve)));
    kind.facts.set("dodge", monster.dodge).set("difficulty", monster.difficulty());
    Json rows;
    for (const Weapon& weapon : weapons)
        rows.push(rowOf(weapon));
    if (!weapons.empty())
        kind.facts.set("weapons", std::move(rows));
    kind.parameters.set("sight", monster.dayVision).set("night_sight", monster.nightVision);
    return kind;
}

} // namespace nerve::cdda
