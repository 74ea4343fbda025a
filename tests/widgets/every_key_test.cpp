// Holds the inspector's pages against the format's own description: whatever a file can hold, some field edits.
#include "core/project/format.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_draft.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/outline_entries.h"
#include "widgets/inspector/page.h"
#include "widgets/theme/plain_text.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFile>
#include <QTemporaryDir>
#include <QTest>
#include <QTextEdit>

#include <algorithm>
#include <set>

namespace nerve::test {

namespace {

// Every list has two entries, so that one can move. A ` stands for a double quote.
constexpr const char* everything = R"(
`odd`: 1,
`vocabulary`: {`odd`: 2,
  `enumerations`: [{`name`: `Mood`, `members`: [`calm`, `angry`], `odd`: 3}, {`name`: `Size`, `members`: [`big`]}],
  `attributes`: [{`name`: `health`, `default`: 9, `odd`: 4},
    {`name`: `bag`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `weight`, `odd`: 5}, {`name`: `worth`}]}],
  `actions`: [{`name`: `go`, `parameters`: [{`name`: `far`, `default`: 1}, {`name`: `fast`, `default`: 1}], `odd`: 6,
    `outputs`: [{`name`: `gone`}, {`name`: `left`}], `reasons`: [`stuck`], `slow_abort`: true, `stand_in`: {`odd`: 7}},
    {`name`: `rest`}],
  `queries`: [{`name`: `safe`, `slow`: true, `parameters`: [{`name`: `a`}, {`name`: `b`}], `odd`: 8},
    {`name`: `spots`, `type`: `places`, `fields`: [{`name`: `height`}, {`name`: `width`}]}],
  `events`: [{`name`: `alarm`, `parameters`: [{`name`: `a`}, {`name`: `b`}], `odd`: 9}, {`name`: `bell`}],
  `jobs`: [{`name`: `fetch`, `parameters`: [{`name`: `a`}, {`name`: `b`}], `odd`: 10}, {`name`: `carry`}],
  `marks`: [{`name`: `checked`, `odd`: 11}, {`name`: `tried`}]},
`teams`: [{`name`: `red`, `odd`: 12}, {`name`: `blue`}],
`parameters`: [{`name`: `pace`, `value`: 1, `odd`: 13}, {`name`: `bold`, `type`: `bool`, `value`: true}],
`variables`: [{`name`: `count1`, `odd`: 14}, {`name`: `open`, `type`: `bool`, `scope`: `world`}],
`team_values`: [{`name`: `strength`, `of`: `health`, `odd`: 15}, {`name`: `heads`, `of`: `1`}],
`assessments`: [{`name`: `near1`, `places`: `spots()`, `odd`: 16,
    `inputs`: [{`name`: `i1`, `value`: `1`, `odd`: 17}, {`name`: `i2`, `value`: `1`}],
    `filters`: [{`name`: `f1`, `value`: `true`}, {`name`: `f2`, `value`: `true`}],
    `columns`: [{`name`: `c1`, `value`: `1`}, {`name`: `c2`, `value`: `1`}],
    `summaries`: [{`name`: `s1`, `value`: `1`}, {`name`: `s2`, `value`: `1`}]}, {`name`: `salience`, `preset`: `salience`}],
`considerations`: [{`id`: `keen`, `type`: `tuning`, `value`: `1`, `odd`: 18}, {`id`: `shy`, `type`: `tuning`, `value`: `2`}],
`slots`: [{`name`: `move`, `odd`: 19}, {`name`: `fight`}],
`graphs`: [{`name`: `main`, `root`: `a`, `nodes`: [{`id`: `a`, `type`: `succeed`, `odd`: 20}], `odd`: 21,
    `ports`: [{`name`: `p1`, `odd`: 22}, {`name`: `p2`}], `variables`: [{`name`: `v1`}, {`name`: `v2`}]},
  {`name`: `other`, `ports`: [{`name`: `p`}], `root`: `a`, `nodes`: [{`id`: `a`, `type`: `succeed`}]}],
