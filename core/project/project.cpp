#include "core/project/project.h"

#include <algorithm>
#include <utility>

namespace nerve {

const Node* Graph::find(std::string_view id) const {
    const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) { return node.id == id; });
    return found == nodes.end() ? nullptr : &*found;
}

Node* Graph::find(std::string_view id) {
    return const_cast<Node*>(std::as_const(*this).find(id));
}

std::string settingText(const Json& value) {
    return value.isText() || value.isNull() ? value.asText() : writeJsonLine(value);
}

} // namespace nerve
