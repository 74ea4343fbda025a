// What the user has selected. Every view shows it and any may change it, so no view needs to know another.
#pragma once

#include "core/base/diagnostic.h"

#include <QObject>

namespace nerve::ui {

inline Place nodePlace(const std::string& graph, const std::string& id) {
    return {"graph", graph, "node", id};
}

class Selection : public QObject {
    Q_OBJECT
public:
    // The part of the project that the inspector shows. With a field, the inspector goes to that field.
    const Place& place() const { return m_place; }
    // The graph on the canvas.
    const std::string& graph() const { return m_graph; }
    // The id of the selected node of that graph, if there is one.
    std::optional<std::string> node() const;
    // The agent whose mind the debugger shows. It goes by name, so it lasts from one run to the next.
    const std::string& agent() const { return m_agent; }
    // The entity that is highlighted among that agent's threats and props.
    const std::string& subject() const { return m_subject; }

    // Also opens the place's graph.
    void select(Place place);
    void openGraph(const std::string& graph);
    void selectAgent(const std::string& name);
    void selectSubject(const std::string& name);

signals:
    // Also when the same place is selected again.
    void placeSelected();
    void graphChanged();
    void agentChanged();
    void subjectChanged();

private:
    Place m_place;
    std::string m_graph;
    std::string m_agent;
    std::string m_subject;
};

} // namespace nerve::ui
