// Searching, finding usages, renaming everywhere, and the quick fixes of the problems list.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/document/quick_fixes.h"
#include "widgets/window/project_files.h"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QTest>
#include <QTextEdit>
#include <QTreeWidget>

namespace nerve::test {
namespace {

// A ` stands for a double quote.
QByteArray fileOf(QString members) {
    return (R"({"format": "nerve-project", "version": 1, )" + members.replace('`', '"') + "}").toUtf8();
}

Project projectOf(const QString& members) {
    return readProject(fileOf(members).toStdString()).value.value();
}

// A tree that runs a subtree twice, under these names of the subtree, its port and a variable.
QString patrolling(const char* graph = "patrol", const char* port = "pace", const char* variable = "alarm") {
    return QString(R"(`variables`: [{`name`: `%3`, `default`: 0}], `graphs`: [
        {`name`: `main`, `root`: `top`, `nodes`: [{`id`: `top`, `type`: `sequence`, `children`: [`test`, `slow`, `fast`]},
            {`id`: `test`, `type`: `condition`, `label`: `Worried?`, `test`: `time > 1 and %3 > 2`},
            {`id`: `slow`, `type`: `subtree`, `graph`: `%1`, `ports`: {`%2`: `%3 + 1`}},
            {`id`: `fast`, `type`: `subtree`, `graph`: `%1`, `ports`: {`%2`: `7`}}]},
        {`name`: `%1`, `ports`: [{`name`: `%2`}], `root`: `rest`, `nodes`: [{`id`: `rest`, `type`: `wait`, `duration`: `%2 * 2`}]}],
        `brains`: [{`name`: `mind`, `graphs`: [`main`]}], `kinds`: [{`name`: `guard`, `brain`: `mind`}])")
        .arg(graph, port, variable);
}

// One node as the whole of a brain's graph.
QString withNode(const QString& node, const QString& more = {}) {
    return more + "`graphs`: [{`name`: `main`, `root`: `n`, `nodes`: [{`id`: `n`, " + node +
           "}]}], `brains`: [{`name`: `mind`, `graphs`: [`main`]}]";
}

QString withTest(const QString& test, const QString& more = {}) {
    return withNode("`type`: `condition`, `test`: `" + test + "`", more);
}

class Editor : public EditorDriver {
public:
    explicit Editor(const QString& members = patrolling()) {
        window().files().open(write("main.nerve.json", fileOf(members)));
    }

    std::string text() { return writeProject(project()); }
    const Place& place() { return workspace().selection().place(); }
    int steps() { return workspace().document().undoStack().count(); }
    void renameTo(const QString& name) {
        press(Qt::Key_F2);
        type(name);
        press(Qt::Key_Return);
    }
    QStringList results(int column) {
        QStringList texts;
        const auto& list = find<QTreeWidget>("searchResults");
        for (int row = 0; list.isVisible() && row < list.topLevelItemCount(); ++row)
            texts << list.topLevelItem(row)->text(column);
        return texts;
    }
};

} // namespace

class FindingTest : public QObject {
    Q_OBJECT

private slots:
    void aSearchIsSteppedThroughByKeysAndEnterGoesToTheField() {
        Editor editor;
        editor.press(Qt::Key_F, Qt::ControlModifier);
        editor.type("PACE");
        QCOMPARE(editor.results(0), QStringList({"pace", "pace * 2"}));
        editor.press(Qt::Key_Up);
        QCOMPARE(editor.workspace().selection().graph(), "patrol");
        QCOMPARE(editor.workspace().selection().node(), "rest");
        QVERIFY(editor.find("searchText").hasFocus());
        editor.press(Qt::Key_Return);
        QTRY_VERIFY(editor.find("field:duration").hasFocus());
        editor.press(Qt::Key_F3);
        QCOMPARE(editor.place().part, "port");

        editor.press(Qt::Key_F, Qt::ControlModifier);
        editor.type("worr");
        editor.clickRow("searchResults", "Worried?");
        QCOMPARE(editor.workspace().selection().node(), "test");
        editor.press(Qt::Key_F, Qt::ControlModifier);
        editor.type("zebra");
        QVERIFY(editor.results(0).isEmpty() && editor.find("searchHint").isVisible());
    }

