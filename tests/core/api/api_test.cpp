#include "core/exchange/runtime_export.h"
#include "core/project/project_file.h"
#include "tests/core/allocations.h"
#include "tests/core/api/busy_world.h"
#include "tests/core/outline.h"

#include <cmath>
#include <thread>

using namespace nerve;
using namespace nerve::test;

namespace {

struct Pool {
    int granted = 0;
    int released = 0;
    bool refusing = false;

    static void* allocate(void* user, std::size_t bytes) {
        Pool& pool = *static_cast<Pool*>(user);
        pool.granted += pool.refusing ? 0 : 1;
        return pool.refusing ? nullptr : std::malloc(bytes);
    }
    static void release(void* user, void* block) {
        ++static_cast<Pool*>(user)->released;
        std::free(block);
    }
};

// More than anyone has room for in their props. Their actions keep running, and log nothing.
std::vector<NerveAgent> crowd(Game& game) {
    for (const Action& action : ambush().vocabulary.actions)
        nerve_bind_action(
            game.world.get(), nerve_find_action(game.program.get(), action.name.c_str()),
            [](void*, const NerveActionCall*) { return NERVE_RUNNING; }, nullptr);
    std::vector<NerveAgent> agents;
    agents.reserve(40);
    for (int i = 0; i < 40; ++i)
        agents.push_back(
            game.spawn(i, i % 8 == 0 ? "pikeman" : "thug", i % 8 == 0 ? "party" : "raiders", i % 10, i % 7));
    return agents;
}

void think(Game& game, const std::vector<NerveAgent>& agents, std::size_t threads) {
    const auto share = [&](std::size_t first) {
        for (std::size_t i = first; i < agents.size(); i += threads)
            nerve_tick(game.world.get(), agents[i], nullptr);
    };
    nerve_begin(game.world.get(), game.time++);
    std::thread second = threads > 1 ? std::thread(share, 1) : std::thread();
    share(0);
    if (second.joinable())
        second.join();
    nerve_end(game.world.get());
}

} // namespace

class ApiTest : public QObject {
    Q_OBJECT

private slots:
    void aDamagedExportIsAnErrorWithAPlace() {
        const std::string whole = *exportRuntime(ambush());
        for (std::size_t size = 0; size + 2 < whole.size(); size += 397)
            QVERIFY(!api::loadProgram(whole.substr(0, size)));
        VERIFY_CONTAINS(api::loadProgram(writeProject(ambush())).diagnostics.errorText(), "nerve export PROJECT");
        std::string edited = whole;
        edited.replace(edited.find("\"threat.emergency\""), 18, "\"threat\"");
        VERIFY_CONTAINS(api::loadProgram(edited).diagnostics.errorText(), "graph main, node in_danger");
        NerveProgram* program = nullptr;
        NerveError error{};
        QCOMPARE(nerve_program_load_file("no such file", &program, &error), NERVE_ERROR_FILE);
        VERIFY_CONTAINS(error.message, "no such file");
    }

    void misuseIsAnErrorAndChangesNothing() {
        Game game(ambush());
        NerveWorld* const world = game.world.get();
        const auto fact = [&](const char* name) { return nerve_find_fact(game.program.get(), name); };
        const NerveAgent stale = game.spawn(1, "archer");
        nerve_agent_destroy(world, stale);
        const NerveAgent agent = game.spawn(1, "archer");
        const std::uint64_t before = hashOf(game);
        NerveAgent other{};
        NerveValue team{};
        nerve_find_member(game.program.get(), "Team", "party", &team);

        QCOMPARE(nerve_set_number(world, stale, fact("health"), 1), NERVE_ERROR_STALE);
        QCOMPARE(nerve_set_number(world, {}, fact("health"), 1), NERVE_ERROR_STALE);
        QCOMPARE(nerve_set_number(nullptr, agent, fact("health"), 1), NERVE_ERROR_ARGUMENT);
        QCOMPARE(nerve_set_number(world, agent, fact("helth"), 1), NERVE_ERROR_ARGUMENT);
        QCOMPARE(nerve_set_number(world, agent, fact("position"), 1), NERVE_ERROR_TYPE);
        QCOMPARE(nerve_set_field(world, agent, fact("weapons.name"), 0, team), NERVE_ERROR_TYPE);
        team.as.member = 2;
        QCOMPARE(nerve_set(world, agent, fact("team"), team), NERVE_ERROR_RANGE);
        QCOMPARE(nerve_set_number(world, agent, fact("weapons"), 5), NERVE_ERROR_RANGE);
        QCOMPARE(nerve_set_field(world, agent, fact("weapons.ammo"), 2, nerve_number(1)), NERVE_ERROR_RANGE);
        QCOMPARE(nerve_prop_set(world, agent, 9, fact("health"), 0, nerve_number(1)), NERVE_ERROR_NOT_FOUND);
        QCOMPARE(nerve_agent_create(world, nerve_find_kind(game.program.get(), "dog"), 1, &other),
                 NERVE_ERROR_DUPLICATE);
        QCOMPARE(nerve_agent_create(world, {99}, 2, &other), NERVE_ERROR_ARGUMENT);
        QCOMPARE(nerve_tick(world, agent, nullptr), NERVE_ERROR_PHASE);
        QCOMPARE(nerve_end(world), NERVE_ERROR_PHASE);
        QCOMPARE(nerve_begin(world, -1), NERVE_ERROR_RANGE);
        QCOMPARE(nerve_begin(world, 0), NERVE_OK);
        QCOMPARE(nerve_begin(world, 0), NERVE_ERROR_PHASE);
        QCOMPARE(nerve_set_number(world, agent, fact("health"), 1), NERVE_ERROR_PHASE);
        QCOMPARE(nerve_agent_destroy(world, agent), NERVE_ERROR_PHASE);
        QCOMPARE(nerve_end(world), NERVE_OK);
        QCOMPARE(hashOf(game), before);
    }

