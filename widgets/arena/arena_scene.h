// What the arena shows at one tick, as plain values: the truth, or only what the selected agent believes.
// Painting, hit-testing and framing all go by the scene, so that none of them can give away more than it holds.
#pragma once

#include "core/debug/recording.h"
#include "widgets/arena/arena_places.h"

#include <QCoreApplication>
#include <QRectF>

namespace nerve::ui {

class Workspace;

enum class Certainty { actual, acknowledged, assumed, orphaned, unacknowledged };

// An entity, or what the agent believes of one.
struct Figure {
    enum class Shape { agent, item, tank, closet };

    int entity = -1;
    QString name;
    Shape shape = Shape::agent;
    QPointF position; // in tiles
    QPointF facing;   // null if it is not known
    int team = -1;    // an index into ArenaScene::teams
    bool alive = true;
    std::optional<double> health; // shares of the maximum
    std::optional<double> energy;
    std::optional<double> suspicion; // from 0 to 1
    Certainty certainty = Certainty::actual;
    bool glimpsed = false;
    bool heard = false;
    bool told = false;
    bool hidden = false; // in a closet
    bool isPlayed = false;
    bool isMember = false; // of the selected squad
    QString role;          // which of the agent's targets it is, if any
    int leader = -1;
    int target = -1;
    std::vector<debug::Point> path;
    std::vector<debug::Point> trail;
    QStringList facts; // in words, for its tool tip
};

// A claim whose key is a place.
struct Stake {
    QPointF position;
    QString name;
    int holder = -1;
    QString holderName;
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
    std::vector<Figure> twins;   // in the other run of a comparison, those who are elsewhere or otherwise
    std::vector<debug::HazardView> hazards;
    std::vector<sim::Event> events;
    std::vector<debug::ConeView> cones; // of the agent
    std::vector<Figure> stimuli;        // the agent's; they have no entity
    QString search;                     // the assessment whose places show
    std::vector<PlaceMark> places;
    QString subjectName; // it may be a place or a stimulus
    std::vector<Stake> stakes;
    double weaponRange = 0;
    // The tiles around the agent and the living that it knows of; while it knows no enemy, also things and all agents.
    QRectF action;

    // Null for one that does not show.
    const Figure* find(int entity) const;
};

// If the agent has no assessment of places called `search`, it shows the one in use.
ArenaScene arenaScene(Workspace& workspace, bool belief, const std::string& search);

} // namespace nerve::ui
