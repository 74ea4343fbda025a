// A lane for each agent, with its decisions as bars and marks for what befell it.
#pragma once

#include "widgets/theme/panel.h"

#include <QAbstractScrollArea>

namespace nerve::debug {
class History;
} // namespace nerve::debug

namespace nerve::ui {

class TimeWindow;
class Workspace;

class TimelineView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit TimelineView(Workspace& workspace);

    // These go by the viewport's pixels.
    QPoint pointAt(int entity, int tick) const;
    QString describe(QPoint point) const;

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void revealAgent();
    int laneHeight() const;
    QRect axis() const;
    double xOf(double tick) const;
    int tickAt(double x) const;
    QRect boxOf(int lane) const;
    int entityAt(int y) const;
    void paintLanes(QPainter& painter) const;
    void paintBars(QPainter& painter, const debug::History& history, int entity, const QRect& box, bool named) const;
    void paintMarks(QPainter& painter, int entity, const QRect& box) const;
    void paintRuler(QPainter& painter) const;

    Workspace& m_workspace;
    TimeWindow& m_window;
    std::vector<int> m_lanes; // their entities
    QPixmap m_picture;        // of all but the playhead; null when it is out of date
};

class TimelinePanel : public HintedPanel {
    Q_OBJECT
public:
    explicit TimelinePanel(Workspace& workspace);
};

} // namespace nerve::ui
