// Every kind of breakpoint, watches, coverage, stepping by node, and the bounds of a history.
#include "core/base/text.h"
#include "core/debug/node_steps.h"
#include "tests/core/debug/clockwork.h"

namespace nerve::test {
namespace {

using debug::Breakpoint;
using debug::Recording;
using debug::Trigger;

// As in "ann4 bob6".
std::string hitsOf(const Breakpoint& breakpoint, const Project& project = clockwork(),
                   const sim::RunSetup& setup = {}) {
    Checked<Recording> recording = Recording::start(project, setup, {.breakpoints = {breakpoint}});
    if (!recording)
        return recording.diagnostics.errorText();
    const debug::History history = historyOf(*recording);
    std::vector<std::string> hits;
    for (const debug::Hit& hit : history.hits())
        hits.push_back(recording->info().entities[hit.agent].name + std::to_string(hit.tick));
    return join(hits, " ");
}

// An eye that sees 3 tiles, and forgets after 2 ticks. Nobody moves unless the test moves them.
Project lookout() {
    return projectFrom(R"(
      `teams`: [{`name`: `us`, `enemies`: [`them`]}, {`name`: `them`}],
      `vocabulary`: {`actions`: [{`name`: `aim`, `parameters`: [{`name`: `at`, `type`: `entity`}], `stand_in`: {`duration`: `99`}}]},
      `graphs`: [{`name`: `main`, `root`: `post`, `nodes`: [
        {`id`: `post`, `type`: `claim`, `name`: `tower`, `guard`: `time < 5`, `guard_aborts`: `self`, `children`: [`aim`]},
        {`id`: `aim`, `type`: `action`, `action`: `aim`, `arguments`: {`at`: `least(hostiles, distance)`}}]}],
      `brains`: [{`name`: `eye`, `graphs`: [`main`], `senses`: {`cones`: [{`range`: `3`, `half_angle`: `180`}]}}],
      `kinds`: [{`name`: `eye`, `brain`: `eye`}, {`name`: `post`}],
      `scenarios`: [{`name`: `wall`, `map`: [`.....`], `end`: {`ticks`: 8, `victory`: false}, `agents`: [
        {`name`: `eve`, `kind`: `eye`, `team`: `us`, `at`: [0, 0]},
        {`name`: `far`, `kind`: `post`, `team`: `them`, `at`: [3, 0]},
        {`name`: `near`, `kind`: `post`, `team`: `them`, `at`: [1, 0], `enters`: 3}]}])");
}

} // namespace

class BreakpointsTest : public QObject {
    Q_OBJECT
private slots:
    void aNodeIsEnteredOnceForEachRunOfIt() { QCOMPARE(hitsOf({"main/ring", Trigger::enters}), "ann4 bob6"s); }

    void aNodeSucceedsFailsAndIsAborted() {
        QCOMPARE(hitsOf({"due", Trigger::succeeds, "ann"}), "ann4 ann5 ann6"s);
        QCOMPARE(hitsOf({"due", Trigger::fails, "ann", "time > 2 and time < 8"}), "ann3 ann7"s);
        QCOMPARE(hitsOf({"ring", Trigger::aborted}), "ann7 bob9"s);
        QCOMPARE(hitsOf({"strong", Trigger::fails, "bob", "time > 9"}), "bob10 bob11"s);
    }

    void anExpressionBecomesTrueAndAValueChanges() {
        QCOMPARE(hitsOf({"clock.late > 1"}), "ann6 bob8"s);
        QCOMPARE(hitsOf({"floor(time / 5)", Trigger::changes, "tom"}), "tom5 tom10"s);
    }

    // 3 / 4 is the first time / 4 above 0.6.
    void aChoiceAndAStateChange() {
        QCOMPARE(hitsOf({"", Trigger::choice}), "ann3 bob3"s);
        QCOMPARE(hitsOf({"work", Trigger::choice}), ""s);
        QCOMPARE(hitsOf({"moods/mood", Trigger::state}), "tom0 tom2 tom9"s);
        QCOMPARE(hitsOf({"tense", Trigger::state}), "tom2"s);
    }

