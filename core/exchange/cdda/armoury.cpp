#include "core/exchange/cdda/armoury.h"

#include <algorithm>
#include <cmath>

namespace nerve::cdda {
namespace {

// The sandbox's chances do not depend on the target, so they are those against the project's survivor.
constexpr double survivorDodge = 2;
// The game works this out from dispersion, recoil, skill and distance, which the sandbox does not have.
constexpr double gunHitChance = 0.5;
constexpr double defaultShotCost = 150;

// The game rolls 5 * skill, with a normal spread of 25, against 5 * dodge.
double meleeHitChance(double skill) {
    return std::erfc((survivorDodge - skill) / 5 / std::sqrt(2.0)) / 2;
}

Weapon blowsOf(const Monster& monster) {
    const double roll = monster.sides > 0 ? monster.dice * (monster.sides + 1) / 2 : 0;
    return {"melee", 1, roll + monster.damage.total(), meleeHitChance(monster.meleeSkill),
            monster.speed / std::max(1.0, monster.attackCost)};
}

} // namespace

// A monster's own settings of a special attack, over those of the `monster_attack` that it names.
class Armoury::Attack {
public:
    Attack(const Json& own, const Json* shared) : m_own(own), m_shared(shared ? *shared : own) {}

    const Json& operator[](std::string_view key) const {
        if (key == "cooldown" && m_own.isArray() && m_own.size() > 1)
            return m_own.items()[1];
        return m_own.find(key) ? m_own[key] : m_shared[key];
    }
    double number(std::string_view key, double otherwise) const {
        return (*this)[key].isNull() ? otherwise : numberOf((*this)[key], key, 0);
    }
    bool isGun() const { return (*this)["type"].asText() == "gun" || (*this)["attack_type"].asText() == "gun"; }

private:
    const Json& m_own;
    const Json& m_shared;
};

void Armoury::Item::inherit(const Json& definition) {
    ofGun.inherit(definition, "ranged_damage");
    ofRound.inherit(definition, "damage");
    if (const Json* ammo = definition.find("ammo")) {
        const std::vector<const Json*> types = listOf(*ammo);
        needsAmmo = !types.empty() && types[0]->asText() != "NULL";
    }
    if (const Json* given = definition.find("modes"))
        modes = given;
}

double Armoury::Item::shotsIn(std::string_view mode) const {
    if (modes)
        for (const Json& entry : modes->items())
            if (entry.size() > 2 && entry.items()[0].asText() == mode)
                return numberOf(entry.items()[2], "modes", 1);
    return 1;
}

Armoury::Armoury(const Catalogue& catalogue, Report& report) : m_report(report), m_items(catalogue.items) {
    for (const Definition& attack : catalogue.attacks)
        m_sharedAttacks[attack.id] = attack.json;
}

std::vector<Weapon> Armoury::weaponsOf(const Monster& monster) {
    std::vector<Weapon> weapons;
    if (Weapon blows = blowsOf(monster); blows.damage > 0 && blows.rate > 0 && !monster.isPacifist)
        weapons.push_back(std::move(blows));
    std::size_t guns = 0;
    for (const SpecialAttack& special : monster.attacks) {
        const auto shared = m_sharedAttacks.find(special.name);
        const Attack attack(*special.json, shared == m_sharedAttacks.end() ? nullptr : shared->second);
        if (!attack.isGun()) {
            m_report.ignore(Loss::specialAttack, special.name);
            continue;
        }
        try {
            if (++guns > maxGuns)
                throw Fault{0, "more than " + std::to_string(maxGuns) + " guns"};
            weapons.push_back(gunOf(monster, attack));
        } catch (const Fault& fault) {
            const std::string& gun = attack["gun_type"].asText();
            m_report.ignore(Loss::gun, (gun.empty() || gun.size() > maxNameBytes ? std::string(special.name) : gun) +
                                           ": " + fault.cause);
        }
    }
    return weapons;
}

const Armoury::Item& Armoury::itemNamed(std::string_view id) {
    const std::span<const std::size_t> versions = m_items.versionsOf(id);
    if (versions.empty())
        throw Fault{0, "no item " + std::string(id)};
    const Item* item = m_items.resolve(versions.back());
    if (!item)
        throw Fault{0, "item " + std::string(id) + ": " +
                           m_items.failureOf(m_items.failureOf(versions.back())->culprit)->fault.cause};
    return *item;
}

Weapon Armoury::gunOf(const Monster& monster, const Attack& attack) {
    Weapon weapon{std::string(nameOf(attack["gun_type"], "gun_type")), 0, 0, gunHitChance};
    const Item& gun = itemNamed(weapon.name);
    // Each is [nearest, furthest, mode]. A weapon has one rate, so it gets that of the furthest.
    std::string_view mode;
    for (const Json& band : attack["ranges"].items()) {
        if (band.size() >= 2 && numberOf(band.items()[1], "ranges") > weapon.range) {
            weapon.range = band.items()[1].asNumber();
            mode = band.size() > 2 ? nameOf(band.items()[2], "ranges") : "DEFAULT";
        }
    }
    if (weapon.range == 0)
        throw Fault{0, "no ranges"};
    weapon.damage = gun.ofGun.total();
    if (gun.needsAmmo)
        load(weapon, monster, attack);
    if (weapon.damage <= 0)
        throw Fault{0, "no direct damage"};
    const double turnsToFire = attack.number("move_cost", defaultShotCost) / std::max(1.0, monster.speed);
    weapon.rate = gun.shotsIn(mode) / std::max({1.0, attack.number("cooldown", 0), turnsToFire});
    return weapon;
}

void Armoury::load(Weapon& weapon, const Monster& monster, const Attack& attack) {
    if (!monster.startingAmmo || monster.startingAmmo->size() == 0)
        throw Fault{0, "no starting_ammo"};
    const Json named = attack["ammo_type"].isNull() ? Json(monster.startingAmmo->keys()[0]) : attack["ammo_type"];
    const std::string_view round = nameOf(named, "ammo_type");
    const Json* count = monster.startingAmmo->find(round);
    if (!count)
        throw Fault{0, "no starting_ammo"};
    weapon.ammo = numberOf(*count, "starting_ammo", 0);
    weapon.damage += itemNamed(round).ofRound.total();
}

} // namespace nerve::cdda
