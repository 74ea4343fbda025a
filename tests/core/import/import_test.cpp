#include "core/base/text.h"
#include "core/debug/recording.h"
#include "core/exchange/import.h"
#include "core/lab/check.h"
#include "core/project/project_file.h"
#include "core/sim/dry_run.h"
#include "tests/core/fixtures.h"
#include "tests/core/import/folder.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// The tree Main, and whatever else the root holds. A ` stands for a double quote.
std::string file(const std::string& main, const std::string& rest = {}, int format = 4) {
    std::string xml = "<root main_tree_to_execute=`Main`"s + (format == 4 ? " BTCPP_format=`4`" : "") +
                      ">\n<BehaviorTree ID=`Main`>" + main + "</BehaviorTree>\n" + rest + "</root>";
    std::replace(xml.begin(), xml.end(), '`', '"');
    return xml;
}

std::string tree(const std::string& name, const std::string& body) {
    return "<BehaviorTree ID=`" + name + "`>" + body + "</BehaviorTree>";
}

Checked<Imported> importText(const std::string& xml) {
    return importFile(Folder().write("tree.xml", xml));
}

std::string messagesOf(const Checked<Imported>& imported) {
    std::string text;
    for (const Diagnostic& diagnostic : imported.diagnostics.list())
        text += describe(diagnostic) + "\n";
    return text;
}

// As in "A B =R | B! =F", where B! was halted.
std::string run(const Checked<Imported>& imported, int ticks, const std::vector<sim::LeafScript>& leaves = {}) {
    if (!imported)
        return messagesOf(imported);
    const auto result = sim::dryRun(imported->project, leaves, ticks);
    if (!result)
        return result.diagnostics.errorText();
    std::vector<std::string> lines;
    for (const sim::DryTick& tick : *result) {
        std::vector<std::string> words = tick.ticked;
        for (const std::string& name : tick.halted)
            words.push_back(name + "!");
        words.push_back(tick.status == "skipped" ? "=skip" : "="s + static_cast<char>(std::toupper(tick.status[0])));
        lines.push_back(join(words, " "));
    }
    return join(lines, " | ");
}

std::string run(const std::string& xml, int ticks = 1, const std::vector<sim::LeafScript>& leaves = {}) {
    return run(importText(xml), ticks, leaves);
}

// Sets keys once, and then runs the body.
std::string after(const std::string& script, const std::string& body) {
    return "<Sequence><RunOnce><Script code=`" + script + "`/></RunOnce>" + body + "</Sequence>";
}

