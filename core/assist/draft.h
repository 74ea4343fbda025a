// Runs only those steps of the compiler that make a brain's scope, and ignores their errors.
#pragma once

#include "core/compile/brain_builder.h"

namespace nerve::assist {

class Draft {
public:
    // The project has its presets applied.
    explicit Draft(const Project& whole);

    const runtime::Schema& schema() const { return m_schema; }

    // With the agent's own names and its props, as team values see them.
    compile::BrainBuilder bareBrain(const Brain& brain);
    // Also with the team values and the brain's assessments, as its graphs see them.
    compile::BrainBuilder wholeBrain(const Brain& brain);
    // With only those assessments that come before the named one, and with that one if `inclusive`.
    compile::BrainBuilder brainUpTo(const Brain& brain, const std::string& assessment, bool inclusive);

    std::map<std::string, std::set<std::string>> graphsOfBrains() const;

    // Each list has at least one brain, and only one of those that have the same names.
    // What no brain uses gets one that has every assessment, as it does from the compiler.
    std::vector<const Brain*> brainsThatRun(const std::string& graph) const;
    std::vector<const Brain*> brainsThatKeep(const std::string& assessment) const;
    std::vector<const Brain*> brainsOfKinds() const;
    std::vector<const Brain*> brainsWithBodies() const;

private:
    template <class Test>
    std::vector<const Brain*> brainsWhere(Test test, const Brain& otherwise) const;

    const Project& m_project;
    Diagnostics m_ignored;
    runtime::Schema m_schema;
    Brain m_madeUp;
    Brain m_mindless;
};

} // namespace nerve::assist
