// docs/tutorial.md, step by step, by mouse and keys alone. With NERVE_PICTURES naming a folder, it saves that page's
// pictures there.
#include "core/api/include/nerve.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/scenario/map_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QProcess>
#include <QTest>

namespace nerve::test {
namespace {

class Reader : public EditorDriver {
public:
    Reader() { window().resize(1366, 740); }

    ui::MapView& map() { return find<ui::MapView>("map"); }
    void clickTile(Tile tile) { QTest::mouseClick(&map(), Qt::LeftButton, {}, map().pixelOf(tile)); }

    void add(const QString& name) {
        press(Qt::Key_Tab);
        type(name);
        press(Qt::Key_Return);
    }

    void backToCanvas() {
        press(Qt::Key_Escape);
        QVERIFY(canvas().hasFocus());
    }

    void addChoice(const QString& label, const QString& low, const QString& high, const QString& weapon) {
        add("choice");
        fill("label", label);
        backToCanvas();
        add("curve");
        type("min(hostiles, distance)");
        fill("low", low);
        fill("high", high);
        backToCanvas();
        add("attack");
        type("least(hostiles, distance)");
        fill("arguments.weapon", weapon);
        click("field:weapon.guard.add");
        fill("label", "Use the " + weapon);
        backToCanvas();
    }

    void picture(const QString& name) {
        const QString folder = qEnvironmentVariable("NERVE_PICTURES");
        if (folder.isEmpty())
            return;
        // Lets the panels that refresh by a timer catch up.
        QTest::qWait(500);
        QVERIFY(window().grab().save(folder + "/tutorial-" + name + ".png"));
    }

    void buildRoom() {
        press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(project().graphs.empty() && project().vocabulary.actions.empty());
        click("field:scenario.add");
        click("wallToolButton");
        drag(map(), map().pixelOf({12, 5}), map().pixelOf({12, 10}));
        click("agentToolButton");
        QTest::mouseClick(find<QComboBox>("placeKind").lineEdit(), Qt::LeftButton);
        press(Qt::Key_A, Qt::ControlModifier);
        type("guard");
        press(Qt::Key_Return);
        clickTile({3, 3});
        click("routeToolButton");
        for (const Tile stop : {Tile{3, 8}, {8, 8}, {8, 3}, {16, 3}})
            clickTile(stop);
        click("field:opponent.add");
        click("selectToolButton");
        clickTile({3, 3});
        picture("room");
        click("field:to brain guard");
        fill("cone1.half_angle", "180");
        clickTile({3, 3});
        click("field:patrol.add");
    }

    void buildFight() {
        clickNode("root");
        add("reasoner");
        fill("label", "Fight");
        fill("guard", "any(hostiles)");
        backToCanvas();
        press(Qt::Key_Up, Qt::AltModifier);
        addChoice("Shoot", "1", "4", "pistol");
        addChoice("Stab", "4", "1", "knife");
        clickNode("curve1");
        clickTab("run", "Preview");
        picture("fight");
        clickTab("run", "Problems");
    }

    void buildFlight() {
        clickNode("root");
        add("flee");
        type("least(hostiles, distance)");
        fill("label", "Flee");
        fill("guard", "health < 50 and any(hostiles)");
        backToCanvas();
        press(Qt::Key_Up, Qt::AltModifier);
        press(Qt::Key_Up, Qt::AltModifier);
        picture("tree");
    }
};

// What the tutorial says that the guard does, from what he knows.
std::string dueAction(const debug::Mind& mind, double health) {
    if (mind.props.empty() || !mind.props.front().alive)
        return "move_to";
    // The two curves cross halfway between 1 and 4, and the first choice wins a tie.
    return health < 50 ? "flee" : mind.props.front().distance >= 2.5 ? "pistol" : "knife";
}

} // namespace

class TutorialTest : public QObject {
    Q_OBJECT
private slots:
    void aGuardIsBuiltFromAnEmptyProjectRunAndExported() {
        Reader editor;
        editor.buildRoom();
        editor.buildFight();
        editor.buildFlight();
        QCOMPARE(editor.node("guard", "root")->children,
                 (std::vector<std::string>{"action3", "reasoner1", "patrol", "idle"}));
        QCOMPARE(editor.workspace().document().problems().errorText(), "");
        QVERIFY(editor.workspace().document().problems().empty());

        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle() && editor.find("arena").isVisible());
        editor.press(Qt::Key_F5, Qt::ShiftModifier);
        QVERIFY(editor.settle());
        const std::map<std::string, std::string> actions{
            {"walk", "move_to"}, {"action1", "pistol"}, {"action2", "knife"}, {"action3", "flee"}};
        QStringList firsts;
        while (firsts.size() < 4 && !editor.playhead().isAtEnd()) {
            editor.press(Qt::Key_F10);
            QVERIFY(editor.settle() && editor.workspace().mind());
            const std::string due =
                dueAction(*editor.workspace().mind(), editor.playhead().frame().entities.at(0).health);
            for (const auto& [node, action] : actions) {
                const auto result = editor.face(node).result;
                QVERIFY2((result == debug::NodeResult::running || result == debug::NodeResult::success) ==
                             (action == due),
                         qPrintable(QString::fromStdString(node + " while " + due + " is due: ") + editor.banner()));
            }
            if (!firsts.contains(due.c_str())) {
                firsts << due.c_str();
                if (due == "pistol")
                    editor.picture("run");
            }
        }
        QCOMPARE(firsts.join(' '), "move_to pistol knife flee");

        const QString saved = editor.path("guard.nerve.json");
        const QString exported = editor.path("guard.runtime.json");
        editor.answerWithPath(saved);
        editor.press(Qt::Key_S, Qt::ControlModifier);
        editor.answerWithPath(exported);
        editor.click("exportButton");
        QCOMPARE(QProcess::execute(NERVE_BIN_DIR "/nerve", {"check", saved}), 0);
        NerveProgram* program = nullptr;
        QCOMPARE(nerve_program_load_file(qPrintable(exported), &program, nullptr), NERVE_OK);
        nerve_program_destroy(program);
    }
};

NERVE_TEST(TutorialTest)

} // namespace nerve::test

#include "tutorial_test.moc"
