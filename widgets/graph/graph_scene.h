// The items of the open graph, kept in step with the document, the selection and the playhead.
#pragma once

#include "widgets/graph/node_face.h"

#include <QGraphicsScene>

namespace nerve::ui {

class NodeItem;
class Workspace;

class GraphScene : public QGraphicsScene {
    Q_OBJECT
public:
    GraphScene(Workspace& workspace, QObject* parent);

    const GraphGeometry& geometry() const { return m_geometry; }
    // Null if the graph has no such node.
    const NodeFace* face(const std::string& id) const;

    // Shows a node being dragged. The project is unchanged, and rebuild() puts the node back.
    void previewMove(const std::string& id, QPointF topLeft);
    void rebuild();

signals:
    void rebuilt();

private:
    void refresh();
    void pointAtTarget(const Graph& graph, std::vector<NodeFace>& faces);

    Workspace& m_workspace;
    int m_revision = -1; // of the document that was laid out
    GraphGeometry m_geometry;
    std::vector<NodeItem*> m_nodes;           // one for each box
    std::vector<QGraphicsPathItem*> m_wires;  // one for each wire
    QGraphicsPathItem* m_arrow = addPath({}); // from the selected transition to its state
};

} // namespace nerve::ui
