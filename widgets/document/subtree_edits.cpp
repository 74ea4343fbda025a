// Extracts a branch to a graph of its own, and inlines it again. Neither changes what the brain does.
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/lab/check.h"
#include "widgets/document/branch_edits.h"
#include "widgets/document/graph_draft.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/node_words.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(SubtreeEdits)
};

// What cannot cross a graph's border, such as the row of a loop above it, is for the compiler to say.
QString newErrorAfter(const Project& project, const Command& command) {
    const Project after = command.triedOn(project);
    const Diagnostics old = checkProject(project);
    const Diagnostics now = checkProject(after);
    std::set<std::string> known;
    for (const Diagnostic& problem : old.list())
        known.insert(problem.message);
    for (const Diagnostic& problem : now.list())
        if (problem.severity == Severity::error && !known.contains(problem.message))
            return toQt(describe(problem.place) + ": " + problem.message);
    return {};
}

Outcome unlessItBreaks(const Project& project, Outcome outcome) {
    const QString error = newErrorAfter(project, outcome.command);
    return error.isEmpty() ? std::move(outcome) : Outcome{.refusal = Text::tr("That would break %1").arg(error)};
}

// A guard that aborts lower branches works only directly below their selector.
void moveGuard(Node& from, Node& to) {
    for (const Setting& setting : commonSettings(Role::behaviour)) {
        if (const Json* value = from.settings.find(setting.name))
            to.settings.set(setting.name, *value);
        from.settings.erase(setting.name);
    }
}

// Such a binding is the port's other name. Any other is computed once, when the subtree starts.
bool isPlain(const std::string& binding) {
    std::vector<expr::Token> tokens;
    return !expr::tokenize(binding, tokens) && (tokens.size() == 2 || (tokens.size() == 4 && tokens[0].text == "self"));
}

int usesOf(const Project& project, const std::string& graph) {
    int uses = 0;
    for (const Graph& user : project.graphs)
        for (const Node& node : user.nodes)
            uses += referredGraph(node) == graph ? 1 : 0;
    for (const Brain& brain : project.brains)
        uses += static_cast<int>(std::count(brain.graphs.begin(), brain.graphs.end(), graph));
    for (const GraphSlot& slot : project.graphSlots) {
        const std::vector<std::string> graphs = graphsInSlot(project, slot.name);
        uses += static_cast<int>(std::count(graphs.begin(), graphs.end(), graph));
    }
    return uses;
}

// Gives the subtree's ports and variables their meaning in the outer graph.
struct Merger {
    Graph& outer;
    std::set<std::string> taken;
    std::map<std::string, std::string> meanings;
    std::vector<std::string> assignments;

    std::string addVariable(Field variable) {
        const std::string wish = variable.name;
        for (int number = 2; !taken.insert(variable.name).second; ++number)
            variable.name = wish + std::to_string(number);
        outer.variables.push_back(variable);
        return meanings[wish] = variable.name;
    }

    void bind(const Graph& inner, const Json& bindings) {
        for (const GraphPort& port : inner.ports) {
            const std::string binding(trim(settingText(bindings[port.name])));
            if (isPlain(binding))
                meanings[port.name] = binding;
            else if (const std::string name = addVariable({port.name, port.type, port.initial, false, port.help});
                     !binding.empty())
                assignments.push_back(name + " = " + binding);
        }
        for (const Field& variable : inner.variables)
            addVariable(variable);
    }
};

} // namespace

