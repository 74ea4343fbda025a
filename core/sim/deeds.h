// The sandbox's answers to actions and queries. An action only notes an intent: nothing moves while an agent decides.
#pragma once

#include "core/sim/contract.h"
#include "core/sim/scene.h"

#include <deque>

namespace nerve::sim {

// An action's result.
struct Reply {
    Reply(NerveResult given, const char* why = nullptr) noexcept : result(given), reason(why) {} // NOLINT(*-explicit-*)

    NerveResult result;
    const char* reason; // of a failure: a member of Reason, if the project has it
};

class Deeds {
public:
    // Binds itself to the minds' world. `journal` may be null.
    Deeds(Scene& scene, Journal* journal);
    Deeds(const Deeds&) = delete;
    Deeds& operator=(const Deeds&) = delete;

    // Before each tick.
    void forgetPlaces();
    template <class Look>
    void aside(Look look) {
        auto before = std::pair(m_placesAsked, m_placesGiven);
        look();
        std::tie(m_placesAsked, m_placesGiven) = std::move(before);
    }
    // These two are in control.cpp. The first takes this tick's inputs; the second gives a played agent its intent.
    void takeInputs();
    void obey(int entity);

private:
    struct Binding {
        Deeds* deeds;
        Deed deed; // none for an action that the sandbox does not know
    };

    Reply act(Deed deed, const NerveActionCall& call);
    Reply actOnAnother(int entity, Intent intent, const NerveActionCall& call);
    Reply shout(int entity, Deed deed, const NerveActionCall& call);
    Reply wander(int entity, Intent intent, const NerveActionCall& call);
    Reply spawn(int entity, Intent intent, const NerveActionCall& call);
    Reply attack(int entity, Intent intent, const NerveActionCall& call);
    Reply flee(int entity, const Intent& intent, const NerveActionCall& call);
    Reply hideIn(int entity, Intent intent);
    void use(int entity, int target);
    Reply handle(int entity, Intent intent);
    Reply approach(int entity, Intent intent, double range);
    Reply follow(int entity, Intent intent, std::optional<std::vector<Spot>> path);

    // These are in queries.cpp.
    void bindQueries();
    template <auto answer>
    void bindQuery(const char* name);
    bool isDue(const NerveQueryCall& call);
    NerveValue pathLength(const NerveQueryCall& call);
    NerveValue coverNear(const NerveQueryCall& call);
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
