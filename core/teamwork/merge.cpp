#include "core/teamwork/merge.h"

#include "core/project/project_file.h"
#include "core/teamwork/merge_steps.h"
#include "core/teamwork/values.h"
#include "core/teamwork/wiring.h"

#include <algorithm>
#include <set>

namespace nerve::teamwork {
namespace {

// Calls visit(graph, its namesakes in the others...) for each graph that all of them have.
template <class Visit, class... Projects>
void forEachSharedGraph(Project& project, Visit visit, const Projects&... others) {
    const auto walk = [&](const auto&... indices) {
        std::set<std::string> seen;
        for (Graph& graph : project.graphs)
            if ((indices.contains(graph.name) && ...) && seen.insert(graph.name).second)
                visit(graph, *indices.at(graph.name)...);
    };
    walk(graphsByName(others)...);
}

// To take children from a node is no edit that its deletion by the other side would lose.
void overlookLostChildren(Graph& base, const Graph& ours, const Graph& theirs) {
    const Wiring sides[] = {Wiring(ours), Wiring(theirs)};
    for (Node& node : base.nodes) {
        const Node* const one = sides[0].find(node.id);
        const Node* const other = sides[1].find(node.id);
        if (!one == !other)
            continue;
        const std::vector<std::string>& left = (one ? one : other)->children;
        std::size_t found = 0;
        for (const std::string& child : node.children)
            found += found < left.size() && left[found] == child ? 1 : 0;
        if (found == left.size())
            node.children = left;
    }
}

// A graph, and one of its nodes or nothing for the graph itself.
using Mention = std::pair<std::string, std::optional<std::string>>;

// What the layout mentions and the project lacks.
std::set<Mention> strayMentions(const Project& project) {
    std::set<Mention> strays;
    const auto graphs = graphsByName(project);
    for (const GraphLayout& layout : project.layout) {
        if (!graphs.contains(layout.graph)) {
            strays.emplace(layout.graph, std::nullopt);
            continue;
        }
        const Wiring wiring(*graphs.at(layout.graph));
        const auto mention = [&](const std::string& id) {
            if (!wiring.find(id))
                strays.emplace(layout.graph, id);
        };
        for (const NodePosition& position : layout.nodes)
            mention(position.id);
        std::for_each(layout.folded.begin(), layout.folded.end(), mention);
        for (const Remark& remark : layout.remarks)
            std::for_each(remark.nodes.begin(), remark.nodes.end(), mention);
    }
    return strays;
}

// Forgets how one side drew what the other removed.
void dropStrayLayout(const Project& ours, const Project& theirs, Merged& out) {
    std::set<Mention> strays = strayMentions(out.project);
    for (const Project* side : {&ours, &theirs})
        for (const Mention& mention : strayMentions(*side))
            strays.erase(mention);
    std::erase_if(out.project.layout, [&](const GraphLayout& layout) {
        if (!strays.contains({layout.graph, std::nullopt}))
            return false;
        out.notes.push_back({Severity::warning,
                             "one side removed or renamed the graph, so the other's layout of it is dropped",
                             {"layout", layout.graph}});
        return true;
    });
    for (GraphLayout& layout : out.project.layout) {
        const auto isStray = [&](const std::string& id) { return strays.contains({layout.graph, id}); };
        std::erase_if(layout.nodes, [&](const NodePosition& position) { return isStray(position.id); });
        std::erase_if(layout.folded, isStray);
        for (Remark& remark : layout.remarks)
            std::erase_if(remark.nodes, isStray);
    }
}

// Without the column and the suggestion, which other edits can change.
std::string gistOf(Diagnostic error) {
    error.place.line = error.place.column = 0;
    return describe(error.place) + error.message.substr(0, error.message.find("; "));
}

} // namespace

Checked<Merged> mergeProjects(const Project& base, const Project& ours, const Project& theirs) {
    Merged out;
    Project separated = theirs;
    separateIds(base, ours, separated, out);
    Project lenientBase = base;
    forEachSharedGraph(lenientBase, overlookLostChildren, ours, separated);
    Checked<Project> read =
        readProject(writeJson(mergeValues(valueOf(lenientBase), valueOf(ours), valueOf(separated), out)));
    if (!read)
        return {std::nullopt, read.diagnostics};
    out.project = std::move(*read);
    forEachSharedGraph(
        out.project,
        [&](Graph& merged, const Graph& old, const Graph& one, const Graph& other) {
            mendWiring(old, one, other, merged, out);
        },
        base, ours, separated);
    dropStrayLayout(ours, separated, out);
    noteConflicts(out.project, out.conflicts);
    // A note holds their value deeper than they did.
    if (!out.conflicts.empty())
        if (const Checked<Json> noted = parseJson(writeProject(out.project)); !noted)
            return {std::nullopt, noted.diagnostics};
    return {std::move(out)};
}

std::vector<Diagnostic> newErrors(const Diagnostics& merged, const Diagnostics& ours, const Diagnostics& theirs,
                                  const std::vector<NewId>& newIds) {
    std::set<std::string> known;
    for (const Diagnostic& found : ours.list())
        if (found.severity == Severity::error)
            known.insert(gistOf(found));
    for (Diagnostic found : theirs.list()) {
        const auto moved = std::find_if(newIds.begin(), newIds.end(), [&](const NewId& id) {
            return found.place.section == "graph" && found.place.item == id.graph && found.place.partId == id.from;
        });
        if (moved != newIds.end())
            found.place.partId = moved->to;
        if (found.severity == Severity::error)
            known.insert(gistOf(found));
    }
    std::vector<Diagnostic> errors;
    for (const Diagnostic& found : merged.list())
        if (found.severity == Severity::error && !known.contains(gistOf(found)))
            errors.push_back(found);
    return errors;
}

} // namespace nerve::teamwork
