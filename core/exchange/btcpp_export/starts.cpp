#include "core/exchange/btcpp_export/starts.h"

#include "core/base/text.h"
#include "core/exchange/btcpp_export/placeholders.h"
#include "core/exchange/btcpp_export/trees.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::btcpp_export {
namespace {

using runtime::Slot;

struct Start {
    const Kind* kind;
    const Brain* brain;
    const runtime::Kind* compiled;
    Tree* tree = nullptr;
};

// The first is the one that a dry run ticks.
std::vector<Start> startsOf(const Project& project, const runtime::Program& program) {
    std::vector<Start> starts;
    for (const Brain& brain : project.brains)
        for (const Kind& kind : project.kinds)
            if (kind.brain == brain.name)
                starts.push_back({&kind, &brain, findNamed(program.kinds, kind.name)});
    std::stable_partition(starts.begin(), starts.end(),
                          [](const Start& start) { return !start.brain->isDirector && !start.brain->isTeam; });
    return starts;
}

// With one kind that has one graph, a tree around that graph would only be in the way.
const Graph* soleGraph(const Project& project, const std::vector<Start>& starts) {
    if (starts.size() != 1 || starts[0].brain->graphs.size() != 1 || !project.graphSlots.empty())
        return nullptr;
    const Graph* sole = findNamed(project.graphs, starts[0].brain->graphs[0]);
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            if (trim(settingText(node.settings["graph"])) == sole->name)
                return nullptr;
    return sole->ports.empty() ? sole : nullptr;
}

class ProjectTranslator {
public:
    ProjectTranslator(const Project& project, const runtime::Program& program, Absences& absences,
                      Diagnostics& diagnostics)
        : m_shared{project, program.schema, absences, diagnostics, {project, program.schema, diagnostics}},
          m_starts(startsOf(project, program)) {}

    Element run() {
        const Project& project = m_shared.project;
        declareAgentKeys();
        const Graph* sole = soleGraph(project, m_starts);
        Forest forest(m_shared, sole);
        for (Start& start : m_starts) {
            start.tree = sole ? forest.treeOf(sole->name) : &treeAround(forest, start);
            start.tree->root = prepared(placeholdersFor(m_shared, *start.brain), std::move(*start.tree->root));
        }
        // Only after all are translated is it known which of the agent's keys are used.
        for (const Graph& graph : project.graphs)
            forest.treeOf(graph.name);
        Element root{"root", {{"BTCPP_format", "4"}}};
        root.add("main_tree_to_execute", m_starts.empty() ? "" : m_starts[0].tree->id);
        root.add("project_name", project.name).describe(project.help);
        for (const Start& start : m_starts)
            root.children.push_back(finish(start));
        for (const Graph& graph : project.graphs)
            if (&graph != sole)
                root.children.push_back(forest.treeOf(graph.name)->finish(m_shared, {}));
        root.children.push_back(m_shared.model.finish());
        warnOfSharedVariables();
        return root;
    }

private:
    Literal firstValueOf(const Slot& slot, const Start& start) const {
        const runtime::Schema& schema = m_shared.schema;
        const std::vector<expr::Cell>& cells = slot.space == expr::Space::world  ? schema.newWorld
                                               : slot.space == expr::Space::team ? schema.newTeam
                                                                                 : start.compiled->newAgent;
        return literalOf(&cells[slot.cell], slot.type, schema.scope);
    }

    void declareAgentKeys() {
        for (const Slot& slot : m_shared.schema.factSlots) {
            if (slot.form == Slot::Form::table || slot.form == Slot::Form::field)
                continue;
            const Key& key = m_shared.agent.add(
                {.name = slot.name, .type = slot.type, .isAttribute = slot.form == Slot::Form::attribute});
            m_slots.push_back(&slot);
            if (std::any_of(m_starts.begin(), m_starts.end(),
                            [&](const Start& start) { return !firstValueOf(slot, start); }))
                m_shared.absences.add(key);
        }
        const auto takeHelp = [&](const auto& declarations) {
            for (const auto& each : declarations)
                if (Key* key = m_shared.agent.find(each.name))
                    key->help = each.help;
        };
        takeHelp(m_shared.project.vocabulary.attributes);
        takeHelp(m_shared.project.variables);
    }

