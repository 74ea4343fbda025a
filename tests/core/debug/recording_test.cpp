#include "core/debug/recording.h"
#include "tests/core/fixtures.h"

#include <random>

using namespace nerve;
using namespace nerve::test;

namespace {
using debug::Recording;

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void seekingAnyTickGivesWhatRunningToItGaveAndChangesNoHash() {
        for (const char* scenario : {"road", "standoff"}) {
            auto untouched = Recording::start(ambush(), {scenario, 2}, {});
            auto watched = Recording::start(ambush(), {scenario, 2}, {.everySeries = true});
            std::vector<debug::Frame> frames;
            std::mt19937 random(8);
            while (!untouched->finished()) {
                untouched->extend();
                frames.push_back(watched->frame(watched->extend().tick));
                const int past = static_cast<int>(random() % frames.size());
                QVERIFY(watched->frame(past) == frames[past]);
                QCOMPARE(watched->finished(), untouched->finished());
            }
            QVERIFY(frames.size() > 32);
            QCOMPARE(watched->hash(), untouched->hash());
            for (int tick = untouched->tickCount() - 1; tick >= 0; tick -= 3)
                QVERIFY(untouched->frame(tick) == frames[tick]);
        }
    }

    void aFrameShowsThePathTakenAndEachWeaponsScore() {
        auto recording = Recording::start(ambush(), {"standoff"}, {});
        recording->extend();
        const debug::Mind archer = *recording->frame(0).entities[0].mind;
        std::string visits;
        for (const debug::NodeVisit& visit : archer.visits)
            visits += visit.node + ":" + "SFRKA"[static_cast<int>(visit.result)] + " ";
        QCOMPARE(
            visits,
            "in_danger:F emergency:F has_target:S fire:R shoot:R pick:R pick_weapon:R fight:R companion:R holding:F "s);
        QCOMPARE(archer.scores.size(), 2U);
        // 0.8 * 25 * 0.5 and 0.8 * 5 damage a turn, against 12.5.
        QVERIFY(archer.scores[0].target == "crossbow" && archer.scores[0].chosen && !archer.scores[1].chosen);
        COMPARE_NEAR(archer.scores[0].utility, 0.8, 1e-12);
        COMPARE_NEAR(archer.scores[1].utility, 0.32, 1e-12);
    }

    void aBreakpointFiresWhenItBecomesTrueAndSaysWhy() {
        auto recording = Recording::start(ambush(), {"standoff"}, {.breakpoints = {{"threat.emergency"}}});
        const std::vector<debug::Hit> hits = recording->extend().hits;
        QCOMPARE(hits.size(), 2U);
        // The published 2.7424, less 0.0949 for the acid zombie's range and speed.
        QCOMPARE(hits[0].headline, "pike1 entered an emergency (danger 2.65 > threshold 0.75)"s);
        QVERIFY(hits[0].detail.starts_with("bandit +1.08, thug +0.76, acid +0.45, zombie "));
        QVERIFY(recording->extend().hits.empty());
    }

    void aBreakpointThatNoAgentCanTestIsRefused() {
        const auto problem = [](const char* expression) {
            return Recording::start(ambush(), {}, {.breakpoints = {{expression}}}).diagnostics.errorText();
        };
        VERIFY_CONTAINS(problem("threat.emergncy"),
                        "column 8: there is no summary 'emergncy'; did you mean 'emergency'?");
        VERIFY_CONTAINS(problem("threat.danger"), "must be true or false");
    }
};

NERVE_TEST(RecordingTest)
#include "recording_test.moc"
