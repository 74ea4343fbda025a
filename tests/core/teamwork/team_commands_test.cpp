// fmt, diff, merge-driver and resolve, by themselves and through git.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"
#include "tests/core/import/folder.h"

#include <QProcess>
#include <QStandardPaths>

using namespace nerve;
using namespace nerve::test;

namespace {

Project guard() {
    return projectFrom(R"(`parameters`: [{`name`: `fear`, `value`: 1}, {`name`: `spare`, `value`: 2}],
        `graphs`: [{`name`: `main`, `root`: `top`, `nodes`: [{`id`: `top`, `type`: `sequence`, `children`: [`scared`]},
                   {`id`: `scared`, `type`: `condition`, `test`: `fear > 0`}]}],
        `brains`: [{`name`: `b`, `graphs`: [`main`]}], `kinds`: [{`name`: `it`, `brain`: `b`}])");
}

Project withFear(double value, Project project = guard()) {
    project.parameters[0].value = value;
    return project;
}

Project withCondition(const std::string& test, Project project = guard()) {
    project.graphs[0].nodes[0].children.emplace_back("condition1");
    project.graphs[0].nodes.push_back({.id = "condition1", .type = "condition", .settings = Json().set("test", test)});
    return project;
}

// Set up as docs/teams.md says, and deaf to the user's own settings.
class Repository {
public:
    static constexpr const char* file = "my ai/guard é.nerve.json";

    Repository() {
        must({"init", "-q"});
        must({"checkout", "-q", "-b", "ours"});
        must({"config", "user.name", "Test"});
        must({"config", "user.email", "test@example.invalid"});
        must({"config", "merge.nerve.driver", "'" NERVE_BIN_DIR "/nerve' merge-driver -- %O %A %B %P"});
        must({"config", "diff.nerve.command", "'" NERVE_BIN_DIR "/nerve' diff --git --"});
        folder.write(".gitattributes", "*.nerve.json text eol=lf merge=nerve diff=nerve\n");
    }

    Finished git(const QStringList& arguments) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const QString& name : environment.keys())
            if (name.startsWith("GIT_"))
                environment.remove(name);
        environment.insert("GIT_CONFIG_NOSYSTEM", "1");
        for (const char* name : {"HOME", "XDG_CONFIG_HOME"})
            environment.insert(name, QString::fromStdString(folder.path("")));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(QString::fromStdString(folder.path("")));
        process.start("git", arguments);
        if (!process.waitForFinished(120000))
            throw std::runtime_error("git did not finish");
        return {process.exitCode(), process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    std::string must(const QStringList& arguments) const {
        const Finished finished = git(arguments);
        if (finished.status != 0)
            throw std::runtime_error(finished.err);
        return finished.out;
    }

    void commit(const std::string& text) const {
        folder.write(file, text);
        must({"add", "-A"});
        must({"commit", "-q", "-m", "Edit"});
    }

    Finished merge(const Project& base, const Project& ours, const std::string& theirs) const {
        commit(writeProject(base));
        must({"checkout", "-q", "-b", "theirs"});
        commit(theirs);
        must({"checkout", "-q", "ours"});
        commit(writeProject(ours));
        return git({"merge", "--no-edit", "theirs"});
    }

    Project project() const { return loadProject(folder.path(file)).value.value(); }

    Folder folder;
};

} // namespace

#define NEEDS_GIT()                                                                                                    \
    if (QStandardPaths::findExecutable("git").isEmpty())                                                               \
    QSKIP("git is not installed")

class TeamCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void fmtRewritesEachFileThatNeedsItAndGoesOnAfterABrokenOne() {
        const Folder folder;
        Project project = guard();
        project.unknown.set("studio", jsonFrom(R"({"id": 18446744073709551615, "none": null})"));
        const std::string canonical = writeProject(project);
        const std::string untidy = "\xEF\xBB\xBF" + writeJsonLine(jsonFrom(canonical)) + "\r\n";
        const std::string a = folder.write("a.json", untidy);
        const std::string broken = folder.write("broken.json", "{\n<<<<<<< HEAD");
        const std::string tidy = folder.write("tidy.json", canonical);

        const Finished checked = runProgram("nerve", {"fmt", "--check", a, tidy});
        QCOMPARE(checked.status, 1);
        QCOMPARE(checked.out, a + ": not in canonical form\n");
        QCOMPARE(contentsOf(a), untidy);

