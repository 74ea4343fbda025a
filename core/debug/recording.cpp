#include "core/debug/recording.h"

#include "core/base/text.h"
#include "core/debug/frame_builder.h"
#include "core/debug/narration.h"
#include "core/debug/series.h"
#include "core/debug/usual_names.h"

namespace nerve::debug {
namespace {

constexpr int firstKeyframeInterval = 16;
// Past this, every second keyframe is dropped: a longer run seeks more slowly instead of taking more memory.
constexpr std::size_t keyframeBudgetBytes = std::size_t{128} << 20U;

// From this entity on.
std::vector<EntityInfo> entitiesOf(const sim::Simulation& simulation, std::size_t first) {
    std::vector<EntityInfo> entities;
    for (const sim::Body& body : std::span(simulation.state().bodies).subspan(first)) {
        const Kind& kind = simulation.prepared().project.kinds[body.kind];
        entities.push_back({body.name, kind.name, simulation.stage().teamName(body.team), kind.brain, body.isItem,
                            body.isDirector, body.isSquad});
    }
    return entities;
}

RunInfo infoOf(const sim::Simulation& simulation) {
    const sim::Stage& stage = simulation.stage();
    RunInfo info{stage.scenario,
                 stage.grid.width(),
                 stage.grid.height(),
                 {},
                 stage.grid.tileDistance(),
                 stage.end.ticks,
                 entitiesOf(simulation, 0),
                 {},
                 stage.bySpeed,
                 stage.shadows};
    for (std::uint32_t i = 0; i < stage.grid.size(); ++i) {
        info.walls.push_back(stage.grid.isWall(stage.grid.spotAt(i)));
        info.gaps.push_back(!info.walls.back() && !stage.grid.isFloor(stage.grid.spotAt(i)));
    }
    return info;
}

// The emergency stop goes by the threat model among those assessments, whatever its namespace.
std::string testOf(const std::string& breakpoint, const std::vector<const Assessment*>& kept) {
    const Assessment* threat = trim(breakpoint) == emergencyBreakpoint ? threatAmong(kept) : nullptr;
    return threat ? threat->name + ".emergency" : breakpoint;
}

std::vector<const Assessment*> assessmentsInUse(const Project& project) {
    std::vector<const Assessment*> kept;
    for (const Kind& kind : project.kinds)
        if (const Brain* brain = findNamed(project.brains, kind.brain))
            for (const std::string& name : brain->assessments)
                kept.push_back(findNamed(project.assessments, name));
    return kept;
}

void checkBreakpoint(const NerveProgram& program, const std::string& expression, Diagnostics& diagnostics) {
    const Checked<api::Owned<NerveWatch>> watch = api::createWatch(program, expression);
    const Place place{"breakpoint", quote(expression)};
    if (!watch)
        diagnostics.error(place, watch.diagnostics.list().front().message);
    else if (nerve_watch_type(watch->get()) != NERVE_BOOL)
        diagnostics.error(place, "a breakpoint must be true or false; compare it, or test it with exists(...)");
}

} // namespace

struct Recording::Parts {
    Parts(std::unique_ptr<sim::Simulation> running, Watching wanted)
        : simulation(std::move(running)), probe(*simulation), watching(std::move(wanted)), info(infoOf(*simulation)) {}

    void keepKeyframe() {
        if (tickCount != static_cast<int>(keyframes.size()) * interval)
            return;
        keyframes.push_back(simulation->save());
        if (keyframes.size() * keyframes.back().minds.size() > keyframeBudgetBytes && keyframes.size() > 2) {
            for (std::size_t i = 1; 2 * i < keyframes.size(); ++i)
                keyframes[i] = std::move(keyframes[2 * i]);
            keyframes.resize((keyframes.size() + 1) / 2);
            interval *= 2;
        }
    }

    void returnToEnd() {
        if (const auto saved = std::exchange(end, std::nullopt))
            simulation->restore(*saved);
    }

    // Brings the simulation to just before the tick.
    void seek(int tick) {
        if (!end)
            end = simulation->save();
        const sim::Simulation::Keyframe& nearest = keyframes[tick / interval];
        const int now = simulation->state().tick;
        if (now >= tick || now < nearest.state.tick)
            simulation->restore(nearest);
        while (simulation->state().tick + 1 < tick)
            simulation->step();
    }

