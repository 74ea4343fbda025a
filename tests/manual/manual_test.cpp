// Holds README.md and docs/ to the product: their commands work, and their links lead somewhere.
#include "tests/manual/commands.h"
#include "tests/support/registry.h"

#include <QDirIterator>
#include <QTest>

#include <map>

namespace nerve::test {
namespace {

QStringList filesBelow(const QString& folder, const QString& pattern) {
    QStringList paths;
    for (QDirIterator found(checkout().filePath(folder), {pattern}, QDir::Files, QDirIterator::Subdirectories);
         found.hasNext();)
        paths << checkout().relativeFilePath(found.next());
    paths.sort();
    return paths;
}

QString fileOf(const QString& link, const Page& page) {
    const QString file = link.section('#', 0, 0);
    return file.isEmpty() ? page.path : QDir::cleanPath(QFileInfo(page.path).path() + '/' + file);
}

QString faultsOfLinks(const Page& page) {
    QString faults;
    for (const QString& link : page.links) {
        const QString file = fileOf(link, page);
        const QString anchor = link.section('#', 1);
        const bool leadsThere =
            checkout().exists(file) && (anchor.isEmpty() || readPage(file, contentsOf(file)).anchors.contains(anchor));
        if (!leadsThere && !link.startsWith("https://"))
            faults += page.path + ": nothing is at " + link + '\n';
    }
    return faults;
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

    std::map<QString, Page> m_pages;

private slots:
    void initTestCase() {
        for (const QString& path : filesBelow("docs", "*.md") + QStringList("README.md"))
            m_pages[path] = readPage(path, contentsOf(path));
    }

    void everyCommandDoesWhatItsPageSays_data() {
        QTest::addColumn<QString>("path");
        for (const auto& [path, page] : m_pages)
            if (!page.passages.empty() || !page.unmarkedCommands.isEmpty())
                QTest::newRow(qPrintable(path)) << path;
    }

    void everyCommandDoesWhatItsPageSays() {
        QFETCH(QString, path);
        const QString faults = faultsOfCommands(m_pages[path]);
        QVERIFY2(faults.isEmpty(), qUtf8Printable(faults));
    }

    void everyExceptionIsStillNeeded() {
        QStringList commands;
        for (const auto& [path, page] : m_pages)
            for (const Passage& passage : page.passages)
                commands << passage.commands;
        QCOMPARE(needlessExceptions(commands), QStringList());
    }

    void everyLinkLeadsSomewhere() {
        QString faults;
        for (const auto& [path, page] : m_pages)
            faults += faultsOfLinks(page);
        QVERIFY2(faults.isEmpty(), qUtf8Printable(faults));
    }

    void everyPageAndPictureIsReachedFromTheReadme() {
        QStringList reached{"README.md"};
        for (qsizetype next = 0; next < reached.size(); ++next)
            if (const auto page = m_pages.find(reached[next]); page != m_pages.end())
                for (const QString& link : page->second.links)
                    if (const QString file = fileOf(link, page->second); !reached.contains(file))
                        reached << file;
        for (const QString& file : filesBelow("docs", "*"))
            QVERIFY2(reached.contains(file), qUtf8Printable(file));
    }

    void aPageThatIsWrongIsFoundOut_data() {
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("fault");
        QTest::newRow("status") << "```sh\nnerve eval '1 +'\nnerve eval 1\n```"
                                << "it failed";
        QTest::newRow("output") << "```sh\nnerve eval '1 + 1'\n```\n\n```\n3\n```"
                                << "it printed:\n2";
        QTest::newRow("sentence") << "Try `nerve check nothing.nerve.json`."
                                  << "it failed";
        QTest::newRow("unmarked") << "```\nnerve eval 1\n```"
                                  << "must be marked";
        QTest::newRow("command") << "`nerve frown PROJECT`"
                                 << "no nerve frown";
        QTest::newRow("option") << "```sh\nsbatch --wrap 'nerve batch a --see 1'\n```"
                                << "no --see";
        QTest::newRow("dev") << "`./dev frown`"
                             << "no frown";
        QTest::newRow("test") << "`./dev test -R frown`"
                              << "no frown";
        QTest::newRow("filter") << "`build/bin/nerve-bench --benchmark_filter=frown`"
                                << "it failed";
        QTest::newRow("picture") << "![](images/frown.png)"
                                 << "nothing is at";
        QTest::newRow("anchor") << "[](nodes.md#frown)"
                                << "nothing is at";
    }

    void aPageThatIsWrongIsFoundOut() {
        QFETCH(QString, markdown);
        QFETCH(QString, fault);
        const Page page = readPage("docs/wrong.md", markdown);
        const QString faults = faultsOfCommands(page) + faultsOfLinks(page);
        QVERIFY2(faults.contains(fault), qUtf8Printable(faults));
    }
};

} // namespace nerve::test

using nerve::test::ManualTest;
NERVE_TEST(ManualTest)
#include "manual_test.moc"

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return nerve::test::runSuites(argc, argv);
}
