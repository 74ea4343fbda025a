#include "tests/core/fixtures.h"

#include <cmath>
#include <initializer_list>
#include <limits>
#include <random>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

using namespace nerve;
using namespace nerve::test;

namespace {

using Facts = std::initializer_list<std::pair<const char*, double>>;

constexpr double tolerance = 1e-9;

const Project& fullVocabulary() {
    static const Project project = projectFrom(R"(
        `vocabulary`: {`attributes`: [{`name`: `health`, `default`: 100}, {`name`: `max_health`, `default`: 100},
            {`name`: `speed`, `default`: 1}, {`name`: `armour`, `default`: 0}, {`name`: `dodge`},
            {`name`: `armour_rating`}, {`name`: `weapon_rating`}, {`name`: `difficulty`},
            {`name`: `leader`, `type`: `entity`}, {`name`: `attacker`, `type`: `entity`},
            {`name`: `weapons`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `range`, `default`: 1},
                {`name`: `damage`, `default`: 10}, {`name`: `hit_chance`, `default`: 1}, {`name`: `rate`, `default`: 1},
                {`name`: `ammo`}, {`name`: `reserve`, `type`: `bool`, `default`: false}]}]},
        `teams`: [{`name`: `us`, `enemies`: [`them`]}, {`name`: `them`}, {`name`: `deer`}],
        `assessments`: [{`name`: `morale`, `preset`: `morale`}, {`name`: `engagement`, `preset`: `engagement`}],
        `brains`: [{`name`: `b`, `senses`: {`cones`: [{`range`: `100`}]}, `assessments`: [`morale`, `engagement`]}],
        `kinds`: [{`name`: `it`, `brain`: `b`, `prop_capacity`: 32, `facts`: {`weapons`: [{}]}}, {`name`: `other`}])");
    return project;
}

// An agent at the origin who sees everything, and others along the x axis. They are entities 2, 3 and so on.
class Standoff {
public:
    explicit Standoff(Facts facts = {}) : game(fullVocabulary()), me(game.spawn(1, "it", "us", 0, 0)) {
        set(me, facts);
    }

    NerveAgent add(const char* team, double distance, Facts facts = {}) {
        const NerveAgent agent = game.spawn(++m_last, "other", team, distance, 0);
        set(agent, facts);
        return agent;
    }
    NerveAgent monster(double distance, double difficulty) {
        return add("them", distance, {{"difficulty", difficulty}});
    }
    NerveAgent ally(double distance, double gear) { return add("us", distance, {{"weapon_rating", gear}}); }
    NerveAgent leader(double distance, double gear) {
        const NerveAgent agent = ally(distance, gear);
        game.set(me, "leader", nerve_entity(m_last));
        return agent;
    }
    void zombies(int count, double distance) {
        for (int i = 0; i < count; ++i)
            monster(distance, 4);
    }

    void set(NerveAgent agent, Facts facts) {
        for (const auto& [name, value] : facts)
            game.set(agent, name, value);
    }
    void move(NerveAgent agent, double distance) { game.set(agent, "position", nerve_vector(distance, 0, 0)); }
    void useOldRules(bool old = true) { game.set(me, "old_rules", nerve_bool(old)); }
    void order(const char* name) { choose("order", "Order", name); }
    void engage(const char* name) { choose("engage", "Engagement", name); }

    double number(const std::string& expression) { return game.number(me, expression); }
    std::string read(const std::string& expression, const std::string& rows = {}) {
        return game.read(me, expression, rows);
    }
    void tick() { game.tick(me); }
    // The expression after each of so many ticks.
    std::string next(const std::string& expression, int ticks = 1) {
        std::string history;
        for (int i = 0; i < ticks; ++i) {
            tick();
            history += (i == 0 ? "" : " ") + read(expression);
        }
        return history;
    }

    Game game;
    NerveAgent me;

private:
    void choose(const char* variable, const char* enumeration, const char* name) {
        NerveValue member{};
        QCOMPARE(nerve_find_member(game.program.get(), enumeration, name, &member), NERVE_OK);
        game.set(me, variable, member);
    }

    NerveEntity m_last = 1;
};

} // namespace

class MoraleTest : public QObject {
    Q_OBJECT

private slots:
    void personalityMultipliesFromAThirdToThree() {
        Standoff scene({{"weapon_rating", 30}});
        for (const auto& [bravery, aggression, multiplier] :
             std::vector<std::tuple<double, double, double>>{{-10, -10, 1.0 / 3},
                                                             {-10, 0, 0.5},
                                                             {-2, -3, 2.0 / 3},
                                                             {0, 0, 1},
                                                             {7, -7, 1},
                                                             {0, 5, 1.5},
                                                             {10, 10, 3}}) {
            scene.set(scene.me, {{"bravery", bravery}, {"aggression", aggression}});
            scene.tick();
            COMPARE_NEAR(scene.number("prowess.multiplier"), multiplier, tolerance);
            COMPARE_NEAR(scene.number("prowess.rating"), 30 * multiplier, tolerance);
        }
    }

