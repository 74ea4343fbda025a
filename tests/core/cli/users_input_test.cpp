// Neither a user's texts, nor their locale, nor the names of their folders change what Nerve reads and writes.
#include "core/base/file.h"
#include "core/debug/recording.h"
#include "core/debug/recording_file.h"
#include "core/exchange/runtime_export.h"
#include "core/exchange/sheet.h"
#include "tests/core/batch/duel.h"
#include "tests/core/link/camp.h"
#include "tests/support/awkward_text.h"
#include "tests/support/comma_locale.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace nerve;
using namespace nerve::test;

namespace {

class Folder {
public:
    explicit Folder(const QString& name = "plain") : m_folder(m_parent.filePath(name)) { m_folder.mkpath("."); }

    std::string operator/(const char* name) const { return m_folder.filePath(name).toStdString(); }

    // A word that starts with @ is a file in here. Gives what it prints, and throws if it fails.
    std::string nerve(const QString& line) const {
        std::vector<std::string> arguments;
        for (const QString& word : line.split(' '))
            arguments.push_back((word.startsWith('@') ? m_folder.filePath(word.mid(1)) : word).toStdString());
        const Finished run = runProgram("nerve", arguments);
        if (run.status != 0)
            throw std::runtime_error(line.toStdString() + ": " + run.err);
        // A command that it suggests has a path with spaces in quotes.
        return QString::fromStdString(run.out).remove(m_folder.path()).remove('\'').toStdString();
    }

    // Of all below the folder that holds this one, by path.
    std::map<QString, std::string> files() const {
        std::map<QString, std::string> all;
        for (QDirIterator file(m_parent.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             file.hasNext();) {
            const QString path = file.next();
            all[m_folder.relativeFilePath(path)] = contentsOf(path.toStdString());
        }
        return all;
    }

private:
    QTemporaryDir m_parent;
    QDir m_folder;
};

// Every kind of file is written, and read again.
std::string aDaysWork(const Folder& folder) {
    saved(ambush(), QString::fromStdString(folder / "bibliothèque.nerve.json"));
    writeFile(folder / "p.nerve.json", writeProject(projectFrom("`includes`: [{`file`: `bibliothèque.nerve.json`}]")));
    writeFile(folder / "t.csv",
              "name;distance;his_range;his_speed;my_range;my_speed;ttkm;mttk\nrat;5;1;0,7;25;1;40;10,5\n");
    std::string printed;
    for (const char* line :
         {"eval 1.5*x --set x=0.25", "assess @t.csv --model kill-rate --set threshold=0.75",
          "run @p.nerve.json --ticks 9 --set threshold=0.6 --csv @run.csv --record @r.nerve-run --save @s.json",
          "run @r.nerve-run --json", "why @r.nerve-run --agent pike1 --tick 3",
          "batch @p.nerve.json --runs 2 --ticks 9 --sweep threshold=0.5,0.75 -o @b --csv @b.csv --html @b.html",
          "merge @b --json", "export @p.nerve.json --format runtime -o @e.json",
          "export @p.nerve.json --format btcpp -o @e.xml", "import @e.xml -o @imported.nerve.json"})
        printed += folder.nerve(line);
    return printed;
}

// The guard flees at the danger 2.5, which is from frame 3 on.
std::string aGamesWork() {
    Camp camp({.capture = true}, campProject(2.5));
    std::string log;
    for (int frame = 0; frame < 5; ++frame)
        log += camp.frame() + '\n';
    std::size_t size = 0;
    nerve_world_save(camp.world.get(), nullptr, 0, &size);
    std::string save(size, ' ');
    nerve_world_save(camp.world.get(), save.data(), size, &size);
    const std::string capture = captureOf(camp.link.get());
    debug::Recording played =
        debug::Recording::start(debug::readRecording(capture).value.value().script, {}).value.value();
    while (played.canExtend())
        log += played.frame(played.extend().tick).entities[0].doing + '\n';
    const std::string sum = camp.read(camp.guard, "threshold + 0.25");
    return log + save + nerve_status_text(nerve_world_restore(camp.world.get(), save.data(), size, nullptr)) + sum;
}

// All text and the values of attributes.
QString textOfXml(const std::string& bytes) {
    QString text;
    QXmlStreamReader xml(QByteArray::fromStdString(bytes));
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::Characters)
            text += xml.text();
        for (const QXmlStreamAttribute& attribute : xml.attributes())
            text += attribute.value();
    }
    return xml.hasError() ? xml.errorString() : text;
}

} // namespace

