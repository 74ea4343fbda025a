// What a link costs a game: three like crowds, one without a link, one whose link is off, and one that is captured.
#include "tests/benchmarks/crowd.h"

#include <nerve_link.h>

#include <benchmark/benchmark.h>

namespace nerve::bench {
namespace {

class LinkedCrowd : public Crowd {
public:
    static constexpr std::size_t size = 200;

    // Ten seconds are kept, at 60 frames a second.
    LinkedCrowd(const Project& project, std::optional<bool> captures) : Crowd(size, project) {
        if (const NerveLinkConfig config{sizeof config, captures.value_or(false), 600}; captures)
            nerve_link_create(world.get(), &config, &m_link);
    }
    LinkedCrowd(const LinkedCrowd&) = delete;
    LinkedCrowd& operator=(const LinkedCrowd&) = delete;
    ~LinkedCrowd() { nerve_link_destroy(m_link); }

    double frames(int count) {
        const std::clock_t start = std::clock();
        for (int i = 0; i < count; ++i) {
            advance();
            if (m_link)
                nerve_link_update(m_link);
        }
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }

    std::uint64_t hash() const {
        std::uint64_t hash = 0;
        nerve_world_hash(world.get(), &hash);
        return hash;
    }

    std::size_t captureBytes() const {
        std::size_t bytes = 0;
        nerve_link_copy_capture(m_link, nullptr, 0, &bytes);
        return bytes;
    }

private:
    NerveLink* m_link = nullptr;
};

// It neither perceives nor assesses, so the link's share is as large as it gets.
Project blindProject() {
    Project project = crowdProject();
    project.assessments.clear();
    project.brains[0].assessments.clear();
    project.brains[0].senses = {};
    project.graphs[0].root = "wander";
    return project;
}

// They take turns, so that whatever else the machine is doing slows all. A turn is long enough to hold a snapshot.
void compare(benchmark::State& state, const Project& project) {
    constexpr int framesATurn = 150;
    LinkedCrowd without(project, std::nullopt);
    LinkedCrowd off(project, false);
    LinkedCrowd capturing(project, true);
    std::vector<double> times;
    std::vector<double> offRatios;
    std::vector<double> capturingRatios;
    while (state.KeepRunning()) {
        std::array<double, 3> seconds{};
        for (int part = 0; part < 10; ++part)
            for (std::size_t i = 0; LinkedCrowd * crowd : {&without, &off, &capturing})
                seconds[i++] += crowd->frames(framesATurn / 10);
        times.push_back(seconds[0] * 1e9 / framesATurn / LinkedCrowd::size);
        offRatios.push_back(seconds[1] / seconds[0]);
        capturingRatios.push_back(seconds[2] / seconds[0]);
    }
    if (without.hash() != off.hash() || without.hash() != capturing.hash())
        return state.SkipWithError("a link has changed a decision");
    if (capturing.captureBytes() < framesATurn * LinkedCrowd::size * 10)
        return state.SkipWithError("too little was captured");
    state.counters["ns_without"] = medianOf(times);
    state.counters["off"] = medianOf(offRatios);
    state.counters["capturing"] = medianOf(capturingRatios);
    state.counters["capture_bytes"] = static_cast<double>(capturing.captureBytes());
}

BENCHMARK_CAPTURE(compare, whole, crowdProject())->Name("link/whole_agents")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(compare, blind, blindProject())->Name("link/one_action")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace nerve::bench
