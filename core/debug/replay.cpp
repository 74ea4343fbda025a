#include "core/debug/replay.h"

#include "core/base/text.h"
#include "core/sim/handover.h"

namespace nerve::debug {
namespace {

constexpr std::size_t mostPlacesKept = 4;

void addEntities(const sim::Simulation& simulation, std::vector<EntityInfo>& entities) {
    for (const sim::Body& body : std::span(simulation.state().bodies).subspan(entities.size())) {
        const Kind& kind = simulation.prepared().project.kinds[body.kind];
        entities.push_back({body.name, kind.name, simulation.stage().teamName(body.team), kind.brain, body.isItem,
                            body.isDirector, body.isSquad});
    }
}

RunInfo infoOf(const sim::Simulation& simulation) {
    const sim::Stage& stage = simulation.stage();
    RunInfo info{.scenario = stage.scenario,
                 .width = stage.grid.width(),
                 .height = stage.grid.height(),
                 .tileDistance = stage.grid.tileDistance(),
                 .tickLimit = stage.end.ticks,
                 .bySpeed = stage.bySpeed,
                 .shadows = stage.shadows};
    for (std::uint32_t i = 0; i < stage.grid.size(); ++i) {
        info.walls.push_back(stage.grid.isWall(stage.grid.spotAt(i)));
        info.gaps.push_back(!info.walls.back() && !stage.grid.isFloor(stage.grid.spotAt(i)));
    }
    addEntities(simulation, info.entities);
    for (const EntityInfo& entity : info.entities) {
        ++info.staged;
        info.stagedMinds += entity.brain.empty() ? 0 : 1;
    }
    return info;
}

// Recordings keep these, so what goes into them is part of that format.
std::uint16_t checkOf(const sim::State& state) {
    Hash hash;
    for (const sim::Body& body : state.bodies) {
        hash.add(static_cast<std::uint64_t>(body.spot.x) << 32U | static_cast<std::uint32_t>(body.spot.y));
        hash.addNumber(body.health.value_or(-1));
        hash.add(static_cast<std::uint64_t>(body.intent.target) << 32U | static_cast<std::uint32_t>(body.aim.target));
    }
    return static_cast<std::uint16_t>(hash.value());
}

Checked<std::shared_ptr<const sim::Prepared>> prepareRewrite(const Script& script, const Rewrite& rewrite,
                                                             const sim::Prepared& before) {
    Project project = *rewrite.project;
    project.scenarios = script.project->scenarios;
    Checked<std::shared_ptr<const sim::Prepared>> prepared = sim::prepare(project, script.setup);
    if (const std::string fault = prepared ? sim::whyNoHandover(before, **prepared) : std::string(); !fault.empty())
        return decltype(prepared)::failure({}, fault);
    return prepared;
}

} // namespace

Checked<Replay> Replay::start(const Script& script, std::size_t keyframeBudget) {
    Checked<std::shared_ptr<const sim::Prepared>> prepared = sim::prepare(*script.project, script.setup);
    Checked<Replay> result{std::nullopt, std::move(prepared.diagnostics)};
    if (!prepared)
        return result;
    Replay replay({script.project, script.setup}, keyframeBudget);
    replay.addEra(0, std::move(*prepared));
    replay.m_info = infoOf(replay.simulation());
    replay.m_outcome = replay.simulation().state().outcome;
    replay.m_keyframes.add(replay.simulation().save());
    result.diagnostics.add(replay.setBranch(script.branch));
    if (!result.diagnostics.hasErrors())
        result.value = std::move(replay);
    return result;
}

Replay Replay::copy() const {
    Replay twin(m_script, 0);
    for (const Era& era : m_eras)
        twin.addEra(era.from, era.prepared);
    twin.dropInputs(0);
    for (const Input& input : inputs())
        twin.give(input);
    twin.handOutAlterations();
    twin.m_info = m_info;
    twin.m_isAstray = true;
    twin.m_keyframes = m_keyframes;
    twin.m_checks = m_checks;
    twin.m_outcome = m_outcome;
    return twin;
}

Script Replay::script() const {
    Script script = m_script;
    if (inputs() != m_eras.front().prepared->stage.inputs)
        script.project = withInputs(*script.project, m_info.scenario, inputs());
    return script;
}

void Replay::addEra(int from, std::shared_ptr<const sim::Prepared> prepared) {
    auto simulation = std::make_unique<sim::Simulation>(prepared, m_script.setup.seed);
    nerve_trace_entries(simulation->minds().world(), true);
    if (!m_eras.empty()) {
        simulation->dropInputs(0);
        for (const Input& input : inputs())
            simulation->give(input);
    }
    auto probe = std::make_unique<Probe>(*simulation);
    m_eras.push_back({from, std::move(prepared), std::move(simulation), std::move(probe)});
}

// One that a later version of the project has no name for ends there.
void Replay::handOutAlterations() {
    for (const Era& era : m_eras) {
        era.simulation->alterations().clear();
        for (const Alteration& alteration : m_script.branch.alterations)
            if (auto checked = sim::checkAlteration(alteration, *era.prepared, namesOf(era.prepared->stage.actors)))
                era.simulation->alterations().push_back(std::move(*checked));
    }
}

Checked<sim::CheckedAlteration> Replay::check(const Alteration& alteration) const {
    const sim::Prepared& prepared = *m_eras[eraOf(alteration.tick)].prepared;
    return sim::checkAlteration(alteration, prepared, namesOf(prepared.stage.actors));
}

Diagnostics Replay::setBranch(Branch branch) {
    std::ranges::stable_sort(branch.alterations, {}, &Alteration::tick);
    const std::optional<int> changed = firstDifference(m_script.branch, branch);
    if (!changed)
        return {};
    const std::vector<Rewrite>& old = m_script.branch.rewrites;
    const std::size_t same =
        std::mismatch(old.begin(), old.end(), branch.rewrites.begin(), branch.rewrites.end()).first - old.begin();
    std::vector<std::shared_ptr<const sim::Prepared>> versions;
    for (const Era& era : std::span(m_eras).first(same + 1))
        versions.push_back(era.prepared);
    for (const Rewrite& rewrite : std::span(branch.rewrites).subspan(same)) {
        auto prepared = prepareRewrite(m_script, rewrite, *versions.back());
        if (!prepared)
            return prepared.diagnostics;
        versions.push_back(std::move(*prepared));
    }
    for (const Alteration& alteration : branch.alterations) {
        const sim::Prepared& prepared =
            *versions[std::ranges::upper_bound(branch.rewrites, alteration.tick, {}, &Rewrite::tick) -
                      branch.rewrites.begin()];
        if (auto checked = sim::checkAlteration(alteration, prepared, namesOf(prepared.stage.actors)); !checked)
            return checked.diagnostics;
    }
    cut(*changed);
    if (m_era > same) {
        m_era = 0;
        m_isAstray = true;
    }
    std::erase_if(m_kept, [&](const Kept& kept) { return kept.era > same; });
    m_eras.resize(same + 1);
    for (std::size_t i = same; i < branch.rewrites.size(); ++i)
        addEra(branch.rewrites[i].tick, versions[i + 1]);
    m_script.branch = std::move(branch);
    handOutAlterations();
    return {};
}

void Replay::cut(int tick) {
    if (tick >= reach())
        return;
    seekEndOf(tick - 1);
    m_checks.resize(tick);
    m_keyframes.keepUntil(tick);
    std::erase_if(m_kept, [&](const Kept& kept) { return kept.keyframe.state.tick >= tick; });
    keepPlace();
    m_outcome = simulation().state().outcome;
    m_info.entities.resize(simulation().state().bodies.size());
}

// The first begins before any tick, as a rewrite may be for tick 0.
std::size_t Replay::eraOf(int tick) const {
    std::size_t era = m_eras.size() - 1;
    while (era > 0 && m_eras[era].from > tick)
        --era;
    return era;
}

void Replay::keepPlace() {
    const auto isHere = [&](const Kept& kept) { return kept.keyframe.state.tick + 1 == position(); };
    if (m_isAstray || m_era != eraOf(position() - 1) || std::ranges::any_of(m_kept, isHere))
        return;
    m_kept.push_front({m_era, simulation().save()});
    m_kept.resize(std::min(m_kept.size(), mostPlacesKept));
}

void Replay::seekEndOf(int tick) {
    const int goal = tick + 1;
    const bool isOnTheWay = position() <= goal && m_era <= eraOf(tick);
    int nearest = std::max(isOnTheWay ? position() : -1, m_keyframes.tickBefore(goal) - 1);
    const Kept* best = nullptr;
    for (const Kept& kept : m_kept) {
        if (const int at = kept.keyframe.state.tick + 1; at <= goal && at > nearest) {
            nearest = at;
            best = &kept;
        }
    }
    if (best) {
        m_era = best->era;
        simulation().restore(best->keyframe);
    } else if (const int at = m_keyframes.tickBefore(goal); at > nearest) {
        m_era = eraOf(at - 1);
        simulation().restore(m_keyframes.at(at));
    }
    m_isAstray = false;
    while (position() < goal)
        step();
}

void Replay::seek(int tick) {
    seekEndOf(tick - 1);
    enterEra();
}

void Replay::enterEra() {
    if (const std::size_t era = eraOf(position()); era != m_era)
        sim::handOver(*m_eras[std::exchange(m_era, era)].simulation, *m_eras[era].simulation);
}

void Replay::step(NerveTraceFn hear, void* user, const sim::CheckedAlteration* trial) {
    enterEra();
    sim::Simulation& running = simulation();
    if (trial)
        running.alterations().push_back(*trial);
    running.trace(hear, user);
    running.step();
    running.trace(nullptr, nullptr);
    if (trial) {
        running.alterations().pop_back();
        m_isAstray = true;
    } else if (running.state().tick == reach()) {
        m_checks.push_back(checkOf(running.state()));
        m_outcome = running.state().outcome;
        addEntities(running, m_info.entities);
        if (m_keyframes.isDue(reach()))
            m_keyframes.add(running.save());
    }
}

void Replay::give(const Input& input) {
    for (const Era& era : m_eras)
        era.simulation->give(input);
}

void Replay::dropInputs(int tick) {
    for (const Era& era : m_eras)
        era.simulation->dropInputs(tick);
}

} // namespace nerve::debug
