// The curve editor and the preview of a reasoner.
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/theme/panel.h"
#include "widgets/utility/curve_plot.h"
#include "widgets/utility/preview_scores.h"
#include "widgets/utility/score_chart.h"
#include "widgets/window/project_files.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QTreeWidget>
#include <cmath>

namespace nerve::test {
namespace {

class Armoury : public EditorDriver {
public:
    Armoury(const std::string& graph, const std::string& id) {
        if (!window().files().open(NERVE_SOURCE_DIR "/resources/examples/weapons.nerve.json") || !settle())
            qFatal("The example did not open.");
        window().resize(1366, 768);
        workspace().selection().select(ui::nodePlace(graph, id));
    }

    QString label(const QString& name) { return find(name).isVisible() ? find<QLabel>(name).text() : QString(); }
    QString setting(const std::string& name) {
        return QString::fromStdString(settingText(node("legs", "too_far")->settings[name]));
    }
    ui::CurvePlot& plot() { return find<ui::CurvePlot>("curvePlot"); }
    QPoint at(double x, double y) { return plot().positionOf({x, y}).toPoint(); }
    int steps() { return workspace().document().undoStack().index(); }

    void enter(const QString& input, const QString& text) {
        click("value:" + input);
        press(Qt::Key_A, Qt::ControlModifier);
        type(text);
        press(Qt::Key_Return);
    }

    QString score(int choice) {
        const QTreeWidgetItem& item = *find<QTreeWidget>("previewScores").topLevelItem(choice);
        return item.text(0) + " | " + item.text(1) + " | " + item.text(2);
    }
};

} // namespace

class ReasonersTest : public QObject {
    Q_OBJECT
private slots:
    void aDragIsOneStepAndEscTakesItBack() {
        Armoury editor("legs", "too_far");
        const std::string before = writeProject(editor.project());
        editor.drag(editor.plot(), editor.at(0.5, 0.5), editor.at(0.3, 0.5));
        QCOMPARE(editor.setting("x_shift"), "-0.2");
        QCOMPARE(editor.steps(), 1);
        QTest::mousePress(&editor.plot(), Qt::LeftButton, {}, editor.at(0.3, 0.5));
        QTest::mouseMove(&editor.plot(), editor.at(0.8, 0.5));
        QCOMPARE(editor.setting("x_shift"), "0.3");
        editor.press(Qt::Key_Escape);
        QTest::mouseRelease(&editor.plot(), Qt::LeftButton);
        QCOMPARE(editor.setting("x_shift"), "-0.2");
        while (editor.steps() > 0)
            editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(writeProject(editor.project()), before);
    }

    void presetsAndPointsWorkByKeyboard() {
        Armoury editor("legs", "too_far");
        editor.choose("curvePresets", "Falling");
        QCOMPARE(editor.setting("shape") + editor.setting("slope") + " " + editor.setting("y_shift"), "-1 1");
        QCOMPARE(editor.setting("high"), "20");
        editor.choose("curvePresets", "Through points");
        editor.plot().setFocus();
        editor.press(Qt::Key_Space);
        editor.press(Qt::Key_Delete);
        editor.press(Qt::Key_Up, Qt::ShiftModifier);
        editor.press(Qt::Key_Left);
        QCOMPARE(editor.setting("points"), "[[0, 1], [0.49, 0.6], [0.75, 0.25], [1, 0]]");
        QCOMPARE(editor.steps(), 4);
        editor.press(Qt::Key_Insert);
        QCOMPARE(editor.setting("points"), "[[0, 1], [0.49, 0.6], [0.62, 0.425], [0.75, 0.25], [1, 0]]");
        QVERIFY(!editor.workspace().document().problems().hasErrors());
    }

    void inputsGrowToTheRightWhenLowIsAboveHigh() {
        Armoury editor("legs", "too_far");
        editor.choose("curvePresets", "Rising");
        editor.fill("low", "30");
        QVERIFY(editor.at(1, 0).x() < editor.at(0, 0).x());
        QCOMPARE(editor.find<QComboBox>("curvePresets").currentText(), "Falling");
        editor.choose("curvePresets", "Falling S");
        const QPoint middle = editor.at(0.5, 0.5);
        editor.drag(editor.plot(), middle, middle + QPoint((editor.at(0, 0).x() - middle.x()) * 2 / 5, 0));
        // A pixel is worth about a hundredth.
        QVERIFY2(std::abs(editor.setting("x_shift").toDouble() + 0.2) < 0.015, qPrintable(editor.setting("x_shift")));
    }

    void aHandleNeverReplacesAnExpression() {
        Armoury editor("legs", "too_far");
        editor.fill("x_shift", "whim - 0.05");
        editor.drag(editor.plot(), editor.at(0.5, 0.5), editor.at(0.3, 0.5));
        QCOMPARE(editor.setting("x_shift"), "whim - 0.05");
        QVERIFY(editor.label("curveRefusal").contains("whim - 0.05"));
    }

