// Two people who each add a node get the same id from the editor. This tells such nodes apart.
#include "core/base/text.h"
#include "core/nodes/descriptor.h"
#include "core/teamwork/merge_steps.h"
#include "core/teamwork/wiring.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace nerve::teamwork {
namespace {

using IdSet = std::unordered_set<std::string>;
using Renaming = std::unordered_map<std::string, std::string>;

class FreshIds {
public:
    void reserve(const std::string& id) { m_taken.insert(id); }

    // "wait1" gives the first of "wait2", "wait3", ... that is free.
    std::string like(const std::string& id) {
        const std::string stem = id.substr(0, id.find_last_not_of("0123456789") + 1);
        int& number = m_lastNumbers.try_emplace(stem, 1).first->second;
        while (true)
            if (std::string fresh = stem + std::to_string(++number); m_taken.insert(fresh).second)
                return fresh;
    }

private:
    IdSet m_taken;
    std::unordered_map<std::string, int> m_lastNumbers;
};

void rename(std::string& id, const Renaming& renaming) {
    if (const auto found = renaming.find(id); found != renaming.end())
        id = found->second;
}

void rename(std::vector<std::string>& ids, const Renaming& renaming) {
    for (std::string& id : ids)
        rename(id, renaming);
}

// The setting in which the node names a state, or nothing.
std::string_view stateSettingOf(const Node& node) {
    if (const NodeDescriptor* descriptor = findDescriptor(node.type))
        for (const Setting& setting : descriptor->settings)
            if (setting.kind == SettingKind::state && node.settings.find(setting.name))
                return setting.name;
    return {};
}

// A node that both sides added is one node only if it is the same, in the same place, among nodes that are so too.
IdSet clashingIds(const Graph& base, const Graph& ours, const Graph& theirs) {
    const Wiring old(base);
    const Wiring one(ours);
    const Wiring other(theirs);
    IdSet clashing;
    std::vector<std::string> waiting;
    const auto isTwin = [&](const std::string& id) { return !old.find(id) && one.find(id) && other.find(id); };
    const auto add = [&](const std::string& id) {
        if (isTwin(id) && clashing.insert(id).second)
            waiting.push_back(id);
    };
    std::unordered_map<std::string, std::vector<std::string>> transitionsTo;
    for (const Node& node : theirs.nodes) {
        if (!isTwin(node.id))
            continue;
        if (*one.find(node.id) != *other.find(node.id) || one.parentsOf(node.id) != other.parentsOf(node.id))
            add(node.id);
        if (const std::string_view setting = stateSettingOf(node); !setting.empty())
            transitionsTo[settingText(node.settings[setting])].push_back(node.id);
    }
    while (!waiting.empty()) {
        const std::string id = std::move(waiting.back());
        waiting.pop_back();
        for (const auto* neighbours :
             {&other.find(id)->children, &other.parentsOf(id), &std::as_const(transitionsTo[id])})
            std::for_each(neighbours->begin(), neighbours->end(), add);
    }
    return clashing;
}

Renaming separateNodes(const Graph& base, const Graph& ours, Graph& theirs, Merged& out) {
    const IdSet clashing = clashingIds(base, ours, theirs);
    Renaming renaming;
    if (clashing.empty())
        return renaming;
    FreshIds fresh;
    for (const Graph* graph : {&base, &ours, &std::as_const(theirs)}) {
        for (const Node& node : graph->nodes) {
            fresh.reserve(node.id);
            for (const std::string& child : node.children)
                fresh.reserve(child);
        }
    }
    for (const Node& node : theirs.nodes) {
        if (!clashing.contains(node.id) || renaming.contains(node.id))
            continue;
        const std::string& id = renaming[node.id] = fresh.like(node.id);
        out.newIds.push_back({theirs.name, node.id, id});
        out.notes.push_back({Severity::warning, "both sides added a node with this id; theirs is now " + quote(id),
                             Place{"graph", theirs.name}.in("node", node.id)});
    }
    rename(theirs.root, renaming);
    for (Node& node : theirs.nodes) {
        rename(node.id, renaming);
        rename(node.children, renaming);
        if (const std::string_view setting = stateSettingOf(node); !setting.empty())
            if (const auto state = renaming.find(settingText(node.settings[setting])); state != renaming.end())
                node.settings.set(setting, state->second);
    }
    return renaming;
}

void renameInLayout(GraphLayout& layout, const Renaming& renaming) {
    for (NodePosition& position : layout.nodes)
        rename(position.id, renaming);
    rename(layout.folded, renaming);
    for (Remark& remark : layout.remarks)
        rename(remark.nodes, renaming);
}

// A test reads a node as `guard.running.ID`.
void renameInExpression(std::string& text, const Renaming& renaming) {
    constexpr std::string_view lead = ".running.";
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (std::size_t at = text.find(lead); at != std::string::npos; at = text.find(lead, at)) {
        at += lead.size();
        const std::string id = text.substr(at, text.find_first_not_of(letters, at) - at);
        if (const auto found = renaming.find(id); found != renaming.end())
            text.replace(at, id.size(), found->second);
    }
}

void renameInTests(Project& project, const std::vector<NewId>& newIds) {
    // An id without its graph still means the nodes that have kept it.
    IdSet remaining;
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            remaining.insert(node.id);
    Renaming renaming;
    for (const NewId& id : newIds) {
        renaming.emplace(id.graph + "/" + id.from, id.graph + "/" + id.to);
        if (!remaining.contains(id.from))
            renaming.emplace(id.from, id.to);
    }
    for (Scenario& scenario : project.scenarios) {
        for (Measure& metric : scenario.metrics)
            renameInExpression(metric.of, renaming);
        for (ScenarioTest& test : scenario.tests) {
            for (Variant& variant : test.variants)
                rename(variant.off, renaming);
            for (Measure& measure : test.measures)
                renameInExpression(measure.of, renaming);
            for (Expectation& each : test.expect)
                for (std::string* text : {&each.always, &each.never, &each.eventually, &each.atEnd, &each.after})
                    renameInExpression(*text, renaming);
        }
    }
}

// By graph, and then by id.
using Remarks = std::unordered_map<std::string, std::unordered_map<std::string, const Remark*>>;

Remarks remarksOf(const Project& project) {
    Remarks remarks;
    for (const GraphLayout& layout : project.layout)
        for (const Remark& remark : layout.remarks)
            remarks[layout.graph].emplace(remark.id, &remark);
    return remarks;
}

void separateRemarks(const Project& base, const Project& ours, Project& theirs) {
    Remarks old = remarksOf(base);
    Remarks one = remarksOf(ours);
    for (GraphLayout& layout : theirs.layout) {
        const auto& known = old[layout.graph];
        const auto& rivals = one[layout.graph];
        FreshIds fresh;
        for (const auto* remarks : {&known, &rivals})
            for (const auto& entry : *remarks)
                fresh.reserve(entry.first);
        for (const Remark& remark : layout.remarks)
            fresh.reserve(remark.id);
        for (Remark& remark : layout.remarks)
            if (!known.contains(remark.id) && rivals.contains(remark.id) && *rivals.at(remark.id) != remark)
                remark.id = fresh.like(remark.id);
    }
}

} // namespace

void separateIds(const Project& base, const Project& ours, Project& theirs, Merged& out) {
    const auto old = graphsByName(base);
    const auto one = graphsByName(ours);
    std::unordered_map<std::string, Renaming> renamings;
    for (Graph& graph : theirs.graphs)
        if (old.contains(graph.name) && one.contains(graph.name) && !renamings.contains(graph.name))
            renamings[graph.name] = separateNodes(*old.at(graph.name), *one.at(graph.name), graph, out);
    for (GraphLayout& layout : theirs.layout)
        renameInLayout(layout, renamings[layout.graph]);
    renameInTests(theirs, out.newIds);
    separateRemarks(base, ours, theirs);
}

} // namespace nerve::teamwork
