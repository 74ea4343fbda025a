#include "widgets/arena/arena_legend.h"

#include "widgets/arena/arena_painter.h"
#include "widgets/theme/theme.h"

#include <QPainter>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr int margin = 8;
constexpr int rowHeight = 16;
constexpr int signWidth = 18;

void paintSample(QPainter& painter, Mark mark, QPointF centre) {
    Figure figure;
    switch (mark) {
    case Mark::item:
    case Mark::tank:
        figure.shape = mark == Mark::item ? Figure::Shape::item : Figure::Shape::tank;
        figure.energy = 0.6;
        break;
    case Mark::hidden:
        paintFigure(painter, {.shape = Figure::Shape::closet}, centre, 5);
        figure.team = 0;
        figure.hidden = true;
        break;
    case Mark::closet:
        figure.shape = Figure::Shape::closet;
        break;
    case Mark::played:
        paintFigure(painter, {.isPlayed = true}, centre, 2.5);
        return;
    case Mark::dead:
        figure.alive = false;
        break;
    case Mark::acknowledged:
        break;
    case Mark::twin:
        painter.setOpacity(twinOpacity);
        paintFigure(painter, {.team = 0}, centre, 4.5);
        return painter.setOpacity(1);
    case Mark::assumed:
    case Mark::orphaned:
    case Mark::ghost:
        figure.certainty = mark == Mark::assumed ? Certainty::assumed : Certainty::orphaned;
        break;
    case Mark::unacknowledged:
        paintFigure(painter, {.certainty = Certainty::unacknowledged}, centre, 5.5);
        return;
    case Mark::suspicion:
        return paintMeter(painter, QRectF(centre - QPointF(6, 2.5), QSizeF(12, 5)), 0.6);
    case Mark::place:
        for (const int step : {0, 1, 2})
            paintPlace(painter, {{.passed = true}, {}, step / 2.0}, centre + QPointF(4.6 * (step - 1), 0), 2.2);
        return;
    case Mark::bestPlace:
        return paintPlace(painter, {{.passed = true, .isBest = true}}, centre, 2.2);
    case Mark::rejectedPlace:
        return paintPlace(painter, {{.rejectedBy = "a filter"}}, centre, 4);
    case Mark::waitingPlace:
        return paintPlace(painter, {{.waiting = true}}, centre, 3);
    case Mark::claim:
        paintStake(painter, centre + QPointF(-2, 5), 5, colours().muted);
        return;
    case Mark::health:
    case Mark::energy:
        return painter.fillRect(QRectF(centre - QPointF(6, 1), QSizeF(12, 2.5)),
                                mark == Mark::health ? colours().success : colours().energy);
    case Mark::glimpsed:
    case Mark::heard:
    case Mark::told:
    case Mark::target:
    case Mark::stimulus:
    case Mark::member:
    case Mark::trap:
    case Mark::arrival:
        return paintSign(painter, mark, centre, 5);
    case Mark::cone:
    case Mark::dwellCone:
    case Mark::range:
    case Mark::sound:
    case Mark::call:
    case Mark::shadow:
    case Mark::water:
    case Mark::hazard:
    case Mark::fire:
        painter.setPen(mark == Mark::shadow ? QPen(colours().line) : penOf(mark));
        painter.setBrush(brushOf(mark));
        if (mark == Mark::cone || mark == Mark::dwellCone)
            return painter.drawPie(squareAround(centre - QPointF(6, 0), 12), -30 * 16, 60 * 16);
        if (brushOf(mark) == Qt::NoBrush)
            return painter.drawEllipse(centre, 5, 5);
        return painter.drawRect(squareAround(centre, 5));
    default:
        return paintLink(painter, mark, {centre - QPointF(6, 0), centre + QPointF(6, 0)});
    }
    paintFigure(painter, figure, centre, 4.5);
}

} // namespace

QString ArenaLegend::caption(Mark mark) {
    const std::map<Mark, QString> captions{{Mark::item, tr("item")},
                                           {Mark::tank, tr("tank")},
                                           {Mark::dead, tr("dead")},
                                           {Mark::health, tr("health")},
                                           {Mark::energy, tr("energy")},
                                           {Mark::acknowledged, tr("acknowledged")},
                                           {Mark::assumed, tr("assumed")},
                                           {Mark::orphaned, tr("orphaned")},
                                           {Mark::glimpsed, tr("glimpsed")},
                                           {Mark::heard, tr("heard")},
                                           {Mark::told, tr("told")},
                                           {Mark::target, tr("target")},
                                           {Mark::ghost, tr("believed")},
                                           {Mark::twin, tr("other run")},
                                           {Mark::cone, tr("sight")},
                                           {Mark::dwellCone, tr("dwell")},
                                           {Mark::range, tr("range")},
                                           {Mark::path, tr("path")},
                                           {Mark::aim, tr("aim")},
                                           {Mark::trail, tr("trail")},
                                           {Mark::leader, tr("leader")},
                                           {Mark::water, tr("water")},
                                           {Mark::hazard, tr("hazard")},
                                           {Mark::fire, tr("fire")},
                                           {Mark::trap, tr("trap")},
                                           {Mark::sound, tr("sound")},
                                           {Mark::call, tr("call")},
                                           {Mark::shot, tr("hit")},
                                           {Mark::drain, tr("drain")},
                                           {Mark::repair, tr("repair")},
                                           {Mark::gift, tr("gift")},
                                           {Mark::hack, tr("hack")},
                                           {Mark::closet, tr("closet")},
                                           {Mark::hidden, tr("hidden")},
                                           {Mark::played, tr("played")},
                                           {Mark::suspicion, tr("suspicion")},
                                           {Mark::member, tr("member")},
                                           {Mark::unacknowledged, tr("unacknowledged")},
                                           {Mark::stimulus, tr("stimulus")},
                                           {Mark::place, tr("score, low to high")},
                                           {Mark::bestPlace, tr("best")},
                                           {Mark::rejectedPlace, tr("rejected")},
                                           {Mark::waitingPlace, tr("waiting")},
                                           {Mark::claim, tr("claimed")},
                                           {Mark::shadow, tr("shadow")},
                                           {Mark::arrival, tr("comes or goes")}};
    return captions.at(mark);
}

