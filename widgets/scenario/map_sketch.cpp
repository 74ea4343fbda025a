#include "widgets/scenario/map_sketch.h"

#include "core/base/text.h"
#include "widgets/arena/arena_painter.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QPainter>
#include <QtMath>

#include <algorithm>

namespace nerve::ui {
namespace {

using Kind = Handle::Kind;

QPointF directionOf(double degrees) {
    return {std::cos(qDegreesToRadians(degrees)), std::sin(qDegreesToRadians(degrees))};
}

QPointF whereIs(const FactPoint& point) {
    return {point.x, point.y};
}

QRectF boxOf(const Camera& camera, const MapThing& thing) {
    return {camera.toScreen(centreOf(thing.at) - QPointF(0.5, 0.5)), QSizeF(thing.size.x, thing.size.y) * camera.scale};
}

debug::RunInfo mapOf(const Project& project, const Scenario& scenario) {
    const Terrain terrain(scenario);
    debug::RunInfo map{scenario.name, terrain.width(), terrain.height()};
    map.tileDistance = (scenario.distance.empty() ? project.distance : scenario.distance) == "tile";
    for (const std::string& row : terrain.rows) {
        for (const char tile : row) {
            map.walls.push_back(static_cast<Ground>(tile) == Ground::wall);
            map.gaps.push_back(static_cast<Ground>(tile) == Ground::water);
            map.shadows.push_back(static_cast<Ground>(tile) == Ground::shadow);
        }
    }
    return map;
}

Figure figureOf(const Project& project, const Project& resolved, const Placement& placed, bool isItem) {
    const nerve::Kind* kind = findNamed(resolved.kinds, placed.kind);
    const auto is = [&](const char* fact) {
        const Json* own = placed.facts.find(fact);
        return own ? own->asBool() : kind && kind->facts[fact].asBool();
    };
    Figure figure{.name = toQt(placed.name),
                  .shape = is("tank")     ? Figure::Shape::tank
                           : is("closet") ? Figure::Shape::closet
                           : isItem       ? Figure::Shape::item
                                          : Figure::Shape::agent,
                  .team = indexOfNamed(project.teams, placed.team)};
    if (figure.shape == Figure::Shape::agent)
        figure.facing = directionOf(placed.facing);
    if (placed.enters > 0) {
        figure.certainty = Certainty::assumed;
        figure.name = MapSketch::tr("%1, at %2").arg(figure.name, QString::number(placed.enters));
    }
    return figure;
}

QString describeGiver(const ConeValue& value) {
    using Giver = ConeValue::Giver;
    if (value.source == ConeValue::Source::formula)
        return MapSketch::tr("It is given by the formula %1; change that on the page of brain %2.")
            .arg(toQt(quote(value.text)), toQt(value.owner));
    if (value.source == ConeValue::Source::number)
        return MapSketch::tr("Dragging changes brain %1, for all who have it.").arg(toQt(value.owner));
    const QString what =
        (value.source == ConeValue::Source::fact ? MapSketch::tr("fact %1") : MapSketch::tr("parameter %1"))
            .arg(toQt(value.text));
    if (value.giver == Giver::agent)
        return MapSketch::tr("Dragging changes this agent's own %1.").arg(what);
    const QString whom = value.giver == Giver::kind       ? MapSketch::tr("kind %1").arg(toQt(value.owner))
                         : value.giver == Giver::scenario ? MapSketch::tr("this scenario")
                                                          : MapSketch::tr("the whole project");
    return MapSketch::tr("Dragging changes the %1 for %2; with Shift, for this agent alone.").arg(what, whom);
}

// How far a ray gets before it leaves the box.
double lengthWithin(const QRectF& box, QPointF from, QPointF direction) {
    const auto along = [](double least, double most, double start, double step) {
        return std::abs(step) < 1e-9 ? 1e9 : ((step > 0 ? most : least) - start) / step;
    };
    return std::min(along(box.left(), box.right(), from.x(), direction.x()),
                    along(box.top(), box.bottom(), from.y(), direction.y()));
}

void paintRoute(QPainter& painter, const Camera& camera, const MapSketch::Route& route) {
    const QColor colour = withAlpha(teamColour(route.team), route.isSelected ? 230 : 80);
    const FactPoint* stop = nullptr;
    for (const FactPoint& point : route.points) {
        const bool follows = stop && stop->fact == point.fact;
        if (!point.isStop && !route.isSelected)
            continue;
        const QPointF to = camera.toScreen(whereIs(point));
        painter.setPen(QPen(colour, route.isSelected ? 1.5 : 1, point.isStop && follows ? Qt::SolidLine : Qt::DotLine));
        painter.drawLine(camera.toScreen(follows ? whereIs(*stop) : route.start), to);
        painter.setBrush(colour);
        painter.drawEllipse(to, 1.5, 1.5);
        if (point.isStop)
            stop = &point;
    }
}

} // namespace

MapSketch sketchMap(const Project& project, const Project& resolved, const Scenario& scenario, const Place& selection,
                    const Diagnostics& problems, const std::vector<debug::ConeView>& measured) {
    MapSketch sketch{mapOf(project, scenario), {}, thingsOf(scenario)};
    const int width = sketch.map.width;
    const int height = sketch.map.height;
    const auto isAbout = [](const Place& place, const MapThing& thing) {
        return place.partId == thing.place.partId && place.part == thing.place.part && place.item == thing.place.item &&
               place.section == thing.place.section;
    };
    for (int i = 0; i < std::ssize(sketch.things); ++i) {
        MapThing& thing = sketch.things[i];
        thing.at = {std::clamp(thing.at.x, -1, width), std::clamp(thing.at.y, -1, height)};
        thing.size = {std::clamp(thing.size.x, 1, width + 1 - thing.at.x),
                      std::clamp(thing.size.y, 1, height + 1 - thing.at.y)};
        if (sketch.selected < 0 && isAbout(selection, thing))
            sketch.selected = i;
        if (std::any_of(problems.list().begin(), problems.list().end(), [&](const Diagnostic& problem) {
                return problem.severity == Severity::error && isAbout(problem.place, thing);
            }))
            sketch.faulty.push_back(thing);

        const std::string& part = thing.place.part;
        const QPointF centre = centreOf(thing.at);
        if (part == timedEventPart) {
            const int tick = scenario.timeline[std::stoi(thing.place.partId) - 1].tick;
            sketch.scene.stimuli.push_back({.name = MapSketch::tr("sound, at %1").arg(tick), .position = centre});
        } else if (part == "trap" || part == "hazard") {
            sketch.scene.hazards.push_back({part == "trap" ? debug::HazardKind::trap : debug::HazardKind::area,
                                            thing.place.partId,
                                            {centre.x(), centre.y()},
                                            {static_cast<double>(thing.size.x), static_cast<double>(thing.size.y)}});
        } else {
            const Placement& placed = part == "agent" ? scenario.agents[i] : scenario.items[i - scenario.agents.size()];
            Figure& figure = sketch.scene.figures.emplace_back(figureOf(project, resolved, placed, part == "item"));
            figure.entity = i;
            figure.position = centre;
            MapSketch::Route route{centre, figure.team, sketch.selected == i, pointsOf(project, resolved, placed)};
            for (FactPoint& point : route.points) {
                point.x = std::clamp<double>(point.x, -1, width);
                point.y = std::clamp<double>(point.y, -1, height);
            }
            if (route.isSelected) {
                sketch.scene.agent = i;
                sketch.points = route.points;
            }
            if (!route.points.empty())
                sketch.routes.push_back(std::move(route));
        }
    }
    const Figure* self = sketch.scene.find(sketch.scene.agent);
    if (self && !self->facing.isNull())
        sketch.cones = conesOf(project, resolved, selection);
    for (std::size_t i = 0; i < sketch.cones.size(); ++i) {
        const ConeValues& cone = sketch.cones[i];
        const debug::ConeView known = i < measured.size() ? measured[i] : debug::ConeView{0, 45, 1};
        sketch.scene.cones.push_back({std::clamp(cone.range.value.value_or(known.range), 0.0, 1e6),
                                      std::clamp(cone.halfAngle.value.value_or(known.halfAngle), 0.0, 180.0),
                                      cone.dwell.value.value_or(known.dwell)});
    }
    return sketch;
}

const MapThing* MapSketch::thingAt(const Camera& camera, QPointF tile) const {
    const QPointF pixel = camera.toScreen(tile);
    const MapThing* best = nullptr;
    double least = 0;
    for (const MapThing& thing : things) {
        const QRectF box = boxOf(camera, thing);
        const bool isArea = thing.place.part == "hazard";
        const double distance = QLineF(pixel, box.center()).length();
        if (!box.contains(pixel) && (isArea || distance > markerRadius(camera)))
            continue;
        const double cost = (isArea ? 1000 : distance) - (&thing == selectedThing() ? 0.5 : 0);
        if (!best || cost < least) {
            best = &thing;
            least = cost;
        }
    }
    return best;
}

double MapSketch::distanceTo(QPointF tile) const {
    const QPointF way = tile - centreOf(things[selected].at);
    return map.tileDistance ? std::max(std::abs(way.x()), std::abs(way.y())) : std::hypot(way.x(), way.y());
}

std::vector<Handle> MapSketch::handles(const Camera& camera) const {
    std::vector<Handle> all{{Kind::mapCorner, camera.toScreen({map.width - 0.5, map.height - 0.5})}};
    if (selected >= 0 && things[selected].place.part == "hazard")
        all.push_back({Kind::hazardCorner, boxOf(camera, things[selected]).bottomRight()});
    for (std::size_t i = 0; i < points.size(); ++i)
        all.push_back({Kind::point, camera.toScreen(whereIs(points[i])), i});
    const Figure* self = scene.find(scene.agent);
    if (!self || self->facing.isNull())
        return all;
    const QPointF eye = camera.toScreen(self->position);
    const double turning = markerRadius(camera) + 11;
    all.push_back({Kind::turn, eye + self->facing * turning});
    const double facing = qRadiansToDegrees(std::atan2(self->facing.y(), self->facing.x()));
    for (std::size_t i = 0; i < cones.size(); ++i) {
        // One that would be out of view waits at the view's edge, and none hides another.
        const auto add = [&](Kind kind, double degrees, const ConeValue& value) {
            const QPointF direction = directionOf(degrees);
            const double wanted = scene.cones[i].range / distanceTo(self->position + direction) * camera.scale;
            const double room = lengthWithin(QRectF({}, camera.view).adjusted(9, 9, -9, -9), eye, direction);
            double length = std::max(std::min(wanted, room), turning + 12);
            const auto isTaken = [&](const Handle& other) {
                return QLineF(other.pixel, eye + direction * length).length() < 11;
            };
            for (const double step = length > 4 * turning ? -12 : 12; std::any_of(all.begin(), all.end(), isTaken);)
                length += step;
            all.push_back({kind, eye + direction * length, i, value.source == ConeValue::Source::formula});
        };
        add(Kind::range, facing, cones[i].range);
        add(Kind::angle, facing + scene.cones[i].halfAngle, cones[i].halfAngle);
    }
    return all;
}

QString MapSketch::describe(const Handle& handle) const {
    const auto ofCone = [&](const QString& text, double number, const ConeValue& value) {
        return text.arg(QString::number(handle.index + 1), shortNumber(number), describeGiver(value));
    };
    switch (handle.kind) {
    case Kind::turn:
        return tr("Drag to turn it in steps of 15°, or freely with Shift. The keys are [ and ].");
    case Kind::range:
        return ofCone(tr("Cone %1 reaches %2. %3"), scene.cones[handle.index].range, cones[handle.index].range);
    case Kind::angle:
        return ofCone(tr("Cone %1 opens %2° to each side. %3"), scene.cones[handle.index].halfAngle,
                      cones[handle.index].halfAngle);
    case Kind::point: {
        const FactPoint& point = points[handle.index];
        const QString name =
            point.row < 0 ? toQt(point.fact)
                          : tr("%1 %2, %3").arg(toQt(point.fact), QString::number(point.row + 1), toQt(point.field));
        return tr("%1: drag it, or click it and press Delete.").arg(name);
    }
    case Kind::hazardCorner:
        return tr("Drag to resize the hazard.");
    case Kind::mapCorner:
        break;
    }
    return tr("The map has %1 × %2 tiles. Drag to resize it.").arg(map.width).arg(map.height);
}

void paintSketch(QPainter& painter, const Camera& camera, const MapSketch& sketch) {
    paintArena(painter, camera, sketch.map, sketch.scene);
    for (const MapSketch::Route& route : sketch.routes)
        paintRoute(painter, camera, route);
    const auto frame = [&](const MapThing& thing, const QColor& colour, double margin) {
        const QRectF box = boxOf(camera, thing) | squareAround(boxOf(camera, thing).center(), markerRadius(camera));
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(box.adjusted(-margin, -margin, margin, margin), 4, 4);
    };
    for (const MapThing& thing : sketch.faulty)
        frame(thing, colours().failure, 4);
    if (const MapThing* thing = sketch.selectedThing())
        frame(*thing, colours().accent, 1.5);
}

void paintHandle(QPainter& painter, const MapSketch& sketch, const Handle& handle, bool isActive) {
    const QColor colour = handle.isFixed ? colours().muted : colours().accent;
    const QPointF at = handle.pixel;
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(isActive && !handle.isFixed ? colour : colours().canvas);
    const auto write = [&](const QString& text) {
        painter.setFont(textFont(10, QFont::DemiBold));
        painter.setPen(isActive && !handle.isFixed ? colours().onAccent : colours().text);
        painter.drawText(squareAround(at, 9), Qt::AlignCenter, text);
    };
    if (handle.isFixed) {
        painter.drawEllipse(at, 6.5, 6.5);
        write(QStringLiteral("ƒ"));
    } else if (handle.kind == Kind::point) {
        const FactPoint& point = sketch.points[handle.index];
        painter.drawEllipse(at, point.isStop ? 7.5 : 4.5, point.isStop ? 7.5 : 4.5);
        if (point.isStop)
            return write(QString::number(point.row + 1));
        painter.setFont(textFont(11));
        painter.setPen(colours().muted);
        painter.drawText(at + QPointF(8, -5), toQt(point.row < 0 ? point.fact : point.field));
    } else if (handle.kind == Kind::turn) {
        painter.drawEllipse(at, 4, 4);
    } else if (handle.kind == Kind::angle) {
        painter.drawPolygon(QPolygonF{at + QPointF(6, 0), at + QPointF(0, 6), at - QPointF(6, 0), at - QPointF(0, 6)});
    } else {
        painter.drawRect(squareAround(at, 4));
    }
}

} // namespace nerve::ui
