// Branches, comparisons, and recordings as files.
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/debug/comparison.h"
#include "core/debug/recording_file.h"
#include "core/debug/replay.h"
#include "core/project/project_file.h"
#include "tests/core/debug/clockwork.h"

namespace nerve::test {
namespace {

using debug::Recording;

debug::Script scriptOf(const Project& project, debug::Branch branch = {}, sim::RunSetup setup = {}) {
    return {std::make_shared<const Project>(project), std::move(setup), std::move(branch)};
}

// As in "ann at 4: Alarm › Ring, or Pick › Nap".
std::string partingOf(const debug::Branch& branch) {
    auto parent = Recording::start(scriptOf(clockwork()), {.decisions = true});
    auto child = Recording::start(scriptOf(clockwork(), branch), {.decisions = true});
    if (!child)
        return child.diagnostics.errorText();
    const debug::History before = historyOf(*parent);
    const debug::History after = historyOf(*child);
    const auto parting = debug::firstDivergence(parent->info(), before, child->info(), after);
    return parting ? parting->agent + " at " + std::to_string(parting->tick) + ": " + parting->first.text() + ", or " +
                         parting->second.text()
                   : "never";
}

debug::SavedRun savedClockwork() {
    Project edited = clockwork();
    edited.graphs[0].find("tired")->settings.set("value", "0.1");
    debug::SavedRun run{scriptOf(clockwork(),
                                 {{{2, "bob", "alarm_at", "3"}}, {{8, std::make_shared<const Project>(edited)}}},
                                 {.seed = 18446744073709551615U, .overrides = {{"zeal", "0.7"}}}),
                        9,
                        "bob",
                        {{{"ring", debug::Trigger::enters, "ann", "time > 1", 2, true}},
                         {"clock.late"},
                         {{"shop", 4, "the \"alarm\"\n"}}}};
    auto recording = Recording::start(run.script, {});
    historyOf(*recording);
    run.checks = recording->replay().checks();
    return run;
}

} // namespace

class WhatIfTest : public QObject {
    Q_OBJECT
private slots:
    void aParameterAVariableAndAnAttributeChangeTheRunFromTheirTickOn() {
        QCOMPARE(partingOf({{{2, "ann", "alarm_at", "10"}}}), "ann at 4: Alarm › Ring, or Pick › Nap"s);
        QCOMPARE(partingOf({{{5, "", "muted", "true"}}}), "bob at 6: Alarm › Ring, or Pick › Nap"s);
        QCOMPARE(partingOf({{{1, "bob", "health", "90"}}}), "bob at 1: Pick › Toil, or Pick › Soar"s);
        QCOMPARE(partingOf({{{8, "bob", "health", "0"}}}), "bob at 8: Alarm › Ring, or gone"s);
        QCOMPARE(partingOf({{{4, "", "zeal", "0"}}}), "never"s);
    }

    void anAlteredParameterBeatsAnOverrideAndTheTimeline() {
        Project project = clockwork();
        project.scenarios[0].timeline.push_back({.tick = 5, .parameters = Json().set("zeal", 0.2)});
        auto recording = Recording::start(
            scriptOf(project, {{{3, "ann", "zeal", "9"}}}, {.overrides = {{"zeal", "1"}}}), {.series = {"zeal"}});
        const debug::History history = historyOf(*recording);
        QCOMPARE(history.summary(0, "zeal")->values, (std::vector<double>{1, 1, 1, 9, 9, 9, 9, 9, 9, 9, 9, 9}));
        QCOMPARE(history.summary(1, "zeal")->values.back(), 1.0);
    }

    void anAgentIsMovedToThatTileOrTheNearestFreeOne() {
        auto recording = Recording::start(
            scriptOf(clockwork(), {{{3, "ann", "position", "4, 0"}, {4, "tom", "position", "(1, 0)"}}}), {});
        historyOf(*recording);
        QCOMPARE(recording->frame(2).entities[0].position.x, 0.0);
        QCOMPARE(recording->frame(3).entities[0].position.x, 4.0);
        QCOMPARE(findNamed(recording->frame(3).entities[0].mind->facts, "position")->value.text, "(4, 0)"s);
        QCOMPARE(std::abs(recording->frame(4).entities[2].position.x - 1), 1.0);
    }

