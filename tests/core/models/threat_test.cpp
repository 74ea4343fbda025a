#include "core/base/text.h"
#include "core/sim/table_host.h"
#include "tests/core/sim/scenes.h"

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

Json assess(const char* model, const std::string& table, const std::vector<sim::Override>& overrides = {}) {
    const Checked<Json> result = sim::assessTable(table, "t", model, overrides);
    if (!result)
        throw std::runtime_error(result.diagnostics.errorText());
    return *result;
}

double cell(const Json& result, std::size_t row, const char* column) {
    return result["rows"].items().at(row)[column].asNumber();
}

const std::string killRate = "name,distance,his_range,his_speed,my_range,my_speed,ttkm,mttk\n";

// `me` and `him` are facts. He stands ten tiles off.
Run meeting(const std::string& me, const std::string& him) {
    Project project = ambush();
    project.scenarios =
        projectFrom("`scenarios`: [{`name`: `s`, `map`: [`...........`], `agents`: [{`name`: `me`, `kind`: `archer`, "
                    "`team`: `party`, `at`: [0, 0], `facts`: {" +
                    me + "}}, {`name`: `him`, `kind`: `zombie`, `team`: `raiders`, `at`: [10, 0], `facts`: {" + him +
                    "}}]}]")
            .scenarios;
    return Run(project);
}

double mttk(const std::string& weapons, const std::string& him = "") {
    return meeting("`weapons`: [" + weapons + "]", him).read("me", "first(threat).mttk");
}

} // namespace

class ThreatTest : public QObject {
    Q_OBJECT

private slots:
    void theThreeClosuresDifferAsTheFormulasSay() {
        // 20 apart, he has range 2 and speed 3, and I range 8 and speed 1: we meet my range after 12 / 4 turns.
        const std::tuple<const char*, double, double> cases[] = {
            {"tables", 12, 6}, {"literal", 15, 9}, {"mutual", 3, 5}};
        for (const auto& [closure, mine, his] : cases) {
            const Json result =
                assess("kill-rate", killRate + "x,20,2,3,8,1,10,4\nin range,2,2,0,8,0,10,4\nstill,20,2,0,8,0,10,4",
                       {{"closure", closure}});
            COMPARE_NEAR(cell(result, 0, "my_closure"), mine, 1e-12);
            COMPARE_NEAR(cell(result, 0, "his_closure"), his, 1e-12);
            COMPARE_NEAR(cell(result, 0, "danger"), (mine + 4) / (his + 10), 1e-12);
            QVERIFY(cell(result, 1, "my_closure") == 0 && cell(result, 1, "his_closure") == 0);
            QVERIFY(cell(result, 2, "my_closure") == 1e6 && cell(result, 2, "hdkpt") == 0);
        }
    }

    void theFarOffAddTheRatioOfSpeedsUnlessTheApproachIsNotCounted() {
        const std::string table = killRate + "dog,100001,1,2,1,1,150,1\nbandit,15,30,1,3,1,15,17";
        COMPARE_NEAR(cell(assess("kill-rate", table), 0, "danger"), 2, 0.01);
        const Json mended = assess("kill-rate", table, {{"count_approach", "false"}});
        COMPARE_NEAR(cell(mended, 0, "danger"), 1 / 50150.0, 1e-12);
        // All 12 steps toward the bandit are under his fire.
        COMPARE_NEAR(cell(mended, 1, "danger"), (12 + 17) / 15.0, 1e-12);
    }

    void legacyGoesByRatingsAndDistanceAndNeverPanics() {
        const Json result =
            assess("legacy", "name,distance,his_speed,difficulty,health_fraction,weapon_rating,his_range,my_range\n"
                             "hurt,2,1,20,0.5,0,1,1\nnear,6,1,4,1,0,1,1\nfar,7,1,4,1,0,1,1\ngunman,6,2,0,1,100,20,"
                             "1\nanswered,6,2,0,1,10,20,20\nman,6,1,0,1,4,1,1");
        const double priorities[] = {13, 1, -8, 146, 6, -6};
        for (std::size_t row = 0; row < std::size(priorities); ++row)
            QCOMPARE(cell(result, row, "priority"), priorities[row]);
        QVERIFY(result["danger"] == Json(15 + 4 + 4 + 150 + 10 + 4) && result["emergency"] == Json(false) &&
                result["target"] == Json("gunman"));
        QVERIFY(assess("legacy", "name,distance,his_speed,difficulty\nnear,6,1,4")["target"].isNull());
    }

    void timeToKillDiscountsTheFarAndComparesTheSums() {
        const std::string table = "name,distance,my_range,ttkm,mttk\nquick,6,1,10,2\nfar,24,1,10,2\nin half "
                                  "range,10,20,20,5\ndeadly,3,1,5,40";
        const Json result = assess("time-to-kill", table);
        const double priorities[] = {5, 1.25, 1, 0.5};
        for (std::size_t row = 0; row < std::size(priorities); ++row)
            COMPARE_NEAR(cell(result, row, "priority"), priorities[row], 1e-12);
        QVERIFY(result["target"] == Json("quick") && result["top"] == Json("deadly"));
        // 49 turns against 45.
        QVERIFY(result["emergency"] == Json(true) &&
                assess("time-to-kill", table, {{"courage", "3.9"}})["emergency"] == Json(true));
        QVERIFY(assess("time-to-kill", table, {{"courage", "4"}})["emergency"] == Json(false));
    }

