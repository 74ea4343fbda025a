// Paints one node on the canvas.
#pragma once

#include "widgets/graph/node_face.h"

#include <QGraphicsItem>

namespace nerve::ui {

QColor resultColour(debug::NodeResult result);

class NodeItem : public QGraphicsItem {
public:
    const NodeFace& face() const { return m_face; }
    void present(const QRectF& rect, NodeFace face, bool selected);

    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintHeading(QPainter& painter, const QColor& category) const;
    void paintStatus(QPainter& painter) const;
    void paintScores(QPainter& painter) const;
    void paintBadges(QPainter& painter) const;

    QSizeF m_size;
    NodeFace m_face;
    bool m_selected = false;
};

} // namespace nerve::ui
