#include "tests/core/sim/scenes.h"

using namespace nerve;
using namespace nerve::test;

namespace {

const std::string row = "`map`: [`..............................`], ";

Run duel(const std::string& shooter, const std::string& target = "", const std::string& more = "") {
    return Run(sceneOf(
        {{"shooter", "attack(it: first(hostiles))"}},
        row + more + "`agents`: [{`name`: `a`, `kind`: `shooter`, `team`: `us`, `at`: [0, 0], `facts`: {" + shooter +
            "}}, {`name`: `b`, `kind`: `idler`, `team`: `them`, `at`: [5, 0], `facts`: {" + target + "}}]"));
}

// `a` has 10 of 100 energy, and does the deed to `b`, two tiles off.
Run errand(const std::string& deed, const std::string& team, const std::string& facts, const char* list = "items") {
    const std::string b =
        "{`name`: `b`, `kind`: `thing`, `team`: `" + team + "`, `at`: [2, 0], `facts`: {" + facts + "}}";
    return Run(sceneOf({{"worker", deed}}, row +
                                               "`agents`: [{`name`: `a`, `kind`: `worker`, `team`: `us`, `at`: [0, 0], "
                                               "`facts`: {`energy`: 10, `max_energy`: 100}}" +
                                               (list == "items"s ? "], `items`: [" : ", ") + b + "]"));
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void aReloadTakesItsTimeSoTheSustainedRateIsExact() {
        QCOMPARE(duel("`weapons`: [{`magazine`: 2, `reload`: 3}]").follow("b", "100 - health", 9),
                 "0 1 2 2 2 2 3 4 4"s);
        // Five at 3 a tick and a reload of 1.5 take 19/6 ticks, so 38 ticks are 12 magazines.
        const Run fast = duel("`weapons`: [{`rate`: 3, `magazine`: 5, `reload`: 1.5}]");
        fast.runTo(38);
        QCOMPARE(*fast["b"].health, 40.0);
    }

    void pierceIgnoresItsShareOfArmour() {
        QCOMPARE(duel("`weapons`: [{`damage`: 10, `pierce`: 0.25}]", "`armour`: 0.8").follow("b", "health", 3),
                 "100 96 92"s);
    }

    void attacksStopWhenTheEnergyIsSpent() {
        QCOMPARE(duel("`energy`: 11, `weapons`: [{`energy`: 4}]").follow("a", "energy", 5), "11 7 3 3 3"s);
        QCOMPARE(duel("`energy`: 5, `upkeep`: 2").follow("a", "energy", 5), "5 3 1 0 0"s);
        QCOMPARE(duel("`energy`: 5, `max_energy`: 8, `upkeep`: -2").follow("a", "energy", 4), "5 7 8 8"s);
    }

    void aVictimLearnsWhoAttackedAndHearsOnlyALoudShot() {
        for (const int noise : {4, 5}) {
            const Run run = duel("`weapons`: [{`noise`: " + std::to_string(noise) + "}]", "",
                                 "`timeline`: [{`tick`: 0, `agent`: `b`, `parameters`: {`sight`: 0}}], ");
            QCOMPARE(run.follow("b", "count(hostiles)", 2), noise == 5 ? "0 1"s : "0 0"s);
            QCOMPARE(run.read("b", "attacked_at"), 2.0);
            QCOMPARE(run["b"].attacker, 0);
            for (const sim::Threat& heard : run.simulation->minds().threatsTo(1, run.simulation->state()))
                QCOMPARE(heard.speed, run["b"].speed);
        }
    }

    void eachTileOfWallShortensACall() {
        const auto hears = [](const char* map, int radius) {
            const Run run(sceneOf({{"caller", "call(what: help; radius: " + std::to_string(radius) + ")"}},
                                  "`muffling`: 3, `map`: [`"s + map +
                                      "`], `agents`: [{`name`: `a`, `kind`: `caller`, `team`: `us`, `at`: [0, 0]}, "
                                      "{`name`: `b`, `kind`: `idler`, `team`: `us`, `at`: [4, 0]}]"));
            return run.follow("b", "help and first(friends).call == help", 2) == "0 1";
        };
        QVERIFY(hears(".~~..", 4) && !hears(".....", 3));
        QVERIFY(hears(".#...", 7) && !hears(".#...", 6));
        QVERIFY(hears(".#.#.", 10) && !hears(".#.#.", 9));
    }

    void aTankOfOurOwnIsDrainedAtItsRateUntilItIsEmpty() {
        const char* const deed = "drain(it: first(props); amount: 30)";
        QCOMPARE(errand(deed, "us", "`tank`: true, `energy`: 70").follow("a", "energy", 6), "10 40 70 80 80 80"s);
        QCOMPARE(errand(deed, "us", "`tank`: true, `energy`: 500").follow("b", "energy", 6),
                 "500 470 440 410 410 410"s);
        for (const char* owner : {"them", ""})
            QCOMPARE(errand(deed, owner, "`tank`: true, `energy`: 70").follow("a", "energy", 4), "10 10 10 10"s);
        QCOMPARE(errand(deed, "us", "`energy`: 70").follow("a", "energy", 3), "10 10 10"s);
    }

    void hackingGoesFromTheirsThroughNobodysToOurs() {
        QCOMPARE(errand("hack(it: first(props))", "them", "`tank`: true")
                     .follow("b", "if(team == them, -1, if(team == us, 1, 0))", 4),
                 "-1 0 1 1"s);
    }

    void repairsAndGiftsArePaidInEnergy() {
        QCOMPARE(errand("repair(it: first(props); amount: 4)", "us", "`health`: 50", "agents").follow("b", "health", 5),
                 "50 54 58 60 60"s);
        const Run gift =
            errand("give_energy(it: first(props); amount: 4)", "us", "`energy`: 0, `max_energy`: 6", "agents");
        QCOMPARE(gift.follow("b", "energy", 4), "0 4 6 6"s);
        QCOMPARE(*gift["a"].energy, 4.0);
    }

    void aSpawnCostsEnergyAndFollowsItsMakerAndRewindingUndoesIt() {
        const Run run = errand("spawn(kind: idler; cost: 4)", "", "");
        const sim::Simulation::Keyframe before = run.simulation->save();
        run.runTo(10);
        const std::uint64_t hash = run.simulation->hash();
        QCOMPARE(run.simulation->state().bodies.size(), 4U);
        QCOMPARE(*run["a"].energy, 2.0);
        QVERIFY(run["idler #1"].spot == (sim::Spot{1, 0}) && run["idler #2"].spot == (sim::Spot{2, 0}));
        QCOMPARE(run.read("idler #2", "leader.energy == 2 and team == us"), 1.0);
        run.simulation->restore(before);
        QCOMPARE(run.simulation->state().bodies.size(), 2U);
        run.runTo(10);
        QCOMPARE(run.simulation->hash(), hash);
    }

    void aHazardHurtsWhileItLasts() {
        QCOMPARE(
            duel("", "`armour`: 0.5",
                 "`hazards`: [{`name`: `acid`, `at`: [4, 0], `size`: [2, 1], `damage`: 10, `from`: 2, `until`: 3}], ")
                .follow("b", "health", 6),
            "100 100 95 90 90 90"s);
    }

    void theTimelineSetsFactsPostsEventsAndRemoves() {
        const Run run = duel(
            "", "",
            R"(`end`: {`victory`: false}, `timeline`: [{`tick`: 1, `every`: 2, `team`: `us`, `event`: `help`, `arguments`: {`level`: 7}},
{`tick`: 2, `facts`: {`health`: 40}}, {`tick`: 4, `agent`: `b`, `remove`: true}], )");
        QCOMPARE(run.follow("a", "if(help, help.level, 0) + (first(hostiles).health ?? 0)", 6), "100 107 40 47 0 7"s);
        QVERIFY(!run["b"].present && !run.simulation->finished());
        QCOMPARE(*run["a"].health, 40.0);
    }

