// Nodes as text for the clipboard. It is a small project file, so it can be pasted into any project, or into a message.
#pragma once

#include "widgets/document/branch_edits.h"

namespace nerve::ui {

// The nodes with their branches, and the declarations that those need. Empty if there are no such nodes.
std::string copyNodes(const Project& project, const std::string& graph, const std::vector<std::string>& ids);

// Adds copies with new ids, and the declarations that the project lacks. They become children of `parent` if it takes
// them, else the siblings after it, else loose nodes at `position`. `parent` may be empty.
Outcome pasteNodes(const Project& project, const std::string& graph, const std::string& text, const std::string& parent,
                   std::optional<QPoint> position);

// Each copy follows its original among its parent's children, if there is room.
Outcome duplicateNodes(const Project& project, const std::string& graph, const std::vector<std::string>& ids);

} // namespace nerve::ui
