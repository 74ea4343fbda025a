// Checks a value that a debugger changes in the middle of a run.
#pragma once

#include "core/sim/prepared.h"
#include "core/sim/state.h"

namespace nerve::sim {

struct CheckedAlteration {
    Alteration source;
    compile::Fact fact; // its slot is `nowhere` for a variable of a graph
    expr::Type type;
};

// `entities` names those of the run, by index.
Checked<CheckedAlteration> checkAlteration(const Alteration& alteration, const Prepared& prepared,
                                           const std::vector<std::string>& entities);

NerveValue valueOf(const CheckedAlteration& alteration);
bool isParameter(const runtime::Schema& schema, const CheckedAlteration& alteration);
bool concerns(const Alteration& alteration, const Body& body);

} // namespace nerve::sim
