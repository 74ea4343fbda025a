// The view of the open graph. It turns mouse gestures and keys into selections and commands.
#pragma once

#include "core/nodes/descriptor.h"

#include <QGraphicsView>
#include <QTimer>

#include <optional>

class QLabel;

namespace nerve::ui {

class GraphScene;
class Workspace;
struct NodeBox;

// The data of a drag from the palette is the name of a node type.
inline constexpr const char* nodeTypeMime = "application/x-nerve-node-type";

class GraphCanvas : public QGraphicsView {
    Q_OBJECT
public:
    explicit GraphCanvas(Workspace& workspace);

    const GraphScene& graphScene() const { return *m_scene; }

    // As a child of the selected node if that can take it, and else loose. A state, a case or the like goes to the
    // nearest node above that can.
    void addNode(const NodeDescriptor& type);
    // Shows all of the graph, and keeps doing so until the user pans or zooms.
    void fit();
    void zoomBy(double factor);
    // Opens the graph that the selected node runs. False if it runs none.
    bool openInnerGraph();
    // Sends the focus to the selected node's main setting, or else to its label.
    void editSelected();

signals:
    void searchRequested();

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;

private:
    enum class Gesture { none, pan, move, wireToChild, wireToParent };

    Gesture gestureAt(const NodeBox* box, QPointF point) const;
    void cancelGesture();
    void finishWire();
    // Why the wire that is being dragged cannot end at that box.
    QString refusalAt(const NodeBox& box) const;
    void insertNode(const NodeDescriptor& type, const std::string& parent, std::optional<QPoint> position);
    void selectNeighbour(int key);

    void frameGraph();
    void revealSelection();
    void revealRunningNode();
    void zoomAround(double factor, QPoint anchor);
    void panBy(QPoint pixels);
    void say(const QString& refusal);

    Workspace& m_workspace;
    GraphScene* m_scene;
    QLabel* m_refusal;
    QTimer m_refusalTimer;

    bool m_framing = true;  // the view follows the graph's bounds
    double m_leastZoom = 0; // while framing
    Gesture m_gesture = Gesture::none;
    bool m_dragged = false;
    std::string m_grabbed;
    QPoint m_pressedAt; // in the viewport
    QPointF m_grip;     // from the grabbed node's corner
    QPointF m_pointer;  // in the scene
};

} // namespace nerve::ui