class UsersInputTest : public QObject {
    Q_OBJECT

private slots:
    void aDecimalCommaAndAFolderWithSpacesAndAccentsChangeNoResult() {
        const Folder plain;
        const std::string printed = aDaysWork(plain);
        const std::string played = aGamesWork();
        QVERIFY(printed.starts_with("0.375\n"));
        QVERIFY(played.ends_with("2.75"));

        const CommaLocale german;
        QVERIFY(CommaLocale::isInForce());
        const Folder awkward("Mes données 日本");
        QCOMPARE(aDaysWork(awkward), printed);
        QVERIFY(awkward.files() == plain.files());
        QCOMPARE(aGamesWork(), played);
    }

    void awkwardTextStaysTextInEveryFileThatIsWritten_data() {
        QTest::addColumn<QString>("example");
        QTest::newRow("ambush") << "ambush";
        QTest::newRow("alien") << "alien";
    }

    void awkwardTextStaysTextInEveryFileThatIsWritten() {
        QFETCH(QString, example);
        const Project project = awkwardExample(example.toStdString());
        VERIFY_CONTAINS(project.kinds[0].name, usersTag);
        VERIFY_CONTAINS(project.graphs[0].name, usersTag);
        VERIFY_CONTAINS(project.scenarios[0].agents[0].name, usersTag);
        const Folder folder;
        saved(project, QString::fromStdString(folder / "p.nerve.json"));
        for (const char* output : {"header -o @e.h", "header -o @e.c", "header -o @e.cs", "mermaid -o @e.md",
                                   "mermaid -o @e.mmd", "btcpp -o @e.xml"})
            folder.nerve("export @p.nerve.json --format " + QString(output));
        folder.nerve("run @p.nerve.json --ticks 9 --csv @run.csv");
        folder.nerve("batch @p.nerve.json --runs 2 --ticks 9 --csv @b.csv --html @b.html");

        for (const char* name : {"e.md", "e.mmd", "b.html"}) {
            const QString text = QString::fromStdString(contentsOf(folder / name));
            QVERIFY2(text.contains("Волк 狼 ذئب 🐺") && !text.contains(usersTag), name);
        }
        QVERIFY(!contentsOf(folder / "e.mmd").empty() &&
                contentsOf(folder / "e.mmd").find("\n#error") == std::string::npos);
        const QString xmlText = textOfXml(contentsOf(folder / "e.xml"));
        QVERIFY2(xmlText.contains(usersTag), qPrintable(xmlText.left(200)));
        for (const char* name : {"run.csv", "b.csv"}) {
            const std::vector<SheetRow> rows = splitSheet(contentsOf(folder / name), ',', 1000000).value.value();
            QVERIFY(rows.size() > 1);
            for (const SheetRow& row : rows) {
                QCOMPARE(row.cells.size(), rows[0].cells.size());
                for (const std::string& cell : row.cells)
                    QVERIFY2(!cell.starts_with('='), cell.c_str());
            }
        }
        // Text that left a comment or a string would meet the #error.
        for (const char* language : {"c", "c++"})
            QCOMPARE(QProcess::execute("cc", {"-x", language, "-fsyntax-only", "-Wall", "-Werror", "-I",
                                              sourcePath("core/api/include").c_str(), (folder / "e.c").c_str()}),
                     0);
        QCOMPARE(
            QProcess::execute("mcs", {"-target:library", "-unsafe", ("-out:" + folder / "e.dll").c_str(),
                                      (folder / "e.cs").c_str(), sourcePath("resources/bindings/Nerve.cs").c_str()}),
            0);
    }

    // Its names are paths and commands, and it includes a file that is not in canonical form.
    void usingAProjectOrItsRecordingWritesOnlyWhatWasAskedFor() {
        const Folder folder;
        Project project = duel();
        project.name = "../$(touch run)`touch run`";
        project.scenarios[0].name = folder / "../scenario";
        project.includes = {{folder / "../outside.nerve.json"}};
        saved(project, QString::fromStdString(folder / "p.nerve.json"));
        writeFile(folder / "../outside.nerve.json",
                  R"({"version":1,"format":"nerve-project","kinds":[{"name":"../k"}]})");
        folder.nerve("run @p.nerve.json --record @r.nerve-run");
        const auto before = folder.files();
        for (const char* line :
             {"check @p.nerve.json", "fmt @p.nerve.json", "run @p.nerve.json", "batch @p.nerve.json --runs 2",
              "run @r.nerve-run", "replay @r.nerve-run", "export @p.nerve.json --format sdk -o @sdk"})
            folder.nerve(line);
        auto after = folder.files();
        QVERIFY(std::erase_if(after, [](const auto& file) { return file.first.startsWith("sdk/"); }) > 0);
        QVERIFY(after == before);

        QString recording = QString::fromStdString(contentsOf(folder / "r.nerve-run"));
        recording.replace("\"nerve-project\"", R"("nerve-project", "includes": [{"file": "p.nerve.json"}])");
        VERIFY_CONTAINS(debug::readRecording(recording.toStdString()).diagnostics.errorText(), "cannot include files");
    }
};

NERVE_TEST(UsersInputTest)

#include "users_input_test.moc"
