#include "widgets/utility/curve_plot.h"

#include "core/preview/curve_handles.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <algorithm>

namespace nerve::ui {

using preview::CurveForm;
using preview::CurvePoint;

CurvePlot::CurvePlot(bool editable) : m_editable(editable) {
    nameWidget(*this, "curvePlot", tr("Curve"));
    setFixedHeight(150);
    if (!editable)
        return;
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAccessibleDescription(
        tr("Drag a handle, or move it with the arrows; Shift takes longer steps, and Space goes to "
           "the next handle.\nFor the shape points, a double click or Insert adds a point, and "
           "Delete removes it."));
    setToolTip(plainToolTip(accessibleDescription()));
}

void CurvePlot::present(CurveForm form, Axis axis, std::vector<Mark> marks) {
    m_form = std::move(form);
    m_axis = std::move(axis);
    m_marks = std::move(marks);
    m_current = std::max(0, std::min(m_current, static_cast<int>(handles().size()) - 1));
    update();
}

QRectF CurvePlot::square() const {
    return QRectF(rect()).adjusted(20, 10, -10, -22);
}

QPointF CurvePlot::positionOf(CurvePoint point) const {
    const QRectF box = square();
    return {box.left() + across(point.x) * box.width(), box.bottom() - point.y * box.height()};
}

CurvePoint CurvePlot::pointAt(QPointF position) const {
    const QRectF box = square();
    const auto hundredths = [](double share) { return std::round(share * 100) / 100; };
    return {hundredths(across((position.x() - box.left()) / box.width())),
            hundredths((box.bottom() - position.y()) / box.height())};
}

std::vector<CurvePoint> CurvePlot::handles() const {
    return m_editable ? preview::handlesOf(m_form) : std::vector<CurvePoint>();
}

int CurvePlot::handleAt(QPointF position) const {
    int nearest = -1;
    double reach = 11;
    for (int i = 0; const CurvePoint& handle : handles()) {
        if (const double distance = QLineF(position, positionOf(handle)).length(); distance < reach) {
            reach = distance;
            nearest = i;
        }
        ++i;
    }
    return nearest;
}

void CurvePlot::paintAxes(QPainter& painter) const {
    const QRectF box = square();
    painter.setPen(hasFocus() ? colours().accent : colours().line);
    painter.setBrush(colours().canvas);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.setPen(colours().line);
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        painter.drawLine(positionOf({share, 0}), positionOf({share, 1}));
        painter.drawLine(positionOf({0, share}), positionOf({1, share}));
    }
    painter.setFont(textFont(11));
    painter.setPen(colours().muted);
    painter.drawText(QRectF(0, box.top() - 7, 13, 14), Qt::AlignRight | Qt::AlignVCenter, "1");
    painter.drawText(QRectF(0, box.bottom() - 7, 13, 14), Qt::AlignRight | Qt::AlignVCenter, "0");
    const QRectF below(box.left(), box.bottom() + 5, box.width(), 14);
    const auto fitted = [&](const QString& text) {
        return painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(box.width() / 2) - 4);
    };
    painter.drawText(below, Qt::AlignLeft | Qt::AlignVCenter, fitted(m_axis.isMirrored ? m_axis.high : m_axis.low));
    painter.drawText(below, Qt::AlignRight | Qt::AlignVCenter, fitted(m_axis.isMirrored ? m_axis.low : m_axis.high));
}

void CurvePlot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxes(painter);
    const QColor colour = categoryColour(Category::utility);
    QPolygonF line;
    for (const CurvePoint& point : preview::outlineOf(m_form))
        line << positionOf(point);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colour, 36));
    painter.drawPolygon(QPolygonF(line) << positionOf({1, 0}) << positionOf({0, 0}));
    painter.setPen(QPen(colour, 2));
    painter.drawPolyline(line);

    for (const Mark& mark : m_marks) {
        const QPointF at = positionOf({mark.x.value_or(across(1)), mark.y});
        painter.setPen(QPen(mark.colour, 1, Qt::DashLine));
        painter.drawLine(positionOf({across(0), mark.y}), at);
        if (!mark.x)
            continue;
        painter.setPen(QPen(mark.colour, 1.5));
        painter.drawLine(positionOf({*mark.x, 0}), positionOf({*mark.x, 1}));
        painter.setBrush(mark.colour);
        painter.drawPolygon(
            QPolygonF({at + QPointF(0, -4), at + QPointF(4, 0), at + QPointF(0, 4), at + QPointF(-4, 0)}));
    }
    for (int i = 0; const CurvePoint& handle : handles()) {
        const bool isCurrent = i++ == m_current && hasFocus();
        painter.setPen(QPen(isCurrent ? colours().text : colour, 2));
        painter.setBrush(isCurrent ? colour : colours().canvas);
        painter.drawEllipse(positionOf(handle), 4.5, 4.5);
    }
}

