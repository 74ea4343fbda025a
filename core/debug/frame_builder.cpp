#include "core/debug/frame_builder.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace nerve::debug {
namespace {

using sim::Intent;

Point pointOf(sim::Spot spot) {
    return {static_cast<double>(spot.x), static_cast<double>(spot.y)};
}

class Tracer {
public:
    Tracer(const sim::Simulation& simulation, const Probe& probe)
        : minds(simulation.state().bodies.size()), m_simulation(simulation), m_probe(probe) {
        listen(true);
    }
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer() { listen(false); }

    std::vector<Mind> minds;

private:
    void listen(bool on) {
        const auto callback = [](void* user, const NerveTraceEvent* event) {
            static_cast<Tracer*>(user)->hear(*event);
        };
        NerveWorld* const world = m_simulation.minds().world();
        nerve_bind_trace(world, on ? +callback : nullptr, this);
        for (std::size_t i = 0; i < minds.size(); ++i)
            nerve_trace_agent(world, m_simulation.minds().agent(static_cast<int>(i)), on);
    }

    void hear(const NerveTraceEvent& event) {
        Mind& mind = minds[event.entity];
        if (event.kind == NERVE_TRACE_TICKED || event.kind == NERVE_TRACE_ABORTED) {
            mind.visits.push_back(
                {event.graph, event.node,
                 event.kind == NERVE_TRACE_ABORTED ? NodeResult::aborted : static_cast<NodeResult>(event.result)});
        } else if (event.kind == NERVE_TRACE_APPRAISED) {
            m_appraisals.push_back(
                {event.node, numberIn(event.base), numberIn(event.multiplier), numberIn(event.priority)});
        } else if (event.kind == NERVE_TRACE_SCORED) {
            std::string target = m_probe.reading(event.label).text;
            if (target.empty() && event.row >= 0)
                target = fmt::format("row {}", event.row + 1);
            // A choice that is scored twice in a tick is shown once.
            std::erase_if(mind.scores, [&](const Score& old) {
                return old.choice == event.node && old.graph == event.graph && old.row == event.row && !old.chosen;
            });
            mind.scores.push_back({event.graph, event.reasoner, event.node, target, event.utility,
                                   event.priority.as.number, event.vetoed, false, std::exchange(m_appraisals, {}),
                                   event.row});
        } else if (event.kind == NERVE_TRACE_CHOSEN) {
            for (Score& score : mind.scores)
                score.chosen = score.chosen ||
                               (score.choice == event.node && score.graph == event.graph && score.row == event.row);
        }
    }

