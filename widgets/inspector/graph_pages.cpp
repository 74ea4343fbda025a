// The inspector's pages for a node, a named consideration and a graph.
#include "widgets/inspector/pages.h"

#include "core/base/text.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/record_edits.h"
#include "widgets/document/selection.h"
#include "widgets/inspector/form.h"
#include "widgets/utility/curve_row.h"

#include <algorithm>

namespace nerve::ui {
namespace {

void addChildren(Page& page, const NodeRef& ref, const Graph& graph, const Node& node) {
    constexpr std::size_t mostListed = 20;
    if (node.children.empty())
        return;
    page.heading(Page::tr("Children, in order"));
    for (std::size_t i = 0; i < std::min(node.children.size(), mostListed); ++i) {
        const QString number = QString::number(i + 1) + "  ";
        if (const Node* child = graph.find(node.children[i]))
            page.link(number + nodeTitle(*child), nodePlace(graph.name, child->id));
        else
            page.note(number + Page::tr("%1 is missing").arg(toQt(node.children[i])));
    }
    if (node.children.size() > mostListed)
        page.note(Page::tr("and %1 more").arg(node.children.size() - mostListed));
    if (!dropMissingChildren(page.project(), ref).steps.empty())
        page.button("dropMissing", Page::tr("Drop the missing children"),
                    [ref](const Project& project) { return dropMissingChildren(project, ref); });
}

// A new branch goes last, where one that never fails would keep it from ever running.
void addTurn(Page& page, const Graph& graph, const Node& node) {
    const Node* parent = parentOf(graph, node.id);
    if (!parent || (parent->type != "selector" && parent->type != "reactive_selector"))
        return;
    const auto own = std::find(parent->children.begin(), parent->children.end(), node.id);
    if (const Node* before = own == parent->children.begin() ? nullptr : graph.find(*(own - 1)))
        page.note(
            Page::tr("It is tried only when %1 fails. Alt+Up on the canvas moves it ahead.").arg(nodeTitle(*before)));
}

void addUnknownSettings(Page& page, const Node& node) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    page.note(descriptor ? toQt(descriptor->help)
                         : Page::tr("This version does not know the type. The node is kept as it is."));
    Json unknown;
    for (const std::string& key : node.settings.keys())
        if (!descriptor || !findNamed(descriptor->settings, key))
            unknown.set(key, node.settings[key]);
    page.kept(unknown);
}

// The settings that the new type has too stay, and so do those that this version does not know.
Node withType(Node node, const NodeDescriptor& type) {
    if (const NodeDescriptor* old = findDescriptor(node.type))
        for (const Setting& setting : old->settings)
            if (!findNamed(type.settings, setting.name))
                setOrErase(node.settings, std::string(setting.name), {});
    node.type = type.name;
    for (const Setting& setting : type.settings)
        if (setting.required && !setting.initial.empty() && !node.settings.find(setting.name))
            node.settings.set(setting.name, setting.initial);
    return node;
}

// Links to the nodes for which `uses` holds; a graph may be run from thousands.
bool addUsers(Page& page, const std::function<bool(const Node&)>& uses) {
    constexpr int mostListed = 20;
    int count = 0;
    for (const Graph& graph : page.project().graphs)
        for (const Node& node : graph.nodes)
            if (uses(node) && ++count <= mostListed)
                page.link(toQt(graph.name) + " / " + nodeTitle(node), nodePlace(graph.name, node.id));
    if (count > mostListed)
        page.note(Page::tr("and %1 more").arg(count - mostListed));
    return count > 0;
}

void addRunning(Page& page, const std::string& graph) {
    page.note(Page::tr("Nothing yet. Add a Subtree node that names it, or have a brain tick it."));
    if (page.project().brains.empty())
        return addNewButton(page, "brain");
    Row& row = page.field(Row::Kind::option, "brain", Page::tr("Give it to a brain…"), {},
                          [graph](const Project& project, const std::string& name) {
                              return editRecord(project, brainSection, name, "graphs." + graph,
                                                [&](Brain& brain) { brain.graphs.push_back(graph); });
                          });
    row.options = toQtList(namesOf(page.project().brains));
    row.placeholder = row.title;
    row.label = Row::Label::hidden;
}

} // namespace

