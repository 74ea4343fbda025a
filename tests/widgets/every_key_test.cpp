// Holds the inspector's pages against the format's own description: whatever a file can hold, some row edits.
#include "core/project/format.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "widgets/debugger/workspace.h"
#include "widgets/inspector/outline_entries.h"
#include "widgets/inspector/page.h"
#include "widgets/theme/plain_text.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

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
`variables`: [{`name`: `count1`, `odd`: 14}, {`name`: `count2`}],
`team_values`: [{`name`: `strength`, `of`: `health`, `odd`: 15}, {`name`: `heads`, `of`: `1`}],
`assessments`: [{`name`: `near1`, `places`: `spots()`, `odd`: 16,
    `inputs`: [{`name`: `i1`, `value`: `1`, `odd`: 17}, {`name`: `i2`, `value`: `1`}],
    `filters`: [{`name`: `f1`, `value`: `true`}, {`name`: `f2`, `value`: `true`}],
    `columns`: [{`name`: `c1`, `value`: `1`}, {`name`: `c2`, `value`: `1`}],
    `summaries`: [{`name`: `s1`, `value`: `1`}, {`name`: `s2`, `value`: `1`}]}, {`name`: `near2`}],
`considerations`: [{`id`: `keen`, `type`: `tuning`, `value`: `1`, `odd`: 18}, {`id`: `shy`, `type`: `tuning`, `value`: `2`}],
`slots`: [{`name`: `move`, `odd`: 19}, {`name`: `fight`}],
`graphs`: [{`name`: `main`, `root`: `a`, `nodes`: [{`id`: `a`, `type`: `succeed`, `odd`: 20}], `odd`: 21,
    `ports`: [{`name`: `p1`, `odd`: 22}, {`name`: `p2`}], `variables`: [{`name`: `v1`}, {`name`: `v2`}]},
  {`name`: `other`, `root`: `a`, `nodes`: [{`id`: `a`, `type`: `succeed`}]}],
`brains`: [{`name`: `mind`, `graphs`: [`main`], `odd`: 23,
    `senses`: {`cones`: [{`range`: `5`, `odd`: 24}, {`range`: `2`}], `odd`: 25}},
  {`name`: `boss`, `director`: true, `insights`: [{`name`: `n1`, `value`: `1`, `odd`: 26}, {`name`: `n2`, `value`: `2`}]}],
`kinds`: [{`name`: `guard`, `brain`: `mind`, `odd`: 27}, {`name`: `thief`, `brain`: `mind`}],
`tests`: [{`name`: `t1`, `kind`: `guard`, `entities`: [`x`, `y`], `odd`: 28,
    `timeline`: [{`odd`: 29}, {`prop`: `x`}, {`drop`: `x`}, {`notice`: `x`}, {`event`: `alarm`}, {`job`: `fetch`},
      {`query`: `safe`}, {`action`: `go`}],
    `expect`: [{`starts`: `go`, `odd`: 30}, {`running`: `go`}, {`aborted`: `go`}, {`never_starts`: `go`},
      {`nothing_else`: true}, {`holds`: `true`}, {`eventually`: `true`}]},
  {`name`: `t2`, `kind`: `guard`}])";
constexpr int oddFields = 30;

QByteArray fileOf(QByteArray members) {
    return R"({"format": "nerve-project", "version": 1, )" + members.replace('`', '"') + "}";
}

using Paths = std::set<std::string>;

template <class T>
concept HoldsRecords = format::IsRecord<typename T::value_type>;
template <class T>
concept IsElsewhere = std::is_same_v<T, std::vector<Scenario>> || std::is_same_v<T, std::vector<GraphLayout>>;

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
                              "/graphs/nodes/id", "/graphs/nodes/type", "/graphs/nodes/children", "/graphs/nodes/off",
                              // The outline does, and a file dialog adds an include; each has its own test.
                              "/graphs-", "/graphs~", "/parameters-", "/parameters~", "/includes+",
                              // A named consideration shares its record with nodes, and has no use for these.
                              "/considerations/off", "/considerations/children"};
    // Nor have other fields than a table's for `private`, or other formulas than inputs for their limits.
    return exempt.contains(path) || (path.ends_with("/private") && !path.starts_with("/vocabulary/attributes")) ||
           ((path.ends_with("/min") || path.ends_with("/fallback")) && path.starts_with("/assessments") &&
            !path.starts_with("/assessments/inputs"));
}

