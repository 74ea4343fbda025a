// What runs leave and send: recordings, captures, both directions of the link, and a batch's results.
#include "core/batch/report.h"
#include "core/batch/results_file.h"
#include "core/debug/capture/capture_file.h"
#include "core/debug/capture/game_session.h"
#include "core/debug/recording.h"
#include "core/debug/why/explanation.h"
#include "tests/fuzz/any_game.h"
#include "tests/fuzz/samples.h"

#include <nerve_link.h>

namespace nerve::fuzz {
namespace {

constexpr int mostTicks = 4;

// The samples that compile soonest.
std::vector<Project> smallScenes() {
    return sampleScenes(8000);
}

// As the editor does on opening it.
void show(const Checked<debug::SavedRun>& saved) {
    if (!saved)
        return;
    const debug::Watching watching{.everySeries = true,
                                   .breakpoints = saved->notes.breakpoints,
                                   .watches = saved->notes.watches,
                                   .decisions = true,
                                   .coverage = true};
    Checked<debug::Recording> recording = debug::Recording::start(saved->script, watching);
    while (recording && recording->canExtend() && recording->tickCount() < mostTicks)
        recording->extend();
    if (!recording || recording->tickCount() == 0)
        return;
    const int tick = recording->tickCount() / 2;
    recording->frame(tick);
    if (!recording->info().entities.empty())
        debug::explain(recording->replay(), {tick, 0});
}

Seeds recordingSeeds() {
    Seeds seeds;
    for (const Project& scene : smallScenes()) {
        const auto project = std::make_shared<const Project>(scene);
        debug::SavedRun run{.script = {project}, .checks = {0}};
        run.notes = valueOf(debug::readRecording(sampleFile("tests/samples/version-1.nerve-run"))).notes;
        run.notes.breakpoints = {{.subject = "count(props) > 0"}};
        run.notes.watches = {"position"};
        run.script.branch.add({1, {}, "facing", "0, 1"});
        seeds.push_back(debug::writeRecording(run));
        run.script.branch.add(debug::Rewrite{2, project});
        seeds.push_back(debug::writeRecording(run));
    }
    return seeds;
}

void runRecording(std::string_view input) {
    show(debug::readRecording(input));
}

// An input is records alone, so that no mutation is stopped by a checksum. The same bytes then follow bare, to be read
// as further blocks.
std::string streamOf(std::string_view mark, std::string_view records) {
    std::string stream = link::openingOf(mark);
    link::appendBlock(stream, records);
    return stream.append(records);
}

std::string recordsOf(std::string_view mark, std::string_view stream) {
    link::BlockReader blocks(mark, link::maxBlockBytes);
    blocks.feed(stream);
    std::string records;
    while (const std::optional<std::string_view> block = blocks.next())
        records += *block;
    return records;
}

// A game whose link is carried in memory.
class LinkedGame {
public:
    LinkedGame(const NerveProgram& program, bool captures) : game(program) {
        const auto keep = [](void* self, NerveProgram* edited) {
            static_cast<LinkedGame*>(self)->m_edits.emplace_back(edited);
        };
        const NerveLinkConfig config{.size = sizeof config, .capture = captures, .reloaded = keep, .user = this};
        NerveLink* created = nullptr;
        nerve_link_create(game.world(), &config, &created);
        link.reset(created);
        game.populate();
    }

    void hear(std::string_view stream) {
        m_unheard = stream;
        const NerveLinkCarrier carrier{
            .send = [](void*, const void*, std::size_t size) { return static_cast<std::ptrdiff_t>(size); },
            .receive =
                [](void* self, void* buffer, std::size_t capacity) {
                    auto& linked = *static_cast<LinkedGame*>(self);
                    const std::size_t size =
                        linked.m_unheard.copy(static_cast<char*>(buffer), std::min(capacity, linked.m_due));
                    linked.m_unheard.remove_prefix(size);
                    linked.m_due -= size;
                    return static_cast<std::ptrdiff_t>(size);
                },
            .user = this};
        nerve_link_carry(link.get(), &carrier);
        // The block of records arrives in the second frame, and what follows it in the next two.
        for (const std::size_t due : {stream.size() / 4, stream.size() / 4 + 12, stream.size() / 4, stream.size()}) {
            m_due = due;
            nerve_link_update(link.get());
            game.play(1);
        }
    }

private:
    std::vector<api::Owned<NerveProgram>> m_edits; // they outlive the world
    std::string_view m_unheard;
    std::size_t m_due = 0;

public:
    AnyGame game;
    std::unique_ptr<NerveLink, void (*)(NerveLink*)> link{nullptr, nerve_link_destroy};
};

Seeds captureSeeds() {
    Seeds seeds;
    for (const Project& scene : smallScenes()) {
        const api::Owned<NerveProgram> program = valueOf(api::loadProgram(exportOf(scene)));
        LinkedGame linked(*program, true);
        const NerveLinkMap map{3, 2, "#.~..#"};
        nerve_link_map(linked.link.get(), &map);
        nerve_link_name(linked.link.get(), 1, "Ada");
        for (int tick = 0; tick < mostTicks; ++tick) {
            linked.game.play(1);
            nerve_link_update(linked.link.get());
        }
        std::size_t size = 0;
        nerve_link_copy_capture(linked.link.get(), nullptr, 0, &size);
        std::string capture(size, '\0');
        nerve_link_copy_capture(linked.link.get(), capture.data(), size, &size);
        seeds.push_back(recordsOf(link::captureMark, debug::writeCapture(valueOf(debug::readCapture(capture)))));
    }
    return seeds;
}

// A game sends the editor the very stream that a capture holds.
void runCapture(std::string_view input) {
    const std::string stream = streamOf(link::captureMark, input);
    if (input.size() % 4 != 0)
        return show(debug::readRecording(stream));
    debug::GameSession session;
    session.reload("{}");
    session.reader().feed(std::string_view(stream).substr(0, stream.size() / 3));
    session.reader().feed(std::string_view(stream).substr(stream.size() / 3));
    if (session.reader().tape()->size() > 0)
        show({debug::SavedRun{.script = debug::scriptOf(session.reader().tape())}});
}

Seeds linkSeeds() {
    debug::GameSession session;
    session.setPace(link::Pace::run);
    session.setTraps("count(props) > 1\nposition.x < 3");
    session.ping();
    session.setPace(link::Pace::step);
    std::string stream = session.takeOutgoing();
    Seeds seeds{recordsOf(link::editorMark, stream)};
    session.reload(exportOf(smallScenes().front()));
    seeds.push_back(recordsOf(link::editorMark, stream + session.takeOutgoing()));
    return seeds;
}

void runLink(std::string_view input) {
    static const api::Owned<NerveProgram> program = valueOf(api::loadProgram(exportOf(smallScenes().front())));
    LinkedGame(*program, false).hear(streamOf(link::editorMark, input));
}

Seeds resultsSeeds() {
    return {sampleFile("tests/samples/version-1.nerve-results")};
}

void runResults(std::string_view input) {
    if (const Checked<batch::Summary> summary = batch::mergeResults({fileWith(input)})) {
        batch::toJson(*summary);
        batch::writeCsv(*summary);
        batch::writeHtml(*summary);
    }
}

} // namespace

Targets runTargets() {
    return {{"recording", Shape::jsonLines, recordingSeeds, runRecording},
            {"capture", Shape::records, captureSeeds, runCapture},
            {"link", Shape::records, linkSeeds, runLink},
            {"results", Shape::jsonLines, resultsSeeds, runResults}};
}

} // namespace nerve::fuzz
