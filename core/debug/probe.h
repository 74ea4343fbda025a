// Reads the agents of a run by expression, compiling each expression once.
#pragma once

#include "core/debug/brain_map.h"
#include "core/debug/frame.h"
#include "core/sim/minds.h"
#include "core/sim/run.h"

#include <map>

namespace nerve::debug {

// To three significant figures, or to two decimals if that is more.
std::string displayNumber(double number);
// Empty for an entity or a set, whose names the caller must know.
Reading plainReading(const NerveProgram& program, const NerveValue& value);
bool areEqual(const NerveValue& a, const NerveValue& b);
inline bool isTrue(const NerveValue& value) {
    return value.type == NERVE_BOOL && value.as.boolean;
}

class Probe {
public:
    struct Subject {
        std::string name;
        int entity = -1;
    };

    // Where in a brain an expression stands; see NerveWatchPlace.
    struct Spot {
        int site = -1;
        std::string assessment;
        std::string column;
        std::string rows;
        auto operator<=>(const Spot&) const = default;
    };

    explicit Probe(const sim::Run& run);

    // Keeps what it has compiled. The other run must have the same logic.
    void moveTo(const sim::Run& run) { m_run = &run; }

    // No two probes have the same, and none has 0.
    std::uint64_t serial() const { return m_serial; }
    const Project& project() const { return m_project; }
    const sim::Run& run() const { return *m_run; }
    const std::string& nameOf(int entity) const { return m_run->state().bodies[entity].name; }
    // Whether the entity is a living agent with a brain, a squad or the director.
    bool thinks(int entity) const;
    // Null if it has none.
    const Brain* brainOf(int entity) const { return m_kinds[kindOf(entity)].brain; }
    const std::vector<const Assessment*>& assessmentsOf(int entity) const {
        return m_kinds[kindOf(entity)].assessments;
    }
    const BrainMap& mapOf(int entity) { return mapOfKind(kindOf(entity)); }
    const BrainMap& mapOfKind(int kind);
    bool isOfPlaces(const std::string& table) const;
    bool isInEmergency(int entity) const;

    // Those that an expression can name, and a change can set.
    const std::vector<std::string>& graphVariablesOf(int entity);

    Checked<api::Owned<NerveWatch>> compile(const std::string& expression, const std::string& rows = {}) const;
    // Null if no agent can evaluate it.
    const NerveWatch* watch(const std::string& expression, const std::string& rows = {});
    // A value for each row, or one without rows. None if the agent lacks a name that it uses.
    std::vector<NerveValue> read(int entity, const NerveWatch* watch) const;
    std::vector<NerveValue> values(int entity, const std::string& expression, const std::string& rows = {});
    NerveValue value(int entity, const std::string& expression);
    // Absent if it does not compile there. Without `isRecurring`, it is not kept for the next time.
    std::optional<std::vector<NerveValue>> valuesAt(int entity, const Spot& spot, const std::string& expression,
                                                    bool isRecurring = true);
    // What each row of a table is about.
    std::vector<Subject> subjects(int entity, const std::string& rows);

    Reading reading(const NerveValue& value) const;
    // The same, but never empty.
    std::string wordsFor(const NerveValue& value) const;
    // The same for two, with as many digits as it takes.
    std::pair<std::string, std::string> tellApart(const NerveValue& a, const NerveValue& b) const;

private:
    struct OfKind {
        const Brain* brain = nullptr;
        std::vector<const Assessment*> assessments;
        const NerveWatch* emergency = nullptr;
        const BrainMap* map = nullptr;
        std::optional<std::vector<std::string>> graphVariables;
    };

    int kindOf(int entity) const { return m_run->state().bodies[entity].kind; }

    const Project& m_project;
    const sim::Run* m_run;
    std::uint64_t m_serial;
    std::vector<OfKind> m_kinds;
    std::map<std::uint32_t, BrainMap> m_maps; // by compiled brain
    std::map<std::pair<std::string, std::string>, api::Owned<NerveWatch>> m_watches;
    std::map<std::tuple<std::uint32_t, Spot, std::string>, api::Owned<NerveWatch>> m_placedWatches;
};

using sim::numberIn;

} // namespace nerve::debug