    void lossAverseGivesThePublishedPriorities() {
        const Json result =
            assess("loss-averse",
                   "name,ttkm,mttk\ndog,150,1\nbandit,30,17\nthug,30,19\nzombie,40,10\nacid,25,10\npitbull,160,2");
        const double priorities[] = {0.444, 0.654, 0.585, 0.625, 1.6, 0.195};
        for (std::size_t row = 0; row < std::size(priorities); ++row)
            COMPARE_NEAR(cell(result, row, "priority"), priorities[row], 0.0005);
        QVERIFY(result["target"] == Json("acid"));
    }

    void myTimeToKillCountsArmourReloadsAndWhatRunsOut() {
        COMPARE_NEAR(mttk("{`damage`: 20, `hit_chance`: 0.5, `rate`: 2}", "`armour`: 0.75"), 20, 1e-9);
        // Six shots in 3 turns and a reload of 2 are 1.2 a turn.
        COMPARE_NEAR(mttk("{`damage`: 10, `rate`: 2, `magazine`: 6, `reload`: 2}"), 100 / 12.0, 1e-9);
        COMPARE_NEAR(mttk("{`damage`: 2}, {`damage`: 20, `ammo`: 3}, {`damage`: 10, `ammo`: 2}"), 3 + 2 + 10, 1e-9);
        COMPARE_NEAR(mttk("{`damage`: 20, `ammo`: 2}, {`damage`: 20, `ammo`: 4}, {`damage`: 1}"), 5, 1e-9);
        COMPARE_NEAR(mttk("{`damage`: 20, `ammo`: 0}, {`damage`: 99, `reserve`: true}, {`damage`: 4}"), 25, 1e-9);
        COMPARE_NEAR(mttk("{`damage`: 20}, {`damage`: 5, `pierce`: 1}", "`armour`: 0.9"), 20, 1e-9);
        for (const char* weapons : {"", "{`damage`: 20, `ammo`: 4}", "{`damage`: 20, `rate`: 0, `ammo`: 9}"})
            QCOMPARE(mttk(weapons), 1e6);
    }

    void hisTimeToKillCountsReloadsButNotHisAmmunition() {
        for (const std::string ammo : {"0", "1", "null"})
            COMPARE_NEAR(meeting("`armour`: 0.5",
                                 "`weapons`: [{`damage`: 20, `magazine`: 1, `reload`: 1, `ammo`: " + ammo + "}]")
                             .read("me", "first(threat).ttkm"),
                         20, 1e-9);
        QCOMPARE(meeting("`armour`: 1", "").read("me", "first(threat).hdkpt"), 0.0);
    }

    void anEmergencyLastsUntilTheCalmShare() {
        Project project = projectFrom(R"(`vocabulary`: {`attributes`: [{`name`: `x`}]}, `teams`: [{`name`: `us`}],
`parameters`: [{`name`: `calm_share`, `value`: 0.5}, {`name`: `threshold`, `value`: 1}],
`assessments`: [{`name`: `threat`, `preset`: `kill-rate`, `summaries`: [{`name`: `danger`, `value`: `x`}]}],
`brains`: [{`name`: `b`, `assessments`: [`threat`]}], `kinds`: [{`name`: `it`, `brain`: `b`}])");
        // A game with none of the usual attributes needs only its own inputs.
        for (const char* input : {"his_range", "his_speed", "my_range", "my_speed", "ttkm", "mttk"})
            project.assessments[0].inputs.push_back({input, "1"});
        Game game(project);
        const NerveAgent agent = game.spawn(1);
        std::string states;
        for (const double danger : {0.9, 1.1, 0.6, 0.5, 0.9}) {
            game.set(agent, "x", danger);
            game.tick(agent);
            states += game.read(agent, "threat.emergency")[0];
        }
        QCOMPARE(states, "fttff"s);
    }

    void allFourRunSideBySideAndNoneIsEverUndecided() {
        Project project = ambush();
        const std::vector<std::string> others{"legacy", "time-to-kill", "loss-averse"};
        for (std::size_t i = 0; i < others.size(); ++i) {
            project.assessments.push_back({"model" + std::to_string(i), others[i]});
            project.brains[0].assessments.push_back(project.assessments.back().name);
        }
        std::mt19937 random(5);
        const auto extreme = [&] { return std::array<Json, 8>{Json(), 0, 0, 1e-300, 0.5, 1, 7, 1e300}[random() % 8]; };
        for (int round = 0; round < 60; ++round) {
            project.scenarios = {ambush().scenarios[1]};
            for (Placement& agent : project.scenarios[0].agents) {
                Json weapon;
                for (const char* field :
                     {"range", "damage", "hit_chance", "rate", "ammo", "magazine", "reload", "pierce"})
                    weapon.set(field, extreme());
                for (const char* fact : {"max_health", "speed", "armour", "difficulty", "weapon_rating"})
                    agent.facts.set(fact, extreme());
                agent.facts.set("weapons", Json().push(weapon))
                    .set("health", std::array<Json, 4>{Json(), 1e-300, 50, 1e300}[random() % 4]);
            }
            project.scenarios[0]
                .parameters.set("closure", std::array{"tables", "literal", "mutual"}[round % 3])
                .set("count_approach", round % 2 == 0);
            const Run run(project);
            for (const std::string model : {"threat", "model0", "model1", "model2"})
                QVERIFY2(run.read("archer", "count(" + model + ", exists(priority)) == 6 and exists(" + model +
                                                ".danger) and exists(" + model + ".top)") == 1,
                         (model + ", round " + std::to_string(round)).c_str());
            run.runTo(2);
        }
    }
};

NERVE_TEST(ThreatTest)
#include "threat_test.moc"
