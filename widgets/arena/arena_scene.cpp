#include "widgets/arena/arena_scene.h"

#include "core/base/text.h"
#include "widgets/arena/arena_geometry.h"
#include "widgets/debugger/mind_panels.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

QRectF around(QPointF tile) {
    return {tile.x() - 1.5, tile.y() - 1.5, 3, 3};
}

class SceneBuilder {
public:
    SceneBuilder(Workspace& workspace, bool belief)
        : m_workspace(workspace), m_info(workspace.playhead().info()), m_frame(workspace.playhead().frame()) {
        m_scene.isBelief = belief;
        m_scene.agent = workspace.agent();
        m_scene.subject = workspace.subject();
        m_scene.subjectName = toQt(workspace.selection().subject());
        for (const Team& team : workspace.project().teams)
            m_scene.teams << toQt(team.name);
    }

    ArenaScene build(const std::string& search) {
        for (int i = 0; i < std::ssize(m_frame.entities); ++i)
            if (m_frame.entities[i].present && !isBodiless(i) && (!m_scene.isBelief || i == m_scene.agent))
                m_scene.figures.push_back(actual(i));
        if (!m_scene.isBelief) {
            m_scene.hazards = m_frame.hazards;
            if (m_workspace.playhead().hasBegun())
                m_scene.events = m_frame.events;
            // These happen nowhere.
            std::erase_if(m_scene.events,
                          [this](const sim::Event& event) { return isBodiless(event.actor) && event.target < 0; });
        }
        const debug::EntityView* self = m_scene.agent < 0 ? nullptr : &m_frame.entities[m_scene.agent];
        if (self && self->mind) {
            addMind(*self, *self->mind);
            addPlaces(*self->mind, search);
        } else {
            frameAgents();
        }
        addStakes(self);
        addTwins();
        return std::move(m_scene);
    }

private:
    bool isBodiless(int entity) const { return entity >= 0 && m_info.entities[entity].isBodiless(); }

    void addTeam(Figure& figure, const std::string& team) const {
        figure.team = static_cast<int>(m_scene.teams.indexOf(toQt(team)));
        if (figure.team >= 0)
            figure.facts << ArenaScene::tr("team %1").arg(toQt(team));
    }

    static void addLevels(Figure& figure, const debug::EntityView& view, std::optional<double> health,
                          std::optional<double> energy) {
        const auto share = [&](const QString& text, std::optional<double> value, double most) -> std::optional<double> {
            if (!value || most <= 0 || !figure.alive)
                return std::nullopt;
            figure.facts << text.arg(std::ceil(*value)).arg(std::ceil(most));
            return std::clamp(*value / most, 0.0, 1.0);
        };
        if (!figure.alive)
            figure.facts << ArenaScene::tr("dead");
        figure.health = share(ArenaScene::tr("health %1/%2"), health, view.maxHealth);
        figure.energy = share(ArenaScene::tr("energy %1/%2"), energy, view.maxEnergy);
    }

    Figure named(int entity) const {
        return {entity, m_workspace.entityName(entity),
                m_frame.entities[entity].isTank     ? Figure::Shape::tank
                : m_frame.entities[entity].isCloset ? Figure::Shape::closet
                : m_info.entities[entity].isItem    ? Figure::Shape::item
                                                    : Figure::Shape::agent};
    }

    Figure actual(int entity) const {
        const debug::EntityView& view = m_frame.entities[entity];
        Figure figure = named(entity);
        figure.position = toQt(view.position);
        figure.alive = view.alive;
        figure.hidden = view.alive && view.hidden;
        figure.isPlayed = view.alive && view.isPlayed;
        if (figure.hidden)
            figure.facts << ArenaScene::tr("hidden");
        if (figure.isPlayed)
            figure.facts << ArenaScene::tr("played");
        addLevels(figure, view, view.health, view.energy);
        if (view.alive && m_workspace.playhead().hasBegun()) {
            figure.target = view.target;
            figure.path = view.path;
            figure.trail = view.trail;
            if (!view.doing.empty())
                figure.facts << toQt(view.doing);
        }
        if (view.mind && view.mind->suspicion && m_workspace.playhead().hasBegun()) {
            figure.suspicion = std::clamp(*view.mind->suspicion, 0.0, 1.0);
            figure.facts << ArenaScene::tr("suspicion %1%").arg(std::floor(*figure.suspicion * 100));
        }
        addTeam(figure, view.team);
        if (view.alive && figure.shape == Figure::Shape::agent)
            figure.facing = toQt(view.facing);
        if (view.alive && view.leader >= 0) {
            figure.leader = view.leader;
            figure.facts << ArenaScene::tr("led by %1").arg(m_workspace.entityName(view.leader));
        }
        return figure;
    }

