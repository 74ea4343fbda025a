#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/debug/probe.h"
#include "core/debug/recording.h"
#include "core/debug/runaway_finder.h"
#include "core/exchange/sheet.h"

#include "app/cli/run_source.h"
#include "core/debug/replay.h"

#include <fmt/format.h>

#include <fstream>
#include <iostream>

namespace nerve::cli {
namespace {

using debug::Recording;

void writeSamples(std::ostream& csv, const debug::RunInfo& info, const std::vector<debug::Sample>& samples) {
    for (const debug::Sample& sample : samples)
        csv << fmt::format("{},{},{},{},{}\n", sample.tick, csvText(info.entities[sample.agent].name),
                           csvText(sample.subjectName), sample.series, formatNumber(sample.value));
}

bool isWritten(std::ofstream& csv, const std::string& path) {
    Diagnostics diagnostics;
    if (!csv.flush())
        diagnostics.error({}, "cannot write the file: " + std::generic_category().message(errno));
    return report(diagnostics, path);
}

std::string_view outcomeWord(sim::OutcomeKind kind) {
    constexpr std::string_view words[] = {"stopped", "victory", "all_dead", "clear", "timeout", "reached", "captured"};
    return words[static_cast<int>(kind)];
}

void printResult(const Options& options, Recording& recording, const std::optional<debug::Hit>& hit) {
    const debug::RunInfo& info = recording.info();
    const sim::Outcome outcome = recording.outcome();
    const std::string hash = fmt::format("{:016x}", recording.hash());
    const debug::Frame last = recording.frame(recording.tickCount() - 1);
    Json agents = Json::array();
    std::vector<std::vector<std::string>> table{{"agent", "team", "health", "at", "doing"}};
    for (std::size_t i = 0; i < last.entities.size(); ++i) {
        const debug::EntityInfo& entity = info.entities[i];
        const debug::EntityView& view = last.entities[i];
        if (entity.isItem || entity.isBodiless() || !view.present)
            continue;
        const bool hasHealth = view.maxHealth > 0;
        const debug::Point at = last.ground ? last.ground->placeAt(view.position) : view.position;
        // After a victory an agent may still act on a stale belief, which would only puzzle here.
        const std::string doing = outcome.kind == sim::OutcomeKind::victory ? std::string() : view.doing;
        agents.push(Json()
                        .set("name", entity.name)
                        .set("team", view.team)
                        .set("alive", view.alive)
                        .set("health", hasHealth ? Json(view.health) : Json())
                        .set("at", Json().push(at.x).push(at.y))
                        .set("doing", doing));
        table.push_back({entity.name, view.team,
                         !view.alive ? "dead"
                         : hasHealth ? debug::displayNumber(view.health)
                                     : "-",
                         debug::displayNumber(at.x) + ", " + debug::displayNumber(at.y), doing});
    }
    if (options.json) {
        Json stopped;
        if (hit)
            stopped.set("tick", hit->tick)
                .set("agent", info.entities[hit->agent].name)
                .set("reason", hit->headline)
                .set("detail", hit->detail);
        return printJson(Json()
                             .set("scenario", info.scenario)
                             .set("ticks", recording.tickCount())
                             .set("outcome", outcomeWord(outcome.kind))
                             .set("winner", outcome.winner.empty() ? Json() : Json(outcome.winner))
                             .set("hash", hash)
                             .set("stopped", stopped)
                             .set("agents", agents));
    }
    const std::string ending = hit ? fmt::format("stopped at tick {}: {}", hit->tick, hit->headline)
                                   : fmt::format("{} after {} ticks", describe(outcome), recording.tickCount());
    std::cout << printable(titleOf(recording.script(), info) + ": " + ending) << '\n';
    if (hit && !hit->detail.empty())
        std::cout << printable(hit->detail) << '\n';
    std::cout << '\n';
    printTable(table);
    std::cout << "\nhash " << hash << '\n';
}

} // namespace

int run(const Options& options) {
    if (options.breakpoints.empty() && options.forEachBreakpoint != debug::Breakpoint()) {
        std::cerr << "error: --break-for, --break-if, --break-hit and --break-log need a breakpoint\n";
        return wrongUsage;
    }
    std::optional<debug::SavedRun> saved = loadRun(options);
    if (!saved)
        return invalidInput;
    const bool wantsCsv = !options.output.empty();
    debug::Watching watching{.everySeries = wantsCsv, .breakpoints = options.breakpoints};
    for (debug::Breakpoint& breakpoint : watching.breakpoints) {
        const debug::Breakpoint& each = options.forEachBreakpoint;
        std::tie(breakpoint.agents, breakpoint.condition, breakpoint.fromHit, breakpoint.logsOnly) =
            std::tie(each.agents, each.condition, each.fromHit, each.logsOnly);
    }
    std::optional<Recording> recording = startRun(options, saved->script, watching);
    if (!recording)
        return invalidInput;
    for (const std::string* output : {&options.output, &options.save, &options.record})
        if (!output->empty() && !(sparesProjects(*output) && sparesInput(*output, options.input)))
            return invalidInput;
    std::ofstream csv;
    if (wantsCsv) {
        csv.open(pathOf(options.output), std::ios::binary);
        csv << "tick,agent,subject,series,value\n";
        if (!isWritten(csv, options.output))
            return invalidInput;
    }
    std::optional<debug::Hit> hit;
    while (!hit && !recording->finished()) {
        const debug::TickReport tick = recording->extend();
        writeSamples(csv, recording->info(), tick.samples);
        if (options.log)
            for (const debug::LogEntry& entry : tick.log)
                std::cerr << fmt::format("{:>5}  {}\n", tick.tick, printable(entry.text));
        for (const debug::Hit& each : tick.hits)
            if (each.breakpoint == debug::runawayHit)
                std::cerr << printable(
                                 fmt::format("warning: at tick {}, {}. {}", tick.tick, each.headline, each.detail))
                          << '\n';
            else if (!each.stops)
                std::cerr << fmt::format("{:>5}  {}\n", tick.tick, printable(each.headline));
            else if (!hit)
                hit = each;
    }
    checkAgainst(*saved, *recording, options);
    warnOfLateChanges(*recording, options);
    if (!options.record.empty()) {
        // A limit that only cut the run short would keep whoever opens it from running on.
        sim::RunSetup& setup = saved->script.setup;
        if (const Scenario* scenario = findNamed(saved->script.project->scenarios, recording->info().scenario);
            scenario && setup.ticks < scenario->end.ticks)
            setup.ticks.reset();
        saved->tick = recording->tickCount() - 1;
        saved->agent = hit ? recording->info().entities[hit->agent].name : saved->agent;
        saved->notes.breakpoints.insert(saved->notes.breakpoints.end(), watching.breakpoints.begin(),
                                        watching.breakpoints.end());
        saved->checks = recording->replay().checks();
        if (!report(writeFile(options.record, debug::writeRecording(*saved))))
            return invalidInput;
    }
    if (wantsCsv && !isWritten(csv, options.output))
        return invalidInput;
    if (!options.save.empty() && !report(writeFile(options.save, recording->save())))
        return invalidInput;
    printResult(options, *recording, hit);
    return fine;
}

} // namespace nerve::cli