void describeConsideration(Page& page, const Place& place) {
    const Held<std::vector<Node>> list = wholeProject(page)[&Project::considerations];
    const auto found =
        std::find_if(list.now.begin(), list.now.end(), [&](const Node& node) { return node.id == place.item; });
    if (found == list.now.end())
        return;
    const std::size_t index = found - list.now.begin();
    const Form<Node> form{{page, {"consideration", place.item}, {}, {Change::Kind::declaration}}, list.entry(index)};
    page.title(toQt(place.item), Page::tr("shared consideration"));
    page.nameField(form.place, place.item);
    Row& type = form.row(Row::Kind::option, "type", Page::tr("Type"), form->type,
                         [reach = form.held.reach, old = *found](Command& command, const std::string& name) {
                             command.replace(reach, withType(old, *findDescriptor(name)));
                         });
    type.label = Row::Label::beside;
    for (const NodeDescriptor& descriptor : nodeDescriptors()) {
        if (descriptor.role != Role::consideration || descriptor.name == "use")
            continue;
        type.options << toQt(descriptor.name);
        type.captions << toQt(descriptor.title);
    }
    form.text("label", Page::tr("Label"), form[&Node::label]);
    addCurveRow(page, form.place);
    addConsiderationSettings(page, index);
    form.help(form[&Node::help]);
    addUnknownSettings(page, *found);
    page.heading(Page::tr("Used by"));
    if (!addUsers(page,
                  [&](const Node& node) { return settingOfKind(node, SettingKind::consideration) == place.item; }))
        page.note(Page::tr("Nothing yet. Give a choice a Use node that names it."));
}

void describeNode(Page& page, const Place& place) {
    const Graph* graph = findNamed(page.project().graphs, place.item);
    const Node* node = graph ? graph->find(place.partId) : nullptr;
    if (!node)
        return;
    const NodeRef ref{graph->name, node->id};
    const NodeDescriptor* descriptor = findDescriptor(node->type);
    const auto wording = [&](const char* key, const QString& title, std::string Node::*member) {
        page.field(Row::Kind::text, key, title, node->*member,
                   [=](const Project& project, const std::string& text) {
                       return setNodeWording(project, ref, member, text);
                   })
            .place = nodePlace(ref.graph, ref.id).at(key);
    };
    page.title(nodeTitle(*node),
               Page::tr("%1 · id %2").arg(toQt(descriptor ? descriptor->title : node->type), toQt(node->id)));
    wording("label", Page::tr("Label"), &Node::label);
    addCurveRow(page, nodePlace(ref.graph, ref.id));
    addSettings(page, *graph, *node, false);
    wording("help", Page::tr("Note"), &Node::help);
    addUnknownSettings(page, *node);
    addSettings(page, *graph, *node, true);
    addTurn(page, *graph, *node);
    addChildren(page, ref, *graph, *node);
}

void describeGraph(Page& page, const Place& place) {
    const Project& project = page.project();
    const Graph* graph = findNamed(project.graphs, place.item);
    if (!graph)
        return;
    const QString size = graph->nodes.size() == 1 ? Page::tr("1 node") : Page::tr("%1 nodes").arg(graph->nodes.size());
    openForm(page, wholeProject(page)[&Project::graphs], place, graphKind(*graph) + " · " + size)->notes();
    if (const Node* root = graph->find(graph->root))
        page.link(Page::tr("Root: %1").arg(nodeTitle(*root)), nodePlace(graph->name, root->id));
    else
        page.note(Page::tr("It has no root. Select a node, and choose Graph, Make the root."));
    page.link(Page::tr("Ports (%1) and variables (%2)").arg(graph->ports.size()).arg(graph->variables.size()),
              {"graph", graph->name, "port"});

    page.heading(Page::tr("Run by"));
    bool used = false;
    for (const Brain& brain : project.brains) {
        if (std::find(brain.graphs.begin(), brain.graphs.end(), graph->name) == brain.graphs.end())
            continue;
        page.link(Page::tr("brain %1").arg(toQt(brain.name)), {"brain", brain.name});
        used = true;
    }
    used = addUsers(page, [&](const Node& node) { return referredGraph(node) == graph->name; }) || used;
    for (const GraphSlot& slot : project.graphSlots) {
        if (!toQtList(graphsInSlot(project, slot.name)).contains(toQt(graph->name)))
            continue;
        page.link(Page::tr("slot %1").arg(toQt(slot.name)), {"slot", slot.name});
        used = true;
    }
    if (!used)
        addRunning(page, graph->name);
}

} // namespace nerve::ui
