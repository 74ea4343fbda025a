#include "core/batch/statistics.h"
#include "tests/core/fixtures.h"

#include <random>

using namespace nerve;
using namespace nerve::batch;

namespace {

// Each value so many times.
Tally tallyOf(const std::vector<std::pair<double, int>>& counts) {
    Tally tally;
    for (std::uint64_t seed = 1; const auto& [value, count] : counts)
        for (int i = 0; i < count; ++i)
            tally.add(value, seed++);
    return tally;
}

// The share of 4,000 samples whose interval holds the truth. Its standard error is 0.0035.
template <class Draw>
double coverageOf(double truth, int size, Unit unit, bool isDifference, Draw draw) {
    constexpr int samples = 4000;
    std::mt19937_64 random(size);
    int held = 0;
    for (int sample = 0; sample < samples; ++sample) {
        Tally tally;
        for (int i = 0; i < size; ++i)
            tally.add(draw(random), i);
        held += (isDifference ? tally.estimateOfDifference(unit) : tally.estimate(unit)).excludes(truth) ? 0 : 1;
    }
    return static_cast<double>(held) / samples;
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    // Newcombe, "Two-sided confidence intervals for the single proportion" (1998), the score method.
    void ratesHaveThePublishedIntervals() {
        for (const auto& [hits, count, low, high] :
             {std::tuple(81, 263, 0.2553, 0.3662), std::tuple(15, 148, 0.0624, 0.1605), std::tuple(0, 20, 0.0, 0.1611),
              std::tuple(1, 29, 0.0061, 0.1718)}) {
            const Estimate estimate = tallyOf({{1, hits}, {0, count - hits}}).estimate(Unit::rate);
            COMPARE_NEAR(estimate.low, low, 5e-5);
            COMPARE_NEAR(estimate.high, high, 5e-5);
        }
    }

    // The variance of 1 to 5 is 2.5, and t for four degrees of freedom is 2.7764.
    void numbersHaveStudentsIntervalHoweverLarge() {
        for (const double base : {0.0, 1e9}) {
            const Estimate estimate =
                tallyOf({{base + 1, 1}, {base + 2, 1}, {base + 3, 1}, {base + 4, 1}, {base + 5, 1}})
                    .estimate(Unit::number);
            QCOMPARE(estimate.mean, base + 3);
            COMPARE_NEAR(estimate.high - estimate.mean, 2.7764 * std::sqrt(2.5 / 5), 1e-4);
        }
    }

    void intervalsHoldTheTruth95TimesIn100() {
        COMPARE_NEAR(coverageOf(7, 5, Unit::number, false, std::normal_distribution(7.0, 3.0)), 0.95, 0.012);
        COMPARE_NEAR(coverageOf(2, 200, Unit::number, false, std::exponential_distribution(0.5)), 0.95, 0.015);
        COMPARE_NEAR(coverageOf(0.5, 30, Unit::share, false, std::uniform_real_distribution(0.0, 1.0)), 0.95, 0.012);
        for (const double rate : {0.03, 0.5, 0.7})
            COMPARE_NEAR(coverageOf(rate, 100, Unit::rate, false, std::bernoulli_distribution(rate)), 0.95, 0.025);
        const auto paired = [](std::mt19937_64& random) {
            const double luck = std::uniform_real_distribution(0.0, 1.0)(random);
            return luck < 0.2 ? 1.0 : luck < 0.25 ? -1.0 : 0.0;
        };
        COMPARE_NEAR(coverageOf(0.15, 100, Unit::rate, true, paired), 0.95, 0.015);
    }

    void fewRunsClaimLittle() {
        QVERIFY(std::isinf(tallyOf({{4, 1}}).estimate(Unit::number).high));
        QCOMPARE(describe(Tally().estimate(Unit::rate), Unit::rate), std::string("no value"));
        COMPARE_NEAR(tallyOf({{0, 20}}).estimate(Unit::share).high, 0.1611, 1e-4);
        // Ten pairs that agree do not show that two rates are the same: 1.96 * sqrt(1) / 12.
        COMPARE_NEAR(tallyOf({{0, 10}}).estimateOfDifference(Unit::rate).high, 0.1633, 1e-4);
        QCOMPARE(tallyOf({{1, 2}, {0.5, 1}}).estimate(Unit::share).high, 1.0);
        QCOMPARE(tallyOf({{1, 1}, {-1, 1}}).estimateOfDifference(Unit::share).low, -1.0);
    }

    void outliersAreTheEarliestOfTheMostExtreme() {
        const Tally tally = tallyOf({{5, 6}, {9, 2}, {1, 1}});
        const auto seedsOf = [](const std::vector<Outlier>& runs) {
            QList<std::uint64_t> seeds;
            for (const Outlier& run : runs)
                seeds += run.seed;
            return seeds;
        };
        QCOMPARE(seedsOf(tally.highest()), (QList<std::uint64_t>{7, 8, 1, 2, 3}));
        QCOMPARE(seedsOf(tally.lowest()), (QList<std::uint64_t>{9, 1, 2, 3, 4}));
    }
};

NERVE_TEST(StatisticsTest)
#include "statistics_test.moc"
