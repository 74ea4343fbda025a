#include "widgets/arena/arena_painter.h"

#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QPainter>
#include <QPainterPath>
#include <QtMath>

#include <algorithm>

namespace nerve::ui {
namespace {

class ArenaPainter {
public:
    ArenaPainter(QPainter& painter, const Camera& camera, Workspace& workspace)
        : m_painter(painter), m_camera(camera), m_workspace(workspace), m_info(workspace.playhead().info()),
          m_frame(workspace.playhead().frame()), m_agent(workspace.agent()), m_radius(markerRadius(camera)) {}

    void paint() {
        const bool begun = m_workspace.playhead().hasBegun();
        const debug::EntityView* self =
            m_agent >= 0 && m_frame.entities[m_agent].mind ? &m_frame.entities[m_agent] : nullptr;
        paintFloor();
        if (self)
            paintSenses(*self);
        paintWalls();
        paintHazards();
        if (begun) {
            paintIntents();
            paintEvents();
        }
        // The dead lie under the living, and the selected agent is on top and is labelled first.
        for (const bool living : {false, true})
            for (int i = 0; i < std::ssize(m_frame.entities); ++i)
                if (m_frame.entities[i].present && m_frame.entities[i].alive == living && i != m_agent)
                    paintEntity(i);
        if (m_agent >= 0)
            paintEntity(m_agent);
        if (self)
            paintGhosts(*self->mind);
        paintLabels();
    }

private:
    struct Label {
        QRectF marker;
        QString text;
        QColor colour;
        int rank; // lower ranks choose their place first
    };

    QPointF at(debug::Point point) const { return m_camera.toScreen(toQt(point)); }
    QPointF at(Tile tile) const { return m_camera.toScreen(QPointF(tile.x, tile.y)); }
    static QRectF square(QPointF centre, double radius) {
        return {centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius};
    }
    void use(const QPen& pen, const QBrush& brush = Qt::NoBrush) {
        m_painter.setPen(pen);
        m_painter.setBrush(brush);
    }

    // All within a distance, by the scenario's measure.
    QPainterPath reach(QPointF centre, double tiles) const {
        const QRectF box = square(centre, std::clamp(tiles, 0.0, 2000.0) * m_camera.scale);
        QPainterPath path;
        if (m_info.tileDistance)
            path.addRect(box);
        else
            path.addEllipse(box);
        return path;
    }

    QRectF mapRect() const {
        return {m_camera.toScreen({-0.5, -0.5}), QSizeF(m_info.width, m_info.height) * m_camera.scale};
    }

    QRect visibleTiles() const {
        const QRectF seen(m_camera.toTile({}), m_camera.view / m_camera.scale);
        return seen.toAlignedRect().adjusted(-1, -1, 1, 1) & QRect(0, 0, m_info.width, m_info.height);
    }

    void paintFloor() {
        use(QPen(colours().line), colours().canvas);
        m_painter.drawRect(mapRect());
        if (m_camera.scale < 9)
            return;
        const QRect tiles = visibleTiles();
        QPolygonF dots;
        for (int y = tiles.top(); y <= tiles.bottom(); ++y)
            for (int x = tiles.left(); x <= tiles.right(); ++x)
                dots << at(Tile{x, y});
        use(QPen(colours().line, 1.2));
        m_painter.drawPoints(dots);
    }

    void paintWalls() {
        const QRect tiles = visibleTiles();
        // Without smoothing, neighbouring tiles join without a seam.
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        for (int y = tiles.top(); y <= tiles.bottom(); ++y)
            for (int x = tiles.left(); x <= tiles.right(); ++x)
                if (m_info.walls[y * m_info.width + x])
                    m_painter.fillRect(square(at(Tile{x, y}), m_camera.scale / 2 + 0.1), colours().wall);
        m_painter.setRenderHint(QPainter::Antialiasing);
    }

    void paintSenses(const debug::EntityView& self) {
        const QPointF centre = at(self.position);
        const double facing = -qRadiansToDegrees(std::atan2(self.facing.y, self.facing.x));
        m_painter.setClipRect(mapRect());
        use(QPen(withAlpha(colours().accent, 45)), withAlpha(colours().accent, 18));
        for (const debug::ConeView& cone : self.mind->cones) {
            QPainterPath seen = reach(centre, cone.range);
            if (cone.halfAngle < 180) {
                QPainterPath wedge(centre);
                const double radius = seen.boundingRect().width() * (m_info.tileDistance ? 1 : 0.5);
                wedge.arcTo(square(centre, radius), facing - cone.halfAngle, 2 * cone.halfAngle);
                wedge.closeSubpath();
                seen = m_info.tileDistance ? seen & wedge : wedge;
            }
            m_painter.drawPath(seen);
        }
        use(QPen(withAlpha(entityColour(m_agent), 170), 1, Qt::DashLine));
        m_painter.drawPath(reach(centre, self.weaponRange));
        m_painter.setClipping(false);
    }

