// The inspector on presets and what they bring, and on the settings of senses and scenarios.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"

#include <QLabel>
#include <QTest>
#include <QTreeWidget>

#include <algorithm>

namespace nerve::test {

class PresetPagesTest : public QObject {
    Q_OBJECT
private slots:
    void switchingAPresetIsOneStepToUndo() {
        EditorDriver editor;
        const std::string before = writeProject(editor.project());
        editor.clickRow("outline", "threat");
        QVERIFY(editor.find("field:column.ottk").isVisible());
        editor.choose("field:preset", "loss-averse");
        QCOMPARE(findNamed(editor.project().assessments, "threat")->preset, "loss-averse");
        QVERIFY(editor.find("field:summary.their_total").isVisible());
        // The example's tests use columns of the old preset, which must not keep it from running.
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QVERIFY2(editor.playhead().hasBegun(), qPrintable(editor.banner()));
        QCOMPARE(editor.find<QTreeWidget>("assessmentTable").headerItem()->text(1), "ttkm");
        QCOMPARE(editor.workspace().document().undoStack().count(), 1);
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(writeProject(editor.project()), before);
        QVERIFY(editor.find("field:column.ottk").isVisible());
    }

    void aHelpersFormulaCanBeOverridden() {
        EditorDriver editor;
        const std::string before = writeProject(editor.project());
        editor.clickRow("outline", "duel");
        editor.fill("column.ttkm", "123");
        editor.choose("scenario", "standoff");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        const auto& table = editor.find<QTreeWidget>("assessmentTable");
        QCOMPARE(table.headerItem()->text(2), "ttkm");
        QCOMPARE(table.topLevelItem(0)->text(2), "123");
        editor.click("field:column.ttkm.revert");
        QVERIFY(findNamed(editor.project().assessments, "duel")->columns.empty());
        editor.workspace().document().undoStack().setIndex(0);
        QCOMPARE(writeProject(editor.project()), before);
    }

    void aPresetsEnumerationIsChosenFromAListAndItsVariableIsListed() {
        EditorDriver editor;
        editor.choose("field:closure", "mutual");
        QCOMPARE(findNamed(editor.project().parameters, "closure")->value.asText(), "mutual");
        QVERIFY2(!editor.workspace().document().problems().hasErrors(), qPrintable(editor.banner()));

        Project project;
        project.assessments = {{"morale", "morale"}};
        editor.workspace().document().reset(project, "morale.nerve.json");
        editor.clickRow("outline", "Variables");
        const QList<QLabel*> labels = editor.find("inspector").findChildren<QLabel*>();
        QVERIFY(std::any_of(labels.begin(), labels.end(),
                            [](const QLabel* label) { return label->text() == "at_will, run_away, hold_the_line"; }));
    }

    void dwellHearingTurnsAndEntryReachTheRun() {
        EditorDriver editor;
        editor.clickRow("outline", "companion");
        editor.fill("cone1.dwell", "2");
        editor.fill("hearing", "0.5");
        QCOMPARE(editor.project().brains.front().senses.hearing, "0.5");
        editor.clickRow("outline", "road");
        editor.choose("field:turns", "by speed");
        editor.workspace().selection().select({"scenario", "road", "agent", "pike2"});
        editor.fill("enters", "4");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QVERIFY(editor.playhead().info().bySpeed);
        QCOMPARE(editor.workspace().mind()->cones.front().dwell, 2.0);
        QVERIFY(!editor.playhead().frame().entities[indexOfNamed(editor.playhead().info().entities, "pike2")].present);
    }
};

NERVE_TEST(PresetPagesTest)

} // namespace nerve::test

#include "preset_pages_test.moc"
