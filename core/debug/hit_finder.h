// Finds the hits of breakpoints, tick by tick.
#pragma once

#include "core/debug/breakpoint.h"
#include "core/debug/decision.h"
#include "core/debug/probe.h"

namespace nerve::debug {

// What is already known of an agent at the end of a tick.
struct Turnout {
    const Decision* before = nullptr;
    const Decision* now = nullptr;
    bool wasInEmergency = false;
    bool isInEmergency = false;
};

class HitFinder {
public:
    // All that it carries from one tick to the next.
    struct Memory {
        struct Seen {
            std::optional<NerveValue> value;
            std::map<std::string, std::string> texts; // choices and states by their parent, or statuses by prop
            std::vector<int> switches;                // their ticks
        };

        std::map<std::pair<int, int>, Seen> seen; // by breakpoint and agent
        std::map<int, int> counts;                // by breakpoint
    };

    // Those that are off or refused are never hit.
    explicit HitFinder(std::vector<Breakpoint> breakpoints) : m_breakpoints(std::move(breakpoints)) {}

    void begin(Probe& probe);
    bool listens() const { return m_listens; }
    void hear(const NerveTraceEvent& event);
    // `turnouts` is by entity. The hits are in the order of the agents.
    std::vector<Hit> end(const std::vector<Turnout>& turnouts);

    Memory memory;

private:
    struct Armed {
        int index = 0;
        const Breakpoint* source = nullptr;
        Trigger trigger = Trigger::becomesTrue;
        std::string subject;
        std::vector<std::string> agents;
        std::map<const BrainMap*, std::vector<int>> sites; // of its node
    };

    void arm();
    bool concerns(const Armed& armed, int entity) const;
    bool isAbout(Armed& armed, const BrainMap& map, int site) const;
    void add(const Armed& armed, int entity, const std::string& headline, const Site* site = nullptr);
    void hearOfNode(Armed& armed, const NerveTraceEvent& event);
    void checkSelections(Armed& armed);
    void checkValue(const Armed& armed, int entity);
    void checkProps(const Armed& armed, int entity);
    void checkEvents(const Armed& armed);
    void checkAgent(const Armed& armed, int entity, const Turnout& turnout);

    std::vector<Breakpoint> m_breakpoints;
    Probe* m_probe = nullptr;
    std::uint64_t m_armedFor = 0;
    std::vector<Armed> m_armed;
    bool m_listens = false;
    std::vector<Hit> m_hits;
    // The choices that were made and the states that were entered at this tick, by breakpoint, agent and parent.
    std::map<std::tuple<int, int, int>, std::vector<std::pair<int, std::string>>> m_selections;
};

} // namespace nerve::debug
