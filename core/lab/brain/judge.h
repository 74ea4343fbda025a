// Holds what a brain did against what its test expects.
#pragma once

#include "core/lab/brain/host.h"
#include "core/lab/trial.h"

namespace nerve::lab::brain {

// The earliest breach, without its seed; none if all holds.
std::optional<Breach> judge(const Plan& plan, const Play& play);

} // namespace nerve::lab::brain
