// The sandbox's answers to actions and queries. An action only notes an intent: nothing moves while an agent decides.
#pragma once

#include "core/sim/contract.h"
#include "core/sim/scene.h"

#include <deque>

namespace nerve::sim {

class Deeds {
public:
    // Binds itself to the minds' world. `journal` may be null.
    Deeds(Scene& scene, Journal* journal);
    Deeds(const Deeds&) = delete;
    Deeds& operator=(const Deeds&) = delete;

    // Before each tick.
    void forgetPlaces();
    // These two are in control.cpp. The first takes this tick's inputs; the second gives a played agent its intent.
    void takeInputs();
    void obey(int entity);

private:
    struct Binding {
        Deeds* deeds;
        Deed deed; // none for an action that the sandbox does not know
    };

    NerveResult act(Deed deed, const NerveActionCall& call);
    NerveResult actOnAnother(int entity, Intent intent, const NerveActionCall& call);
    NerveResult shout(int entity, Deed deed, const NerveActionCall& call);
    NerveResult wander(int entity, Intent intent, const NerveActionCall& call);
    NerveResult spawn(int entity, Intent intent, const NerveActionCall& call);
    NerveResult attack(int entity, Intent intent, const NerveActionCall& call);
    NerveResult flee(int entity, const Intent& intent, const NerveActionCall& call);
    NerveResult hideIn(int entity, Intent intent);
    void use(int entity, int target);
    NerveResult handle(int entity, Intent intent);
    NerveResult approach(int entity, Intent intent, double range);
    NerveResult follow(int entity, Intent intent, std::optional<std::vector<Spot>> path);

    // These are in queries.cpp.
    void bindQueries();
    template <auto answer>
    void bindQuery(const char* name);
    NerveValue lineOfSight(const NerveQueryCall& call) const;
    NerveValue wallsBetween(const NerveQueryCall& call) const;
    NerveValue canReach(const NerveQueryCall& call);
    NerveValue findPlace(const NerveQueryCall& call);
    NerveValue lastOpen(const NerveQueryCall& call) const;
    template <auto isPossible>
    NerveValue canGetAway(const NerveQueryCall& call);

    Scene& m_scene;
    Journal* m_journal;
    std::deque<Binding> m_bindings;
    // Within a tick: how many places each has asked for, and those that the director was given.
    std::map<NerveEntity, std::uint64_t> m_placesAsked;
    std::vector<Spot> m_placesGiven;
};

} // namespace nerve::sim
