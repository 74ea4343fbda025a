// A lane for each agent, with its decisions as bars and marks for what befell it.
#pragma once

#include "core/debug/decision.h"
#include "widgets/theme/panel.h"

#include <QAbstractScrollArea>
#include <map>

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
    QColor colourOf(const debug::Decision& decision) const;
    void paintBars(QPainter& painter, const debug::History& history, int entity, const QRect& box, bool named) const;
    void paintMarks(QPainter& painter, int entity, const QRect& box) const;
    void paintRuler(QPainter& painter) const;

    Workspace& m_workspace;
    TimeWindow& m_window;
    // Their entities. A director or a squad has two, as its effects would hide its bars.
    std::vector<int> m_lanes;
    mutable std::map<std::string, int> m_colours;
    QPixmap m_picture; // of all but the playhead; null when it is out of date
};

class TimelinePanel : public HintedPanel {
    Q_OBJECT
public:
    explicit TimelinePanel(Workspace& workspace);
};

} // namespace nerve::ui
