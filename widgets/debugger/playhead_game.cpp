// The part of the playhead that follows a game's inputs in place of a scenario.
#include "widgets/debugger/playhead.h"

#include "core/debug/capture/tape.h"
#include "widgets/document/document.h"

namespace nerve::ui {

bool Playhead::isLive() const {
    return tape() && !tape()->isClosed();
}

int Playhead::ticksBehindGame() const {
    return isLive() ? tape()->size() - 1 - history().lastTick() : 0;
}

bool Playhead::awaitsGame() const {
    return isLive() && !m_waiting && !m_starting && ticksBehindGame() == 0 && tick() == history().lastTick();
}

bool Playhead::hasGame() const {
    return m_tape && m_tape->latestProgram().prepared->project.name == m_document.project().name;
}

void Playhead::takeTape(std::shared_ptr<const debug::Tape> tape) {
    m_tape = std::move(tape);
    m_followsTape = m_isAsCaptured = true;
    m_kept.reset();
    m_plottedAgents.clear();
    m_beforeEdit.reset();
    forgetBranch();
    forgetInputs();
    dropRun();
}

void Playhead::followGame(std::shared_ptr<const debug::Tape> tape) {
    const bool isNew = tape != m_tape;
    takeTape(std::move(tape));
    // What has happened while the user looked elsewhere stops nothing.
    m_wanted = isNew ? 0 : m_tape->size() - 1;
    m_passed = isNew ? -1 : m_wanted;
    setState(isLive() || isNew ? State::continuing : State::paused);
    startRun();
    emit branchChanged();
}

void Playhead::returnToGame() {
    if (hasGame() && !tape())
        followGame(m_tape);
}

void Playhead::noteGameNews() {
    if (tape() && hasBegun() && (m_state == State::continuing || m_wanted > tick() || tape()->isClosed()))
        reorder();
}

} // namespace nerve::ui