    void paintHazards() {
        for (const debug::HazardView& hazard : m_frame.hazards) {
            const QPointF centre = at(hazard.position);
            if (hazard.kind == debug::HazardKind::fire) {
                use(Qt::NoPen, QColor(240, 110, 30, 95));
                m_painter.drawRoundedRect(square(centre, m_camera.scale * 0.46), 2, 2);
                continue;
            }
            const QColor colour = hazard.kind == debug::HazardKind::trap ? colours().failure : colours().wire;
            const double r = m_radius * 0.75;
            use(QPen(colour, 1.3));
            m_painter.drawPolygon(QPolygonF{centre + QPointF(0, -r), centre + QPointF(r, r), centre + QPointF(-r, r)});
            if (hazard.kind == debug::HazardKind::trap)
                m_labels.push_back({square(centre, r + 1), toQt(hazard.name), colours().muted, 3});
        }
    }

    void paintIntents() {
        for (int i = 0; i < std::ssize(m_frame.entities); ++i) {
            const debug::EntityView& entity = m_frame.entities[i];
            if (!entity.alive)
                continue;
            const bool isSelected = i == m_agent;
            QPolygonF way{at(entity.position)};
            for (const debug::Point& point : entity.path)
                way << at(point);
            use(isSelected ? QPen(colours().running, 1.6, Qt::DashLine)
                           : QPen(withAlpha(entityColour(i), 70), 1, Qt::DotLine));
            m_painter.drawPolyline(way);
            if (entity.target < 0)
                continue;
            const bool isFriendly =
                m_info.entities[entity.target].isItem || m_info.entities[entity.target].team == m_info.entities[i].team;
            use(isSelected ? QPen(isFriendly ? colours().muted : colours().failure, 1.3)
                           : QPen(withAlpha(entityColour(i), 55)));
            m_painter.drawLine(at(entity.position), at(m_frame.entities[entity.target].position));
        }
    }

    void paintEvents() {
        const std::vector<debug::LogEntry>& log = m_workspace.playhead().history().log();
        auto entry = std::partition_point(
            log.begin(), log.end(), [&](const debug::LogEntry& other) { return other.event.tick < m_frame.tick; });
        for (; entry != log.end() && entry->event.tick == m_frame.tick; ++entry) {
            const sim::Event& event = entry->event;
            const QColor colour = entityColour(event.actor);
            if (event.kind == sim::EventKind::hit || event.kind == sim::EventKind::miss) {
                const bool isHit = event.kind == sim::EventKind::hit;
                use(QPen(withAlpha(colour, isHit ? 220 : 130), isHit ? 2 : 1, isHit ? Qt::SolidLine : Qt::DashLine));
                m_painter.drawLine(at(event.from), at(event.to));
            } else if (event.kind == sim::EventKind::thrown) {
                QPainterPath arc(at(event.from));
                arc.quadTo((at(event.from) + at(event.to)) / 2 - QPointF(0, 3 * m_camera.scale), at(event.to));
                use(QPen(colour, 1.5, Qt::DotLine));
                m_painter.drawPath(arc);
            } else if (event.kind == sim::EventKind::warning) {
                use(QPen(withAlpha(colour, 110), 1, Qt::DotLine));
                m_painter.drawPath(reach(at(event.from), event.amount));
            }
        }
    }

    // The first team is round and the others square, so that sides differ in more than colour.
    void drawBody(int entity, const QRectF& box) {
        if (m_info.entities[entity].isItem)
            m_painter.drawPolygon(QPolygonF{{box.center().x(), box.top()},
                                            {box.right(), box.center().y()},
                                            {box.center().x(), box.bottom()},
                                            {box.left(), box.center().y()}});
        else if (m_info.entities[entity].team == m_info.entities.front().team)
            m_painter.drawEllipse(box);
        else
            m_painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 2.5, 2.5);
    }

