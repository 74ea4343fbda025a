#include "core/exchange/btcpp_export/btcpp_export.h"
#include "tests/core/exchange/btcpp_file.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

struct Exported {
    XmlElement root;
    std::string warnings; // one a line

    std::string tree(const std::string& id) const { return root.find("BehaviorTree", id).children[0].outline(); }
    const XmlElement& model() const { return root.find("TreeNodesModel"); }
};

// Throws unless the file would load.
Exported exported(const Project& project) {
    const Checked<std::string> xml = writeBtcpp(project);
    if (!xml)
        throw std::runtime_error(xml.diagnostics.errorText());
    Exported result{parseXml(*xml)};
    if (const std::string problem = loadingProblem(result.root); !problem.empty())
        throw std::runtime_error(problem);
    for (const Diagnostic& warning : xml.diagnostics.list())
        result.warnings += describe(warning) + "\n";
    return result;
}

// Its graph is named g.
Project named(const std::string& text) {
    Project project = outline(text);
    project.graphs[0].name = project.brains[0].graphs[0] = "g";
    return project;
}

} // namespace

class BtcppExportTest : public QObject {
    Q_OBJECT

private slots:
    void aNodeWithAnEqualBecomesItWithoutAWarning_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* text, const char* expected) { QTest::newRow(text) << text << expected; };
        add("selector(inverter(a) force_failure(succeed))", "Fallback(Inverter(a) ForceFailure(AlwaysSuccess))");
        add("parallel[successes=1;failures=-1](a a)", "Parallel[failure_count=-1,success_count=1](a a)");
        add("repeat[times=2.5](a)", "Repeat[num_cycles=3](a)");
        add("retry[times=-4](a)", "RetryUntilSuccessful[num_attempts=-1](a)");
        add("sequence[guard=x>1](a)", "Sequence[_failureIf=!(x > 1.0)](a)");
        add("sequence[guard=x>1;guard_aborts=self](a)", "ReactiveSequence(ScriptCondition[code=x > 1.0] Sequence(a))");
        add("precondition[test=x==1;otherwise=skipped](a)", "a[_skipIf=x != 1.0]");
        add("precondition[test=x==1;otherwise=skipped;recheck=true](a)", "a[_while=x == 1.0]");
        add("condition[test=(x+1)*2<=3 or not x>0]", "ScriptCondition[code=(x + 1.0) * 2.0 <= 3.0 || !(x > 0.0)]");
        // The library throws at a first child that is SKIPPED, and does not call again one that it has not reset.
        add("if_then_else(run_once(a) a)", "IfThenElse(Fallback(RunOnce(a) AlwaysFailure) a)");
        add("while_do_else(a a)", "WhileDoElse(Sequence(a) a)");
        // A parent that was SKIPPED would pass over its own _failureIf.
        add("run_once[guard=x>1](a)", "IfThenElse(ScriptCondition[code=x > 1.0] RunOnce(a))");
    }

    void aNodeWithAnEqualBecomesItWithoutAWarning() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const Exported file = exported(named(text.toStdString()));
        QCOMPARE(file.tree("g"), expected.toStdString());
        QCOMPARE(file.warnings, ""s);
    }

    void whatTicksOtherwiseIsNamedWithItsPlace_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* text, const char* cause) { QTest::newRow(text) << text << cause; };
        add("reactive_selector(a a)", "abort_last");
        add("reactive_sequence(condition[test=x>0] repeat[times=2](a))", "enters the root again");
        add("selector(succeed[guard=x>0;guard_aborts=lower] a)", "aborts no later one");
        add("memory_sequence[rewind_on_abort=true](run_once(a) a)", "not rewound");
        add("repeat[times=x](a)", "whole number");
    }

    void whatTicksOtherwiseIsNamedWithItsPlace() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const Exported file = exported(named(text.toStdString()));
        VERIFY_CONTAINS(file.warnings, "graph g, node n0");
        VERIFY_CONTAINS(file.warnings, cause.toStdString());
        VERIFY_CONTAINS(file.root.find("BehaviorTree").children[0]["_description"], cause.toStdString());
    }

    void theLibrarysOwnTakeoverNeedsNoWarning() {
        Project project = named("reactive_selector(a a)");
        project.takeover = "abort_last";
        QCOMPARE(exported(project).warnings, ""s);
    }

    void aReasonerBecomesPlaceholdersThatKeepItsSettingsAndBranches() {
        const Exported file = exported(named("reasoner[select=first](choice(tuning[value=x+1] a))"));
        QCOMPARE(file.tree("g"), "Nerve_reasoner[select=first](Nerve_choice(Nerve_tuning[value=x+1] a))"s);
        VERIFY_CONTAINS(file.model().find("Control", "Nerve_reasoner")["description"], "Scores its choices");
        QCOMPARE(file.warnings, "graph g, node n0: warning: BehaviorTree.CPP has no node like 'reasoner'; the "
                                "placeholder Nerve_reasoner stands here\n"s);
    }

    void timersAreScaledOrLeftToTheGame() {
        Project project = named("timeout[duration=3](wait[duration=0.5])");
        QCOMPARE(exported(project).tree("g"), "Nerve_timeout[duration=3](Nerve_wait[duration=0.5])"s);
        VERIFY_CONTAINS(exported(project).warnings, "time_unit 'turn'");
        project.timeUnit = "quarter second";
        QCOMPARE(exported(project).tree("g"), "Timeout[msec=750](Sleep[msec=125])"s);
        VERIFY_CONTAINS(exported(project).warnings, "wall clock");
    }

    void whatNoScriptCanSayIsDeclaredForTheGame() {
        const Exported file = exported(named("sequence(condition[test=(x+1)%2==0] hit[target=first(hostiles)])"));
        QCOMPARE(file.tree("g"), "Sequence(Test_x_1_2_0 ReactiveSequence(Compute_first_hostiles[result={hit_target}] "
                                 "hit[target={hit_target}]))"s);
        VERIFY_CONTAINS(file.model().find("Condition", "Test_x_1_2_0")["description"], ": (x+1)%2==0");
        QCOMPARE(file.model().find("Action", "Compute_first_hostiles").children[0].outline(),
                 "output_port[name=result,type=int64_t]"s);
        VERIFY_CONTAINS(file.warnings, "test: warning: BehaviorTree.CPP's scripts cannot say '(x+1)%2==0'");
        VERIFY_CONTAINS(file.warnings, "arguments.target: warning");
    }

    void aMemberWithAnApostropheIsKeptOutOfScripts() {
        Project project = named("condition[test=word==\"it's\"]");
        project.vocabulary.enumerations = {{"Word", {"it's"}}};
        project.variables = {{"word", "Word", "it's"}};
        const Exported file = exported(project);
        QCOMPARE(file.tree("g"), "Test_word_it_s[word={word}]"s);
        QCOMPARE(file.model().find("SubTree", "g").children[0]["default"], "it's"s);
    }

    void actionsHaveTypedPortsAndGetTheirDefaults() {
        const Exported file = exported(projectFrom(R"(
            `vocabulary`: {`enumerations`: [{`name`: `Pace`, `members`: [`walk`, `run`]}],
              `actions`: [{`name`: `go`, `ends_turn`: true, `outputs`: [{`name`: `left`}, {`name`: `fuel`}], `parameters`: [
                {`name`: `to`, `type`: `vector`}, {`name`: `pace`, `type`: `Pace`, `default`: `run`}, {`name`: `fuel`}]}]},
            `variables`: [{`name`: `rest`}, {`name`: `tank`}],
            `graphs`: [{`name`: `g`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `action`, `action`: `go`,
              `arguments`: {`to`: `vec(1, 2)`, `fuel`: `tank`}, `outputs`: {`left`: `rest`, `fuel`: `tank`}}]}])"));
        QCOMPARE(file.tree("g"), "go[fuel={tank},left={rest},pace=run,to=1;2;0]"s);
        QCOMPARE(file.model().find("Action", "go").outline(),
                 "Action[ID=go](input_port[name=to,type=std::vector<double>] "
                 "input_port[default=run,name=pace,type=std::string] inout_port[name=fuel,type=double] "
                 "output_port[name=left,type=double])"s);
        VERIFY_CONTAINS(file.warnings, "action go, ends_turn: warning");
    }

    void aValueThatMayBeAbsentIsTestedBeforeItIsOrdered() {
        Project project = named("sequence(set[do=n=1/x] condition[test=n<2])");
        project.variables = {{"n", "number", 0}};
        QCOMPARE(exported(project).root.find("ScriptCondition")["code"], "n == n && n < 2.0"s);
        project.graphs[0].nodes[0].settings.set("do", "n = x / 2");
        QCOMPARE(exported(project).root.find("ScriptCondition")["code"], "n < 2.0"s);
    }

    void eachKindStartsFromItsOwnValuesAndListsWhatTheGameMustSet() {
        Project project = named("condition[test=x>bravery]");
        project.parameters = {{"bravery", "number", 1}};
        project.kinds.push_back({"hero", "b", {}, Json().set("x", 7), Json().set("bravery", 9)});
        const Exported file = exported(project);
        QCOMPARE(file.root["main_tree_to_execute"], "Kind_it"s);
        QCOMPARE(file.root.find("BehaviorTree", "Kind_it").find("Script")["code"], "bravery := 1.0"s);
        QCOMPARE(file.root.find("BehaviorTree", "Kind_hero").find("Script")["code"], "bravery := 9.0"s);
        QCOMPARE(file.tree("g"), "ScriptCondition[code=@x > @bravery]"s);
        QCOMPARE(file.model().find("SubTree", "Kind_hero").outline(),
                 "SubTree[ID=Kind_hero](input_port[default=7.0,name=x,type=double])"s);
    }

    void aVariableForADeepSubtreesPortIsHandedDown() {
        const Exported file = exported(projectFrom(R"(`variables`: [{`name`: `score`}], `graphs`: [
            {`name`: `top`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `subtree`, `graph`: `middle`}]},
            {`name`: `middle`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `subtree`, `graph`: `low`, `ports`: {`p`: `score`}}]},
            {`name`: `low`, `root`: `n`, `ports`: [{`name`: `p`, `direction`: `out`}],
             `nodes`: [{`id`: `n`, `type`: `set`, `do`: `p = 1`}]}])"));
        QCOMPARE(file.tree("top"), "SubTree[ID=middle,score={score}]"s);
        QCOMPARE(file.tree("middle"), "SubTree[ID=low,p={score}]"s);
    }

    void usersTextStaysText() {
        const std::string nasty = "<a b=\"c\">&amp; ]]> --> 'é'\n{x}";
        Project project = named("sequence(Sleep subtree[graph=1] subtree[graph=1]) succeed");
        project.name = project.help = project.graphs[0].help = nasty;
        for (Node& node : project.graphs[0].nodes)
            node.label = node.help = nasty;
        project.graphs[1].help = "bell\a";
        project.vocabulary.actions.push_back({nasty, {{"name", "number", 1, false, nasty}}, nasty});
        const Exported file = exported(project);
        QCOMPARE(file.root["project_name"], nasty);
        QCOMPARE(file.root.find("Sequence")["name"], nasty);
        QCOMPARE(file.root.find("Sleep_2")["_description"], nasty);
        QCOMPARE(file.model().children[3].children[0].text, nasty);
        QCOMPARE(file.root.find("BehaviorTree", "x1")["_description"], "bell "s);
        VERIFY_CONTAINS(file.warnings, "action Sleep: warning: this name is taken");
    }

    void aGraphThatNoBrainRunsIsExportedToo() { QCOMPARE(exported(named("a inverter(a)")).tree("x1"), "Inverter(a)"s); }

    void aTreeTooDeepForTheLibraryIsRefused() {
        // Each guard adds a level.
        std::string text;
        for (int level = 0; level < 130; ++level)
            text += "inverter[guard=x>0;guard_aborts=self](";
        const Checked<std::string> xml = writeBtcpp(named(text + "a" + std::string(130, ')')));
        QVERIFY(!xml);
        VERIFY_CONTAINS(xml.diagnostics.errorText(), "graph g: error: this would nest deeper than the 256 levels");
    }

    void everyExampleLoadsKeepsItsActionsAndHasTheSameBytesEachTime() {
        const std::vector<Project> projects = examples();
        QVERIFY(projects.size() >= 8);
        for (const Project& project : projects) {
            const std::string xml = writeBtcpp(project).value.value();
            QCOMPARE(*writeBtcpp(project), xml);
            QCOMPARE(xml.find(btcppNotice), xml.find('\n') + 1);
            const Exported file = exported(project);
            for (const Graph& graph : project.graphs)
                for (const Node& node : graph.nodes)
                    if (node.type == "action")
                        file.root.find("BehaviorTree", graph.name).find(node.settings["action"].asText());
            QVERIFY(importedFrom(xml).graphs.size() >= project.graphs.size());
        }
    }

    void sensesAssessmentsAndGraphsSideBySideAreNamed() {
        const Exported file = exported(ambush());
        VERIFY_CONTAINS(file.warnings, "brain companion, senses: warning");
        VERIFY_CONTAINS(file.warnings, "assessment threat: warning");
        VERIFY_CONTAINS(file.warnings, "brain companion, graphs: warning");
        VERIFY_CONTAINS(file.model().find("Action", "Sense_companion")["description"], "cone: range = ");
        // A formula of its preset.
        VERIFY_CONTAINS(file.model().find("Action", "Assess_threat")["description"], "summary emergency = ");
    }
};

NERVE_TEST(BtcppExportTest)
#include "btcpp_export_test.moc"
