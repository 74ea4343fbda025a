#include "core/base/text.h"
#include "core/batch/batch.h"
#include "core/batch/report.h"
#include "core/batch/tuning.h"
#include "tests/core/batch/duel.h"
#include "tests/core/sim/scenes.h"

#include <QXmlStreamReader>

using namespace nerve;
using namespace nerve::batch;
using namespace nerve::test;

namespace {

Plan withRuns(const Checked<Plan>& plan, int runs) {
    if (!plan)
        throw std::runtime_error(plan.diagnostics.errorText());
    Plan sized = *plan;
    sized.runs = runs;
    return sized;
}

double healthAt(std::uint64_t seed) {
    return Run(duel(), {.seed = seed}).read("victim", "health");
}

Tuning tuned(const std::vector<std::string>& goals, const std::string& knob) {
    TuningPlan plan{
        .base = {.arms = {armOf(duel())}, .runs = 300}, .knobs = {*parseKnob(knob, duel())}, .attempts = 15};
    for (const std::string& goal : goals)
        plan.goals.push_back(*parseGoal(goal));
    const Checked<Tuning> tuning = tune(plan, 2, {});
    if (!tuning)
        throw std::runtime_error(tuning.diagnostics.errorText());
    return *tuning;
}

} // namespace

class BatchTest : public QObject {
    Q_OBJECT

private slots:
    void metricsAreThoseOfTheRuns() {
        Plan plan{.arms = {armOf(duel())}, .firstSeed = 11, .runs = 40};
        plan.metrics = {*parseMetric("hits=sum:count(events where kind == hit)")};
        double survivors = 0;
        double hits = 0;
        double ticks = 0;
        for (std::uint64_t seed = 11; seed <= 50; ++seed) {
            const double health = healthAt(seed);
            survivors += health > 3 ? 1 : 0;
            hits += std::min(std::ceil(health), 3.0);
            ticks += health > 3 ? 12 : std::ceil(health) + 1;
        }
        const Summary summary = summaryOf(plan);
        const auto meanOf = [&](const char* name) { return summary.estimate(0, metricOf(summary, name)).mean; };
        QVERIFY(survivors > 0 && survivors < 40);
        QCOMPARE(meanOf("them.survives"), survivors / 40);
        QCOMPARE(meanOf("them.deaths"), 1 - survivors / 40);
        QCOMPARE(meanOf("us.wins"), 1 - survivors / 40);
        QCOMPARE(meanOf("them.wins"), 0.0);
        QCOMPARE(meanOf("us.flees"), 0.0);
        QCOMPARE(meanOf("hits"), hits / 40);
        QCOMPARE(meanOf("ticks"), ticks / 40);
    }

    void theGunnerSwitchesOnceInTwelveTicks() {
        const Summary summary = summaryOf({.arms = {armOf(duel(), {{"victim.health", "50"}})}, .runs = 2});
        QCOMPARE(summary.estimate(0, metricOf(summary, "us.switches")).mean, 100.0 / 12);
    }

    void emergenciesAndFlightFollowTheThreshold() {
        Plan plan = withRuns(planSweep(armOf(ambush()), {*parseAxis("threshold=0.2,100")}), 3);
        const Summary summary = summaryOf(plan);
        QVERIFY(summary.estimate(0, metricOf(summary, "party.emergency")).mean > 0.2);
        QCOMPARE(summary.estimate(0, metricOf(summary, "party.flees")).mean, 1.0);
        QCOMPARE(summary.estimate(1, metricOf(summary, "party.emergency")).mean, 0.0);
        QCOMPARE(summary.estimate(1, metricOf(summary, "party.flees")).mean, 0.0);
    }

    void aSweepFindsTheKnownOdds() {
        const Summary summary = summaryOf(
            withRuns(planSweep(armOf(duel()), {*parseAxis("shots=0:10:5"), *parseAxis("victim.count=1,2")}), 400), 2);
        QCOMPARE(summary.outline().arms[3].label, "shots = 5, victim.count = 2"s);
        const std::size_t survives = metricOf(summary, "them.survives");
        QCOMPARE(summary.estimate(0, survives).mean, 1.0);
        COMPARE_NEAR(summary.estimate(2, survives).mean, 0.5, 0.075);
        QCOMPARE(summary.estimate(4, survives).mean, 0.0);
        QVERIFY(summary.estimate(5, survives).mean > 0.3);
    }

