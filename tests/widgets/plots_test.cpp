// Choosing what is plotted, and writing it to an image from the window and from the command line.
#include "core/base/text.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/window/project_files.h"

#include <QFile>
#include <QMenu>
#include <QProcess>
#include <QTest>

namespace nerve::test {
namespace {

const ui::ChartData& plotted(EditorDriver& editor) {
    return editor.find<ui::PlotsPanel>("plots").view().data();
}

QStringList chartNames(EditorDriver& editor) {
    QStringList names;
    for (const ui::Chart& chart : plotted(editor).charts)
        names << (chart.source + ' ' + chart.title).trimmed();
    return names;
}

// Clicks an entry of the Series menu, or of one of its submenus.
void clickSeries(EditorDriver& editor, const QString& entry) {
    auto& menu = editor.find<QMenu>("seriesMenu");
    bool clicked = false;
    // The button does not return until its menu has closed.
    QTimer::singleShot(0, &menu, [&] {
        if (auto* action = menu.findChild<QAction*>(entry)) {
            auto* owner = qobject_cast<QMenu*>(action->parent());
            if (owner != &menu)
                QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(owner->menuAction()).center());
            clicked = QTest::qWaitFor([owner] { return owner->isVisible(); });
            QTest::mouseClick(owner, Qt::LeftButton, {}, owner->actionGeometry(action).center());
            owner->close();
        }
        menu.close();
    });
    QTest::mouseClick(editor.window().findChild<QWidget*>("seriesButton"), Qt::LeftButton);
    QVERIFY2(clicked, qPrintable(entry));
    QVERIFY(editor.settle());
}

struct Finished {
    int status = -1;
    QString errors;
};

Finished plotAmbush(const QStringList& options) {
    QProcess command;
    // As on a server.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"})
        environment.remove(name);
    command.setProcessEnvironment(environment);
    command.start(NERVE_BIN_DIR "/nerve-editor", QStringList{ambushFile} + options);
    if (!command.waitForFinished(120'000) || command.exitStatus() != QProcess::NormalExit)
        return {};
    return {command.exitCode(), command.readAllStandardError()};
}

} // namespace

class PlotsTest : public QObject {
    Q_OBJECT
private slots:
    void aProjectWithoutAUsualModelPlotsItsOwnSummaries() {
        EditorDriver editor;
        QVERIFY(editor.window().files().open(":/examples/village.nerve.json"));
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QCOMPARE(chartNames(editor), QStringList({"needs", "health"}));
    }

    void aSecondModelIsPlottedBesideTheFirstWithItsPast() {
        EditorDriver editor;
        Project project = editor.project();
        project.assessments.push_back({"second", "time-to-kill"});
        project.brains.front().assessments.emplace_back("second");
        editor.workspace().document().reset(project, "two.nerve.json");
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        const int stop = editor.playhead().tick();
        editor.press(Qt::Key_F10, Qt::ShiftModifier);
        QVERIFY(editor.settle());
        QCOMPARE(chartNames(editor), (QStringList{"threat danger", "threat priority", "salience salience"}));

        clickSeries(editor, "series:salience");
        clickSeries(editor, "series:second.danger");
        clickSeries(editor, "series:second.emergency");
        clickSeries(editor, "series:threat.rows.danger");
        QCOMPARE(chartNames(editor),
                 (QStringList{"threat danger", "threat priority", "second danger", "threat danger"}));
        QCOMPARE(editor.playhead().tick(), stop - 1);
        const ui::ChartData& data = plotted(editor);
        QCOMPARE(data.charts[2].lines.at(0).ticks.front(), 0.0);
        QCOMPARE(data.charts[2].lines.at(0).ticks.back(), stop);
        // That model does not go by the threshold.
        QVERIFY(data.charts[2].threshold.values.empty());
        QVERIFY(data.charts[3].kind == ui::Chart::Lines::rows);
        QCOMPARE(data.bands.at(1).name, "second.emergency");

        clickSeries(editor, "noSeries");
        QVERIFY(editor.find<ui::PlotsPanel>("plots").hint().contains("Series"));
        clickSeries(editor, "defaultSeries");
        QCOMPARE(chartNames(editor).size(), 3);
    }

    void eachExampleOpensWithTheSeriesOfItsModel() {
        EditorDriver editor;
        QVERIFY(editor.window().files().open(":/examples/swarm.nerve.json"));
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QCOMPARE(plotted(editor).charts.at(0).lines.at(0).name, "ours");
        QCOMPARE(plotted(editor).charts.at(0).lines.at(1).name, "enemy");
        QCOMPARE(plotted(editor).bands.at(0).name, "morale.run");
        QVERIFY(editor.window().files().open(":/examples/robots.nerve.json"));
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QCOMPARE(chartNames(editor).at(0), "salience salience");
    }

    void aSquadGetsNoEmptyChartOfWhatOnlyItsMembersAssess() {
        EditorDriver editor;
        QVERIFY(editor.window().files().open(":/examples/stealth.nerve.json"));
        editor.press(Qt::Key_F10);
        QVERIFY(editor.settle());
        QCOMPARE(chartNames(editor), (QStringList{"suspicion level", "salience salience"}));
        const std::vector<debug::EntityInfo>& entities = editor.playhead().info().entities;
        const auto squad = std::find_if(entities.begin(), entities.end(), std::mem_fn(&debug::EntityInfo::isSquad));
        editor.choose("agent", QString::fromStdString(squad->name));
        QCOMPARE(chartNames(editor), QStringList{"suspicion level"});
        QVERIFY(!plotted(editor).charts[0].lines.empty());
    }

    // Danger is the tick, so with thresholds of 2.5 and 4.5 the emergencies begin at ticks 3 and 5.
    void threatModelsInNamespacesArePlottedAndStopTheRun() {
        EditorDriver editor;
        const QByteArray head = R"({"format": "nerve-project", "version": 1, )";
        for (const auto& [name, threshold] : {std::pair("a.nerve.json", "2.5"), std::pair("b.nerve.json", "4.5")})
            editor.write(name, head + R"("parameters": [{"name": "threshold", "value": )" + threshold + R"(}],
              "assessments": [{"name": "threat", "over": "hostiles", "columns": [{"name": "priority", "value": "1"}],
                "summaries": [{"name": "danger", "value": "time"}, {"name": "emergency", "value": "danger > threshold"}]}],
              "brains": [{"name": "mind", "assessments": ["threat"]}], "kinds": [{"name": "man", "brain": "mind"}]})");
        QVERIFY(editor.window().files().open(editor.write("main.nerve.json", head + R"(
          "includes": [{"file": "a.nerve.json", "as": "guards"}, {"file": "b.nerve.json", "as": "town_folk"}],
          "scenarios": [{"name": "yard", "map": [".."], "end": {"ticks": 9, "victory": false}, "agents": [
            {"name": "ann", "kind": "guards_man", "at": [0, 0]}, {"name": "bob", "kind": "town_folk_man", "at": [1, 0]}]}]})")));
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        QVERIFY2(editor.banner().contains("tick 3: ann entered an emergency (danger 3.00 > threshold 2.5)"),
                 qPrintable(editor.banner()));
        QCOMPARE(plotted(editor).charts.at(0).threshold.values.value(0), 2.5);
        editor.press(Qt::Key_F8);
        QVERIFY(editor.settle());
        QVERIFY2(editor.banner().contains("tick 5: bob entered an emergency"), qPrintable(editor.banner()));
        QCOMPARE(chartNames(editor),
                 (QStringList{"guards_threat danger", "town_folk_threat danger", "town_folk_threat priority"}));
        QCOMPARE(plotted(editor).charts.at(1).threshold.values.value(0), 4.5);
        QCOMPARE(plotted(editor).bands.size(), 1U);
        QCOMPARE(plotted(editor).bands[0].name, "town_folk_threat.emergency");
    }

    void theSavedImageIsThatOfTheCommandLine() {
        EditorDriver editor;
        QVERIFY(!editor.find("savePlotButton").isEnabled());
        QVERIFY(editor.settle());
        editor.playhead().seek(19);
        QVERIFY(editor.settle());
        editor.answerWithPath(editor.path("window.png"));
        editor.click("savePlotButton");
        QCOMPARE(editor.dialogs(), QStringList{"road-archer.png"});
        QCOMPARE(plotAmbush({"--plot", editor.path("command.png"), "--ticks", "20"}).status, 0);
        const QImage image(editor.path("window.png"));
        QCOMPARE(image.width(), 880);
        QVERIFY(image == QImage(editor.path("command.png")));
    }

    void everyOptionOfTheCommandLineChangesTheImage() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("plot.png");
        const QStringList common{"--plot", path, "--heading", "the same", "--ticks", "25"};
        QList<QImage> images;
        for (const char* options :
             {"", "--agent pike1", "--seed 2", "--scenario standoff", "--preset threat=loss-averse",
              "--set threshold=3", "--series threat.ottk,health", "--from 10", "--size 500x300", "--light"}) {
            const Finished finished = plotAmbush(common + QString(options).split(' ', Qt::SkipEmptyParts));
            QVERIFY2(finished.status == 0, qPrintable(finished.errors));
            QVERIFY2(!images.contains(QImage(path)), options);
            images << QImage(path);
        }
    }

    void aMistakeOnTheCommandLineIsNamedAndWritesNothing_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("series") << "--series threat.dangr" << 1 << "did you mean 'threat.danger'";
        QTest::newRow("agent") << "--agent pike9" << 1 << "no agent 'pike9'";
        QTest::newRow("preset") << "--preset threat=legcy" << 1 << "did you mean 'legacy'";
        QTest::newRow("late start") << "--ticks 5 --from 9" << 1 << "ends at tick 4";
        QTest::newRow("ticks") << "--ticks many" << 2 << "--ticks";
        QTest::newRow("pair") << "--set threshold" << 2 << "NAME=VALUE";
        QTest::newRow("size") << "--size 5x5" << 2 << "--size";
    }

    void aMistakeOnTheCommandLineIsNamedAndWritesNothing() {
        QFETCH(QString, options);
        QFETCH(int, status);
        QFETCH(QString, message);
        const QTemporaryDir folder;
        const Finished finished = plotAmbush(QStringList{"--plot", folder.filePath("plot.png")} + options.split(' '));
        QCOMPARE(finished.status, status);
        QVERIFY2(finished.errors.contains(message), qPrintable(finished.errors));
        QVERIFY(!QFile::exists(folder.filePath("plot.png")));
    }

    void aPlotNeverReplacesAProject() {
        EditorDriver editor;
        const QString project = editor.write("mine.nerve.json", bytesOf(ambushFile));
        QCOMPARE(plotAmbush({"--plot", project, "--ticks", "2"}).status, 1);
        QCOMPARE(bytesOf(project), bytesOf(ambushFile));
    }
};

NERVE_TEST(PlotsTest)

} // namespace nerve::test

#include "plots_test.moc"