    void aChangeThatMakesNoSenseIsRefusedAndLeavesTheRun() {
        VERIFY_CONTAINS(partingOf({{{1, "ann", "zael", "1"}}}), "did you mean 'zeal'?");
        VERIFY_CONTAINS(partingOf({{{1, "anne", "zeal", "1"}}}), "did you mean 'ann'?");
        VERIFY_CONTAINS(partingOf({{{1, "ann", "muted", "3"}}}), "true or false");
        VERIFY_CONTAINS(partingOf({{{1, "ann", "position", "3, 0"}}}), "[3, 0] is a wall");
        VERIFY_CONTAINS(partingOf({{{1, "ann", "position", "1e300, 0"}}}), "off the map");
        auto recording = Recording::start(clockwork(), {}, {});
        historyOf(*recording);
        QVERIFY(recording->setBranch({{{1, "ann", "zael", "1"}}}).hasErrors());
        QCOMPARE(recording->tickCount(), 12);
    }

    void anEditedGraphTakesOverAtItsTickAndMemoryGoesOn() {
        Project edited = clockwork();
        std::swap(edited.graphs[0].find("top")->children[0], edited.graphs[0].find("top")->children[1]);
        const debug::Branch branch{.rewrites = {{5, std::make_shared<const Project>(edited)}}};
        QCOMPARE(partingOf(branch), "ann at 5: Alarm › Ring, or Pick › Nap"s);
        auto recording = Recording::start(scriptOf(clockwork(), branch), {.series = {"clock.ticks"}});
        QCOMPARE(historyOf(*recording).summary(0, "clock.ticks")->values.back(), 12.0);
        edited.kinds.insert(edited.kinds.begin(), {.name = "new"});
        VERIFY_CONTAINS(partingOf({.rewrites = {{5, std::make_shared<const Project>(edited)}}}),
                        "agent kinds were removed, renamed or reordered");
    }

    void aRunGoesOnAfterItsProjectIsRenamed() {
        Project edited = clockwork();
        edited.name = "another";
        const debug::Branch branch{.rewrites = {{5, std::make_shared<const Project>(edited)}}};
        auto recording = Recording::start(scriptOf(clockwork(), branch), {.series = {"clock.ticks"}});
        QCOMPARE(historyOf(*recording).summary(0, "clock.ticks")->values.back(), 12.0);
    }

    // A node that comes first shifts the number of every action, by which the sandbox says that a throw is done.
    void anEditThatChangesNoDecisionChangesNoneOfTheFight() {
        Project edited = ambush();
        edited.graphs[0].nodes.push_back({.id = "nothing", .type = "fail"});
        std::vector<std::string>& walkers = findNamed(edited.graphs, "main")->find("companion")->children;
        walkers.insert(walkers.begin(), "nothing");
        auto parent = Recording::start(ambush(), {}, {});
        historyOf(*parent);
        auto child =
            Recording::start(scriptOf(ambush(), {.rewrites = {{15, std::make_shared<const Project>(edited)}}}), {});
        historyOf(*child);
        QVERIFY(child->replay().checks() == parent->replay().checks());
    }

    void aRecordingOpensAsItWasSaved() {
        const debug::SavedRun saved = savedClockwork();
        const std::string text = debug::writeRecording(saved);
        const Checked<debug::SavedRun> read = debug::readRecording(text);
        QVERIFY(read && read.diagnostics.empty());
        QVERIFY(read->tick == 9 && read->agent == "bob" && read->notes == saved.notes &&
                read->script.setup == saved.script.setup);
        QCOMPARE(debug::writeRecording(*read), text);
        auto original = Recording::start(saved.script, {});
        auto again = Recording::start(read->script, {});
        historyOf(*original);
        historyOf(*again);
        QCOMPARE(again->hash(), original->hash());
    }

