#include "core/base/file.h"
#include "core/base/text.h"
#include "core/exchange/runtime_export.h"
#include "core/lab/patch_effects.h"
#include "core/project/project_file.h"
#include "tests/core/api/busy_world.h"
#include "tests/core/outline.h"

#include <QTemporaryDir>

using namespace nerve;
using namespace nerve::test;

namespace {

// Logs "a^" for a resume, and "a!!" for an abort that must end.
class PatchedGame : public Game {
public:
    explicit PatchedGame(const Project& project) : Game(project) {
        const NerveActionFn note = [](void* user, const NerveActionCall* call) {
            const char* const marks[] = {" ", ". ", call->must_end ? "!! " : "! ", "^ ",
                                         call->must_end ? "~!! " : "~ "};
            static_cast<Game*>(user)->log += call->name + std::string(marks[call->phase]);
            return call->must_end || call->name == "done"s ? NERVE_SUCCESS : NERVE_RUNNING;
        };
        for (const Action& action : project.vocabulary.actions)
            nerve_bind_action(world.get(), nerve_find_action(program.get(), action.name.c_str()), note, this);
    }
};

Project brainOf(const std::string& text) {
    Project project = outline(text);
    for (const char* name : {"b", "c"})
        if (!findNamed(project.vocabulary.actions, name))
            project.vocabulary.actions.push_back({name});
    return project;
}

std::string foreseen(const Project& before, const Project& after) {
    Restoring listed;
    const auto effects = lab::effectsOfPatch(before, after);
    for (const lab::PatchEffect& effect : effects.value.value())
        listed.report.push_back({static_cast<NerveCarry>(effect.how), 0, effect.what, effect.name});
    return listed.changes();
}

constexpr const char* firstRelease = R"(
    `vocabulary`: {
        `enumerations`: [{`name`: `Arm`, `members`: [`pike`, `bow`]}],
        `attributes`: [{`name`: `arm`, `type`: `Arm`, `default`: `bow`}, {`name`: `health`, `default`: 5},
                       {`name`: `bag`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `mass`}, {`name`: `worth`}]}],
        `events`: [{`name`: `bell`, `parameters`: [{`name`: `loud`, `default`: 1}]}]},
    `teams`: [{`name`: `us`}, {`name`: `them`}],
    `parameters`: [{`name`: `nerve`, `value`: 1}],
    `variables`: [{`name`: `alerted`, `default`: 1}, {`name`: `mood`, `default`: 2}, {`name`: `stays`, `default`: 3},
                  {`name`: `plan`, `scope`: `team`}, {`name`: `doom`, `scope`: `world`}],
    `assessments`: [{`name`: `load`, `over`: `bag`, `columns`: [{`name`: `age`, `value`: `1`}],
                     `summaries`: [{`name`: `all`, `value`: `2`}]}],
    `brains`: [{`name`: `b`, `assessments`: [`load`]}],
    `kinds`: [{`name`: `it`, `brain`: `b`, `facts`: {`bag`: [{`mass`: 1}, {`mass`: 2}]}}, {`name`: `crate`}])";

constexpr const char* secondRelease = R"(
    `vocabulary`: {
        `enumerations`: [{`name`: `Arm`, `members`: [`longbow`, `pike`]}],
        `attributes`: [{`name`: `arm`, `type`: `Arm`}, {`name`: `health`, `default`: 9}, {`name`: `fresh`, `type`: `bool`},
                       {`name`: `bag`, `type`: `table`, `capacity`: 1, `fields`: [{`name`: `mass`}]}],
        `events`: [{`name`: `bell`}]},
    `teams`: [{`name`: `us`}],
    `variables`: [{`name`: `alert`, `default`: 0}, {`name`: `mood`, `type`: `bool`}, {`name`: `stays`, `default`: 0},
                  {`name`: `doom`, `scope`: `team`}],
    `assessments`: [{`name`: `load`, `over`: `bag`, `columns`: [{`name`: `wear`, `value`: `1`}]}, {`name`: `other`, `summaries`: [{`name`: `one`, `value`: `1`}]}],
    `brains`: [{`name`: `b`, `assessments`: [`load`, `other`]}],
    `kinds`: [{`name`: `it`, `brain`: `b`}])";

std::string written(const QTemporaryDir& folder, const char* name, const std::string& text) {
    std::string path = folder.filePath(name).toStdString();
    if (writeFile(path, text).hasErrors())
        throw std::runtime_error("cannot write " + path);
    return path;
}

} // namespace

class PatchTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheChangedBranchRestarts_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("calls");
        QTest::addColumn<QString>("changes");
        const char* const pair = "sequence[id=top](done[id=d] parallel[id=p](a[id=a] sequence[id=s](b[id=b])))";
        const char* const rows[][5] = {
            {"added", pair, "sequence[id=top](c done[id=d] parallel[id=p](sequence[id=s](b[id=b] c) a[id=a]))",
             "a^ b^ | b. a. =R", ""},
            {"another action", pair, "sequence[id=top](done[id=d] parallel[id=p](a[id=a] sequence[id=s](c[id=b])))",
             "b!! a^ | a. c =R", "dropped action b; restarted branch 0/b"},
            {"removed", pair, "sequence[id=top](done[id=d] parallel[id=p](a[id=a] sequence[id=s](c)))",
             "b!! a^ | a. c =R", "dropped action b; restarted branch 0/s"},
            {"retyped", pair, "sequence[id=top](done[id=d] parallel[id=p](a[id=a] selector[id=s](b[id=b])))",
             "b!! a^ | a. b =R", "dropped action b; restarted branch 0/s"},
            {"moved", pair, "sequence[id=top](done[id=d] parallel[id=p](inverter(a[id=a]) sequence[id=s](b[id=b])))",
             "a!! b^ | a b. =R", "dropped action a; restarted branch 0/a"},
            {"action gone", "sequence[id=s](old[id=a])", "sequence[id=s](a[id=a])", "| a =R",
             "dropped action old; restarted branch 0/a"},
            {"new tuning", "timeout[id=t;duration=9](a[id=a])", "timeout[id=t;duration=1](a[id=a])", "a^ | a!! =F", ""},
            {"cooldown survives", "sequence[id=s](cooldown[id=c;duration=9](done[id=d]) a[id=a])",
             "selector[id=s](cooldown[id=c;duration=9](done[id=d]) b)", "a!! | b =R",
             "dropped action a; restarted branch 0/s"},
            {"finished child gone", "parallel_all[id=p](done[id=d] a[id=a])", "parallel_all[id=p](a[id=a])",
             "a^ | a. =R", "dropped memory 0/p"},
            {"state gone", "parallel[id=p](state_machine[id=m](state[id=s](a[id=a])) b[id=b])",
             "parallel[id=p](state_machine[id=m](state[id=t](on_enter(done) c)) b[id=b])", "a!! b^ | done c b. =R",
             "dropped action a; restarted branch 0/m"},
            {"state is final", "state_machine[id=m](state[id=s](a[id=a]))",
             "state_machine[id=m](state[id=s;ends=success])", "a!! | =S", "dropped action a; restarted branch 0/m"},
            {"in a subtree", "parallel[id=p](subtree[id=u;graph=1] b[id=b]) a[id=a]",
             "parallel[id=p](subtree[id=u;graph=1] b[id=b]) c[id=a]", "a!! b^ | c b. =R",
             "dropped action a; restarted branch 0/u/a"}};
        for (const auto& row : rows)
            QTest::newRow(row[0]) << row[1] << row[2] << row[3] << row[4];
    }

    void onlyTheChangedBranchRestarts() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, calls);
        QFETCH(QString, changes);
        PatchedGame old(brainOf(before.toStdString()));
        NerveAgent agent = old.spawn(1);
        old.tick(agent);
        PatchedGame game(brainOf(after.toStdString()));
        game.time = 1;
        QCOMPARE(restoreWith(game, saveOf(old, agent), {}, &agent).changes(), changes.toStdString());
        const std::string restoring = game.log + "| ";
        // The order of resumes is not promised.
        const auto words = [](const std::string& text) {
            QStringList list = QString::fromStdString(text).split(' ');
            std::sort(list.begin() + list.filter("!!").size(), list.begin() + list.indexOf("|"));
            return list.join(' ');
        };
        QCOMPARE(words(restoring + game.tick(agent)), calls);
        const std::string listed = foreseen(brainOf(before.toStdString()), brainOf(after.toStdString()));
        VERIFY_CONTAINS(listed, changes.section("; ", -1).toStdString());
        QCOMPARE(listed.empty(), changes.isEmpty());
    }

    void anAbortThatTakesTimeGoesOnOrIsEndedAtOnce() {
        const auto project = [](const std::string& second, bool slow) {
            Project made = outline("reactive_selector[id=top](b[id=b] " + second + ")");
            made.graphs[0].find("b")->settings = Json().set("action", "b").set("guard", "x > 0");
            made.vocabulary.actions[0].slowAbort = slow;
            return made;
        };
        PatchedGame old(project("a[id=a]", true));
        const NerveAgent saved = old.spawn(1);
        old.tick(saved);
        old.set(saved, "x", 1);
        QCOMPARE(old.tick(saved), "a! =R"s);
        const auto next = [&](const Project& patched) {
            PatchedGame game(patched);
            game.time = old.time;
            NerveAgent agent{};
            const std::string changes = restoreWith(game, saveOf(old, saved), {}, &agent).changes();
            const std::string restoring = game.log;
            return restoring + "| " + game.tick(agent) + " | " + changes;
        };
        QCOMPARE(next(project("inverter(a[id=a])", true)), "a^ | a~ =R | "s);
        QCOMPARE(next(project("a[id=a]", false)), "a~!! | b =R | dropped action a; dropped memory 0/a"s);
        QCOMPARE(next(project("a[id=other]", true)), "a~!! | b =R | dropped action a; dropped memory 0/a"s);
    }

    void aClaimIsStillHeldUnlessItIsAnotherNow() {
        Game old(outline("claim[id=c;name=door;key=self](a[id=a])"));
        const NerveAgent saved = old.spawn(1);
        old.tick(saved);
        QCOMPARE(old.tick(saved), "a =R"s);
        const auto held = [&](const char* text) {
            Game game(outline(text));
            const std::string changes = restoreWith(game, saveOf(old), [](NerveEntity id) { return id + 4; }).changes();
            NerveClaim claim{};
            std::size_t count = 0;
            nerve_claims(game.world.get(), &claim, 1, &count);
            return count == 0 ? changes
                              : changes + std::to_string(claim.holder) + " " + std::to_string(claim.key.as.entity);
        };
        QCOMPARE(held("claim[id=c;name=door;key=self;capacity=2](a[id=a])"), "5 5"s);
        for (const char* other : {"claim[id=c;name=gate;key=self](a[id=a])", "claim[id=c;name=door;key=x](a[id=a])",
                                  "claim[id=c;name=door;key=self;scope=world](a[id=a])"})
            QCOMPARE(held(other), "dropped action a; dropped memory 0/c; restarted branch 0/c"s);
    }

    void ofTwoActionsThatShareAChannelNowOneIsAborted() {
        Project project = outline("parallel[id=p](a[id=a] b[id=b])");
        const Project before = project;
        PatchedGame old(project);
        NerveAgent agent = old.spawn(1);
        old.tick(agent);
        for (Action& action : project.vocabulary.actions)
            action.channels = {"legs"};
        PatchedGame game(project);
        QCOMPARE(restoreWith(game, saveOf(old, agent), {}, &agent).changes(),
                 "dropped action b; restarted branch 0/b"s);
        QCOMPARE(game.log, "b!! a^ "s);
        QCOMPARE(game.tick(agent), "a. =R"s);
        VERIFY_CONTAINS(foreseen(before, project), "restarted branch 0/b");
    }

    void aSearchWithOtherStepsStartsAgainAndItsQuestionIsWithdrawn() {
        Project project = outline("find_places[id=f;assessment=spots]");
        project.vocabulary.queries = {{.name = "far", .type = "number", .parameters = {{"to"}}, .slow = true}};
        project.assessments = {
            {.name = "spots", .columns = {{"score", "far(at.x)"}}, .places = "ring(vec(2, 0), 1, 1)"}};
        project.brains[0].assessments = {"spots"};
        const NerveQueryFn wait = [](void* user, const NerveQueryCall* call) {
            static_cast<Game*>(user)->log += formatNumber(call->arguments[0].as.number) + " .!"[call->phase];
            return nerve_pending();
        };
        Game old(project);
        nerve_bind_query(old.world.get(), nerve_find_query(old.program.get(), "far"), wait, &old);
        const NerveAgent saved = old.spawn(1);
        QCOMPARE(old.tick(saved), "3 =R"s);
        const auto next = [&] {
            Game game(project);
            nerve_bind_query(game.world.get(), nerve_find_query(game.program.get(), "far"), wait, &game);
            NerveAgent agent{};
            const std::string changes = restoreWith(game, saveOf(old, saved), {}, &agent).changes();
            const std::string restoring = game.log;
            return restoring + "|" + game.tick(agent) + "|" + changes;
        };
        project.assessments[0].places = "ring(vec(5, 0), 1, 1)";
        QCOMPARE(next(), "|3.=R|"s);
        project.assessments[0].filters = {{"east", "at.x > 0"}};
        QCOMPARE(next(),
                 "3!|6 =R|dropped memory 0/f; dropped places spots; dropped question far; restarted branch 0/f"s);
    }

    void theReportAndTheComparisonAgreeOnASaveThatHoldsEverything() {
        Game old(projectFrom(firstRelease));
        const NerveAgent saved = old.spawn(1);
        old.spawn(2, "crate");
        old.set(saved, "nerve", 4);
        old.tick(saved);
        nerve_post_event(old.world.get(), saved, nerve_find_event(old.program.get(), "bell"), nullptr, 0);
        Game game(projectFrom(secondRelease));
        const Restoring restoring = restoreWith(game, saveOf(old));
        const std::string defaulted =
            "defaulted assessment other; defaulted attribute fresh; defaulted column load.wear; "
            "defaulted team variable doom; defaulted variable alert; dropped agent crate; "
            "dropped attribute arm; ";
        const std::string dropped =
            "dropped column load.age; dropped event argument bell.loud; dropped field bag.worth; "
            "dropped parameter nerve; dropped rows bag; ";
        const std::string rest = "dropped summary load.all; dropped team them; dropped team variable plan; "
                                 "dropped variable alerted; dropped variable mood; dropped world variable doom";
        QCOMPARE(restoring.changes(), defaulted + dropped + rest);
        // Only the team that an agent is in was not in the save.
        QCOMPARE(foreseen(projectFrom(firstRelease), projectFrom(secondRelease)),
                 defaulted + "dropped attribute team; " + dropped + rest);
        QCOMPARE(restoring.why("dropped variable mood"), "this is a number, but true or false is needed"s);
        QCOMPARE(restoring.why("dropped rows bag"), "there is room for 1 now"s);
        VERIFY_CONTAINS(restoring.why("dropped attribute arm"), "there is no Arm 'bow'");
        for (const char* kept :
             {"agent it", "variable stays", "attribute health", "field bag.mass", "event bell", "team us"})
            QCOMPARE(restoring.why("kept "s + kept), ""s);
        NerveAgent agent{};
        QCOMPARE(nerve_find_agent(game.world.get(), 1, &agent), NERVE_OK);
        QCOMPARE(game.read(agent, "vec(alert, stays, health)"), "0,3,5"s);
    }

    void whatTheReaderDoesNotKnowIsReported() {
        Game game(outline("a"));
        Json save = jsonFrom(saveOf(game, game.spawn(1)));
        save.set("agent", Json(save["agent"]).set("hunch", 1));
        NerveAgent agent{};
        QCOMPARE(restoreWith(game, writeJson(save), {}, &agent).changes(), "dropped state hunch"s);
    }

    void withLessRoomTheNearestPropsStay() {
        Project project = outline("a");
        Game old(project);
        NerveAgent agent = old.spawn(1);
        old.set(agent, "position", nerve_vector(0, 0, 0));
        for (const auto& [entity, x] : {std::pair(2, 9), {3, 5}, {4, 1}}) {
            nerve_prop_write(old.world.get(), agent, {NerveEntity(entity), NERVE_ENEMY, NERVE_ASSUMED});
            nerve_prop_set(old.world.get(), agent, entity, nerve_find_fact(old.program.get(), "position"), 0,
                           nerve_vector(x, 0, 0));
        }
        old.tick(agent);
        project.kinds[0].propCapacity = 2;
        Game game(project);
        QCOMPARE(restoreWith(game, saveOf(old, agent), {}, &agent).changes(), "dropped prop 2"s);
        QCOMPARE(game.read(agent, "it", "props"), "#3 #4"s);
    }

    void withLessRoomAStimulusGoesBeforeAnEntityThatIsFurther() {
        Project project = outline("a");
        Game old(project);
        NerveAgent agent = old.spawn(1);
        old.set(agent, "position", nerve_vector(0, 0, 0));
        QCOMPARE(nerve_notice(old.world.get(), agent, 2, {1, 0, 0}, {}), NERVE_OK);
        nerve_prop_write(old.world.get(), agent, {3, NERVE_ENEMY, NERVE_ASSUMED});
        nerve_prop_set(old.world.get(), agent, 3, nerve_find_fact(old.program.get(), "position"), 0,
                       nerve_vector(9, 0, 0));
        old.tick(agent);
        project.kinds[0].propCapacity = 1;
        Game game(project);
        QCOMPARE(restoreWith(game, saveOf(old, agent), {}, &agent).changes(), "dropped prop 2"s);
    }

    void aChoiceForATargetFollowsItsNewIdAndEndsIfItIsGone() {
        const Project project = outline("reasoner[every=100](choice[id=c;each=p in props](hit[target=p]))");
        Game game(project);
        NerveAgent agent = game.spawn(1);
        nerve_prop_write(game.world.get(), agent, {7, NERVE_ENEMY, NERVE_ASSUMED});
        QCOMPARE(game.tick(agent), "hit(#7) =R"s);
        const std::string save = saveOf(game, agent);
        QCOMPARE(restoreWith(
                     game, save, [](NerveEntity id) { return id * 10; }, &agent)
                     .changes(),
                 ""s);
        QCOMPARE(game.tick(agent), "hit(#70). =R"s);
        QCOMPARE(game.read(agent, "self"), "#10"s);
        const Restoring without = restoreWith(
            game, save, [](NerveEntity id) { return id == 7 ? NERVE_NO_ENTITY : id; }, &agent);
        QCOMPARE(without.changes(), "dropped memory 0/c; dropped prop 7"s);
        QCOMPARE(without.why("dropped memory 0/c"), "the entity 7 is gone"s);
        QCOMPARE(game.tick(agent), "hit! =F"s);
    }

    void onlyEntitiesAreRemappedAndEachOnce() {
        Project project = outline("for_each[each=w in bag](a)");
        project.vocabulary.attributes.push_back({"bag", "table", {}, false, 2, {{"owner", "entity"}}});
        project.kinds[0].facts.set("bag", Json().push(Json::object()).push(Json::object()));
        Game game(project);
        NerveAgent agent = game.spawn(5);
        game.set(agent, "bag.owner", nerve_entity(5), 1);
        game.tick(agent);
        std::vector<NerveEntity> asked;
        QCOMPARE(restoreWith(game, saveOf(game), [&](NerveEntity id) { return asked.emplace_back(id) + 1; }).changes(),
                 ""s);
        QVERIFY(asked == std::vector<NerveEntity>{5});
        QCOMPARE(nerve_find_agent(game.world.get(), 6, &agent), NERVE_OK);
        QCOMPARE(game.read(agent, "owner", "bag"), "none #6"s);
    }

    void twoIdsForOneAreRefusedAndNothingChanges() {
        Game game(outline("a"));
        NerveAgent agent = game.spawn(1);
        game.tick(agent);
        nerve_prop_write(game.world.get(), agent, {7, NERVE_ENEMY, NERVE_ASSUMED});
        const std::string save = saveOf(game, agent);
        const std::uint64_t hash = hashOf(game);
        game.log.clear();
        const Restoring merged = restoreWith(
            game, save, [](NerveEntity) { return 3; }, &agent);
        VERIFY_CONTAINS(merged.error, "agent.props[1].entity: the entities 1 and 7 are both remapped to 3");
        VERIFY_CONTAINS(restoreWith(
                            game, save, [](NerveEntity) { return NERVE_NO_ENTITY; }, &agent)
                            .error,
                        "the agent's own entity is remapped to none");
        QVERIFY(merged.report.empty() && game.log.empty() && hashOf(game) == hash);
    }

    void aDirectorRemembersEachEntityAfterTheirOrderIsTurnedRound() {
        Game game(projectFrom(R"(
            `assessments`: [{`name`: `wear`, `over`: `props`, `columns`: [{`name`: `age`, `value`: `(previous ?? 0) + 1`}]}],
            `brains`: [{`name`: `d`, `director`: true, `assessments`: [`wear`]}],
            `kinds`: [{`name`: `it`}, {`name`: `director`, `brain`: `d`}])"));
        NerveAgent director = game.spawn(50, "director");
        std::size_t count = 0;
        for (const NerveEntity entity : {1, 2, 3}) {
            game.spawn(entity);
            nerve_direct(game.world.get(), director, game.time++, nullptr, 0, &count);
        }
        QCOMPARE(game.read(director, "age", "wear"), "3 2 1"s);
        QCOMPARE(restoreWith(game, saveOf(game), [](NerveEntity id) { return 100 - id; }).changes(), ""s);
        QCOMPARE(nerve_find_agent(game.world.get(), 50, &director), NERVE_OK);
        nerve_direct(game.world.get(), director, game.time, nullptr, 0, &count);
        QCOMPARE(game.read(director, "it", "props"), "#97 #98 #99"s);
        QCOMPARE(game.read(director, "age", "wear"), "2 3 4"s);
    }

    void checkListsWhatAPatchWouldDropAndFailsOnlyIfStrict() {
        const QTemporaryDir folder;
        const std::string patch = written(folder, "new.nerve.json", writeProject(projectFrom(secondRelease)));
        const std::string project = written(folder, "old.nerve.json", writeProject(projectFrom(firstRelease)));
        const std::string exported = written(folder, "old.json", *exportRuntime(projectFrom(firstRelease)));
        const Finished text = runProgram("nerve", {"check", patch, "--against", project});
        QCOMPARE(text.status, 0);
        VERIFY_CONTAINS(text.out, "dropped    variable 'alerted': it is gone from the export\n"
                                  "           if 'alert' is its new name, keep the old one");
        VERIFY_CONTAINS(text.out, "attribute 'arm': where it holds 'bow', which Arm lacks\n           if 'longbow' is");
        VERIFY_CONTAINS(text.out, "dropped    column 'load.age' of it:");
        VERIFY_CONTAINS(text.out, ": 14 dropped, 0 restarted, 5 defaulted\n");

        const Finished json = runProgram("nerve", {"check", patch, "--against", exported, "--json", "--strict"});
        QCOMPARE(json.status, 1);
        const Json saves = jsonFrom(json.out)["saves"];
        QVERIFY(saves["dropped"].size() == 14 && saves["restarted"].size() == 0 && saves["defaulted"].size() == 5);
        QVERIFY(saves["dropped"].items()[0] == jsonFrom(R"({"what": "attribute", "name": "team",
            "why": "where it holds 'them', which Team lacks", "kinds": null, "renamed_to": null})"));

        const Finished same = runProgram("nerve", {"check", project, "--against", exported, "--strict"});
        QCOMPARE(same.status, 0);
        VERIFY_CONTAINS(same.out, ": 0 dropped, 0 restarted, 0 defaulted\n");
        QCOMPARE(runProgram("nerve", {"check", project, "--strict"}).status, 2);
    }

    void checkNamesWhatIsWrongWithTheOldFile() {
        const QTemporaryDir folder;
        Project project = outline("a");
        const std::string patch = written(folder, "new.nerve.json", writeProject(project));
        std::string exported = *exportRuntime(project);
        project.kinds[0].brain = "none";
        const std::pair<std::string, const char*> files[] = {
            {folder.filePath("missing.json").toStdString(), "missing.json: error: cannot read"},
            {written(folder, "cut.json", exported.substr(0, 90)), "cut.json:6:6: error: the file ends too early"},
            {written(folder, "save.json", R"({"format": "nerve-save"})"), "this is not a Nerve file"},
            {written(folder, "draft.json", writeProject(project)),
             "draft.json: kind it, brain: error: there is no brain"}};
        for (const auto& [path, cause] : files) {
            const Finished finished = runProgram("nerve", {"check", patch, "--against", path});
            QCOMPARE(finished.status, 1);
            VERIFY_CONTAINS(finished.err, cause);
        }
    }

    void aRenamedNodeOrProjectIsPointedOut() {
        const Project before = outline("sequence[id=s](cooldown[id=reload;duration=1](a[id=a]))");
        Project after = outline("sequence[id=s](cooldown[id=breather;duration=1](a[id=a]))");
        QCOMPARE(foreseen(before, after), "dropped memory 0/reload; restarted branch 0/s"s);
        QCOMPARE(lab::effectsOfPatch(before, after)->at(0).renamedTo, "0/breather"s);
        after.name = "sequel";
        VERIFY_CONTAINS(lab::effectsOfPatch(before, after)->at(0).why, "every save is refused");
    }
};

NERVE_TEST(PatchTest)
#include "patch_test.moc"
