// The part of the playhead that changes a run midway, compares two, and opens a recorded one.
#include "widgets/debugger/playhead.h"

#include "core/debug/recording_file.h"
#include "widgets/document/document.h"

namespace nerve::ui {
namespace {

// So that there are two futures to look at.
constexpr int ticksPastChange = 200;

} // namespace

Baseline Playhead::baselineWanted() const {
    return {m_kept ? Baseline::kept : m_branch.empty() ? Baseline::none : Baseline::unchanged, m_kept};
}

void Playhead::setBranch(debug::Branch branch) {
    const std::optional<int> changed = debug::firstDifference(m_branch, branch);
    if (!changed || m_state == State::blocked)
        return;
    pause();
    letGo();
    const bool losesEdit = !m_branch.rewrites.empty() && branch.rewrites.empty();
    m_branch = std::move(branch);
    m_checks.reset();
    m_reached = std::max({m_reached, history().lastTick(), *changed + ticksPastChange});
    if (!hasBegun())
        setState(State::paused);
    // Without the edit, the run would be of a project that is no longer the open one.
    if (losesEdit) {
        m_project.reset();
        startRun();
    }
    reorder();
    emit branchChanged();
}

void Playhead::alter(debug::Alteration alteration) {
    debug::Branch branch = m_branch;
    branch.add(std::move(alteration));
    setBranch(std::move(branch));
}

std::optional<int> Playhead::tickBeforeEdit() const {
    const bool canGoOn = m_state == State::ready && m_beforeEdit && m_beforeEdit->scenario == m_setup.scenario;
    return canGoOn ? std::optional(m_beforeEdit->tick) : std::nullopt;
}

void Playhead::goOnWithEdit() {
    if (!tickBeforeEdit())
        return;
    Outdated before = *std::exchange(m_beforeEdit, std::nullopt);
    m_project = std::move(before.project);
    m_branch = std::move(before.branch);
    m_branch.add(debug::Rewrite{before.tick, std::make_shared<const Project>(m_document.project())});
    m_wanted = before.tick;
    m_reached = before.tick + ticksPastChange;
    setState(State::paused);
    startRun();
    emit branchChanged();
}

void Playhead::keepForComparison() {
    if (!hasBegun() || !m_project)
        return;
    m_kept = std::make_shared<const debug::Script>(
        scriptOf(m_inputs.empty() ? m_project : debug::withInputs(*m_project, m_setup.scenario, m_inputs)));
    reorder();
    emit branchChanged();
}

void Playhead::stopComparing() {
    m_kept.reset();
    setBranch({});
    reorder();
    emit branchChanged();
}

void Playhead::forgetBranch() {
    m_project.reset();
    m_checks.reset();
    m_branch = {};
}

void Playhead::open(const debug::SavedRun& saved) {
    if (saved.script.tape) {
        takeTape(saved.script.tape);
    } else {
        m_followsTape = false;
        m_beforeEdit.reset();
        if (m_setup.scenario != saved.script.setup.scenario) {
            m_kept.reset();
            m_plottedAgents.clear();
        }
        m_setup = saved.script.setup;
        if (m_setup.scenario.empty() && !saved.script.project->scenarios.empty())
            m_setup.scenario = saved.script.project->scenarios.front().name;
        forgetInputs();
        dropRun();
        m_project = saved.script.project;
    }
    m_branch = saved.script.branch;
    m_checks = std::make_shared<const std::vector<std::uint16_t>>(saved.checks);
    m_wanted = saved.tick;
    m_reached = static_cast<int>(saved.checks.size()) - 1;
    if (m_state != State::blocked) {
        setState(State::paused);
        startRun();
    }
    // A game's capture has none, and the user's own stay.
    if (!saved.script.tape || saved.notes != debug::Notes())
        setNotes(saved.notes);
    emit branchChanged();
}

} // namespace nerve::ui
