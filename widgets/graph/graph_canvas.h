// The view of the open graph: what part of it shows, and how large. Its mouse and keys go to Gestures.
#pragma once

#include "core/nodes/descriptor.h"

#include <QAbstractScrollArea>
#include <QTimer>

#include <memory>

class QLabel;

namespace nerve::ui {

class Gestures;
class GraphScene;
class Minimap;
class NodeEditing;
class RemarkEditing;
class Workspace;

// The data of a drag from the palette is the name of a node type.
inline constexpr const char* nodeTypeMime = "application/x-nerve-node-type";

class GraphCanvas : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit GraphCanvas(Workspace& workspace);
    ~GraphCanvas() override;

    Workspace& workspace() const { return m_workspace; }
    GraphScene& graphScene() const { return *m_scene; }
    NodeEditing& nodes() const { return *m_nodes; }
    RemarkEditing& remarks() const { return *m_remarks; }

    // As a child of the selected node, or of the nearest above it that can take it; and else loose.
    void addNode(const NodeDescriptor& type);
    // Says why something cannot be done. An empty text takes that back.
    void say(const QString& refusal);

    double zoom() const { return m_zoom; }
    QPoint mapFromScene(QPointF point) const;
    QRect mapFromScene(const QRectF& rect) const;
    QPointF mapToScene(QPointF point) const;
    QRectF shownArea() const;

    // Shows all of the graph, and keeps doing so until the user pans or zooms.
    void fit();
    // After any of these the view no longer follows the graph's bounds.
    void holdStill() { m_framing = Framing::none; }
    void zoomToSelection();
    void zoomBy(double factor);
    void zoomAround(double factor, QPointF anchor);
    void panBy(QPointF pixels);
    void centreOn(QPointF point);
    void revealSelection();

    // Whether the view moves to keep the running node in sight.
    bool isFollowing() const { return m_isFollowing; }
    void setFollowing(bool follows);
    // Even so it shows only while part of the graph is out of view.
    void setMinimapWanted(bool wanted);

signals:
    // For what is selected now. The point is on the screen.
    void menuRequested(QPoint at);
    void followingChanged(bool follows);
    void viewMoved();

protected:
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    enum class Framing {
        opening, // all of the graph, unless that is too large to make out
        whole,
        none,
    };

    void setView(double zoom, QPointF origin);
    double zoomToShow(const QRectF& area) const;
    void showArea(const QRectF& area, double zoom);
    // `afresh` also takes a graph that is too large back to its root.
    void frameGraph(bool afresh);
    void reveal(const QRectF& rect, int margin);
    void revealRunningNode();
    void placeMinimap();
    void updatePicture();
    void paintGrid(QPainter& painter, const QRectF& area) const;

    Workspace& m_workspace;
    GraphScene* m_scene;
    Minimap* m_minimap;
    std::unique_ptr<NodeEditing> m_nodes;
    std::unique_ptr<RemarkEditing> m_remarks;
    std::unique_ptr<Gestures> m_gestures;
    QLabel* m_refusal;
    QTimer m_refusalTimer;

    double m_zoom = 1;
    QPointF m_origin; // where the scene's origin is in the viewport
    Framing m_framing = Framing::opening;
    bool m_isFollowing = true;
    bool m_wantsMinimap = true;

    // The last frame, of which panning needs to paint only the new edges.
    QPixmap m_picture;
    QPoint m_pictureOrigin; // in device pixels
    bool m_isPictureStale = true;
};

} // namespace nerve::ui