    void paintEntity(int index) {
        const debug::EntityView& entity = m_frame.entities[index];
        const bool isItem = m_info.entities[index].isItem;
        const QPointF centre = at(entity.position);
        const QColor colour = entityColour(index);
        QRectF box = square(centre, isItem || !entity.alive ? m_radius * 0.7 : m_radius);
        if (entity.alive) {
            if (!isItem) {
                use(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
                m_painter.drawLine(centre, centre + toQt(entity.facing) * (m_radius + 3));
            }
            use(QPen(index == m_agent ? colours().text : colours().canvas, index == m_agent ? 2 : 1), colour);
            drawBody(index, box);
        } else {
            use(QPen(withAlpha(colour, 150), 1.6));
            m_painter.drawLine(box.topLeft(), box.bottomRight());
            m_painter.drawLine(box.topRight(), box.bottomLeft());
        }
        if (index == m_workspace.subject() && index != m_agent) {
            use(QPen(colours().accent, 1.5));
            drawBody(index, box.adjusted(-3.5, -3.5, 3.5, 3.5));
        }
        if (entity.alive && !isItem && entity.maxHealth > 0) {
            const double share = std::clamp(entity.health / entity.maxHealth, 0.0, 1.0);
            QRectF bar(box.left(), box.top() - 5, box.width(), 2.5);
            box |= bar;
            m_painter.fillRect(bar, colours().wall);
            bar.setWidth(bar.width() * share);
            m_painter.fillRect(bar, share > 0.5    ? colours().success
                                    : share > 0.25 ? colours().running
                                                   : colours().failure);
        }
        // The dead would crowd out the living, and have their tool tip.
        if (!entity.alive && index != m_agent && index != m_workspace.subject())
            return;
        const bool minor = isItem || !entity.alive;
        m_labels.push_back({box.adjusted(-1, -1, 1, 1), m_workspace.entityName(index), minor ? colours().muted : colour,
                            index == m_agent ? 0
                            : minor          ? 3
                                             : 1});
    }

    // A prop that is seen now lies under the entity itself, so only beliefs that may be wrong are drawn.
    void paintGhosts(const debug::Mind& mind) {
        for (const debug::PropView& prop : mind.props) {
            if (prop.entity < 0 || !prop.alive || prop.status == "acknowledged")
                continue;
            const debug::EntityView& actual = m_frame.entities[prop.entity];
            const bool isRight = actual.present && actual.position == prop.position;
            const QRectF box = square(at(prop.position), m_radius + (isRight ? 3 : 0));
            use(QPen(entityColour(prop.entity), 1.2, Qt::DotLine));
            drawBody(prop.entity, box);
            if (!isRight)
                m_labels.push_back({box, m_workspace.entityName(prop.entity) + " · " + toQt(prop.status),
                                    withAlpha(entityColour(prop.entity), 190), 2});
        }
    }

    void paintLabels() {
        // Placing is quadratic, and more than this many could not be read anyway.
        constexpr std::size_t mostLabels = 60;
        const QRectF view({}, m_camera.view);
        std::erase_if(m_labels, [&](const Label& label) { return !view.intersects(label.marker); });
        std::stable_sort(m_labels.begin(), m_labels.end(),
                         [](const Label& a, const Label& b) { return a.rank < b.rank; });
        m_labels.resize(std::min(m_labels.size(), mostLabels));
        m_painter.setFont(textFont(11, QFont::Medium));
        const QFontMetricsF metrics(m_painter.font());
        std::vector<LabelRequest> requests;
        requests.reserve(m_labels.size());
        for (Label& label : m_labels) {
            label.text = metrics.elidedText(label.text, Qt::ElideMiddle, 140);
            requests.push_back({label.marker, {metrics.horizontalAdvance(label.text) + 5, 14}});
        }
        const std::vector<QRectF> places = placeLabels(requests, view);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const QRectF& place = places[i];
            const QPointF from = m_labels[i].marker.center();
            const QPointF to(std::clamp(from.x(), place.left(), place.right()),
                             std::clamp(from.y(), place.top(), place.bottom()));
            if (!place.isEmpty() && QLineF(from, to).length() > m_radius + 7.5) {
                use(QPen(withAlpha(m_labels[i].colour, 190)));
                m_painter.drawLine(QLineF(from, to).pointAt(m_radius / QLineF(from, to).length()), to);
            }
        }
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i].isEmpty())
                continue;
            use(Qt::NoPen, withAlpha(colours().canvas, 170));
            m_painter.drawRoundedRect(places[i], 3, 3);
            use(QPen(m_labels[i].colour));
            m_painter.drawText(places[i], Qt::AlignCenter | Qt::TextSingleLine, m_labels[i].text);
        }
    }

    QPainter& m_painter;
    const Camera& m_camera;
    Workspace& m_workspace;
    const debug::RunInfo& m_info;
    const debug::Frame& m_frame;
    int m_agent;
    double m_radius;
    std::vector<Label> m_labels;
};

} // namespace

double markerRadius(const Camera& camera) {
    return std::clamp(camera.scale * 0.45, 5.0, 14.0);
}

void paintArena(QPainter& painter, const Camera& camera, Workspace& workspace) {
    ArenaPainter(painter, camera, workspace).paint();
}

} // namespace nerve::ui