`brains`: [{`name`: `mind`, `graphs`: [`main`], `odd`: 23,
    `senses`: {`cones`: [{`range`: `5`, `odd`: 24}, {`range`: `2`}], `odd`: 25}},
  {`name`: `boss`, `director`: true, `insights`: [{`name`: `n1`, `value`: `1`, `odd`: 26}, {`name`: `n2`, `value`: `2`}]},
  {`name`: `lead`, `team`: true}],
`kinds`: [{`name`: `guard`, `brain`: `mind`, `odd`: 27}, {`name`: `thief`, `brain`: `mind`}, {`name`: `crate`},
  {`name`: `keg`}, {`name`: `fate`, `brain`: `boss`}, {`name`: `luck`, `brain`: `boss`}, {`name`: `chief`, `brain`: `lead`},
  {`name`: `mate`, `brain`: `lead`}],
`scenarios`: [{`name`: `hall`, `odd`: 31, `end`: {`odd`: 32}, `map`: [`......`, `......`, `......`],
    `director`: {`kind`: `fate`, `odd`: 33},
    `squads`: [{`name`: `alpha`, `kind`: `chief`, `odd`: 34}, {`name`: `beta`, `kind`: `chief`}],
    `agents`: [{`name`: `ada`, `kind`: `guard`, `at`: [0, 0], `odd`: 35,
      `ranges`: [{`name`: `health`, `from`: 1, `to`: 2, `odd`: 46}, {`name`: `pace`, `from`: 1, `to`: 2}]}, {`name`: `ben`, `kind`: `guard`, `at`: [5, 2]}],
    `items`: [{`name`: `box`, `kind`: `crate`, `at`: [1, 0], `odd`: 36,
      `ranges`: [{`name`: `health`, `from`: 1, `to`: 2}, {`name`: `pace`, `from`: 1, `to`: 2}]}, {`name`: `tub`, `kind`: `keg`, `at`: [1, 1]}],
    `traps`: [{`name`: `pit`, `at`: [2, 0], `odd`: 37}, {`name`: `net`, `at`: [2, 1]}],
    `hazards`: [{`name`: `acid`, `at`: [3, 0], `odd`: 38}, {`name`: `lava`, `at`: [3, 1]}],
    `timeline`: [{`tick`: 1, `event`: `alarm`, `odd`: 39}, {`tick`: 2, `at`: [0, 1], `sound`: 3}],
    `inputs`: [{`tick`: 1, `agent`: `ada`, `do`: `go`, `at`: [0, 1], `odd`: 40},
      {`tick`: 2, `agent`: `ada`, `do`: `use`, `target`: `box`}],
    `metrics`: [{`name`: `span`, `of`: `tick`, `odd`: 47}, {`name`: `one`, `of`: `1`}],
    `tests`: [{`name`: `lives`, `odd`: 41, `measures`: [{`name`: `life`, `of`: `1`, `odd`: 42}, {`name`: `age`, `of`: `tick`}],
      `expect`: [{`always`: `true`, `odd`: 43}, {`never`: `false`}, {`eventually`: `true`}, {`at_end`: `true`}],
      `variants`: [{`name`: `brave`, `odd`: 44}, {`name`: `meek`}],
      `compare`: [{`measure`: `life`, `higher`: `brave`, `lower`: `default`, `odd`: 45},
        {`measure`: `age`, `higher`: `meek`, `lower`: `default`}]}, {`name`: `other`}]},
  {`name`: `yard`, `map`: [`.`]}],
`tests`: [{`name`: `t1`, `kind`: `guard`, `entities`: [`x`, `y`], `odd`: 28,
    `timeline`: [{`odd`: 29}, {`prop`: `x`}, {`drop`: `x`}, {`notice`: `x`}, {`event`: `alarm`}, {`job`: `fetch`},
      {`query`: `safe`}, {`action`: `go`}],
    `expect`: [{`starts`: `go`, `odd`: 30}, {`running`: `go`}, {`aborted`: `go`}, {`never_starts`: `go`},
      {`nothing_else`: true}, {`holds`: `true`}, {`eventually`: `true`}]},
  {`name`: `t2`, `kind`: `guard`}])";
constexpr int oddFields = 47;

