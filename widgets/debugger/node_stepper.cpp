#include "widgets/debugger/node_stepper.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"

namespace nerve::ui {
namespace {

std::optional<debug::NodeResult> resultOf(debug::Trigger trigger) {
    using enum debug::NodeResult;
    return trigger == debug::Trigger::succeeds  ? std::optional(success)
           : trigger == debug::Trigger::fails   ? std::optional(failure)
           : trigger == debug::Trigger::aborted ? std::optional(aborted)
                                                : std::nullopt;
}

} // namespace

NodeStepper& NodeStepper::of(Workspace& workspace) {
    auto* found = workspace.findChild<NodeStepper*>(QString(), Qt::FindDirectChildrenOnly);
    return found ? *found : *new NodeStepper(workspace);
}

NodeStepper::NodeStepper(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {
    Playhead& playhead = workspace.playhead();
    connect(&workspace, &Workspace::mindChanged, this, &NodeStepper::follow);
    connect(&playhead, &Playhead::historyCut, this, [this] { standAt(-1); });
    connect(&playhead, &Playhead::stateChanged, this, &NodeStepper::follow);
    connect(&playhead, &Playhead::stoppedAt, this, [this, &playhead](const debug::Hit& hit) {
        if (hit.node.empty() || hit.breakpoint >= std::ssize(playhead.breakpoints()))
            return;
        m_landing = {hit.tick, false, hit.graph, hit.node, resultOf(playhead.breakpoints()[hit.breakpoint].trigger)};
        follow();
    });
}

const debug::NodeStep* NodeStepper::current() const {
    const debug::Mind* mind = m_workspace.mind();
    const bool holds = mind && m_step >= 0 && m_step < std::ssize(mind->steps) &&
                       m_tick == m_workspace.playhead().tick() && m_agent == m_workspace.selection().agent();
    return holds ? &mind->steps[m_step] : nullptr;
}

void NodeStepper::standAt(int step) {
    if (step < 0 && m_step < 0)
        return;
    m_step = step;
    m_tick = m_workspace.playhead().tick();
    m_agent = m_workspace.selection().agent();
    if (const debug::NodeStep* now = current(); now && findNamed(m_workspace.project().graphs, now->graph))
        m_workspace.selection().openGraph(now->graph);
    emit changed();
}

void NodeStepper::follow() {
    const Playhead& playhead = m_workspace.playhead();
    const debug::Mind* mind = m_workspace.mind();
    if (m_landing && (playhead.isMoving() || m_landing->tick != playhead.wantedTick()))
        m_landing.reset();
    if (!m_landing || m_landing->tick != playhead.tick() || !mind) {
        if (!current() || playhead.isMoving())
            standAt(-1);
        return;
    }
    const Landing landing = *std::exchange(m_landing, std::nullopt);
    const auto step = std::ranges::find_if(mind->steps, [&](const debug::NodeStep& each) {
        return landing.node.empty() || (each.node == landing.node && each.graph == landing.graph &&
                                        (!landing.result || each.result == landing.result));
    });
    if (step == mind->steps.end() && findNamed(m_workspace.project().graphs, landing.graph))
        m_workspace.selection().openGraph(landing.graph);
    standAt(step == mind->steps.end()
                ? -1
                : static_cast<int>((landing.atEnd ? mind->steps.end() - 1 : step) - mind->steps.begin()));
}

void NodeStepper::step(debug::Stride stride, bool forward) {
    Playhead& playhead = m_workspace.playhead();
    playhead.pause();
    if (playhead.state() == Playhead::State::blocked || m_landing)
        return;
    if (const debug::Mind* mind = m_workspace.mind()) {
        const int from = current() ? m_step : forward ? -1 : static_cast<int>(mind->steps.size());
        if (const std::optional<int> next = debug::nextStep(mind->steps, from, stride, forward))
            return standAt(*next);
    }
    const int tick = playhead.hasBegun() ? playhead.tick() + (forward ? 1 : -1) : 0;
    if (tick < 0 || (forward && playhead.isAtEnd()))
        return standAt(-1);
    playhead.seek(tick);
    m_landing = {tick, !forward};
    follow();
    // An agent who is not there then has no step to wait for.
    connect(
        &playhead, &Playhead::frameChanged, this,
        [this] {
            if (!m_workspace.mind())
                m_landing.reset();
        },
        Qt::SingleShotConnection);
}

} // namespace nerve::ui