    Figure believed(const debug::PropView& prop) const {
        Figure figure = named(prop.entity);
        figure.position = toQt(prop.position);
        figure.alive = prop.alive;
        figure.certainty = prop.status == "acknowledged"     ? Certainty::acknowledged
                           : prop.status == "assumed"        ? Certainty::assumed
                           : prop.status == "unacknowledged" ? Certainty::unacknowledged
                                                             : Certainty::orphaned;
        figure.glimpsed = prop.glimpsed;
        figure.heard = prop.heard;
        figure.told = prop.told;
        figure.isMember = prop.isMember;
        figure.facts << ArenaScene::tr("%1 for %2 ticks").arg(toQt(prop.status)).arg(prop.statusTime) << howKnown(prop)
                     << toQt(prop.faction);
        addLevels(figure, m_frame.entities[prop.entity], prop.health, prop.energy);
        addTeam(figure, prop.team);
        return figure;
    }

    static Figure stimulus(const debug::PropView& prop) {
        return {.name = toQt(prop.stimulus),
                .position = toQt(prop.position),
                .facts = QStringList{ArenaScene::tr("a stimulus, noticed %1 ticks ago").arg(prop.statusTime)} +
                         howKnown(prop)};
    }

    // The last search that a node names which is at work at this tick, such as a For each that hands its places out.
    const debug::AssessmentTable* placesAtWork(const debug::Mind& mind) const {
        static const QRegularExpression betweenNames(R"(\W+)");
        const debug::AssessmentTable* found = nullptr;
        for (const debug::NodeVisit& visit : mind.visits) {
            const Graph* graph = findNamed(m_workspace.project().graphs, visit.graph);
            const Node* node = graph ? graph->find(visit.node) : nullptr;
            if (!node || (visit.result != debug::NodeResult::running && node->type != "find_places"))
                continue;
            for (const Json& setting : node->settings.items())
                for (const QString& name : toQt(settingText(setting)).split(betweenNames))
                    if (const auto* table = findNamed(mind.assessments, name.toStdString());
                        table && !table->places.empty())
                        found = table;
        }
        return found;
    }

    void addPlaces(const debug::Mind& mind, const std::string& search) {
        const debug::AssessmentTable* table = findNamed(mind.assessments, search);
        if (!table || !table->isOfPlaces)
            table = placesInUse(m_frame, m_scene.agent);
        if (!table)
            table = placesAtWork(mind);
        if (!table || !m_workspace.playhead().hasBegun())
            return;
        m_scene.search = toQt(table->name);
        m_scene.places = placeMarks(*table);
        // A ring may reach far off the map.
        const QRectF map(-2, -2, m_info.width + 3, m_info.height + 3);
        for (const PlaceMark& mark : m_scene.places)
            if (const QPointF position = toQt(mark.place.position); map.contains(position))
                m_scene.action |= around(position);
    }

    void addTwins() {
        const RunView* other = m_workspace.playhead().baseline();
        if (!other || m_scene.isBelief || other->frame.tick != m_frame.tick)
            return;
        for (int i = 0; i < std::ssize(other->frame.entities); ++i) {
            const debug::EntityView& view = other->frame.entities[i];
            const debug::EntityInfo& info = other->info.entities[i];
            const int entity =
                i < m_info.staged && i < std::ssize(m_info.entities) && m_info.entities[i].name == info.name
                    ? i
                    : indexOfNamed(m_info.entities, info.name);
            const Figure* own = m_scene.find(entity);
            if (!view.present || info.isItem || info.isBodiless() ||
                (own && own->position == toQt(view.position) && own->alive == view.alive))
                continue;
            Figure& twin = m_scene.twins.emplace_back(Figure{
                .entity = entity, .name = toQt(info.name), .position = toQt(view.position), .alive = view.alive});
            addLevels(twin, view, view.health, view.energy);
            if (view.alive && !view.doing.empty())
                twin.facts << toQt(view.doing);
            addTeam(twin, view.team);
            if (entity == m_scene.agent)
                m_scene.action |= around(twin.position);
        }
    }