    void aLateEntrantKeepsTheFightOpenAndFindsAFreeTile() {
        const Run run(sceneOf({}, row + "`agents`: [{`name`: `a`, `kind`: `idler`, `team`: `us`, `at`: [0, 0]}, "
                                        "{`name`: `b`, `kind`: `idler`, `team`: `them`, `at`: [0, 0], `enters`: 3}]"));
        QCOMPARE(run.follow("a", "first(hostiles).distance", 5), "- - - 1 1"s);
        QVERIFY(!run.simulation->finished());
    }

    void bySpeedEachActsBeforeTheNextLooks() {
        const auto survivors = [](const char* turns) {
            const std::string armed = "`kind`: `shooter`, `facts`: {`weapons`: [{`damage`: 100}]}}";
            const Run run(sceneOf({{"shooter", "attack(it: first(hostiles))"}},
                                  row + "`turns`: `" + turns +
                                      "`, `agents`: [{`name`: `a`, `team`: `us`, `at`: [0, 0], " + armed +
                                      ", {`name`: `b`, `team`: `them`, `at`: [5, 0], " + armed + "]"));
            run.runTo(1);
            return (run["a"].alive ? "a"s : "") + (run["b"].alive ? "b" : "");
        };
        QCOMPARE(survivors("together"), ""s);
        QCOMPARE(survivors("by_speed"), "a"s);
    }

