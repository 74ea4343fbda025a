#include "core/batch/batch.h"

#include "core/base/text.h"
#include "core/batch/runner.h"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace nerve::batch {

struct Batch::Parts {
    std::shared_ptr<const Outline> outline;
    std::unique_ptr<Runner> runner;
};

Batch::Batch(std::unique_ptr<Parts> parts) : m_parts(std::move(parts)) {}
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;
Batch::~Batch() = default;

Checked<Batch> Batch::prepare(const Plan& plan) {
    if (plan.runs < 1 || plan.runs > maxRuns || plan.arms.empty() || plan.firstSeed + (plan.runs - 1) < plan.firstSeed)
        return Checked<Batch>::failure(
            {}, fmt::format("a batch has from 1 to {} seeds, and none beyond {}", maxRuns, UINT64_MAX));
    for (const Measure& metric : plan.metrics)
        if (findNamed(plan.metrics, metric.name) != &metric)
            return Checked<Batch>::failure({}, "there are two metrics called " + quote(metric.name));
    if (plan.host && trim(plan.host->command).empty())
        return Checked<Batch>::failure({}, "the host's command is empty");
    Outline outline{.project = plan.arms.front().project->name,
                    .design = plan.design,
                    .axes = plan.axes,
                    .firstSeed = plan.firstSeed,
                    .runs = plan.runs};
    Checked<std::unique_ptr<Runner>> runner = plan.host ? prepareHost(plan, outline) : prepareSandbox(plan, outline);
    if (!runner)
        return {std::nullopt, runner.diagnostics};
    for (const Arm& arm : plan.arms) {
        sim::RunSetup& setup = outline.arms.emplace_back(Outline::Arm{arm.label, arm.reference, arm.setup}).setup;
        setup.seed = 1;
        setup.scenario = setup.scenario.empty() && !plan.host ? arm.project->scenarios.front().name : setup.scenario;
    }
    return {
        Batch(std::make_unique<Parts>(Parts{std::make_shared<const Outline>(std::move(outline)), std::move(*runner)})),
        runner.diagnostics};
}

const std::shared_ptr<const Outline>& Batch::outline() const {
    return m_parts->outline;
}

Diagnostics Batch::run(const Taker& take, int jobs, Shard shard, std::uint64_t done) const {
    // So many runs may wait behind a slow one, which bounds the memory.
    constexpr std::size_t runsAThread = 32;
    const Outline& all = *outline();
    const int threads = jobs > 0 ? jobs : tbb::info::default_concurrency();
    // The stack size stays the usual one: with more than this thread has, oneTBB 2021.8 lets it spin and take no work.
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                    std::max(threads, tbb::info::default_concurrency()));
    std::atomic<bool> hasStopped = false;
    Diagnostics problems;
    const auto deal = [&](tbb::flow_control& flow) {
        if (hasStopped || done >= shard.size(all))
            flow.stop();
        return shard.indexOf(done++);
    };
    const auto play = [&](std::uint64_t index) {
        Checked<RunResult> result =
            hasStopped ? Checked<RunResult>() : m_parts->runner->run(all.armOf(index), all.seedOf(index));
        if (result)
            result->index = index;
        return result;
    };
    const auto collect = [&](const Checked<RunResult>& result) {
        if (hasStopped)
            return;
        problems.add(result.diagnostics);
        hasStopped = !result || !take(*result);
    };
    tbb::task_arena(threads).execute([&] {
        tbb::parallel_pipeline(
            threads * runsAThread,
            tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, deal) &
                tbb::make_filter<std::uint64_t, Checked<RunResult>>(tbb::filter_mode::parallel, play) &
                tbb::make_filter<Checked<RunResult>, void>(tbb::filter_mode::serial_in_order, collect));
    });
    return problems;
}

} // namespace nerve::batch
