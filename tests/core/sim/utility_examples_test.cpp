#include "core/debug/recording.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

Project example(const std::string& name) {
    return loadProject(sourcePath("resources/examples/" + name + ".nerve.json")).value.value();
}

// What the agent does, with a line for each change.
std::string doings(const std::string& name, const sim::RunSetup& setup, int agent) {
    auto recording = debug::Recording::start(example(name), setup, {});
    while (!recording->finished())
        recording->extend();
    std::string text;
    std::optional<std::string> last;
    for (int tick = 0; tick < recording->tickCount(); ++tick)
        if (const std::string doing = recording->frame(tick).entities[agent].doing; std::exchange(last, doing) != doing)
            text += doing + "\n";
    return text;
}

} // namespace

class UtilityExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void theSoldierUsesEveryWeaponAndMovesWhileHeShoots() {
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            const std::string deeds = doings("weapons", {"yard", seed}, 0);
            for (const char* deed : {"with rifle", "with grenade", "with pistol", "with knife", ", and attack"})
                VERIFY_CONTAINS(deeds, deed);
        }
    }

    void indoorsHeThrowsNoGrenade() {
        const std::string deeds = doings("weapons", {"warehouse"}, 0);
        QVERIFY(deeds.find("grenade") == std::string::npos && deeds.find("rifle") != std::string::npos);
    }

    void atARangeBoundaryHeKeepsHisWeaponUnlessInertiaIsOff() {
        QCOMPARE(doings("weapons", {"boundary"}, 0), "attack dummy with rifle\n"s);
        QVERIFY(QString::fromStdString(
                    doings("weapons", {"boundary", 1, {}, {{"steadiness", "0"}, {"range_margin", "0"}}}, 0))
                    .count('\n') >= 4);
    }

    void tenantsPickByTheirPreferencesAndOneTakesTheKeysInPassing() {
        QCOMPARE(doings("errands", {}, 0), "move to (23, 1)\n\n"s);
        QCOMPARE(doings("errands", {}, 1), "move to (37, 3)\n\n"s);
        QCOMPARE(doings("errands", {}, 2), "move to (31, 18)\npick up keys\nmove to (31, 18)\n\n"s);
        auto recording =
            debug::Recording::start(example("errands"), {}, {.breakpoints = {"leases == 3 and exists(home)"}});
        std::size_t housed = 0;
        while (!recording->finished())
            housed += recording->extend().hits.size();
        QCOMPARE(housed, 3U);
    }
};

NERVE_TEST(UtilityExamplesTest)
#include "utility_examples_test.moc"