    void nanAndInfinityComeInAsAbsent() {
        Game game(outline("a"));
        const NerveAgent agent = game.spawn(1);
        for (const double bad : {std::nan(""), HUGE_VAL}) {
            nerve_set_number(game.world.get(), agent, nerve_find_fact(game.program.get(), "x"), bad);
            game.set(agent, "position", NerveValue{NERVE_VECTOR, 0, {{1, bad, 0}}});
            QCOMPARE(game.read(agent, "exists(x) or exists(position)"), "false"s);
        }
    }

    void anUnboundActionFailsAndAnUnboundQueryGivesItsStandIn() {
        Game game(outline("a"));
        nerve_bind_action(game.world.get(), nerve_find_action(game.program.get(), "a"), nullptr, nullptr);
        QCOMPARE(game.tick(game.spawn(1)), "=F"s);
        Game fight(ambush());
        const NerveAgent agent = fight.spawn(1, "dog");
        QCOMPARE(fight.read(agent, "can_escape(3)"), "true"s);
        nerve_bind_query(
            fight.world.get(), nerve_find_query(fight.program.get(), "can_escape"),
            [](void*, const NerveQueryCall* call) { return nerve_bool(call->arguments[0].as.number < 3); }, nullptr);
        QCOMPARE(fight.read(agent, "can_escape(2) and not can_escape(3)"), "true"s);
    }

    void aTickAllocatesNothingAndAWorldOnlyThroughTheHost() {
        Pool pool;
        const NerveWorldConfig config{sizeof config, &Pool::allocate, &Pool::release, &pool};
        {
            Game game(ambush(), &config);
            const std::vector<NerveAgent> agents = crowd(game);
            const int granted = pool.granted;
            const std::size_t before = allocationCount();
            think(game, agents, 1);
            QCOMPARE(pool.granted, granted);
            NerveAgent extra{};
            QCOMPARE(nerve_agent_create(game.world.get(), {1}, 1000, &extra), NERVE_OK);
            QCOMPARE(allocationCount(), before);
            QVERIFY(pool.granted > granted);
            QCOMPARE(game.read(agents[0], "threat.emergency"), "true"s);
            QVERIFY(allocationCount() > before);

            pool.refusing = true;
            const std::uint64_t hash = hashOf(game);
            QCOMPARE(nerve_agent_create(game.world.get(), {1}, 1001, &extra), NERVE_ERROR_MEMORY);
            QCOMPARE(hashOf(game), hash);
        }
        QCOMPARE(pool.released, pool.granted);
    }

    void theOrderOfTicksAndTheNumberOfThreadsDoNotMatter() {
        Game one(ambush());
        Game two(ambush());
        std::vector<NerveAgent> agents = crowd(one);
        crowd(two);
        for (int tick = 0; tick < 5; ++tick) {
            think(one, agents, 1);
            std::reverse(agents.begin(), agents.end());
            think(two, agents, 2);
        }
        QCOMPARE(hashOf(one), hashOf(two));
    }

    void rollingBackRestoresStateAndHandles() {
        Game game(outline("sequence(a b)"));
        NerveWorld* const world = game.world.get();
        game.scripts = {{"a", "S"}};
        const NerveAgent agent = game.spawn(1);
        nerve_agent_destroy(world, game.spawn(2));
        game.tick(agent);
        const std::uint64_t hash = hashOf(game);
        std::size_t size = 0;
        QCOMPARE(nerve_world_snapshot(world, nullptr, 0, &size), NERVE_ERROR_RANGE);
        std::vector<char> snapshot(size);
        QCOMPARE(nerve_world_snapshot(world, snapshot.data(), size, &size), NERVE_OK);
        const NerveAgent later = game.spawn(3);
        nerve_agent_destroy(world, agent);
        QVERIFY(hashOf(game) != hash);

        for (char& byte : snapshot) {
            byte ^= 1;
            QCOMPARE(nerve_world_roll_back(world, snapshot.data(), size), NERVE_ERROR_INVALID);
            byte ^= 1;
        }
        QCOMPARE(nerve_world_roll_back(Game(outline("sequence(b a)")).world.get(), snapshot.data(), size),
                 NERVE_ERROR_INVALID);
        QCOMPARE(nerve_world_roll_back(world, snapshot.data(), size), NERVE_OK);
        QCOMPARE(hashOf(game), hash);
        QCOMPARE(nerve_agent_destroy(world, later), NERVE_ERROR_STALE);
        QCOMPARE(game.tick(agent), "b. =R"s);
    }
};

NERVE_TEST(ApiTest)
#include "api_test.moc"
