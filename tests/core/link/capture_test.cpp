#include "core/base/file.h"
#include "core/base/text.h"
#include "core/debug/capture/capture_file.h"
#include "core/debug/recording.h"
#include "core/debug/replay.h"
#include "core/debug/why/explanation.h"
#include "core/debug/why/flips.h"
#include "core/exchange/runtime_export.h"
#include "core/link/blocks.h"
#include "core/project/project_file.h"
#include "core/sim/simulation.h"
#include "tests/core/api/busy_world.h"
#include "tests/core/api/random_edits.h"
#include "tests/core/link/camp.h"

#include <QTemporaryDir>

#include <thread>

using namespace nerve;
using namespace nerve::test;

namespace {

debug::SavedRun opened(const std::string& bytes) {
    Checked<debug::SavedRun> saved = debug::readRecording(bytes);
    if (!saved)
        throw std::runtime_error(saved.diagnostics.errorText());
    return *saved;
}

debug::Recording played(const debug::Script& script) {
    Checked<debug::Recording> recording = debug::Recording::start(script, {.decisions = true});
    if (!recording)
        throw std::runtime_error(recording.diagnostics.errorText());
    while (recording->canExtend())
        recording->extend();
    return std::move(*recording);
}

debug::Recording played(const std::string& bytes) {
    return played(opened(bytes).script);
}

std::uint64_t hashOf(NerveWorld* world) {
    std::uint64_t hash = 0;
    nerve_world_hash(world, &hash);
    return hash;
}

std::string doings(debug::Recording& recording) {
    std::vector<std::string> all;
    for (int tick = 0; tick < recording.tickCount(); ++tick)
        all.push_back(recording.frame(tick).entities[0].doing);
    return join(all, " ");
}

std::string campCapture(int frames) {
    Camp camp;
    camp.play(frames);
    return captureOf(camp.link.get());
}

debug::Script edited(const std::string& bytes, const Project& project) {
    debug::Script script = opened(bytes).script;
    script.project = std::make_shared<const Project>(project);
    script.isAsCaptured = false;
    return script;
}

std::string snapshotOf(NerveWorld* world) {
    std::size_t size = 0;
    nerve_world_snapshot(world, nullptr, 0, &size);
    std::string bytes(size, ' ');
    nerve_world_snapshot(world, bytes.data(), size, &size);
    return bytes;
}

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

private slots:
    void everyExampleCapturedFromTheSandboxReplaysToTheSameMinds() {
        for (const Project& project : examples()) {
            for (const Scenario& scenario : project.scenarios) {
                const auto simulation = std::move(*sim::Simulation::create(project, {scenario.name, 2, 40}));
                const OwnedLink link = linkTo(simulation->world(), {.capture = true});
                while (!simulation->finished())
                    simulation->step();
                // A last round takes in what the sandbox did after its agents had thought.
                nerve_begin(simulation->world(), simulation->time() + 1);
                nerve_end(simulation->world());
                debug::Recording recording = played(captureOf(link.get()));
                QVERIFY2(!recording.replay().strayedAt(), scenario.name.c_str());
                QVERIFY2(recording.hash() == hashOf(simulation->world()), scenario.name.c_str());
                QVERIFY(recording.tickCount() > simulation->time() + 1);
                const int middle = recording.tickCount() / 2;
                // The bare ground grows with what is shown.
                recording.frame(0);
                const debug::Frame frame = recording.frame(middle);
                recording.frame(0);
                QVERIFY2(recording.frame(middle).entities == frame.entities, scenario.name.c_str());
                QVERIFY(std::ranges::any_of(frame.entities, [](const auto& view) { return view.mind.has_value(); }));
            }
        }
    }

