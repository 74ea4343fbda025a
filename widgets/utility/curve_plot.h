// Draws a curve with its handles and marks, and turns drags and keys into changed curves.
#pragma once

#include "core/preview/curve_form.h"

#include <QWidget>

namespace nerve::ui {

class CurvePlot : public QWidget {
    Q_OBJECT
public:
    struct Mark {
        std::optional<double> x; // none if only the result is known
        double y = 0;
        QColor colour;
    };

    struct Axis {
        QString low;
        QString high;
        bool isMirrored = false; // as low is the greater, and inputs always grow to the right
    };

    explicit CurvePlot(bool editable);

    void present(preview::CurveForm form, Axis axis, std::vector<Mark> marks);
    QPointF positionOf(preview::CurvePoint point) const;

signals:
    void edited(const nerve::preview::CurveForm& form);
    // What follows is a separate step to undo.
    void finished();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    struct Drag {
        preview::CurveForm from;
        QPointF offset; // from the pointer to the handle
    };

    QRectF square() const;
    // From a curve's x to a share of the width, and back.
    double across(double x) const { return m_axis.isMirrored ? 1 - x : x; }
    preview::CurvePoint pointAt(QPointF position) const;
    std::vector<preview::CurvePoint> handles() const;
    int handleAt(QPointF position) const;
    void editOnce(const preview::CurveForm& form);
    void addPoint(preview::CurvePoint at);
    void paintAxes(QPainter& painter) const;

    bool m_editable;
    preview::CurveForm m_form;
    Axis m_axis;
    std::vector<Mark> m_marks;
    int m_current = 0; // the handle that the keys move
    std::optional<Drag> m_drag;
};

} // namespace nerve::ui
