// Reads the agents of a simulation by expression, compiling each expression once.
#pragma once

#include "core/debug/frame.h"
#include "core/sim/simulation.h"

#include <map>

namespace nerve::debug {

// To three significant figures, or to two decimals if that is more.
std::string displayNumber(double number);
// Empty for an entity or a set, whose names the caller must know.
Reading plainReading(const NerveProgram& program, const NerveValue& value);

class Probe {
public:
    struct Subject {
        std::string name;
        int entity = -1;
    };

    explicit Probe(const sim::Simulation& simulation)
        : m_project(simulation.prepared().project), m_simulation(simulation) {}

    const Project& project() const { return m_project; }
    const sim::Simulation& simulation() const { return m_simulation; }

    // Whether the entity is a living agent with a brain, a squad or the director.
    bool thinks(int entity) const;
    // Null if it has none.
    const Brain* brainOf(int entity) const;
    std::vector<const Assessment*> assessmentsOf(int entity) const;
    bool isOfPlaces(const std::string& table) const;

    // A value for each row, or one without rows. None if the agent lacks a name that it uses.
    std::vector<NerveValue> values(int entity, const std::string& expression, const std::string& rows = {});
    NerveValue value(int entity, const std::string& expression);
    // What each row of a table is about.
    std::vector<Subject> subjects(int entity, const std::string& rows);

    Reading reading(const NerveValue& value) const;

private:
    const Project& m_project;
    const sim::Simulation& m_simulation;
    std::map<std::pair<std::string, std::string>, api::Owned<NerveWatch>> m_watches;
};

using sim::numberIn;

} // namespace nerve::debug
