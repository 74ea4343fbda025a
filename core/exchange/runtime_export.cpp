#include "core/exchange/runtime_export.h"

#include "core/compile/compile.h"
#include "core/includes/origins.h"
#include "core/presets/presets.h"
#include "core/project/conflict_notes.h"
#include "core/project/graph_shape.h"
#include "core/project/project_file.h"

namespace nerve {
namespace {

void dropLooseNodes(Graph& graph) {
    Diagnostics alreadyReported;
    const GraphShape shape = shapeOf(graph, alreadyReported);
    std::vector<Node> kept;
    for (std::size_t i = 0; i < graph.nodes.size(); ++i)
        if (shape.nodes[i].reached)
            kept.push_back(std::move(graph.nodes[i]));
    graph.nodes = std::move(kept);
}

} // namespace

Checked<std::string> exportRuntime(const Project& project) {
    Checked<Project> logic = applyPresets(project);
    logic.diagnostics.add(compile::compileProject(*logic).diagnostics);
    Checked<std::string> result{std::nullopt, traceBack(project, logic.diagnostics)};
    if (result.diagnostics.hasErrors())
        return result;
    result.value = writeExport(std::move(*logic));
    return result;
}

std::string writeExport(Project logic) {
    logic.scenarios.clear();
    logic.tests.clear();
    logic.layout.clear();
    logic.unknown.erase("$schema");
    logic.unknown.erase(conflictsKey);
    for (Graph& graph : logic.graphs)
        dropLooseNodes(graph);
    return writeProject(logic, FileKind::runtimeExport);
}

} // namespace nerve
