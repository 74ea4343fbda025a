#include "core/base/cbor.h"
#include "core/exchange/runtime_export.h"
#include "tests/core/api/busy_world.h"
#include "tests/core/api/random_edits.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// The old program is destroyed, as a game would.
NerveStatus reload(Game& game, const Project& project, NerveError* error = nullptr) {
    api::Owned<NerveProgram> next = std::move(api::loadProgram(exportRuntime(project).value.value()).value.value());
    const NerveStatus status = nerve_world_reload(game.world.get(), next.get(), nullptr, error);
    if (status == NERVE_OK)
        game.program = std::move(next);
    return status;
}

std::string bytesOf(const Game& game, std::optional<NerveAgent> agent = {}) {
    std::string bytes;
    std::size_t size = 0;
    for (int pass = 0; pass < 2; ++pass) {
        bytes.resize(size);
        agent ? nerve_agent_save_bytes(game.world.get(), *agent, bytes.data(), size, &size)
              : nerve_world_save_bytes(game.world.get(), bytes.data(), size, &size);
    }
    return bytes;
}

std::string hexOf(const std::string& json) {
    return QByteArray::fromStdString(writeCbor(jsonFrom(json))).mid(3).toHex().toStdString();
}

} // namespace

class ReloadTest : public QObject {
    Q_OBJECT

private slots:
    void handlesAndBindingsOutliveAReloadAndTheRunningActionRunsOn() {
        Game game(outline("sequence(a b)"));
        const NerveAgent gone = game.spawn(1);
        const NerveAgent agent = game.spawn(2);
        nerve_agent_destroy(game.world.get(), gone);
        game.set(agent, "x", 4);
        QCOMPARE(game.tick(agent), "a =R"s);
        Project next = outline("sequence(a b)");
        std::ranges::reverse(next.vocabulary.actions);
        next.vocabulary.attributes.insert(next.vocabulary.attributes.begin(), {"fresh"});
        QCOMPARE(reload(game, next), NERVE_OK);
        QCOMPARE(game.read(agent, "x"), "4"s);
        game.scripts["a"] = "S";
        QCOMPARE(game.tick(agent), "a. b =R"s);
        const NerveAgent newcomer = game.spawn(3);
        QCOMPARE(newcomer.index, gone.index);
        QCOMPARE(nerve_agent_destroy(game.world.get(), gone), NERVE_ERROR_STALE);
    }

    void aFactsOldHandleIsRefusedIfItWouldMeanAnother() {
        Game game(outline("a"));
        NerveWorld* const world = game.world.get();
        const NerveAgent agent = game.spawn(1);
        const NerveFact x = nerve_find_fact(game.program.get(), "x");
        const NerveFact alive = nerve_find_fact(game.program.get(), "alive");
        Project next = outline("a");
        next.vocabulary.attributes.insert(next.vocabulary.attributes.begin(), {"fresh", "number", 5});
        QCOMPARE(reload(game, next), NERVE_OK);
        NerveValue value{};
        QCOMPARE(nerve_set_number(world, agent, x, 7), NERVE_ERROR_STALE);
        QCOMPARE(nerve_set(world, agent, x, nerve_number(7)), NERVE_ERROR_STALE);
        QCOMPARE(nerve_get(world, agent, x, &value), NERVE_ERROR_STALE);
        QCOMPARE(nerve_prop_get(world, agent, 2, x, 0, &value), NERVE_ERROR_STALE);
        QCOMPARE(nerve_prop_set(world, agent, 2, x, 0, value), NERVE_ERROR_STALE);
        QCOMPARE(game.read(agent, "fresh"), "5"s);
        QCOMPARE(nerve_get(world, agent, alive, &value), NERVE_OK);
    }

    void anExportMayEndInATerminator() {
        const std::string text = *exportRuntime(outline("a"));
        QVERIFY(api::loadProgram(text + '\0'));
        QVERIFY(!api::loadProgram(text + '\0' + '}'));
    }

