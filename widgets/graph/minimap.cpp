#include "widgets/graph/minimap.h"

#include "widgets/graph/card_painter.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace nerve::ui {

Minimap::Minimap(GraphCanvas& canvas) : QWidget(&canvas), m_canvas(canvas) {
    nameWidget(*this, "minimap", tr("Minimap"));
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::PointingHandCursor);
    hide();
    connect(&canvas.graphScene(), &GraphScene::changed, this, [this] {
        m_picture = {};
        update();
    });
    connect(&canvas, &GraphCanvas::viewMoved, this, qOverload<>(&QWidget::update));
}

void Minimap::place() {
    const QSizeF most = QSizeF(170, 150).boundedTo(QSizeF(m_canvas.size()) / 3);
    // A very long graph is stretched across, or it would be a line.
    const QSize wanted =
        m_canvas.graphScene().bounds().size().scaled(most, Qt::KeepAspectRatio).toSize().expandedTo({64, 48});
    if (wanted != size())
        m_picture = {};
    setGeometry({QPoint(m_canvas.width() - wanted.width() - 8, m_canvas.height() - wanted.height() - 8), wanted});
}

QTransform Minimap::fromScene() const {
    constexpr int inset = 5;
    const QRectF& bounds = m_canvas.graphScene().bounds();
    return QTransform::fromTranslate(inset, inset)
        .scale((width() - 2 * inset) / std::max(1.0, bounds.width()),
               (height() - 2 * inset) / std::max(1.0, bounds.height()))
        .translate(-bounds.left(), -bounds.top());
}

void Minimap::paintEvent(QPaintEvent*) {
    const QTransform toMap = fromScene();
    const auto patchOf = [&](const QRectF& rect, double least) {
        QRectF patch = toMap.mapRect(rect);
        patch.setSize(patch.size().expandedTo({least, least}));
        return patch;
    };
    if (m_picture.isNull()) {
        m_picture = QPixmap(size() * devicePixelRatioF());
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        m_picture.fill(colours().panel);
        QPainter painter(&m_picture);
        const GraphScene& scene = m_canvas.graphScene();
        const std::vector<NodeBox>& boxes = scene.geometry().boxes;
        for (std::size_t i = 0; i < boxes.size(); ++i)
            painter.fillRect(patchOf(boxes[i].rect, 1).toRect(), patchColour(scene.faces()[i]));
        painter.fillRect(rect(), withAlpha(colours().panel, 70));
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const NodeFace& face = scene.faces()[i];
            if (scene.isSelected(boxes[i].id))
                painter.fillRect(patchOf(boxes[i].rect, 3), colours().text);
            else if (face.result == debug::NodeResult::running || face.problem == Severity::error)
                painter.fillRect(patchOf(boxes[i].rect, 3), patchColour(face));
        }
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    const QRectF inside = QRectF(rect()).adjusted(0, 0, -1, -1);
    painter.setPen(colours().wall);
    painter.drawRect(inside);
    painter.setPen(colours().accent);
    painter.setBrush(withAlpha(colours().accent, 45));
    painter.drawRect(patchOf(m_canvas.shownArea(), 3) & inside);
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    const QPointF inside(std::clamp<double>(event->position().x(), 0, width()),
                         std::clamp<double>(event->position().y(), 0, height()));
    m_canvas.centreOn(fromScene().inverted().map(inside));
}

} // namespace nerve::ui
