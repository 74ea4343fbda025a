#include "core/base/file.h"
#include "core/exchange/reference.h"
#include "core/project/project_file.h"
#include "core/sim/simulation.h"
#include "tests/core/fixtures.h"

#include <QDirIterator>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {

constexpr const char* samples[] = {"tests/samples/version-1.nerve.json", "tests/samples/version-1-language.nerve.json",
                                   "tests/samples/version-1-scenarios.nerve.json"};

void collect(Json& json, std::vector<Json*>& values) {
    for (Json& item : json.items()) {
        values.push_back(&item);
        collect(item, values);
    }
}

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT

private slots:
    void everyShippedFileIsCanonicalAndFreeOfProblems() {
        int files = 0;
        for (QDirIterator next(QString::fromStdString(sourcePath("resources")), {"*.nerve.json"}, QDir::Files,
                               QDirIterator::Subdirectories);
             next.hasNext(); ++files) {
            const std::string bytes = contentsOf(next.next().toStdString());
            const Checked<Project> project = readProject(bytes);
            QVERIFY2(project && project.diagnostics.empty(), qPrintable(next.filePath()));
            QCOMPARE(writeProject(*project), bytes);
            QCOMPARE(problemsOf(*project), ""s);
        }
        QVERIFY(files >= 3);
    }

    void theSamplesOfEachFormatVersionOpenWhole() {
        for (const char* sample : samples) {
            const std::string bytes = contentsOf(sourcePath(sample));
            const Checked<Project> project = readProject(bytes);
            QVERIFY(project && project.diagnostics.empty());
            QCOMPARE(problemsOf(*project), ""s);
            QCOMPARE(writeProject(*project), bytes);
        }
        QVERIFY(api::loadProgram(contentsOf(sourcePath("tests/samples/version-1.runtime.json"))));
    }

    void theSchemaAndTheNodeReferenceAreUpToDate() {
        QCOMPARE(contentsOf(sourcePath("resources/schema/project.schema.json")), projectSchema());
        QCOMPARE(contentsOf(sourcePath("docs/nodes.md")), nodeReference());
    }

    void oneEditChangesOneLine() {
        Project project = ambush();
        const QStringList before = QString::fromStdString(writeProject(project)).split('\n');
        project.graphs[0].find("in_danger")->settings.set("test", "threat.danger > 1");
        const QStringList after = QString::fromStdString(writeProject(project)).split('\n');
        QCOMPARE(after.size(), before.size());
        QCOMPARE(
            std::inner_product(before.begin(), before.end(), after.begin(), 0, std::plus<>(), std::not_equal_to<>()),
            1);
    }

    void unknownFieldsAndNodeTypesSurvive() {
        const Project project = projectFrom(R"(
            `future`: {`id`: 18446744073709551615, `list`: [1.50, null, `é\n\u0001`]},
            `graphs`: [{`name`: `g`, `colour`: `red`, `nodes`: [{`id`: `n`, `type`: `teleport`, `to`: [1, 2], `children`: [`lost`]}]}])");
        const std::string saved = writeProject(project);
        for (const char* kept : {"18446744073709551615", R"([1.50, null, "é\n\u0001"])", R"("colour": "red")",
                                 R"("to": [1, 2])", "teleport", "lost"})
            VERIFY_CONTAINS(saved, kept);
        QVERIFY(*readProject(saved) == project);
        QCOMPARE(writeProject(*readProject(saved)), saved);
    }

    void readsWhatOtherEditorsSave() {
        Project project = ambush();
        project.help = "Ünïcode 🐺";
        const QString text = QString::fromStdString(writeProject(project));
        const QString windows = QString(text).replace("\n", "\r\n");
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            for (const auto flag : {QStringConverter::Flag::Default, QStringConverter::Flag::WriteBom}) {
                const Checked<Project> read =
                    readProject(QByteArray(QStringEncoder(encoding, flag).encode(windows)).toStdString());
                QVERIFY(read && *read == project && read.diagnostics.empty());
            }
        }
        const Checked<Project> legacy =
            readProject("{\"format\": \"nerve-project\", \"version\": 1, \"name\": \"caf\xE9 \x80\"}");
        QCOMPARE(legacy->name, "café €"s);
        VERIFY_CONTAINS(legacy.diagnostics.list().at(0).message, "Windows-1252");
    }

    void namesThePlaceAndTheCauseOfWhatItCannotRead() {
        const std::string head = "{\"format\": \"nerve-project\", \"version\": 1,\n";
        const std::pair<std::string, const char*> cases[] = {
            {"", "the file is empty"},
            {"[]", "this is not a Nerve file"},
            {R"({"format": "nerve-project", "version": 7})", "line 1, column 40: error: the file has format version 7"},
            {R"({"format": "nerve-runtime", "version": 1})", "this is an export"},
            {head + "  \"teams\": [],\n}", "line 3, column 1: error: JSON allows no comma"},
            {head + "  \"name\": \"a\"\n  \"help\": \"b\"}", "a comma or a closing bracket is missing"},
            {head + "  // note\n}", "line 2, column 3: error: JSON has no comments"},
            {head + "  \"teams\": [", "ends too early"},
            {head + "  \"name\": \"é\", \"name\": \"b\"}", "line 2, column 16: error: the key 'name' is given twice"},
            {head + "  \"teams\": 5}", "line 2, column 12: error: 'teams' needs a list here, not a number"},
            {head + "  \"teams\": [{}, {\"nam\": 1}]}", "line 2, column 17: error: this entry of 'teams' needs 'name'"},
            {head + "  \"layout\": [{\"graph\": \"g\", \"nodes\": [{\"id\": \"n\", \"x\": 1.5, \"y\": 0}]}]}",
             "'x' needs a whole number"},
            {head + "\"x\": " + std::string(100000, '['), "deeper than the limit of 64"},
        };
        for (const auto& [bytes, expected] : cases) {
            const Checked<Project> project = readProject(bytes);
            QVERIFY(!project);
            VERIFY_CONTAINS(project.diagnostics.errorText(), expected);
        }
        VERIFY_CONTAINS(describe(readProject(head + "\"grahps\": []}").diagnostics.list().at(0)),
                        "did you mean 'graphs'?");
    }

    void aFailedSaveLeavesTheOldFileAndNoLitter() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("dossier é.json").toStdString();
        QVERIFY(writeFile(path, "old").empty() && writeFile(path, "new").empty());
        VERIFY_CONTAINS(writeFile(path + "/below", "x").errorText(), "cannot write the file");
        QCOMPARE(contentsOf(path), "new"s);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).size(), 1);
    }

    // Whatever one value is replaced by, the file is refused, or it round-trips and is either reported or runs.
    void damagedProjectsNeverCrashAndNeverLoseAnything() {
        const Json wholes[] = {jsonFrom(contentsOf(sourcePath(samples[0]))),
                               jsonFrom(contentsOf(sourcePath(samples[1])))};
        std::mt19937 random(3);
        int opened = 0;
        int ran = 0;
        for (int i = 0; i < 1500; ++i) {
            Json damaged = wholes[i % 3 == 0 ? 0 : 1];
            std::vector<Json*> values;
            collect(damaged, values);
            const Json replacements[] = {{},
                                         -1,
                                         0,
                                         1e9,
                                         "",
                                         "none",
                                         "main",
                                         true,
                                         Json::array(),
                                         Json::object(),
                                         *values[random() % values.size()]};
            *values[random() % values.size()] = replacements[std::min<std::size_t>(random() % 20, 10)];
            const Checked<Project> project = readProject(writeJson(damaged));
            if (!project)
                continue;
            ++opened;
            QVERIFY(*readProject(writeProject(*project)) == *project);
            const auto simulation = sim::Simulation::create(*project, {});

            for (int tick = 0; simulation && tick < 12 && !(*simulation)->finished(); ++tick)
                (*simulation)->step();
            ran += simulation ? 1 : 0;
        }
        QVERIFY(opened > 500 && ran > 100);
    }
};

NERVE_TEST(ProjectFileTest)
#include "project_file_test.moc"
