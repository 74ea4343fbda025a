// What the figures of Cataclysm: DDA monsters become, and how they are inherited.
#include "core/project/project_file.h"
#include "core/sim/simulation.h"
#include "tests/core/fixtures.h"
#include "tests/core/import/monsters.h"

using namespace nerve;
using namespace nerve::test;

namespace {

const std::string ghoul = monster("ghoul", "`name`: `ghoul`, `description`: `Gaunt.`, `hp`: 60, `speed`: 80, "
                                           "`attack_cost`: 160, `melee_skill`: 7, `melee_dice`: 2, "
                                           "`melee_dice_sides`: 6, `melee_cut`: 3, `dodge`: 4, `armor_bash`: 2, "
                                           "`armor_cut`: 8, `vision_day`: 30, `vision_night`: 6, `aggression`: 50");

// Each as "name range damage hit_chance rate", and then the ammunition if it is limited.
std::string weaponsOf(const Checked<Imported>& imported, const std::string& name) {
    const Kind kind = kindOf(imported, name);
    std::vector<std::string> rows;
    for (const Json& row : kind.facts["weapons"].items()) {
        std::vector<std::string> cells;
        for (const Json& cell : row.items())
            cells.push_back(cell.asText());
        rows.push_back(join(cells, " "));
    }
    return join(rows, " | ");
}

double damageOf(const Checked<Imported>& imported, const std::string& name) {
    return kindOf(imported, name).facts["weapons"].items().at(0)["damage"].asNumber();
}

Checked<Imported> childOf(const std::string& parent, const std::string& child) {
    return importEntries(
        {monster("parent", "`hp`: 10, `speed`: 100, " + parent), monster("child", "`copy-from`: `parent`, " + child)});
}

std::string shooter(const std::string& id, const std::string& attack, const std::string& more = {}) {
    return monster(id, "`hp`: 50, `speed`: 100, " + more + "`special_attacks`: [{`type`: `gun`, " + attack + "}]");
}

std::string outcomeOf(const Project& project, const sim::RunSetup& setup = {}) {
    auto created = sim::Simulation::create(project, setup);
    if (!created)
        return created.diagnostics.errorText();
    sim::Simulation& simulation = **created;
    while (!simulation.finished())
        simulation.step();
    return simulation.state().outcome.winner;
}

} // namespace

class ImportMonstersTest : public QObject {
    Q_OBJECT
private slots:
    void figuresBecomeTheSandboxsUnits() {
        const auto imported = importEntries({ghoul});
        const Kind kind = kindOf(imported, "ghoul");
        QCOMPARE(saidOf(imported) + ignoredOf(imported), ""s);
        QCOMPARE(kind.help, "ghoul: Gaunt."s);
        QCOMPARE(kind.facts["health"].asNumber(), 60.0);
        QCOMPARE(kind.facts["max_health"].asNumber(), 60.0);
        QCOMPARE(kind.facts["speed"].asNumber(), 0.8);
        QCOMPARE(kind.facts["armour"].asNumber(), 5.0 / (5 + 20));
        QCOMPARE(kind.facts["dodge"].asNumber(), 4.0);
        QCOMPARE(kind.parameters["sight"].asNumber(), 30.0);
        QCOMPARE(kind.parameters["night_sight"].asNumber(), 6.0);
        // 2 * 3.5 + 3 damage. The skill is one standard deviation above the survivor's dodge.
        QCOMPARE(kindOf(imported, "survivor").facts["dodge"].asNumber(), 7.0 - 5);
        QCOMPARE(weaponsOf(imported, "ghoul"), "melee 1 10 0.8413 0.5"s);
    }

