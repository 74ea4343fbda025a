// Turns the canvas's mouse, drops and arrow keys into selections and edits.
#pragma once

#include "widgets/graph/wire_shape.h"

#include <QString>

#include <string>
#include <vector>

class QDropEvent;
class QEvent;
class QKeyEvent;
class QMouseEvent;
class QPainter;

namespace nerve::ui {

class GraphCanvas;
class GraphScene;
class Workspace;
struct NodeBox;

class Gestures {
public:
    explicit Gestures(GraphCanvas& canvas);

    // Each gives whether it had a use for the event.
    bool handle(QEvent& event);
    bool pressKey(const QKeyEvent& event);

    bool isActive() const { return m_gesture != Gesture::none; }
    void cancel();
    // What is being dragged, in the scene's coordinates.
    void paint(QPainter& painter) const;

private:
    enum class Gesture { none, pan, band, move, wireToChild, wireToParent, moveRemark, resizeRemark };

    struct Grip {
        Gesture gesture = Gesture::band;
        std::string id;          // of a node or a remark
        Side side = Side::right; // of a port
    };

    double reach() const;
    Grip gripAt(QPointF point) const;
    void press(const QMouseEvent& event);
    void selectGrabbed(bool extends);
    void move(const QMouseEvent& event);
    void dragOn();
    void release(const QMouseEvent& event);
    void click(Gesture gesture, const QMouseEvent& event);
    void finishWire(Gesture gesture);
    void doubleClick(const QMouseEvent& event);
    void dragFromPalette(QDropEvent& event);
    // Why the wire that is being dragged cannot end at that box.
    QString refusalAt(const NodeBox& box) const;
    // The child of the wire under the pointer, if a node of that type could go onto that; else empty.
    std::string wireToSplit(std::string_view type) const;
    const NodeBox* neighbourOf(const NodeBox& from, Side side) const;
    void pressArrow(Side side, Qt::KeyboardModifiers modifiers);

    GraphCanvas& m_canvas;
    Workspace& m_workspace;
    GraphScene& m_scene;

    Gesture m_gesture = Gesture::none;
    Grip m_grip;
    bool m_dragged = false;
    bool m_extends = false;            // the press adds to the selection
    std::vector<std::string> m_before; // the selection at the press
    std::vector<std::string> m_moved;  // the nodes that the drag moves
    QRectF m_remarkRect;               // at the press
    QPoint m_pressedAt;                // in the viewport
    QPointF m_start;                   // in the scene, as are the next two
    QPointF m_pointer;
    QPointF m_offset;    // by which the drag has moved things so far
    std::string m_split; // the child of the wire on which a node would be inserted
};

} // namespace nerve::ui
