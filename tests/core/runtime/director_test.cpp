#include "core/base/text.h"
#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// `nodes` are of the director's graph. The rules are those whose ids are listed.
Project project(const std::string& rules, const std::string& nodes) {
    return projectFrom(R"(
`vocabulary`: {`attributes`: [{`name`: `health`, `default`: 100}, {`name`: `secret`, `private`: true}],
  `actions`: [{`name`: `pounce`}], `events`: [{`name`: `bell`}], `jobs`: [{`name`: `hunt`}]},
`teams`: [{`name`: `us`, `enemies`: [`them`]}, {`name`: `them`}],
`variables`: [{`name`: `log`, `default`: 0}, {`name`: `open`, `type`: `bool`, `default`: false, `scope`: `world`}],
`team_values`: [{`name`: `heads`, `of`: `1`}],
`assessments`: [{`name`: `wear`, `over`: `props`, `columns`: [{`name`: `age`, `value`: `(previous ?? 0) + 1`}]}],
`graphs`: [{`name`: `main`, `root`: `gate`, `nodes`: [{`id`: `gate`, `type`: `lock`, `key`: `open`, `children`: [`queue`]},
    {`id`: `queue`, `type`: `jobs`, `children`: [`hunt`]}, {`id`: `hunt`, `type`: `job`, `job`: `hunt`, `children`: [`pounce`]}, {`id`: `pounce`, `type`: `action`, `action`: `pounce`}]},
  {`name`: `plan`, `root`: `all`, `nodes`: [{`id`: `all`, `type`: `rules`, `children`: [)" +
                       rules + "]}" + (nodes.empty() ? "" : ", " + nodes) + R"(]}],
`brains`: [{`name`: `b`, `graphs`: [`main`]}, {`name`: `d`, `director`: true, `insights`: [{`name`: `twice`, `value`: `2 * secret`}], `assessments`: [`wear`], `graphs`: [`plan`]}],
`kinds`: [{`name`: `it`, `brain`: `b`}, {`name`: `box`}, {`name`: `director`, `brain`: `d`, `prop_capacity`: 3}])");
}

// A rule that appends a digit to the log.
std::string noting(const std::string& id, int digit, const std::string& settings = "") {
    return "{`id`: `" + id + "`, `type`: `rule`, " + settings + "`children`: [`" + id + "_do`]}, {`id`: `" + id +
           "_do`, `type`: `set`, `do`: `log = log * 10 + " + std::to_string(digit) + "`}";
}

Project withEffect(const std::string& effect) {
    return project("`r`",
                   "{`id`: `r`, `type`: `rule`, `fires`: `once`, `children`: [`e`]}, {`id`: `e`, " + effect + "}");
}

struct Directed : Game {
    explicit Directed(const Project& source)
        : Game(source), director(spawn(9, "director")), agent(spawn(1, "it", "them", 3, 4)) {}

    std::vector<NerveEffect> direct(std::size_t capacity = 8) {
        std::vector<NerveEffect> effects(capacity);
        std::size_t count = 0;
        if (nerve_direct(world.get(), director, time++, effects.data(), capacity, &count) != NERVE_OK)
            throw std::runtime_error("the director did not tick");
        effects.resize(count);
        return effects;
    }
    // What the rules noted at each of some ticks.
    std::string notes(int ticks) {
        std::vector<std::string> all;
        for (int i = 0; i < ticks; ++i) {
            set(director, "log", 0);
            direct();
            NerveValue value{};
            nerve_get(world.get(), director, nerve_find_fact(program.get(), "log"), &value);
            all.push_back(formatNumber(value.as.number));
        }
        return join(all, " ");
    }

    NerveAgent director;
    NerveAgent agent;
};

} // namespace

class DirectorTest : public QObject {
    Q_OBJECT

private slots:
    void rulesFireInOrderOnceOrWithACooldownOrOnAnEvent() {
        Directed game(
            project("`a`, `b`, `c`, `d`",
                    join({noting("a", 1, "`cooldown`: 3, "), noting("b", 2, "`fires`: `once`, `when`: `time >= 1`, "),
                          noting("c", 3, "`event`: `bell`, "), noting("d", 4, "`when`: `log == 1`, ")},
                         ", ")));
        QCOMPARE(game.notes(5), "14 2 0 14 0"s);
        nerve_post_event(game.world.get(), game.director, nerve_find_event(game.program.get(), "bell"), nullptr, 0);
        QCOMPARE(game.notes(2), "3 14"s);
    }

    void rulesCanBeSwitchedAddedAndRemovedAndKeepTheirCooldowns() {
        Directed game(project("`a`, `b`", noting("a", 1, "`cooldown`: 4, ") + ", " + noting("b", 2, "`off`: true, ")));
        QCOMPARE(game.notes(1), "1"s);
        QCOMPARE(nerve_switch_rule(game.world.get(), game.director, "plan", "b", true), NERVE_OK);
        QCOMPARE(nerve_switch_rule(game.world.get(), game.director, "plan", "b_do", true), NERVE_ERROR_NOT_FOUND);
        QCOMPARE(game.notes(1), "2"s);

        const std::string nodes = QString::fromStdString("[" + noting("n", 7) + "]").replace('`', '"').toStdString();
        NerveProgram* changed = nullptr;
        NerveError error{};
        QCOMPARE(nerve_program_add_rule(game.program.get(), "main", "gate", nullptr, nodes.c_str(), &changed, &error),
                 NERVE_ERROR_INVALID);
        VERIFY_CONTAINS(error.message, "only a director's rules");
        QCOMPARE(nerve_program_add_rule(game.program.get(), "plan", "all", "a", nodes.c_str(), &changed, &error),
                 NERVE_OK);
        std::vector<std::byte> snapshot(1 << 16);
        std::size_t size = 0;
        QCOMPARE(nerve_world_snapshot(game.world.get(), snapshot.data(), snapshot.size(), &size), NERVE_OK);
        QCOMPARE(nerve_world_swap_program(game.world.get(), changed), NERVE_OK);
        game.program.reset(changed);
        QCOMPARE(nerve_world_roll_back(game.world.get(), snapshot.data(), size), NERVE_ERROR_INVALID);
        QCOMPARE(game.notes(3), "72 72 712"s);

        QCOMPARE(nerve_program_remove_rule(game.program.get(), "plan", "b", &changed, &error), NERVE_OK);
        QCOMPARE(nerve_world_swap_program(game.world.get(), changed), NERVE_OK);
        game.program.reset(changed);
        QCOMPARE(game.notes(1), "7"s);
        QCOMPARE(game.read(game.director, "age", "wear"), "6"s);
    }

    void itSeesEveryoneWithItsInsightsAsFarAsThereIsRoom() {
        Directed game(project("", ""));
        game.set(game.agent, "secret", 21);
        const NerveAgent box = game.spawn(5, "box");
        game.direct();
        game.spawn(3, "it", "us", 1e6, 0);
        game.spawn(7, "box");
        game.direct();
        QCOMPARE(game.read(game.director, "it", "props"), "#1 #3 #5"s);
        QCOMPARE(game.read(game.director, "twice", "props"), "42 none none"s);
        QCOMPARE(game.read(game.director, "age", "wear"), "2 1 2"s);
        QCOMPARE(game.number(game.director, "evicted_props"), 1.0);
        nerve_agent_destroy(game.world.get(), box);
        NerveValue us{};
        nerve_find_member(game.program.get(), "Team", "us", &us);
        game.set(game.director, "team", us);
        game.direct();
        QCOMPARE(game.read(game.director, "it", "props"), "#1 #3 #7"s);
        QCOMPARE(game.read(game.director, "first(hostiles).position"), "3,4,0"s);
        QCOMPARE(game.number(game.director, "heads"), 1.0);
        nerve_begin(game.world.get(), game.time);
        QCOMPARE(nerve_tick(game.world.get(), game.director, nullptr), NERVE_ERROR_PHASE);
    }

    void agentsTakeTheRoomOfItems() {
        Directed game(project("", ""));
        for (const NerveEntity box : {2, 3, 4})
            game.spawn(box, "box");
        game.direct();
        QCOMPARE(game.read(game.director, "it", "props"), "#1 #2 #3"s);
        const NerveAgent late = game.spawn(8, "it");
        game.direct();
        QCOMPARE(game.read(game.director, "it", "props"), "#1 #2 #8"s);
        QCOMPARE(game.number(game.director, "evicted_props"), 2.0);
        nerve_agent_destroy(game.world.get(), late);
        game.direct();
        QCOMPARE(game.read(game.director, "it", "props"), "#1 #2 #3"s);
    }

    void aRuleThatFailsAfterAnEffectHasFired() {
        Directed game(project("`r`", R"({`id`: `r`, `type`: `rule`, `fires`: `once`, `children`: [`e`, `no`]},
{`id`: `e`, `type`: `spawn`, `kind`: `it`, `at`: `vec(1, 1)`}, {`id`: `no`, `type`: `condition`, `test`: `log > 0`})"));
        QCOMPARE(game.direct().size(), 1U);
        QCOMPARE(game.direct().size(), 0U);
    }

    void likelySlipsGetAWarning() {
        const auto ruled = [](const std::string& settings) {
            return project("`r`",
                           "{`id`: `r`, `type`: `rule`, " + settings +
                               "`children`: [`e`]}, {`id`: `e`, `type`: `spawn`, `kind`: `it`, `at`: `vec(1, 1)`}");
        };
        VERIFY_CONTAINS(problemsOf(ruled("")), "node r: warning: this rule adds something at every tick");
        VERIFY_CONTAINS(problemsOf(ruled("`cooldown`: `-5`, ")), "a negative cooldown counts as 0");
        QCOMPARE(problemsOf(ruled("`cooldown`: 5, ")), ""s);
        VERIFY_CONTAINS(problemsOf(withEffect("`type`: `spawn`, `kind`: `it`, `count`: -3, `at`: `vec(1, 1)`")),
                        "a negative count");
        Project idle = withEffect("`type`: `post_job`, `job`: `hunt`, `to`: `first(props)`");
        idle.graphs.erase(idle.graphs.begin());
        idle.brains[0].graphs.clear();
        VERIFY_CONTAINS(problemsOf(idle), "no brain has a way to do 'hunt'");
    }

    void spawnsItemsAndDespawnsComeAsAList() {
        Directed mob(
            withEffect("`type`: `spawn`, `kind`: `it`, `team`: `them`, `count`: 3.9, `at`: `vec(random(10, 20), 2)`"));
        QVERIFY(mob.direct(0).empty());
        const std::vector<NerveEffect> spawns = mob.direct();
        QCOMPARE(spawns.size(), 3U);
        for (const NerveEffect& effect : spawns)
            QVERIFY(effect.type == NERVE_SPAWN && effect.kind_name == "it"s && effect.team.as.member == 1 &&
                    effect.position.x >= 10 && effect.position.x < 20 && effect.position.y == 2);
        QVERIFY(spawns[0].position.x != spawns[1].position.x && mob.direct().empty());

        Directed gift(
            withEffect("`type`: `place_item`, `kind`: `box`, `at`: `first(props where health < 50).position`"));
        QVERIFY(gift.direct().empty());
        gift.set(gift.agent, "health", 10);
        const NerveEffect placed = gift.direct().at(0);
        QVERIFY(placed.type == NERVE_PLACE_ITEM && placed.kind.id == nerve_find_kind(gift.program.get(), "box").id &&
                placed.position.y == 4);

        const NerveEffect gone = Directed(withEffect("`type`: `despawn`, `target`: `first(props)`")).direct().at(0);
        QVERIFY(gone.type == NERVE_DESPAWN && gone.entity == 1);
    }

    void aPostedJobWaitsUntilItsBranchIsUnlocked() {
        Directed game(project(
            "`r`, `s`",
            R"({`id`: `r`, `type`: `rule`, `fires`: `once`, `children`: [`e`]}, {`id`: `e`, `type`: `post_job`, `job`: `hunt`, `to`: `first(props)`},
{`id`: `s`, `type`: `rule`, `when`: `time >= 2`, `children`: [`u`]}, {`id`: `u`, `type`: `unlock`, `flag`: `open`, `open`: `time < 4`})"));
        for (const std::string expected : {"=F", "pounce =R", "pounce! =F"}) {
            game.direct();
            QCOMPARE(game.tick(game.agent), expected);
        }
        QCOMPARE(game.read(game.agent, "name", "jobs"), "hunt"s);
    }

    void movingAnAgentOrChoosingItsActionIsRefusedWithWhatItMayDo() {
        for (const char* effect :
             {"`type`: `action`, `action`: `pounce`", "`type`: `set`, `do`: `position = vec(1, 1)`",
              "`type`: `set`, `do`: `first(props).position = vec(1, 1)`", "`type`: `set`, `do`: `open = true`",
              "`type`: `emit`, `event`: `bell`, `to`: `everyone`"}) {
            const std::string problems = problemsOf(withEffect(effect));
            for (const char* part :
                 {"graph plan, node e", "error",
                  "may only spawn, despawn, place an item (place_item), post a job (post_job) and unlock"})
                VERIFY_CONTAINS(problems, part);
        }
        QCOMPARE(problemsOf(withEffect("`type`: `emit`, `event`: `bell`")), ""s);
    }

    void otherMistakesAreNamed() {
        const std::pair<const char*, const char*> cases[] = {
            {"`type`: `spawn`, `kind`: `box`, `at`: `vec(0, 0)`", "use place_item"},
            {"`type`: `spawn`, `kind`: `director`, `at`: `vec(0, 0)`", "only the game can create"},
            {"`type`: `unlock`, `flag`: `log`", "a flag is a bool variable whose scope is world"},
            {"`type`: `condition`, `test`: `first(props).secret > 0`", "add it to the brain's insights"},
            {"`type`: `condition`, `test`: `random(0, 1) > 0.5`", "set a variable to it"},
            {"`type`: `post_job`, `job`: `hunt`", "say whom it is for"},
        };
        for (const auto& [effect, expected] : cases)
            VERIFY_CONTAINS(problemsOf(withEffect(effect)), expected);
        Project usurper = withEffect("`type`: `despawn`, `target`: `first(props)`");
        usurper.brains[0].graphs.push_back("plan");
        VERIFY_CONTAINS(problemsOf(usurper), "only a director can despawn");
        Project typo = project("", "");
        typo.brains[1].insights[0].value = "secrit";
        VERIFY_CONTAINS(problemsOf(typo),
                        "insight twice, value, column 1: error: unknown name 'secrit'; did you mean 'secret'?");
    }
};

NERVE_TEST(DirectorTest)
#include "director_test.moc"