    void aRandomGameWithRestoresRollBacksAndReloadsReplaysWholeOrItsLastPart() {
        for (std::uint64_t seed = 1; seed <= 24; ++seed) {
            Project project = busyProject(seed);
            BusyWorld game(project, seed);
            Random random{seed};
            const OwnedLink link = linkTo(game.world.get(), {.capture = true, .keep_time = seed % 2 == 0 ? 0 : 6});
            std::string snapshot;
            for (int round = 0; round < 60; ++round) {
                game.play(round);
                if (round == 20 && !game.agents().empty())
                    QCOMPARE(restoreAgent(game, saveOf(game, game.agents().front())), ""s);
                if (round == 30)
                    snapshot = snapshotOf(game.world.get());
                if (round == 33)
                    QCOMPARE(nerve_world_roll_back(game.world.get(), snapshot.data(), snapshot.size()), NERVE_OK);
                if (round == 25 || round == 50) {
                    editAtRandom(project, random);
                    api::Owned<NerveProgram> next = std::move(*api::loadProgram(*exportRuntime(project)));
                    QCOMPARE(nerve_world_reload(game.world.get(), next.get(), nullptr, nullptr), NERVE_OK);
                    game.program = std::move(next);
                }
                if (round % 4 == 0)
                    nerve_link_update(link.get());
            }
            debug::Recording recording = played(captureOf(link.get()));
            QVERIFY2(!recording.replay().strayedAt(), std::to_string(seed).c_str());
            QVERIFY2(recording.hash() == hashOf(game.world.get()), std::to_string(seed).c_str());
            for (const int tick : {recording.tickCount() - 1, 0, recording.tickCount() / 2})
                for (int agent = 0; agent < std::ssize(recording.info().entities); ++agent)
                    debug::explain(recording.replay(), {tick, agent});
            QVERIFY(recording.hash() == hashOf(game.world.get()));
        }
    }

    void agentsThatTickOnSeveralThreadsAreCapturedWhole() {
        constexpr std::size_t count = 200;
        Game game(campProject());
        std::vector<NerveAgent> agents;
        for (std::size_t i = 0; i < count; ++i)
            agents.push_back(game.spawn(i, "guard"));
        nerve_bind_action(
            game.world.get(), nerve_find_action(game.program.get(), "flee"),
            [](void*, const NerveActionCall* call) { return static_cast<NerveResult>(call->entity % 3); }, nullptr);
        nerve_bind_action(game.world.get(), nerve_find_action(game.program.get(), "fight"), nullptr, nullptr);
        nerve_bind_query(
            game.world.get(), nerve_find_query(game.program.get(), "cornered"),
            [](void*, const NerveQueryCall* call) { return nerve_bool(call->entity % 5 == 0); }, nullptr);
        const OwnedLink link = linkTo(game.world.get(), {.capture = true});
        for (int time = 0; time < 20; ++time) {
            for (std::size_t i = 0; i < count; ++i)
                game.set(agents[i], "danger", static_cast<double>((i + time) % 10));
            nerve_begin(game.world.get(), time);
            std::thread other([&] { nerve_tick_many(game.world.get(), agents.data(), count / 2, nullptr); });
            nerve_tick_many(game.world.get(), agents.data() + count / 2, count / 2, nullptr);
            other.join();
            nerve_end(game.world.get());
        }
        debug::Recording recording = played(captureOf(link.get()));
        QCOMPARE(recording.tickCount(), 20);
        QVERIFY(!recording.replay().strayedAt());
        QCOMPARE(recording.hash(), hashOf(game.world.get()));
    }

    void aFrameHasTheGamesNamesTimeAndPlaceOnItsGroundPlane() {
        debug::Recording recording = played(campCapture(8));
        QCOMPARE(doings(recording), "fight fight fight fight fight fight flee flee"s);
        QCOMPARE(recording.info().entities[0].name, "Ada"s);
        const debug::Frame frame = recording.frame(3);
        QCOMPARE(frame.time, std::optional<std::int64_t>(300));
        QVERIFY((frame.ground->placeAt(frame.entities[0].position) == debug::Point{-97, 2000}));
        QVERIFY(frame.entities[0].position.x >= 0 && frame.entities[0].position.x < frame.ground->width);
    }

