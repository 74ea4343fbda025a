// The commands that change how a graph is drawn, and never what it does. See also tidyGraph().
#pragma once

#include "widgets/document/graph_edits.h"

namespace nerve::ui {

// A blank one for a graph that has none.
const GraphLayout& layoutOf(const Project& project, std::string_view graph);

// Successive moves of the same nodes merge.
Command moveNodes(const Project& project, const std::string& graph,
                  const std::vector<std::pair<std::string, QPoint>>& positions);
Command setFolded(const Project& project, const std::string& graph, const std::vector<std::string>& ids, bool folded);
// "right" or "down". It forgets the positions, which were chosen for the other direction.
Command setDirection(const Project& project, const std::string& graph, const std::string& direction);

std::string freshRemarkId(const GraphLayout& layout);
// Adds it, or replaces the one with its id. Successive changes of one remark merge.
Command putRemark(const Project& project, const std::string& graph, const Remark& remark);
Command removeRemark(const Project& project, const std::string& graph, const std::string& id);

} // namespace nerve::ui
