// What is exported and imported again ticks as before. The importer itself is held to recorded runs of the library.
#include "core/exchange/btcpp_export/btcpp_export.h"
#include "core/exchange/import.h"
#include "tests/core/exchange/btcpp_file.h"
#include "tests/core/exchange/random_trees.h"
#include "tests/core/fixtures.h"

#include <QDirIterator>

#include <sstream>

using namespace nerve;
using namespace nerve::test;

namespace {

QString samples() {
    return QString::fromStdString(sourcePath("../shared/btcpp"));
}

constexpr const char* noSamples = "../shared/btcpp, which holds the samples, is not there";

// Each leaf gets its own rhythm, and most results let the tree go on.
std::vector<sim::LeafScript> leavesOf(const Vocabulary& vocabulary, std::size_t shift) {
    const std::vector<std::string> acts{"S", "RS", "SSF", "RRS", "SRSF"};
    const std::vector<std::string> answers{"S", "F", "SF", "FFS", "SSSF"};
    std::vector<sim::LeafScript> leaves;
    for (const Action& action : vocabulary.actions)
        leaves.push_back({action.name, acts[(leaves.size() + shift) % acts.size()]});
    for (const Query& query : vocabulary.queries)
        leaves.push_back({query.name, answers[(leaves.size() + shift) % answers.size()]});
    return leaves;
}

} // namespace

class BtcppRoundTripTest : public QObject {
    Q_OBJECT

private slots:
    void aRandomTreeTicksAlikeUnlessTheExportWarns() {
        constexpr std::uint32_t trees = 200;
        std::uint32_t compared = 0;
        for (std::uint32_t seed = 0; seed < trees; ++seed) {
            const RandomTree tree = randomTree(seed);
            const Checked<std::string> xml = writeBtcpp(tree.project);
            const std::string context = "seed " + std::to_string(seed) + ": " + xml.diagnostics.errorText();
            QVERIFY2(xml && loadingProblem(parseXml(*xml)).empty(), context.c_str());
            // The warnings about on_abort concern the library alone.
            const std::vector<Diagnostic>& warnings = xml.diagnostics.list();
            if (std::any_of(warnings.begin(), warnings.end(),
                            [](const Diagnostic& each) { return each.place.field != "on_abort"; }))
                continue;
            ++compared;
            QVERIFY2(ticksOf(importedFrom(*xml), tree.leaves, 16) == ticksOf(tree.project, tree.leaves, 16),
                     context.c_str());
        }
        QVERIFY2(compared > trees / 2, "most trees should export without a warning");
    }

    void everyRecordedRunSurvives() {
        if (!QFileInfo::exists(samples()))
            QSKIP(noSamples);
        std::istringstream lines(contentsOf(samples().toStdString() + "/traces.jsonl"));
        int cases = 0;
        for (std::string line; std::getline(lines, line); ++cases) {
            const Json trace = jsonFrom(line);
            std::vector<sim::LeafScript> leaves;
            for (const std::string& name : trace["leaves"].keys())
                leaves.push_back({name, trace["leaves"][name].asText()});
            const Project again = importedFrom(writeBtcpp(importedFrom(trace["xml"].asText())).value.value());
            QVERIFY2(ticksOf(again, leaves, static_cast<int>(trace["ticks"].size())) == writeJsonLine(trace["ticks"]),
                     trace["name"].asText().c_str());
        }
        QCOMPARE(cases, 207);
    }

    void everySampleFileSurvives() {
        if (!QFileInfo::exists(samples()))
            QSKIP(noSamples);
        int files = 0;
        for (QDirIterator it(samples() + "/xml", {"*.xml", "*.btproj"}, QDir::Files, QDirIterator::Subdirectories);
             it.hasNext(); ++files) {
            const std::string path = it.next().toStdString();
            const Project first = importFile(path).value.value().project;
            const std::string xml = writeBtcpp(first).value.value();
            QCOMPARE(loadingProblem(parseXml(xml)), ""s);
            const Project again = importedFrom(xml);
            QVERIFY2(again.graphs.size() == first.graphs.size(), path.c_str());
            QVERIFY2(again.vocabulary.queries.size() >= first.vocabulary.queries.size(), path.c_str());
            for (std::size_t shift = 0; shift < 3 && !first.graphs.empty(); ++shift) {
                const std::vector<sim::LeafScript> leaves = leavesOf(first.vocabulary, shift);
                QVERIFY2(ticksOf(again, leaves, 20) == ticksOf(first, leaves, 20), path.c_str());
            }
        }
        QCOMPARE(files, 25);
    }
};

NERVE_TEST(BtcppRoundTripTest)
#include "btcpp_round_trip_test.moc"
