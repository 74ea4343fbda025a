#include "core/project/project_file.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// The node with the id "off" is switched off.
Project withOneOff(const std::string& text) {
    Project project = outline(text);
    for (Graph& graph : project.graphs)
        if (Node* node = graph.find("off"))
            node->isOff = true;
    return project;
}

} // namespace

class DisabledTest : public QObject {
    Q_OBJECT

private slots:
    void aBranchThatIsOffIsLeftOut_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("sequence(a b[id=off] c)") << "a c =S";
        QTest::newRow("selector(sequence[id=off](a b) c)") << "c =S";
        QTest::newRow("sequence(a inverter(b[id=off]) c)") << "a c =S";
        QTest::newRow("selector(sequence(a[id=off]) c)") << "c =S";
        QTest::newRow("sequence[id=off](a b)") << "=F";
        QTest::newRow("sequence(a[id=off])") << "=F";
        QTest::newRow("if_then_else(a b[id=off] c)") << "a =S";
        QTest::newRow("sequence(if_then_else(a[id=off] b b) c)") << "c =S";
        QTest::newRow("reasoner(choice[id=off](consideration[base=2] a) choice(consideration[base=1] b))") << "b =S";
        QTest::newRow("reasoner(choice(consideration[base=2] a[id=off]) choice(consideration[base=1] b))") << "b =S";
        QTest::newRow("reasoner(choice(consideration[base=2] consideration[id=off;multiplier=0] a) "
                      "choice(consideration[base=1] b))")
            << "a =S";
    }

    void aBranchThatIsOffIsLeftOut() {
        QFETCH(QString, expected);
        Game game(withOneOff(QTest::currentDataTag()));
        game.scripts = {{"a", "S"}, {"b", "S"}, {"c", "S"}};
        QCOMPARE(game.tick(game.spawn(1)), expected.toStdString());
    }

    void aTransitionToAStateThatIsOffIsNeverTaken() {
        Game game(withOneOff("state_machine(state(transition[to=off;when=true] a) state[id=off](b))"));
        const NerveAgent agent = game.spawn(1);
        QCOMPARE(game.tick(agent), "a =R"s);
        QCOMPARE(game.tick(agent), "a. =R"s);
    }

    void mistakesInABranchThatIsOffStopNothing() {
        const std::string text = "selector(sequence[id=off](condition[test=nonsense] inverter) a)";
        VERIFY_CONTAINS(problemsOf(outline(text)), "nonsense");
        QCOMPARE(problemsOf(withOneOff(text)), ""s);
    }

    void aRulesOwnOffSettingIsAnotherThing() {
        const Checked<Node> node = readNode(R"({"id": "r", "type": "rule", "off": true})");
        QVERIFY(!node->isOff);
        QVERIFY(node->settings["off"].asBool());
        QVERIFY(readNode(R"({"id": "r", "type": "rule", "disabled": true})")->isOff);
    }
};

NERVE_TEST(DisabledTest)

#include "disabled_test.moc"
