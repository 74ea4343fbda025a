// What renaming follows, what it leaves alone and what it refuses.
#include "core/base/text.h"
#include "core/includes/glossary.h"
#include "core/includes/join.h"
#include "core/project/project_file.h"
#include "core/refactor/rename.h"
#include "core/refactor/usages.h"
#include "core/sim/simulation.h"
#include "tests/core/fixtures.h"

#include <QDir>

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

// Each @ is the name that is changed. The same spelling stands beside it wherever something else can have it.
void expectRenaming(const QString& marked, const Referent& referent, const char* name = "fresh") {
    const auto spelt = [&](const std::string& as) {
        return projectFrom(QString(marked).replace('@', QString::fromStdString(as)).toStdString());
    };
    const refactor::Renamed renamed = refactor::rename(asOnlyFile(spelt(referent.name())), referent, name);
    QCOMPARE(renamed.refusal, ""s);
    QCOMPARE(writeProject(renamed.files.at(0)), writeProject(spelt(name)));
}

std::string refusalOf(const Project& project, const Referent& referent, const char* name) {
    const refactor::Renamed renamed = refactor::rename(asOnlyFile(project), referent, name);
    return renamed.files.empty() ? renamed.refusal : "it was renamed";
}

Project armed() {
    return projectFrom(R"(`vocabulary`: {`enumerations`: [{`name`: `Mood`, `members`: [`calm`, `long gone`]}],
            `attributes`: [{`name`: `guns`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `range`}]}]},
        `parameters`: [{`name`: `near`, `value`: 1}, {`name`: `far`, `value`: 1}],
        `variables`: [{`name`: `mood`, `type`: `Mood`}, {`name`: `other`, `type`: `Mood`}],
        `graphs`: [{`name`: `g`, `ports`: [{`name`: `limit`}], `root`: `n`, `nodes`: [{`id`: `n`, `type`: `condition`,
            `test`: `any(guns, range > near) and far > limit and mood == other and mood != calm`}]}, {`name`: `h`}])");
}

// Where everybody is and how they fare after some ticks, which no name is part of.
std::vector<double> runOf(const Project& project, std::size_t scenario) {
    const auto prepared = sim::prepare(project, {.scenario = project.scenarios[scenario].name, .ticks = 12});
    if (!prepared)
        throw std::runtime_error(prepared.diagnostics.errorText());
    sim::Simulation run(*prepared, 1);
    std::vector<double> figures;
    while (!run.finished()) {
        run.step();
        for (const sim::Body& body : run.state().bodies)
            figures.insert(figures.end(), {double(body.spot.x), double(body.spot.y), body.health.value_or(0)});
    }
    return figures;
}

} // namespace

