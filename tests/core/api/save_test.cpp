#include "core/base/text.h"
#include "tests/core/api/busy_world.h"
#include "tests/core/outline.h"

#include <bit>
#include <cfloat>

using namespace nerve;
using namespace nerve::test;

namespace {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

// An agent that has done `a`, which then cools down, and is in the middle of `b`.
constexpr const char* midway = "sequence[id=top](cooldown[id=cool;duration=9](a[id=a]) b[id=b])";

std::string savedMidway() {
    Game game(outline(midway));
    game.scripts = {{"a", "S"}};
    const NerveAgent agent = game.spawn(1);
    game.tick(agent);
    return saveOf(game, agent);
}

} // namespace

class SaveTest : public QObject {
    Q_OBJECT

private slots:
    void theBufferIsMeasuredFirstAndNotOverrun() {
        Game game(outline("a"));
        const std::string text = saveOf(game);
        VERIFY_CONTAINS(text, "\"format\": \"nerve-save\",\n  \"version\": 1,");
        std::string buffer(text.size() + 2, '?');
        std::size_t size = 0;
        QCOMPARE(nerve_world_save(game.world.get(), buffer.data(), text.size() - 1, &size), NERVE_ERROR_RANGE);
        QCOMPARE(size, text.size());
        QCOMPARE(buffer[0], '?');
        QCOMPARE(nerve_world_save(game.world.get(), buffer.data(), text.size(), &size), NERVE_OK);
        QCOMPARE(buffer, text + "??");
        QCOMPARE(nerve_world_save(game.world.get(), buffer.data(), buffer.size(), &size), NERVE_OK);
        QCOMPARE(buffer, text + "\0?"s);
        nerve_begin(game.world.get(), 0);
        QCOMPARE(nerve_world_save(game.world.get(), nullptr, 0, &size), NERVE_ERROR_PHASE);
        QCOMPARE(nerve_world_restore(game.world.get(), text.data(), text.size(), nullptr), NERVE_ERROR_PHASE);
    }

    void numbersComeBackBitForBit() {
        Game game(outline("a"));
        NerveAgent agent = game.spawn(NERVE_NO_ENTITY - 1);
        for (const double number : {0.1 + 0.2, -0.0, DBL_MAX, DBL_TRUE_MIN, -9007199254740994.0, 1e21, 1.0 / 3}) {
            game.set(agent, "x", number);
            const std::string save = saveOf(game, agent);
            game.set(agent, "x", 5);
            QCOMPARE(restoreAgent(game, save), ""s);
            NerveValue value{};
            QCOMPARE(nerve_get(game.world.get(), agent, nerve_find_fact(game.program.get(), "x"), &value), NERVE_OK);
            QCOMPARE(std::bit_cast<std::uint64_t>(value.as.number), std::bit_cast<std::uint64_t>(number));
        }
    }

    void aRunningActionIsResumedOnceAndThenUpdated() {
        Game game(outline(midway));
        std::vector<NervePhase> phases;
        const NerveActionFn note = [](void* user, const NerveActionCall* call) {
            static_cast<std::vector<NervePhase>*>(user)->push_back(call->phase);
            return call->phase == NERVE_RESUME ? NERVE_FAILURE : NERVE_RUNNING;
        };
        nerve_bind_action(game.world.get(), nerve_find_action(game.program.get(), "b"), note, &phases);
        NerveAgent agent{};
        QCOMPARE(restoreAgent(game, savedMidway(), &agent), ""s);
        QCOMPARE(game.tick(agent), "=R"s);
        QVERIFY(phases == std::vector({NERVE_RESUME, NERVE_UPDATE}));
    }

    void aWorldsRestoreMakesOldHandlesStale() {
        Game game(outline("a"));
        const NerveAgent first = game.spawn(2);
        const std::string save = saveOf(game);
        const NerveAgent second = game.spawn(1);
        QCOMPARE(restoreWorld(game, save), ""s);
        QCOMPARE(nerve_agent_destroy(game.world.get(), first), NERVE_ERROR_STALE);
        game.spawn(3);
        QCOMPARE(nerve_agent_destroy(game.world.get(), second), NERVE_ERROR_STALE);
        NerveAgent found{};
        QCOMPARE(nerve_find_agent(game.world.get(), 1, &found), NERVE_ERROR_NOT_FOUND);
        QCOMPARE(nerve_find_agent(game.world.get(), 2, &found), NERVE_OK);
    }