void CurvePlot::mousePressEvent(QMouseEvent* event) {
    const int handle = handleAt(event->position());
    if (event->button() != Qt::LeftButton || handle < 0)
        return;
    emit finished();
    m_current = handle;
    m_drag = {m_form, positionOf(handles()[handle]) - event->position()};
    update();
}

void CurvePlot::mouseMoveEvent(QMouseEvent* event) {
    if (m_drag)
        emit edited(preview::withHandleAt(m_drag->from, m_current, pointAt(event->position() + m_drag->offset)));
    else
        setCursor(handleAt(event->position()) < 0 ? Qt::ArrowCursor : Qt::SizeAllCursor);
}

void CurvePlot::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    m_drag.reset();
    emit finished();
}

void CurvePlot::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!m_editable || m_form.shape != preview::Shape::points || event->button() != Qt::LeftButton)
        return;
    if (const int handle = handleAt(event->position()); handle >= 0)
        editOnce(preview::withoutPoint(m_form, handle));
    else
        addPoint(pointAt(event->position()));
}

void CurvePlot::editOnce(const CurveForm& form) {
    emit finished();
    emit edited(form);
    emit finished();
}

void CurvePlot::addPoint(CurvePoint at) {
    const std::vector<CurvePoint> before = handles();
    m_current = static_cast<int>(
        std::count_if(before.begin(), before.end(), [&](CurvePoint point) { return point.x <= at.x; }));
    editOnce(preview::withPointAt(m_form, at));
}

bool CurvePlot::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Delete || key == Qt::Key_Insert || key == Qt::Key_Space || (key == Qt::Key_Escape && m_drag))
            event->accept();
    }
    return QWidget::event(event);
}

void CurvePlot::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const std::vector<CurvePoint> all = handles();
    const int count = static_cast<int>(all.size());
    const bool shifted = event->modifiers().testFlag(Qt::ShiftModifier);
    const bool hasPoints = m_form.shape == preview::Shape::points;
    if (m_drag) {
        if (key == Qt::Key_Escape)
            emit edited(std::exchange(m_drag, std::nullopt)->from);
    } else if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        const double step = shifted ? 0.1 : 0.01;
        const CurvePoint to{all[m_current].x +
                                (m_axis.isMirrored ? -step : step) * ((key == Qt::Key_Right) - (key == Qt::Key_Left)),
                            all[m_current].y + step * ((key == Qt::Key_Up) - (key == Qt::Key_Down))};
        emit edited(preview::withHandleAt(m_form, m_current, to));
    } else if (key == Qt::Key_Space) {
        m_current = (m_current + (shifted != m_axis.isMirrored ? count - 1 : 1)) % count;
        emit finished();
        update();
    } else if (hasPoints && (key == Qt::Key_Insert || key == Qt::Key_Plus)) {
        const double x = (all[m_current].x + all[m_current + (m_current + 1 < count ? 1 : -1)].x) / 2;
        addPoint({x, m_form.heightAt(x)});
    } else if (hasPoints && (key == Qt::Key_Delete || key == Qt::Key_Backspace)) {
        editOnce(preview::withoutPoint(m_form, m_current));
    } else {
        QWidget::keyPressEvent(event);
    }
}

void CurvePlot::focusOutEvent(QFocusEvent* event) {
    QWidget::focusOutEvent(event);
    if (!m_drag)
        emit finished();
}

} // namespace nerve::ui
