// The workload that every implementation of the 100-node tree runs. docs/performance.md describes it.
#pragma once

#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>
#include <vector>

namespace nerve::bench {

inline constexpr int branchCount = 14;
inline constexpr int lastAction = 4 * branchCount + 1;
inline constexpr std::uint64_t haltWorth = 1000;
inline constexpr std::array<const char*, 9> variableNames{"health", "ammo", "stamina",  "morale", "cover",
                                                          "light",  "food", "distance", "threat"};

using Variables = std::array<double, variableNames.size()>;
inline constexpr Variables atRest{100, 100, 100, 100, 100, 100, 100, 0, 0};

constexpr int lowOf(int branch) {
    return branch % 7;
}

constexpr int highOf(int branch) {
    return 7 + branch / 7;
}

inline bool guardHolds(const Variables& variables, int branch) {
    return variables[lowOf(branch)] < 30 && variables[highOf(branch)] > 5;
}

// `Trees` has set(agent, variable, value), tickAll(time) and a checksum.
template <class Trees>
class TreeWorld {
public:
    explicit TreeWorld(std::uint32_t count) : trees(count), m_moods(count) {
        for (std::uint32_t agent = 0; agent < count; ++agent)
            m_moods[agent].random = agent * 2654435761U;
    }

    void round() {
        const std::uint32_t stride = m_time == 0 ? 1 : 32;
        for (std::uint32_t agent = (32 - m_time % 32) % 32; agent < m_moods.size(); agent += stride)
            change(agent, m_moods[agent]);
        trees.tickAll(m_time++);
    }

    Trees trees;

private:
    struct Mood {
        std::uint32_t random = 0;
        int branch = branchCount;
    };

    void change(std::uint32_t agent, Mood& mood) {
        if (mood.branch < branchCount)
            for (const int variable : {lowOf(mood.branch), highOf(mood.branch)})
                trees.set(agent, variable, atRest[variable]);
        mood.random = mood.random * 1664525U + 1013904223U;
        mood.branch = 7 + static_cast<int>(mood.random >> 29U);
        if (mood.branch < branchCount)
            for (const int variable : {lowOf(mood.branch), highOf(mood.branch)})
                trees.set(agent, variable, 10);
    }

    std::vector<Mood> m_moods;
    std::uint32_t m_time = 0;
};

// An iteration is one agent's tick, with its share of the world's changes.
template <class Trees>
void runTrees(benchmark::State& state) {
    const auto count = static_cast<std::uint32_t>(state.range(0));
    TreeWorld<Trees> world(count);
    for (std::uint32_t round = 0; round < 100000 / count; ++round)
        world.round();
    state.counters["checksum"] = static_cast<double>(world.trees.checksum);
    if (world.trees.checksum != (count == 1 ? 8418230 : 8293407))
        return state.SkipWithError("the checksum is wrong");
    if constexpr (requires { world.trees.bytesPerAgent; }) {
        state.counters["bytes_per_agent"] = world.trees.bytesPerAgent;
        if (world.trees.bytesPerAgent > 512)
            return state.SkipWithError("an agent takes more than 512 bytes");
    }
    while (state.KeepRunningBatch(count))
        world.round();
    benchmark::DoNotOptimize(world.trees.checksum);
}

} // namespace nerve::bench
