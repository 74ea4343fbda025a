// The sdk's folder. tests/scripts/consume.cmake builds a game from it.
#include "core/base/file.h"
#include "core/exchange/export.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"

#include <QTemporaryDir>

#include <filesystem>

using namespace nerve;
using namespace nerve::test;

namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> filesIn(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        files[entry.path().filename().string()] = contentsOf(entry.path().string());
    return files;
}

std::string refusalOf(const Project& project, const std::string& folder) {
    const auto exported = exportSdk(project, folder);
    return exported ? std::string() : exported.diagnostics.errorText();
}

} // namespace

class SdkTest : public QObject {
    Q_OBJECT

private slots:
    void theFolderHasTheSameFiveFilesWhereverItIsAndWhoeverWritesIt() {
        const Finished command = runProgram("nerve", {"export", sourcePath("resources/examples/ambush.nerve.json"),
                                                      "--format", "sdk", "-o", path("deep/down"), "--json"});
        QCOMPARE(command.status, 0);
        QCOMPARE(jsonFrom(command.out)["files"].size(), 5U);
        QCOMPARE(refusalOf(ambush(), path("other")), ""s);
        const auto files = filesIn(path("other"));
        QVERIFY(files == filesIn(path("deep/down")));
        QCOMPARE(files.size(), 5U);
        QCOMPARE(files.at("ambush.runtime.json"), *exportFor(ambush(), "runtime", {}));
        QCOMPARE(files.at("ambush.h"), *exportFor(ambush(), "header", path("ambush.h")));
        VERIFY_CONTAINS(files.at("README.md"), "c++ -std=c++20");
        QVERIFY(files.at("nerve.h").find(contentsOf(sourcePath("core/api/include/nerve.h"))) != std::string::npos);
        QVERIFY(files.at("nerve.cpp").find("Permission is hereby granted") != std::string::npos);
        QCOMPARE(files.at("nerve.cpp").find(NERVE_SOURCE_DIR "/core"), std::string::npos);
    }

    void anotherExportTouchesOnlyWhatHasChanged() {
        Project project = ambush();
        QCOMPARE(refusalOf(project, path("again")), ""s);
        QVERIFY(writeFile(path("again/game.c"), "int mine;").empty());
        const fs::file_time_type before = fs::last_write_time(path("again/nerve.cpp")) - std::chrono::hours(1);
        fs::last_write_time(path("again/nerve.cpp"), before);
        project.vocabulary.actions.push_back({.name = "juggle"});
        QCOMPARE(refusalOf(project, path("again")), ""s);
        QVERIFY(fs::last_write_time(path("again/nerve.cpp")) == before);
        VERIFY_CONTAINS(contentsOf(path("again/ambush.h")), "AMBUSH_ACTION_JUGGLE");
        VERIFY_CONTAINS(contentsOf(path("again/ambush.runtime.json")), "juggle");
        QCOMPARE(contentsOf(path("again/game.c")), "int mine;"s);
    }

    void nothingIsWrittenIfSomeonesFileIsInTheWay() {
        const std::string mine = writeProject(ambush());
        for (const std::string name : {"nerve.h", "nerve.cpp", "ambush.h", "ambush.runtime.json", "README.md"}) {
            const std::string folder = path("with " + name);
            fs::create_directory(folder);
            QVERIFY(writeFile(folder + "/" + name, mine).empty());
            VERIFY_CONTAINS(refusalOf(ambush(), folder), "is no such export");
            QVERIFY(filesIn(folder) == (std::map<std::string, std::string>{{name, mine}}));
        }
        VERIFY_CONTAINS(refusalOf(ambush(), path("with nerve.h/nerve.h")), "cannot make the folder");
    }

    void aProjectWithErrorsMakesNoFolder() {
        Project project = ambush();
        project.kinds[0].brain = "missing";
        VERIFY_CONTAINS(refusalOf(project, path("broken")), "'missing'");
        QVERIFY(!fs::exists(path("broken")));
    }

    void aProjectThatIsNamedNerveLeavesTheRuntimesHeaderAlone() {
        Project project = ambush();
        project.name = "Nerve";
        QCOMPARE(refusalOf(project, path("namesake")), ""s);
        QCOMPARE(filesIn(path("namesake")).size(), 5U);
    }

private:
    std::string path(const std::string& name) const { return m_folder.path().toStdString() + "/" + name; }

    QTemporaryDir m_folder;
};

NERVE_TEST(SdkTest)
#include "sdk_test.moc"