void ArenaLegend::add(const ArenaScene& scene, const debug::RunInfo& map) {
    const auto note = [this](bool shows, Mark mark) {
        if (shows)
            m_marks.insert(mark);
    };
    for (const Figure& figure : scene.figures) {
        if (figure.team >= 0)
            m_teams[figure.team] = scene.teams[figure.team];
        const bool isSelf = figure.entity == scene.agent;
        note(figure.shape == Figure::Shape::item, Mark::item);
        note(figure.shape == Figure::Shape::tank, Mark::tank);
        note(figure.shape == Figure::Shape::closet, Mark::closet);
        note(figure.hidden, Mark::hidden);
        note(figure.isPlayed, Mark::played);
        note(!figure.alive, Mark::dead);
        // One bar needs no explaining, but two do.
        note(figure.energy && figure.health, Mark::health);
        note(figure.energy.has_value(), Mark::energy);
        note(figure.suspicion.has_value(), Mark::suspicion);
        note(figure.isMember, Mark::member);
        note(figure.certainty == Certainty::unacknowledged, Mark::unacknowledged);
        note(figure.glimpsed, Mark::glimpsed);
        note(figure.heard, Mark::heard);
        note(figure.told, Mark::told);
        note(!figure.role.isEmpty(), Mark::target);
        note(isSelf && !figure.path.empty(), Mark::path);
        note(isSelf && scene.find(figure.target), Mark::aim);
        note(!figure.trail.empty(), Mark::trail);
        note(scene.find(figure.leader) != nullptr, Mark::leader);
    }
    for (const Mark mark : {Mark::acknowledged, Mark::assumed, Mark::orphaned})
        note(scene.isBelief, mark);
    note(!scene.ghosts.empty(), Mark::ghost);
    note(!scene.twins.empty(), Mark::twin);
    for (const Figure& ghost : scene.ghosts)
        note(ghost.certainty == Certainty::unacknowledged, Mark::unacknowledged);
    for (const PlaceMark& mark : scene.places) {
        note(mark.place.passed, Mark::place);
        note(mark.place.isBest, Mark::bestPlace);
        note(!mark.place.rejectedBy.empty(), Mark::rejectedPlace);
        note(!mark.place.passed && mark.place.rejectedBy.empty(), Mark::waitingPlace);
    }
    note(!scene.stimuli.empty(), Mark::stimulus);
    note(!scene.stakes.empty(), Mark::claim);
    note(std::find(map.shadows.begin(), map.shadows.end(), true) != map.shadows.end(), Mark::shadow);
    note(scene.weaponRange > 0, Mark::range);
    note(std::find(map.gaps.begin(), map.gaps.end(), true) != map.gaps.end(), Mark::water);
    for (const debug::ConeView& cone : scene.cones)
        m_marks.insert(markOf(cone));
    for (const debug::HazardView& hazard : scene.hazards)
        m_marks.insert(markOf(hazard));
    for (const sim::Event& event : scene.events)
        if (const std::optional<Mark> mark = markOf(event))
            m_marks.insert(*mark);
}

QStringList ArenaLegend::captions() const {
    QStringList all;
    for (const auto& team : m_teams)
        all << QFontMetrics(textFont(11)).elidedText(team.second, Qt::ElideRight, 100);
    for (const Mark mark : m_marks)
        all << caption(mark);
    return all;
}

std::vector<QRect> ArenaLegend::layOut(int width) const {
    const QFontMetrics metrics(textFont(11));
    std::vector<QRect> boxes;
    QPoint next(margin, 4);
    for (const QString& text : captions()) {
        const int needed = signWidth + metrics.horizontalAdvance(text) + 2;
        if (next.x() > margin && next.x() + needed > width - margin / 2)
            next = {margin, next.y() + rowHeight};
        boxes.emplace_back(next, QSize(needed, rowHeight));
        next.rx() += needed + 5;
    }
    return boxes;
}

int ArenaLegend::heightFor(int width) const {
    const std::vector<QRect> boxes = layOut(width);
    return boxes.empty() ? 0 : boxes.back().bottom() + 4;
}

void ArenaLegend::paint(QPainter& painter, const QRect& box) const {
    const std::vector<QRect> boxes = layOut(box.width());
    const QStringList texts = captions();
    painter.setFont(textFont(11));
    int index = 0;
    const auto next = [&] {
        const QRect entry = boxes[index].translated(box.topLeft());
        painter.setPen(colours().muted);
        painter.drawText(entry.adjusted(signWidth, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, texts[index++]);
        return QPointF(entry.left() + 7, entry.top() + rowHeight / 2.0);
    };
    for (const auto& team : m_teams)
        paintFigure(painter, {.team = team.first}, next(), 4.5);
    for (const Mark mark : m_marks)
        paintSample(painter, mark, next());
}

} // namespace nerve::ui