    // An agent knows only of its own side's claims.
    void addStakes(const debug::EntityView* self) {
        for (const debug::ClaimView& claim : m_frame.claims)
            if (claim.place && m_workspace.playhead().hasBegun() &&
                (!m_scene.isBelief || (self && self->mind && m_frame.entities[claim.holder].team == self->team)))
                m_scene.stakes.push_back(
                    {toQt(*claim.place), toQt(claim.name), claim.holder, m_workspace.entityName(claim.holder)});
    }

    // The most salient enemy, friend and neutral; for a brain without these, whatever it calls a target.
    static std::map<int, QString> rolesOf(const debug::Mind& mind) {
        const std::map<std::string, QString> three{{"enemy", ArenaScene::tr("enemy target")},
                                                   {"friend", ArenaScene::tr("friend target")},
                                                   {"neutral", ArenaScene::tr("neutral target")}};
        std::map<int, QString> roles;
        std::map<int, QString> others;
        for (const debug::AssessmentTable& table : mind.assessments) {
            for (const debug::NamedReading& summary : table.summaries) {
                if (summary.value.entity < 0)
                    continue;
                // The preset counts any tank with the neutrals, as something to use, whoever owns it.
                const auto isOwned = [&](const debug::PropView& prop) {
                    return prop.entity == summary.value.entity && prop.faction != "neutral";
                };
                if (summary.name == "neutral" && std::any_of(mind.props.begin(), mind.props.end(), isOwned))
                    roles.emplace(summary.value.entity, ArenaScene::tr("target to use"));
                else if (const auto role = three.find(summary.name); role != three.end())
                    roles.emplace(summary.value.entity, role->second);
                else if (summary.name == "target")
                    others.emplace(summary.value.entity, ArenaScene::tr("target"));
            }
        }
        return roles.empty() ? others : roles;
    }

    void addMind(const debug::EntityView& self, const debug::Mind& mind) {
        // Every walker steers round fire and area hazards, seen or not. Nobody knows of traps.
        if (m_scene.isBelief)
            for (const debug::HazardView& hazard : m_frame.hazards)
                if (hazard.kind == debug::HazardKind::area || hazard.kind == debug::HazardKind::fire)
                    m_scene.hazards.push_back(hazard);
        m_scene.cones = mind.cones;
        m_scene.weaponRange = self.weaponRange;
        if (!isBodiless(m_scene.agent))
            m_scene.action = around(toQt(self.position));
        const std::map<int, QString> roles = rolesOf(mind);
        QRectF neutrals;
        bool knowsEnemy = false;
        for (const debug::PropView& prop : mind.props) {
            if (!prop.stimulus.empty())
                m_scene.action |= around(m_scene.stimuli.emplace_back(stimulus(prop)).position);
            if (prop.entity < 0 || prop.entity >= std::ssize(m_frame.entities) || isBodiless(prop.entity))
                continue;
            Figure figure = believed(prop);
            if (prop.alive)
                (prop.faction == "neutral" ? neutrals : m_scene.action) |= around(figure.position);
            knowsEnemy = knowsEnemy || (prop.alive && prop.faction == "enemy");
            if (const auto role = roles.find(prop.entity); role != roles.end())
                figure.role = role->second;
            if (const Figure* actual = m_scene.isBelief ? nullptr : m_scene.find(prop.entity))
                m_scene.figures[actual - m_scene.figures.data()].isMember = prop.isMember;
            if (m_scene.isBelief)
                m_scene.figures.push_back(std::move(figure));
            else if (prop.alive && figure.certainty != Certainty::acknowledged)
                m_scene.ghosts.push_back(std::move(figure));
        }
        std::sort(m_scene.figures.begin(), m_scene.figures.end(),
                  [](const Figure& a, const Figure& b) { return a.entity < b.entity; });
        // In peace, things are what agents decide about.
        if (!knowsEnemy) {
            m_scene.action |= neutrals;
            frameAgents();
        }
    }

    void frameAgents() {
        for (const Figure& figure : m_scene.figures)
            if (figure.alive && figure.shape == Figure::Shape::agent)
                m_scene.action |= around(figure.position);
    }

    Workspace& m_workspace;
    const debug::RunInfo& m_info;
    const debug::Frame& m_frame;
    ArenaScene m_scene;
};

} // namespace

const Figure* ArenaScene::find(int entity) const {
    const auto found = std::partition_point(figures.begin(), figures.end(),
                                            [&](const Figure& figure) { return figure.entity < entity; });
    return found != figures.end() && found->entity == entity ? &*found : nullptr;
}

ArenaScene arenaScene(Workspace& workspace, bool belief, const std::string& search) {
    return SceneBuilder(workspace, belief).build(search);
}

} // namespace nerve::ui
