#include "core/sim/dry_run.h"

#include "core/api/owned.h"
#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/exchange/runtime_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace nerve::sim {
namespace {

constexpr std::size_t maxCalls = 4000000;

struct Playing {
    const LeafScript* script = nullptr;
    std::size_t calls = 0;

    char next() { return script->results[calls++ % script->results.size()]; }
};

struct Log {
    DryTick tick;
    std::size_t calls = 0;
};

NerveResult act(void* user, const NerveActionCall* call) {
    if (call->phase != NERVE_START && call->phase != NERVE_UPDATE)
        return NERVE_SUCCESS;
    const char result = static_cast<Playing*>(user)->next();
    return result == 'S' ? NERVE_SUCCESS : result == 'F' ? NERVE_FAILURE : NERVE_RUNNING;
}

NerveValue answer(void* user, const NerveQueryCall* call) {
    if (call->phase == NERVE_ABORT)
        return nerve_absent();
    const char result = static_cast<Playing*>(user)->next();
    return result == 'R' ? nerve_pending() : nerve_bool(result == 'S');
}

void record(void* user, const NerveTraceEvent* event) {
    Log& log = *static_cast<Log*>(user);
    const bool isCall = event->kind == NERVE_TRACE_ACTED || event->kind == NERVE_TRACE_ASKED;
    if (isCall && event->phase != NERVE_WIND_DOWN && ++log.calls <= maxCalls)
        (event->phase == NERVE_ABORT ? log.tick.halted : log.tick.ticked).emplace_back(event->name);
}

// The first kind that has the first brain with a body. A draft that lacks either gets it.
std::optional<std::string> kindToRun(Project& project) {
    if (project.brains.empty())
        project.brains.push_back({.name = "dry run", .graphs = {project.graphs[0].name}});
    const auto brain = std::find_if(project.brains.begin(), project.brains.end(),
                                    [](const Brain& each) { return !each.isDirector && !each.isTeam; });
    if (brain == project.brains.end())
        return std::nullopt;
    for (const Kind& kind : project.kinds)
        if (kind.brain == brain->name)
            return kind.name;
    return project.kinds.emplace_back(Kind{"dry run", brain->name}).name;
}

void bind(const Vocabulary& vocabulary, const NerveProgram* program, NerveWorld* world, Playing& playing,
          Diagnostics& diagnostics) {
    const LeafScript& script = *playing.script;
    const Query* query = findNamed(vocabulary.queries, script.name);
    if (findNamed(vocabulary.actions, script.name)) {
        nerve_bind_action(world, nerve_find_action(program, script.name.c_str()), act, &playing);
    } else if (!query && script.name != "line_of_sight") {
        std::vector<std::string> known = namesOf(vocabulary.actions);
        for (const Query& other : vocabulary.queries)
            known.push_back(other.name);
        diagnostics.warning(script.place,
                            "these results are not used: " + noSuch("action or query", script.name, known));
    } else if (query && query->type != "bool") {
        diagnostics.error(script.place, fmt::format("the query {} gives {}; only one that gives a bool can be scripted",
                                                    quote(script.name), quote(query->type)));
    } else if (script.results.find('R') != std::string::npos && !(query && query->slow)) {
        diagnostics.error(script.place, quote(script.name) + " is a condition, which cannot be running; use S and F");
    } else {
        nerve_bind_query(world, nerve_find_query(program, script.name.c_str()), answer, &playing);
    }
}

Checked<std::vector<LeafScript>> leavesIn(const Json& whole) {
    const Json& json = whole["leaves"].isObject() ? whole["leaves"] : whole;
    Checked<std::vector<LeafScript>> result{std::vector<LeafScript>()};
    if (!json.isObject())
        result.diagnostics.error(
            {.line = json.line, .column = json.column},
            fmt::format(R"(this is {}, but an object such as {{"open": "RRS"}} is needed)", describe(json.kind())));
    for (std::size_t i = 0; i < json.keys().size(); ++i) {
        const Json& value = json.items()[i];
        const LeafScript script{json.keys()[i], value.asText(), {.line = value.line, .column = value.column}};
        if (!value.isText() || script.results.empty() || script.results.find_first_not_of("SFR") != std::string::npos)
            result.diagnostics.error(script.place,
                                     fmt::format("the results of {} must be text of the letters S, F and R, not {}",
                                                 quote(script.name),
                                                 value.isText() ? quote(script.results) : describe(value.kind())));
        result->push_back(script);
    }
    return result;
}

} // namespace

