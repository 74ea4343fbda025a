// Makes one run of a batch, in the sandbox or in a host.
#pragma once

#include "core/batch/result.h"

namespace nerve::batch {

class Runner {
public:
    Runner() = default;
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    virtual ~Runner() = default;

    // On any number of threads at once. The index is left to the caller.
    virtual Checked<RunResult> run(std::size_t arm, std::uint64_t seed) const = 0;
};

// Each fills in the outline's scenario, fingerprint, metrics and nodes.
Checked<std::unique_ptr<Runner>> prepareSandbox(const Plan& plan, Outline& outline);
Checked<std::unique_ptr<Runner>> prepareHost(const Plan& plan, Outline& outline);

} // namespace nerve::batch