    void aComparisonIsSeedBySeed() {
        const Summary summary =
            summaryOf(withRuns(planComparison(armOf(duel()), armOf(duel(), {{"shots", "5"}})), 100), 2);
        std::vector<std::uint64_t> turned;
        for (std::uint64_t seed = 1; seed <= 100; ++seed)
            if (const double health = healthAt(seed); health > 3 && health <= 5)
                turned.push_back(seed);
        const std::size_t survives = metricOf(summary, "them.survives");
        const Estimate difference = summary.difference(1, survives);
        QCOMPARE(difference.mean, -static_cast<double>(turned.size()) / 100);
        // Unpaired, it would be sqrt(2) times as wide as either side's.
        QVERIFY(difference.high - difference.low <
                summary.estimate(1, survives).high - summary.estimate(1, survives).low);
        const std::vector<Outlier> apart = summary.furthestApart(1, survives);
        QCOMPARE(apart.size(), 5U);
        for (std::size_t i = 0; i < apart.size(); ++i)
            QCOMPARE(apart[i].seed, turned[i]);
    }

    void aRankingPutsFirstWhatMatters() {
        const Summary summary = summaryOf(withRuns(planRanking(armOf(duel()), {"unused", "shots"}), 200), 2);
        const std::size_t survives = metricOf(summary, "them.survives");
        const std::vector<std::size_t> ranking = summary.ranking(survives);
        // 1.5 makes two shots, and 4.5 five.
        QCOMPARE(summary.outline().arms[ranking.at(0)].label, "shots = 4.5"s);
        COMPARE_NEAR(summary.difference(ranking[0], survives).mean, -0.3, 0.1);
        QCOMPARE(summary.difference(ranking.at(1), survives).mean, 0.0);
        Project own = duel();
        own.scenarios[0].parameters.set("shots", 8);
        const Plan plan = withRuns(planRanking(armOf(own), {"shots"}), 1);
        QCOMPARE(plan.arms.at(0).label + ", " + plan.arms.at(1).label, "shots = 4, shots = 10"s);
        QVERIFY(planRanking(armOf(own), {"shots"}).diagnostics.list().empty());
        own.scenarios[0].agents[0].parameters.set("shots", 2);
        VERIFY_CONTAINS(planRanking(armOf(own), {"shots"}).diagnostics.list().at(0).message, "their own 'shots'");
    }

    void everyRunIsTheOneThatItsSeedGivesAlone() {
        const Project project = ambush();
        const Checked<Batch> ready =
            Batch::prepare(withRuns(planSweep(armOf(project), {*parseAxis("threshold=0.5,2")}), 3));
        std::vector<RunResult> results;
        const auto take = [&](const RunResult& result) { return results.emplace_back(result).index < 4; };
        QVERIFY(!ready->run(take, 3).hasErrors());
        QCOMPARE(results.size(), 5U);
        for (std::uint64_t index = 0; index < 5; ++index) {
            const Run run(project, {.seed = 1 + index / 2, .overrides = {{"threshold", index % 2 ? "2" : "0.5"}}});
            while (run.simulation->state().outcome.kind == sim::OutcomeKind::undecided)
                run.simulation->step();
            QCOMPARE(results[index].index, index);
            QCOMPARE(results[index].hash, run.simulation->hash());
        }
    }

    void sweepsAreReadOrRefused() {
        QCOMPARE(join(parseAxis("x=0.1:0.5:0.1")->values, " "), "0.1 0.2 0.3 0.4 0.5"s);
        QCOMPARE(join(parseAxis(" x = true, false ")->values, " "), "true false"s);
        for (const char* text : {"x", "=1", "x=", "x=1,1", "x=2:1", "x=1:2:0", "x=0,5:2", "x=0.2:0.8", "x=0:1e9:0.001"})
            QVERIFY2(!parseAxis(text), text);
        QVERIFY(!planSweep(armOf(duel(), {{"shots", "1"}}), {*parseAxis("shots=1,2")}));
        QVERIFY(!planComparison(armOf(duel()), armOf(duel(), {{"shots", "1"}}), {*parseAxis("shots=1,2")}));
        QVERIFY(!parseKnob("shots=5:11", duel()));
        QVERIFY(!planSweep(armOf(duel()), {*parseAxis("x=1:100"), *parseAxis("y=1:100")}));
        VERIFY_CONTAINS(Batch::prepare(*planSweep(armOf(duel()), {*parseAxis("shot=1,2")})).diagnostics.errorText(),
                        "shots");
    }