    void speedAndWoundsScaleTheRatingButOnlyWoundsTheDefence() {
        Standoff scene({{"dodge", 4},
                        {"armour_rating", 6},
                        {"weapon_rating", 30},
                        {"speed", 1.5},
                        {"health", 50},
                        {"bravery", 10}});
        QCOMPARE(scene.next("prowess.rating"), "60"s);
        QCOMPARE(scene.read("prowess.defence"), "5"s);
    }

    void theSoftCapRisesWithoutEnd() {
        Standoff scene;
        const auto rating = [&](double gear) {
            scene.set(scene.me, {{"weapon_rating", gear}});
            return std::stod(scene.next("prowess.rating"));
        };
        for (const auto& [gear, expected] : std::vector<std::pair<double, double>>{{0, 0},
                                                                                   {199, 199},
                                                                                   {200, 200},
                                                                                   {300, 250},
                                                                                   {400, 300},
                                                                                   {600, 366.67},
                                                                                   {700, 391.67},
                                                                                   {1000, 456.67}}) {
            const double actual = rating(gear);
            COMPARE_NEAR(actual, expected, 0.005);
        }
        double expected = 0;
        for (int stretch = 1; stretch <= 100000; ++stretch) {
            expected += 200.0 / stretch;
            if (stretch == 64 || stretch == 65 || stretch % 25000 == 0) {
                const double actual = rating(200.0 * stretch);
                COMPARE_NEAR(actual, expected, 1e-6);
            }
        }
    }

    void threatFallsWithWoundsAndFadesWithDistance() {
        Standoff scene;
        scene.monster(1, 4);
        scene.monster(15, 4);
        scene.monster(50, 40);
        scene.add("them", 50, {{"difficulty", 40}, {"speed", 2}});
        scene.add("them", 1, {{"difficulty", 40}, {"health", 50}});
        scene.add("them", 3, {{"difficulty", 40}, {"speed", 0}});
        scene.add("deer", 1, {{"difficulty", 40}});
        scene.tick();
        QCOMPARE(scene.read("threat", "morale"), "4 4 4 8 30 4 none"s);
    }

    void aHostileCharacterThreatensByHisCappedGear() {
        Standoff scene;
        scene.add("them", 5, {{"dodge", 100}, {"armour_rating", 100}, {"weapon_rating", 200}, {"health", 50}});
        scene.add("them", 50, {{"weapon_rating", 60}});
        scene.tick();
        QCOMPARE(scene.read("threat", "morale"), "150 6"s);
    }

    void theRadiiFollowTheWeapon() {
        Standoff scene;
        for (const auto& [range, radii] : std::vector<std::pair<double, std::string>>{
                 {1, "3,6,0"}, {3, "3,6,0"}, {3.5, "3.5,8,0"}, {6, "4,8,0"}, {12, "6,12,0"}, {40, "7.5,15,0"}}) {
            scene.set(scene.me, {{"weapons.range", range}});
            QCOMPARE(scene.next("vec(prowess.close, prowess.medium)"), radii);
        }
        scene.set(scene.me, {{"weapons.ammo", 0}});
        QCOMPARE(scene.next("vec(prowess.close, prowess.medium)"), "3,6,0"s);
    }

    void aCloseHostileCountsTwiceAndANeutralNever() {
        Standoff scene;
        for (const double distance : {3.0, 3.1, 6.0, 6.1})
            scene.monster(distance, 4);
        scene.add("deer", 1, {{"difficulty", 4}});
        scene.game.set(scene.monster(1, 4), "alive", nerve_bool(false));
        QCOMPARE(scene.next("morale.swarm"), "1"s);
        QCOMPARE(scene.read("morale.horde"), "3"s);
        QCOMPARE(scene.read("morale.enemy"), "16"s);
    }

    void theWeakAreNoCrowd() {
        Standoff scene({{"armour_rating", 35}});
        for (const double difficulty : {4.9, 5.0, 6.9, 7.0})
            scene.monster(1, difficulty);
        scene.tick();
        QCOMPARE(scene.read("in_swarm", "morale"), "false true true true"s);
        QCOMPARE(scene.read("in_horde", "morale"), "false false false true"s);
    }

