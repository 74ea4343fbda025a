#include "core/debug/frame_builder.h"

#include "core/base/text.h"
#include "core/debug/capture/game_view.h"
#include "core/debug/sandbox_view.h"
#include "core/debug/usual_names.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace nerve::debug {
namespace {

// Of one mind. Beyond them each node is kept once, or a loop's rounds could fill the memory.
constexpr std::size_t mostStepsKept = 2000;

class Tracer {
public:
    explicit Tracer(Probe& probe) : m_probe(probe) {}

    std::map<NerveEntity, Mind> minds;
    // For a game, which tells no more than which actions it was asked for: those in words, and their first target.
    struct Doing {
        std::string text;
        int target = -1;
    };
    std::map<NerveEntity, Doing> doings;

    void hear(const NerveTraceEvent& event) {
        Mind& mind = minds[event.entity];
        if (mind.steps.size() >= mostStepsKept && isRepeated(event, mind))
            return;
        if (event.kind == NERVE_TRACE_TICKED || event.kind == NERVE_TRACE_ABORTED) {
            mind.visits.push_back(
                {event.graph, event.node,
                 event.kind == NERVE_TRACE_ABORTED ? NodeResult::aborted : static_cast<NodeResult>(event.result)});
            mind.steps.push_back({event.graph, event.node, siteOf(event).depth, mind.visits.back().result});
        } else if (event.kind == NERVE_TRACE_ENTERED && !siteOf(event).children.empty()) {
            mind.steps.push_back({event.graph, event.node, siteOf(event).depth});
        } else if (event.kind == NERVE_TRACE_ACTED) {
            if (m_probe.run().prepared().isForGame && event.phase <= NERVE_UPDATE && event.result != NERVE_FAILURE)
                noteDoing(event);
            std::erase_if(mind.actions,
                          [&](const ActionView& old) { return old.node == event.node && old.graph == event.graph; });
            if (event.result == NERVE_RUNNING)
                mind.actions.push_back({event.name, event.graph, event.node,
                                        event.phase == NERVE_ABORT || event.phase == NERVE_WIND_DOWN});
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

private:
    // The visit that was kept then gets the latest result.
    bool isRepeated(const NerveTraceEvent& event, Mind& mind) {
        if (event.kind != NERVE_TRACE_TICKED && event.kind != NERVE_TRACE_ABORTED && event.kind != NERVE_TRACE_ENTERED)
            return false;
        const auto [kept, isNew] = m_lateVisits.try_emplace({event.entity, event.site, event.kind}, mind.visits.size());
        if (!isNew && event.kind == NERVE_TRACE_TICKED)
            mind.visits[kept->second].result = static_cast<NodeResult>(event.result);
        return !isNew;
    }

    void noteDoing(const NerveTraceEvent& event) {
        Doing& doing = doings[event.entity];
        doing.text += (doing.text.empty() ? "" : ", and ") + std::string(event.name);
        for (const NerveValue& argument : std::span(event.arguments, event.argument_count)) {
            if (argument.type != NERVE_ENTITY)
                continue;
            const Reading who = m_probe.reading(argument);
            doing.text += " " + who.text;
            doing.target = doing.target < 0 ? who.entity : doing.target;
        }
    }

    const Site& siteOf(const NerveTraceEvent& event) {
        return m_probe.mapOf(static_cast<int>(event.entity))[static_cast<int>(event.site)];
    }

    Probe& m_probe;
    std::vector<Appraisal> m_appraisals;
    std::map<std::tuple<NerveEntity, std::uint32_t, NerveTraceKind>, std::size_t> m_lateVisits;
};

// Expressions see only the places that have passed, so the others get empty rows between those.
void addPlaces(Probe& probe, int entity, AssessmentTable& table) {
    const sim::Run& run = probe.run();
    std::size_t count = 0;
    nerve_places(run.world(), run.agent(entity), table.name.c_str(), nullptr, 0, &count);
    std::vector<NervePlace> places(count);
    nerve_places(run.world(), run.agent(entity), table.name.c_str(), places.data(), count, &count);
    const std::vector<NerveValue> passed = probe.values(entity, "it.at", table.name);
    std::vector<AssessmentRow> filled = std::exchange(table.rows, {});
    std::size_t next = 0;
    for (const NervePlace& place : places) {
        const Point at = placeOf(run, place.at);
        const bool hasPassed =
            !place.rejected_by && !place.waiting && next < passed.size() && at == placeOf(run, passed[next].as.vector);
        table.places.push_back(
            {at, numberIn(place.score), place.rejected_by ? place.rejected_by : "", place.waiting, hasPassed});
        table.rows.push_back(hasPassed
                                 ? std::move(filled[next++])
                                 : AssessmentRow{probe.reading(nerve_vector(place.at.x, place.at.y, place.at.z)).text,
                                                 -1, std::vector<Reading>(table.columns.size())});
    }
    const auto best = std::max_element(table.places.begin(), table.places.end(),
                                       [](const PlaceView& a, const PlaceView& b) { return a.score < b.score; });
    if (best != table.places.end() && best->score)
        best->isBest = true;
}

AssessmentTable describeAssessment(Probe& probe, int entity, const Assessment& assessment) {
    AssessmentTable table{.name = assessment.name, .isOfPlaces = probe.isOfPlaces(assessment.name)};
    if (table.isOfPlaces || !trim(assessment.over).empty())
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
    if (table.isOfPlaces)
        addPlaces(probe, entity, table);
    return table;
}

std::vector<PropView> describeProps(Probe& probe, int entity) {
    const std::size_t count = probe.values(entity, "id", "props").size();
    // A project may lack an attribute, or keep it private.
    const auto column = [&](const char* field) {
        std::vector<NerveValue> values = probe.values(entity, std::string("it.") + field, "props");
        values.resize(count);
        return values;
    };
    const auto ids = column("id"), positions = column("position"), distances = column("distance");
    const auto factions = column("faction"), statuses = column("status"), times = column("status_time");
    const auto saliences = column("salience"), alive = column("alive"), teams = column("team");
    const auto healths = column("health"), energies = column("energy"), flags = column("flags");
    std::set<NerveEntity> members;
    if (probe.run().state().bodies[entity].isSquad)
        for (const NerveValue& member : probe.values(entity, "id", "members"))
            members.insert(member.as.entity);
    std::vector<PropView> props;
    for (std::size_t i = 0; i < count; ++i) {
        const Reading who = probe.reading(ids[i]);
        props.push_back({who.entity, placeOf(probe.run(), positions[i].as.vector), distances[i].as.number,
                         probe.reading(factions[i]).text, probe.reading(statuses[i]).text,
                         static_cast<int>(times[i].as.number), numberIn(saliences[i]), alive[i].as.boolean,
                         probe.reading(teams[i]).text, numberIn(healths[i]), numberIn(energies[i]),
                         (flags[i].as.tags & runtime::glimpsed) != 0, (flags[i].as.tags & runtime::heard) != 0,
                         (flags[i].as.tags & runtime::told) != 0, who.entity < 0 ? who.text : std::string(),
                         members.contains(ids[i].as.entity)});
    }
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
    for (const std::string& name : probe.graphVariablesOf(entity))
        add(mind.variables, name);
    for (const TeamValue& value : probe.project().teamValues)
        add(mind.variables, value.name);
}

std::vector<JobView> describeJobs(const Probe& probe, int entity) {
    const sim::Run& run = probe.run();
    std::size_t count = 0;
    nerve_jobs(run.world(), run.agent(entity), nullptr, 0, &count);
    std::vector<NerveQueuedJob> queue(count);
    nerve_jobs(run.world(), run.agent(entity), queue.data(), count, &count);
    std::vector<JobView> jobs;
    for (const NerveQueuedJob& job : queue) {
        jobs.push_back({job.name, job.priority, static_cast<int>(job.posted_at), job.started});
        for (std::size_t i = 0;
             const Field& parameter : findNamed(probe.project().vocabulary.jobs, job.name)->parameters)
            jobs.back().arguments.push_back({parameter.name, probe.reading(job.arguments[i++])});
    }
    return jobs;
}

Mind describeMind(Probe& probe, int entity, Mind mind) {
    const auto number = [&](const std::string& expression) { return numberIn(probe.value(entity, expression)); };
    for (const Cone& cone : probe.brainOf(entity)->senses.cones)
        mind.cones.push_back({number(cone.range).value_or(0), std::min(180.0, number(cone.halfAngle).value_or(180)),
                              number(cone.dwell).value_or(0)});
    mind.props = describeProps(probe, entity);
    mind.jobs = describeJobs(probe, entity);
    mind.refusedJobs = static_cast<int>(number("refused_jobs").value_or(0));
    mind.evictedProps = static_cast<int>(number("evicted_props").value_or(0));
    for (const Assessment* assessment : probe.assessmentsOf(entity))
        mind.assessments.push_back(describeAssessment(probe, entity, *assessment));
    if (const std::string meter = findUsual(probe.brainOf(entity)->assessments, "suspicion"); !meter.empty())
        mind.suspicion = number(meter + ".level");
    describeFacts(probe, entity, mind);
    return mind;
}

ClaimView describeClaim(const Probe& probe, const sim::Claim& claim) {
    ClaimView view{claim.holder, claim.name, probe.reading(claim.key)};
    if (claim.key.type == NERVE_VECTOR)
        view.place = placeOf(probe.run(), claim.key.as.vector);
    return view;
}

// From the game's units to tiles. The bodies are there already.
void layOnGround(Frame& frame) {
    const Ground& ground = *frame.ground;
    for (ClaimView& claim : frame.claims)
        if (claim.place)
            claim.place = ground.tileAt(*claim.place);
    for (EntityView& view : frame.entities) {
        if (!view.mind)
            continue;
        for (ConeView& cone : view.mind->cones)
            cone.range /= ground.tile;
        for (PropView& prop : view.mind->props)
            prop.position = ground.tileAt(prop.position);
        for (AssessmentTable& table : view.mind->assessments)
            for (PlaceView& place : table.places)
                place.position = ground.tileAt(place.position);
    }
    const auto tileOf = [&](int entity, int otherwise) {
        const Point at = frame.entities[entity < 0 ? otherwise : entity].position;
        return Tile{static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))};
    };
    for (sim::Event& event : frame.events)
        if (event.actor >= 0 || event.target >= 0)
            std::tie(event.from, event.to) =
                std::pair(tileOf(event.actor, event.target), tileOf(event.target, event.actor));
}

} // namespace

Frame describeTick(Replay& replay, int tick) {
    replay.seek(tick);
    Probe& probe = replay.probe();
    Tracer tracer(probe);
    replay.step(tracer);
    const sim::State& state = replay.run().state();
    Frame frame = replay.bodies();
    for (int entity = 0; entity < std::ssize(frame.entities); ++entity) {
        EntityView& view = frame.entities[entity];
        if (!probe.thinks(entity))
            continue;
        view.mind = describeMind(probe, entity, std::move(tracer.minds[entity]));
        if (!replay.sandbox())
            std::tie(view.doing, view.target) = std::tie(tracer.doings[entity].text, tracer.doings[entity].target);
    }
    for (const sim::Claim& claim : state.claims)
        frame.claims.push_back(describeClaim(probe, claim));
    frame.events = state.events;
    if (replay.sandbox())
        addSandbox(*replay.sandbox(), frame);
    else
        layOnGround(frame);
    return frame;
}

} // namespace nerve::debug