    Tree& treeAround(Forest& forest, const Start& start) {
        Tree& tree = m_trees.emplace_back(m_shared, true);
        tree.place = {"brain", start.brain->name};
        tree.id = m_shared.model.idFor("Kind_" + start.kind->name, {"kind", start.kind->name});
        tree.help = start.kind->help.empty() ? start.brain->help : start.kind->help;
        std::vector<Element> graphs;
        for (const std::string& graph : start.brain->graphs)
            graphs.push_back(*forest.subtree(tree, graph, {}, tree.place));
        tree.root = graphs.size() > 1 ? sideBySide(std::move(graphs), tree.place)
                    : graphs.empty()  ? giving("success")
                                      : std::move(graphs[0]);
        return tree;
    }

    Element sideBySide(std::vector<Element> graphs, const Place& place) {
        for (Element& graph : graphs)
            graph = parentOf("KeepRunningUntilFailure", listOf(parentOf("ForceSuccess", listOf(std::move(graph)))));
        Element all = parentOf("Parallel", std::move(graphs));
        all.traits.skips = false;
        all.traits.runs = true;
        const std::string cause = fmt::format(
            "BehaviorTree.CPP ticks one tree, so the graphs stand under a Parallel, which is always RUNNING{}",
            all.traits.wakes ? ", and ticks them all again between the rounds of a loop in one" : "");
        m_shared.diagnostics.warning(place.at("graphs"), cause);
        all.describe(cause);
        return all;
    }

    // Attributes, and variables that nothing else gives a value, are the game's to set, so the model lists them.
    Element finish(const Start& start) {
        std::vector<std::string> statements;
        std::vector<Element> inputs;
        for (std::size_t i = 0; i < m_slots.size(); ++i) {
            const Key& key = m_shared.agent.list[i];
            const Literal first = firstValueOf(*m_slots[i], start);
            const std::optional<std::string> value = scriptOf(first, key.type);
            const bool isVariable = m_slots[i]->form == Slot::Form::variable;
            const bool isTheGames = key.isAttribute || (first ? !value : isVariable && !key.written);
            if (key.id != key.name && key.isAttribute && (key.read || key.passed))
                m_shared.diagnostics.warning({"attribute", key.name},
                                             "in BehaviorTree.CPP this is the key " + quote(key.id));
            if (isTheGames && (key.read || key.passed))
                inputs.push_back(portElement(
                    "in", {key.name, key.id, key.type, first ? first : absentLiteralOf(key.type)}, key.help));
            else if (!isTheGames && value && (first || key.read))
                statements.push_back(key.id + " := " + *value);
        }
        m_shared.model.declareTree(start.tree->id, std::move(inputs));
        return start.tree->finish(m_shared, std::move(statements));
    }

    void warnOfSharedVariables() {
        for (const Variable& variable : m_shared.project.variables)
            if (const Key* key = m_shared.agent.find(variable.name); key && variable.scope != "agent")
                m_shared.diagnostics.warning(
                    {"variable", variable.name},
                    fmt::format("BehaviorTree.CPP has no blackboard of a {}; each tree has its own {}, where a write "
                                "shows at once, and the game must share it",
                                variable.scope, quote(key->id)));
    }

    Shared m_shared;
    std::vector<Start> m_starts;
    std::vector<const Slot*> m_slots; // of the agent's keys, in their order
    std::deque<Tree> m_trees;
};

} // namespace

Element translateProject(const Project& project, const runtime::Program& program, Absences& absences,
                         Diagnostics& diagnostics) {
    return ProjectTranslator(project, program, absences, diagnostics).run();
}

void addMissingKinds(Project& project) {
    if (project.brains.empty() && !project.graphs.empty())
        project.brains.push_back({.name = "main", .graphs = {project.graphs[0].name}});
    for (const Brain& brain : project.brains) {
        if (std::any_of(project.kinds.begin(), project.kinds.end(),
                        [&](const Kind& kind) { return kind.brain == brain.name; }))
            continue;
        std::string name = brain.name;
        while (findNamed(project.kinds, name))
            name += '_';
        project.kinds.push_back({name, brain.name});
    }
}

} // namespace nerve::btcpp_export
