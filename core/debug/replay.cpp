#include "core/debug/replay.h"

#include "core/base/text.h"
#include "core/debug/capture/game_view.h"
#include "core/debug/sandbox_view.h"
#include "core/sim/handover.h"

namespace nerve::debug {
namespace {

constexpr std::size_t mostPlacesKept = 4;

void addEntities(const sim::Run& run, std::vector<EntityInfo>& entities) {
    for (const sim::Body& body : std::span(run.state().bodies).subspan(entities.size())) {
        const Kind& kind = run.prepared().project.kinds[body.kind];
        entities.push_back({body.name, kind.name, run.stage().teamName(body.team), kind.brain, body.isItem,
                            body.isDirector, body.isSquad});
    }
}

RunInfo infoOf(const sim::Run& run) {
    const sim::Stage& stage = run.stage();
    const bool isGame = run.prepared().isForGame;
    RunInfo info{.scenario = stage.scenario,
                 .width = stage.grid.width(),
                 .height = stage.grid.height(),
                 .tileDistance = isGame ? run.schema().tileDistance : stage.grid.tileDistance(),
                 .tickLimit = isGame ? sim::maxTicks : stage.end.ticks,
                 .bySpeed = stage.bySpeed,
                 .shadows = stage.shadows,
                 .isGame = isGame};
    for (std::uint32_t i = 0; i < stage.grid.size(); ++i) {
        info.walls.push_back(stage.grid.isWall(stage.grid.spotAt(i)));
        info.gaps.push_back(!info.walls.back() && !stage.grid.isFloor(stage.grid.spotAt(i)));
    }
    addEntities(run, info.entities);
    for (const EntityInfo& entity : info.entities) {
        ++info.staged;
        info.stagedMinds += entity.brain.empty() ? 0 : 1;
    }
    return info;
}

Checked<std::shared_ptr<const sim::Prepared>> prepareFirst(const Script& script) {
    using Result = Checked<std::shared_ptr<const sim::Prepared>>;
    if (!script.tape)
        return sim::prepare(*script.project, script.setup);
    const std::shared_ptr<const sim::Prepared>& captured = script.tape->tick(0).setting->program->prepared;
    if (!script.isAsCaptured && script.project->name != captured->project.name)
        return Result::failure({}, "the game ran the project " + quote(captured->project.name) + ", not " +
                                       quote(script.project->name));
    return script.isAsCaptured ? Result{captured} : sim::prepareForGame(*script.project);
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
    // The minds go over as a save, which a project of another name would refuse.
    project.name = script.project->name;
    Checked<std::shared_ptr<const sim::Prepared>> prepared = sim::prepare(project, script.setup);
    if (const std::string fault = prepared ? sim::whyNoHandover(before, **prepared) : std::string(); !fault.empty())
        return decltype(prepared)::failure({}, fault);
    return prepared;
}

} // namespace

Checked<Replay> Replay::start(const Script& script, std::size_t keyframeBudget) {
    Checked<std::shared_ptr<const sim::Prepared>> prepared = prepareFirst(script);
    Checked<Replay> result{std::nullopt, std::move(prepared.diagnostics)};
    if (!prepared)
        return result;
    Replay replay({script.project, script.setup, {}, script.tape, script.isAsCaptured}, keyframeBudget);
    replay.addEra(0, std::move(*prepared));
    if (Playback* const playback = replay.m_eras.front().playback)
        playback->start();
    replay.m_info = infoOf(replay.run());
    replay.m_outcome = replay.run().state().outcome;
    replay.m_keyframes.add(replay.run().save());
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
    twin.m_bareGround = m_bareGround;
    return twin;
}

Script Replay::script() const {
    Script script = m_script;
    if (inputs() != m_eras.front().prepared->stage.inputs)
        script.project = withInputs(*script.project, m_info.scenario, inputs());
    return script;
}

sim::Outcome Replay::outcome() const {
    const Tape* const tape = m_script.tape.get();
    return tape && tape->isClosed() && reach() == tape->size() ? sim::Outcome{sim::OutcomeKind::captured} : m_outcome;
}

std::optional<int> Replay::strayedAt() const {
    const auto found = std::ranges::find(m_checks, 1);
    return found == m_checks.end() ? std::nullopt : std::optional(static_cast<int>(found - m_checks.begin()));
}

bool Replay::awaitsGame() const {
    return m_script.tape && reach() == m_script.tape->size();
}

Probe& Replay::latestProbe() {
    followTape();
    return *m_eras.back().probe;
}

Frame Replay::bodies() {
    const Era& era = m_eras[m_era];
    return era.playback ? describeGameBodies(*era.playback, m_bareGround) : describeSandboxBodies(*era.sandbox);
}

void Replay::addEra(int from, std::shared_ptr<const sim::Prepared> prepared) {
    Era era{from, std::move(prepared)};
    if (m_script.tape) {
        auto playback = std::make_unique<Playback>(m_script.tape, era.prepared);
        era.playback = playback.get();
        era.run = std::move(playback);
    } else {
        auto sandbox = std::make_unique<sim::Simulation>(era.prepared, m_script.setup.seed);
        era.sandbox = sandbox.get();
        era.run = std::move(sandbox);
    }
    nerve_trace_entries(era.run->world(), true);
    if (era.sandbox && !m_eras.empty()) {
        era.sandbox->dropInputs(0);
        for (const Input& input : inputs())
            era.sandbox->give(input);
    }
    era.probe = std::make_unique<Probe>(*era.run);
    m_eras.push_back(std::move(era));
}

void Replay::followTape() {
    const std::vector<int> starts =
        m_script.isAsCaptured ? m_script.tape->programStarts(m_eras.size()) : std::vector<int>();
    for (const int tick : starts)
        addEra(tick, m_script.tape->tick(tick).setting->program->prepared);
    if (!starts.empty())
        handOutAlterations();
}

// One that a later version of the project has no name for ends there.
void Replay::handOutAlterations() {
    for (const Era& era : m_eras) {
        era.run->alterations().clear();
        for (const Alteration& alteration : m_script.branch.alterations)
            if (auto checked = sim::checkAlteration(alteration, *era.prepared, era.run->cast()))
                era.run->alterations().push_back(std::move(*checked));
    }
}

Checked<sim::CheckedAlteration> Replay::check(const Alteration& alteration) {
    followTape();
    const Era& era = m_eras[eraOf(alteration.tick)];
    return sim::checkAlteration(alteration, *era.prepared, era.run->cast());
}

Diagnostics Replay::setGameBranch(Branch branch, int changed) {
    Diagnostics problems;
    if (!branch.rewrites.empty())
        problems.error({}, "a game's inputs are played with one project from first to last");
    for (const Alteration& alteration : branch.alterations)
        problems.add(check(alteration).diagnostics);
    if (problems.hasErrors())
        return problems;
    cut(changed);
    m_script.branch = std::move(branch);
    handOutAlterations();
    return {};
}

Diagnostics Replay::setBranch(Branch branch) {
    std::ranges::stable_sort(branch.alterations, {}, &Alteration::tick);
    const std::optional<int> changed = firstDifference(m_script.branch, branch);
    if (!changed)
        return {};
    if (m_script.tape)
        return setGameBranch(std::move(branch), *changed);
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
    m_outcome = run().state().outcome;
    m_info.entities.resize(run().state().bodies.size());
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
    m_kept.push_front({m_era, run().save()});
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
        run().restore(best->keyframe);
    } else if (const int at = m_keyframes.tickBefore(goal); at > nearest) {
        m_era = eraOf(at - 1);
        run().restore(m_keyframes.at(at));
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
    followTape();
    const Era& from = m_eras[m_era];
    const Era& to = m_eras[eraOf(position())];
    m_era = &to - m_eras.data();
    if (&from != &to && to.playback)
        to.playback->takeOver(*from.playback);
    else if (&from != &to)
        sim::handOver(*from.sandbox, *to.sandbox);
}

void Replay::step(NerveTraceFn hear, void* user, const sim::CheckedAlteration* trial) {
    enterEra();
    sim::Run& running = run();
    if (trial)
        running.alterations().push_back(*trial);
    running.trace(hear, user);
    running.step();
    running.trace(nullptr, nullptr);
    if (trial) {
        running.alterations().pop_back();
        m_isAstray = true;
    } else if (running.state().tick == reach()) {
        const Playback* const playback = m_eras[m_era].playback;
        m_checks.push_back(!playback ? checkOf(running.state()) : playback->wasAsCaptured() ? 0 : 1);
        m_outcome = running.state().outcome;
        addEntities(running, m_info.entities);
        if (m_keyframes.isDue(reach()))
            m_keyframes.add(running.save());
    }
}

void Replay::give(const Input& input) {
    for (const Era& era : m_eras)
        if (era.sandbox)
            era.sandbox->give(input);
}

const std::vector<Input>& Replay::inputs() const {
    const Era& first = m_eras.front();
    return first.sandbox ? first.sandbox->inputs() : first.prepared->stage.inputs;
}

void Replay::dropInputs(int tick) {
    for (const Era& era : m_eras)
        if (era.sandbox)
            era.sandbox->dropInputs(tick);
}

} // namespace nerve::debug