    void theUsagesOfTheNameAtTheCursorAreListedAndFollowEdits() {
        Editor editor;
        editor.clickNode("test");
        editor.fill("test", "time > 1 and alarm > alarm");
        editor.press(Qt::Key_F12, Qt::ShiftModifier);
        QCOMPARE(editor.results(1), QStringList({"variable alarm", "main › Worried? › test", "main › Worried? › test",
                                                 "main › patrol › ports.pace"}));
        editor.press(Qt::Key_End);
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.workspace().selection().node(), "slow");
        editor.fill("ports.pace", "1");
        QTRY_COMPARE(editor.results(1).size(), 3);
    }

    void renamingASubtreeAPortOrAVariableKeepsItsUsersAndTheirValues() {
        Editor editor;
        const std::string original = editor.text();
        editor.clickNode("slow");
        editor.renameTo("rounds");
        QCOMPARE(editor.text(), writeProject(projectOf(patrolling("rounds"))));
        QVERIFY(editor.canvas().hasFocus() && editor.workspace().selection().node() == "slow");

        editor.press(Qt::Key_F2);
        editor.press(Qt::Key_Down);
        editor.type("tempo");
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.text(), writeProject(projectOf(patrolling("rounds", "tempo"))));

        editor.clickRow("outline", "Variables");
        editor.clickRow("outline", "alarm");
        editor.renameTo("fright");
        QCOMPARE(editor.text(), writeProject(projectOf(patrolling("rounds", "tempo", "fright"))));
        QCOMPARE(editor.place().item, "fright");
        QVERIFY(editor.workspace().document().problems().empty());

        for (int step = 0; step < 3; ++step)
            editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.text(), original);
        QTRY_COMPARE(editor.results(0).value(0), "alarm");
    }

    void aPortIsEditedAndRenamedFromItsFormAndItsUsersKeepTheirValues() {
        Editor editor;
        editor.workspace().selection().select({"graph", "patrol", "port", "pace"});
        editor.fill("port1.default", "3");
        editor.renameTo("tempo");
        const QString expected =
            patrolling("patrol", "tempo").replace("{`name`: `tempo`}", "{`name`: `tempo`, `default`: 3}");
        QCOMPARE(editor.text(), writeProject(projectOf(expected)));
    }

    void aRefusalIsShownBesideTheNameAndChangesNothing() {
        Editor editor;
        editor.clickRow("outline", "patrol");
        editor.renameTo("main");
        QVERIFY(editor.find<QLabel>("renameRefusal").text().contains("'main' is taken"));
        QVERIFY(editor.find("renameRefusal").isVisible() && editor.find("newName").hasFocus());
        QCOMPARE(editor.steps(), 0);
        editor.type("2");
        QVERIFY(!editor.find("renameRefusal").isVisible());
        editor.click("renameButton");
        QCOMPARE(editor.workspace().selection().graph(), "main2");
        editor.press(Qt::Key_F2);
        editor.type("other");
        editor.press(Qt::Key_Escape);
        QVERIFY(editor.find("outline").hasFocus() && editor.steps() == 1);
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.place(), Place({"graph", "patrol"}));
    }

    void theReasonUnderTheCursorIsRenamedWithItsUses() {
        Editor editor;
        const auto barking = [](const QString& reason) {
            return projectOf(
                withTest("failure_reason == " + reason,
                         "`vocabulary`: {`actions`: [{`name`: `bark`, `reasons`: [`hoarse`, `" + reason + "`]}]}, "));
        };
        editor.workspace().document().reset(barking("asleep"), "a.nerve.json");
        editor.workspace().selection().select({"action", "bark"});
        editor.click("field:reasons");
        editor.press(Qt::Key_End);
        editor.renameTo("dozing");
        QCOMPARE(editor.text(), writeProject(barking("dozing")));
    }

    void aNodeWithALabelOrThatNamesNothingHasItsLabelRenamed() {
        Editor editor;
        for (const char* id : {"test", "top"}) {
            editor.clickNode(id);
            editor.renameTo("On edge");
            QCOMPARE(editor.node("main", id)->label, "On edge");
        }
    }

    void aRenameAndAFixReachIntoAnIncludedFile() {
        Editor editor;
        editor.write("library.nerve.json", fileOf(patrolling().replace("time", "tiem")));
        editor.window().files().open(
            editor.write("game.nerve.json", fileOf(R"(`includes`: [{`file`: `library.nerve.json`, `as`: `lib`}],
            `brains`: [{`name`: `own`, `graphs`: [`lib_patrol`]}])")));
        editor.press(Qt::Key_Period, Qt::ControlModifier);
        QTest::keyClick(&editor.find<QMenu>("fixMenu"), Qt::Key_Return);
        editor.clickRow("outline", "lib_patrol");
        editor.renameTo("rounds");
        QCOMPARE(writeProject(editor.workspace().document().files().at(1).project),
                 writeProject(projectOf(patrolling("rounds"))));
        QCOMPARE(findNamed(editor.project().brains, "own")->graphs.at(0), "lib_rounds");
    }

    void aFixIsChosenByMouseOrByKeysAndIsOneStep() {
        Editor editor(patrolling().replace("and alarm", "and alarn"));
        const std::string broken = editor.text();
        editor.press(Qt::Key_Period, Qt::ControlModifier);
        QTest::keyClick(&editor.find<QMenu>("fixMenu"), Qt::Key_Return);
        QCOMPARE(editor.text(), writeProject(projectOf(patrolling())));
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.text(), broken);

        auto& list = editor.find<QTreeWidget>("problemList");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(list.model()->index(0, 2)).center());
        auto& menu = editor.find<QMenu>("fixMenu");
        QCOMPARE(menu.actions().at(2)->text(), "Declare the parameter 'alarn' (number)");
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().at(2)).center());
        QVERIFY(editor.workspace().document().problems().empty() && editor.steps() == 1);
        QCOMPARE(editor.place(), Place({"parameter", "alarn"}).at("value"));
    }

    void eachFixRemovesItsProblem_data() {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("written"); // a piece of the file afterwards
        QTest::addColumn<int>("left");        // problems
        const auto row = [](const char* title, const QString& members, QString written, int left = 0) {
            QTest::newRow(title) << members << written.replace('`', '"') << left;
        };
        const QString moods = "`vocabulary`: {`enumerations`: [{`name`: `Mood`, `members`: [`calm`]}]}, ";
        const QString mood = moods + "`variables`: [{`name`: `mood`, `type`: `Mood`}], ";
        const QString bark = "`vocabulary`: {`actions`: [{`name`: `bark`}]}, ";
        const QString crowd = "`assessments`: [{`name`: `crowd`, `summaries`: [{`name`: `size`, `value`: `1`}]}], ";
        const QString yard =
            "`kinds`: [{`name`: `dog`}], `scenarios`: [{`name`: `yard`, `map`: [`#...`], `%1`: [{`name`: `a`, %2}]}]";
        const QString two = withNode(
            "`type`: `sequence`, `children`: [`a`]}, {`id`: `a`, `type`: `succeed`}, {`id`: `b`, `type`: `fail`");
        row("Change 'tiem' to 'time'", withTest("tiem > 1 or tiem < 0"), "time > 1 or time < 0");
        row("Change 'clam' to 'calm'", withTest("mood == clam", mood), "mood == calm");
        row("Change 'distance' to 'h.distance'", withTest("any(h in hostiles, distance < 2)"), "h.distance < 2");
        row("Change 'brak' to 'bark'", withNode("`type`: `action`, `action`: `brak`", bark), "`action`: `bark`");
        row("Change 'suceed' to 'succeed'", withNode("`type`: `suceed`"), "`type`: `succeed`");
        row("Change 'gaurd' to 'guard'", withNode("`type`: `fail`, `gaurd`: `true`"), "`guard`: `true`");
        row("Change 'cat' to 'dog'", yard.arg("items", "`kind`: `cat`, `at`: [1, 0]"), "`kind`: `dog`");
        row("Write '=='", withTest("time = 1"), "time == 1");
        row("Write 'and'", withTest("alive&alive"), "alive and alive");
        row("Write 0.25",
            withNode("`type`: `chance`, `probability`: 25, `children`: [`a`]}, {`id`: `a`, `type`: `fail`"), "0.25");
        row("Declare the variable 'fear' (number)", withTest("fear > 1"), "`name`: `fear`");
        row("Declare the variable 'afraid' (bool)", withTest("afraid and unheard_of"), "`type`: `bool`", 1);
        row("Declare the variable 'seen' (bool)", withNode("`type`: `set`, `do`: `seen = true`"), "`type`: `bool`");
        row("Declare the variable 'home' (vector)", withTest("distance(position, home) > 1"), "`type`: `vector`");
        row("Declare the variable 'temper' (Mood)", withNode("`type`: `set`, `do`: `temper = calm`", moods),
            "`type`: `Mood`");
        row("Declare the parameter 'reach' (number)", withTest("time > reach"), "`value`: 1");
        row("Declare the attribute 'rank' (number)", withTest("any(hostiles, it.rank > 1)"), "`name`: `rank`");
        row("Declare the sandbox's attribute 'health'", withTest("health < 30"), "`default`: 100");
        row("Declare the sandbox's action 'wander'", withNode("`type`: `action`, `action`: `wander`"),
            "`name`: `speed`");
        row("Declare the sandbox's query 'can_escape'", withTest("can_escape(3)"), "`name`: `can_escape`");
        row("Declare the action 'howl'", withNode("`type`: `action`, `action`: `howl`"), "`stand_in`");
        row("Declare the event 'shout'", withNode("`type`: `emit`, `event`: `shout`"), "`events`");
        row("Declare the brain 'wits'", "`kinds`: [{`name`: `k`, `brain`: `wits`}]", "`name`: `wits`", 1);
        row("Declare the kind 'bone'", yard.arg("items", "`kind`: `bone`, `at`: [1, 0]"), "`name`: `bone`");
        row("Declare the team 'reds'", yard.arg("agents", "`kind`: `dog`, `team`: `reds`, `at`: [1, 0]"),
            "`name`: `reds`");
        row("Add 'angry' to the enumeration 'Mood'", withTest("mood == angry", mood), "[`calm`, `angry`]");
        row("Add a tree 'hunt'", withNode("`type`: `subtree`, `graph`: `hunt`"), "`name`: `hunt`", 1);
        row("Give the brain 'mind' the assessment 'crowd'", withTest("crowd.size > 1", crowd),
            "`assessments`: [`crowd`]");
        row("Add the assessment 'threat' from the preset 'kill-rate'", withTest("threat.emergency"),
            "`assessments`: [`threat`]");
        row("Give 'bark' the parameter 'loud' (bool)",
            withNode("`type`: `action`, `action`: `bark`, `arguments`: {`loud`: `true`}", bark), "`name`: `loud`");
        row("Give 'patrol' the port 'haste' (number)", patrolling().replace("`pace`: `7`", "`haste`: `7`"),
            "`name`: `haste`");
        row("Remove 'gone' from here",
            withNode("`type`: `sequence`, `children`: [`gone`, `a`]}, {`id`: `a`, `type`: `fail`"),
            "`children`: [`a`]");
        row("Connect it to the root", two, "`children`: [`a`, `b`]");
        row("Delete the node", two, "`children`: [`a`]");
        row("Add a node 'Wait' below it", withNode("`type`: `sequence`"), "`type`: `wait`");
        row("Make 'Fail' the root", "`graphs`: [{`name`: `g`, `nodes`: [{`id`: `n`, `type`: `fail`}]}]", "`root`: `n`");
        row("Let the brain 'mind' run it", withTest("true").replace("[`main`]", "[]"), "`graphs`: [`main`]");
        row("Give it a stand-in", bark + yard.arg("items", "`kind`: `dog`, `at`: [1, 0]"), "`stand_in`");
        row("Give it the sandbox's parameters",
            QString(bark).replace("bark", "move_to") + yard.arg("items", "`kind`: `dog`, `at`: [1, 0]"),
            "`name`: `place`");
        row("Move it to the nearest free tile", yard.arg("agents", "`kind`: `dog`, `at`: [0, 0]"), "`at`: [1, 0]");
        row("Write 'or'", withTest("alive OR alive"), "alive or alive");
        row("Change 'slef' to 'self'", withNode("`type`: `fail`, `guard`: `alive`, `guard_aborts`: `slef`"), "`self`");
        row("Clear 'guard_aborts'", withNode("`type`: `fail`, `guard_aborts`: `self`"), "`type`: `fail`}");
        row("Declare the job 'dig'", withNode("`type`: `post_job`, `job`: `dig`"), "`jobs`", 1);
        row("Declare the mark 'searched'", withNode("`type`: `mark`, `mark`: `searched`, `target`: `self`"), "`marks`");
        row("Declare the flag 'hunting'",
            withNode("`type`: `unlock`, `flag`: `hunting`").replace("`mind`", "`mind`, `director`: true"),
            "`scope`: `world`");
        row("Declare the consideration 'hunger'",
            withNode("`type`: `reasoner`, `children`: [`c`]}, {`id`: `c`, `type`: `choice`, `children`: [`u`, `a`]}, "
                     "{`id`: `a`, `type`: `fail`}, {`id`: `u`, `type`: `use`, `name`: `hunger`"),
            "`id`: `hunger`");
        row("Give 'bark' the output 'echo' (bool)",
            withNode("`type`: `action`, `action`: `bark`, `outputs`: {`echo`: `heard`}",
                     bark + "`variables`: [{`name`: `heard`, `type`: `bool`}], "),
            "`name`: `echo`");
        row("Declare the slot 'attack'", withNode("`type`: `slot`, `slot`: `attack`"), "`slots`");
        row("Declare the enumeration 'Rank'", "`variables`: [{`name`: `rank`, `type`: `Rank`}]", "`name`: `Rank`");
        row("Add an empty assessment 'odds'", "`brains`: [{`name`: `b`, `assessments`: [`odds`]}]", "`name`: `odds`");
        row("Declare all that the presets read", "`assessments`: [{`name`: `threat`, `preset`: `kill-rate`}]",
            "`name`: `weapons`");
        row("Delete the graph", withTest("true").replace("[`main`]", "[]"), "`name`: `mind`");
        row("Put it in the team 'reds'",
            "`teams`: [{`name`: `reds`}], `brains`: [{`name`: `b`}], " +
                yard.arg("agents", "`kind`: `dog`, `at`: [1, 0]")
                    .replace("{`name`: `dog`", "{`name`: `dog`, `brain`: `b`"),
            "`team`: `reds`");
        row("Take theirs",
            "`parameters`: [{`name`: `fear`, `value`: 2}], `merge_conflicts`: [{`message`: `both`, `theirs`: 37, "
            "`at`: {`section`: `parameter`, `name`: `fear`, `field`: `value`}}]",
            "`value`: 37");
        row("Mark it as settled, as it is now", "`merge_conflicts`: [{`message`: `first`}, {`message`: `second`}]",
            "`second`", 1);
    }

    void eachFixRemovesItsProblem() {
        QFETCH(QString, members);
        QFETCH(QString, written);
        QFETCH(int, left);
        ui::Document document;
        document.reset(projectOf(members), "a.nerve.json");
        const std::string before = writeProject(document.project());
        QVERIFY(!document.problems().empty());
        const Diagnostic problem = document.problems().list().front();
        QVERIFY2(ui::mayHaveFix(document, problem), problem.message.c_str());
        std::vector<ui::QuickFix> fixes = ui::fixesFor(document, problem);
        QStringList titles;
        for (const ui::QuickFix& fix : fixes)
            titles << fix.title;
        QVERIFY2(titles.contains(QTest::currentDataTag()), qPrintable(titles.join(" | ")));
        document.apply(std::move(fixes[titles.indexOf(QTest::currentDataTag())].command));
        const std::string after = writeProject(document.project());
        QVERIFY2(after.find(written.toStdString()) != std::string::npos, after.c_str());
        QVERIFY2(std::ssize(document.problems().list()) == left, document.problems().errorText().c_str());
        document.undoStack().undo();
        QCOMPARE(writeProject(document.project()), before);
    }

    void noVariableIsOfferedWhereATableIsNeeded() {
        ui::Document document;
        document.reset(projectOf(withTest("any(hostles)")), "a.nerve.json");
        QStringList titles;
        for (const ui::QuickFix& fix : ui::fixesFor(document, document.problems().list().at(0)))
            titles << fix.title;
        QCOMPARE(titles, QStringList{"Change 'hostles' to 'hostiles'"});
    }

    void aFixThatWouldNotHelpIsNotOffered() {
        ui::Document document;
        // An attribute adds no field to a table of the agent's own.
        document.reset(projectOf(withTest("any(b in bags, b.weight > 1)", R"(`vocabulary`: {`attributes`: [
            {`name`: `bags`, `type`: `table`, `capacity`: 1, `fields`: [{`name`: `size`}]}]}, )")),
                       "a.nerve.json");
        const std::vector<ui::QuickFix> fixes = ui::fixesFor(document, document.problems().list().at(0));
        QCOMPARE(fixes.size(), 1U);
        QCOMPARE(fixes[0].title, "Change 'weight' to 'size'");
    }
};

NERVE_TEST(FindingTest)

} // namespace nerve::test

#include "finding_test.moc"
