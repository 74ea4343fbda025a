// The nodes that can be added by name: every type, and nodes that are set to what the project declares.
#pragma once

#include "core/nodes/descriptor.h"
#include "core/project/project.h"

#include <QString>

namespace nerve::ui {

struct Offer {
    const NodeDescriptor* type = nullptr;
    // For a node that is set already. Both are empty for a plain one.
    std::string setting;
    std::string value;
    QString title;
    QString kind; // of a node that is set, as in "sandbox action"
    QString help;
    bool needsDeclaring = false; // an action that the sandbox has and the project lacks
};

Offer plainOffer(const NodeDescriptor& type);
// The plain ones come first. No graph is offered that would come to run itself. `states` are those that a transition
// could lead to.
std::vector<Offer> offersFor(const Project& project, const Graph& graph, const std::vector<const Node*>& states);

} // namespace nerve::ui
