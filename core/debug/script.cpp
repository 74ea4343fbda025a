#include "core/debug/script.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace nerve::debug {
namespace {

template <class Change>
void lowerToFirstDifference(std::vector<Change> a, std::vector<Change> b, std::optional<int>& tick) {
    for (std::vector<Change>* list : {&a, &b})
        std::ranges::stable_sort(*list, {}, &Change::tick);
    const auto [inA, inB] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    if (inA != a.end())
        tick = std::min(inA->tick, tick.value_or(inA->tick));
    if (inB != b.end())
        tick = std::min(inB->tick, tick.value_or(inB->tick));
}

} // namespace

void Branch::add(Alteration alteration) {
    std::erase_if(alterations, [&](const Alteration& old) {
        return old.tick == alteration.tick && old.agent == alteration.agent && old.name == alteration.name;
    });
    const auto later = std::ranges::upper_bound(alterations, alteration.tick, {}, &Alteration::tick);
    alterations.insert(later, std::move(alteration));
}

void Branch::add(Rewrite rewrite) {
    std::erase_if(rewrites, [&](const Rewrite& old) { return old.tick >= rewrite.tick; });
    rewrites.push_back(std::move(rewrite));
}

std::string describe(const Branch& branch) {
    if (const std::size_t changes = branch.alterations.size() + branch.rewrites.size(); changes != 1)
        return changes == 0 ? std::string() : fmt::format("what if: {} changes", changes);
    return branch.rewrites.empty() ? "what if " + describe(branch.alterations.front())
                                   : fmt::format("with the edit from tick {} on", branch.rewrites.front().tick);
}

std::optional<int> firstDifference(const Branch& a, const Branch& b) {
    std::optional<int> tick;
    lowerToFirstDifference(a.alterations, b.alterations, tick);
    lowerToFirstDifference(a.rewrites, b.rewrites, tick);
    return tick;
}

std::shared_ptr<const Project> withInputs(Project project, const std::string& scenario, std::vector<Input> inputs) {
    Scenario* played = scenario.empty() && !project.scenarios.empty() ? &project.scenarios.front()
                                                                      : findNamed(project.scenarios, scenario);
    if (played)
        played->inputs = std::move(inputs);
    return std::make_shared<const Project>(std::move(project));
}

} // namespace nerve::debug
