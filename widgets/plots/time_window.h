// The ticks that the plots and the timeline show, and the gestures that both have for time.
#pragma once

#include <QObject>

class QAction;
class QEvent;
class QWidget;

namespace nerve::ui {

class Workspace;

class TimeWindow : public QObject {
    Q_OBJECT
public:
    static TimeWindow& of(Workspace& workspace);

    double first() const { return m_first; }
    double last() const { return m_last; }
    bool isZoomed() const { return m_isZoomed; }
    // In, out, and the whole run.
    const QList<QAction*>& actions() const { return m_actions; }

    // For a view whose time axis lies between these pixels. A drag scrubs; with Shift or the middle button it pans.
    // The wheel zooms, if Ctrl is held or the view `scrolls` not. Gives whether the event was one of these.
    bool handle(QEvent& event, double left, double right, bool scrolls);

signals:
    void changed();

private:
    enum class Drag { none, scrub, pan };

    explicit TimeWindow(Workspace& workspace);
    double wholeSpan() const;
    void show(double first, double last);
    void zoom(double factor, double around);
    void follow();

    Workspace& m_workspace;
    QList<QAction*> m_actions;
    double m_first = 0;
    double m_last = 1;
    bool m_isZoomed = false;
    Drag m_drag = Drag::none; // the window holds still while the user scrubs
    double m_grabbed = 0;
    int m_followed = -1;
};

} // namespace nerve::ui
