// The inspector's pages for a node and for a graph.
#include "widgets/inspector/pages.h"

#include "core/base/text.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/selection.h"
#include "widgets/theme/plain_text.h"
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

} // namespace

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
    page.note(descriptor ? toQt(descriptor->help)
                         : Page::tr("This version does not know the type. The node is kept as it is."));
    for (const std::string& key : node->settings.keys())
        if (!descriptor || !findNamed(descriptor->settings, key))
            page.note(Page::tr("Kept from the file: %1 = %2").arg(toQt(key), toQt(writeJsonLine(node->settings[key]))));
    addSettings(page, *graph, *node, true);
    addChildren(page, ref, *graph, *node);
}

void describeGraph(Page& page, const Place& place) {
    const Project& project = page.project();
    const Graph* graph = findNamed(project.graphs, place.item);
    if (!graph)
        return;
    const QString size = graph->nodes.size() == 1 ? Page::tr("1 node") : Page::tr("%1 nodes").arg(graph->nodes.size());
    page.title(toQt(graph->name), graphKind(*graph) + " · " + size);
    page.note(toQt(graph->help));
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
    for (const Graph& other : project.graphs) {
        for (const Node& node : other.nodes) {
            if (referredGraph(node) != graph->name)
                continue;
            page.link(toQt(other.name) + " / " + nodeTitle(node), nodePlace(other.name, node.id));
            used = true;
        }
    }
    for (const GraphSlot& slot : project.graphSlots) {
        if (!toQtList(graphsInSlot(project, slot.name)).contains(toQt(graph->name)))
            continue;
        page.link(Page::tr("slot %1").arg(toQt(slot.name)), {"slot", slot.name});
        used = true;
    }
    if (!used)
        page.note(Page::tr("Nothing yet. Add a Subtree node that names it, or switch it on in a brain."));
}

} // namespace nerve::ui