QByteArray fileOf(QByteArray members) {
    return R"({"format": "nerve-project", "version": 1, )" + members.replace('`', '"') + "}";
}

using Paths = std::set<std::string>;

template <class T>
concept HoldsRecords = format::IsRecord<typename T::value_type>;
template <class T>
concept IsElsewhere = std::is_same_v<T, std::vector<GraphLayout>>; // the canvas edits it

// Each key by its path, and for a list of records also adding (+), removing (-) and moving (~) one.
template <class T>
void describeKeys(const std::string& path, Paths& paths) {
    if constexpr (IsElsewhere<T>) {
        return;
    } else if constexpr (format::IsRecord<T>) {
        format::forEachKey<T>([&](const auto& key) {
            describeKeys<std::remove_cvref_t<decltype(T().*key.member)>>(path + '/' + std::string(key.name), paths);
        });
    } else if constexpr (HoldsRecords<T>) {
        paths.insert({path + '+', path + '-'});
        if constexpr (requires { T().size(); })
            paths.insert(path + '~');
        describeKeys<typename T::value_type>(path, paths);
    } else {
        paths.insert(path);
    }
}

template <class T>
void compare(const std::string& path, const T& before, const T& after, Paths& changed) {
    if constexpr (!IsElsewhere<T>) {
        if (before == after)
            return;
        if constexpr (format::IsRecord<T>) {
            format::forEachKey<T>([&](const auto& key) {
                compare(path + '/' + std::string(key.name), before.*key.member, after.*key.member, changed);
            });
        } else if constexpr (!HoldsRecords<T>) {
            changed.insert(path);
        } else if constexpr (requires { before.has_value(); }) {
            if (before && after)
                compare(path, *before, *after, changed);
            else
                changed.insert(path + (after ? '+' : '-'));
        } else if (before.size() != after.size()) {
            changed.insert(path + (after.size() > before.size() ? '+' : '-'));
        } else if (std::is_permutation(before.begin(), before.end(), after.begin())) {
            changed.insert(path + '~');
        } else {
            for (std::size_t i = 0; i < before.size(); ++i)
                compare(path, before[i], after[i], changed);
        }
    }
}

// What no row of the inspector is for.
bool isExempt(const std::string& path) {
    static const Paths exempt{// The canvas edits these.
                              "/graphs+", "/graphs/root", "/graphs/nodes+", "/graphs/nodes-", "/graphs/nodes~",
                              "/graphs/nodes/id", "/graphs/nodes/type", "/graphs/nodes/children",
                              "/graphs/nodes/disabled",
                              // The outline does, and a file dialog adds an include; each has its own test.
                              "/graphs-", "/graphs~", "/parameters-", "/parameters~", "/includes+",
                              // A named consideration shares its record with nodes, and has no use for these.
                              "/considerations/disabled", "/considerations/children"};
    // Nor have other fields than a table's for `private`, or other formulas than inputs for their limits.
    return exempt.contains(path) || (path.ends_with("/private") && !path.starts_with("/vocabulary/attributes")) ||
           ((path.ends_with("/min") || path.ends_with("/fallback")) && path.starts_with("/assessments") &&
            !path.starts_with("/assessments/inputs"));
}

// The first options and the last, or a text.
QStringList entriesFor(const ui::Row& row) {
    using Kind = ui::Row::Kind;
    if (!row.apply || row.kind == Kind::view || row.key == "include.add")
        return {};
    if (row.kind == Kind::option)
        return row.options.mid(0, 3) + row.options.mid(std::max<qsizetype>(3, row.options.size() - 1));
    if (row.kind == Kind::toggle)
        return {row.value.isEmpty() ? "true" : ""};
    const bool isName = row.waitsForEnter && !row.key.starts_with("map.");
    return {isName ? "zed" : row.kind == Kind::text || row.kind == Kind::code ? "7" : ""};
}

Project everythingRead() {
    return readProject(fileOf(everything).toStdString()).value.value();
}

Project mainFileOf(const ui::Document& document) {
    return document.files().empty() ? document.project() : document.files()[0].project;
}

