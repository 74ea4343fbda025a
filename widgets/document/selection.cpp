#include "widgets/document/selection.h"

namespace nerve::ui {

std::optional<std::string> Selection::node() const {
    if (m_place.section == "graph" && m_place.item == m_graph && m_place.part == "node")
        return m_place.partId;
    return std::nullopt;
}

void Selection::select(Place place) {
    m_place = std::move(place);
    if (m_place.section == "graph" && !m_place.item.empty())
        openGraph(m_place.item);
    emit placeSelected();
}

void Selection::openGraph(const std::string& graph) {
    if (m_graph == graph)
        return;
    m_graph = graph;
    emit graphChanged();
}

void Selection::selectAgent(const std::string& name) {
    if (m_agent == name)
        return;
    m_agent = name;
    emit agentChanged();
}

void Selection::selectSubject(const std::string& name) {
    if (m_subject == name)
        return;
    m_subject = name;
    emit subjectChanged();
}

} // namespace nerve::ui
