#include "widgets/graph/graph_painter.h"

#include "widgets/document/file_bytes.h"
#include "widgets/graph/card_painter.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QSvgGenerator>

#include <cmath>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(GraphPainter)
};

// How far ports, badges and the mark of the selection reach beyond a card.
constexpr double overhang = 32;

QColor colourOf(const Remark& remark) {
    const std::vector<RemarkColour> all = remarkColours();
    for (const RemarkColour& candidate : all)
        if (remark.colour == candidate.name)
            return candidate.colour;
    return all.front().colour;
}

QPen wirePen(const Wire& wire, const NodeFace& child, double boldness) {
    if (wire.illegal)
        return {colours().failure, 1.4 * boldness, Qt::DashLine};
    if (child.isLockedAway || child.isOff)
        return {colours().wire, 1.2 * boldness, Qt::DotLine};
    if (child.result)
        return {resultColour(*child.result), (*child.result == debug::NodeResult::running ? 2.4 : 1.4) * boldness};
    return {child.faded ? colours().wall : colours().wire, 1.2 * boldness};
}

constexpr int frameAlpha = 18;
constexpr int frameHandleAlpha = 34;

class GraphPainter {
public:
    GraphPainter(QPainter& painter, const GraphScene& scene, const QRectF& area, double zoom, bool withSelection)
        : m_painter(painter), m_scene(scene), m_geometry(scene.geometry()), m_faces(scene.faces()), m_zoom(zoom),
          m_withSelection(withSelection), m_boldness(std::max(1.0, 0.65 / zoom)) {
        const double room = overhang + 3 / zoom;
        m_area = area.adjusted(-room, -room, room, room);
    }

    void paint() {
        m_painter.setRenderHint(QPainter::Antialiasing);
        for (const RemarkBox& remark : m_geometry.remarks)
            if (remark.isFrame())
                paintRemark(remark);
        const bool isAfar = m_zoom < leastZoomForTitles;
        if (isAfar) {
            paintFromAfar();
        } else {
            paintInputWires();
            paintWires();
        }
        for (const RemarkBox& remark : m_geometry.remarks) {
            if (remark.isFrame())
                paintTitle(remark);
            else
                paintRemark(remark);
        }
        if (!isAfar)
            paintCards();
        if (m_withSelection)
            m_painter.strokePath(m_scene.arrow(), QPen(colours().accent, 2, Qt::SolidLine, Qt::RoundCap));
    }

private:
    bool isSelected(const NodeBox& box) const { return m_withSelection && m_scene.isSelected(box.id); }

    void paintRemark(const RemarkBox& box) {
        if (!box.rect.intersects(m_area))
            return;
        const QColor colour = colourOf(box.remark);
        const bool isSelected = m_withSelection && m_scene.selectedRemark() == &box;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(box.isFrame() ? withAlpha(colour, frameHandleAlpha) : colours().canvas);
        m_painter.drawRoundedRect(box.handle(), 7, 7);
        m_painter.setPen(isSelected ? QPen(colours().accent, 2 * m_boldness)
                                    : QPen(withAlpha(colour, 150), m_boldness));
        m_painter.setBrush(withAlpha(colour, box.isFrame() ? frameAlpha : 44));
        m_painter.drawRoundedRect(box.rect, 7, 7);
        if (isSelected)
            for (const double reach : {7.0, 12.0})
                m_painter.drawLine(box.rect.bottomRight() - QPointF(reach, 3),
                                   box.rect.bottomRight() - QPointF(3, reach));
        if (m_zoom < leastZoomForTitles || box.isFrame())
            return;
        m_painter.setPen(colours().text);
        m_painter.setFont(textFont(12));
        m_painter.drawText(box.rect.adjusted(9, 7, -9, -5), Qt::TextWordWrap, toQt(box.remark.text));
    }