    void oneThatIsCutAnywhereOpensUpToItsLastWholeTickOrSaysWhyNot() {
        const std::string text = debug::writeRecording(savedClockwork());
        // Each tick is four digits and the end of a line.
        const std::size_t firstTick = text.size() - std::size_t{12} * 5;
        for (std::size_t size = 0; size + 1 < text.size(); size += size + 70 < firstTick ? 61 : 1) {
            const Checked<debug::SavedRun> read = debug::readRecording(text.substr(0, size));
            QCOMPARE(read.value.has_value(), size + 1 >= firstTick);
            QVERIFY(!read.diagnostics.empty());
            if (read) {
                QCOMPARE(read->checks.size(), (size + 1 - firstTick) / 5);
                QCOMPARE(read->tick, std::clamp(static_cast<int>(read->checks.size()) - 1, 0, 9));
                VERIFY_CONTAINS(read.diagnostics.list().front().message, "cut short");
            }
        }
    }

    void aFaultInTheProjectHasItsPlaceInTheRecording() {
        std::string text = debug::writeRecording(savedClockwork());
        text.insert(text.find('\n') + 2, "?");
        const Place place = debug::readRecording(text).diagnostics.list().at(0).place;
        QVERIFY(place.line == 2 && place.column == 2);
    }

    void aNewerVersionIsRefusedByName() {
        QString text = QString::fromStdString(debug::writeRecording(savedClockwork()));
        text.replace(text.indexOf("\"version\": 1"), 12, "\"version\": 7");
        VERIFY_CONTAINS(debug::readRecording(text.toStdString()).diagnostics.errorText(), "has version 7");
    }

    void theSampleOfVersion1StillReplaysAsRecorded() {
        const Json replayed =
            jsonFrom(runProgram("nerve", {"replay", sourcePath("tests/samples/version-1.nerve-run"), "--json"}).out);
        QVERIFY(replayed["as_recorded"].asBool());
        QCOMPARE(replayed["ticks"].asNumber(), 40.0);
    }

    void theCommandLineRecordsARunAndNamesTheFirstDecisionThatAnEditChanges() {
        const QTemporaryDir folder;
        const auto path = [&](const char* name) { return folder.filePath(name).toStdString(); };
        Project project = clockwork();
        writeFile(path("old.nerve.json"), writeProject(project));
        project.parameters[1].value = 0.8;
        writeFile(path("new.nerve.json"), writeProject(project));
        const Finished run = runProgram("nerve", {"run", path("old.nerve.json"), "--break-on", "enters:ring",
                                                  "--break-for", "bob", "--record", path("a.nerve-run"), "--json"});
        QCOMPARE(jsonFrom(run.out)["stopped"]["tick"].asNumber(), 6.0);
        QCOMPARE(jsonFrom(runProgram("nerve", {"why", path("a.nerve-run"), "--json"}).out)["chosen"].asText(),
                 "Alarm › Ring"s);
        // 3 / 4 is above 0.6, and below 0.8.
        const Json difference =
            jsonFrom(runProgram("nerve", {"replay", path("a.nerve-run"), "--project", path("new.nerve.json"), "--json"})
                         .out)["difference"];
        QVERIFY(difference["tick"].asNumber() == 3 && difference["agent"].asText() == "bob");
        QCOMPARE(difference["before"]["chosen"].asText() + ", " + difference["after"]["chosen"].asText(),
                 "Pick › Nap, Pick › Toil"s);
        QCOMPARE(runProgram("nerve", {"run", path("old.nerve.json"), "--record", path("new.nerve.json")}).status, 1);

        std::string text = contentsOf(path("a.nerve-run"));
        text[text.size() - 7] = text[text.size() - 7] == '0' ? '1' : '0';
        writeFile(path("a.nerve-run"), text);
        VERIFY_CONTAINS(runProgram("nerve", {"replay", path("a.nerve-run")}).err,
                        "from tick 5 on, this Nerve does not repeat");
    }
};

NERVE_TEST(WhatIfTest)

} // namespace nerve::test

#include "what_if_test.moc"