    void anActionThatTheExportNoLongerHasIsAborted() {
        Game game(outline("sequence(a b)"));
        const NerveAgent agent = game.spawn(1);
        game.tick(agent);
        game.log.clear();
        QCOMPARE(reload(game, outline("sequence(b)")), NERVE_OK);
        QCOMPARE(game.log, "a! "s);
        QCOMPARE(game.tick(agent), "b =R"s);
    }

    void anotherProjectIsRefusedAndAnAgentWhoseKindIsGoneGoesStale() {
        Game game(outline("a"));
        const NerveAgent agent = game.spawn(1);
        Project next = outline("a");
        next.name = "other";
        NerveError error{};
        QCOMPARE(reload(game, next, &error), NERVE_ERROR_INVALID);
        VERIFY_CONTAINS(error.message, "not 'other'");
        QCOMPARE(game.tick(agent), "a =R"s);
        next = outline("a");
        next.kinds[0].name = "renamed";
        QCOMPARE(reload(game, next), NERVE_OK);
        NerveKind kind{};
        QCOMPARE(nerve_agent_kind(game.world.get(), agent, &kind), NERVE_ERROR_STALE);
    }

    void aReloadIsASaveAndARestoreWhateverTheEdit() {
        for (std::uint64_t seed = 1; seed <= 30; ++seed) {
            Project project = busyProject(seed);
            BusyWorld game(project, seed);
            for (int round = 0; round < 14; ++round)
                game.play(round);
            Random random{seed};
            editAtRandom(project, random);
            BusyWorld restored(project, seed);
            QCOMPARE(restored.restore(saveOf(game)).error, ""s);
            QCOMPARE(reload(game, project), NERVE_OK);
            QCOMPARE(hashOf(game), hashOf(restored));
        }
    }

    void aRefusedAllocationLeavesTheWorldAsItWas() {
        int left = INT_MAX;
        const NerveWorldConfig config{sizeof config,
                                      [](void* user, std::size_t bytes) {
                                          return (*static_cast<int*>(user))-- > 0 ? std::malloc(bytes) : nullptr;
                                      },
                                      [](void*, void* block) { std::free(block); }, &left};
        BusyWorld game(busyProject(1), 1, &config);
        for (int round = 0; round < 10; ++round)
            game.play(round);
        const std::uint64_t before = hashOf(game);
        int allowed = 0;
        for (; left = allowed, reload(game, busyProject(1)) == NERVE_ERROR_MEMORY; ++allowed)
            QCOMPARE(hashOf(game), before);
        QVERIFY(allowed > 5);
        QCOMPARE(hashOf(game), before);
    }

