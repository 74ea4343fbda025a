// The words on a node's card that do not change during a run. The layout sizes the card by them.
#pragma once

#include "core/project/project.h"

#include <QString>

namespace nerve::ui {

struct CardText {
    QString title;
    QString detail;         // its settings in brief
    QString guard;          // empty without one
    bool hasStatus = false; // a line for what the run says of a rule or a lock
};

CardText cardText(const Project& project, const Graph& graph, const Node& node);

} // namespace nerve::ui
