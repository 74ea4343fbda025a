// The newcomer's way through the editor, and its agreement with the command line.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/inspector/text_field.h"
#include "widgets/plots/plots_panel.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QProcess>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {
namespace {

using Ids = std::vector<std::string>;

// The danger in the threat table's last row.
double totalDanger(EditorDriver& editor) {
    const auto& table = editor.find<QTreeWidget>("assessmentTable");
    for (int column = 0; column < table.columnCount(); ++column)
        if (table.headerItem()->text(column) == "danger")
            return table.topLevelItem(table.topLevelItemCount() - 1)->text(column).toDouble();
    return qQNaN();
}

} // namespace

class WalkthroughTest : public QObject {
    Q_OBJECT
private slots:
    void aNewcomerEditsRunsStopsAtTheEmergencyAndRaisesTheThreshold() {
        EditorDriver editor;
        QCOMPARE(editor.workspace().selection().graph(), "main");
        QVERIFY(!editor.face("pick_weapon").scores.empty());

        // 1. Add a node from the palette and wire it.
        editor.click("paletteSearch");
        editor.type("cond");
        editor.press(Qt::Key_Return);
        QVERIFY(editor.face("condition1").isLoose);
        editor.wire("fight", "condition1");
        editor.press(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(editor.node("main", "fight")->children, (Ids{"has_target", "condition1", "pick_weapon"}));
        QCOMPARE(editor.face("condition1").order, 2);

        // A mistake shows while typing, at its column.
        editor.fill("test", "0 < helth");
        const auto& test = editor.find<ui::TextField>("field:test");
        QCOMPARE(test.extraSelections().size(), 1);
        QCOMPARE(test.extraSelections().front().cursor.selectedText(), "helth");
        QVERIFY(editor.find("message:test").isVisible());
        QVERIFY(editor.find<QLabel>("message:test").text().contains("'health'"));
        QVERIFY(editor.face("condition1").problem == Severity::error);
        QVERIFY(editor.banner().startsWith("Cannot run"));
        editor.fill("test", "0 < health");
        QVERIFY(!editor.find("message:test").isVisible());
        QVERIFY(!editor.face("condition1").problem);

        // Change a consideration, undo and redo.
        editor.doubleClickNode("pick_weapon");
        QCOMPARE(editor.workspace().selection().graph(), "weapon");
        editor.clickNode("room");
        const std::string before = writeProject(editor.project());
        editor.fill("multiplier", "0.9");
        const std::string after = writeProject(editor.project());
        QCOMPARE(editor.node("weapon", "room")->settings["multiplier"].asText(), "0.9");
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(writeProject(editor.project()), before);
        QVERIFY(editor.find<ui::TextField>("field:multiplier").text() != "0.9");
        editor.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(writeProject(editor.project()), after);

        // Save, which asks where because the example is bundled, and reopen.
        const QString file = editor.path("mine.nerve.json");
        editor.answerWithPath(file);
        editor.press(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(bytesOf(file).toStdString(), after);
        QVERIFY(!editor.window().isWindowModified());
        editor.press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!editor.node("main", "condition1"));
        editor.answerWithPath(file);
        editor.press(Qt::Key_O, Qt::ControlModifier);
        QCOMPARE(writeProject(editor.project()), after);
        QCOMPARE(editor.face("condition1").detail, "0 < health");

        // 2 and 3. Play; the run stops by itself and says whose emergency it is.
        editor.choose("speed", "16×");
        editor.click("playButton");
        QVERIFY(editor.playhead().isMoving());
        QVERIFY(editor.settle());
        const int stop = editor.playhead().tick();
        const QString agent = QString::fromStdString(editor.workspace().selection().agent());
        QVERIFY(stop > 5);
        QVERIFY2(editor.banner().startsWith(QString("Paused at tick %1: %2 entered an emergency").arg(stop).arg(agent)),
                 qPrintable(editor.banner()));
        QVERIFY(editor.banner().contains("0.75"));
        QVERIFY(editor.face("in_danger").result == debug::NodeResult::success);
        QVERIFY(editor.face("fight").result != debug::NodeResult::running);
        QVERIFY(totalDanger(editor) >= 0.75);
        const auto& plots = editor.find<ui::PlotsPanel>("plots");
        QCOMPARE(plots.hint(), "");
        QCOMPARE(plots.view().data().charts.at(0).lines.size(), 4U);
        QVERIFY(!plots.view().data().charts.at(1).lines.empty());
        QVERIFY(!plots.view().data().charts.at(2).lines.empty());
        QCOMPARE(plots.view().data().charts.at(0).threshold.values.back(), 0.75);
        QCOMPARE(plots.view().data().bands.at(0).spans, (std::vector{std::pair(stop, stop)}));

        // Step back and forward, and drag the playhead: every view follows.
        const QImage arenaAtStop = editor.find("arena").grab().toImage();
        editor.press(Qt::Key_F10, Qt::ShiftModifier);
        QVERIFY(editor.settle());
        QCOMPARE(plots.view().playhead(), stop - 1);
        QVERIFY(editor.face("in_danger").result == debug::NodeResult::failure);
        QVERIFY(totalDanger(editor) <= 0.75);
        QVERIFY(editor.find("arena").grab().toImage() != arenaAtStop);
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QVERIFY(editor.face("in_danger").result == debug::NodeResult::success);
        editor.drag(editor.find("plot"), plots.view().pointAt(stop), plots.view().pointAt(1));
        QVERIFY(editor.settle());
        QCOMPARE(editor.banner().trimmed(), "Paused at tick 1");
        QCOMPARE(plots.view().playhead(), 1);
        QVERIFY(editor.face("in_danger").result == debug::NodeResult::failure);

        // 4. With a higher threshold the emergency comes later or never.
        editor.clickRow("outline", "Parameters");
        editor.fill("threshold", "5");
        QVERIFY(editor.settle());
        QCOMPARE(editor.banner().trimmed(), "Paused at tick 1");
        editor.press(Qt::Key_F5);
        QVERIFY(editor.settle());
        QVERIFY(editor.playhead().tick() > stop);
        QVERIFY(editor.playhead().history().hitsAt(stop).empty());
        QCOMPARE(plots.view().data().charts.at(0).threshold.values.back(), 5.0);
    }

    void theCommandLineStopsWhereTheEditorStops_data() {
        QTest::addColumn<QString>("scenario");
        QTest::addColumn<int>("key");
        QTest::newRow("road, playing") << "road" << static_cast<int>(Qt::Key_F5);
        QTest::newRow("road, continuing") << "road" << static_cast<int>(Qt::Key_F8);
        QTest::newRow("standoff, playing") << "standoff" << static_cast<int>(Qt::Key_F5);
        QTest::newRow("standoff, continuing") << "standoff" << static_cast<int>(Qt::Key_F8);
    }

    void theCommandLineStopsWhereTheEditorStops() {
        QFETCH(QString, scenario);
        QFETCH(int, key);
        QStringList arguments{"run", ambushFile, "--break", "threat.emergency", "--json"};
        EditorDriver editor;
        if (scenario != "road") {
            arguments << "--scenario" << scenario;
            editor.choose("scenario", scenario);
        }
        QProcess command;
        command.start(NERVE_BIN_DIR "/nerve", arguments);
        QVERIFY(command.waitForFinished(120'000));
        const QJsonObject stopped = QJsonDocument::fromJson(command.readAllStandardOutput())["stopped"].toObject();
        QVERIFY(stopped["tick"].isDouble());

        editor.choose("speed", "16×");
        editor.press(static_cast<Qt::Key>(key));
        QVERIFY(editor.settle());
        QCOMPARE(editor.playhead().tick(), stopped["tick"].toInt());
        QCOMPARE(QString::fromStdString(editor.workspace().selection().agent()), stopped["agent"].toString());
    }
};

NERVE_TEST(WalkthroughTest)

} // namespace nerve::test

#include "walkthrough_test.moc"
