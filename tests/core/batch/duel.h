// A fight whose odds are known, for tests of the lab.
#pragma once

#include "core/batch/summary.h"
#include "tests/core/fixtures.h"

namespace nerve::test {

// `gunner` of `us` does 1 damage at each of the first `shots` ticks, 3 by default. The health of `victim`, of `them`,
// is drawn from 0 to 10, so he survives with the chance 1 - shots / 10. The parameter `unused` changes nothing.
Project duel();
// Writes it, and gives the path.
std::string saved(const Project& project, const QString& path);

batch::Arm armOf(const Project& project, std::vector<sim::Override> overrides = {});
// These throw if the plan is refused.
batch::Summary summaryOf(const batch::Plan& plan, int jobs = 1);
std::size_t metricOf(const batch::Summary& summary, const std::string& name);

} // namespace nerve::test