    // A claim that is asked for at tick 0 is won at its end, and its child runs from tick 1.
    void aTargetAClaimAndAPropsStatusChange() {
        QCOMPARE(hitsOf({"", Trigger::target}, lookout()), "eve1 eve3 eve5"s);
        QCOMPARE(hitsOf({"near", Trigger::target}, lookout()), "eve3"s);
        QCOMPARE(hitsOf({"tower", Trigger::claim}, lookout()), "eve0 eve5"s);
        QCOMPARE(hitsOf({"acknowledged", Trigger::propStatus}, lookout()), "eve0 eve3"s);
        QCOMPARE(hitsOf({"near", Trigger::propStatus}, lookout()), "eve3"s);
    }

    void anEventOfTheVocabularyOrOfTheSandboxHappens() {
        QCOMPARE(hitsOf({"bell", Trigger::event, "night"}), "bob7 tom7"s);
        QCOMPARE(hitsOf({"enter", Trigger::event}, lookout()), "near3"s);
    }

    // ann changes at 3, 4 and 7, and bob at 3, 6 and 9.
    void ditheringIsMoreThanSoManyChangesInSoManyTicks() {
        QCOMPARE(hitsOf({.trigger = Trigger::dithers, .switches = 1, .window = 2}), "ann4"s);
        QCOMPARE(hitsOf({.trigger = Trigger::dithers, .switches = 2, .window = 5}), "ann7"s);
        QCOMPARE(hitsOf({.trigger = Trigger::dithers, .switches = 2, .window = 7}), "ann7 bob9"s);
    }

    void anEmergencyEndsWhenItsSummaryBecomesFalse() {
        Project project = clockwork();
        project.assessments.push_back(
            {.name = "threat", .summaries = {{"emergency", "time >= alarm_at and time < 8"}}});
        project.brains[0].assessments.emplace_back("threat");
        QCOMPARE(hitsOf({.trigger = Trigger::emergencyBegins}, project), "ann4 bob6"s);
        QCOMPARE(hitsOf({.trigger = Trigger::emergencyEnds}, project), "ann8 bob8"s);
    }

    void filtersConditionsAndHitCountsNarrowItDown() {
        QCOMPARE(hitsOf({"bell", Trigger::event, "cat, ann"}), "ann7 tom7"s);
        QCOMPARE(hitsOf({.subject = "due", .trigger = Trigger::succeeds, .fromHit = 5}), "bob7 bob8"s);
        QCOMPARE(hitsOf({.subject = "ring", .trigger = Trigger::enters, .enabled = false}), ""s);
    }

    void oneThatOnlyLogsIsListedAndStopsNothing() {
        auto recording = Recording::start(
            clockwork(), {},
            {.breakpoints = {{.subject = "time == 2", .logsOnly = true}, {"time == 5", Trigger::becomesTrue, "bob"}}});
        const debug::History history = historyOf(*recording);
        QCOMPARE(history.hits().size(), 4U);
        QCOMPARE(history.nextHitAfter(-1), 5);
        QCOMPARE(history.lastHitBefore(11), 5);
        QVERIFY(!history.lastHitBefore(5));
    }

    void oneThatCanNeverBeHitIsRefusedWithItsCause() {
        VERIFY_CONTAINS(hitsOf({"main/rnig", Trigger::fails}), "did you mean 'main/ring'?");
        VERIFY_CONTAINS(hitsOf({"ring", Trigger::choice}), "is no reasoner or choice");
        VERIFY_CONTAINS(hitsOf({"bel", Trigger::event}), "did you mean 'bell'?");
        VERIFY_CONTAINS(hitsOf({"true", Trigger::becomesTrue, "anne"}), "did you mean 'ann'?");
        VERIFY_CONTAINS(hitsOf({"true", Trigger::becomesTrue, "", "time"}), "its condition: it must be true or false");
        VERIFY_CONTAINS(hitsOf({.trigger = Trigger::emergencyEnds}), "has no threat.emergency");
    }

