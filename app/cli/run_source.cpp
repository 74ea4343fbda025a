#include "app/cli/run_source.h"

#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/debug/replay.h"
#include "core/includes/join.h"

#include <fmt/format.h>

namespace nerve::cli {

std::optional<debug::SavedRun> loadRun(const Options& options) {
    debug::SavedRun run;
    if (const std::optional<Checked<std::string>> bytes = debug::readIfRecording(options.input)) {
        if (!report(bytes->diagnostics))
            return std::nullopt;
        Checked<debug::SavedRun> saved = debug::readRecording(**bytes);
        if (saved && options.setup != sim::RunSetup())
            saved.diagnostics.error({}, "a recording has its own scenario, seed and settings; --change alters it");
        if (!report(saved.diagnostics, options.input))
            return std::nullopt;
        run = std::move(*saved);
    } else {
        Checked<Project> project = loadWholeProject(options.input);
        if (!report(project.diagnostics))
            return std::nullopt;
        run.script = {std::make_shared<const Project>(std::move(*project)), options.setup};
    }
    for (const sim::Alteration& alteration : options.alterations)
        run.script.branch.add(alteration);
    return run;
}

std::optional<debug::Recording> startRun(const Options& options, const debug::Script& script,
                                         const debug::Watching& watching) {
    Checked<debug::Recording> recording = debug::Recording::start(script, watching);
    report(recording.diagnostics, options.input);
    return std::move(recording.value);
}

bool checkAgainst(const debug::SavedRun& saved, debug::Recording& recording, const Options& options) {
    const std::optional<int> tick = debug::firstMismatch(saved.checks, recording.replay().checks());
    if (!tick ||
        std::ranges::any_of(options.alterations, [&](const sim::Alteration& each) { return each.tick <= *tick; }))
        return true;
    Diagnostics diagnostics;
    diagnostics.warning({}, fmt::format("from tick {} on, this Nerve does not repeat what was recorded", *tick));
    report(diagnostics, options.input);
    return false;
}

void warnOfLateChanges(const debug::Recording& recording, const Options& options) {
    Diagnostics diagnostics;
    for (const sim::Alteration& each : options.alterations)
        if (each.tick >= recording.tickCount())
            diagnostics.warning({},
                                fmt::format("the change of {} at tick {} comes after the last tick that was run, {}",
                                            quote(each.name), each.tick, recording.tickCount() - 1));
    report(diagnostics, options.input);
}

std::string titleOf(const debug::Script& script, const debug::RunInfo& info) {
    return info.isGame ? "a capture of " + quote(script.project->name)
                       : fmt::format("{}, seed {}", info.scenario, script.setup.seed);
}

} // namespace nerve::cli