    void aGameRegistersAFunctionAndAKindOfConsideration() {
        Game game(projectFrom(R"(`vocabulary`: {`actions`: [{`name`: `eat`}, {`name`: `walk`}]},
            `graphs`: [{`name`: `main`, `root`: `top`, `nodes`: [
                {`id`: `top`, `type`: `reasoner`, `children`: [`meal`, `stroll`]},
                {`id`: `meal`, `type`: `choice`, `weight`: `2`, `children`: [`eat`]},
                {`id`: `stroll`, `type`: `choice`, `children`: [`walk`]},
                {`id`: `eat`, `type`: `action`, `action`: `eat`}, {`id`: `walk`, `type`: `action`, `action`: `walk`}]}],
            `brains`: [{`name`: `it`, `graphs`: [`main`]}], `kinds`: [{`name`: `it`, `brain`: `it`}])"));
        game.scripts = {{"eat", "S"}, {"walk", "S"}};
        const NerveAgent agent = game.spawn(1);
        QCOMPARE(game.tick(agent), "eat =S"s);
        NerveProgram* created = nullptr;
        NerveError error{};
        nerve_program_declare(game.program.get(), R"json({"queries": [{"name": "smell", "type": "number"}],
            "considerations": [{"id": "fresh", "type": "consideration", "multiplier": "1 - smell()"}]})json",
                              &created, &error);
        QCOMPARE(error.message, "");
        const api::Owned<NerveProgram> declared(created);
        nerve_program_add_consideration(declared.get(), "main", "meal",
                                        R"({"id": "nose", "type": "use", "name": "fresh"})", &created, &error);
        QCOMPARE(error.message, "");
        QCOMPARE(nerve_world_reload(game.world.get(), created, nullptr, nullptr), NERVE_OK);
        game.program.reset(created);
        double smell = 0.4;
        nerve_bind_query(
            game.world.get(), nerve_find_query(created, "smell"),
            [](void* user, const NerveQueryCall*) { return nerve_number(*static_cast<double*>(user)); }, &smell);
        QCOMPARE(game.tick(agent), "eat =S"s);
        smell = 0.6;
        QCOMPARE(game.tick(agent), "walk =S"s);
        QCOMPARE(nerve_program_declare(declared.get(), R"({"querys": []})", &created, &error), NERVE_ERROR_INVALID);
        VERIFY_CONTAINS(error.message, "did you mean 'queries'");
        QCOMPARE(nerve_program_declare(declared.get(), R"({"queries": [{"name": "smell"}]})", &created, &error),
                 NERVE_ERROR_INVALID);
    }

    void aStaleHandleAmongManyStopsNoOther() {
        Game game(outline("a"));
        const std::array agents{game.spawn(1), NerveAgent{}, game.spawn(2)};
        std::array<NerveResult, 3> results{};
        nerve_begin(game.world.get(), 0);
        QCOMPARE(nerve_tick_many(game.world.get(), agents.data(), 3, results.data()), NERVE_ERROR_STALE);
        QVERIFY((results == std::array{NERVE_RUNNING, NERVE_FAILURE, NERVE_RUNNING}));
    }

    // From appendix A of RFC 8949.
    void bytesAreCbor() {
        QCOMPARE(hexOf("[0, 23, 24, 1000, 1000000, 1000000000000, -1, -1000]"), "88"
                                                                                "00"
                                                                                "17"
                                                                                "1818"
                                                                                "1903e8"
                                                                                "1a000f4240"
                                                                                "1b000000e8d4a51000"
                                                                                "20"
                                                                                "3903e7"s);
        QCOMPARE(hexOf(R"([1.1, false, true, null, "IETF"])"), "85"
                                                               "fb3ff199999999999a"
                                                               "f4f5f6"
                                                               "6449455446"s);
        QCOMPARE(hexOf(R"({"a": 1, "b": [2, 3]})"), "a26161016162820203"s);
        VERIFY_CONTAINS(parseCbor("\xD9\xD9\xF7" + std::string(100000, '\x81')).diagnostics.errorText(), "nest deeper");
        VERIFY_CONTAINS(parseCbor("\xD9\xD9\xF7\x61\x85").diagnostics.errorText(), "byte 5: a text is not UTF-8");
    }

    void aSaveAsBytesHoldsWhatTheTextDoesInLessRoom() {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            BusyWorld game(busyProject(seed), seed);
            for (int round = 0; round < 14; ++round)
                game.play(round);
            const std::string bytes = bytesOf(game);
            QVERIFY(bytes.size() < saveOf(game).size() * 2 / 3);
            BusyWorld other(busyProject(seed), seed);
            QCOMPARE(other.restore(bytes).error, ""s);
            QCOMPARE(hashOf(other), hashOf(game));
            VERIFY_CONTAINS(other.restore(bytes.substr(0, bytes.size() * seed / 11)).error, "ends too early");
            QCOMPARE(hashOf(other), hashOf(game));

            BusyWorld empty(busyProject(seed), seed);
            NerveAgent agent{};
            QCOMPARE(restoreAgent(empty, bytesOf(game, game.agents().at(0)), &agent), ""s);
            QVERIFY(jsonFrom(saveOf(empty, agent))["agent"] == jsonFrom(saveOf(game, game.agents().at(0)))["agent"]);
        }
    }
};

NERVE_TEST(ReloadTest)
#include "reload_test.moc"
