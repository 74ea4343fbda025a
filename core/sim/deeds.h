// The sandbox's answers to actions and queries. An action only notes an intent: nothing moves until all have decided.
#pragma once

#include "core/sim/contract.h"
#include "core/sim/navigator.h"

#include <deque>

namespace nerve::sim {

class Deeds {
public:
    // Binds itself to the minds' world. `journal` may be null.
    Deeds(const Stage& stage, State& state, Minds& minds, Navigator& navigator, Journal* journal);
    Deeds(const Deeds&) = delete;
    Deeds& operator=(const Deeds&) = delete;

private:
    struct Binding {
        Deeds* deeds;
        std::optional<Deed> deed; // none for an action that the sandbox does not know
    };

    NerveResult act(std::optional<Deed> deed, const NerveActionCall& call);
    NerveResult attack(int entity, Intent intent, const NerveActionCall& call, Deed deed);
    NerveResult flee(int entity, Intent intent);
    NerveResult approach(int entity, Intent intent);
    NerveResult intend(int entity, Intent intent);
    NerveValue lineOfSight(const NerveQueryCall& call) const;
    NerveValue canEscape(const NerveQueryCall& call);

    template <auto answer>
    void bindQuery(const char* name);

    const Stage& m_stage;
    State& m_state;
    Minds& m_minds;
    Navigator& m_navigator;
    Journal* m_journal;
    std::deque<Binding> m_bindings;
};

} // namespace nerve::sim