        const Finished finished = runProgram("nerve", {"fmt", broken, a, tidy, "--json"});
        QCOMPARE(finished.status, 1);
        VERIFY_CONTAINS(finished.err, "broken.json:2:1: error");
        QVERIFY(jsonFrom(finished.out) == Json().set("changed", Json().push(a)).set("failed", Json().push(broken)));
        QCOMPARE(contentsOf(a), canonical);
        VERIFY_CONTAINS(canonical, "18446744073709551615");
        QCOMPARE(contentsOf(broken), "{\n<<<<<<< HEAD"s);
        QCOMPARE(runProgram("nerve", {"fmt", "--check", a, tidy}).status, 0);
    }

    void diffExitsWithZeroUnlessAskedOrGivenBadInput() {
        const Folder folder;
        const std::string a = folder.write("a.json", writeProject(guard()));
        const std::string b = folder.write("b.json", writeProject(withFear(3)));
        const Finished plain = runProgram("nerve", {"diff", a, b});
        QCOMPARE(plain.status, 0);
        QCOMPARE(plain.out, "changed    parameter fear, value: from 1 to 3\n"s);
        const Json change = jsonFrom(runProgram("nerve", {"diff", a, b, "--json"}).out)["changes"].items().at(0);
        QVERIFY(change["change"] == Json("changed") && change["from"] == Json(1) && change["to"] == Json(3));
        const std::pair<std::vector<std::string>, int> calls[] = {{{"diff", "--exit-code", a, b}, 1},
                                                                  {{"diff", "--exit-code", a, a}, 0},
                                                                  {{"diff", a, folder.path("missing")}, 1},
                                                                  {{"diff", a, folder.write("empty", "")}, 1},
                                                                  {{"diff", a}, 2},
                                                                  {{"diff", "--git", a, b}, 2},
                                                                  {{"merge-driver", a, b}, 2},
                                                                  {{"merge-driver", a, a, a, a, a}, 2},
                                                                  {{"fmt"}, 2}};
        for (const auto& [arguments, status] : calls)
            QCOMPARE(runProgram("nerve", arguments).status, status);
    }

    void anErrorThatOnlyTheMergeHasIsAWarningOrWithStrictAFailure() {
        const Folder folder;
        Project ours = guard();
        ours.parameters.pop_back();
        const std::vector<std::string> files = {folder.write("base", writeProject(guard())),
                                                folder.write("ours", writeProject(ours)),
                                                folder.write("theirs", writeProject(withCondition("spare > 1")))};
        std::vector<std::string> call{"merge-driver", files[0], files[1], files[2], "--json", "-o", folder.path("out")};
        const Finished finished = runProgram("nerve", call);
        QCOMPARE(finished.status, 0);
        const Json errors = jsonFrom(finished.out)["errors"];
        QCOMPARE(errors.size(), 1U);
        VERIFY_CONTAINS(errors.items()[0]["where"].asText(), "graph main, node condition1, test");
        QCOMPARE(contentsOf(files[1]), writeProject(ours));
        QCOMPARE(contentsOf(folder.path("out")), writeProject(withCondition("spare > 1", ours)));
        call.emplace_back("--strict");
        QCOMPARE(runProgram("nerve", call).status, 1);
    }

    void gitJoinsTwoNewChildrenThatGotOneId() {
        NEEDS_GIT();
        const Repository repository;
        const Finished finished =
            repository.merge(guard(), withCondition("fear > 1"), writeProject(withFear(5, withCondition("fear > 2"))));
        QVERIFY2(finished.status == 0, finished.err.c_str());
        const Project project = repository.project();
        QCOMPARE(join(project.graphs[0].nodes[0].children, " "), "scared condition1 condition2"s);
        QCOMPARE(project.graphs[0].find("condition2")->settings["test"].asText(), "fear > 2"s);
        QVERIFY(project.parameters[0].value == Json(5));
        QCOMPARE(problemsOf(project), ""s);
        QCOMPARE(repository.must({"status", "--porcelain"}), ""s);
    }

    void gitStopsAtAConflictWhichCheckListsUntilItIsResolved() {
        NEEDS_GIT();
        const Repository repository;
        const Finished finished =
            repository.merge(guard(), withFear(2), writeProject(withFear(3, withCondition("true"))));
        QCOMPARE(finished.status, 1);
        VERIFY_CONTAINS(finished.err,
                        Repository::file + ": parameter fear, value: conflict: ours is 2, theirs is 3, and it was 1"s);
        VERIFY_CONTAINS(repository.must({"status", "--porcelain"}), "UU ");
        const std::string path = repository.folder.path(Repository::file);
        const Finished checked = runProgram("nerve", {"check", path});
        VERIFY_CONTAINS(checked.err, "parameter fear, value: warning: merge conflict: ours is 2");
        VERIFY_CONTAINS(checked.out, "0 errors, 1 warning");
        VERIFY_CONTAINS(runProgram("nerve", {"resolve", path}).out, "1 conflict marked as settled");
        QCOMPARE(contentsOf(path), writeProject(withFear(2, withCondition("true"))));
    }

    void gitKeepsOursWholeWhenTheirsCannotBeRead() {
        NEEDS_GIT();
        const Repository repository;
        const Finished finished =
            repository.merge(guard(), withFear(2), R"({"format": "nerve-project", "version": 2})");
        QCOMPARE(finished.status, 1);
        VERIFY_CONTAINS(finished.err, "(theirs):1:40: error: the file has format version 2");
        QCOMPARE(writeProject(repository.project()), writeProject(withFear(2)));
    }

    void newErrorsAreFoundAmongIncludedFiles() {
        NEEDS_GIT();
        const Repository repository;
        repository.folder.write("my ai/lib.nerve.json",
                                writeProject(projectFrom("`parameters`: [{`name`: `shared`, `value`: 1}]")));
        Project base = guard();
        base.includes = {{"lib.nerve.json"}};
        Project ours = base;
        ours.parameters.pop_back();
        const Finished finished = repository.merge(base, ours, writeProject(withCondition("shared > spare", base)));
        QCOMPARE(finished.status, 0);
        VERIFY_CONTAINS(finished.err, "neither side had this error: unknown name 'spare'");
    }

    void gitShowsAHistoryWithNewBrokenAndRenamedFiles() {
        NEEDS_GIT();
        const Repository repository;
        repository.commit("{");
        repository.commit(writeProject(guard()));
        repository.commit(writeProject(withFear(2)));
        repository.folder.write(Repository::file, writeProject(withFear(4)));
        repository.must({"mv", Repository::file, "moved.nerve.json"});
        repository.must({"commit", "-q", "-a", "-m", "Move"});
        repository.must({"rm", "-q", "moved.nerve.json"});
        repository.must({"commit", "-q", "-m", "Remove"});
        const std::string log = repository.must({"log", "-p", "-M", "--ext-diff"});
        for (const char* line :
             {"a version cannot be read", "changed    parameter fear, value: from 1 to 2\n",
              " -> moved.nerve.json\nchanged    parameter fear, value: from 2 to 4\n", "removed    graph main"})
            VERIFY_CONTAINS(log, line);
    }

    void importReplacesAProjectOnlyByForce() {
        const Folder folder;
        const std::string xml =
            folder.write("t.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="T"><Open/></BehaviorTree></root>)");
        const std::string output = folder.write("p.nerve.json", writeProject(guard()));
        const Finished refused = runProgram("nerve", {"import", xml, "-o", output});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, "--force");
        QCOMPARE(contentsOf(output), writeProject(guard()));
        QCOMPARE(runProgram("nerve", {"import", xml, "-o", output, "--force"}).status, 0);
        QCOMPARE(loadProject(output)->graphs.at(0).name, "T"s);
        // Nothing is lost by the same import again, or in an empty file.
        QCOMPARE(runProgram("nerve", {"import", xml, "-o", output}).status, 0);
        QCOMPARE(runProgram("nerve", {"import", xml, "-o", folder.write("new.nerve.json", "")}).status, 0);
    }

    void checkAgainstReadsTheProjectOnce() {
        if (!QFileInfo::exists("/dev/stdin"))
            QSKIP("this system has no name for standard input, which can be read only once");
        const Folder folder;
        const std::string old = folder.write("old.json", writeProject(guard()));
        const Finished finished = runProgram("nerve", {"check", "/dev/stdin", "--against", old}, writeProject(guard()));
        QVERIFY2(finished.status == 0, finished.err.c_str());
        VERIFY_CONTAINS(finished.out, "0 dropped, 0 restarted");
    }
};

NERVE_TEST(TeamCommandsTest)
#include "team_commands_test.moc"
