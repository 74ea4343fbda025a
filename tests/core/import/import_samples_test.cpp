// Against files from outside the repository: runs recorded from BehaviorTree.CPP, and other authors' trees.
#include "core/exchange/import.h"
#include "core/lab/check.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"
#include "tests/core/import/folder.h"

#include <QDirIterator>
#include <QXmlStreamReader>

#include <sstream>

using namespace nerve;
using namespace nerve::test;

namespace {

QString samples() {
    return QString::fromStdString(sourcePath("../shared/btcpp"));
}

// With another XML parser than the importer's.
int countNodes(const QString& path) {
    const std::string bytes = contentsOf(path.toStdString());
    QXmlStreamReader xml(QByteArray::fromStdString(bytes));
    QStringList open;
    int nodes = 0;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::EndElement)
            open.removeLast();
        if (!xml.isStartElement())
            continue;
        nodes += open.value(1) == "BehaviorTree" ? 1 : 0;
        open.append(xml.name().toString());
        if (open == QStringList{"root", "include"})
            nodes += countNodes(QFileInfo(path).dir().filePath(xml.attributes().value("path").toString()));
    }
    return nodes;
}

} // namespace

class ImportSamplesTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        if (!QFileInfo::exists(samples()))
            QSKIP("../shared/btcpp, which holds the samples, is not there");
    }

    void everyRecordedRunIsReproduced() {
        const Folder folder;
        std::istringstream lines(contentsOf(samples().toStdString() + "/traces.jsonl"));
        int cases = 0;
        for (std::string line; std::getline(lines, line); ++cases) {
            const Json trace = jsonFrom(line);
            const std::string project = folder.path("tree.nerve.json");
            const Finished imported = runProgram(
                "nerve", {"import", folder.write("tree.xml", trace["xml"].asText()), "-o", project, "--force"});
            QVERIFY2(imported.status == 0 && imported.err.empty(), imported.err.c_str());
            const Finished run = runProgram("nerve", {"dry-run", project, "--leaves",
                                                      folder.write("leaves.json", writeJson(trace["leaves"])),
                                                      "--ticks", std::to_string(trace["ticks"].size()), "--json"});
            QVERIFY2(run.status == 0, run.err.c_str());
            QVERIFY2(jsonFrom(run.out)["ticks"] == trace["ticks"], trace["name"].asText().c_str());
        }
        QCOMPARE(cases, 207);
    }

    void everyFileImportsChecksAndReopens() {
        int files = 0;
        for (QDirIterator it(samples() + "/xml", {"*.xml", "*.btproj"}, QDir::Files, QDirIterator::Subdirectories);
             it.hasNext(); ++files) {
            const QString path = it.next();
            const Checked<Imported> imported = importFile(path.toStdString());
            QVERIFY2(imported, imported.diagnostics.errorText().c_str());
            QVERIFY2(imported->nodes == countNodes(path), qPrintable(path));
            QCOMPARE(checkProject(imported->project).errorText(), ""s);
            const std::string saved = writeProject(imported->project);
            QVERIFY2(writeProject(*readProject(saved)) == saved, qPrintable(path));
            for (const Diagnostic& warning : imported.diagnostics.list())
                QVERIFY2(!warning.place.file.empty() && warning.place.line > 0, warning.message.c_str());
        }
        QCOMPARE(files, 25);
    }
};

NERVE_TEST(ImportSamplesTest)
#include "import_samples_test.moc"
