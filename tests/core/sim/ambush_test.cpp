#include "core/base/text.h"
#include "core/debug/recording.h"
#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;

namespace {

using debug::Recording;

enum Cast { archer, pike1, pike2, survivor, dog, zombie, bandit, thug, pitbull, acid };

bool inEmergency(const debug::EntityView& agent) {
    return agent.mind && findNamed(agent.mind->assessments, "threat")->summaries[1].value.text == "true";
}

// Empty if it goes as told.
std::string departureFromTheStory(std::uint64_t seed) {
    auto recording = Recording::start(ambush(), {"standoff", seed}, {});
    std::string log;
    for (int tick = 0; tick < 12; ++tick)
        for (const debug::LogEntry& entry : recording->extend().log)
            log += entry.text + "\n";
    for (const char* told : {"pike1 warns allies", "pike2 warns allies", "pike1 throws molotov at bandit",
                             "pike2 throws molotov at bandit", "dog steps on nailboard"})
        if (log.find(told) == std::string::npos)
            return "never: "s + told;
    for (const char* friendly : {"hits archer with molotov", "hits pike1 with molotov", "hits pike2 with molotov",
                                 "hits survivor with molotov"})
        if (log.find(friendly) != std::string::npos)
            return friendly;
    if (recording->frame(0).entities[archer].doing != "attack zombie with crossbow")
        return "the archer does not shoot the zombie";

    bool fought = false;
    for (int tick = 1; tick < 10; ++tick) {
        const std::vector<debug::EntityView> all = recording->frame(tick).entities;
        const bool fasterLives = all[dog].alive || all[pitbull].alive;
        if (inEmergency(all[archer]))
            return "the archer is not calm";
        for (const int pike : {pike1, pike2})
            if (!inEmergency(all[pike]) || !all[pike].doing.starts_with(fasterLives ? "attack" : "flee"))
                return "at tick " + std::to_string(tick) + " a pike does: " + all[pike].doing;
        if (!fasterLives) {
            const std::vector<debug::EntityView> later = recording->frame(11).entities;
            const bool ran = later[pike1].position.x < all[pike1].position.x - 3 &&
                             later[pike2].position.x < all[pike2].position.x - 3;
            return !fought ? "the pikes never fought" : ran ? "" : "the pikes did not get away";
        }
        fought = true;
    }
    return "the dogs live on";
}

} // namespace

class AmbushTest : public QObject {
    Q_OBJECT

private slots:
    // The inputs are the published tables'; the priorities follow from them by the formula.
    void theStandoffComputesTheOpeningTables() {
        struct Row {
            const char* name;
            double distance, hisRange, hisSpeed, ttkmArcher, mttk, priorityArcher, priorityPike;
        };
        const Row rows[] = {
            {"dog", 5, 1, 2, 150, 1, 2.731302, 1.749611},      {"zombie", 5, 1, 0.7, 40, 10, 2.914062, 4.360768},
            {"bandit", 15, 30, 1, 30, 17, 2.614379, 2.735043}, {"thug", 15, 1, 1, 16, 19, 2.339181, 1.233502},
            {"pitbull", 15, 1, 2, 150, 2, 0.811392, 0.118977}, {"acid", 15, 1, 0.7, 25, 10, 1.975309, 0.652928}};
        auto recording = Recording::start(ambush(), {"standoff"}, {.everySeries = true});
        std::map<std::string, double> values;
        for (const debug::Sample& sample : recording->extend().samples)
            values[recording->info().entities[sample.agent].name + " " + sample.subjectName + " " + sample.series] =
                sample.value;
        for (const std::string agent : {"archer", "pike1", "pike2"}) {
            const bool archer = agent == "archer";
            for (const Row& row : rows) {
                const auto column = [&](const char* name) {
                    return values.at(agent + " " + row.name + " threat." + name);
                };
                COMPARE_NEAR(column("distance"), row.distance, 0);
                COMPARE_NEAR(column("his_range"), row.hisRange, 0);
                COMPARE_NEAR(column("his_speed"), row.hisSpeed, 0);
                COMPARE_NEAR(column("my_range"), archer ? 25 : 3, 0);
                COMPARE_NEAR(column("allies"), 3, 0);
                COMPARE_NEAR(column("ttkm"), row.ttkmArcher / (archer ? 1 : 2), 1e-9);
                COMPARE_NEAR(column("mttk"), row.mttk, 1e-9);
                COMPARE_NEAR(column("priority"), archer ? row.priorityArcher : row.priorityPike, 1e-6);
            }
            QCOMPARE(values.at(agent + "  threat.emergency"), archer ? 0 : 1);
        }
    }

    void theStandoffPlaysOutAsToldForNineSeedsInTen() {
        std::string failures;
        int held = 0;
        for (std::uint64_t seed = 1; seed <= 50; ++seed) {
            const std::string failure = departureFromTheStory(seed);
            held += failure.empty() ? 1 : 0;
            failures += failure.empty() ? "" : "seed " + std::to_string(seed) + ": " + failure + "\n";
        }
        qInfo("the story held for %d of 50 seeds", held);
        QVERIFY2(held >= 45, failures.c_str());
    }

    void theRoadStartsCalmAndHostilesComeIntoViewOneAfterAnother() {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            auto recording =
                Recording::start(ambush(), {"", seed}, {{"threat.priority"}, false, {{debug::emergencyBreakpoint}}});
            std::map<int, int> firstSeen;
            debug::TickReport report;
            while (report.hits.empty() && !recording->finished())
                for (const debug::Sample& sample : (report = recording->extend()).samples)
                    firstSeen.emplace(sample.subject, sample.tick);
            std::set<int> ticks;
            for (const auto& entry : firstSeen)
                ticks.insert(entry.second);
            QVERIFY(!report.hits.empty() && report.tick > 5);
            QVERIFY(ticks.size() >= 3 && *ticks.begin() > 0);
        }
    }

    void aHigherThresholdMakesTheEmergencyComeLaterOrNever() {
        const auto firstEmergency = [](const char* threshold) {
            auto recording = Recording::start(ambush(), {.overrides = {{"threshold", threshold}}},
                                              {.breakpoints = {{debug::emergencyBreakpoint}}});
            while (!recording->finished())
                if (const debug::TickReport report = recording->extend(); !report.hits.empty())
                    return report.tick;
            return INT_MAX;
        };
        QVERIFY(firstEmergency("0.3") < firstEmergency("0.75"));
        QVERIFY(firstEmergency("0.75") < firstEmergency("1.5"));
        QCOMPARE(firstEmergency("5"), INT_MAX);
    }
};

NERVE_TEST(AmbushTest)
#include "ambush_test.moc"