    void bySpeedTurnsComeInProportionToSpeedAndRatesStayPerTick() {
        const auto walk = [](const std::string& speed) {
            return Run(sceneOf({{"walker", "move_to(to: vec(29, 0))"}},
                               row +
                                   "`turns`: `by_speed`, `agents`: [{`name`: `a`, `kind`: `walker`, `team`: `us`, "
                                   "`at`: [0, 0], `facts`: {`speed`: " +
                                   speed + "}}]"))
                .follow("a", "position.x", 5);
        };
        QCOMPARE(walk("2"), "2 4 6 8 10"s);
        QCOMPARE(walk("1.5"), "1 3 4 6 7"s);
        QCOMPARE(walk("0.5"), "1 1 2 2 3"s);
        QCOMPARE(duel("`speed`: 2, `weapons`: [{}]", "", "`turns`: `by_speed`, ").follow("b", "health", 3),
                 "99 98 97"s);
    }

    void aMistakeInAScenarioIsNamed() {
        const std::pair<const char*, const char*> cases[] = {
            {"`turns`: `by speed`", "did you mean 'by_speed'?"},
            {"`hazards`: [{`name`: `h`, `at`: [28, 0], `size`: [3, 1]}]",
             "hazard h, at: error: the hazard reaches off the map"},
            {"`timeline`: [{`tick`: 1, `agent`: `bob`, `remove`: true}]",
             "timeline entry 1, agent: error: there is no agent or item 'bob'"},
            {"`timeline`: [{`tick`: 1, `event`: `halp`}]", "did you mean 'help'?"},
            {"`timeline`: [{`tick`: 1, `event`: `help`, `arguments`: {`levl`: 2}}]", "did you mean 'level'?"},
            {"`timeline`: [{`tick`: 1, `facts`: {`position`: [1, 0]}}]", "cannot move or turn"},
            {"`timeline`: [{`tick`: 1000, `remove`: true}]", "the last tick is 999"},
            {"`timeline`: [{`tick`: 1}]", "warning: this does nothing"},
        };
        for (const auto& [members, expected] : cases)
            VERIFY_CONTAINS(problemsOf(sceneOf({}, row + members)), expected);
    }
};

NERVE_TEST(RulesTest)
#include "rules_test.moc"
