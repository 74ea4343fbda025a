#include "tests/widgets/lab_driver.h"

#include "core/base/text.h"
#include "widgets/document/record_edits.h"
#include "widgets/lab/study.h"
#include "widgets/lab/study_chart.h"
#include "widgets/window/project_files.h"

#include <QAction>
#include <QLabel>
#include <QTest>
#include <QTreeWidget>

namespace nerve::test {
namespace {

constexpr const char* library = R"({"format": "nerve-project", "version": 1,
    "vocabulary": {"actions": [{"name": "rest", "stand_in": {"duration": "100"}},
                               {"name": "work", "stand_in": {"duration": "100"}}]},
    "parameters": [{"name": "limit", "value": 4, "min": 0, "max": 10}],
    "graphs": [{"name": "main", "root": "top", "nodes": [
        {"id": "top", "type": "reactive_selector", "children": ["late", "early"]},
        {"id": "late", "type": "selector", "guard": "time >= limit", "children": ["toil", "spare"]},
        {"id": "toil", "type": "action", "action": "work"},
        {"id": "spare", "type": "action", "action": "rest"},
        {"id": "early", "type": "action", "action": "rest"}]}],
    "brains": [{"name": "mind", "graphs": ["main"]}]})";

constexpr const char* mainFile = R"json({"format": "nerve-project", "version": 1, "name": "<b>farm</b>",
    "includes": [{"file": "library.nerve.json"}],
    "parameters": [{"name": "idle", "value": 1}, {"name": "luck", "value": 0}],
    "kinds": [{"name": "hand", "brain": "mind"}],
    "scenarios": [
        {"name": "yard", "map": ["....", "...."], "end": {"ticks": 12, "victory": false},
         "agents": [{"name": "bob", "kind": "hand", "at": [3, 1], "parameters": {"idle": 2}},
                    {"name": "ann", "kind": "hand", "at": [0, 0], "ranges": [{"name": "luck", "from": 0, "to": 1}]}],
         "metrics": [{"name": "score", "of": "ann.limit * 2 + count(agents)"}, {"name": "lucky", "of": "ann.luck"},
                     {"name": "gain", "of": "ann.limit * ann.luck"}],
         "tests": [{"name": "gets to work", "expect": [{"eventually": "ann.doing.work"}]},
                   {"name": "never works", "seeds": 2, "first_seed": 7, "parameters": {"limit": 6},
                    "expect": [{"never": "ann.doing.work"}]}]},
        {"name": "shed", "map": [".."], "end": {"ticks": 5, "victory": false},
         "agents": [{"name": "ann", "kind": "hand", "at": [0, 0]}]}]})json";

QModelIndex indexOf(const QTreeWidget& table, const QString& row, int column) {
    for (int i = 0; i < table.topLevelItemCount(); ++i)
        for (int k = 0; k < table.columnCount(); ++k)
            if (table.topLevelItem(i)->text(k) == row)
                return table.model()->index(i, column);
    return {};
}

} // namespace

LabDriver::LabDriver() {
    write("library.nerve.json", library);
    if (!window().files().open(write("farm.nerve.json", mainFile)) || !settle() ||
        workspace().document().problems().hasErrors())
        qFatal("The lab's project did not open: %s", workspace().document().problems().errorText().c_str());
}

void LabDriver::study(const QString& tab) {
    press(Qt::Key_3, Qt::ControlModifier);
    clickTab("lab", tab);
}

void LabDriver::enter(const QString& field, const QString& text) {
    find(field).setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_Delete);
    for (const QChar character : text)
        character == '\n' ? press(Qt::Key_Return) : type(character);
}

bool LabDriver::runStudy() {
    click("runStudy");
    return awaitStudy();
}

bool LabDriver::awaitStudy() {
    const QList<ui::Study*> studies = window().findChildren<ui::Study*>();
    return QTest::qWaitFor([&] { return std::ranges::none_of(studies, &ui::Study::isRunning); }, 120'000);
}

QString LabDriver::label(const QString& name) {
    const auto& found = find<QLabel>(name);
    return found.isVisible() && found.textFormat() == Qt::PlainText ? found.text() : QString();
}

QString LabDriver::cell(const QString& table, const QString& row, int column) {
    return indexOf(find<QTreeWidget>(table), row, column).data().toString();
}

void LabDriver::clickCell(const QString& table, const QString& row, int column) {
    auto& tree = find<QTreeWidget>(table);
    const QModelIndex index = indexOf(tree, row, column);
    QVERIFY2(tree.isVisible() && index.isValid(), qPrintable(row));
    tree.scrollTo(index);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualRect(index).center());
}

void LabDriver::clickPoint(const QString& chart, std::size_t point) {
    auto& drawn = find<ui::StudyChart>(chart);
    QVERIFY(drawn.isVisible());
    QTest::mouseClick(&drawn, Qt::LeftButton, {}, drawn.positionOf(point));
}

void LabDriver::setLimit(double limit) {
    workspace().document().apply(ui::setParameter(project(), *findNamed(project().parameters, "limit"), limit));
}

double LabDriver::parameter(const std::string& name) {
    const debug::Mind* mind = settle() ? workspace().mind() : nullptr;
    const debug::NamedReading* reading = mind ? findNamed(mind->parameters, name) : nullptr;
    return reading ? reading->value.number.value_or(-1) : -1;
}

bool LabDriver::isIn(const QString& arrangement) {
    return window().findChild<QAction*>(arrangement)->isChecked();
}

} // namespace nerve::test