// Those of the outline, and those that their links lead to: so a user can get to each.
std::vector<Place> pagesOf(ui::Workspace& workspace) {
    std::vector<Place> places;
    const auto add = [&](const Place& place) {
        if (std::count(places.begin(), places.end(), place) == 0)
            places.push_back(place);
    };
    for (const ui::OutlineEntry& entry : ui::outlineOf(workspace.document()))
        add(entry.place);
    std::size_t next = 0;
    while (next < places.size()) {
        for (const ui::Row& row : ui::rowsFor(workspace, Place(places[next++]))) {
            if (!row.key.starts_with("to "))
                continue;
            row.apply({});
            add(workspace.selection().place().at({}));
        }
    }
    return places;
}

// An entry in a row that changes a key.
struct Witness {
    Place page;
    ui::Row row;
    QString entry;
    std::string bytes; // afterwards
};

// Enters something in every row, and takes it back. What changes by the way, as a reference does, is not counted.
void editEverything(ui::Workspace& workspace, const std::vector<Place>& pages, Paths& edited,
                    std::vector<Witness>& witnesses) {
    ui::Document& document = workspace.document();
    const Project before = mainFileOf(document);
    const std::string bytes = writeProject(before);
    for (const Place& place : pages) {
        for (const ui::Row& row : ui::rowsFor(workspace, place)) {
            for (const QString& entry : entriesFor(row)) {
                row.apply(entry);
                if (!document.undoStack().canUndo())
                    continue;
                const std::string where = describe(place) + ": " + row.key;
                const Project after = mainFileOf(document);
                const std::string written = writeProject(after);
                const Checked<Project> reread = readProject(written);
                QVERIFY2(reread && writeProject(*reread) == written, where.c_str());
                Paths changed;
                compare("", before, after, changed);
                const std::size_t known = edited.size();
                for (const std::string& path : changed)
                    if (const std::string key = path.substr(path.rfind('/') + 1);
                        changed.size() == 1 || row.key.ends_with(key) ||
                        (row.key.ends_with(".add") && key.ends_with('+')) || (key == "id" && row.key == "name") ||
                        (key == "nothing_else" && row.key.ends_with("subject")))
                        edited.insert(path);
                if (edited.size() > known)
                    witnesses.push_back({place, row, entry, written});
                document.undoStack().undo();
                QVERIFY2(!document.undoStack().canUndo() && writeProject(mainFileOf(document)) == bytes, where.c_str());
            }
        }
    }
}

void work(QWidget& control, const Witness& witness) {
    if (auto* list = qobject_cast<QComboBox*>(&control)) {
        QTest::keyClick(list, Qt::Key_Space);
        QTest::keyClick(list->view(), Qt::Key_Home);
        for (int i = list->findData(witness.entry); i > 0; --i)
            QTest::keyClick(list->view(), Qt::Key_Down);
        QTest::keyClick(list->view(), Qt::Key_Return);
    } else if (qobject_cast<QTextEdit*>(&control)) {
        QTest::keyClick(&control, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&control, witness.entry);
        QTest::keyClick(&control, Qt::Key_Return);
    } else {
        QTest::mouseClick(&control, Qt::LeftButton, {}, QPoint(8, control.height() / 2));
    }
}

// Does each again in the inspector itself, by mouse and keys.
void repeatByHand(ui::Workspace& workspace, const std::vector<Witness>& witnesses) {
    ui::Inspector inspector(workspace);
    inspector.resize(300, 600);
    inspector.show();
    for (const Witness& witness : witnesses) {
        const std::string where = describe(witness.page) + ": " + witness.row.key;
        workspace.selection().select(witness.page);
        QTest::qWait(0);
        auto* control = inspector.findChild<QWidget*>(ui::toQt("field:" + witness.row.key));
        QVERIFY2(control && control->isVisible() && control->isEnabled(), where.c_str());
        work(*control, witness);
        QVERIFY2(writeProject(mainFileOf(workspace.document())) == witness.bytes, where.c_str());
        workspace.document().undoStack().undo();
        QVERIFY2(!workspace.document().undoStack().canUndo(), where.c_str());
    }
}