    // On a patch that hides the wires behind it.
    void paintTitle(const RemarkBox& frame) {
        if (m_zoom < leastZoomForTitles || frame.remark.text.empty() || !frame.handle().intersects(m_area))
            return;
        m_painter.setFont(textFont(m_zoom < leastZoomForDetail ? 19 : 13, QFont::DemiBold));
        const QFontMetricsF metrics(m_painter.font());
        QRectF line = frame.handle().adjusted(10, 3, -10, -3);
        const QString text = metrics.elidedText(toQt(frame.remark.text), Qt::ElideRight, line.width());
        line.setWidth(metrics.horizontalAdvance(text));
        const QColor colour = colourOf(frame.remark);
        for (const QColor& layer :
             {colours().canvas, withAlpha(colour, frameHandleAlpha), withAlpha(colour, frameAlpha)})
            m_painter.fillRect(line.adjusted(-3, 0, 3, 0), layer);
        m_painter.setPen(colours().text);
        m_painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
    }

    // Straight lines and plain patches, of at least a pixel.
    void paintFromAfar() {
        m_painter.save();
        const QTransform toView = m_painter.transform();
        m_painter.resetTransform();
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        std::vector<QLine> lines;
        for (const Wire& wire : m_geometry.wires) {
            const WireShape shape = m_geometry.shapeOf(wire);
            if (!shape.bounds().intersects(m_area))
                continue;
            const QPoint from = toView.map(shape.from).toPoint();
            const QPoint to = toView.map(shape.to).toPoint();
            const bool isSideways = shape.leaves == Side::left || shape.leaves == Side::right;
            const QPoint middle = (from + to) / 2;
            const QPoint first = isSideways ? QPoint(middle.x(), from.y()) : QPoint(from.x(), middle.y());
            const QPoint second = isSideways ? QPoint(middle.x(), to.y()) : QPoint(to.x(), middle.y());
            lines.insert(lines.end(), {{from, first}, {first, second}, {second, to}});
        }
        m_painter.setPen(QPen(colours().wall, 0));
        m_painter.drawLines(lines.data(), static_cast<int>(lines.size()));
        const auto patchOf = [&](const QRectF& rect) {
            const QRectF mapped = toView.mapRect(rect);
            return QRect(mapped.topLeft().toPoint(), mapped.size().toSize().expandedTo({1, 1}));
        };
        for (const InputBox& input : m_geometry.inputs)
            if (input.rect.intersects(m_area))
                m_painter.fillRect(patchOf(input.rect), colours().wire);
        // What matters most is painted last, as many cards may share a pixel.
        std::vector<std::pair<QRect, QColor>> marked;
        for (std::size_t i = 0; i < m_faces.size(); ++i) {
            const NodeBox& box = m_geometry.boxes[i];
            if (!box.rect.intersects(m_area))
                continue;
            if (isSelected(box))
                marked.emplace_back(patchOf(box.rect).adjusted(-1, -1, 1, 1), colours().text);
            else if (m_faces[i].result == debug::NodeResult::running || m_faces[i].problem == Severity::error)
                marked.emplace_back(patchOf(box.rect).adjusted(-1, -1, 1, 1), patchColour(m_faces[i]));
            else
                m_painter.fillRect(patchOf(box.rect), patchColour(m_faces[i]));
        }
        for (const auto& [patch, colour] : marked)
            m_painter.fillRect(patch, colour);
        m_painter.restore();
    }

    void paintInputWires() {
        const QColor colour = categoryColour(Category::condition);
        for (const InputBox& input : m_geometry.inputs) {
            for (const int reader : input.readers) {
                const WireShape shape = m_geometry.shapeOf(input, reader);
                if (!shape.bounds().intersects(m_area))
                    continue;
                const bool isDim = m_faces[reader].faded || m_faces[reader].isOff;
                const int alpha = isSelected(m_geometry.boxes[reader]) ? 255 : isDim ? 60 : 120;
                m_painter.strokePath(shape.path(), QPen(withAlpha(colour, alpha), 1.2 * m_boldness));
            }
        }
    }

