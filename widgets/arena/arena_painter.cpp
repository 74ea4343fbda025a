#include "widgets/arena/arena_painter.h"

#include "widgets/arena/arena_labels.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QPainter>

#include <algorithm>
#include <set>

namespace nerve::ui {
namespace {

using Rank = ArenaLabel::Rank;

class ArenaPainter {
public:
    ArenaPainter(QPainter& painter, const Camera& camera, const debug::RunInfo& map, const ArenaScene& scene)
        : m_painter(painter), m_camera(camera), m_map(map), m_scene(scene), m_self(scene.find(scene.agent)),
          m_radius(markerRadius(camera)) {}

    void paint() {
        m_painter.save();
        paintFloor();
        m_painter.setClipRect(at(QRectF(-0.5, -0.5, m_map.width, m_map.height)), Qt::IntersectClip);
        paintTiles(m_map.shadows, brushOf(Mark::shadow).color());
        paintTiles(m_map.gaps, colours().water);
        if (m_self)
            paintSenses();
        paintTiles(m_map.walls, colours().wall);
        for (const debug::HazardView& hazard : m_scene.hazards)
            paintHazard(hazard);
        paintSounds();
        m_painter.restore();
        paintPlaces();
        for (const Figure& figure : m_scene.figures)
            paintIntent(figure);
        for (const sim::Event& event : m_scene.events)
            paintShot(event);
        for (const Figure& ghost : m_scene.ghosts)
            paintGhost(ghost);
        for (const Figure& twin : m_scene.twins)
            paintTwin(twin);
        // The dead and things lie under the living, and the selected agent is on top.
        for (const bool standing : {false, true})
            for (const Figure& figure : m_scene.figures)
                if ((figure.alive && figure.shape == Figure::Shape::agent) == standing && &figure != m_self)
                    paintOne(figure);
        if (m_self)
            paintOne(*m_self);
        paintStakes();
        for (const sim::Event& event : m_scene.events)
            paintDeed(event);
        const QRectF view({}, m_camera.view);
        paintLabels(m_painter, std::move(m_labels), std::move(m_markers), view,
                    m_self ? at(m_self->position) : view.center());
    }

private:
    QPointF at(QPointF tile) const { return m_camera.toScreen(tile); }
    QPointF at(Tile tile) const { return at(QPointF(tile.x, tile.y)); }
    QRectF at(const QRectF& tiles) const { return {at(tiles.topLeft()), tiles.size() * m_camera.scale}; }
    void use(const QPen& pen, const QBrush& brush = Qt::NoBrush) {
        m_painter.setPen(pen);
        m_painter.setBrush(brush);
    }

    // Outlines all within a distance, by the scenario's measure.
    void drawReach(QPointF centre, double tiles) {
        // A ring that passes outside the map would only be slow to draw.
        if (!(tiles > 0) || tiles > m_map.width + m_map.height)
            return;
        const QRectF box = squareAround(centre, tiles * m_camera.scale);
        if (m_map.tileDistance)
            m_painter.drawRect(box);
        else
            m_painter.drawEllipse(box);
    }

    QRect visibleTiles() const {
        const QRectF seen(m_camera.toTile({}), m_camera.view / m_camera.scale);
        return seen.toAlignedRect().adjusted(-1, -1, 1, 1) & QRect(0, 0, m_map.width, m_map.height);
    }