class RenameTest : public QObject {
    Q_OBJECT

private slots:
    void aParameterIsFollowedButNotAPortOrAFieldOfItsSpelling() {
        expectRenaming(
            R"(`vocabulary`: {`attributes`: [{`name`: `guns`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `range`}]}]},
            `parameters`: [{`name`: `@`, `value`: 1}],
            `graphs`: [{`name`: `a`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `subtree`, `graph`: `b`, `ports`: {`range`: `@  * 2`},
                           `guard`: `any(guns, range > self.@) and any(g in guns, g.range > @)`}]},
                       {`name`: `b`, `ports`: [{`name`: `range`}], `root`: `n`, `nodes`: [{`id`: `n`, `type`: `condition`, `test`: `range > self.@`}]}],
            `kinds`: [{`name`: `k`, `parameters`: {`@`: 2}, `facts`: {`guns`: [{`range`: 3}]}}])",
            {"parameter", "range"});
    }

    void aPortKeepsTheValuesThatItsUsersGave() {
        expectRenaming(R"(`parameters`: [{`name`: `range`, `value`: 1}],
            `graphs`: [{`name`: `a`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `subtree`, `graph`: `b`, `ports`: {`@`: `range * 2`, `z`: 4}}]},
                       {`name`: `b`, `ports`: [{`name`: `@`}, {`name`: `z`}], `root`: `n`, `nodes`: [{`id`: `n`, `type`: `condition`, `test`: `@ > self.range`}]}])",
                       {"graph", "b", "port", "range"});
    }

    void aColumnIsToldFromTheSummaryOfItsName() {
        const QString project =
            R"(`assessments`: [{`name`: `risk`, `over`: `hostiles`, `columns`: [{`name`: `COLUMN`, `value`: `distance`}],
                `summaries`: [{`name`: `SUMMARY`, `value`: `sum(rows, COLUMN)`}, {`name`: `worst`, `value`: `best(rows, COLUMN)`}]}],
            `graphs`: [{`name`: `a`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `condition`,
                `test`: `risk.SUMMARY > max(hostiles, risk.COLUMN) + max(risk, COLUMN) + risk.worst.risk.COLUMN`}]}])";
        expectRenaming(QString(project).replace("COLUMN", "@").replace("SUMMARY", "danger"),
                       {"assessment", "risk", "column", "danger"});
        expectRenaming(QString(project).replace("COLUMN", "danger").replace("SUMMARY", "@"),
                       {"assessment", "risk", "summary", "danger"});
    }

    void aMemberIsToldByItsTypeEvenThroughAFormula() {
        expectRenaming(
            R"(`vocabulary`: {`enumerations`: [{`name`: `Mood`, `members`: [`@`]}, {`name`: `Sea`, `members`: [`calm`]}]},
            `variables`: [{`name`: `mood`, `type`: `Mood`, `default`: `@`}, {`name`: `sea`, `type`: `set of Sea`, `default`: [`calm`]}],
            `assessments`: [{`name`: `mind`, `summaries`: [{`name`: `now`, `value`: `mood ?? Mood.@`}]}],
            `graphs`: [{`name`: `a`, `root`: `n`, `nodes`: [{`id`: `n`, `type`: `switch`, `value`: `mood`, `children`: [`c`]},
                {`id`: `c`, `type`: `case`, `equals`: `@`, `children`: [`s`]},
                {`id`: `s`, `type`: `set`, `do`: `mood = '@'; sea = calm`, `guard`: `@ == mind.now and sea has calm`}]}])",
            {"enumeration", "Mood", "member", "calm"});
    }

    void aMemberThatIsNoLongerAnIdentifierIsQuoted() {
        const Project after =
            refactor::rename(asOnlyFile(armed()), {"enumeration", "Mood", "member", "calm"}, "at ease").files.at(0);
        VERIFY_CONTAINS(after.graphs[0].nodes[0].settings["test"].asText(), "mood != 'at ease'");
    }

    void aStateIsFollowedInTransitionsLayoutAndTests() {
        expectRenaming(
            R"(`graphs`: [{`name`: `a`, `root`: `m`, `nodes`: [{`id`: `m`, `type`: `state_machine`, `children`: [`@`]},
                {`id`: `@`, `type`: `state`, `children`: [`t`]}, {`id`: `t`, `type`: `transition`, `to`: `@`}]}],
            `scenarios`: [{`name`: `s`, `agents`: [{`name`: `idle`, `at`: [0, 0]}], `tests`: [{`name`: `t`,
                `expect`: [{`always`: `idle.running.@`}], `variants`: [{`name`: `v`, `off`: [`@`, `a/@`]}]}]}],
            `layout`: [{`graph`: `a`, `folded`: [`@`], `nodes`: [{`id`: `@`, `x`: 1, `y`: 2}], `remarks`: [{`id`: `idle`, `nodes`: [`@`]}]}])",
            {"graph", "a", "node", "idle"});
    }

    void aNameThatIsIllegalTakenOrCapturedIsRefused() {
        const Project project = armed();
        const Referent near{"parameter", "near"};
        VERIFY_CONTAINS(refusalOf(project, near, ""), "needs a name");
        VERIFY_CONTAINS(refusalOf(project, near, "2 far"), "cannot be used in expressions");
        VERIFY_CONTAINS(refusalOf(project, near, "where"), "keyword");
        VERIFY_CONTAINS(refusalOf(project, near, "far"), "taken by the parameter");
        VERIFY_CONTAINS(refusalOf(project, near, "guns"), "taken by the attribute");
        VERIFY_CONTAINS(refusalOf(project, near, "mood"), "taken by the variable");
        VERIFY_CONTAINS(refusalOf(project, near, "time"), "built in");
        VERIFY_CONTAINS(refusalOf(project, near, "range"), "would mean the field 'range'");
        VERIFY_CONTAINS(refusalOf(project, {"parameter", "far"}, "limit"), "would mean the port 'limit'");
        VERIFY_CONTAINS(refusalOf(project, {"graph", "g", "port", "limit"}, "far"), "no longer the parameter 'far'");
        VERIFY_CONTAINS(refusalOf(project, {"variable", "other"}, "calm"), "would mean the member 'calm'");
        VERIFY_CONTAINS(refusalOf(project, {"graph", "g"}, "h"), "taken by the graph");
        VERIFY_CONTAINS(refusalOf(project, {"graph", "gone"}, "x"), "declares no graph 'gone'");
    }

    void aNameThatAPresetOrTheSandboxReliesOnIsKept() {
        Project project = ambush();
        VERIFY_CONTAINS(refusalOf(project, {"action", "flee"}, "run"), "the sandbox knows 'flee'");
        VERIFY_CONTAINS(refusalOf(project, {"attribute", "weapons", "field", "damage"}, "hurt"), "the sandbox");
        VERIFY_CONTAINS(refusalOf(project, {"parameter", "threshold"}, "limit"), "a preset declares");
        VERIFY_CONTAINS(refusalOf(project, {"assessment", "threat", "summary", "danger"}, "peril"), "a preset");
        project.scenarios.clear();
        VERIFY_CONTAINS(refusalOf(project, {"attribute", "health"}, "hp"), "a preset relies on 'health'");
        QCOMPARE(refusalOf(project, {"action", "flee"}, "run"), "it was renamed"s);
    }

    void onlyTheReasonsThatTheSandboxGivesAreKept() {
        Project project = ambush();
        findNamed(project.vocabulary.actions, "flee")->reasons = {"no_path", "obstacle"};
        VERIFY_CONTAINS(refusalOf(project, {"reason", "no_path"}, "lost"), "the sandbox knows 'no_path'");
        QCOMPARE(refusalOf(project, {"reason", "obstacle"}, "blocked"), "it was renamed"s);
    }

    void aDraftCanBeGivenTheNameThatItsExpressionsAlreadyUse() {
        Project project = armed();
        project.graphs.pop_back();
        project.parameters[0].name = "naer";
        QCOMPARE(problemsOf(refactor::rename(asOnlyFile(project), {"parameter", "naer"}, "near").files.at(0)), ""s);
    }

    void eachFileKeepsItsOwnSpellingOfANameInANamespace() {
        const auto files = [](const char* name) {
            const auto spelt = [&](const char* text) {
                return projectFrom(QString(text).replace('@', name).toStdString());
            };
            return std::vector<SourceFile>{
                {"main", "main", "",
                 spelt("`parameters`: [{`name`: `far`, `value`: 2}], `kinds`: [{`name`: `k`, `parameters`: {`my_@`: 3, "
                       "`far`: 1}}]")},
                {"library", "library", "my", spelt(R"(`parameters`: [{`name`: `@`, `value`: 1}],
                    `team_values`: [{`name`: `all`, `of`: `@`}], `scenarios`: [{`name`: `own`, `parameters`: {`@`: 2}}])")}};
        };
        for (const char* typed : {"near", "my_near"}) {
            const refactor::Renamed renamed = refactor::rename(files("far"), {"parameter", "my_far"}, typed);
            QCOMPARE(renamed.referent.item, "my_near"s);
            for (const std::size_t file : {0U, 1U})
                QCOMPARE(writeProject(renamed.files.at(file)), writeProject(files("near")[file].project));
        }
    }

    void eachPartOfATestsOverrideOfOneAgentIsFollowed() {
        const QString project =
            R"(`vocabulary`: {`attributes`: [{`name`: `%2`}]}, `parameters`: [{`name`: `%3`, `value`: 1}],
            `teams`: [{`name`: `%5`}], `kinds`: [{`name`: `%4`}],
            `scenarios`: [{`name`: `s`, `agents`: [{`name`: `%1`, `kind`: `%4`, `at`: [0, 0]}], `tests`: [{`name`: `t`,
                `parameters`: {`%1.count`: 2, `%1.%2`: 3, `%3`: 4},
                `variants`: [{`name`: `v`, `parameters`: {`%1.%3`: 5, `%1.kind`: `%4`, `%1.team`: `%5`}}]}]}])";
        expectRenaming(project.arg("@", "luck", "pace", "cat", "red"), {"scenario", "s", "agent", "tom"});
        expectRenaming(project.arg("tom", "@", "pace", "cat", "red"), {"attribute", "luck"});
        expectRenaming(project.arg("tom", "luck", "@", "cat", "red"), {"parameter", "pace"});
        expectRenaming(project.arg("tom", "luck", "pace", "@", "red"), {"kind", "cat"});
        expectRenaming(project.arg("tom", "luck", "pace", "cat", "@"), {"team", "red"});
    }

    void everyExampleRunsAlikeWithOtherNamesAndCanGetItsOwnBack_data() {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(sourcePath("resources/examples").c_str()).entryInfoList({"*.nerve.json"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    // A random name of each sort is changed, apart from the sorts that seed random draws.
    void everyExampleRunsAlikeWithOtherNamesAndCanGetItsOwnBack() {
        QFETCH(QString, path);
        const Project example = loadWholeProject(path.toStdString()).value.value();
        std::mt19937 random(7);
        const std::vector<refactor::Usage> usages = refactor::usagesIn(example);
        std::set<Referent> declared;
        for (const refactor::Usage& usage : usages) {
            if (!usage.isInPreset && usage.referent.section == Referent::unknown)
                QFAIL(("nothing declares " + usage.spelling + " in " + describe(usage.place)).c_str());
            if (!usage.isInPreset && usage.use == Use::declares)
                declared.insert(usage.referent);
        }
        std::vector<Referent> order(declared.begin(), declared.end());
        std::shuffle(order.begin(), order.end(), random);
        std::set<std::string> sorts{"agent", "item", "squad", "kind", "graph", "node"};
        std::erase_if(order, [&](const Referent& each) {
            return refactor::namesakesOf(example, each).size() > 1 || !sorts.insert(each.sort()).second;
        });
        order.resize(std::min<std::size_t>(order.size(), 12));
        // Parts first, while their owners have the names that they are known by here.
        std::stable_partition(order.begin(), order.end(), [](const Referent& each) { return !each.part.empty(); });

        std::vector<SourceFile> files = asOnlyFile(example);
        std::vector<std::pair<Referent, std::string>> done;
        for (const Referent& referent : order) {
            refactor::Renamed renamed = refactor::rename(files, referent, "n" + std::to_string(done.size()) + "_");
            const QString refusal = QString::fromStdString(renamed.refusal);
            if (refusal.contains(QRegularExpression("^(a preset (declares|relies)|the \\w+ knows)")))
                continue;
            QVERIFY2(refusal.isEmpty(), (describe(referent.place()) + ": " + renamed.refusal).c_str());
            files[0].project = std::move(renamed.files.at(0));
            done.emplace_back(renamed.referent, referent.name());
        }
        QVERIFY(done.size() * 2 > order.size());
        QCOMPARE(problemsOf(files[0].project), ""s);
        for (std::size_t scenario = 0; scenario < std::min<std::size_t>(example.scenarios.size(), 2); ++scenario)
            QVERIFY(runOf(files[0].project, scenario) == runOf(example, scenario));
        for (auto step = done.rbegin(); step != done.rend(); ++step) {
            refactor::Renamed renamed = refactor::rename(files, step->first, step->second);
            QCOMPARE(renamed.refusal, ""s);
            files[0].project = std::move(renamed.files.at(0));
        }
        QCOMPARE(writeProject(files[0].project), writeProject(example));
    }
};

NERVE_TEST(RenameTest)

#include "rename_test.moc"
