#include "core/debug/capture/capture_file.h"

#include "core/debug/capture/tape_reader.h"
#include "core/link/record_writer.h"

#include <fmt/format.h>

namespace nerve::debug {

bool isCapture(std::string_view bytes) {
    // Without its line end, which a transfer as text may have changed.
    return bytes.starts_with(link::captureMark.substr(0, link::captureMark.size() - 1));
}

Script scriptOf(std::shared_ptr<const Tape> tape) {
    const std::shared_ptr<const sim::Prepared>& prepared = tape->latestProgram().prepared;
    return {.project = {prepared, &prepared->project}, .tape = std::move(tape), .isAsCaptured = true};
}

Checked<SavedRun> readCapture(std::string_view bytes) {
    constexpr std::size_t piece = std::size_t{1} << 20U;
    using Result = Checked<SavedRun>;
    if (isCapture(bytes) && bytes.substr(link::captureMark.size() - 1).starts_with('\r'))
        return Result::failure({}, "the capture's line ends were changed as if it were text; fetch it again as binary");
    Json notes;
    TapeReader reader([&](const link::Record& record) {
        if (record.op == link::Op::text && record.id == static_cast<std::uint32_t>(link::Topic::notes))
            notes = parseJson(record.text(0)).value.value_or(Json());
    });
    for (std::size_t at = 0; at < bytes.size(); at += piece)
        reader.feed(bytes.substr(at, piece));
    const std::string fault = !reader.fault().empty() ? reader.fault() : reader.isCutShort() ? "is cut short" : "";
    reader.finish();
    const int ticks = reader.tape()->size();
    if (ticks == 0)
        return Result::failure({}, fault.empty() ? "the capture has no tick: no agent thought while it was made"
                                                 : "nothing can be shown, as the capture " + fault);
    Result result{SavedRun{.script = scriptOf(reader.tape()), .tick = ticks - 1}};
    if (const std::string refusal = notes.isObject() ? readStanding(notes, *result) : ""; !refusal.empty())
        return Result::failure({}, refusal);
    result->tick = std::min(result->tick, ticks - 1);
    result->checks.resize(ticks);
    if (!fault.empty())
        result.diagnostics.warning({},
                                   fmt::format("only the first {} ticks are shown, as the capture {}", ticks, fault));
    return result;
}

std::string writeCapture(const SavedRun& run) {
    const Tape& tape = *run.script.tape;
    std::string file = link::openingOf(link::captureMark);
    link::RecordWriter notes;
    notes.add(link::Op::text, NERVE_NO_ENTITY, static_cast<std::uint32_t>(link::Topic::notes), 0, {},
              {writeJsonLine(standingOf(run))});
    link::appendBlock(file, notes.bytes());
    for (int tick = 0, ticks = tape.size(); tick < ticks; ++tick)
        link::appendBlock(file, tape.tick(tick).records);
    return file;
}

} // namespace nerve::debug
