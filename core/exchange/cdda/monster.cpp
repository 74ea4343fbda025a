#include "core/exchange/cdda/monster.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace nerve::cdda {
namespace {

using Names = std::initializer_list<std::string_view>;

struct NumberField {
    std::string_view name;
    double Monster::*member;
    double least = 0;
};

constexpr NumberField numberFields[] = {
    {"hp", &Monster::hp, 1},
    {"speed", &Monster::speed},
    {"attack_cost", &Monster::attackCost},
    {"melee_skill", &Monster::meleeSkill},
    {"melee_dice", &Monster::dice},
    {"melee_dice_sides", &Monster::sides},
    {"dodge", &Monster::dodge},
    {"armor_bash", &Monster::bashArmour},
    {"armor_cut", &Monster::cutArmour},
    {"vision_day", &Monster::dayVision},
    {"vision_night", &Monster::nightVision},
    {"aggression", &Monster::aggression, -largestNumber},
    {"morale", &Monster::morale, -largestNumber},
    {"diff", &Monster::baseDifficulty},
};

bool isOneOf(std::string_view name, Names names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

bool isNumberField(std::string_view key) {
    const std::span fields(numberFields);
    return key == "melee_cut" || findNamed(fields, key);
}

bool mentions(const Json& definition, std::string_view key) {
    return definition.find(key) || definition["relative"].find(key) || definition["proportional"].find(key);
}

void inheritText(const Json& definition, std::string_view key, std::string_view& text) {
    const Json* given = definition.find(key);
    if (!given)
        return;
    // An object holds the forms that translators need.
    for (const Json* form : {given, given->find("str"), given->find("str_sp")}) {
        if (form && form->isText()) {
            text = form->asText();
            return;
        }
    }
    wrongKind(*given, key, "text, or an object with 'str' or 'str_sp'");
}

double armourAgainst(std::string_view type, const Json& armour, double otherwise, double least) {
    if (armour.isNumber())
        return numberOf(armour, "armor", least);
    for (const std::string_view key : Names{type, "physical", "all"})
        if (const Json* points = objectOf(armour, "armor").find(key))
            return numberOf(*points, key, least);
    return otherwise;
}

// Unlike the changes to a number, those to the `armor` object all count, one after another.
void inheritArmour(const Json& definition, std::string_view type, double& points) {
    if (const Json* plain = definition.find("armor"))
        points = armourAgainst(type, *plain, 0, -largestNumber);
    points += armourAgainst(type, definition["extend"]["armor"], 0, -largestNumber);
    points *= armourAgainst(type, definition["proportional"]["armor"], 1, 0);
    points += armourAgainst(type, definition["relative"]["armor"], 0, -largestNumber);
    points = std::clamp(points, 0.0, largestNumber);
}

void inheritDamage(const Json& definition, Damage& damage) {
    damage.inherit(definition, "melee_damage");
    if (!mentions(definition, "melee_cut"))
        return;
    double cut = damage.amountOf("cut");
    const double besides = definition.find("melee_damage") && definition.find("melee_cut") ? cut : 0;
    inheritNumber(definition, "melee_cut", cut);
    damage.setAmount("cut", cut + besides);
}

// A list that a definition gives replaces the inherited one, and then its `extend` and `delete` do not count.
template <class Clear, class Change>
void inheritList(const Json& definition, std::string_view key, const Clear& clear, const Change& change) {
    const Json* plain = definition.find(key);
    if (plain)
        clear();
    for (const Json* item : listOf(plain ? *plain : definition["extend"][key]))
        change(*item, true);
    if (!plain)
        for (const Json* item : listOf(definition["delete"][key]))
            change(*item, false);
}

std::string_view attackNameOf(const Json& attack) {
    const Json* name = attack.isArray() && attack.size() > 0 ? attack.items().data()
                       : attack.isText()                     ? &attack
                                                             : nullptr;
    for (const char* key : {"id", "attack_type", "type"})
        name = name ? name : attack.find(key);
    if (!name)
        throw Fault{attack.line, "a special attack must be [name, cooldown], or an object with an 'id' or a 'type'"};
    return nameOf(*name, "special_attacks");
}

void inheritLists(const Json& definition, Monster& monster) {
    inheritList(
        definition, "flags", [&] { monster.isImmobile = monster.isPacifist = false; },
        [&](const Json& flag, bool added) {
            const std::string_view name = nameOf(flag, "flags");
            if (name == "IMMOBILE")
                monster.isImmobile = added;
            else if (name == "PACIFIST")
                monster.isPacifist = added;
        });
    inheritList(
        definition, "special_attacks", [&] { monster.attacks.clear(); },
        [&](const Json& attack, bool added) {
            const std::string_view name = attackNameOf(attack);
            std::erase_if(monster.attacks, [&](const SpecialAttack& other) { return other.name == name; });
            if (added)
                monster.attacks.push_back({name, &attack});
            checkListed(monster.attacks.size(), attack, "special_attacks");
        });
    inheritList(
        definition, "emit_fields", [&] { monster.emissions.clear(); },
        [&](const Json& emission, bool added) {
            const std::string_view name =
                nameOf(emission.find("emit_id") ? emission["emit_id"] : emission, "emit_fields");
            if (added)
                monster.emissions.insert(name);
            else
                monster.emissions.erase(name);
            checkListed(monster.emissions.size(), emission, "emit_fields");
        });
}

// `section` is empty for the definition's own members.
bool isUsed(const Json& definition, std::string_view section, std::string_view key) {
    const bool isChange = section == "relative" || section == "proportional";
    const bool isRelative = definition["relative"].find(key) != nullptr;
    if (key == "armor")
        return section != "delete";
    if (isNumberField(key))
        return section == "relative" || (section == "proportional" && !isRelative) ||
               (section.empty() && !isRelative && !definition["proportional"].find(key));
    if (key == "melee_damage")
        return section.empty() || (isChange && !definition.find(key) && (section == "relative" || !isRelative));
    return section.empty() || (!isChange && !definition.find(key));
}

void reportSection(const Json& definition, std::string_view section, Report& report) {
    const Json& members = section.empty() ? definition : definition[section];
    const std::string prefix = section.empty() ? "" : std::string(section) + ".";
    for (std::size_t i = 0; i < members.keys().size(); ++i) {
        const std::string& key = members.keys()[i];
        if (key.starts_with("//") ||
            (section.empty() && isOneOf(key, {"type", "id", "abstract", "copy-from", "name", "description",
                                              "starting_ammo", "relative", "proportional", "extend", "delete"})))
            continue;
        if (!isNumberField(key) && !isOneOf(key, {"armor", "melee_damage", "flags", "special_attacks", "emit_fields"}))
            report.ignore(Loss::field, key);
        else if (!isUsed(definition, section, key))
            report.ignore(Loss::field, prefix + key + " (overruled)");
        else if (key == "armor")
            for (const std::string& type : members.items()[i].keys())
                if (!isOneOf(type, {"bash", "cut", "physical", "all"}) && !type.starts_with("//"))
                    report.ignore(Loss::field, "armor." + type);
    }
}

} // namespace

void Monster::inherit(const Json& definition) {
    for (const char* section : {"relative", "proportional", "extend", "delete"})
        objectOf(definition[section], section);
    inheritText(definition, "name", name);
    inheritText(definition, "description", description);
    inheritArmour(definition, "bash", bashArmour);
    inheritArmour(definition, "cut", cutArmour);
    for (const NumberField& field : numberFields)
        inheritNumber(definition, field.name, this->*field.member, field.least);
    inheritDamage(definition, damage);
    inheritLists(definition, *this);
    if (const Json* ammo = definition.find("starting_ammo"))
        startingAmmo = &objectOf(*ammo, "starting_ammo");
}

double Monster::difficulty() const {
    const auto threats = std::count_if(attacks.begin(), attacks.end(), [](const SpecialAttack& attack) {
        return !isOneOf(attack.name, {"PARROT", "PARROT_AT_DANGER", "GRAZE", "EAT_CROP", "EAT_FOOD", "EAT_CARRION"});
    });
    const double offence = (meleeSkill + 1) * dice * (damage.total() + sides) * 0.04;
    const double defence = (dodge + 1) * (3 + bashArmour + cutArmour) * 0.04;
    const double extras = baseDifficulty + static_cast<double>(threats) + 8 * static_cast<double>(emissions.size());
    const double vigour = (hp + speed - attackCost + (morale + aggression) * 0.1) * 0.01;
    const double senses = (dayVision + 2 * nightVision) * 0.01;
    // The game holds both steps in a whole number.
    return std::max(1.0, std::trunc(std::trunc(offence + defence + extras) * (vigour + senses)));
}

void reportUnused(const Json& definition, Report& report) {
    for (const std::string_view section : Names{"", "relative", "proportional", "extend", "delete"})
        reportSection(definition, section, report);
    for (const Json* flag : listOf(definition.find("flags") ? definition["flags"] : definition["extend"]["flags"]))
        if (!isOneOf(flag->asText(), {"IMMOBILE", "PACIFIST"}))
            report.ignore(Loss::flag, flag->asText());
}

} // namespace nerve::cdda
