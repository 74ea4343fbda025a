// Reasons, why not, what would change it, and `nerve why`.
#include "core/base/text.h"
#include "core/debug/why/flips.h"
#include "tests/core/debug/clockwork.h"

namespace nerve::test {
namespace {

using debug::Explanation;
using debug::Recording;

struct Asked {
    explicit Asked(const Project& project = clockwork(), const sim::RunSetup& setup = {})
        : recording(std::move(*Recording::start(project, setup, {}))) {
        historyOf(recording);
    }

    Explanation why(const char* agent, int tick, const std::string& node = {}) {
        return debug::explain(recording.replay(), {tick, indexOfNamed(recording.info().entities, agent), node});
    }

    std::string whyNot(const char* agent, int tick, const std::string& node) {
        const Explanation explanation = why(agent, tick, node);
        return explanation.reasons[explanation.answer].detail;
    }

    std::string flips(const char* agent, int tick, const std::string& node = {}) {
        const Explanation explanation = why(agent, tick, node);
        std::vector<std::string> found;
        for (const debug::Lever& lever : explanation.levers)
            if (const auto flip = debug::findFlip(recording.replay(), explanation, lever, true))
                found.push_back(flip->claim + " -> " + flip->decision.title);
        std::ranges::sort(found);
        return join(found, "; ");
    }

    Recording recording;
};

// Follows the first part whose title starts so, level by level, and gives the last one's title and detail.
std::string opened(const Explanation& explanation, std::vector<int> level, const std::vector<std::string>& starts) {
    std::string found;
    for (const std::string& start : starts) {
        const auto part =
            std::ranges::find_if(level, [&](int each) { return explanation.reasons[each].title.starts_with(start); });
        if (part == level.end())
            return "no " + start + " in " + found;
        const debug::Reason& reason = explanation.reasons[*part];
        found = reason.title + " | " + reason.detail;
        level = reason.parts;
    }
    return found;
}

} // namespace

class WhyTest : public QObject {
    Q_OBJECT
private slots:
    void aMemberIsNotTakenForTheVariableOfItsName() {
        Project project = clockwork();
        project.vocabulary.enumerations.push_back({"Voice", {"loud", "muted"}});
        project.variables.push_back({.name = "voice", .type = "Voice", .initial = "loud"});
        project.graphs[0].nodes[2].settings.set("test", "voice == muted");
        Asked run(project);
        QCOMPARE(run.whyNot("ann", 5, "due"), "voice (loud) == muted is false");
        const Explanation why = run.why("ann", 5);
        QVERIFY(!findNamed(why.levers, "muted"));
    }

    void aGraphsOwnVariableIsShownTriedAndChanged() {
        Project project = clockwork();
        project.graphs[0].variables.push_back({.name = "due_at", .type = "number", .initial = 9});
        project.graphs[0].nodes[2].settings.set("test", "time >= due_at");
        Asked run(project);
        QCOMPARE(run.flips("ann", 5, "ring"), "due_at ≤ 5 -> Ring");
        QCOMPARE(findNamed(run.recording.frame(5).entities[0].mind->variables, "due_at")->value.text, "9");
        QCOMPARE(run.recording.refusalOf(debug::Breakpoint{"time == due_at"}), "");
        QVERIFY(!findNamed(run.recording.frame(5).entities[2].mind->variables, "due_at"));

        project.graphs[1].variables = project.graphs[0].variables;
        project.brains = {{.name = "clock", .assessments = {"clock"}, .graphs = {"main", "moods"}}};
        project.kinds[1].brain = "clock";
        VERIFY_CONTAINS(Asked(project).recording.refusalOf(debug::Breakpoint{"time == due_at"}),
                        "each have their own 'due_at'");
    }