    const sim::Simulation& m_simulation;
    const Probe& m_probe;
    std::vector<Appraisal> m_appraisals;
};

AssessmentTable describeAssessment(Probe& probe, int entity, const Assessment& assessment) {
    AssessmentTable table{assessment.name};
    if (!trim(assessment.over).empty())
        for (const Probe::Subject& subject : probe.subjects(entity, assessment.name))
            table.rows.push_back({subject.name, subject.entity});
    for (const auto* formulas : {&assessment.inputs, &assessment.columns}) {
        for (const Formula& formula : *formulas) {
            table.columns.push_back({formula.name, formula.value, formula.help, formulas == &assessment.inputs});
            const std::vector<NerveValue> values = probe.values(entity, formula.name, assessment.name);
            for (std::size_t row = 0; row < values.size(); ++row)
                table.rows[row].cells.push_back(probe.reading(values[row]));
        }
    }
    for (const Formula& summary : assessment.summaries)
        table.summaries.push_back(
            {summary.name, probe.reading(probe.value(entity, assessment.name + "." + summary.name))});
    return table;
}

std::vector<PropView> describeProps(Probe& probe, int entity) {
    const auto column = [&](const char* field) { return probe.values(entity, field, "props"); };
    const auto ids = column("id"), positions = column("position"), distances = column("distance"),
               factions = column("faction");
    const auto statuses = column("status"), times = column("status_time"), saliences = column("it.salience"),
               alive = column("alive");
    std::vector<PropView> props;
    for (std::size_t i = 0; i < ids.size(); ++i)
        props.push_back({static_cast<int>(ids[i].as.entity),
                         {positions[i].as.vector.x, positions[i].as.vector.y},
                         distances[i].as.number,
                         probe.reading(factions[i]).text,
                         probe.reading(statuses[i]).text,
                         static_cast<int>(times[i].as.number),
                         numberIn(saliences[i]),
                         alive[i].as.boolean});
    return props;
}

void describeFacts(Probe& probe, int entity, Mind& mind) {
    const auto add = [&](std::vector<NamedReading>& list, const std::string& name) {
        list.push_back({name, probe.reading(probe.value(entity, name))});
    };
    for (const char* name : {"position", "facing", "team"})
        add(mind.facts, name);
    for (const Attribute& attribute : probe.project().vocabulary.attributes) {
        if (attribute.type != "table") {
            add(mind.facts, attribute.name);
            continue;
        }
        std::vector<std::vector<NerveValue>> columns;
        columns.reserve(attribute.fields.size());
        for (const Field& field : attribute.fields)
            columns.push_back(probe.values(entity, field.name, attribute.name));
        for (std::size_t row = 0; row < columns[0].size(); ++row)
            for (std::size_t i = 0; i < columns.size(); ++i)
                mind.facts.push_back({fmt::format("{}[{}].{}", attribute.name, row + 1, attribute.fields[i].name),
                                      probe.reading(columns[i][row])});
    }
    for (const Parameter& parameter : probe.project().parameters)
        add(mind.parameters, parameter.name);
    for (const Variable& variable : probe.project().variables)
        add(mind.variables, variable.name);
    for (const TeamValue& value : probe.project().teamValues)
        add(mind.variables, value.name);
}

Mind describeMind(Probe& probe, int entity, Mind mind) {
    const auto number = [&](const std::string& expression) { return numberIn(probe.value(entity, expression)); };
    for (const Cone& cone :
         findNamed(probe.project().brains, probe.simulation().stage().actors[entity].brain)->senses.cones)
        mind.cones.push_back({number(cone.range).value_or(0), std::min(180.0, number(cone.halfAngle).value_or(180))});
    mind.props = describeProps(probe, entity);
    mind.evictedProps = static_cast<int>(number("evicted_props").value_or(0));
    for (const Assessment* assessment : probe.assessmentsOf(entity))
        mind.assessments.push_back(describeAssessment(probe, entity, *assessment));
    describeFacts(probe, entity, mind);
    return mind;
}

std::string describeIntent(const sim::Simulation& simulation, const sim::Body& body, const Intent& intent) {
    const std::string target = intent.target < 0 ? std::string() : simulation.stage().actors[intent.target].name;
    const std::string weapon =
        intent.weapon < 0 ? std::string() : simulation.minds().nameOf(body.weapons[intent.weapon]);
    switch (intent.kind) {
    case Intent::Kind::none:
        break;
    case Intent::Kind::attack:
        return fmt::format("attack {} with {}", target, weapon);
    case Intent::Kind::hurl:
        return fmt::format("throw {} at {}", weapon, target);
    case Intent::Kind::flee:
        return "flee from " + target;
    case Intent::Kind::follow:
        return "follow " + target;
    case Intent::Kind::moveTo:
        return fmt::format("move to ({}, {})", intent.place.x, intent.place.y);
    case Intent::Kind::pickUp:
        return "pick up " + target;
    }
    return {};
}

EntityView describeBody(const sim::Simulation& simulation, const sim::Body& body) {
    EntityView view{
        body.present,  body.alive, pointOf(body.spot), {body.facingX, body.facingY}, body.health.value_or(0),
        body.maxHealth};
    for (const sim::Weapon& weapon : body.weapons)
        if (weapon.loaded() && !weapon.reserve)
            view.weaponRange = std::max(view.weaponRange, weapon.range);
    for (const Intent* intent : {&body.intent, &body.aim}) {
        if (intent->kind == Intent::Kind::none)
            continue;
        view.doing += (view.doing.empty() ? "" : ", and ") + describeIntent(simulation, body, *intent);
        view.target = intent->target;
        if (intent->weapon >= 0)
            view.weaponRange = body.weapons[intent->weapon].range;
    }
    for (const sim::Spot spot : body.intent.path)
        view.path.push_back(pointOf(spot));
    return view;
}

} // namespace

Frame stepAndDescribe(sim::Simulation& simulation, Probe& probe) {
    Tracer tracer(simulation, probe);
    simulation.step();
    const sim::State& state = simulation.state();
    Frame frame{state.tick};
    for (const sim::Body& body : state.bodies) {
        const auto entity = static_cast<int>(frame.entities.size());
        frame.entities.push_back(describeBody(simulation, body));
        if (probe.thinks(entity))
            frame.entities.back().mind = describeMind(probe, entity, std::move(tracer.minds[entity]));
    }
    for (std::size_t i = 0; i < state.sprung.size(); ++i) {
        const Trap& trap = simulation.stage().traps[i];
        frame.hazards.push_back(
            {state.sprung[i] ? HazardKind::sprungTrap : HazardKind::trap, trap.name, pointOf({trap.at.x, trap.at.y})});
    }
    for (const sim::Fire& fire : state.fires)
        frame.hazards.push_back({HazardKind::fire, "fire", pointOf(fire.spot)});
    return frame;
}

} // namespace nerve::debug