    void aBondGrowsAndFadesOverFourTurns() {
        Standoff scene;
        const NerveAgent ally = scene.ally(11, 10);
        QCOMPARE(scene.next("morale.friendlies"), "1"s);
        scene.move(ally, 10);
        QCOMPARE(scene.next("morale.friendlies", 5), "1.25 1.5 1.75 2 2"s);
        scene.move(ally, 11);
        QCOMPARE(scene.next("morale.friendlies", 5), "1.75 1.5 1.25 1 1"s);
    }

    void onlyThoseWhoStartTogetherAreBondedAtOnce() {
        Standoff scene;
        scene.ally(10, 10);
        QCOMPARE(scene.next("morale.friendlies"), "2"s);
        scene.ally(1, 10);
        QCOMPARE(scene.next("morale.friendlies"), "2.25"s);
    }

    void alliesCountByHalfTheirCappedStrengthAndMyHealth() {
        Standoff scene({{"weapon_rating", 20}});
        scene.ally(1, 400);
        QCOMPARE(scene.next("morale.ours"), "170"s);
        scene.set(scene.me, {{"health", 50}});
        QCOMPARE(scene.next("morale.ours"), "85"s);
    }

    void formationNeedsMyLeaderCloseAndTrusted() {
        Standoff scene;
        const NerveAgent leader = scene.leader(1, 100);
        scene.ally(1, 100);
        for (const auto& [distance, trust, formation] : std::vector<std::tuple<double, double, double>>{
                 {1, 0, 20}, {1, 1, 40}, {1, -1, 0}, {3, 0.5, 15}, {5, 1, 0}, {9, 1, 0}}) {
            scene.move(leader, distance);
            scene.set(scene.me, {{"trust", trust}});
            scene.tick();
            COMPARE_NEAR(scene.number("morale.ours"), 100 + formation, tolerance);
        }
    }

    void numbersMultiplyTheThreatBeyondFourForEachOfUs() {
        Standoff scene;
        scene.zombies(2, 2);
        QCOMPARE(scene.next("morale.enemy"), "8"s);
        scene.zombies(6, 5);
        QCOMPARE(scene.next("morale.crowd"), "2.5"s);
        QCOMPARE(scene.read("morale.enemy"), "80"s);
        scene.ally(1, 0);
        QCOMPARE(scene.next("morale.enemy"), "64"s);
    }

    void runningStartsBelowParAndEndsAboveTheMargin() {
        Standoff scene;
        scene.monster(10, 40);
        std::string history;
        for (const double gear : {40.0, 39.9, 45.0, 50.0, 50.1, 45.0, 40.0}) {
            scene.set(scene.me, {{"weapon_rating", gear}});
            history += scene.next("morale.run") + " ";
        }
        QCOMPARE(history, "false true true true false false false "s);
    }

    void evenTheHelplessStopRunningWhenNothingIsLeft() {
        Standoff scene;
        const NerveAgent zombie = scene.monster(5, 4);
        QCOMPARE(scene.next("morale.run"), "true"s);
        scene.game.set(zombie, "alive", nerve_bool(false));
        QCOMPARE(scene.next("morale.run"), "false"s);
    }

    void backsOffForTwoTurnsFromMoreThanTwoEach() {
        Standoff scene({{"weapon_rating", 100}});
        scene.zombies(2, 2);
        QCOMPARE(scene.next("morale.back_off"), "false"s);
        scene.zombies(1, 2);
        QCOMPARE(scene.next("morale.back_off", 5), "true true false false true"s);
        scene.order("hold_the_line");
        QCOMPARE(scene.next("morale.back_off", 2), "false false"s);
        scene.order("at_will");
        scene.set(scene.me, {{"weapon_rating", 1}});
        QCOMPARE(scene.next("morale.run and not morale.back_off"), "true"s);
    }

    void turnsToFightAfterThreeFailedEscapes() {
        Standoff scene({{"weapon_rating", 3}});
        const NerveAgent zombie = scene.monster(1, 4);
        QCOMPARE(scene.next("morale.run", 5), "true true true false false"s);
        QCOMPARE(scene.read("morale.afraid and morale.cornered"), "true"s);
        scene.move(zombie, 4);
        QCOMPARE(scene.next("morale.run and morale.failed_escapes == 0"), "true"s);
        scene.move(zombie, 2);
        QCOMPARE(scene.next("morale.failed_escapes", 4), "0 0 0 0"s);
    }

    void ordersScaleOurWholeSide() {
        Standoff scene({{"weapon_rating", 20}});
        scene.leader(1, 100);
        QCOMPARE(scene.next("morale.ours"), "90"s);
        scene.order("run_away");
        QCOMPARE(scene.next("morale.ours"), "22.5"s);
        scene.order("hold_the_line");
        QCOMPARE(scene.next("morale.ours"), "270"s);
    }

