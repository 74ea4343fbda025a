#include "core/base/text.h"
#include "core/exchange/runtime_export.h"
#include "core/includes/join.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"
#include "tests/core/import/folder.h"

using namespace nerve;
using namespace nerve::test;

namespace {

// Project files in a temporary folder, whose path is left out of messages.
class Files : public Folder {
public:
    std::string put(const std::string& name, const std::string& members) const {
        return write(name, writeProject(projectFrom(members)));
    }

    Project load(const std::string& members) const {
        Checked<Project> project = loadWholeProject(put("main.json", members));
        if (!project)
            throw std::runtime_error(project.diagnostics.errorText());
        return std::move(*project);
    }

    std::string refusalOf(const std::string& members) const {
        const Checked<Project> project = loadWholeProject(put("main.json", members));
        return project ? "it loads" : brief(project.diagnostics.errorText());
    }

    std::string brief(const std::string& text) const {
        return QString::fromStdString(text).remove(QString::fromStdString(path(""))).toStdString();
    }
};

// A brain whose graph `patrol` adds `stride` to `target` and then walks.
std::string walker(int stride) {
    return R"(`vocabulary`: {`actions`: [{`name`: `walk`, `stand_in`: {}, `help`: `By )" + std::to_string(stride) +
           R"(.`}]},
        `parameters`: [{`name`: `stride`, `value`: )" +
           std::to_string(stride) + R"(}], `variables`: [{`name`: `target`, `default`: 0}],
        `graphs`: [{`name`: `patrol`, `root`: `top`, `nodes`: [
            {`id`: `top`, `type`: `sequence`, `children`: [`step`, `go`]},
            {`id`: `step`, `type`: `set`, `do`: `target += stride`}, {`id`: `go`, `type`: `action`, `action`: `walk`}]}],
        `brains`: [{`name`: `mind`, `graphs`: [`patrol`]}],
        `kinds`: [{`name`: `base`, `brain`: `mind`}, {`name`: `fast`, `extends`: `base`, `parameters`: {`stride`: 100}}],
        `scenarios`: [{`name`: `own`, `map`: [`.`], `agents`: [{`name`: `a`, `kind`: `base`, `at`: [0, 0]}]}])";
}

constexpr const char* bothLibraries = R"(
    `includes`: [{`file`: `lib/guards.json`, `as`: `guards`}, {`file`: `lib/dogs.json`, `as`: `dogs`}],
    `brains`: [{`name`: `both`, `graphs`: [`guards_patrol`, `dogs_patrol`]}],
    `kinds`: [{`name`: `it`, `brain`: `both`}, {`name`: `hound`, `extends`: `dogs_fast`}],
    `scenarios`: [{`name`: `yard`, `end`: {`ticks`: 3, `victory`: false}, `map`: [`..`],
        `agents`: [{`name`: `rex`, `kind`: `hound`, `at`: [0, 0]}],
        `tests`: [{`name`: `steps`, `expect`: [{`eventually`: `rex.dogs_target == 100`}]}]}])";

std::string putBothLibraries(const Files& files) {
    files.put("lib/guards.json", walker(2));
    files.put("lib/dogs.json", walker(5));
    return files.put("main.json", bothLibraries);
}

} // namespace

class IncludesTest : public QObject {
    Q_OBJECT

private slots:
    void twoLibrariesWithTheSameNamesWorkInOneAgent() {
        const Files files;
        putBothLibraries(files);
        const Project project = files.load(bothLibraries);
        QCOMPARE(problemsOf(project), ""s);
        QCOMPARE(project.vocabulary.actions.size(), 1U);
        Game game(project);
        const NerveAgent both = game.spawn(1);
        const NerveAgent hound = game.spawn(2, "hound");
        game.tick(both);
        game.tick(hound);
        QCOMPARE(game.number(both, "guards_target"), 2.0);
        QCOMPARE(game.number(both, "dogs_target"), 5.0);
        QCOMPARE(game.number(hound, "dogs_target"), 100.0);
        QCOMPARE(game.number(hound, "guards_target"), 0.0);
    }

    void scenariosComeAlongOnlyWithoutANamespace() {
        const Files files;
        files.put("lib.json", walker(1));
        const std::string own = "`scenarios`: [{`name`: `first`}], ";
        QCOMPARE(join(namesOf(files.load(own + "`includes`: [{`file`: `lib.json`}]").scenarios), " "), "first own"s);
        QCOMPARE(join(namesOf(files.load(own + "`includes`: [{`file`: `lib.json`, `as`: `x`}]").scenarios), " "),
                 "first"s);
    }

    void aDiamondIsIncludedOnceByPathsRelativeToEachFile() {
        const Files files;
        files.put("common/moves.json", "`graphs`: [{`name`: `dodge`}]");
        files.put("a/a.json",
                  "`includes`: [{`file`: `../common/moves.json`, `as`: `moves`}], `graphs`: [{`name`: `g`}]");
        files.put("b.json", "`includes`: [{`file`: `./common/moves.json`, `as`: `moves`}], `graphs`: [{`name`: `g`}]");
        const Project project = files.load("`includes`: [{`file`: `a/a.json`, `as`: `a`}, {`file`: `b.json`}]");
        QCOMPARE(join(namesOf(project.graphs), " "), "a_g moves_dodge g"s);
    }

