#include "core/base/text.h"
#include "core/lab/patch_effects.h"
#include "core/presets/presets.h"
#include "tests/core/api/busy_world.h"
#include "tests/core/api/random_edits.h"

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr int roundsBeforeSave = 14;

// NERVE_SEEDS=2000 makes a long run of it.
std::uint64_t seedCount(int usual) {
    return qEnvironmentVariableIsSet("NERVE_SEEDS") ? qEnvironmentVariableIntValue("NERVE_SEEDS") : usual;
}

// Whether all that `old` holds is in `now`. Lists may have another order, as enumerations and graphs may.
bool isWithin(const Json& old, const Json& now) {
    if (old.isArray())
        return std::all_of(old.items().begin(), old.items().end(), [&](const Json& item) {
            return std::any_of(now.items().begin(), now.items().end(),
                               [&](const Json& other) { return isWithin(item, other); });
        });
    for (std::size_t i = 0; i < old.keys().size(); ++i) {
        const std::string& key = old.keys()[i];
        const Json& item = old.items()[i];
        // A node's number, a table's form and a guard that only runs are nothing to lose.
        const bool isBareGuard = key == "guard" && !item.find("was_open") && !item.find("kept");
        if (key != "call" && key != "form" && !isBareGuard && !(key == "running" && !old.find("type")) &&
            !isWithin(item, now[key]))
            return false;
    }
    return old.isObject() || old == now;
}

bool hasLosses(const Restoring& restoring, NerveEntity entity) {
    return std::any_of(restoring.report.begin(), restoring.report.end(), [&](const Carried& each) {
        return each.entity == entity && (each.how == NERVE_DROPPED || each.how == NERVE_RESTARTED);
    });
}

// The first part of the save that did not come back, though nothing was reported of its owner.
std::string silentLoss(const Json& old, const Json& now, const Restoring& restoring) {
    for (const char* key : {"variables", "teams", "without_team"})
        if (!hasLosses(restoring, NERVE_NO_ENTITY) && !isWithin(old[key], now[key]))
            return key;
    for (const Json& agent : old["agents"].items())
        for (const std::string& key : agent.keys())
            if (!hasLosses(restoring, std::stoull(agent["entity"].asText())) &&
                !isWithin(Json().push(Json().set("entity", agent["entity"]).set(key, agent[key])), now["agents"]))
                return key + ": " + writeJsonLine(agent[key]);
    return {};
}

// Each action that was running is resumed or aborted, once, if the game can still be told.
std::string imbalance(const BusyWorld::Actions& before, const BusyWorld& after) {
    std::multiset<std::pair<NerveEntity, std::string>> expected;
    std::multiset<std::pair<NerveEntity, std::string>> resumed;
    std::size_t aborted = 0;
    for (const auto& [key, name] : before) {
        if (const auto orphan = after.orphans.find(key); orphan != after.orphans.end() && orphan->second == name)
            ++aborted;
        else if (nerve_find_action(after.program.get(), name.c_str()).id != 0)
            expected.emplace(key.first, name);
    }
    for (const auto& [key, name] : after.running)
        resumed.emplace(key.first, name);
    return aborted != after.orphans.size() ? "an abort without a start" : expected != resumed ? "a lost action" : "";
}

// The first change in the report that the comparison did not foresee.
std::string surprise(const Restoring& restoring, const std::vector<lab::PatchEffect>& effects) {
    for (const Carried& each : restoring.report) {
        const auto foresees = [&](const lab::PatchEffect& effect) {
            return static_cast<NerveCarry>(effect.how) == each.how && effect.what == each.what &&
                   (effect.name.empty() || effect.name == each.name);
        };
        if (each.how != NERVE_KEPT && each.what != "action" && each.what != "question" &&
            std::none_of(effects.begin(), effects.end(), foresees))
            return describe(each.how, each.what, each.name) + ": " + each.why;
    }
    return {};
}

} // namespace

#define VERIFY_NOTHING(fault)                                                                                          \
    if (const std::string found = (fault); !found.empty())                                                             \
    QFAIL((trial + ": " + found).c_str())

class PatchPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void aSaveRestoresUnderAnyEditAsForeseenAndPlaysOn() {
        std::set<std::string> sorts;
        std::set<std::string> reported;
        std::size_t aborts = 0;
        std::size_t resumes = 0;
        for (std::uint64_t seed = 0; seed < seedCount(30); ++seed) {
            const Project original = busyProject(seed);
            BusyWorld before(original, seed);
            for (int round = 0; round < roundsBeforeSave; ++round)
                before.play(round);
            const std::string save = saveOf(before);
            const Json saved = jsonFrom(save);
            Random random{seed};
            for (const int editCount : {1, 1, 2, 8}) {
                Project patched = original;
                std::string trial = "seed " + std::to_string(seed);
                for (int i = 0; i < editCount; ++i)
                    trial += ", " + *sorts.insert(editAtRandom(patched, random)).first;

                BusyWorld after(patched, seed);
                for (const auto& [key, name] : before.asked)
                    if (const Query* query = findNamed(patched.vocabulary.queries, name); query && query->slow)
                        after.asked[key] = name;
                const Restoring restoring = after.restore(save);
                VERIFY_NOTHING(restoring.error);
                VERIFY_NOTHING(imbalance(before.running, after));
                VERIFY_NOTHING(
                    surprise(restoring, *lab::effectsOfPatch(*applyPresets(original), *applyPresets(patched))));
                const std::string again = saveOf(after);
                VERIFY_NOTHING(silentLoss(saved, jsonFrom(again), restoring));
                for (const Carried& each : restoring.report)
                    reported.insert(describe(each.how, each.what, ""));
                aborts += after.orphans.size();
                resumes += after.running.size();

                // What is left is as sound as any save of the new export.
                const std::uint64_t hash = hashOf(after);
                VERIFY_NOTHING(after.restore(again).changes());
                QVERIFY2(hashOf(after) == hash, trial.c_str());
                for (int round = roundsBeforeSave; round < roundsBeforeSave + 8; ++round)
                    after.play(round);
                for (const NerveAgent agent : after.agents())
                    nerve_agent_destroy(after.world.get(), agent);
                VERIFY_NOTHING(after.faults);
                QVERIFY2(after.asked.empty() && after.strangeTickets == 0, trial.c_str());
                QVERIFY2(after.running.empty(), trial.c_str());
            }
        }
        QCOMPARE(sorts.size(), sortsOfEdit());
        QVERIFY2(aborts > 30 && resumes > 300, qPrintable(QString("%1, %2").arg(aborts).arg(resumes)));
        for (const char* entry : {"restarted branch ", "dropped memory ", "dropped action ", "dropped prop ",
                                  "dropped job ", "dropped attribute ", "dropped variable ", "dropped agent ",
                                  "dropped question ", "dropped places ", "defaulted variable "})
            QVERIFY2(reported.contains(entry), entry);
    }

    void remappingLeavesNoOldIdAndCanBeUndone() {
        // It turns their order round.
        const Remap mirror = [](NerveEntity saved) { return BusyWorld::firstEntity + 1000 - saved; };
        const std::string oldIds = std::to_string(BusyWorld::firstEntity).substr(0, 17);
        for (std::uint64_t seed = 0; seed < seedCount(30); ++seed) {
            BusyWorld game(busyProject(seed), seed);
            for (int round = 0; round < 20; ++round)
                game.play(round);
            const std::uint64_t hash = hashOf(game);
            const BusyWorld::Actions running = game.running;
            VERIFY_CONTAINS(saveOf(game), oldIds);
            QCOMPARE(game.restore(saveOf(game), mirror).changes(), ""s);
            QCOMPARE(game.running.size(), running.size());
            for (const auto& [key, name] : running)
                QCOMPARE(game.running.at({mirror(key.first), key.second}), name);
            const std::string mirrored = saveOf(game);
            QVERIFY(mirrored.find(oldIds) == std::string::npos);
            QCOMPARE(game.restore(mirrored, mirror).changes(), ""s);
            QCOMPARE(hashOf(game), hash);
        }
    }

    void anEntityThatIsGoneLeavesNoTraceAndTheRestPlayOn() {
        for (std::uint64_t seed = 0; seed < seedCount(30); ++seed) {
            const std::string trial = "seed " + std::to_string(seed);
            BusyWorld game(busyProject(seed), seed);
            for (int round = 0; round < 20; ++round)
                game.play(round);
            const std::string save = saveOf(game);
            const NerveEntity gone = BusyWorld::firstEntity + seed % BusyWorld::entityCount;
            const Restoring restoring =
                game.restore(save, [&](NerveEntity saved) { return saved == gone ? NERVE_NO_ENTITY : saved; });
            VERIFY_NOTHING(restoring.error);
            const std::string again = saveOf(game);
            QVERIFY(again.find(std::to_string(gone)) == std::string::npos);
            QCOMPARE(restoring.changes().empty(), save.find(std::to_string(gone)) == std::string::npos);
            VERIFY_NOTHING(game.restore(again).changes());
            for (int round = 20; round < 28; ++round)
                game.play(round);
            VERIFY_NOTHING(game.faults);
        }
    }
};

NERVE_TEST(PatchPropertyTest)
#include "patch_property_test.moc"
