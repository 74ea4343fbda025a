// What the arena shows at one tick, as plain values: the truth, or only what the selected agent believes.
// Painting, hit-testing and framing all go by the scene, so that none of them can give away more than it holds.
#pragma once

#include "core/debug/recording.h"

#include <QCoreApplication>
#include <QRectF>

namespace nerve::ui {

class Workspace;

enum class Certainty { actual, acknowledged, assumed, orphaned };

// An entity, or what the agent believes of one.
struct Figure {
    enum class Shape { agent, item, tank };

    int entity = -1;
    QString name;
    Shape shape = Shape::agent;
    QPointF position; // in tiles
    QPointF facing;   // null if it is not known
    int team = -1;    // an index into ArenaScene::teams
    bool alive = true;
    std::optional<double> health; // shares of the maximum
    std::optional<double> energy;
    Certainty certainty = Certainty::actual;
    bool glimpsed = false;
    bool heard = false;
    bool told = false;
    QString role; // which of the agent's targets it is, if any
    int leader = -1;
    int target = -1;
    std::vector<debug::Point> path;
    std::vector<debug::Point> trail;
    QStringList facts; // in words, for its tool tip
};

struct ArenaScene {
    Q_DECLARE_TR_FUNCTIONS(ArenaScene)
public:
    bool isBelief = false;
    int agent = -1;
    int subject = -1;
    QStringList teams;
    std::vector<Figure> figures; // by entity
    std::vector<Figure> ghosts;  // beside the truth: the agent's props that it does not see now
    std::vector<debug::HazardView> hazards;
    std::vector<sim::Event> events;
    std::vector<debug::ConeView> cones; // of the agent
    double weaponRange = 0;
    // The tiles around the agent and the living that it knows of; while it knows no enemy, also things and all agents.
    QRectF action;

    // Null for one that does not show.
    const Figure* find(int entity) const;
};

ArenaScene arenaScene(Workspace& workspace, bool belief);

} // namespace nerve::ui
