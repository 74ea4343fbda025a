#include "core/base/random.h"
#include "tests/core/allocations.h"
#include "tests/core/api/busy_world.h"

using namespace nerve;
using namespace nerve::test;

namespace {

void listValues(Json& json, std::vector<Json*>& all) {
    all.push_back(&json);
    for (Json& item : json.items())
        listValues(item, all);
}

// Replaces a value by an odd one or by another of the save, or drops or doubles one.
void mutate(Json& save, Random& random) {
    static const Json odd = jsonFrom(R"([null, true, false, -1, 0.5, 1e300, -1e300, 65536, "", "-1", "99999",
        "18446744073709551615", "18446744073709551616", "unacknowledged", [], {}, [1, 2, 3], [{}], {"running": true}])");
    std::vector<Json*> all;
    listValues(save, all);
    Json& target = *all[random.next() % all.size()];
    const std::uint64_t way = random.next() % 4;
    if (way == 0 && target.isObject() && target.size() > 0)
        target.erase(std::string(target.keys()[random.next() % target.size()]));
    else if (way == 0 && target.isArray() && target.size() > 0)
        target.push(target.items()[0]);
    else
        target = Json(way == 1 ? *all[random.next() % all.size()] : odd.items()[random.next() % odd.size()]);
}

} // namespace

class SavePropertyTest : public QObject {
    Q_OBJECT

private slots:
    void aRestoredWorldGoesOnAsTheSavedOne() {
        std::string seen;
        for (std::uint64_t seed = 0; seed < 120; ++seed) {
            const Project project = busyProject(seed);
            const NerveWorldConfig config{.size = sizeof config, .seed = ~seed};
            BusyWorld original(project, seed, &config);
            BusyWorld copy(project, seed);
            for (int round = 0; round < 40; ++round) {
                original.stir(round);
                copy.stir(round);
                if (round == 0 || scramble(seed * 100 + round) % 8 == 0) {
                    const std::string save = saveOf(original);
                    copy.running.clear();
                    QCOMPARE(restoreWorld(copy, save), ""s);
                    QCOMPARE(hashOf(copy), hashOf(original));
                    QVERIFY(copy.running == original.running);
                    seen += seed < 30 ? save : "";
                }
                original.think(round);
                copy.think(round);
                QVERIFY2(hashOf(copy) == hashOf(original),
                         qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
            }
            QCOMPARE(original.faults + copy.faults, ""s);
        }
        for (const char* key :
             {"trail",      "dwell",        "watched_since", "news_position",  "call",      "waiting",
              "parameters", "@assessments", "summaries",     "without_team",   "guard",     "decided",
              "done",       "ended_turn",   "ends_at",       "last_ended",     "key",       "rounds",
              "given",      "own",          "state_machine", "1 (2)",          "-0.0",      "serial",
              "whom",       "winding_down", "held",          "missed alarm",   "questions", "@step",
              "@answer",    "blamed",       "member",        "unacknowledged", "stimulus",  "slot style"})
            QVERIFY2(seen.find(key) != std::string::npos, key);
    }

    void savingAndRestoringEachAgentChangesNothing() {
        for (std::uint64_t seed = 200; seed < 220; ++seed) {
            BusyWorld left(busyProject(seed), seed);
            BusyWorld reloaded(busyProject(seed), seed);
            for (int round = 0; round < 25; ++round) {
                left.play(round);
                reloaded.play(round);
                reloaded.running.clear();
                for (const NerveAgent agent : reloaded.agents())
                    QCOMPARE(restoreAgent(reloaded, saveOf(reloaded, agent)), ""s);
                QCOMPARE(hashOf(reloaded), hashOf(left));
                QVERIFY(reloaded.running == left.running);
            }
        }
    }

    void aRolledBackWorldGoesOnAsBeforeAndCallsNothing() {
        for (std::uint64_t seed = 300; seed < 320; ++seed) {
            BusyWorld game(busyProject(seed), seed);
            std::vector<char> snapshot(1 << 20);
            std::size_t size = 0;
            std::vector<std::uint64_t> hashes;
            for (int round = 0; round < 40; ++round) {
                if (round == 10)
                    QCOMPARE(nerve_world_snapshot(game.world.get(), snapshot.data(), snapshot.size(), &size), NERVE_OK);
                game.play(round);
                hashes.push_back(hashOf(game));
            }
            game.running.clear();
            QCOMPARE(nerve_world_roll_back(game.world.get(), snapshot.data(), size), NERVE_OK);
            QVERIFY(game.running.empty());
            for (int round = 10; round < 40; ++round) {
                game.play(round);
                QCOMPARE(hashOf(game), hashes[round]);
            }
        }
    }

    void aMutatedSaveIsRefusedWholeOrPlaysByTheRules() {
        int refused = 0;
        int accepted = 0;
        for (std::uint64_t seed = 400; seed < 420; ++seed) {
            BusyWorld game(busyProject(seed), seed);
            for (int round = 0; round < 12; ++round)
                game.play(round);
            const Json whole = jsonFrom(saveOf(game));
            Random random{seed};
            for (int attempt = 0; attempt < 60; ++attempt) {
                Json save = whole;
                if (attempt % 2 == 0)
                    save.set("export", "1");
                for (int i = attempt % 3; i >= 0; --i)
                    mutate(save, random);
                const std::uint64_t before = hashOf(game);
                if (const std::string error = game.restore(writeJsonLine(save)).error; !error.empty()) {
                    VERIFY_CONTAINS(error, "line 1, column ");
                    QCOMPARE(hashOf(game), before);
                    QVERIFY(game.running.empty() && game.orphans.empty());
                    ++refused;
                    continue;
                }
                for (int round = 12; round < 16; ++round)
                    game.play(round);
                QCOMPARE(game.faults, ""s);
                game.running.clear();
                QCOMPARE(restoreWorld(game, saveOf(game)), ""s);
                ++accepted;
            }
        }
        QVERIFY2(refused > 200 && accepted > 200, qPrintable(QString("%1, %2").arg(refused).arg(accepted)));
    }

    void aSaveFitsAnyOtherShapeOfItsGraphs() {
        for (std::uint64_t seed = 500; seed < 540; ++seed) {
            BusyWorld before(busyProject(seed), seed);
            BusyWorld after(busyProject(seed + 1), seed);
            for (int round = 0; round < 12; ++round)
                before.play(round);
            QCOMPARE(after.restore(saveOf(before)).error, ""s);
            QCOMPARE(after.agents().size(), before.agents().size());
            for (int round = 12; round < 20; ++round)
                after.play(round);
            QCOMPARE(after.faults, ""s);
        }
    }

    void noTickAllocates() {
        int granted = 0;
        const NerveWorldConfig config{sizeof config,
                                      [](void* user, std::size_t bytes) {
                                          ++*static_cast<int*>(user);
                                          return std::malloc(bytes);
                                      },
                                      [](void*, void* block) { std::free(block); }, &granted};
        for (std::uint64_t seed = 600; seed < 620; ++seed) {
            BusyWorld game(busyProject(seed), seed, &config);
            game.listening = false;
            for (int round = 0; round < 30; ++round) {
                game.stir(round);
                const std::size_t before = allocationCount() + granted;
                game.think(round);
                QCOMPARE(allocationCount() + granted, before);
            }
        }
        QVERIFY(granted > 0);
    }
};

NERVE_TEST(SavePropertyTest)
#include "save_property_test.moc"
