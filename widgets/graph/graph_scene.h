// The open graph as it is to be drawn, and what is selected in it, kept in step with the document and the playhead.
#pragma once

#include "widgets/graph/node_face.h"

#include <QObject>

namespace nerve::ui {

class Workspace;

class GraphScene : public QObject {
    Q_OBJECT
public:
    GraphScene(Workspace& workspace, QObject* parent);

    const GraphGeometry& geometry() const { return m_geometry; }
    const QRectF& bounds() const { return m_bounds; }
    // One for each box, and for each input.
    const std::vector<NodeFace>& faces() const { return m_faces; }
    const QStringList& inputValues() const { return m_inputValues; }
    // Null if the graph shows no such node.
    const NodeFace* face(const std::string& id) const;
    // From the selected transition to its state.
    const QPainterPath& arrow() const { return m_arrow; }
    // Empty where there is nothing to say.
    QString toolTipAt(QPointF point) const;

    // The workspace's selection has one node, the current one. Here others can be selected with it, or else a remark.
    const NodeBox* current() const;
    bool isSelected(const std::string& id) const { return m_selected.count(id) > 0; }
    // Parents first.
    std::vector<std::string> selected() const;
    const RemarkBox* selectedRemark() const;
    // The first becomes the current one.
    void select(const std::vector<std::string>& ids);
    void selectRemark(const std::string& id);

    // A fold opens by itself to show a selected node, and the file keeps it. This closes it again.
    void closeFolds(const std::vector<std::string>& ids);

    // These show a drag. The project is unchanged, and rebuild() puts everything back.
    void previewMove(const std::vector<std::string>& ids, QPointF offset);
    void previewRemark(const std::string& id, const QRectF& rect);
    void previewSelection(std::set<std::string> ids);
    void rebuild();

signals:
    void rebuilt();
    // Anything looks different.
    void changed();

private:
    bool isCurrent() const;
    void followSelection();
    void refresh();
    void pointAtTarget();

    Workspace& m_workspace;
    int m_revision = -1; // of the document that was laid out
    CardCache m_cards;
    GraphGeometry m_geometry;
    QRectF m_bounds;
    std::vector<NodeFace> m_faces;
    QStringList m_inputValues;
    QPainterPath m_arrow;
    std::set<std::string> m_selected;
    std::optional<std::string> m_remark;
    std::set<std::string> m_opened;
    bool m_isSelecting = false;
};

} // namespace nerve::ui