    void eachTickIsShownOnTheMapThatTheGameHadThen() {
        Camp camp;
        NerveLinkMap map{3, 2, "#.~...", {-110, 0, 1990}, 10};
        QCOMPARE(nerve_link_map(camp.link.get(), &map), NERVE_OK);
        camp.frame();
        map.tiles = "..#...";
        nerve_link_map(camp.link.get(), &map);
        camp.frame();
        debug::Recording recording = played(captureOf(camp.link.get()));
        const debug::Frame first = recording.frame(0);
        QVERIFY((first.entities[0].position == debug::Point{1, 1}));
        QVERIFY(first.ground->walls[0] && first.ground->gaps[2] && !first.ground->walls[2]);
        QVERIFY(recording.frame(1).ground->walls[2]);
    }

    void arrivalsDeathsAndDeparturesAreLoggedAndAnIdMayComeBack() {
        Camp camp;
        camp.frame();
        const NerveAgent other = camp.spawn(7, "guard");
        camp.frame();
        camp.set(other, "alive", nerve_bool(false));
        camp.frame();
        nerve_agent_destroy(camp.world.get(), other);
        camp.frame();
        camp.spawn(7, "guard");
        camp.frame();
        auto recording = debug::Recording::start(opened(captureOf(camp.link.get())).script, {});
        std::string log;
        while (recording->canExtend())
            for (const debug::LogEntry& entry : recording->extend().log)
                log += std::to_string(entry.event.tick) + " " + entry.text + "; ";
        QCOMPARE(log, "1 guard #7 enters; 2 guard #7 dies; 3 guard #7 leaves; 4 guard #7 enters; "s);
    }

    void onlyTheLastSpanIsKeptAndAQuarterMoreAtMost() {
        Camp camp({.capture = true, .keep_time = 2000});
        camp.play(30);
        for (int i = 0; i < 12; ++i) {
            camp.frame();
            debug::Recording recording = played(captureOf(camp.link.get()));
            QCOMPARE(recording.frame(recording.tickCount() - 1).time, std::optional<std::int64_t>(camp.time - 1));
            QVERIFY2(recording.tickCount() >= 20 && recording.tickCount() <= 25,
                     std::to_string(recording.tickCount()).c_str());
            QCOMPARE(recording.hash(), hashOf(camp.world.get()));
            QCOMPARE(recording.info().entities[0].name, "Ada"s);
        }
    }

    void aWholeCaptureDropsItsOldestPartBeyondTheLimitOfBytes() {
        Camp camp({.capture = true, .keep_bytes = 100000});
        camp.play(20000);
        const std::string bytes = captureOf(camp.link.get());
        QVERIFY2(bytes.size() > 50000 && bytes.size() < 110000, std::to_string(bytes.size()).c_str());
        QCOMPARE(played(bytes).hash(), hashOf(camp.world.get()));
    }

    void anEditedProjectStraysWhereItFirstDecidesOtherwise() {
        const std::string bytes = campCapture(10);
        debug::Recording braver = played(edited(bytes, campProject(7)));
        QCOMPARE(doings(braver), "fight fight fight fight fight fight fight fight flee flee"s);
        QCOMPARE(braver.replay().strayedAt(), std::optional(6));

        Project reordered = campProject();
        std::ranges::reverse(reordered.vocabulary.actions);
        std::ranges::reverse(reordered.vocabulary.attributes);
        std::ranges::reverse(reordered.vocabulary.enumerations[0].members);
        QVERIFY(!played(edited(bytes, reordered)).replay().strayedAt());

        reordered.name = "other";
        VERIFY_CONTAINS(debug::Recording::start(edited(bytes, reordered), {}).diagnostics.errorText(),
                        "the game ran the project 'camp', not 'other'");
    }

    void whatTheGameWasNeverAskedIsUnknownAndPromisesNothing() {
        const std::string bytes = campCapture(10);
        const auto textOf = [](const debug::Explanation& explanation) {
            std::string text;
            for (const debug::Reason& reason : explanation.reasons)
                text += reason.title + " | " + reason.detail + "\n";
            return text;
        };
        debug::Recording timid = played(edited(bytes, campProject(1)));
        VERIFY_CONTAINS(textOf(debug::explain(timid.replay(), {2, 0})),
                        "cornered() = unknown | the game was never asked");

        debug::Recording recording = played(bytes);
        const auto flipAt = [&](int tick) {
            const debug::Explanation explanation = debug::explain(recording.replay(), {tick, 0});
            return debug::findFlip(recording.replay(), explanation, *findNamed(explanation.levers, "threshold"), false);
        };
        VERIFY_CONTAINS(textOf(debug::explain(recording.replay(), {6, 0})), "cornered() = false | the answer");
        QCOMPARE(flipAt(6).value().claim, "threshold ≥ 6"s);
        QVERIFY(!flipAt(2));
    }