Outcome extractSubtree(const Project& project, const NodeRef& node, const std::string& name) {
    GraphDraft draft(project, node.graph);
    const Node* top = draft.graph.find(node.id);
    if (!top || roleOf(top->type) != Role::behaviour)
        return {.refusal = Text::tr("Only a behaviour can become a subtree.")};
    if (trim(name).empty())
        return {.refusal = Text::tr("The subtree needs a name.")};
    if (findNamed(project.graphs, name))
        return {.refusal = Text::tr("There is a graph “%1” already.").arg(toQt(name))};

    const std::set<std::string> ids = branchOf(draft.graph, node.id);
    Graph extracted{name, node.id};
    std::copy_if(draft.graph.nodes.begin(), draft.graph.nodes.end(), std::back_inserter(extracted.nodes),
                 [&](const Node& each) { return ids.contains(each.id); });
    Node& root = *extracted.find(node.id);
    Node call{.type = "subtree", .label = root.label, .isOff = std::exchange(root.isOff, false)};
    call.settings.set("graph", name);

    Node guard;
    moveGuard(root, guard);
    std::set<std::string> words;
    for (const Node& each : extracted.nodes)
        addVariableWords(each, words);
    for (const GraphPort& port : draft.graph.ports)
        if (words.contains(port.name))
            extracted.ports.push_back(
                {port.name, port.type, port.direction == "in" ? "in" : "inout", port.initial, port.help});
    for (const Field& variable : draft.graph.variables)
        if (words.contains(variable.name))
            extracted.ports.push_back({variable.name, variable.type, "inout", variable.initial, variable.help});
    Json bindings;
    for (const GraphPort& port : extracted.ports)
        bindings.set(port.name, port.name);
    if (!bindings.isNull())
        call.settings.set("ports", std::move(bindings));
    moveGuard(guard, call);

    const std::string id = draft.add(std::move(call));
    draft.takePlaceOf(node.id, id);
    draft.erase(ids);
    Outcome outcome{draft.finish(Text::tr("extract %1").arg(toQt(name)), Change::Kind::graphs), {}, {id}};
    outcome.command.insert(allGraphs(), project.graphs.size(), std::move(extracted));
    return unlessItBreaks(project, std::move(outcome));
}

Outcome inlineSubtree(const Project& project, const NodeRef& node) {
    GraphDraft draft(project, node.graph);
    const Node* found = draft.graph.find(node.id);
    const Graph* inner = found ? findNamed(project.graphs, referredGraph(*found)) : nullptr;
    if (!inner || !inner->find(inner->root) || inner->name == node.graph)
        return {.refusal = Text::tr("Select a subtree that runs another graph, one with a root.")};
    Node call = *found;

    const std::set<std::string> reached = branchOf(*inner, inner->root);
    std::vector<const Node*> nodes;
    std::set<std::string> fromOutside;
    for (const Node& each : inner->nodes) {
        if (!reached.contains(each.id))
            continue;
        nodes.push_back(&each);
        addVariableWords(each, fromOutside);
    }
    std::erase_if(fromOutside, [&](const std::string& word) {
        return findNamed(inner->ports, word) || findNamed(inner->variables, word);
    });
    for (const std::string& word : fromOutside)
        if (findNamed(draft.graph.ports, word) || findNamed(draft.graph.variables, word))
            return {.refusal = Text::tr("“%1” would mean something else here. Rename it in one of the two graphs.")
                                   .arg(toQt(word))};

    Merger merger{draft.graph, std::move(fromOutside)};
    for (const Node& each : draft.graph.nodes)
        addVariableWords(each, merger.taken);
    for (const GraphPort& port : draft.graph.ports)
        merger.taken.insert(port.name);
    for (const Field& variable : draft.graph.variables)
        merger.taken.insert(variable.name);
    merger.bind(*inner, call.settings["ports"]);

    const std::size_t firstCopy = draft.graph.nodes.size();
    std::string top = draft.addCopies(nodes).at(inner->root);
    for (std::size_t i = firstCopy; i < draft.graph.nodes.size(); ++i)
        replaceVariableWords(draft.graph.nodes[i], merger.meanings);
    const Node& root = *draft.graph.find(top);
    if (!merger.assignments.empty() || root.isOff || root.settings.find("guard")) {
        Node sequence{.type = "sequence", .children = {top}};
        if (!merger.assignments.empty()) {
            Node set{.type = "set"};
            set.settings.set(mainSetting(*findDescriptor("set"))->name, join(merger.assignments, "; "));
            sequence.children.insert(sequence.children.begin(), draft.add(std::move(set)));
        }
        top = draft.add(std::move(sequence));
    }
    Node& placed = *draft.graph.find(top);
    moveGuard(call, placed);
    placed.isOff = call.isOff;
    if (!call.label.empty())
        placed.label = call.label;
    draft.takePlaceOf(node.id, top);
    draft.erase({node.id});

    Outcome outcome{draft.finish(Text::tr("inline %1").arg(toQt(inner->name)), Change::Kind::graphs), {}, {top}};
    // Other projects may use a library's graph, and loose nodes would be lost with it.
    if (usesOf(project, inner->name) == 1 && project.includes.empty() && nodes.size() == inner->nodes.size()) {
        outcome.command.remove(allGraphs(), inner - project.graphs.data());
        storeLayout(outcome.command, outcome.command.triedOn(project), {inner->name});
    }
    return unlessItBreaks(project, std::move(outcome));
}

} // namespace nerve::ui
