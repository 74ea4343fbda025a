#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// The team sends each idle member to the first hostile that it knows of.
Project project() {
    return projectFrom(R"(
`vocabulary`: {`attributes`: [{`name`: `ammo`, `default`: 6, `private`: true}],
  `actions`: [{`name`: `go`, `parameters`: [{`name`: `to`, `type`: `vector`}]}],
  `jobs`: [{`name`: `hunt`, `parameters`: [{`name`: `at`, `type`: `vector`}]}]},
`teams`: [{`name`: `us`}, {`name`: `them`, `enemies`: [`us`]}],
`team_values`: [{`name`: `heads`, `of`: `1`}],
`graphs`: [
  {`name`: `work`, `root`: `queue`, `nodes`: [{`id`: `queue`, `type`: `jobs`, `children`: [`hunt`]},
    {`id`: `hunt`, `type`: `job`, `job`: `hunt`, `children`: [`go`]}, {`id`: `go`, `type`: `action`, `action`: `go`, `arguments`: {`to`: `hunt.at`}}]},
  {`name`: `lead`, `root`: `each`, `nodes`: [
    {`id`: `each`, `type`: `for_each`, `each`: `m in members where m.idle`, `guard`: `any(hostiles)`, `children`: [`send`]},
    {`id`: `send`, `type`: `post_job`, `job`: `hunt`, `to`: `m`, `arguments`: {`at`: `first(hostiles).position`}}]}],
`brains`: [{`name`: `guard`, `graphs`: [`work`], `senses`: {`cones`: [{`range`: 5}]}},
           {`name`: `lead`, `team`: true, `graphs`: [`lead`], `insights`: [{`name`: `idle`, `type`: `bool`, `value`: `not any(jobs)`}, {`name`: `ammo`}]}],
`kinds`: [{`name`: `guard`, `brain`: `guard`}, {`name`: `lead`, `brain`: `lead`}, {`name`: `small`, `brain`: `lead`, `prop_capacity`: 2}, {`name`: `thing`}])");
}

struct Patrol : Game {
    explicit Patrol(const char* kind = "lead") : Game(project()), lead(spawn(50, kind, "us", 0, 0)) {
        set(lead, "position", nerve_absent());
    }

    // The props of the team brain.
    std::string brief(const std::string& expression, const std::string& rows) {
        return nerve_tick_team(world.get(), lead, time) == NERVE_OK ? read(lead, expression, rows) : "refused";
    }

    NerveAgent lead;
    NerveAgent west = spawn(1, "guard", "us", 0, 0);
    NerveAgent east = spawn(2, "guard", "us", 100, 0);
    NerveAgent thief = spawn(9, "thing", "them", 50, 0);
};

} // namespace

class TeamBrainTest : public QObject {
    Q_OBJECT

private slots:
    void itKnowsOnlyWhatItsMembersKnowAndTheFreshestOfThat() {
        Patrol team;
        QCOMPARE(team.brief("id", "props"), "#1 #2"s);
        team.set(team.thief, "position", nerve_vector(102, 0, 0));
        QCOMPARE(team.brief("id", "hostiles"), ""s);
        team.tick(team.east);
        team.set(team.thief, "position", nerve_vector(3, 0, 0));
        QCOMPARE(team.brief("position", "hostiles"), "102,0,0"s);
        team.tick(team.west);
        QCOMPARE(team.brief("position", "hostiles"), "3,0,0"s);
        team.set(team.west, "alive", nerve_bool(false));
        QCOMPARE(team.brief("position", "hostiles"), "102,0,0"s);
        nerve_agent_destroy(team.world.get(), team.east);
        QCOMPARE(team.brief("id", "props"), ""s);
    }

    void itPostsJobsToItsMembers() {
        Patrol team;
        team.set(team.thief, "position", nerve_vector(102, 0, 0));
        team.tick(team.east);
        QCOMPARE(team.brief("ammo", "members"), "6 6"s);
        QCOMPARE(team.tick(team.west), "go(102,0,0) =R"s);
        QCOMPARE(team.brief("idle", "members"), "false false"s);
        QCOMPARE(team.read(team.west, "vec(count(jobs), heads)"), "1,2,0"s);
    }