    void aStepSaysWhatCameOfItsGuardOrItsState() {
        Project project = clockwork();
        project.graphs[0].nodes[1].settings.set("guard", "time * 0.1 >= 0.3");
        Asked run(project);
        const Explanation alarm = run.why("ann", 3);
        // The product is a hair above 0.3.
        QCOMPARE(opened(alarm, alarm.steps, {"Alarm"}),
                 "Alarm | guard: (time * 0.1 = 0.30) >= 0.3 is true; then Due? fails");
        const Explanation mood = run.why("tom", 2);
        QCOMPARE(opened(mood, mood.steps, {"calm"}), "calm | left at this tick, by Transition to tense");
    }

    void aBehaviourThatATransitionEndsIsToldSoByTheLabelOfTheNextState() {
        Project project = clockwork();
        Graph& moods = *findNamed(project.graphs, "moods");
        moods.nodes.push_back({.id = "purr", .type = "action", .settings = Json().set("action", "busy")});
        moods.find("calm")->children.emplace_back("purr");
        moods.find("tense")->label = "On edge";
        QCOMPARE(Asked(project).whyNot("tom", 2, "moods/purr"),
                 "it was aborted: calm was left, by Transition to On edge"s);
    }

    void aPortThatIsBoundToAConstantShowsThatConstant() {
        const Project project = projectFrom(R"(
            `graphs`: [{`name`: `main`, `root`: `use`,
                        `nodes`: [{`id`: `use`, `type`: `subtree`, `graph`: `part`, `ports`: {`given`: `7`}}]},
                       {`name`: `part`, `root`: `test`, `ports`: [{`name`: `given`}, {`name`: `usual`, `default`: 3}],
                        `nodes`: [{`id`: `test`, `type`: `condition`, `test`: `given < usual`}]}],
            `brains`: [{`name`: `b`, `graphs`: [`main`]}], `kinds`: [{`name`: `it`, `brain`: `b`}],
            `scenarios`: [{`name`: `s`, `map`: [`..`], `end`: {`ticks`: 3, `victory`: false},
                           `agents`: [{`name`: `tom`, `kind`: `it`, `at`: [0, 0]}]}])");
        VERIFY_CONTAINS(Asked(project).whyNot("tom", 1, "part/test"), "given 7 < usual 3 is false");
    }

    void aRecordingThatWasCutShortByALimitRunsOn() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("a.nerve-run").toStdString();
        const std::string project = NERVE_SOURCE_DIR "/resources/examples/ambush.nerve.json";
        QCOMPARE(runProgram("nerve", {"run", project, "--ticks", "5", "--record", file}).status, 0);
        VERIFY_CONTAINS(runProgram("nerve", {"replay", file}).out, "5 ticks as recorded");
        QCOMPARE(runProgram("nerve", {"run", file}).out, runProgram("nerve", {"run", project}).out);
        VERIFY_CONTAINS(runProgram("nerve", {"why", file}).err, "name one with --agent");
    }

    void aNegatedConditionSaysSo() {
        Project project = clockwork();
        project.graphs[0].nodes[2].settings.set("test", "time > 2").set("negate", true);
        QCOMPARE(Asked(project).whyNot("ann", 5, "due"), "time 5 > 2 is true, and the test is negated");
    }

    void aNodeWithoutANameIsKnownByWhatItHolds() {
        Project project = clockwork();
        project.graphs[0].nodes[1].label.clear();
        QCOMPARE(Asked(project).why("ann", 0).rejected.at(0).name, "Reactive sequence (Due?)");
    }

    void theValueOfASumIsNotTakenForThatOfItsLastTerm() {
        Project project = clockwork();
        project.graphs[0].nodes[2].settings.set("test", "time - alarm_at >= 2");
        QCOMPARE(Asked(project).whyNot("ann", 5, "due"), "(time - alarm_at = 1) >= 2 is false");
    }

    void thePathAndEachConditionAreGivenWithTheirValues() {
        const Explanation why = Asked().why("ann", 5);
        QCOMPARE(why.paths, std::vector{"Top › Alarm › Ring"s});
        QCOMPARE(opened(why, why.steps, {"Due?"}), "Due? | clock.late 1 >= 0 is true, and clock.late 1 < 3 is true"s);
        QCOMPARE(opened(why, why.steps, {"Due?", "clock.late >= 0 and", "clock.late 1 >= 0", "clock.late"}),
                 "clock.late = 1 | time - alarm_at"s);
        QCOMPARE(opened(why, why.steps, {"Pick, Never"}), "Pick, Never | not tried: Alarm comes first"s);
    }

