#include "core/debug/recording.h"

#include "core/base/text.h"
#include "core/debug/breakpoint_check.h"
#include "core/debug/frame_builder.h"
#include "core/debug/observer.h"

namespace nerve::debug {
namespace {

constexpr std::size_t mostMemories = 256;

} // namespace

struct Recording::Parts {
    Parts(Replay run, const Watching& watching) : replay(std::move(run)) { watch(watching); }

    void watch(const Watching& watching) {
        observer.emplace(watching);
        memories = {{}};
        interval = 32;
    }

    void remember() {
        if (memories.back().tick < observer->tick())
            memories.push_back(observer->memory());
        if (memories.size() <= mostMemories)
            return;
        interval *= 2;
        std::erase_if(memories, [&](const Observer::Memory& memory) { return memory.tick % interval != 0; });
    }

    // After the replay was cut.
    void followCut() {
        const int tick = replay.reach();
        if (observer->tick() <= tick)
            return;
        // The counts cannot be taken back.
        if (observer->watching().coverage)
            return watch(Watching(observer->watching()));
        std::erase_if(memories, [&](const Observer::Memory& memory) { return memory.tick > tick; });
        observer->recall(memories.back());
        while (observer->tick() < tick)
            observer->observe(replay);
        // A slider cuts at the same tick again and again.
        remember();
    }

    Replay& visit() {
        if (std::exchange(isAtObserver, false))
            replay.keepPlace();
        return replay;
    }

    Replay replay;
    std::optional<Observer> observer;
    std::vector<Observer::Memory> memories; // by tick
    int interval = 0;
    bool isAtObserver = false;
};

Checked<Recording> Recording::start(const Script& script, const Watching& watching) {
    Checked<Replay> replay = Replay::start(script);
    Checked<Recording> result{std::nullopt, std::move(replay.diagnostics)};
    if (!replay)
        return result;
    for (const Breakpoint& breakpoint : watching.breakpoints)
        if (std::string fault = debug::refusalOf(breakpoint, replay->latestProbe()); !fault.empty())
            result.diagnostics.error({"breakpoint", quote(describe(breakpoint))}, std::move(fault));
    if (!result.diagnostics.hasErrors())
        result.value = Recording(std::make_unique<Parts>(std::move(*replay), watching));
    return result;
}

Checked<Recording> Recording::start(const Project& project, const sim::RunSetup& setup, const Watching& watching) {
    return start({std::make_shared<const Project>(project), setup}, watching);
}

Recording::Recording(std::unique_ptr<Parts> parts) : m_parts(std::move(parts)) {}
Recording::Recording(Recording&&) noexcept = default;
Recording& Recording::operator=(Recording&&) noexcept = default;
Recording::~Recording() = default;

Recording Recording::copy() const {
    Watching same = watching();
    same.coverage = false;
    auto parts = std::make_unique<Parts>(m_parts->replay.copy(), same);
    parts->observer->recall(m_parts->observer->memory());
    return Recording(std::move(parts));
}

const RunInfo& Recording::info() const {
    return m_parts->replay.info();
}

Script Recording::script() const {
    return m_parts->replay.script();
}

const Branch& Recording::branch() const {
    return m_parts->replay.branch();
}

int Recording::tickCount() const {
    return m_parts->observer->tick();
}

int Recording::reach() const {
    return m_parts->replay.reach();
}

bool Recording::finished() const {
    return outcome().kind != sim::OutcomeKind::undecided;
}

bool Recording::canExtend() const {
    return !finished() && (tickCount() < reach() || !m_parts->replay.awaitsGame());
}

sim::Outcome Recording::outcome() const {
    return tickCount() == reach() ? m_parts->replay.outcome() : sim::Outcome();
}

std::uint64_t Recording::hash() const {
    m_parts->replay.seekEndOf(tickCount() - 1);
    return m_parts->replay.run().hash();
}

std::string Recording::save() const {
    m_parts->replay.seekEndOf(tickCount() - 1);
    return m_parts->replay.run().saveMinds();
}

std::uint64_t Recording::version() const {
    return m_parts->replay.latestProbe().serial();
}

std::vector<SeriesInfo> Recording::availableSeries() const {
    return listSeries(m_parts->replay.latestProbe());
}

Checked<SeriesInfo> Recording::seriesOf(const std::string& expression) const {
    return seriesOfExpression(m_parts->replay.latestProbe(), expression);
}

std::string Recording::refusalOf(const std::string& watch) const {
    return refusalOf(Breakpoint{watch, Trigger::changes});
}

std::string Recording::refusalOf(const Breakpoint& breakpoint) const {
    return debug::refusalOf(breakpoint, m_parts->replay.latestProbe());
}

const Watching& Recording::watching() const {
    return m_parts->observer->watching();
}

void Recording::watch(const Watching& watching) {
    m_parts->visit();
    m_parts->watch(watching);
}

TickReport Recording::extend() {
    TickReport report = m_parts->observer->observe(m_parts->replay);
    m_parts->isAtObserver = true;
    if (tickCount() % m_parts->interval == 0)
        m_parts->remember();
    return report;
}

const Coverage& Recording::coverage() const {
    return m_parts->observer->coverage();
}

std::string Recording::give(Input input) {
    input.tick = reach();
    std::string fault =
        info().isGame ? "a game's agents cannot be played" : sim::faultOf(input, m_parts->replay.run().stage());
    if (fault.empty())
        m_parts->replay.give(input);
    return fault;
}

const std::vector<Input>& Recording::inputs() const {
    return m_parts->replay.inputs();
}

void Recording::cutAfter(int tick) {
    m_parts->visit().cut(std::max(tick, 0) + 1);
    m_parts->replay.dropInputs(reach());
    m_parts->followCut();
}

Diagnostics Recording::setBranch(Branch branch) {
    m_parts->isAtObserver = false;
    Diagnostics problems = m_parts->replay.setBranch(std::move(branch));
    m_parts->followCut();
    return problems;
}

Frame Recording::frame(int tick) {
    return tick < 0 || tick >= reach() ? Frame() : describeTick(m_parts->visit(), tick);
}

Frame Recording::bodies(int tick) {
    if (tick < 0 || tick >= reach())
        return {};
    m_parts->visit().seekEndOf(tick);
    return m_parts->replay.bodies();
}

Replay& Recording::replay() {
    return m_parts->visit();
}

} // namespace nerve::debug
