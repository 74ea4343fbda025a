// Runs a plan on many threads. The results do not depend on how many.
#pragma once

#include "core/batch/result.h"

#include <functional>

namespace nerve::batch {

class Batch {
public:
    // Compiles and checks every arm. With a host it makes one run, to learn the metrics.
    static Checked<Batch> prepare(const Plan& plan);
    Batch(Batch&&) noexcept;
    Batch& operator=(Batch&&) noexcept;
    ~Batch();

    const std::shared_ptr<const Outline>& outline() const;

    // Hears the results in order, on any thread but one at a time. It gives false to stop.
    using Taker = std::function<bool(const RunResult&)>;
    // Passes over the shard's first `done` runs. With 0 jobs it takes all cores. Only a host can fail.
    Diagnostics run(const Taker& take, int jobs = 0, Shard shard = {}, std::uint64_t done = 0) const;

private:
    struct Parts;
    explicit Batch(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> m_parts;
};

} // namespace nerve::batch