    void everyChoiceHasItsBreakdownVetoAndMargin() {
        const Explanation why = Asked().why("ann", 2);
        QCOMPARE(opened(why, why.steps, {"Pick", "Work"}),
                 "Work: 0.60 | chosen, 0.1 ahead of Rest (0.60 against 0.50)"s);
        QCOMPARE(opened(why, why.steps, {"Pick", "Rest", "Tired"}), "Tired: +0.50 | time / 4 is 0.50"s);
        QCOMPARE(opened(why, why.steps, {"Pick", "Fly"}), "Fly: veto | vetoed by Strong: health 50 > 80 is false"s);
        std::vector<std::string> rejected = namesOf(why.rejected);
        QCOMPARE(join(rejected, " "), "Alarm Rest Fly Never"s);
    }

    void aFormulaThatRemembersShowsTheValueOfTheTickBefore() {
        const Explanation why = Asked().why("ann", 5);
        QCOMPARE(opened(why, why.assessments, {"Assessments", "clock.ticks = 6", "previous"}),
                 "previous = 5 | its value at the agent's last tick"s);
    }

    void valuesAreThoseOfTheMomentAndNotOfTheEndOfTheTick() {
        Project project = clockwork();
        project.graphs.push_back(
            {.name = "later",
             .root = "mute",
             .nodes = {{.id = "mute", .type = "set", .settings = Json().set("do", "muted = time == 4")}}});
        project.brains[0].graphs.emplace_back("later");
        const Explanation why = Asked(project).why("ann", 4);
        QCOMPARE(opened(why, why.steps, {"Ring"}), "Ring | guard: muted is false"s);
    }

    void whyNotNamesWhatBlockedIt() {
        Asked run;
        QCOMPARE(run.whyNot("ann", 2, "main/ring"), "Due? fails before it: clock.late -2 >= 0 is false"s);
        QCOMPARE(run.whyNot("ann", 8, "alarm"), "Due? fails: clock.late 4 < 3 is false"s);
        QCOMPARE(run.whyNot("ann", 5, "nap"), "it lies below Pick, and Alarm comes first"s);
        QCOMPARE(run.whyNot("ann", 4, "pick"), "it was aborted: Alarm comes first"s);
        QCOMPARE(run.whyNot("ann", 3, "work"), "it was aborted: it is 0.15 behind Rest (0.60 against 0.75)"s);
        QCOMPARE(run.whyNot("ann", 1, "fly"), "it is vetoed by Strong: health 50 > 80 is false"s);
        QCOMPARE(run.whyNot("tom", 1, "tense"), "Mood is in calm, and the way here is shut: time 1 == 2 is false"s);
        QCOMPARE(run.whyNot("tom", 1, "ring"), "tom's brain does not use the graph main"s);
    }

    // At tick 2 Work has 0.6 and Rest 0.5. A tie goes to Work, so the zeal must fall below 0.5.
    void whatWouldChangeItIsTheNearestValue() {
        Asked run;
        QCOMPARE(run.flips("ann", 2), "alarm_at ≤ 2 -> Ring; health ≥ 80.1 -> Soar; zeal ≤ 0.499 -> Nap"s);
        QCOMPARE(run.flips("ann", 2, "fly"), "health ≥ 80.1 -> Soar"s);
        VERIFY_CONTAINS(run.flips("ann", 4), "muted = true -> Nap");
    }

    // The published 2.7424, less 0.0949 for the acid zombie's range and speed.
    void dangerOpensIntoSharesAndDownToThePropAndWhenItWasSeen() {
        const Explanation why = Asked(ambush(), {.scenario = "standoff", .ticks = 1}).why("pike1", 0);
        QVERIFY(
            opened(why, why.assessments, {"Danger"}).starts_with("Danger 2.65 | bandit +1.08, thug +0.76, acid +0.45"));
        QCOMPARE(opened(why, why.assessments, {"Danger", "bandit"}), "bandit: 1.08 (41%) | exposure * hdkpt"s);
        VERIFY_CONTAINS(opened(why, why.assessments,
                               {"Danger", "thug", "hdkpt", "his_closure of", "apart of", "distance of", "distance ="}),
                        "of the prop thug, acknowledged: seen now, at tick 0");
    }