    void theCurveMarksTheInputOfThePreviewAndOfThePlayhead() {
        Armoury editor("legs", "too_near");
        QCOMPARE(editor.label("curveInPreview") + editor.label("curveAtPlayhead"), "");
        editor.click("field:preview");
        // It runs from 5 down to 3.
        editor.enter("aim.distance", "3,5");
        QCOMPARE(editor.label("curveInPreview"), "In the preview: 3.50 gives 0.75");
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        editor.click("previewPlayheadButton");
        const QString atPlayhead = editor.label("curveAtPlayhead");
        QVERIFY2(atPlayhead.startsWith("soldier at tick 0: "), qPrintable(atPlayhead));
        QCOMPARE(editor.label("curveInPreview").section(": ", 1), atPlayhead.section(": ", 1));
        // The edit drops the run, but not the mark.
        editor.choose("curvePresets", "Rising");
        QCOMPARE(editor.label("curveAtPlayhead"), atPlayhead.chopped(1) + "1");
    }

    void slidersGiveScoresVetoesAndTheMargin() {
        Armoury editor("weapon", "rifle");
        editor.clickTab("run", "Preview");
        editor.enter("whim", "0");
        editor.enter("aim.distance", "8");
        QCOMPARE(editor.label("previewVerdict"), "Grenade wins by 0.3 over Rifle.");
        QCOMPARE(editor.score(0), "Rifle | 0.60 | +0.60  ×1  ×1  +0  +0");
        QCOMPARE(editor.score(1), "Pistol | veto | by In its range");
        editor.click("input:indoors");
        QCOMPARE(editor.score(2), "Grenade | veto | by Not indoors");
        QCOMPARE(editor.label("previewVerdict"), "Rifle wins: no other choice is left.");
        editor.choose("previewRunning", "Previous choice: Pistol");
        QCOMPARE(editor.label("previewVerdict"), "Pistol wins by 0.05 over Rifle.");
        editor.find("input:aim.distance").setFocus();
        editor.press(Qt::Key_Home);
        QCOMPARE(editor.label("previewVerdict"), "Knife wins over Pistol by priority.");
        QCOMPARE(editor.steps(), 0);

        const ui::PreviewScores& published = ui::PreviewScores::of(editor.workspace());
        QVERIFY(published.mind("weapon")->scores[3].chosen);
        editor.clickTab("run", "Problems");
        QVERIFY(!published.mind("weapon"));
    }

    void thePreviewFollowsEditsAndSaysWhatStopsIt() {
        Armoury editor("legs", "hold_base");
        editor.clickTab("run", "Preview");
        editor.enter("aim.distance", "17");
        QCOMPARE(editor.label("previewVerdict"), "Advance wins by 0.2 over Hold.");
        editor.fill("value", "0.6 *");
        editor.clickTab("run", "Preview");
        QVERIFY(editor.find<ui::HintedPanel>("preview").hint().contains("mistake in Base"));
        editor.fill("value", "0.6");
        editor.clickTab("run", "Preview");
        QCOMPARE(editor.label("previewVerdict"), "Hold wins by 0.1 over Advance.");
        editor.workspace().selection().select({"graph", "rush"});
        QVERIFY(editor.find<ui::HintedPanel>("preview").hint().startsWith("Open a graph that has a reasoner"));
    }

    void thePlotAndTheMapShowWhoWinsAndSetTheInputs() {
        Armoury editor("weapon", "pick");
        editor.clickTab("run", "Preview");
        editor.clickTab("preview", "Plot");
        auto& chart = editor.find<ui::ScoreChart>("previewChart");
        const auto at = [&](double distance, double up) {
            return chart.area().bottomLeft() +
                   QPointF(chart.area().width() * distance / 20, -chart.area().height() * up);
        };
        QVERIFY(chart.area().width() > 200 && chart.area().height() > 80);
        QStringList winners;
        for (const double distance : {1, 3, 6, 12, 18})
            winners << chart.describe(at(distance, 0.5)).section(": ", 1);
        QCOMPARE(winners.join(", "), "Knife, Pistol, Grenade, Rifle, no choice");
        editor.clickTab("preview", "Map");
        editor.choose("previewUpwards", "indoors");
        QCOMPARE(chart.describe(at(6, 0.25)), "At 6, false: Grenade");
        QCOMPARE(chart.describe(at(6, 0.75)), "At 6, true: Pistol");
        QTest::mouseClick(&chart, Qt::LeftButton, {}, at(6, 0.75).toPoint());
        QCOMPARE(editor.find<QLineEdit>("value:aim.distance").text(), "6");
        QVERIFY(editor.label("previewVerdict").startsWith("Pistol wins"));
    }
};

NERVE_TEST(ReasonersTest)

} // namespace nerve::test

#include "reasoners_test.moc"
