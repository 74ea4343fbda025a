// The whole graph in a corner of the canvas. A click or a drag in it moves the view.
#pragma once

#include <QWidget>

namespace nerve::ui {

class GraphCanvas;

class Minimap : public QWidget {
    Q_OBJECT
public:
    explicit Minimap(GraphCanvas& canvas);

    // Takes the graph's shape, as far as the corner allows.
    void place();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QTransform fromScene() const;

    GraphCanvas& m_canvas;
    QPixmap m_picture; // null while it is out of date
};

} // namespace nerve::ui