    void paintFloor() {
        use(QPen(colours().line), colours().canvas);
        m_painter.drawRect(at(QRectF(-0.5, -0.5, m_map.width, m_map.height)));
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

    void paintTiles(const std::vector<bool>& filled, const QColor& colour) {
        const QRect tiles = visibleTiles();
        // Without smoothing, neighbouring tiles join without a seam. One that lets the floor through must not overlap.
        const double overlap = colour.alpha() == 255 ? 0.1 : 0;
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        for (int y = tiles.top(); y <= tiles.bottom(); ++y) {
            // A run at a time, as a large map has tens of thousands.
            for (int x = tiles.left(); x <= tiles.right(); ++x) {
                const int first = x;
                while (x <= tiles.right() && filled[y * m_map.width + x])
                    ++x;
                if (x > first)
                    m_painter.fillRect(
                        at(QRectF(first - 0.5, y - 0.5, x - first, 1)).adjusted(-overlap, -overlap, overlap, overlap),
                        colour);
            }
        }
        m_painter.setRenderHint(QPainter::Antialiasing);
    }

    void paintSenses() {
        for (const debug::ConeView& cone : m_scene.cones) {
            QPolygonF outline = coneOutline(m_map, m_self->position, m_self->facing, cone);
            for (QPointF& point : outline)
                point = at(point);
            use(penOf(markOf(cone)), brushOf(markOf(cone)));
            m_painter.drawPolygon(outline);
        }
        use(penOf(Mark::range));
        drawReach(at(m_self->position), m_scene.weaponRange);
    }

    void paintHazard(const debug::HazardView& hazard) {
        const QRectF box = at(areaOf(hazard));
        if (markOf(hazard) != Mark::trap) {
            use(penOf(markOf(hazard)), brushOf(markOf(hazard)));
            m_painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
            if (hazard.kind == debug::HazardKind::area)
                m_labels.push_back({box, toQt(hazard.name), Rank::thing, colours().hazard});
            return;
        }
        m_painter.setOpacity(hazard.kind == debug::HazardKind::trap ? 1 : 0.35);
        paintSign(m_painter, Mark::trap, box.center(), m_radius);
        m_painter.setOpacity(1);
        if (hazard.kind == debug::HazardKind::trap)
            m_labels.push_back({m_markers.emplace_back(squareAround(box.center(), m_radius)), toQt(hazard.name),
                                Rank::thing, colours().muted});
    }

    void paintPlaces() {
        const double radius = std::max(2.2, m_radius * 0.42);
        const QRectF view = QRectF({}, m_camera.view).adjusted(-20, -20, 20, 20);
        for (const PlaceMark& mark : m_scene.places) {
            const QPointF centre = at(toQt(mark.place.position));
            if (!view.contains(centre))
                continue;
            paintPlace(m_painter, mark, centre, radius);
            ringIfSubject(mark.name, centre);
            if (mark.place.isBest)
                m_labels.push_back({m_markers.emplace_back(squareAround(centre, 2 * radius + 2)),
                                    m_scene.search + ' ' + shortNumber(mark.place.score.value_or(0)), Rank::involved,
                                    scoreColour(1)});
        }
        for (const Figure& stimulus : m_scene.stimuli) {
            const QPointF centre = at(stimulus.position);
            paintSign(m_painter, Mark::stimulus, centre, m_radius);
            ringIfSubject(stimulus.name, centre);
            m_labels.push_back({m_markers.emplace_back(squareAround(centre, m_radius)), stimulus.name, Rank::thing,
                                colours().running});
        }
    }

    void ringIfSubject(const QString& name, QPointF centre) {
        use(QPen(colours().accent, 1.8));
        if (name == m_scene.subjectName)
            m_painter.drawEllipse(centre, m_radius + 3, m_radius + 3);
    }

    // One that its holder stands on needs no second name.
    void paintStakes() {
        const QRectF view = QRectF({}, m_camera.view).adjusted(-30, -30, 30, 30);
        for (const Stake& stake : m_scene.stakes) {
            if (!view.contains(at(stake.position)))
                continue;
            const QRectF room =
                paintStake(m_painter, at(stake.position), std::max(5.0, m_radius * 0.8), entityColour(stake.holder));
            if (const Figure* holder = m_scene.find(stake.holder);
                !holder || holder->position.toPoint() != stake.position.toPoint())
                m_labels.push_back({m_markers.emplace_back(room), stake.holderName + ": " + stake.name, Rank::thing,
                                    colours().muted, stake.holder});
        }
    }

    void paintSounds() {
        const auto count = [&](Mark mark) {
            return std::count_if(m_scene.events.begin(), m_scene.events.end(),
                                 [&](const sim::Event& event) { return markOf(event) == mark; });
        };
        for (const Mark mark : {Mark::sound, Mark::call}) {
            // Many rings at once would bury the picture, so the more there are, the fainter each is.
            const double opacity =
                std::clamp(3.0 / static_cast<double>(std::max<std::ptrdiff_t>(count(mark), 1)), 0.2, 1.0);
            std::set<std::string> named;
            for (const sim::Event& event : m_scene.events) {
                if (markOf(event) != mark)
                    continue;
                use(penOf(mark));
                m_painter.setOpacity(event.actor == m_scene.agent ? 1 : opacity);
                drawReach(at(event.from), event.amount);
                if (mark == Mark::call && (named.insert(event.thing).second || event.actor == m_scene.agent))
                    m_labels.push_back(
                        {squareAround(at(event.from), m_radius + 5),
                         ArenaScene::tr("“%1”").arg(event.kind == sim::EventKind::warning ? ArenaScene::tr("warning")
                                                                                          : toQt(event.thing)),
                         Rank::involved, colours().running});
            }
        }
        m_painter.setOpacity(1);
    }

    QPolygonF way(const std::vector<debug::Point>& points) const {
        QPolygonF line;
        for (const debug::Point& point : points)
            line << at(toQt(point));
        return line;
    }

    void paintIntent(const Figure& figure) {
        const QPointF centre = at(figure.position);
        const QColor faint = withAlpha(teamColour(figure.team), 55);
        use(penOf(Mark::trail));
        m_painter.drawPolyline(way(figure.trail) << centre);
        if (const Figure* leader = m_scene.find(figure.leader); leader && leader->alive)
            paintLink(m_painter, Mark::leader, {centre, at(leader->position)});
        if (&figure == m_self) {
            use(penOf(Mark::path));
            m_painter.drawPolyline(QPolygonF{centre} << way(figure.path));
        }
        if (const Figure* target = m_scene.find(figure.target)) {
            const bool isPeaceful = target->shape != Figure::Shape::agent || target->team == figure.team;
            use(&figure != m_self ? QPen(faint) : isPeaceful ? QPen(colours().muted) : penOf(Mark::aim));
            m_painter.drawLine(centre, at(target->position));
        }
    }

    void paintShot(const sim::Event& event) {
        if (event.kind == sim::EventKind::hit) {
            paintLink(m_painter, Mark::shot, {at(event.from), at(event.to)});
        } else if (event.kind == sim::EventKind::miss) {
            use(QPen(withAlpha(colours().text, 110), 1, Qt::DashLine));
            m_painter.drawLine(at(event.from), at(event.to));
        } else if (event.kind == sim::EventKind::thrown) {
            QPainterPath arc(at(event.from));
            arc.quadTo((at(event.from) + at(event.to)) / 2 - QPointF(0, 3 * m_camera.scale), at(event.to));
            use(QPen(colours().fire, 1.5, Qt::DotLine));
            m_painter.drawPath(arc);
            drawReach(at(event.to), event.amount);
        }
    }

    // These are between neighbours, so they go on top of the bodies.
    void paintDeed(const sim::Event& event) {
        const std::optional<Mark> mark = markOf(event);
        if (mark == Mark::arrival)
            return paintSign(m_painter, *mark, at(event.target >= 0 ? event.to : event.from), m_radius + 8);
        if (mark != Mark::drain && mark != Mark::gift && mark != Mark::repair && mark != Mark::hack)
            return;
        QLineF line(at(event.from), at(event.to));
        if (event.from == event.to)
            line.setP1(line.p2() + QPointF(0, 2 * m_radius + 8));
        if (mark == Mark::drain)
            line = {line.p2(), line.p1()};
        line.setLength(std::max(line.length() - m_radius * 0.7, 1.0));
        paintLink(m_painter, *mark, line);
    }

    void paintOne(const Figure& figure) {
        const QPointF centre = at(figure.position);
        const bool isSubject = figure.entity == m_scene.subject;
        const QRectF room = paintFigure(m_painter, figure, centre, m_radius).adjusted(-1, -1, 1, 1);
        if ((&figure == m_self && !figure.hidden) || isSubject)
            m_painter.strokePath(bodyShape(figure, centre, m_radius + (&figure == m_self ? 0.5 : 3)),
                                 QPen(&figure == m_self ? colours().text : colours().accent, 1.8));
        const bool isInvolved =
            isSubject || figure.isPlayed || !figure.role.isEmpty() || (m_self && m_self->target == figure.entity);
        // The dead would crowd out the living, and have their tool tip.
        if (!figure.alive && &figure != m_self && !isInvolved)
            return;
        const Rank rank = &figure == m_self                      ? Rank::selected
                          : isInvolved                           ? Rank::involved
                          : figure.shape == Figure::Shape::agent ? Rank::agent
                                                                 : Rank::thing;
        m_markers.push_back(room);
        // From afar, the names of closets would cover the map.
        if (figure.shape == Figure::Shape::closet && !isInvolved && m_camera.scale < 9)
            return;
        m_labels.push_back({room, figure.role.isEmpty() ? figure.name : figure.name + " · " + figure.role, rank,
                            !figure.role.isEmpty() ? colours().running
                            : rank == Rank::thing  ? colours().muted
                                                   : colours().text,
                            figure.entity});
    }

    // Only the selected agent's twin is named: more names would crowd out the real ones.
    void paintTwin(const Figure& twin) {
        m_painter.save();
        m_painter.setOpacity(twinOpacity);
        if (const Figure* own = m_scene.find(twin.entity)) {
            m_painter.setPen(QPen(teamColour(twin.team), 1, Qt::DotLine));
            m_painter.drawLine(at(own->position), at(twin.position));
        }
        const QRectF room = paintFigure(m_painter, {.position = twin.position, .team = twin.team, .alive = twin.alive},
                                        at(twin.position), m_radius);
        m_painter.restore();
        m_markers.push_back(room);
        if (m_self && m_self->entity == twin.entity)
            m_labels.push_back({room, '(' + twin.name + ')', Rank::thing, colours().muted, twin.entity});
    }

    // A belief that is right rings the entity itself; one that is wrong stands alone.

    void paintGhost(const Figure& ghost) {
        const Figure* actual = m_scene.find(ghost.entity);
        const bool isRight = actual && actual->position == ghost.position;
        const QPainterPath shape = bodyShape(ghost, at(ghost.position), m_radius + (isRight ? 3 : 0));
        m_painter.strokePath(shape, QPen(withAlpha(teamColour(ghost.team), 200), 1.2, Qt::DotLine));
        if (ghost.certainty == Certainty::unacknowledged)
            paintSign(m_painter, Mark::unacknowledged, at(ghost.position) - QPointF(isRight ? m_radius + 8 : 0, 0),
                      m_radius);
        if (!isRight)
            m_labels.push_back({m_markers.emplace_back(shape.boundingRect()), ghost.name + '?', Rank::thing,
                                colours().muted, ghost.entity});
    }

    QPainter& m_painter;
    const Camera& m_camera;
    const debug::RunInfo& m_map;
    const ArenaScene& m_scene;
    const Figure* m_self;
    double m_radius;
    std::vector<ArenaLabel> m_labels;
    std::vector<QRectF> m_markers;
};

} // namespace

Mark markOf(const debug::ConeView& cone) {
    return cone.dwell > 0 ? Mark::dwellCone : Mark::cone;
}

Mark markOf(const debug::HazardView& hazard) {
    return hazard.kind == debug::HazardKind::fire   ? Mark::fire
           : hazard.kind == debug::HazardKind::area ? Mark::hazard
                                                    : Mark::trap;
}

std::optional<Mark> markOf(const sim::Event& event) {
    using enum sim::EventKind;
    switch (event.kind) {
    case hit:
        return Mark::shot;
    case sound:
        return Mark::sound;
    case warning:
    case call:
        return Mark::call;
    case drain:
        return Mark::drain;
    case hack:
        return Mark::hack;
    case repair:
        return Mark::repair;
    case give:
        return Mark::gift;
    case spawn:
    case place:
    case despawn:
    case enter:
    case leave:
        return Mark::arrival;
    default:
        return std::nullopt;
    }
}

QRectF areaOf(const debug::HazardView& hazard) {
    return {hazard.position.x - 0.5, hazard.position.y - 0.5, hazard.size.x, hazard.size.y};
}

void paintArena(QPainter& painter, const Camera& camera, const debug::RunInfo& map, const ArenaScene& scene) {
    ArenaPainter(painter, camera, map, scene).paint();
}

} // namespace nerve::ui
