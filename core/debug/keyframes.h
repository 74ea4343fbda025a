// The compressed states from which any tick of a run can be rebuilt.
#pragma once

#include "core/sim/run.h"

namespace nerve::debug {

// Past this every second keyframe is dropped, so a longer run seeks more slowly instead of taking more memory.
inline constexpr std::size_t keyframeBudgetBytes = std::size_t{256} << 20U;

// A copy shares the states.
class Keyframes {
public:
    explicit Keyframes(std::size_t budget = keyframeBudgetBytes) : m_budget(budget) {}

    // A keyframe is from just before its tick.
    bool isDue(int tick) const { return tick == static_cast<int>(m_list.size()) * m_interval; }
    void add(const sim::Run::Keyframe& keyframe);
    // Drops those of later ticks.
    void keepUntil(int tick);

    // The last that is no later. There must be one.
    int tickBefore(int tick) const {
        return std::min(tick / m_interval, static_cast<int>(m_list.size()) - 1) * m_interval;
    }
    sim::Run::Keyframe at(int tick) const;
    bool empty() const { return m_list.empty(); }
    std::size_t bytes() const { return m_bytes; }

private:
    using Bytes = std::vector<std::byte>;

    void count();

    std::size_t m_budget;
    int m_interval = 32;
    std::vector<std::shared_ptr<const Bytes>> m_list;
    std::size_t m_bytes = 0;
    Bytes m_plain; // these two are only room to work in
    Bytes m_packed;
};

} // namespace nerve::debug