std::string holds(const std::string& script) {
    return "<ScriptCondition code=`" + script + "`/>";
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void scriptsKeepTheirMeaning() {
        for (const char* script : {"x / 2 == 3.5",
                                   "1 + 2 * 3 == x",
                                   "x - (2 - 1) == 6",
                                   "-x + 0x1F == 24",
                                   "1.5e3 == 1500",
                                   "9 > x > 1",
                                   "!(9 > x > 8)",
                                   "(on ? x : 0) == 7",
                                   "on + on == 2",
                                   "on == 1",
                                   "word == 'go'",
                                   "word != ''",
                                   "x == '7'",
                                   "(x &amp; 5) == 5",
                                   "(x | 8) == 15",
                                   "(x ^ 0x0D) == 10",
                                   "~x == -8",
                                   "on ^ false",
                                   "false || on &amp;&amp; on",
                                   "y := 0.1; y += 0.2; y == 0.3",
                                   "y := 1; y",
                                   "x *= 2; x -= 4; x /= 5; x == 2",
                                   "@x == 7",
                                   "time := 3; not := 4; time + not == x",
                                   "(on ? 'go' : 'stop') == word"})
            QVERIFY2(run(file(after("x := 7; on := true; word := 'go'", holds(script)))) == "=S", script);
        QCOMPARE(run(file(after("x := 7", holds("x > 7")))), "=F"s);
    }

    void theTypesOfKeysAreInferredAcrossPortsAndRemapping() {
        const auto imported = importText(
            file("<Sequence><Look seen=`{who}` near=`{close}`/><SubTree ID=`Sub` n=`{count}` s=`{mood}`/></Sequence>",
                 tree("Sub", "<Script code=`n += 1; s := 'calm'`/>") +
                     "<TreeNodesModel><Action ID=`Look`><output_port name=`seen` type=`game::Actor`/>"
                     "<output_port name=`near` type=`bool`>Within reach</output_port></Action></TreeNodesModel>"));
        QCOMPARE(messagesOf(imported), ""s);
        std::string types;
        for (const Variable& variable : imported->project.variables)
            types += variable.name + ":" + variable.type + " ";
        QCOMPARE(types, "close:bool count:number mood:Text who:entity "s);
        QCOMPARE(imported->project.vocabulary.actions[0].outputs[1].help, "Within reach"s);
    }

    void aPortThatTakesTextDoesNotSpoilANumber() {
        const auto imported =
            importText(file(after("n := 2", "<Log text=`hello`/><Log text=`{n}`/>" + holds("n * 2 == 4"))));
        VERIFY_CONTAINS(messagesOf(imported), "the port 'text' is not connected");
        QCOMPARE(run(imported, 1), "Log Log =S"s);
    }

    void aSubtreeSeesOnlyWhatIsRemapped() {
        const std::string add = tree("Add", "<Script code=`x := 5; _p := 5; @total += x`/>");
        const auto check = [&](const std::string& ports, const std::string& script) {
            return run(file(after("x := 1; y := 1; _p := 1; total := 1",
                                  "<SubTree ID=`Add` " + ports + "/>" + holds("total == 6") + holds(script)),
                            add));
        };
        QCOMPARE(check("", "x == 1"), "=S"s);
        QCOMPARE(check("x=`{y}`", "x + 4 == y"), "=S"s);
        QCOMPARE(check("x=`{=}`", "x == 5"), "=S"s);
        QCOMPARE(check("x=`{@y}`", "y == 5"), "=S"s);
        QCOMPARE(check("_autoremap=`true`", "x == _p + 4"), "=S"s);
        QCOMPARE(check("_autoremap=`true` x=`3`", "x == 1"), "=S"s);
    }

    void autoremapReachesThroughATreeThatDoesNotUseTheKey() {
        QCOMPARE(run(file("<Sequence><SubTree ID=`Middle` _autoremap=`1`/>" + holds("x == 5") + "</Sequence>",
                          tree("Middle", "<SubTree ID=`Inner` _autoremap=`1`/>") +
                              tree("Inner", "<Script code=`x := 5`/>"))),
                 "=S"s);
    }

    void aLiteralOrADefaultStartsALocalOfEachUse() {
        const std::string rest = tree("Count", "<A _failureIf=`n == 0` _post=`n -= 1`/>") +
                                 "<TreeNodesModel><SubTree ID=`Count`><input_port name=`n` default=`2`/></SubTree>"
                                 "</TreeNodesModel>";
        QCOMPARE(run(file("<Sequence><SubTree ID=`Count` n=`3`/><SubTree ID=`Count`/></Sequence>", rest), 3),
                 "A A =S | A A =S | A =F"s);
    }

    void theEntryMayAlsoBeASubtree() {
        QCOMPARE(run(file(after("x := 2", holds("@x == 2")), tree("Other", "<SubTree ID=`Main` x=`{y}`/>"))), "=S"s);
    }

    void preConditionsAreTestedInOrderAndPostConditionsFollow() {
        QCOMPARE(run(file("<A _skipIf=`true` _successIf=`true` _failureIf=`true`/>")), "=F"s);
        QCOMPARE(run(file("<A _skipIf=`true` _successIf=`true`/>")), "=S"s);
        QCOMPARE(
            run(file(after("x := 1", "<A _successIf=`true` _post=`x *= 3` _onSuccess=`x += 1` _onFailure=`x = 0`/>" +
                                         holds("x == 6")))),
            "=S"s);
    }

    void whileHaltsItsNodeAndRunsOnHalted() {
        const std::string body = "<ReactiveSequence><Script code=`n += 1`/>"
                                 "<A _while=`3 > n` _onHalted=`n = 10` _post=`n = 0`/>" +
                                 holds("n == 10") + "</ReactiveSequence>";
        QCOMPARE(run(file(after("n := 0", body)), 3, {{"A", "R"}}), "A =R | A =R | A! =S"s);
    }

    void skippedChildrenArePassedOver() {
        QCOMPARE(run(file("<Fallback><A _skipIf=`true`/><B/></Fallback>")), "B =S"s);
        QCOMPARE(run(file("<Inverter><Sequence><A _skipIf=`true`/><B _while=`false`/></Sequence></Inverter>")),
                 "=skip"s);
        QCOMPARE(run(file("<RunOnce><A/></RunOnce>"), 2), "A =S | =skip"s);
        QCOMPARE(run(file("<RunOnce then_skip=`false`><A/></RunOnce>"), 2, {{"A", "FS"}}), "A =F | =F"s);
        QCOMPARE(run(file("<Precondition if=`false` else=`RUNNING`><A/></Precondition>")), "=R"s);
    }

    void aSwitchTakesTheFirstEqualCaseOrTheLastChild() {
        const std::string cases = "><A/><B/><C/></Switch2>";
        QCOMPARE(run(file(after("n := 0", "<ReactiveSequence><Script code=`n += 1`/><Switch2 variable=`{n}` case_1=`1` "
                                          "case_2=`2.0`" +
                                              cases + "</ReactiveSequence>")),
                     3, {{"A", "R"}}),
                 "A =R | B A! =S | C =S"s);
        QCOMPARE(run(file("<Sequence><SetBlackboard output_key=`k` value=`it's`/><Switch2 variable=`{k}` case_1=`1` "
                          "case_2=`it's`" +
                          cases + "</Sequence>")),
                 "B =S"s);
        QCOMPARE(run(file(after("k := RED", "<Switch2 variable=`{k}` case_1=`BLUE` case_2=`RED`" + cases))), "B =S"s);
        QCOMPARE(run(file("<Switch2 variable=`{unset}` case_1=`0` case_2=`false`" + cases)), "C =S"s);
    }

    void timersCountMilliseconds() {
        QCOMPARE(run(file("<Sleep msec=`2`/>"), 3), "=R | =R | =S"s);
        QCOMPARE(run(file(after("t := 1", "<Delay delay_msec=`{t}`><A/></Delay>")), 2), "=R | A =S"s);
        QCOMPARE(run(file("<Timeout msec=`2`><A/></Timeout>"), 3, {{"A", "R"}}), "A =R | A =R | A! =F"s);
    }

    void aHaltRewindsSequenceStarOnlyInFormatThree() {
        const std::string body = "<ReactiveSequence><C/><SequenceStar><A/><B/></SequenceStar></ReactiveSequence>";
        const std::vector<sim::LeafScript> leaves{{"C", "SFSS"}, {"B", "RF"}};
        QCOMPARE(run(file(body, {}, 3), 4, leaves), "C A B =R | C B! =F | C A B =F | C B =R"s);
        QCOMPARE(run(file(body), 3, leaves), "C A B =R | C B! =F | C B =F"s);
    }

    void theOldestParallelFailsOnlyWhenItsThresholdIsOutOfReach() {
        QCOMPARE(run(file("<Parallel threshold=`1`><A/><B/></Parallel>", {}, 3), 1, {{"A", "F"}, {"B", "S"}}),
                 "A B =S"s);
    }

    void anImportedTreePlaysInTheSandbox() {
        const Checked<Imported> imported = importText(file("<Sequence><Script code=`n := 7`/><A/></Sequence>"));
        auto recording = debug::Recording::start(imported->project, {}, {.breakpoints = {{"n == 7"}}});
        QVERIFY(recording);
        QCOMPARE(recording->extend().hits.size(), 1U);
    }

    void formatThreeHasItsOwnSpellings() {
        QCOMPARE(run(file("<RetryUntilSuccesful num_attempts=`2`><Parallel success_threshold=`1` failure_threshold=`2`>"
                          "<A/><B/></Parallel></RetryUntilSuccesful>",
                          {}, 3),
                     1, {{"A", "FS"}, {"B", "F"}}),
                 "A B A =S"s);
        const std::string sub = tree(
            "Sub",
            "<BlackboardCheckInt value_A=`${in}` value_B=`4` return_on_mismatch=`FAILURE`><A/></BlackboardCheckInt>");
        for (const char* call :
             {"<SubTree ID=`Sub` in=`out`/>", "<SubTreePlus ID=`Sub` in=`4`/>", "<SubTreePlus ID=`Sub` in=`{out}`/>"})
            QCOMPARE(run(file("<Sequence><SetBlackboard output_key=`out` value=`4`/>"s + call + "</Sequence>", sub, 3)),
                     "A =S"s);
        for (const char* call :
             {"<SubTree ID=`Sub` __shared_blackboard=`true`/>", "<SubTreePlus ID=`Sub` __autoremap=`1`/>"})
            QCOMPARE(run(file("<Sequence><SetBlackboard output_key=`in` value=`4`/>"s + call + "</Sequence>", sub, 3)),
                     "A =S"s);
        QCOMPARE(run(file("<SubTree ID=`Sub` in=`4`/>", sub, 3)), "=F"s);
    }

    void aSleepWithoutMsecIsTheGamesOwn() {
        QCOMPARE(run(file("<Sleep/>", {}, 3)), "Sleep =S"s);
        QCOMPARE(run(file("<Sleep/>", "<TreeNodesModel><Action ID=`Sleep`/></TreeNodesModel>")), "Sleep =S"s);
    }

    void conditionsKeepTheirTagsWhateverTheyAre() {
        QCOMPARE(run(file("<Fallback><Condition ID=`Is open?`/><Condition ID=`count`/><Condition ID=`Near` "
                          "to=`3`/></Fallback>"),
                     1, {{"Is open?", "F"}, {"count", "F"}}),
                 "Is open? count Near =S"s);
        QCOMPARE(run(file("<Condition ID=`walls_between`/>",
                          "<TreeNodesModel><Condition ID=`walls_between`/></TreeNodesModel>")),
                 "walls_between =S"s);
    }

    void includesAreRelativeToTheirFileAndALaterTreeWins() {
        const Folder folder;
        folder.write(
            "parts/b.xml",
            "<root><BehaviorTree ID='B'><Old/></BehaviorTree><BehaviorTree ID='C'><Deep/></BehaviorTree></root>");
        folder.write("parts/a.xml", "<root><include path='b.xml'/><BehaviorTree ID='B'><New/></BehaviorTree></root>");
        const auto imported = importFile(folder.write(
            "main.xml", file("<Sequence><SubTree ID=`B`/><C/></Sequence>", "<include path=`parts/a.xml`/>")));
        QCOMPARE(run(imported, 1), "New Deep =S"s);
        QCOMPARE(imported->nodes, 6);
        VERIFY_CONTAINS(messagesOf(imported), "parts/a.xml:1: warning: this tree replaces");

        folder.write("parts/b.xml", "<root>\n<include path='../main.xml'/></root>");
        VERIFY_CONTAINS(messagesOf(importFile(folder.path("main.xml"))), "b.xml:2: error: the includes form a cycle");
    }

    void withoutAMainTreeOneThatNoOtherRunsIsChosen() {
        const auto imported = importText("<root><BehaviorTree ID='Part'><A/></BehaviorTree>"
                                         "<BehaviorTree ID='Whole'><SubTree ID='Part'/></BehaviorTree></root>");
        VERIFY_CONTAINS(messagesOf(imported), "the brain runs 'Whole'");
    }

    void whatHasNoEqualIsAPlaceholderThatKeepsItsXml() {
        const std::pair<const char*, const char*> cases[] = {
            {"<RoundRobin wrap=`true`><A/><B/></RoundRobin>", "only its C++ knows"},
            {"<SubTree ID=`Mian` x=`1`/>", "did you mean 'Main'?"},
            {"<Script code=`s := 'box' .. 1`/>", "builds text"},
            {"<A _post=`s := 'a' + s`/>", "in _post, the script builds text"},
            {"<Script code=`x := (1`/>", "ends too soon"},
            {"<Inverter><A/><B/></Inverter>", "it has 2 children, but takes at most 1"},
            {"<Repeat num_cycles=`often`><A/></Repeat>", "'often' is not a number"},
            {"<Timeout><A/></Timeout>", "needs the attribute 'msec'"}};
        for (const auto& [xml, cause] : cases) {
            const auto imported = importText(file(xml));
            VERIFY_CONTAINS(messagesOf(imported), "tree.xml:2: warning:");
            VERIFY_CONTAINS(messagesOf(imported), cause);
            QCOMPARE(checkProject(imported->project).errorText(), ""s);
            const Graph& graph = imported->project.graphs[0];
            QCOMPARE(graph.find(graph.root)->type, "placeholder"s);
            QVERIFY(static_cast<int>(graph.nodes.size()) >= imported->nodes);
            std::string tag(xml, std::string_view(xml).find_first_of("/>"));
            std::replace(tag.begin(), tag.end(), '`', '"');
            VERIFY_CONTAINS(graph.find(graph.root)->help, tag);
        }
    }

    void commentsDescriptionsAndUnknownAttributesAreKept() {
        const auto imported = importText(
            file("<!-- Why --><Sequence name=`Top` _description=`What` _skipif=`x`><AlwaysSuccess/></Sequence>"));
        const Node& top = imported->project.graphs[0].nodes[0];
        QCOMPARE(top.label, "Top"s);
        QCOMPARE(top.help, "Why\nWhat\n_skipif=\"x\""s);
        VERIFY_CONTAINS(messagesOf(imported), "did you mean '_skipIf'?");
    }

    void everyEncodingGivesTheSameProject() {
        const QString text = "<root>\r\n<BehaviorTree ID='Café'><AlwaysSuccess/></BehaviorTree></root>";
        const std::string utf16(reinterpret_cast<const char*>(text.utf16()), text.size() * 2);
        for (const std::string& bytes :
             {"\xEF\xBB\xBF" + text.toStdString(), "\xFF\xFE" + utf16,
              "<?xml version='1.0' encoding='ISO-8859-1'?>" + text.toLatin1().toStdString()}) {
            const auto imported = importText(bytes);
            QCOMPARE(messagesOf(imported), ""s);
            QCOMPARE(imported->project.graphs[0].name, "Café"s);
        }
    }

    void badFilesAreRefusedWithLineAndCause() {
        std::string deep;
        for (int i = 0; i < 20000; ++i)
            deep += i < 10000 ? "<Inverter>" : "</Inverter>";
        std::string doubling = tree("T40", "<A/>");
        for (int i = 0; i < 40; ++i) {
            const std::string call = "<SubTree ID=`T" + std::to_string(i + 1) + "`/>";
            doubling += tree("T" + std::to_string(i), "<Sequence>"s.append(call).append(call).append("</Sequence>"));
        }
        const std::pair<std::string, const char*> cases[] = {
            {"", "tree.xml:1: error: the file is empty"},
            {"door", "this is not XML"},
            {"<html/>", "it starts with 'html'"},
            {"<root/>", "nothing to import"},
            {"<root BTCPP_format='5'/>", "only 3 and 4"},
            {file("\n<Sequence>"), "tree.xml:3: error: the XML is broken"},
            {file("<A x=`1` x=`2`/>"), "'x' is given twice"},
            {file("<A/>", "<include path=`gone.xml`/>"), "tree.xml:3: error: cannot include 'gone.xml'"},
            {file("<SubTree ID=`B`/>", tree("B", "<SubTree ID=`Main`/>")), "'Main' runs 'B' runs 'Main'"},
            {file(deep), "deeper than the limit of 256"},
            {file("<SubTree ID=`T0`/>", doubling), "limit"}};
        for (const auto& [xml, cause] : cases) {
            const auto imported = importText(xml);
            QVERIFY2(!imported, cause);
            VERIFY_CONTAINS(imported.diagnostics.errorText(), cause);
        }
    }

    void theCommandCountsNodesAndSparesItsInputs() {
        const Folder folder;
        const std::string part = folder.write("part.xml", "<root/>");
        const std::string xml = folder.write("tree.xml", file("<A _skipIf=`true`/>", "<include path=`part.xml`/>"));
        const Json result = jsonFrom(runProgram("nerve", {"import", xml, "-o", folder.path("p.json"), "--json"}).out);
        QCOMPARE(result["nodes"].asNumber(), 1.0);
        VERIFY_CONTAINS(result["warnings"].items().at(0)["where"].asText(), "tree.xml:2");
        QCOMPARE(runProgram("nerve", {"import", xml, "-o", xml}).status, 1);
        QCOMPARE(runProgram("nerve", {"import", xml, "-o", part}).status, 1);
        QCOMPARE(contentsOf(part), "<root/>"s);
        QCOMPARE(runProgram("nerve", {"import", xml}).status, 2);
    }

    void dryRunTakesAHandWrittenProjectAndExplainsBadLeaves() {
        const Folder folder;
        const std::string project = folder.write("p.json", writeProject(projectFrom(R"(
            `vocabulary`: {`actions`: [{`name`: `open`}], `queries`: [{`name`: `near`, `stand_in`: true}]},
            `graphs`: [{`name`: `main`, `root`: `a`, `nodes`: [{`id`: `a`, `type`: `sequence`, `children`: [`b`, `c`]},
                {`id`: `b`, `type`: `condition`, `test`: `near() and time != 10`},
                {`id`: `c`, `type`: `action`, `action`: `open`}]}])")));
        const auto dryRun = [&](const std::string& leaves) {
            return runProgram(
                "nerve", {"dry-run", project, "--leaves", folder.write("l.json", leaves), "--ticks", "3", "--dt", "5"});
        };
        const std::string expected =
            "tick  status   ticked\n0     running  near, open\n1     success  open\n2     failure  near\n";
        QCOMPARE(dryRun(R"({"open": "RS"})").out, expected);
        QCOMPARE(dryRun(R"({"name": "a whole trace", "leaves": {"open": "RS"}})").out, expected);
        VERIFY_CONTAINS(dryRun(R"({"opem": "S"})").err, "did you mean 'open'?");
        const std::pair<const char*, const char*> cases[] = {{"[]", "an object such as"},
                                                             {"{", "l.json:1"},
                                                             {R"({"open": ""})", "letters S, F and R"},
                                                             {R"({"open": "SX"})", "not 'SX'"},
                                                             {R"({"open": 1})", "not a number"},
                                                             {R"({"near": "R"})", "cannot be running"}};
        for (const auto& [leaves, cause] : cases) {
            const Finished finished = dryRun(leaves);
            QVERIFY(finished.status == 1 && finished.out.empty());
            VERIFY_CONTAINS(finished.err, cause);
        }
    }
};

NERVE_TEST(ImportTest)
#include "import_test.moc"
