// The part of the playhead that lets the user play an agent, and keeps what they did.
#include "widgets/debugger/playhead.h"

#include "core/base/text.h"
#include "widgets/document/document.h"

#include <algorithm>

namespace nerve::ui {

bool Playhead::canTakeOver(int entity) const {
    return m_state != State::blocked && !tape() && !m_starting && !m_restartTimer.isActive() && !isAtEnd() &&
           history().lastTick() >= 0 && entity >= 0 && entity < std::ssize(info().entities) &&
           !info().entities[entity].isBodiless() && frame().entities[entity].mind;
}

void Playhead::takeOver(int entity) {
    if (!canTakeOver(entity))
        return;
    giveBack();
    const int now = tick();
    m_played = info().entities[entity].name;
    if (const Scenario* scenario = findNamed(m_document.project().scenarios, m_setup.scenario);
        scenario && m_inputs.empty())
        m_inputs = scenario->inputs;
    // Another agent who has only just been given back must not stay without its brain.
    std::erase_if(m_inputs, [&](const Input& input) {
        return input.tick > (input.command == "release" && input.agent != m_played ? now + 2 : now);
    });
    m_deliberateAt = -1;
    m_cutAfter = m_wanted = m_passed = m_frontier = now;
    m_reached = 0;
    m_run.outcome.reset();
    m_checks.reset();
    reorder();
    setState(State::playing);
    record({.command = "stop"}, false);
    emit controlChanged();
}

void Playhead::giveBack() {
    if (m_played.empty())
        return;
    record({.command = "release"}, false);
    m_played.clear();
    emit controlChanged();
}

void Playhead::give(Input input, bool deliberate) {
    if (m_played.empty())
        return;
    record(std::move(input), deliberate);
    if (deliberate && !isMoving())
        play();
    emit controlChanged();
}

void Playhead::clearInputs() {
    forgetInputs();
    restart();
}

void Playhead::record(Input input, bool deliberate) {
    input.agent = m_played;
    input.tick = m_frontier + 1;
    // A tap that is shorter than a tick still takes its step.
    if (deliberate)
        m_deliberateAt = input.tick;
    else if (m_deliberateAt == input.tick)
        ++input.tick;
    std::erase_if(m_inputs, [&](const Input& old) { return old.agent == m_played && old.tick >= input.tick; });
    // Some systems report a held key as many presses.
    if (input.command == "walk" && !m_inputs.empty() && m_inputs.back().agent == m_played &&
        m_inputs.back().command == "walk" && m_inputs.back().at == input.at)
        return;
    m_inputs.push_back(std::move(input));
}

// The agent keeps to its last input, except that it does not walk on for ever.
void Playhead::letGo() {
    if (m_played.empty())
        return;
    if (m_inputs.back().command == "walk")
        record({.command = "stop"}, false);
    m_played.clear();
    emit controlChanged();
}

void Playhead::forgetInputs() {
    m_played.clear();
    m_inputs.clear();
    emit controlChanged();
}

} // namespace nerve::ui