    void membershipChangesWhileItRuns() {
        Patrol team;
        team.set(team.west, "squad", nerve_entity(51));
        QCOMPARE(team.brief("id", "members"), "#2"s);
        team.set(team.spawn(3, "guard", "them", 0, 0), "squad", nerve_entity(50));
        team.set(team.west, "squad", nerve_entity(50));
        QCOMPARE(team.brief("id", "members"), "#2 #1 #3"s);
    }

    void aGraphCanChangeItsAgentsSquad() {
        Project deserting = project();
        deserting.variables = {{.name = "squad", .type = "entity"}};
        deserting.graphs[0] = {
            "work", "leave", {{.id = "leave", .type = "set", .settings = Json().set("do", "squad = self")}}};
        Game game(deserting);
        const NerveAgent lead = game.spawn(50, "lead", "us", 0, 0);
        const NerveAgent guard = game.spawn(1, "guard", "us", 0, 0);
        nerve_tick_team(game.world.get(), lead, 0);
        QCOMPARE(game.read(lead, "id", "members"), "#1"s);
        game.tick(guard);
        nerve_tick_team(game.world.get(), lead, game.time);
        QCOMPARE(game.read(lead, "id", "members"), ""s);
    }

    void anEventForASquadReachesItsMembersAndItsTeamBrain() {
        Project calling = project();
        calling.vocabulary.events = {{"help"}};
        calling.graphs[0] = {"work",
                             "cry",
                             {{.id = "cry",
                               .type = "emit",
                               .settings = Json().set("event", "help").set("to", "squad").set("guard", "ammo == 0")}}};
        Game game(calling);
        const NerveAgent lead = game.spawn(50, "lead", "us", 0, 0);
        std::vector<NerveAgent> guards;
        for (const NerveEntity squad : {50, 50, 51}) {
            guards.push_back(game.spawn(guards.size(), "guard", "us", 0, 0));
            game.set(guards.back(), "squad", nerve_entity(squad));
        }
        game.set(guards[0], "ammo", 0);
        for (const NerveAgent guard : guards)
            game.tick(guard);
        nerve_tick_team(game.world.get(), lead, game.time);
        QCOMPARE(game.read(guards[1], "help") + " " + game.read(guards[2], "help") + " " + game.read(lead, "help"),
                 "true false true"s);
    }

    void membersComeBeforeOtherProps() {
        Patrol team("small");
        team.set(team.thief, "position", nerve_vector(3, 0, 0));
        team.tick(team.west);
        QCOMPARE(team.brief("id", "props"), "#1 #2"s);
        QCOMPARE(team.number(team.lead, "evicted_props"), 1.0);
    }

    void itHasNoBodyAndTicksAlone() {
        Patrol team;
        QCOMPARE(nerve_tick_team(team.world.get(), team.west, 0), NERVE_ERROR_ARGUMENT);
        nerve_begin(team.world.get(), 0);
        QCOMPARE(nerve_tick(team.world.get(), team.lead, nullptr), NERVE_ERROR_PHASE);
        Project acting = project();
        acting.brains[1].graphs = {"work"};
        VERIFY_CONTAINS(problemsOf(acting), "no body to act with");
    }

    void aColumnThatUsesATeamValueHasACellOfItsOwn() {
        Project counted = project();
        counted.assessments = {{.name = "odds", .over = "props", .columns = {{"us", "vec(heads, heads, heads)"}}}};
        counted.brains[0].assessments = {"odds"};
        Game game(counted);
        const NerveAgent guard = game.spawn(1, "guard", "us", 0, 0);
        game.spawn(2, "thing", "them", 1, 0);
        game.spawn(3, "thing", "them", 2, 0);
        game.tick(guard);
        QCOMPARE(game.read(guard, "id", "props"), "#2 #3"s);
        QCOMPARE(game.read(guard, "us", "odds"), "1,1,1 1,1,1"s);
    }
};

NERVE_TEST(TeamBrainTest)
#include "team_brain_test.moc"
