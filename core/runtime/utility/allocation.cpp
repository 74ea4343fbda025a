// Branch and bound: bids are tried by utility for their cost, and a branch ends when even fractions of the rest cannot
// win.
#include "core/runtime/utility/allocation.h"

#include <array>

namespace nerve::runtime {
namespace {

class Knapsack {
public:
    explicit Knapsack(std::span<const Bid> bids) : m_bids(bids) {
        // An insertion sort, which is stable and allocates nothing.
        for (std::uint32_t i = 0; i < bids.size(); ++i) {
            std::size_t at = i;
            for (;
                 at > 0 && bids[i].utility * bids[m_order[at - 1]].cost > bids[m_order[at - 1]].utility * bids[i].cost;
                 --at)
                m_order[at] = m_order[at - 1];
            m_order[at] = i;
        }
    }

    void search(std::size_t next, std::uint32_t taken, double utility, double left) {
        if (utility > m_bestUtility) {
            m_bestUtility = utility;
            best = taken;
        }
        if (next == m_bids.size() || utility + bound(next, left) <= m_bestUtility)
            return;
        const Bid& bid = m_bids[m_order[next]];
        if (bid.cost <= left)
            search(next + 1, taken | 1U << m_order[next], utility + bid.utility, left - bid.cost);
        search(next + 1, taken, utility, left);
    }

    std::uint32_t best = 0;

private:
    double bound(std::size_t next, double left) const {
        double utility = 0;
        for (; next < m_bids.size(); ++next) {
            const Bid& bid = m_bids[m_order[next]];
            if (bid.cost > left)
                return utility + bid.utility * left / bid.cost;
            utility += bid.utility;
            left -= bid.cost;
        }
        return utility;
    }

    std::span<const Bid> m_bids;
    std::array<std::uint32_t, maxAllocatedChoices> m_order{};
    double m_bestUtility = 0;
};

} // namespace

std::uint32_t allocate(std::span<const Bid> bids, double budget) {
    // So that 0.1 and 0.2 fit a budget of 0.3.
    constexpr double allowance = 1 + 1e-12;
    Knapsack knapsack(bids);
    if (budget >= 0)
        knapsack.search(0, 0, 0, budget * allowance);
    return knapsack.best;
}

} // namespace nerve::runtime
