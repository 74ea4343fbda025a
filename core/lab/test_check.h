// Finds the mistakes in scenario tests without running them.
#pragma once

#include "core/sim/stage.h"

namespace nerve::lab {

class TestChecker {
public:
    // `whole` is the project with its presets applied, and `program` what that compiles to.
    TestChecker(const Project& project, const Project& whole, const runtime::Program& program, Diagnostics& diagnostics)
        : m_project(project), m_whole(whole), m_program(program), m_diagnostics(diagnostics) {}

    void check(const Scenario& scenario, const sim::Stage& usual);

private:
    struct Varied {
        Project whole;
        Checked<runtime::Program> program;
    };

    void checkVariant(const Scenario& scenario, const sim::Stage& stage, const ScenarioTest& test,
                      const Variant& variant, const Place& place);
    void checkParameters(const Json& parameters, const Project& whole, const runtime::Program& program,
                         const sim::Stage& stage, const Place& place);
    const Varied& withPresets(const Json& presets, const sim::RunSetup& setup);

    const Project& m_project;
    const Project& m_whole;
    const runtime::Program& m_program;
    Diagnostics& m_diagnostics;
    std::map<std::string, Varied> m_varied; // many variants switch the same presets
};

} // namespace nerve::lab
