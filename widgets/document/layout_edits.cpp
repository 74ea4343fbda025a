#include "widgets/document/layout_edits.h"

#include "core/base/text.h"
#include "widgets/document/graph_draft.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>
#include <unordered_map>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(LayoutEdits)
};

Command editLayout(const Project& project, const std::string& graph, const QString& text,
                   const std::function<void(GraphLayout&)>& change) {
    if (!findNamed(project.graphs, graph))
        return {};
    GraphLayout layout = layoutOf(project, graph);
    layout.graph = graph;
    change(layout);
    Command command{text, {Change::Kind::layout, graph}};
    storeLayout(command, project, std::move(layout));
    return command;
}

template <class Remarks>
auto findRemark(Remarks& remarks, const std::string& id) {
    return std::find_if(remarks.begin(), remarks.end(), [&](const Remark& remark) { return remark.id == id; });
}

} // namespace

const GraphLayout& layoutOf(const Project& project, std::string_view graph) {
    static const GraphLayout blank;
    for (const GraphLayout& layout : project.layout)
        if (layout.graph == graph)
            return layout;
    return blank;
}

Command moveNodes(const Project& project, const std::string& graph,
                  const std::vector<std::pair<std::string, QPoint>>& positions) {
    const Graph* found = findNamed(project.graphs, graph);
    const Node* first = found && !positions.empty() ? found->find(positions.front().first) : nullptr;
    if (!first)
        return {};
    const QString text = positions.size() == 1 ? Text::tr("move %1").arg(nodeTitle(*first))
                                               : Text::tr("move %1 nodes").arg(positions.size());
    QString key = "position " + toQt(graph);
    Command command = editLayout(project, graph, text, [&](GraphLayout& layout) {
        std::unordered_map<std::string, std::size_t> indices;
        for (std::size_t i = 0; i < layout.nodes.size(); ++i)
            indices.emplace(layout.nodes[i].id, i);
        for (const auto& [id, point] : positions) {
            const auto [entry, isNew] = indices.emplace(id, layout.nodes.size());
            NodePosition& position = isNew ? layout.nodes.emplace_back(NodePosition{id}) : layout.nodes[entry->second];
            position.x = point.x();
            position.y = point.y();
            key += ' ' + toQt(id);
        }
    });
    command.mergeKey = key;
    return command;
}

Command tidyGraph(const Project& project, const std::string& graph) {
    return editLayout(project, graph, Text::tr("tidy up"), [](GraphLayout& layout) { layout.nodes.clear(); });
}

Command setFolded(const Project& project, const std::string& graph, const std::vector<std::string>& ids, bool folded) {
    return editLayout(project, graph, folded ? Text::tr("fold") : Text::tr("unfold"), [&](GraphLayout& layout) {
        std::set<std::string> listed(layout.folded.begin(), layout.folded.end());
        for (const std::string& id : ids) {
            if (!folded)
                listed.erase(id);
            else if (listed.insert(id).second)
                layout.folded.push_back(id);
        }
        std::erase_if(layout.folded, [&](const std::string& id) { return !listed.contains(id); });
    });
}

Command setDirection(const Project& project, const std::string& graph, const std::string& direction) {
    const QString text = direction == "down" ? Text::tr("lay out top down") : Text::tr("lay out left to right");
    return editLayout(project, graph, text, [&](GraphLayout& layout) {
        if (std::exchange(layout.direction, direction) != direction)
            layout.nodes.clear();
    });
}

std::string freshRemarkId(const GraphLayout& layout) {
    for (std::size_t number = layout.remarks.size() + 1;; ++number)
        if (std::string id = "remark" + std::to_string(number); findRemark(layout.remarks, id) == layout.remarks.end())
            return id;
}

Command putRemark(const Project& project, const std::string& graph, const Remark& remark) {
    const std::vector<Remark>& before = layoutOf(project, graph).remarks;
    const bool isNew = findRemark(before, remark.id) == before.end();
    const QString text = remark.nodes.empty() ? (isNew ? Text::tr("add a comment") : Text::tr("edit a comment"))
                                              : (isNew ? Text::tr("add a frame") : Text::tr("edit a frame"));
    Command command = editLayout(project, graph, text, [&](GraphLayout& layout) {
        (isNew ? layout.remarks.emplace_back() : *findRemark(layout.remarks, remark.id)) = remark;
    });
    command.mergeKey = "remark " + toQt(graph) + ' ' + toQt(remark.id);
    return command;
}

Command removeRemark(const Project& project, const std::string& graph, const std::string& id) {
    return editLayout(project, graph, Text::tr("delete a remark"), [&](GraphLayout& layout) {
        std::erase_if(layout.remarks, [&](const Remark& remark) { return remark.id == id; });
    });
}

} // namespace nerve::ui