    void difficultyFollowsTheGamesFormula() {
        const std::string base = "`hp`: 200, `speed`: 120, `morale`: 60, `aggression`: 40, `melee_skill`: 4, "
                                 "`melee_dice`: 3, `melee_dice_sides`: 4, `melee_cut`: 2, `dodge`: 1, `armor_cut`: 7";
        const auto imported = importEntries(
            {monster("plain", base),
             monster("gifted", base + ", `diff`: 5, `emit_fields`: [{`emit_id`: `fog`}], `special_attacks`: "
                                      "[[`HOOT`, 5], [`HOOT`, 9], {`type`: `leap`}, [`EAT_FOOD`, 9]]"),
             monster("mite")});
        // 5 * 3 * 6 * 0.04 + 2 * 10 * 0.04 = 4.4, cut to 4; times (200 + 120 - 100 + 10 + 40 + 2) / 100 = 2.72.
        QCOMPARE(factOf(imported, "plain", "difficulty"), 10.0);
        QCOMPARE(factOf(imported, "gifted", "difficulty"), std::floor((4 + 5 + 2 + 8) * 2.72));
        QCOMPARE(factOf(imported, "mite", "difficulty"), 1.0);
    }

    void oldAndNewFieldsAgree() {
        const std::string dice = "`hp`: 10, `speed`: 100, `melee_dice`: 1, `melee_dice_sides`: 3, ";
        const Json old =
            kindOf(importEntries({monster("m", dice + "`armor_bash`: 6, `armor_cut`: 4, `melee_cut`: 5")}), "m").facts;
        QCOMPARE(old["weapons"].items().at(0)["damage"].asNumber(), 2.0 + 5);
        for (const char* spelling :
             {"`armor`: {`bash`: 6, `cut`: 4, `heat`: 30}, `melee_damage`: [{`damage_type`: `cut`, `amount`: 5}]",
              "`armor`: {`physical`: 6, `cut`: 4}, `melee_damage`: {`damage_type`: `stab`, `amount`: 5}",
              "`armor`: {`all`: 5}, `melee_damage`: {`values`: [{`damage_type`: `cut`, `amount`: 5}]}",
              "`armor`: 5, `melee_damage`: 5",
              "`armor`: {`bash`: 10}, `melee_damage`: [{`damage_type`: `cut`, `amount`: 1}], `melee_cut`: 4",
              "`armor_cut`: 10, `melee_damage`: [{`damage_type`: `acid`, `amount`: 2, `damage_multiplier`: 2.5}]"})
            QCOMPARE(writeJsonLine(kindOf(importEntries({monster("m", dice + spelling)}), "m").facts),
                     writeJsonLine(old));
    }

    void namesAreTextOrObjects() {
        for (const char* name : {"`elk`", "{`str`: `elk`, `str_pl`: `elks`}", "{`ctxt`: `deer`, `str_sp`: `elk`}"})
            QCOMPARE(kindOf(childOf("`name`: "s + name, "`dodge`: 1"), "child").help, "elk"s);
    }

    void numbersAreReplacedAddedToOrScaled() {
        const std::pair<const char*, double> cases[] = {{"`dodge`: 1", 10},
                                                        {"`hp`: 7", 7},
                                                        {"`relative`: {`hp`: -4}", 6},
                                                        {"`relative`: {`hp`: -40}", 1},
                                                        {"`proportional`: {`hp`: 1.59}", 15},
                                                        {"`hp`: 7, `proportional`: {`hp`: 2}", 20},
                                                        {"`relative`: {`hp`: 1}, `proportional`: {`hp`: 2}", 11}};
        for (const auto& [change, health] : cases)
            QCOMPARE(factOf(childOf("`dodge`: 0", change), "child", "health"), health);
        QCOMPARE(ignoredOf(childOf("`dodge`: 0", "`hp`: 7, `relative`: {`hp`: 1}, `proportional`: {`hp`: 2}")),
                 "fields (2): 'hp (overruled)', 'proportional.hp (overruled)'\n"s);
    }

    void armourIsChangedInEitherSpelling() {
        const std::pair<const char*, double> cases[] = {
            {"`armor`: {`cut`: 10}", 5},
            {"`armor_cut`: 2", 5},
            {"`relative`: {`armor_bash`: 20}", 20},
            {"`relative`: {`armor`: {`bash`: -50, `cut`: -2}}", 5},
            {"`relative`: {`armor`: 10}", 20},
            {"`extend`: {`armor`: {`cut`: 20}}", 20},
            {"`proportional`: {`armor`: {`bash`: 3.5}}", 20},
            {"`proportional`: {`armor`: 2}, `relative`: {`armor`: {`cut`: 20}}", 30}};
        for (const char* parent : {"`armor`: {`bash`: 8, `cut`: 12}", "`armor_bash`: 8, `armor_cut`: 12"})
            for (const auto& [change, points] : cases)
                QCOMPARE(factOf(childOf(parent, change), "child", "armour"), points / (points + 20));
    }

