// Small scenarios for the sandbox's tests, with a vocabulary of all that it knows.
#pragma once

#include "core/sim/simulation.h"
#include "tests/core/fixtures.h"

namespace nerve::test {

// Each deed, such as "move_to(place: vec(3, 0))", is a kind of that name, whose brain does it for ever. There are also
// the kinds `thing`, without a brain, and `idler`, which only watches. The teams are `us` and its enemy `them`.
// `scenario` has the members of one, and a ` stands for a double quote.
Project sceneOf(const std::map<std::string, std::string>& deeds, const std::string& scenario);

struct Run {
    // It is at tick 0.
    explicit Run(const Project& project, const sim::RunSetup& setup = {});

    void runTo(int tick) const;
    const sim::Body& operator[](const std::string& name) const;
    // In that agent's own scope. NaN if it is absent.
    double read(const std::string& agent, const std::string& expression) const;
    // A value for this tick and each of the next, joined by spaces.
    std::string follow(const std::string& agent, const std::string& expression, int ticks) const;

    std::unique_ptr<sim::Simulation> simulation;
};

} // namespace nerve::test
