// Plays the actions and answers the queries that a brain test has scripted.
#pragma once

#include "core/lab/brain/plan.h"

#include <map>

namespace nerve::lab::brain {

// An action between its start and its end.
struct Underway {
    const expr::Signature* action = nullptr;
    std::vector<NerveValue> arguments; // the latest
    int since = 0;                     // the tick of its start, or of its abort while it winds down
    bool windingDown = false;
};

// By the node that the runtime gives with each call.
using Activity = std::map<std::uint32_t, Underway>;

// Brings `activity` up to date with a call, short of its result, and gives the entry.
Underway& note(Activity& activity, const expr::Signature& action, std::uint32_t node, NervePhase phase,
               std::span<const NerveValue> arguments, int tick);

// The world calls back into it, so it must stay where it is.
class Cast {
public:
    Cast(const Plan& plan, const NerveProgram& program, NerveWorld& world);
    Cast(const Cast&) = delete;
    Cast& operator=(const Cast&) = delete;

    // Each is kept by reference, and comes before all earlier ones for the calls that it fits.
    void add(const ScriptAction& script);
    void add(const AnswerQuery& answer);
    // `activity` has the actions that stand-ins have started too, as a step may take one over.
    void beginTick(int tick, const Activity& activity);
    // The first call that no step fitted, in words; empty if there was none.
    const std::string& unanswered() const { return m_unanswered; }

private:
    void bindAction(const std::string& name);
    NerveResult act(const NerveActionCall& call);
    NerveValue answer(const NerveQueryCall& call);
    template <class Script>
    const Script* latest(const std::vector<const Script*>& scripts, std::span<const NerveValue> arguments);

    const Plan& m_plan;
    const NerveProgram& m_program;
    NerveWorld& m_world;
    int m_tick = 0;
    Activity m_activity;
    std::map<std::string, std::vector<const ScriptAction*>, std::less<>> m_scripts;
    std::map<std::string, std::vector<const AnswerQuery*>, std::less<>> m_answers;
    std::map<std::pair<std::uint32_t, std::uint64_t>, int> m_askedAt; // by query and ticket
    std::string m_unanswered;
};

} // namespace nerve::lab::brain
