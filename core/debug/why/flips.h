// What would change a decision, found by running its tick again with one value altered.
#pragma once

#include "core/debug/script.h"
#include "core/debug/why/explanation.h"

namespace nerve::debug {

struct Flip {
    Lever lever;
    Alteration alteration;
    std::optional<double> number; // the altered value, if it is one
    std::string claim;            // "threshold ≥ 0.93"
    Decision decision;            // what the agent then does
};

inline constexpr std::size_t mostLeversTried = 40;

// The value nearest to the lever's at which the agent decides otherwise or, given a node, at which that runs or
// succeeds. It walks outward in steps that grow, so it can miss a narrow stretch between two of them.
std::optional<Flip> findFlip(Replay& replay, const Explanation& explanation, const Lever& lever,
                             bool forItsNode = false);

// Parameters first, and then by how small the change is.
void sortFlips(std::vector<Flip>& flips);

} // namespace nerve::debug