    void oldRulesAddPersonalityAndCapHard() {
        Standoff scene({{"weapon_rating", 3}, {"bravery", 10}, {"aggression", 10}});
        scene.useOldRules();
        scene.ally(1, 600);
        QCOMPARE(scene.next("prowess.rating"), "23"s);
        QCOMPARE(scene.read("strength", "morale"), "200"s);
        scene.set(scene.me, {{"bravery", -10}, {"aggression", -10}});
        QCOMPARE(scene.next("prowess.rating"), "0"s);
        scene.set(scene.me, {{"weapon_rating", 600}});
        QCOMPARE(scene.next("prowess.rating"), "200"s);
    }

    void oldRulesBondAtOnce() {
        Standoff scene;
        scene.useOldRules();
        scene.tick();
        const NerveAgent ally = scene.ally(10, 10);
        QCOMPARE(scene.next("morale.friendlies"), "2"s);
        scene.move(ally, 11);
        QCOMPARE(scene.next("morale.friendlies"), "1"s);
    }

    void oldRulesCountAllInWeaponRangeHoweverWeak() {
        Standoff scene({{"armour_rating", 200}});
        scene.useOldRules();
        scene.ally(1, 0);
        scene.zombies(3, 1);
        scene.zombies(5, 2);
        scene.zombies(1, 13);
        QCOMPARE(scene.next("morale.crowd"), "1.5"s);
        scene.set(scene.me, {{"weapons.range", 12}});
        QCOMPARE(scene.next("morale.crowd"), "4"s);
    }

    void theFiveComplaints_data() {
        QTest::addColumn<bool>("old");
        QTest::newRow("new rules") << false;
        QTest::newRow("old rules") << true;
    }

    void theFiveComplaints() {
        QFETCH(bool, old);
        const auto verdict = [&](Standoff& scene) {
            scene.useOldRules(old);
            const std::string balance = scene.next("round(morale.ours)");
            return balance + ":" + scene.read("round(morale.enemy)") +
                   (scene.read("morale.run") == "true" ? " runs" : " stands");
        };
        Standoff gunmen({{"armour_rating", 40}, {"weapon_rating", 20}, {"weapons.range", 12}});
        gunmen.ally(1, 60);
        gunmen.ally(1, 60);
        gunmen.zombies(12, 5);
        QCOMPARE(verdict(gunmen), old ? "120:192 runs"s : "120:48 stands"s);

        Standoff fighter({{"armour_rating", 10}, {"weapon_rating", 15}});
        fighter.zombies(2, 2);
        fighter.zombies(3, 3);
        QCOMPARE(verdict(fighter), old ? "25:20 stands"s : "25:50 runs"s);

        Standoff rescued({{"weapon_rating", 10}});
        rescued.zombies(6, 1);
        QCOMPARE(verdict(rescued), old ? "10:144 runs"s : "10:72 runs"s);
        rescued.leader(1, 150);
        QCOMPARE(verdict(rescued), old ? "115:72 stands"s : "36:58 runs"s);
        QCOMPARE(rescued.next("morale.afraid"), "false"s);

        Standoff weakling({{"weapon_rating", 3}, {"bravery", 10}, {"aggression", 10}});
        weakling.monster(2, 15);
        QCOMPARE(verdict(weakling), old ? "23:15 stands"s : "9:15 runs"s);

        Standoff champion({{"weapon_rating", 600}});
        champion.monster(2, 300);
        QCOMPARE(verdict(champion), old ? "200:300 runs"s : "367:300 stands"s);
    }

    void aThreeRunsFromOneZombieButAtFullPersonalityFightsTwo() {
        Standoff timid({{"weapon_rating", 3}});
        timid.zombies(1, 1);
        QCOMPARE(timid.next("morale.run"), "true"s);
        Standoff bold({{"weapon_rating", 3}, {"bravery", 10}, {"aggression", 10}});
        bold.zombies(2, 1);
        QCOMPARE(bold.next("morale.run"), "false"s);
        bold.zombies(1, 1);
        QCOMPARE(bold.next("morale.run"), "true"s);
    }