Checked<std::vector<LeafScript>> loadLeaves(const std::string& path) {
    Checked<std::vector<LeafScript>> result;
    const auto take = [&](auto step) {
        result.diagnostics.add(step.diagnostics);
        return std::move(step.value);
    };
    if (const auto bytes = take(readFile(path)))
        if (const auto text = take(decodeText(*bytes)))
            if (const auto json = take(parseJson(*text)))
                result.value = take(leavesIn(*json));
    result.diagnostics.setFile(path);
    if (result.diagnostics.hasErrors())
        return {std::nullopt, result.diagnostics};
    for (LeafScript& script : *result)
        script.place.file = path;
    return result;
}

Checked<std::vector<DryTick>> dryRun(Project project, const std::vector<LeafScript>& leaves, int ticks,
                                     std::int64_t step) {
    using Result = Checked<std::vector<DryTick>>;
    if (project.graphs.empty())
        return Result::failure({}, "the project has no graph to run");
    const std::optional<std::string> kind = kindToRun(project);
    if (!kind)
        return Result::failure({}, "directors and team brains need agents around them; run a scenario with: nerve run");
    // As in the sandbox, an action that nothing plays takes one tick and succeeds.
    for (Action& action : project.vocabulary.actions)
        action.standIn = action.standIn.value_or(StandIn{"1"});
    const Checked<std::string> exported = exportRuntime(project);
    if (!exported)
        return {std::nullopt, exported.diagnostics};
    const auto program = api::loadProgram(*exported);
    if (!program)
        return {std::nullopt, program.diagnostics};

    NerveWorld* world = nullptr;
    NerveAgent agent{};
    NerveStatus status = nerve_world_create(program->get(), nullptr, &world);
    const api::Owned<NerveWorld> owner(world);
    if (status == NERVE_OK)
        status = nerve_agent_create(world, nerve_find_kind(program->get(), kind->c_str()), 1, &agent);
    if (status != NERVE_OK)
        return Result::failure({}, nerve_status_text(status));

    Result result{std::vector<DryTick>(), exported.diagnostics};
    std::vector<Playing> playing;
    playing.reserve(leaves.size()); // the world keeps pointers
    for (const LeafScript& script : leaves)
        bind(project.vocabulary, program->get(), world, playing.emplace_back(Playing{&script}), result.diagnostics);
    if (result.diagnostics.hasErrors())
        return {std::nullopt, result.diagnostics};

    Log log;
    nerve_bind_trace(world, record, &log);
    nerve_trace_agent(world, agent, true);
    for (int tick = 0; tick < ticks; ++tick) {
        NerveResult outcome = NERVE_FAILURE;
        status = nerve_begin(world, tick * step);
        if (status == NERVE_OK)
            status = nerve_tick(world, agent, &outcome);
        if (status != NERVE_OK)
            return Result::failure({}, fmt::format("at tick {}: {}", tick, nerve_status_text(status)));
        nerve_end(world);
        if (log.calls > maxCalls)
            return Result::failure(
                {},
                fmt::format("by tick {} there are more calls than the limit of {}; run fewer ticks", tick, maxCalls));
        constexpr const char* names[] = {"success", "failure", "running", "skipped"};
        log.tick.status = names[outcome];
        result->push_back(std::exchange(log.tick, {}));
    }
    return result;
}

} // namespace nerve::sim