    void aWhatIfAndItsNotesAreSavedWithTheCapture() {
        debug::SavedRun saved = opened(campCapture(10));
        QCOMPARE(saved.tick, 9);
        saved.script.branch.add({7, "Ada", "threshold", "8"});
        saved.tick = 4;
        saved.notes.watches = {"danger"};
        const debug::SavedRun again = opened(debug::writeRecording(saved));
        QCOMPARE(again.tick, 4);
        QVERIFY(again.notes == saved.notes);
        debug::Recording recording = played(again.script);
        QCOMPARE(doings(recording), "fight fight fight fight fight fight flee fight fight flee"s);
    }

    void theCommandsTakeACaptureAndReplayNamesTheFirstChangedDecision() {
        const QTemporaryDir folder;
        const std::string capture = folder.filePath("bug réport.nerve-capture").toStdString();
        const std::string project = folder.filePath("new.nerve.json").toStdString();
        Camp camp;
        camp.play(10);
        QCOMPARE(nerve_link_write_capture(camp.link.get(), capture.c_str(), nullptr), NERVE_OK);
        writeFile(project, writeProject(campProject(7)));
        QCOMPARE(runProgram("nerve", {"replay", capture}).out, "a capture of 'camp': 10 ticks as recorded\n"s);
        const Json difference =
            jsonFrom(runProgram("nerve", {"replay", capture, "--project", project, "--json"}).out)["difference"];
        QCOMPARE(difference["tick"].asNumber(), 6.0);
        QCOMPARE(difference["agent"].asText(), "Ada"s);
        VERIFY_CONTAINS(writeJsonLine(difference["after"]["chosen"]), "fight");
        VERIFY_CONTAINS(runProgram("nerve", {"why", capture, "--agent", "Ada", "--tick", "6"}).out, "6 > threshold 5");
        const Json ran = jsonFrom(runProgram("nerve", {"run", capture, "--break", "danger > 2", "--json"}).out);
        QCOMPARE(ran["stopped"]["tick"].asNumber(), 3.0);
        QCOMPARE(writeJsonLine(ran["agents"].items()[0]["at"]), "[-97, 2000]"s);
    }

    void replayNamesAChangedArgumentAndWhyAnUnboundAction() {
        const QTemporaryDir folder;
        const std::string capture = folder.filePath("bug.nerve-capture").toStdString();
        const std::string project = folder.filePath("new.nerve.json").toStdString();
        const auto fleeingAt = [](const char* speed) {
            Project edited = campProject(5);
            edited.vocabulary.actions[1].parameters = {{"speed"}};
            edited.graphs[0].nodes[1].settings.set("arguments", Json().set("speed", speed));
            return edited;
        };
        Camp camp({.capture = true}, fleeingAt("2"));
        camp.play(9);
        nerve_bind_action(camp.world.get(), nerve_find_action(camp.program.get(), "flee"), nullptr, nullptr);
        camp.play(2);
        QCOMPARE(nerve_link_write_capture(camp.link.get(), capture.c_str(), nullptr), NERVE_OK);
        writeFile(project, writeProject(fleeingAt("if(danger > 6, 3, 2)")));
        VERIFY_CONTAINS(runProgram("nerve", {"replay", capture, "--project", project}).out,
                        "at tick 7, Ada calls flee(3) in place of flee(2), and no other decision differs");
        VERIFY_CONTAINS(runProgram("nerve", {"why", capture, "--agent", "Ada", "--tick", "10"}).out,
                        "the game has not bound the action flee");
    }

    void theFirstFormatVersionOpens() {
        debug::Recording recording = played(contentsOf(sourcePath("tests/samples/version-1.nerve-capture")));
        QVERIFY(!recording.replay().strayedAt());
        QCOMPARE(recording.tickCount(), 60);
        QVERIFY(findNamed(recording.info().entities, "Ada"));
    }