QStringList entriesFor(const ui::Row& row) {
    using Kind = ui::Row::Kind;
    if (!row.apply || row.kind == Kind::view || row.key == "include.add")
        return {};
    if (row.kind == Kind::option)
        return row.key.ends_with("subject") ? row.options.mid(row.options.size() - 1) : row.options.mid(0, 3);
    if (row.kind == Kind::toggle)
        return {row.value.isEmpty() ? "true" : ""};
    return {row.waitsForEnter ? "zed" : row.kind == Kind::text || row.kind == Kind::code ? "7" : ""};
}

std::vector<Place> pagesOf(const ui::Document& document) {
    std::vector<Place> places{{"graph", "main", "port"}, {"graph", "main", "node", "a"}};
    for (const ui::OutlineEntry& entry : ui::outlineOf(document))
        if (entry.place.section != "scenario")
            places.push_back(entry.place);
    return places;
}

// Enters something in every row, and takes it back. What changes by the way, as a reference does, is not counted.
void editEverything(ui::Workspace& workspace, const std::vector<Place>& pages, Paths& edited) {
    ui::Document& document = workspace.document();
    const auto written = [&] { return document.files().empty() ? document.project() : document.files()[0].project; };
    const Project before = written();
    const std::string bytes = writeProject(before);
    for (const Place& place : pages) {
        for (const ui::Row& row : ui::rowsFor(workspace, place)) {
            for (const QString& entry : entriesFor(row)) {
                row.apply(entry);
                if (!document.undoStack().canUndo())
                    continue;
                const std::string where = describe(place) + ": " + row.key;
                const Project after = written();
                const Checked<Project> reread = readProject(writeProject(after));
                QVERIFY2(reread && writeProject(*reread) == writeProject(after), where.c_str());
                Paths changed;
                compare("", before, after, changed);
                for (const std::string& path : changed)
                    if (const std::string key = path.substr(path.rfind('/') + 1);
                        changed.size() == 1 || row.key.ends_with(key) || row.key.ends_with(".add") ||
                        (key == "id" && row.key == "name") || (key == "nothing_else" && row.key.ends_with("subject")))
                        edited.insert(path);
                document.undoStack().undo();
                QVERIFY2(!document.undoStack().canUndo() && writeProject(written()) == bytes, where.c_str());
            }
        }
    }
}

} // namespace

class EveryKeyTest : public QObject {
    Q_OBJECT
private slots:
    void someRowEditsEachKeyOutsideScenariosAndOneUndoRestoresTheBytes() {
        ui::Workspace workspace;
        ui::Document& document = workspace.document();
        document.reset(readProject(fileOf(everything).toStdString()).value.value(), "all.nerve.json");
        Paths edited;
        editEverything(workspace, pagesOf(document), edited);

        const QTemporaryDir folder;
        for (const auto& [name, members] : {std::pair("main", "`includes`: [{`file`: `a`}, {`file`: `b`}]"),
                                            std::pair("a", "`name`: `a`"), std::pair("b", "`name`: `b`")}) {
            QFile file(folder.filePath(name));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(fileOf(members)) > 0);
        }
        QCOMPARE(document.open(folder.filePath("main")), "");
        editEverything(workspace, {{"include"}}, edited);

        Paths keys;
        describeKeys<Project>("", keys);
        QVERIFY(keys.contains("/vocabulary/actions/stand_in/wind_down") && keys.contains("/tests/timeline~"));
        QStringList missing;
        for (const std::string& key : keys)
            if (!edited.contains(key) && !isExempt(key))
                missing << ui::toQt(key);
        QVERIFY2(missing.isEmpty(), qPrintable(missing.join(' ')));
    }

    void eachUnknownFieldIsShownAsKept() {
        ui::Workspace workspace;
        workspace.document().reset(readProject(fileOf(everything).toStdString()).value.value(), "all.nerve.json");
        QStringList titles;
        for (const Place& place : pagesOf(workspace.document()))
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