    // Only 6 shots, which any value above 5 and up to 6 gives, leave 40%.
    void tuningMeetsAGoalAndAppliesIt() {
        const Tuning tuning = tuned({"them.survives = 40%", "us.flees < 20%"}, "shots");
        QCOMPARE(tuning.verdict, Tuning::met);
        const Attempt best = tuning.confirmation.value_or(Attempt());
        QCOMPARE(std::ceil(std::stod(best.values.at(0).value)), 6.0);
        QVERIFY(best.firstSeed > 300);
        Project own = duel();
        own.scenarios[0].agents[0].parameters.set("shots", 1);
        const Checked<Project> applied = applyValues(own, "s", best.values);
        VERIFY_CONTAINS(applied.diagnostics.list().at(0).message, "gunner");
        QCOMPARE(summaryOf({.arms = {armOf(*applied)}}).hash(), summaryOf({.arms = {armOf(own, best.values)}}).hash());
    }

    void tuningSaysWhenThereIsNothingToDoOrToBeDone() {
        QCOMPARE(tuned({"them.survives > 60%"}, "shots").verdict, Tuning::alreadyMet);
        const Tuning tuning = tuned({"them.survives < 20%"}, "shots=0:4");
        QCOMPARE(tuning.verdict, Tuning::outOfReach);
        COMPARE_NEAR(tuning.confirmation.value_or(Attempt()).estimates.at(0).mean, 0.6, 0.05);
        QCOMPARE(tuned({"them.survives > 90%", "us.wins > 50%"}, "shots").verdict, Tuning::outOfReach);
    }

    // On one seed a victim of little health dies, as fresh ones mostly do not.
    void tuningDoesNotTrustLuck() {
        std::uint64_t seed = 1;
        while (healthAt(seed) < 3 || healthAt(seed) > 4)
            ++seed;
        const TuningPlan plan{.base = {.arms = {armOf(duel())}, .firstSeed = seed, .runs = 1},
                              .goals = {*parseGoal("them.survives < 20%")},
                              .knobs = {*parseKnob("shots=0:4", duel())},
                              .confirmingRuns = 100};
        QCOMPARE(tune(plan, 2, {})->verdict, Tuning::unconfirmed);
    }

    void namesStayTextInReports() {
        Project project = duel();
        project.name = "<script>&\"";
        project.scenarios[0].agents[1].name = "=<u>,\"x";
        project.graphs[0].nodes[1].label = "</td><img>";
        const std::vector<Axis> axes{{"=<u>,\"x.count", {"1", "2"}}, {"unused", {"20", "30"}}};

        const Summary summary = summaryOf(withRuns(planSweep(armOf(project, {{"shots", "0"}}), axes), 3));
        QVERIFY(writeCsv(summary).starts_with("\"'=<u>,\"\"x.count\",unused,metric,runs,mean,low,high\n1,20,ticks,3,"));
        QVERIFY(titleOf(summary.outline()).ends_with("3 seeds from 1, with shots = 0"));
        QXmlStreamReader page(QByteArray::fromStdString(writeHtml(summary)));
        QSet<QString> elements;
        QString text;
        while (!page.atEnd())
            if (page.readNext() == QXmlStreamReader::StartElement)
                elements += page.name().toString();
            else
                text += page.text();
        QVERIFY2(!page.hasError(), qPrintable(page.errorString()));
        QVERIFY(elements.contains("svg") && !elements.intersects({"script", "img", "u", "link"}));
        for (const char* name : {"<script>&\"", "=<u>,\"x", "</td><img> never runs"})
            QVERIFY2(text.contains(name), name);
    }
};

NERVE_TEST(BatchTest)
#include "batch_test.moc"