    void whatIsAddedAfterTheRunFindsItsPast() {
        auto recording = Recording::start(clockwork(), {}, {});
        historyOf(*recording);
        const std::uint64_t hash = recording->hash();
        recording->watch(
            {.series = {"clock.late * 2"}, .breakpoints = {{"ring", Trigger::enters}}, .watches = {"clock.late > 0"}});
        QCOMPARE(recording->frame(9).tick, 9);
        const debug::History history = historyOf(*recording);
        QCOMPARE(history.nextHitAfter(-1), 4);
        QCOMPARE(history.watched(1, 0).size(), 2U);
        QCOMPARE(history.watched(1, 0)[1].tick, 7);
        QCOMPARE(history.summary(0, "clock.late * 2")->values[9], 10.0);
        QVERIFY(history.watched(2, 0).empty());
        QCOMPARE(recording->hash(), hash);
    }

    // Each of two clocks rings for 3 of 12 ticks.
    void coverageCountsRunsFailuresAndWhatNeverRan() {
        auto recording = Recording::start(clockwork(), {}, {.coverage = true});
        historyOf(*recording);
        const auto of = [&](const char* node) { return recording->coverage().at({"main", node}); };
        QVERIFY(of("due").ticks == 24 && of("due").successes == 6 && of("due").failures == 18);
        QVERIFY(of("ring").runs == 2 && of("ring").ticks == 6 && of("ring").aborts == 2);
        QVERIFY(of("strong").ticks == 18 && of("strong").failures == 18 && of("keen").failures == 0);
        QVERIFY(of("never").ticks == 0 && of("soar").ticks == 0);
        QVERIFY(of("top").nanoseconds > of("due").nanoseconds);
    }

    void steppingGoesIntoOverAndOutBothWays() {
        auto recording = Recording::start(clockwork(), {}, {});
        recording->extend();
        const std::vector<debug::NodeStep> steps = recording->frame(0).entities[0].mind->steps;
        const auto walk = [&](int from, debug::Stride stride, bool forward) {
            std::string way;
            for (std::optional<int> step = from; (step = debug::nextStep(steps, *step, stride, forward));)
                way += (steps[*step].result ? "" : ">") + steps[*step].node + ' ';
            return way;
        };
        QCOMPARE(walk(-1, debug::Stride::into, true), ">top >alarm due alarm >pick >work toil work pick top "s);
        QCOMPARE(walk(1, debug::Stride::over, true), "alarm >pick pick top "s);
        QCOMPARE(walk(6, debug::Stride::out, true), "work pick top "s);
        QCOMPARE(walk(8, debug::Stride::over, false), ">pick alarm >alarm >top "s);
        QCOMPARE(walk(6, debug::Stride::out, false), ">work >pick >top "s);
    }

    void aLaneHasABarForEachDecision() {
        auto recording = Recording::start(clockwork(), {}, {.decisions = true});
        const debug::History history = historyOf(*recording);
        std::string bars;
        for (const debug::Lane::Bar& bar : history.lane(0).bars)
            bars += std::to_string(bar.tick) + ' ' + history.decision(bar).text() + "; ";
        QCOMPARE(bars, "0 Pick › Toil; 3 Pick › Nap; 4 Alarm › Ring; 7 Pick › Nap; "s);
        QCOMPARE(history.decisionAt(2, 5).text(), "tense"s);
    }

    void aLongHistoryThinsItsSamplesAndForgetsItsOldestHits() {
        auto recording = Recording::start(clockwork(), {.ticks = 100},
                                          {.series = {"time"}, .breakpoints = {{"time", Trigger::changes, "ann"}}});
        debug::History history({.samples = 90, .hits = 40});
        while (!recording->finished())
            history.append(recording->extend());
        // Three agents: 150 samples at every second tick, and 75 at every fourth.
        QCOMPARE(history.stride(), 4);
        QCOMPARE(history.summary(0, "time")->values.size(), 25U);
        QCOMPARE(history.summary(0, "time")->values[3], 12.0);
        QVERIFY(history.hits().size() <= 40 && history.hits().back().tick == 99);
        QCOMPARE(history.hits().front().tick, history.firstTickInFull());
    }
};

NERVE_TEST(BreakpointsTest)

} // namespace nerve::test

#include "breakpoints_test.moc"