// It stands below a state, and names whatever has arguments, outputs or ports.
Project withNodeOf(const NodeDescriptor& type) {
    const std::map<SettingKind, const char*> named{{SettingKind::action, "go"},
                                                   {SettingKind::event, "alarm"},
                                                   {SettingKind::job, "fetch"},
                                                   {SettingKind::graph, "other"}};
    Node node = ui::newNode(type);
    node.id = "it";
    for (const Setting& setting : type.settings)
        if (named.contains(setting.kind))
            node.settings.set(setting.name, named.at(setting.kind));
    if (const std::span<const Setting> common = commonSettings(type.role); !common.empty())
        node.settings.set(common.front().name, "true");
    Project project = everythingRead();
    project.scenarios.clear();
    project.tests.clear();
    project.assessments.pop_back();
    project.graphs.push_back({"own", "top", {{"top", "state_machine", "", {"on"}}, {"on", "state", "", {"it"}}, node}});
    return project;
}

} // namespace

class EveryKeyTest : public QObject {
    Q_OBJECT
private slots:
    void mouseAndKeysEditEachKeyAndOneUndoRestoresTheBytes() {
        ui::Workspace workspace;
        ui::Document& document = workspace.document();
        Paths edited;
        const auto editAll = [&](const std::vector<Place>& pages) {
            std::vector<Witness> witnesses;
            editEverything(workspace, pages, edited, witnesses);
            repeatByHand(workspace, witnesses);
        };
        document.reset(everythingRead(), "all.nerve.json");
        editAll(pagesOf(workspace));

        const QTemporaryDir folder;
        for (const auto& [name, members] : {std::pair("main", "`includes`: [{`file`: `a`}, {`file`: `b`}]"),
                                            std::pair("a", "`name`: `a`"), std::pair("b", "`name`: `b`")}) {
            QFile file(folder.filePath(name));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(fileOf(members)) > 0);
        }
        QCOMPARE(document.open(folder.filePath("main")), "");
        editAll({{"include"}});

        Paths keys;
        describeKeys<Project>("", keys);
        QVERIFY(keys.contains("/vocabulary/actions/stand_in/wind_down") && keys.contains("/tests/timeline~") &&
                keys.contains("/scenarios/tests/variants/off"));
        QStringList missing;
        for (const std::string& key : keys)
            if (!edited.contains(key) && !isExempt(key))
                missing << ui::toQt(key);
        QVERIFY2(missing.isEmpty(), qPrintable(missing.join(' ')));
    }

    void someRowEditsEachSettingOfEachNodeType() {
        ui::Workspace workspace;
        QStringList missing;
        for (const NodeDescriptor& type : nodeDescriptors()) {
            workspace.document().reset(withNodeOf(type), "all.nerve.json");
            const auto settings = [&] { return workspace.project().graphs.back().nodes.back().settings; };
            const Json before = settings();
            const std::vector<ui::Row> rows = ui::rowsFor(workspace, {"graph", "own", "node", "it"});
            for (const Setting& setting : type.settings) {
                bool isEdited = false;
                for (const ui::Row& row : rows) {
                    for (const QString& entry : entriesFor(row)) {
                        if (isEdited || row.key.substr(0, row.key.find('.')) != setting.name)
                            break;
                        row.apply(entry);
                        isEdited = settings()[setting.name] != before[setting.name];
                        workspace.document().undoStack().setIndex(0);
                    }
                }
                if (!isEdited)
                    missing << ui::toQt(type.name) + '.' + ui::toQt(setting.name);
            }
        }
        QVERIFY2(missing.isEmpty(), qPrintable(missing.join(' ')));
    }

    void eachUnknownFieldIsShownAsKept() {
        ui::Workspace workspace;
        workspace.document().reset(everythingRead(), "all.nerve.json");
        QStringList titles;
        for (const Place& place : pagesOf(workspace))
            for (const ui::Row& row : ui::rowsFor(workspace, place))
                titles << row.title;
        for (int number = 1; number <= oddFields; ++number)
            QVERIFY2(titles.contains(QString("Kept from the file: odd = %1").arg(number)),
                     qPrintable(QString::number(number)));
    }
};

NERVE_TEST(EveryKeyTest)

} // namespace nerve::test

#include "every_key_test.moc"