    void aCaptureThatIsCutOrDamagedShowsItsWholeTicks() {
        const std::string whole = debug::writeRecording(opened(campCapture(10)));
        int most = 0;
        for (std::size_t size = whole.size() - 400; size < whole.size(); size += 7) {
            const Checked<debug::SavedRun> cut = debug::readRecording(whole.substr(0, size));
            const int ticks = cut ? cut->script.tape->size() : 0;
            QVERIFY(ticks >= most && ticks < 10);
            most = ticks;
        }
        QCOMPARE(most, 9);
        std::string damaged = whole;
        damaged[damaged.size() - 3] ^= 1;
        QCOMPARE(debug::readRecording(damaged).diagnostics.list().at(0).message,
                 "only the first 9 ticks are shown, as the capture is damaged"s);
        VERIFY_CONTAINS(debug::readRecording(whole.substr(0, 300)).diagnostics.errorText(), "cut short");
        std::string newer = whole;
        ++newer[link::captureMark.size()];
        VERIFY_CONTAINS(debug::readRecording(newer).diagnostics.errorText(), "use a newer Nerve");
        VERIFY_CONTAINS(debug::readRecording(campCapture(0)).diagnostics.errorText(), "no tick");
    }

    void recordsThatAreWrongBehindAGoodChecksumCrashNothing() {
        BusyWorld game(busyProject(3), 3);
        const OwnedLink link = linkTo(game.world.get(), {.capture = true});
        for (int round = 0; round < 12; ++round)
            game.play(round);
        const std::string bytes = captureOf(link.get());
        link::BlockReader blocks(link::captureMark, link::maxBlockBytes);
        blocks.feed(bytes);
        std::string start = link::openingOf(link::captureMark);
        link::appendBlock(start, blocks.next().value());
        const std::string inputs(blocks.next().value());
        Random random{1};
        int strayed = 0;
        for (int i = 0;
             i < (qEnvironmentVariableIsSet("NERVE_SEEDS") ? qEnvironmentVariableIntValue("NERVE_SEEDS") : 150); ++i) {
            std::string changed = inputs;
            changed[random.next() % changed.size()] = static_cast<char>(random.next() % (i % 2 == 0 ? 32 : 256));
            std::string file = start;
            link::appendBlock(file, changed);
            if (const Checked<debug::SavedRun> saved = debug::readRecording(file)) {
                debug::Recording recording = played(saved->script);
                recording.frame(recording.tickCount() - 1);
                strayed += recording.replay().strayedAt() ? 1 : 0;
            }
        }
        QVERIFY(strayed > 5);
    }

    void wrongUseIsAnError() {
        Camp camp({.capture = false});
        NerveLink* second = nullptr;
        std::size_t size = 0;
        QCOMPARE(nerve_link_create(camp.world.get(), nullptr, &second), NERVE_ERROR_DUPLICATE);
        QCOMPARE(nerve_link_create(nullptr, nullptr, &second), NERVE_ERROR_ARGUMENT);
        QCOMPARE(nerve_link_copy_capture(camp.link.get(), nullptr, 0, &size), NERVE_ERROR_NOT_FOUND);
        const NerveLinkMap empty{0, 1, ""};
        QCOMPARE(nerve_link_map(camp.link.get(), &empty), NERVE_ERROR_RANGE);
        QCOMPARE(nerve_link_update(nullptr), NERVE_LINK_ALONE);
        nerve_begin(camp.world.get(), 0);
        QCOMPARE(nerve_link_name(camp.link.get(), 1, "late"), NERVE_ERROR_PHASE);
        nerve_end(camp.world.get());
        camp.link.reset();
        camp.link = linkTo(camp.world.get(), {.capture = true});
        NerveError error{};
        QCOMPARE(nerve_link_write_capture(camp.link.get(), "/no/such/folder/x", &error), NERVE_ERROR_FILE);
        VERIFY_CONTAINS(error.message, "/no/such/folder/x");
    }
};

NERVE_TEST(CaptureTest)
#include "capture_test.moc"