    void damageIsChangedByTypeOrAsAWhole() {
        const std::pair<const char*, double> cases[] = {
            {"`melee_damage`: [{`damage_type`: `cold`, `amount`: 1}]", 1},
            {"`melee_cut`: 1", 6 + 1},
            {"`relative`: {`melee_cut`: 1}", 6 + 5},
            {"`relative`: {`melee_damage`: 2}", 8 + 6},
            {"`relative`: {`melee_damage`: [{`damage_type`: `cold`, `amount`: 3}]}", 6 + 4 + 3},
            {"`proportional`: {`melee_damage`: 0.5}", 3 + 2},
            {"`proportional`: {`melee_damage`: {`damage_type`: `cut`, `amount`: 2}}", 6 + 8}};
        for (const auto& [change, damage] : cases)
            QCOMPARE(damageOf(childOf("`melee_damage`: [{`damage_type`: `acid`, `amount`: 6}], `melee_cut`: 4", change),
                              "child"),
                     damage);
    }

    void listsAreReplacedExtendedOrDeletedFrom() {
        const std::string turret = "`melee_cut`: 4, `flags`: [`IMMOBILE`]";
        QCOMPARE(factOf(childOf(turret, "`extend`: {`flags`: `SHINY`}"), "child", "speed"), 0.0);
        QCOMPARE(factOf(childOf(turret, "`delete`: {`flags`: [`IMMOBILE`]}"), "child", "speed"), 1.0);
        QCOMPARE(factOf(childOf(turret, "`flags`: []"), "child", "speed"), 1.0);
        const auto tamed = childOf(turret, "`extend`: {`flags`: [`PACIFIST`]}");
        QCOMPARE(weaponsOf(tamed, "parent"), "melee 1 4 0.3446 1"s);
        QCOMPARE(weaponsOf(tamed, "child"), ""s);
        QCOMPARE(
            ignoredOf(childOf("`special_attacks`: [[`A`, 1], [`B`, 1]]",
                              "`extend`: {`special_attacks`: [{`id`: `C`}]}, `delete`: {`special_attacks`: [`A`]}")),
            "special attacks (4): 'B' 2, 'A', 'C'\n"s);
    }

    void chainsResolveInAnyOrder() {
        std::vector<std::string> entries{"{`type`: `MONSTER`, `abstract`: `base`, `hp`: 10}",
                                         monster("big", "`copy-from`: `base`, `proportional`: {`hp`: 3}"),
                                         monster("bigger", "`copy-from`: `big`, `relative`: {`hp`: 5}"),
                                         monster("bigger", "`copy-from`: `bigger`, `proportional`: {`hp`: 2}")};
        std::sort(entries.begin(), entries.end());
        do {
            const auto imported = importEntries(entries);
            QCOMPARE(factOf(imported, "big", "health"), 30.0);
            QCOMPARE(factOf(imported, "bigger", "health"), 70.0);
            QCOMPARE(imported->kinds, 2);
            QCOMPARE(saidOf(imported) + ignoredOf(imported), ""s);
        } while (std::next_permutation(entries.begin(), entries.end()));
    }

    void oneEntryCanDefineSeveralIds() {
        const auto imported = importEntries({"{`type`: `MONSTER`, `id`: [`a`, `b`], `hp`: 9}"});
        QCOMPARE(factOf(imported, "a", "health") + factOf(imported, "b", "health"), 18.0);
    }