    void paintWires() {
        std::vector<const Wire*> layers[3];
        for (const Wire& wire : m_geometry.wires)
            if (const auto& result = m_faces[wire.child].result; m_geometry.shapeOf(wire).bounds().intersects(m_area))
                layers[result == debug::NodeResult::running ? 2 : result ? 1 : 0].push_back(&wire);
        std::set<std::tuple<int, double, QRgb, int>> trunks;
        for (const auto& layer : layers) {
            for (const Wire* wire : layer) {
                const WireShape shape = m_geometry.shapeOf(*wire);
                const QPen pen = wirePen(*wire, m_faces[wire->child], m_boldness);
                // Of the wires that only pass through on one trunk, one stands for all.
                const bool passes = m_geometry.onward == Side::right
                                        ? shape.to.y() < m_area.top() || shape.to.y() > m_area.bottom()
                                        : shape.to.x() < m_area.left() || shape.to.x() > m_area.right();
                const std::optional<double> trunk = passes ? shape.trunk() : std::nullopt;
                if (!trunk || trunks.emplace(wire->parent, *trunk, pen.color().rgb(), pen.style()).second)
                    m_painter.strokePath(shape.path(), pen);
            }
        }
    }

    void paintCards() {
        for (int i = 0; i < std::ssize(m_geometry.inputs); ++i)
            if (const InputBox& input = m_geometry.inputs[i]; input.rect.intersects(m_area))
                paintInput(m_painter, input, m_scene.inputValues()[i], m_faces[input.reasoner].faded, m_zoom);
        for (std::size_t i = 0; i < m_faces.size(); ++i)
            if (const NodeBox& box = m_geometry.boxes[i]; box.rect.intersects(m_area))
                paintCard(m_painter, box, m_faces[i], isSelected(box), m_zoom);
    }

    QPainter& m_painter;
    const GraphScene& m_scene;
    const GraphGeometry& m_geometry;
    const std::vector<NodeFace>& m_faces;
    QRectF m_area;
    double m_zoom;
    bool m_withSelection;
    double m_boldness; // keeps lines from getting too thin to see
};

void paintWhole(QPaintDevice& device, const GraphScene& scene, const QRectF& area, double scale) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-area.topLeft());
    painter.fillRect(area, colours().canvas);
    paintGraph(painter, scene, area, 1, false);
}

} // namespace

std::vector<RemarkColour> remarkColours() {
    return {{"grey", Text::tr("Grey"), colours().muted},
            {"yellow", Text::tr("Yellow"), colours().running},
            {"green", Text::tr("Green"), colours().success},
            {"blue", Text::tr("Blue"), colours().accent},
            {"violet", Text::tr("Violet"), categoryColour(Category::utility)},
            {"red", Text::tr("Red"), colours().failure}};
}

void paintGraph(QPainter& painter, const GraphScene& scene, const QRectF& area, double zoom, bool withSelection) {
    GraphPainter(painter, scene, area, zoom, withSelection).paint();
}

QString saveGraphImage(const GraphScene& scene, const QString& path) {
    // Which also keeps a slip from replacing a project.
    if (!path.endsWith(".svg", Qt::CaseInsensitive) && !path.endsWith(".png", Qt::CaseInsensitive))
        return Text::tr("The name of the file must end in .svg or .png.");
    const QRect area = scene.bounds().adjusted(-overhang, -overhang, overhang, overhang).toAlignedRect();
    QBuffer buffer;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(96);
        svg.setSize(area.size());
        svg.setViewBox(QRect({}, area.size()));
        paintWhole(svg, scene, area, 1);
        std::string bytes = buffer.data().toStdString();
        // A label can hold control characters, which XML cannot.
        std::erase_if(bytes, [](unsigned char byte) { return byte < ' ' && byte != '\n'; });
        return writeWhole(path, bytes);
    }
    constexpr double mostPixels = 64e6;
    constexpr double longestSide = 32'000;
    const double scale = std::min({2.0, longestSide / std::max(area.width(), area.height()),
                                   std::sqrt(mostPixels / area.width() / area.height())});
    QImage image = scale < 0.7 ? QImage() : QImage(area.size() * scale, QImage::Format_RGB32);
    if (image.isNull())
        return Text::tr(
            "The graph is too large for a PNG file that one could read. Fold some branches, or choose SVG.");
    image.fill(colours().canvas);
    paintWhole(image, scene, area, scale);
    if (!image.save(&buffer, "PNG"))
        return Text::tr("The image could not be encoded.");
    return writeWhole(path, buffer.data().toStdString());
}

} // namespace nerve::ui
