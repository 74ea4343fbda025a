// What a node's card shows that does not change during a run. The layout sizes the card by it.
#pragma once

#include "core/project/project.h"

#include <QPolygonF>
#include <QStringList>

#include <unordered_map>

namespace nerve::ui {

struct CardText {
    QString title;
    QString detail;         // its settings in brief
    QString guard;          // empty without one
    bool hasStatus = false; // a line for what the run says of a rule or a lock
    QStringList inputs;     // what a consideration reads
    QPolygonF curve;        // in the unit square, with y up
};

// What the card of a state, a transition or a next job says of the nodes around it.
struct Surroundings {
    const Node* parent = nullptr;
    const Node* target = nullptr; // of a transition
    bool isFirstState = false;
};

CardText cardText(const Project& project, const Node& node, const Surroundings& around);

// Spares an edit the wording of the cards that it leaves alone. Clear it when anything outside the graphs changes.
class CardCache {
public:
    CardText textOf(const Project& project, const Node& node, const Surroundings& around);
    void clear() { m_cards.clear(); }

private:
    std::unordered_map<std::string, std::pair<Node, CardText>> m_cards;
};

} // namespace nerve::ui