    void aPropThatIsOutOfSightSaysWhenItWasLastSeen() {
        auto recording = Recording::start(projectFrom(R"(
          `vocabulary`: {`attributes`: [{`name`: `health`, `default`: 7}]},
          `graphs`: [{`name`: `main`, `root`: `weak`, `nodes`: [{`id`: `weak`, `type`: `condition`, `test`: `any(props where health < 5)`}]}],
          `brains`: [{`name`: `eye`, `graphs`: [`main`], `senses`: {`cones`: [{`range`: `if(time < 3, 5, 0.5)`, `half_angle`: `180`}]}}],
          `kinds`: [{`name`: `eye`, `brain`: `eye`}, {`name`: `post`}],
          `scenarios`: [{`name`: `wall`, `map`: [`....`], `end`: {`ticks`: 6}, `agents`: [
            {`name`: `eve`, `kind`: `eye`, `at`: [0, 0]}, {`name`: `far`, `kind`: `post`, `at`: [3, 0]}]}])"),
                                          {}, {});
        historyOf(*recording);
        const Explanation why = debug::explain(recording->replay(), {5, 0});
        VERIFY_CONTAINS(opened(why, why.steps, {"Condition", "any(", "far: left out", "health 7 < 5", "health"}),
                        "last seen at tick 2");
    }

    void theCommandPrintsTheSame() {
        const std::string file = sourcePath("resources/examples/ambush.nerve.json");
        const std::vector<std::string> asking{"why",     file,     "--scenario", "standoff",
                                              "--agent", "archer", "--tick",     "0"};
        const auto with = [&](std::vector<std::string> more) {
            more.insert(more.begin(), asking.begin(), asking.end());
            return runProgram("nerve", more);
        };
        const Json answer = jsonFrom(with({"--json"}).out);
        const Explanation why = Asked(ambush(), {.scenario = "standoff", .ticks = 1}).why("archer", 0);
        QCOMPARE(answer["chosen"].asText(), why.decision.text());
        QCOMPARE(answer["rejected"].size(), why.rejected.size());
        // 0.8 * 25 * 0.5 and 0.8 * 5 damage a turn, against 12.5.
        QCOMPARE(answer["rejected"].items()[1]["name"].asText(), "Strike (knife)"s);
        QCOMPARE(answer["rejected"].items()[1]["reason"].asText(), "0.48 behind Shoot (crossbow) (0.32 against 0.80)"s);
        const Json& flip = answer["would_change"].items().at(0);
        QCOMPARE(jsonFrom(with({"--json", "--change", flip["change"].asText()}).out)["chosen"].asText(),
                 flip["chosen"].asText());
        VERIFY_CONTAINS(with({"--not", "travel/follow"}).out, "it lies below Travel, and Fight comes first");
        VERIFY_CONTAINS(with({"--not", "folow"}).err, "did you mean 'follow'?");
        VERIFY_CONTAINS(with({"--change", "1:threshold=1"}).err, "comes after the last tick that was run, 0");
        QCOMPARE(runProgram("nerve", {"run", file, "--break-hit", "2"}).status, 2);
        QCOMPARE(runProgram("nerve", {"why", file, "--agent", "archer"}).status, 2);
        QCOMPARE(runProgram("nerve", {"why", file, "--agent", "archer", "--tick", "5000"}).status, 1);
        VERIFY_CONTAINS(runProgram("nerve", {"why", file, "--agent", "arche", "--tick", "1"}).err,
                        "did you mean 'archer'?");
    }
};

NERVE_TEST(WhyTest)

} // namespace nerve::test

#include "why_test.moc"

#include <QTemporaryDir>
