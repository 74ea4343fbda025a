#include "widgets/document/clipping.h"

#include "core/base/text.h"
#include "core/includes/lists.h"
#include "core/project/project_file.h"
#include "widgets/document/graph_draft.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/node_words.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Clipping)
};

// No graph that a user makes has this name, as the editor trims names.
constexpr const char* clippingName = " clipping ";

bool travels(std::string_view section) {
    return section != "brain" && section != "kind" && section != "scenario" && section != "test" && section != "layout";
}

std::vector<const Node*> nodesOf(const Graph& graph, const std::set<std::string>& ids) {
    std::vector<const Node*> nodes;
    for (const Node& node : graph.nodes)
        if (ids.contains(node.id))
            nodes.push_back(&node);
    return nodes;
}

// Those of `ids` that none of the nodes has as a child.
std::vector<std::string> topsAmong(std::vector<std::string> ids, const std::vector<const Node*>& nodes) {
    std::set<std::string> passed;
    std::set<std::string_view> existing;
    for (const Node* node : nodes) {
        passed.insert(node->children.begin(), node->children.end());
        existing.insert(node->id);
    }
    std::erase_if(ids, [&](const std::string& id) { return !existing.contains(id) || !passed.insert(id).second; });
    return ids;
}

template <class Record>
bool isNamedBy(const Record& record, const std::set<std::string>& words) {
    if constexpr (std::is_same_v<Record, Enumeration>)
        if (std::any_of(record.members.begin(), record.members.end(),
                        [&](const std::string& member) { return words.contains(member); }))
            return true;
    return words.contains(keyOf(record));
}

// Declarations need others in turn, so this goes on until nothing is added.
void addDeclarations(const Project& project, Project& clipping) {
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        std::set<std::string> words;
        if (const Checked<Json> written = parseJson(writeProject(clipping)))
            addMeantWords(*written, words);
        forEachList([&](std::string_view section, Joining, auto reach) {
            if (!travels(section))
                return;
            std::set<std::string> held;
            for (const auto& record : reach(clipping))
                held.insert(keyOf(record));
            for (const auto& record : reach(project)) {
                if (isNamedBy(record, words) && held.insert(keyOf(record)).second) {
                    reach(clipping).push_back(record);
                    hasGrown = true;
                }
            }
        });
    }
}

// Puts the node after its sibling, if their parent has room.
bool follow(GraphDraft& draft, const std::string& sibling, const std::string& id) {
    const Node* parent = parentOf(draft.graph, sibling);
    if (!parent || !whyNotChild(draft.graph, *parent, draft.graph.find(id)->type).isEmpty())
        return false;
    std::vector<std::string>& children = draft.graph.nodes[parent - draft.graph.nodes.data()].children;
    children.insert(std::find(children.begin(), children.end(), sibling) + 1, id);
    return true;
}

} // namespace

std::string copyNodes(const Project& project, const std::string& graph, const std::vector<std::string>& ids) {
    const Graph* source = findNamed(project.graphs, graph);
    const std::vector<const Node*> nodes =
        source ? nodesOf(*source, branchesOf(*source, ids)) : std::vector<const Node*>();
    if (nodes.empty())
        return {};
    // The tops come first, in the order in which they will be pasted.
    Graph copied{clippingName};
    const std::vector<std::string> tops = topsAmong(ids, nodes);
    const std::set<std::string> isTop(tops.begin(), tops.end());
    std::map<std::string_view, const Node*> byId;
    for (const Node* node : nodes)
        byId.emplace(node->id, node);
    for (const std::string& top : tops)
        copied.nodes.push_back(*byId[top]);
    std::set<std::string> words;
    for (const Node* node : nodes) {
        addVariableWords(*node, words);
        if (!isTop.contains(node->id))
            copied.nodes.push_back(*node);
    }
    copied.root = copied.nodes.front().id;
    for (const GraphPort& port : source->ports)
        if (words.contains(port.name))
            copied.variables.push_back({port.name, port.type, port.initial, false, port.help});
    std::copy_if(source->variables.begin(), source->variables.end(), std::back_inserter(copied.variables),
                 [&](const Field& variable) { return words.contains(variable.name); });
    Project clipping;
    clipping.graphs.push_back(std::move(copied));
    addDeclarations(project, clipping);
    return writeProject(clipping);
}

Outcome pasteNodes(const Project& project, const std::string& graph, const std::string& text, const std::string& parent,
                   std::optional<QPoint> position) {
    GraphDraft draft(project, graph);
    Checked<Project> clipping = readProject(text);
    if (!draft)
        return {.refusal = Text::tr("There is no graph to paste into.")};
    if (!clipping || clipping->graphs.empty() || clipping->graphs.front().name != clippingName)
        return {.refusal = Text::tr("The clipboard holds no nodes.")};
    const Graph copied = std::move(clipping->graphs.front());
    clipping->graphs.erase(clipping->graphs.begin());

    std::vector<const Node*> nodes;
    std::vector<std::string> all;
    for (const Node& node : copied.nodes) {
        nodes.push_back(&node);
        all.push_back(node.id);
    }
    const std::map<std::string, std::string> ids = draft.addCopies(nodes);
    for (const Field& variable : copied.variables)
        if (!findNamed(draft.graph.variables, variable.name) && !findNamed(draft.graph.ports, variable.name))
            draft.graph.variables.push_back(variable);

    Outcome outcome;
    std::string sibling = parent;
    for (const std::string& top : topsAmong(all, nodes)) {
        const std::string& id = outcome.created.emplace_back(ids.at(top));
        draft.attach(id, parent);
        if (draft.graph.root == id || parentOf(draft.graph, id))
            continue;
        if (!parent.empty() && follow(draft, sibling, id))
            sibling = id;
        else if (position)
            draft.place(id, *std::exchange(position, std::nullopt));
    }
    outcome.command = draft.finish(Text::tr("paste"));

    forEachList([&](std::string_view section, Joining, auto reach) {
        std::set<std::string> known;
        for (const auto& record : reach(project))
            known.insert(keyOf(record));
        std::size_t index = reach(project).size();
        for (auto& record : reach(*clipping)) {
            if (!travels(section) || !known.insert(keyOf(record)).second)
                continue;
            outcome.command.insert(reach, index++, std::move(record));
            outcome.command.change.kind = Change::Kind::reloaded;
        }
    });
    return outcome;
}

Outcome duplicateNodes(const Project& project, const std::string& graph, const std::vector<std::string>& ids) {
    GraphDraft draft(project, graph);
    if (!draft)
        return {};
    const Graph& source = *findNamed(project.graphs, graph);
    const std::vector<const Node*> nodes = nodesOf(source, branchesOf(source, ids));
    const std::map<std::string, std::string> copies = draft.addCopies(nodes);
    Outcome outcome;
    for (const std::string& top : topsAmong(ids, nodes))
        follow(draft, top, outcome.created.emplace_back(copies.at(top)));
    outcome.command = draft.finish(Text::tr("duplicate"));
    return outcome;
}

} // namespace nerve::ui
