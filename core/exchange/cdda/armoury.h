// A monster's weapons in the sandbox's terms: its blows, and the guns among its special attacks.
#pragma once

#include "core/exchange/cdda/lineage.h"
#include "core/exchange/cdda/monster.h"

namespace nerve::cdda {

// With the blows, they fill the table `weapons`.
inline constexpr std::size_t maxGuns = 3;

struct Weapon {
    std::string name;
    double range = 1;
    double damage = 0;
    double hitChance = 1;
    double rate = 1;
    std::optional<double> ammo;
};

class Armoury {
public:
    Armoury(const Catalogue& catalogue, Report& report);

    // Reports the special attacks that become no weapon.
    std::vector<Weapon> weaponsOf(const Monster& monster);

private:
    // A gun or a round.
    struct Item {
        Damage ofGun;
        Damage ofRound;
        bool needsAmmo = false;
        const Json* modes = nullptr;

        void inherit(const Json& definition);
        double shotsIn(std::string_view mode) const;
    };
    class Attack;

    // These throw a Fault.
    const Item& itemNamed(std::string_view id);
    Weapon gunOf(const Monster& monster, const Attack& attack);
    void load(Weapon& weapon, const Monster& monster, const Attack& attack);

    Report& m_report;
    Resolver<Item> m_items;
    std::map<std::string_view, const Json*> m_sharedAttacks;
};

} // namespace nerve::cdda