    void damageIsNamedWithItsPlace_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("expected");
        const char* const rows[][3] = {
            {"nerve-save", "nerve-project", "this is not a save"},
            {"\"version\": 1", "\"version\": 2", "line 3, column 14, version: this library reads only version 1"},
            {"\"project\": \"\"", "\"project\": \"chess\"", "the save is of the project 'chess'"},
            {"\"agent\"", "\"agents\"", "the save of a world"},
            {"\"time\": 0", "\"time\": -1", "time: a time is a whole number"},
            {"\"entity\": \"1\"", "\"entity\": 1", "agent.entity: this is a number, but text is needed"},
            {"\"kind\": \"it\"", "\"kind\": \"ogre\"", "agent.kind: there is no kind 'ogre'"},
            {"\"x\": 0", "\"x\": true", "agent.facts.x: this is true or false, but a number is needed"},
            {"\"team\": null", "\"team\": \"red\"", "agent.facts.team: there is no Team 'red'"},
            {"\"running\": \"b\"", "\"running\": \"c\"",
             "agent.graphs[1].nodes.top.running: it is running 'c', and has no such child"},
            {"\"running\": \"b\"", "\"running\": \"cool\"", "nodes.b: this node cannot be running"},
            {"\"facts\": {", "\"facts\": {{", "not valid JSON"}};
        for (const auto& row : rows)
            QTest::newRow(row[1]) << row[0] << row[1] << row[2];
    }

    void damageIsNamedWithItsPlace() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, expected);
        Game game(outline(midway));
        game.spawn(1);
        const std::uint64_t before = hashOf(game);
        const std::string error = restoreAgent(game, replaced(savedMidway(), from.toStdString(), to.toStdString()));
        VERIFY_CONTAINS(error, expected.toStdString());
        QCOMPARE(hashOf(game), before);
        QCOMPARE(game.log, ""s);
    }

    void aRefusalOfMemoryAtAnyPointChangesNothing() {
        BusyWorld source(busyProject(1), 1);
        for (int round = 0; round < 9; ++round)
            source.play(round);
        for (const bool whole : {true, false}) {
            const std::string save = whole ? saveOf(source) : saveOf(source, source.agents()[0]);
            int allowance = 1000;
            const NerveWorldConfig config{sizeof config,
                                          [](void* user, std::size_t bytes) {
                                              return --*static_cast<int*>(user) < 0 ? nullptr : std::malloc(bytes);
                                          },
                                          [](void*, void* block) { std::free(block); }, &allowance};
            BusyWorld game(busyProject(1), 1, &config);
            game.spawn(5);
            const std::uint64_t before = hashOf(game);
            int refusals = 0;
            for (allowance = 0; !(whole ? restoreWorld(game, save) : restoreAgent(game, save)).empty();
                 allowance = ++refusals) {
                QCOMPARE(hashOf(game), before);
                QVERIFY(refusals < 100);
            }
            QVERIFY(refusals > 1 && hashOf(game) != before);
        }
    }

    void aChangedExportKeepsWhatItKnowsAndTakesNewTuning() {
        const auto project = [](const std::string& members, const std::string& attributes, int tuning) {
            const std::string value = std::to_string(tuning);
            return projectFrom("`vocabulary`: {`enumerations`: [{`name`: `Arm`, `members`: [" + members + "]}], " +
                               "`attributes`: [{`name`: `left`, `type`: `Arm`}, {`name`: `right`, `type`: `Arm`, "
                               "`default`: `club`}, " +
                               attributes + "]}, `parameters`: [{`name`: `tuned`, `value`: " + value +
                               "}, {`name`: `own`, `value`: " + value + "}], `kinds`: [{`name`: `it`}]");
        };
        Project first = project("`pike`, `bow`, `club`", "{`name`: `gone`}, {`name`: `retyped`, `default`: 4}", 1);
        first.kinds[0].facts.set("left", "pike").set("right", "bow");
        Game before(first);
        const NerveAgent saved = before.spawn(1);
        before.set(saved, "own", 7);
        Game after(project("`club`, `pike`",
                           "{`name`: `added`, `default`: 3}, {`name`: `retyped`, `type`: `bool`, `default`: false}",
                           2));
        NerveAgent agent{};
        QCOMPARE(restoreAgent(after, saveOf(before, saved), &agent), ""s);
        QCOMPARE(after.read(agent, "vec(added, tuned, own)"), "3,2,7"s);
        QCOMPARE(after.read(agent, "left == pike and right == club and not retyped"), "true"s);
    }

    void aChangedGraphRunsOnIfItCanAndElseRestartsWithItsMemory() {
        const auto next = [](const char* text) {
            Game game(outline(text));
            NerveAgent agent{};
            const std::string error = restoreAgent(game, savedMidway(), &agent);
            return error.empty() ? game.tick(agent) : error;
        };
        QCOMPARE(next("sequence[id=top](c cooldown[id=cool;duration=9](a[id=a]) b[id=b] d)"), "b. =R"s);
        QCOMPARE(next("sequence[id=top;guard=false](b[id=b])"), "b. =R"s);
        QCOMPARE(next("sequence[id=top](cooldown[id=cool;duration=9](a[id=a]) b[id=other])"), "=F"s);
        QCOMPARE(next("sequence[id=top](a[id=a] c[id=b])"), "c =R"s);
        QCOMPARE(next("sequence[id=top](a[id=a] inverter(b[id=b]))"), "a =R"s);
        QCOMPARE(next("selector[id=top](a[id=a] b[id=b])"), "a =R"s);
    }

    // A pikeman at (0, 0), and a dog at (3, 0) with 6 health that is attacking him at time 7.
    void theSampleOfVersion1Restores() {
        const auto program = api::loadProgram(contentsOf(sourcePath("tests/samples/version-1.runtime.json")));
        NerveWorld* world = nullptr;
        QCOMPARE(nerve_world_create(program->get(), nullptr, &world), NERVE_OK);
        const api::Owned<NerveWorld> owner(world);
        std::set<NerveEntity> resumed;
        const NerveActionFn note = [](void* user, const NerveActionCall* call) {
            static_cast<std::set<NerveEntity>*>(user)->insert(call->entity);
            return NERVE_RUNNING;
        };
        nerve_bind_action(world, nerve_find_action(program->get(), "attack"), note, &resumed);
        const std::string save = contentsOf(sourcePath("tests/samples/version-1.save.json"));
        NerveError error{};
        QVERIFY2(nerve_world_restore(world, save.data(), save.size(), &error) == NERVE_OK, error.message);
        QVERIFY(resumed.contains(2));
        NerveAgent pikeman{};
        QCOMPARE(nerve_find_agent(world, 1, &pikeman), NERVE_OK);
        const auto watch = api::createWatch(**program, "vec(distance, health, time)", "hostiles");
        const NerveVector known = api::readWatch(world, pikeman, watch->get()).at(0).as.vector;
        QVERIFY(known.x == 3 && known.y == 6 && known.z == 7);
    }

    // One guard holds the cover at (7, 5), and the other waits for the paths to other places.
    void theSampleOfVersion1WithClaimsAndPlacesRestoresWhole() {
        const auto program = api::loadProgram(contentsOf(sourcePath("tests/samples/version-1-squads.runtime.json")));
        NerveWorld* world = nullptr;
        QCOMPARE(nerve_world_create(program->get(), nullptr, &world), NERVE_OK);
        const api::Owned<NerveWorld> owner(world);
        const std::string save = contentsOf(sourcePath("tests/samples/version-1-squads.save.json"));
        std::string lost;
        const auto note = [](void* user, const NerveCarried* part) {
            *static_cast<std::string*>(user) += part->how == NERVE_KEPT ? "" : part->name + " "s;
        };
        const NerveRestoreOptions options{nullptr, note, &lost};
        NerveError error{};
        QVERIFY2(nerve_world_restore_with(world, save.data(), save.size(), &options, &error) == NERVE_OK,
                 error.message);
        QCOMPARE(lost, ""s);
        NerveClaim claim{};
        std::size_t count = 0;
        nerve_claims(world, &claim, 1, &count);
        QVERIFY(count == 1 && claim.holder == 0 && claim.key.as.vector.x == 7 && claim.key.as.vector.y == 5);
        NerveAgent other{};
        nerve_find_agent(world, 1, &other);
        std::array<NervePlace, 48> places{};
        nerve_places(world, other, "cover", places.data(), places.size(), &count);
        QVERIFY(std::any_of(places.begin(), places.end(), std::mem_fn(&NervePlace::waiting)));
    }
};

NERVE_TEST(SaveTest)
#include "save_test.moc"