    void anIncludeThatCannotBeFollowedIsExplained() {
        const Files files;
        files.put("loop.json", "`includes`: [{`file`: `main.json`}]");
        files.put("guards.json", "`name`: `guards`");
        files.put("sub/again.json", "`includes`: [{`file`: `../guards.json`, `as`: `g`}]");
        files.write("cut.json", "{\n\"format\": ");
        const std::pair<const char*, const char*> cases[] = {
            {"{`file`: `loop.json`}", "loop.json: include main.json, file: error: these files include each other in a "
                                      "cycle: main.json -> loop.json -> main.json"},
            {"{`file`: `gaurds.json`}", "main.json: include gaurds.json, file: error: there is no file gaurds.json; "
                                        "did you mean 'guards.json'?"},
            {"{`file`: `guards.json`}, {`file`: `sub/again.json`}",
             "sub/again.json: include ../guards.json, as: error: main.json includes this file without a namespace"},
            {"{`file`: `sub`}", "sub is not a file"},
            {"{`file`: ``}", "needs the path of a project file"},
            {"{`file`: `guards.json`, `as`: `a.b`}", "'a.b' cannot start a name"},
            {"{`file`: `cut.json`}", "cut.json:2:"}};
        for (const auto& [includes, message] : cases)
            VERIFY_CONTAINS(files.refusalOf("`includes`: ["s + includes + "]"), message);
    }

    void aClashNamesBothFilesAndWhatDiffers() {
        const Files files;
        files.put("a.json", walker(1));
        files.put("b.json", walker(2));
        const std::string refusal = files.refusalOf("`includes`: [{`file`: `a.json`}, {`file`: `b.json`}]");
        VERIFY_CONTAINS(refusal, "b.json: graph patrol, name: error: a.json declares the graph 'patrol' too");
        VERIFY_CONTAINS(refusal, "a.json declares the parameter 'stride' with another 'value'");
        QVERIFY(refusal.find("target") == std::string::npos);
        QCOMPARE(files.refusalOf("`includes`: [{`file`: `a.json`, `as`: `a`}], "
                                 "`vocabulary`: {`actions`: [{`name`: `walk`, `parameters`: [{`name`: `to`}]}]}"),
                 "a.json: action walk, parameters: error: main.json declares the action 'walk' with another "
                 "'parameters'; make the two alike"s);
    }

    void aMistakeInAnIncludedFileHasThatFileAndItsColumn() {
        const Files files;
        files.put("lib/a.json", R"(`variables`: [{`name`: `n`}], `kinds`: [{`name`: `base`, `facts`: {`nope`: 1}}],
            `brains`: [{`name`: `b`, `graphs`: [`g`]}],
            `graphs`: [{`name`: `g`, `root`: `c`, `nodes`: [{`id`: `c`, `type`: `condition`, `test`: `n + n > oops`}]}])");
        const std::string problems = files.brief(problemsOf(files.load(
            "`includes`: [{`file`: `lib/a.json`, `as`: `lib`}], `kinds`: [{`name`: `it`, `extends`: `lib_base`}]")));
        VERIFY_CONTAINS(problems, "lib/a.json: graph lib_g, node c, test, column 9: error: unknown name 'oops'");
        VERIFY_CONTAINS(problems, "lib/a.json: kind lib_base, facts.nope: error");
        QVERIFY(problems.find("kind it") == std::string::npos);
    }

    void aLibraryForAnotherUnitOfTimeIsWarnedOf() {
        const Files files;
        files.put("a.json", "`time_unit`: `ms`");
        const Checked<Project> project = loadWholeProject(files.put("main.json", "`includes`: [{`file`: `a.json`}]"));
        QCOMPARE(project->timeUnit, "turn"s);
        QCOMPARE(files.brief(describe(project.diagnostics.list().at(0))),
                 "a.json: time_unit: warning: this file is written for 'ms', but the project has 'turn'"s);
    }

    void includesNestUpToTheLimit() {
        const Files files;
        for (int i = 1; i <= 33; ++i)
            files.put(std::to_string(i),
                      i < 33 ? "`includes`: [{`file`: `" + std::to_string(i + 1) + "`}]" : "`name`: ``");
        QCOMPARE(files.refusalOf("`includes`: [{`file`: `2`}]"), "it loads"s);
        VERIFY_CONTAINS(files.refusalOf("`includes`: [{`file`: `1`}]"), "deeper than the limit of 32");
    }

    void aProjectWhoseIncludesWereNotReadIsNotExported() {
        QVERIFY(!exportRuntime(projectFrom("`includes`: [{`file`: `a.json`}]")));
    }

    void everyCommandReadsIncludesAndTheExportNeedsNone() {
        const Files files;
        const std::string main = putBothLibraries(files);
        const std::string exported = files.path("out.json");
        const std::vector<std::vector<std::string>> calls = {{"check", main},
                                                             {"run", main, "--set", "dogs_stride=1"},
                                                             {"dry-run", main, "--ticks", "1"},
                                                             {"export", main, "--format", "runtime", "-o", exported}};
        for (const auto& arguments : calls) {
            const Finished finished = runProgram("nerve", arguments);
            QVERIFY2(finished.status == 0, finished.err.c_str());
        }
        VERIFY_CONTAINS(runProgram("nerve", {"test", main}).out, "1 passed, 0 failed");
        QVERIFY(!jsonFrom(contentsOf(exported)).find("includes"));
        QVERIFY(api::loadProgram(contentsOf(exported)));
    }

    void formattingLeavesIncludesAsTheyAre() {
        const Files files;
        const std::string main = putBothLibraries(files);
        const std::string before = contentsOf(main);
        QCOMPARE(runProgram("nerve", {"fmt", main}).status, 0);
        QCOMPARE(contentsOf(main), before);
    }
};

NERVE_TEST(IncludesTest)

#include "includes_test.moc"