    void eachEngagementOrderAllowsItsOwnTargets() {
        Standoff scene({{"weapons.range", 4}});
        scene.add("them", 4);                    // in reach, but 7 from the leader
        scene.add("them", -9);                   // 6 from the leader
        scene.add("them", 20, {{"health", 20}}); // two turns' work
        scene.add("them", 30);                   // has attacked the leader
        scene.add("them", 40, {{"health", 20}, {"armour", 0.5}});
        scene.game.set(scene.leader(-3, 10), "attacker", nerve_entity(5));
        for (const auto& [order, allowed, legs] :
             std::vector<std::tuple<const char*, std::string, std::string>>{{"nobody", "", "true true"},
                                                                            {"close", "#3", "true true"},
                                                                            {"weak", "#4", "true true"},
                                                                            {"who_hit_us", "#5", "true true"},
                                                                            {"all", "#2 #3 #4 #5 #6", "true true"},
                                                                            {"free_fire", "#2", "false true"},
                                                                            {"do_not_move", "#2", "false false"}}) {
            scene.engage(order);
            QCOMPARE(scene.next("engagement.target"), allowed.empty() ? "none"s : allowed.substr(0, 2));
            QCOMPARE(scene.read("id", "engagement where allowed"), allowed);
            QCOMPARE(scene.read("engagement.may_chase") + " " + scene.read("engagement.may_move"), legs);
        }
    }

    void anAttackerIsRememberedAfterAnotherStrikes() {
        Standoff scene;
        scene.monster(5, 4);
        scene.monster(6, 4);
        scene.engage("who_hit_us");
        for (const NerveEntity attacker : {2, 3}) {
            scene.game.set(scene.me, "attacker", nerve_entity(attacker));
            scene.tick();
        }
        QCOMPARE(scene.read("allowed", "engagement"), "true true"s);
    }

    void worksUnchangedInAnotherVocabulary() {
        const Project project = projectFrom(R"(
            `vocabulary`: {`attributes`: [{`name`: `health`}, {`name`: `max_health`}, {`name`: `speed`},
                {`name`: `weapon_rating`}, {`name`: `weapons`, `type`: `table`, `capacity`: 1, `fields`: [{`name`: `range`}]}]},
            `teams`: [{`name`: `navy`, `enemies`: [`pirates`]}, {`name`: `pirates`}],
            `assessments`: [{`name`: `nerve`, `preset`: `morale`}],
            `brains`: [{`name`: `b`, `senses`: {`cones`: [{`range`: `20`}]}, `assessments`: [`nerve`]}],
            `kinds`: [{`name`: `ship`, `brain`: `b`, `facts`: {`weapon_rating`: 30}}])");
        QCOMPARE(problemsOf(project), ""s);
        Game game(project);
        const NerveAgent ship = game.spawn(1, "ship", "navy", 0, 0);
        game.spawn(2, "ship", "pirates", 10, 0);
        game.tick(ship);
        QCOMPARE(game.read(ship, "nerve.run"), "false"s);
        game.spawn(3, "ship", "pirates", 0, 10);
        game.tick(ship);
        QCOMPARE(game.read(ship, "nerve.run and nerve.ours == 30 and nerve.enemy == 60"), "true"s);
    }

    // An absent side would make every comparison false, and so the agent fearless.
    void noMissingFactLeavesTheBalanceUndecided() {
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const std::vector<double> values{nan, infinity, -infinity, 0, 0, -5, 0.5, 1, 4, 100, 1e12};
        std::mt19937 random(1);
        Standoff scene;
        const std::vector<NerveAgent> agents{scene.me,
                                             scene.leader(1, 10),
                                             scene.ally(2, 10),
                                             scene.monster(1, 4),
                                             scene.monster(2, 4),
                                             scene.add("them", 3)};
        int runs = 0;
        constexpr int rounds = 500;
        for (int round = 0; round < rounds; ++round) {
            for (const NerveAgent agent : agents) {
                for (const char* fact :
                     {"health", "max_health", "speed", "dodge", "armour_rating", "weapon_rating", "difficulty"})
                    scene.game.set(agent, fact,
                                   random() % 5 == 0 ? nerve_absent() : nerve_number(values[random() % values.size()]));
                scene.move(agent, static_cast<double>(random() % 12));
            }
            for (const char* fact : {"weapons.range", "weapons.ammo"})
                scene.game.set(scene.me, fact, values[random() % values.size()]);
            scene.useOldRules(random() % 4 == 0);
            const std::string decided = scene.next(
                "morale.ours >= 0 and morale.enemy >= 0 and exists(morale.run) and exists(morale.back_off) and "
                "(morale.afraid or morale.ours >= morale.enemy)");
            QVERIFY2(decided == "true", qPrintable(QStringLiteral("round %1").arg(round)));
            runs += scene.read("morale.run") == "true" ? 1 : 0;
        }
        QVERIFY(runs > 0 && runs < rounds);
    }
};

NERVE_TEST(MoraleTest)
#include "morale_test.moc"