    void gunsTakeTheirDamageFromItems() {
        const auto imported = importEntries(
            {entry("GUN", "spout", "`ranged_damage`: {`damage_type`: `acid`, `amount`: 9}"),
             entry("GUN", "tube",
                   "`ammo`: [`darts`], `ranged_damage`: 2, `modes`: [[`DEFAULT`, ``, 1], [`AUTO`, ``, 3]]"),
             entry("ITEM", "long_tube", "`copy-from`: `tube`"),
             entry("AMMO", "dart", "`damage`: {`damage_type`: `stab`, `amount`: 10}"),
             entry("AMMO", "barb", "`copy-from`: `dart`, `relative`: {`damage`: {`damage_type`: `stab`, `amount`: 4}}"),
             entry("monster_attack", "spit",
                   "`attack_type`: `gun`, `gun_type`: `spout`, `ranges`: [[2, 6]], `cooldown`: 9"),
             shooter("spitter", "`gun_type`: `spout`, `cooldown`: 5, `ranges`: [[2, 8, `DEFAULT`]]"),
             shooter("nest",
                     "`gun_type`: `long_tube`, `ammo_type`: `barb`, `move_cost`: 200, "
                     "`ranges`: [[6, 20, `AUTO`], [0, 5, `DEFAULT`]]",
                     "`starting_ammo`: {`dart`: 1, `barb`: 30}, "),
             monster("toad", "`hp`: 5, `speed`: 100, `special_attacks`: [[`spit`, 4]]"),
             shooter("empty", "`gun_type`: `tube`, `ranges`: [[0, 5]]"),
             shooter("unarmed", "`gun_type`: `cannon`, `ranges`: [[0, 5]]")});
        QCOMPARE(weaponsOf(imported, "spitter"), "spout 8 9 0.5 0.2"s);
        QCOMPARE(weaponsOf(imported, "nest"), "long_tube 20 16 0.5 1.5 30"s);
        QCOMPARE(weaponsOf(imported, "toad"), "spout 6 9 0.5 0.25"s);
        QCOMPARE(weaponsOf(imported, "empty") + weaponsOf(imported, "unarmed"), ""s);
        VERIFY_CONTAINS(ignoredOf(imported), "guns (2): 'cannon: no item cannon', 'tube: no starting_ammo'");
        QCOMPARE(problemsOf(imported->project), ""s);
    }

    void theProjectIsCleanCanonicalAndPlays() {
        const auto weak = importEntries({ghoul});
        QCOMPARE(problemsOf(weak->project), ""s);
        const std::string text = writeProject(weak->project);
        QCOMPARE(writeProject(readProject(text).value.value()), text);
        QCOMPARE(outcomeOf(weak->project), "survivors"s);
        const auto strong =
            importEntries({monster("ogre", "`hp`: 900, `speed`: 200, `melee_cut`: 50, `vision_night`: 0")});
        QCOMPARE(outcomeOf(strong->project), "monsters"s);
        QCOMPARE(outcomeOf(strong->project, {.overrides = {{"night", "true"}}}), ""s);
    }

    void aTurretShootsFromWhereItStands() {
        const auto imported =
            importEntries({entry("GUN", "range", "`ranged_damage`: 90"),
                           shooter("turret", "`gun_type`: `range`, `move_cost`: 50, `ranges`: [[0, 60]]",
                                   "`flags`: [`IMMOBILE`], `armor`: 900, `vision_day`: 60, `melee_cut`: 1, ")});
        QCOMPARE(outcomeOf(imported->project), "monsters"s);
    }

    void usersTextStaysText() {
        std::string saga = "x";
        for (int i = 0; i < 2000; ++i)
            saga += "é";
        const auto imported =
            importEntries({monster("survivor"), monster("1 + {x} 'é'", "`hp`: 3, `name`: `<b>{0}\\u001b%s`"),
                           monster("none", "`hp`: 1, `description`: `" + saga + "`")});
        QCOMPARE(problemsOf(imported->project), ""s);
        QCOMPARE(kindOf(imported, "survivor").brain, "monster"s);
        QCOMPARE(kindOf(imported, "survivor_").brain, "survivor"s);
        QCOMPARE(kindOf(imported, "1 + {x} 'é'").help, "<b>{0} %s"s);
        QCOMPARE(kindOf(imported, "none").help, saga.substr(0, 999) + "...");
    }
};

NERVE_TEST(ImportMonstersTest)
#include "import_monsters_test.moc"
