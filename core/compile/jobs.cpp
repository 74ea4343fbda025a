#include "core/compile/jobs.h"

#include "core/base/text.h"
#include "core/compile/implied.h"

namespace nerve::compile {
namespace {

using namespace runtime;
using expr::Space;
using expr::Type;

bool worksOnJobs(const BrainBuilder& builder, const nerve::Brain& brain) {
    std::map<std::string_view, const Graph*> graphs;
    for (const Graph& graph : builder.project.graphs)
        graphs.emplace(graph.name, &graph);
    for (std::vector<std::string> waiting = brain.graphs; !waiting.empty();) {
        const auto graph = graphs.extract(waiting.back());
        waiting.pop_back();
        if (!graph)
            continue;
        for (const nerve::Node& node : graph.mapped()->nodes) {
            if (node.type == "jobs")
                return true;
            if (node.type == "subtree")
                waiting.push_back(settingText(node.settings["graph"]));
            if (const int slot = node.type == "slot"
                                     ? indexOfNamed(builder.schema.graphSlots, settingText(node.settings["slot"]))
                                     : -1;
                slot >= 0)
                for (const std::uint32_t member : builder.brain.slotGraphs[slot])
                    waiting.push_back(graphsOfSlot(builder.schema, static_cast<std::uint32_t>(slot))[member]);
        }
    }
    return false;
}

Place placeOf(const NodeSource& source) {
    return Place{"graph", source.graph}.in("node", source.id);
}

} // namespace

void layOutJobs(BrainBuilder& builder, const nerve::Brain& brain) {
    const Schema& schema = builder.schema;
    if (schema.jobs.empty())
        return;
    const int wanted = brain.jobCapacity.value_or(defaultJobCapacity);
    if (wanted < 1 || wanted > maxTableCapacity)
        builder.diagnostics.error(Place{"brain", brain.name}.at("job_capacity"),
                                  "the capacity must be from 1 to " + std::to_string(maxTableCapacity));
    const auto capacity =
        static_cast<std::uint32_t>(worksOnJobs(builder, brain) ? std::clamp(wanted, 1, maxTableCapacity) : 0);
    std::uint32_t stride = fixedJobCells;
    for (const runtime::JobType& job : schema.jobs)
        stride = std::max(stride, fixedJobCells + job.signature.width());

    JobQueue& queue = builder.brain.jobs;
    queue = {{builder.takeCells(1 + stride * capacity), stride, capacity},
             builder.takeCells(1),
             builder.takeCells(1),
             std::vector(schema.jobs.size(), nowhere)};
    builder.brain.defaults.insert(
        builder.brain.defaults.end(),
        {{queue.table.cell, {0}}, {queue.postedCell, expr::numberCell(0)}, {queue.refusedCell, expr::numberCell(0)}});

    expr::Scope& scope = builder.brain.scope;
    builder.jobTable = static_cast<std::uint32_t>(scope.tables.size());
    scope.tables.push_back({"jobs", stride, builder.jobTable});
    scope.tables.back().fields = {{"name", {{Type::enumeration, schema.jobEnumeration}, jobTypeCell}},
                                  {"priority", {{Type::number}, jobPriorityCell}},
                                  {"posted_at", {{Type::number}, jobPostedAtCell}},
                                  {"started", {{Type::boolean}, jobStartedCell}}};
    builder.rowCells.push_back(stride);
    scope.names["jobs"] = {{Type::table, builder.jobTable}, address(Space::agent, queue.table.cell)};
    scope.names["refused_jobs"] = {{Type::number}, address(Space::agent, queue.refusedCell)};
}

expr::RowBinding bindJobRow(BrainBuilder& builder, std::uint32_t job) {
    const runtime::JobType& type = builder.schema.jobs[job];
    std::vector<expr::TableType>& tables = builder.brain.scope.tables;
    expr::TableType view{type.name, builder.brain.jobs.table.stride, builder.jobTable};
    for (std::uint32_t cell = fixedJobCells; const expr::Argument& parameter : type.signature.parameters)
        view.fields[parameter.name] = {parameter.type, std::exchange(cell, cell + parameter.type.width())};
    tables.push_back(std::move(view));
    builder.brain.rows.push_back({.cell = builder.takeCells(1)});
    return {type.name, static_cast<std::uint32_t>(tables.size() - 1),
            address(Space::agent, builder.brain.rows.back().cell)};
}

void linkJobs(BrainBuilder& builder) {
    runtime::Brain& brain = builder.brain;
    if (builder.madeUp || builder.diagnostics.hasErrors())
        return;
    const auto jobOf = [&](std::size_t node) { return brain.settings[brain.nodes[node].firstSetting].index; };
    bool hasQueue = false;
    for (std::uint32_t i = 0; i < brain.nodes.size(); ++i) {
        const NodeSource& source = brain.sources[i];
        if (source.type == "jobs" && std::exchange(hasQueue, true))
            return builder.report(placeOf(source),
                                  "an agent has one queue, so a brain can hold only one job queue, once");
        if (source.type == "job" && std::exchange(brain.jobs.nodes[jobOf(i)], i) != nowhere)
            builder.report(placeOf(source).at("job"),
                           "the queue already has a way to do " + quote(builder.schema.jobs[jobOf(i)].name));
    }
    constexpr std::uint32_t toSetting = 3;
    for (std::uint32_t i = 0; i < brain.nodes.size(); ++i) {
        const NodeSource& source = brain.sources[i];
        const bool isForItself =
            source.type == "next_job" ||
            (source.type == "post_job" && !brain.settings[brain.nodes[i].firstSetting + toSetting].given);
        if (isForItself && brain.jobs.nodes[jobOf(i)] == nowhere)
            builder.report(placeOf(source).at("job"),
                           "this brain has no way to do " + quote(builder.schema.jobs[jobOf(i)].name) +
                               "; add a job for it below a job queue" +
                               (source.type == "post_job" ? ", or say whom it is for with 'to'" : ""));
    }
}

} // namespace nerve::compile