    std::vector<Hit> findHits() {
        std::vector<Hit> hits;
        std::size_t index = 0;
        wasTrue.resize(info.entities.size() * watching.breakpoints.size());
        for (int agent = 0; agent < static_cast<int>(info.entities.size()); ++agent) {
            for (const std::string& expression : watching.breakpoints) {
                const bool isTrue = probe.thinks(agent) &&
                                    numberIn(probe.value(agent, testOf(expression, probe.assessmentsOf(agent)))) == 1.0;
                if (isTrue && !wasTrue[index])
                    hits.push_back(explainHit(probe, agent, expression));
                wasTrue[index++] = isTrue;
            }
        }
        return hits;
    }

    std::unique_ptr<sim::Simulation> simulation;
    Probe probe;
    Watching watching;
    RunInfo info;
    std::vector<bool> wasTrue; // by agent and breakpoint
    int tickCount = 0;
    int interval = firstKeyframeInterval;
    std::vector<sim::Simulation::Keyframe>
        keyframes;                                // each from just before the tick that is its index times the interval
    std::optional<sim::Simulation::Keyframe> end; // while the simulation is away in the past
};

Checked<Recording> Recording::start(const Project& project, const sim::RunSetup& setup, const Watching& watching) {
    Checked<std::unique_ptr<sim::Simulation>> simulation = sim::Simulation::create(project, setup);
    Checked<Recording> result{std::nullopt, std::move(simulation.diagnostics)};
    if (!simulation)
        return result;
    for (const std::string& expression : watching.breakpoints)
        checkBreakpoint((*simulation)->minds().program(),
                        testOf(expression, assessmentsInUse((*simulation)->prepared().project)), result.diagnostics);
    if (!result.diagnostics.hasErrors())
        result.value = Recording(std::make_unique<Parts>(std::move(*simulation), watching));
    return result;
}

Recording::Recording(std::unique_ptr<Parts> parts) : m_parts(std::move(parts)) {}
Recording::Recording(Recording&&) noexcept = default;
Recording& Recording::operator=(Recording&&) noexcept = default;
Recording::~Recording() = default;

const RunInfo& Recording::info() const {
    return m_parts->info;
}

int Recording::tickCount() const {
    return m_parts->tickCount;
}

bool Recording::finished() const {
    return outcome().kind != sim::OutcomeKind::undecided;
}

sim::Outcome Recording::outcome() const {
    return (m_parts->end ? m_parts->end->state : m_parts->simulation->state()).outcome;
}

std::uint64_t Recording::hash() const {
    m_parts->returnToEnd();
    return m_parts->simulation->hash();
}

std::string Recording::save() const {
    m_parts->returnToEnd();
    return m_parts->simulation->saveMinds();
}

std::vector<SeriesInfo> Recording::availableSeries() const {
    return listSeries(m_parts->probe);
}

void Recording::watchSeries(std::vector<std::string> series) {
    m_parts->watching.series = std::move(series);
}

TickReport Recording::extend() {
    Parts& parts = *m_parts;
    parts.returnToEnd();
    parts.keepKeyframe();
    parts.simulation->step();
    std::vector<EntityInfo> spawned = entitiesOf(*parts.simulation, parts.info.entities.size());
    parts.info.entities.insert(parts.info.entities.end(), spawned.begin(), spawned.end());
    TickReport report{
        parts.tickCount++, sampleSeries(parts.probe, parts.watching), {}, parts.findHits(), std::move(spawned)};
    for (const sim::Event& event : parts.simulation->state().events)
        if (std::string text = narrate(event, parts.simulation->state()); !text.empty())
            report.log.push_back({event, std::move(text)});
    return report;
}

std::string Recording::give(Input input) {
    input.tick = tickCount();
    std::string fault = sim::faultOf(input, m_parts->simulation->stage());
    if (fault.empty())
        m_parts->simulation->give(input);
    return fault;
}

const std::vector<Input>& Recording::inputs() const {
    return m_parts->simulation->inputs();
}

void Recording::cutAfter(int tick) {
    Parts& parts = *m_parts;
    tick = std::max(tick, 0);
    if (tick + 1 < parts.tickCount) {
        parts.seek(tick);
        parts.simulation->step();
        parts.end.reset();
        parts.tickCount = tick + 1;
        parts.keyframes.resize(tick / parts.interval + 1);
        parts.info.entities.resize(parts.simulation->state().bodies.size());
        // Only to learn which breakpoints were true.
        parts.findHits();
    }
    parts.simulation->dropInputs(parts.tickCount);
}

Frame Recording::frame(int tick) {
    if (tick < 0 || tick >= tickCount())
        return {};
    m_parts->seek(tick);
    return stepAndDescribe(*m_parts->simulation, m_parts->probe);
}

} // namespace nerve::debug
