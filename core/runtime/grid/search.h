// Shortest walks on a grid. One Search keeps its memory between uses, so each costs only the tiles that it visits.
#pragma once

#include "core/runtime/grid/field.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

namespace nerve::grid {

inline constexpr double unreachable = std::numeric_limits<double>::infinity();

class Search {
public:
    explicit Search(const Grid& grid) : m_grid(grid), m_visits(grid.size()) {}

    // Spreads from `start`, cheapest first, and gives the first spot for which `arrived(spot, cost)` holds.
    // `toll(spot, cost)` is what entering a spot at that cost adds; `unreachable` bars it.
    // `estimate(spot)` is a lower bound of the cost still to come; `tieBreak(spot)` orders spots that promise alike.
    template <class Arrived, class Toll, class Estimate, class TieBreak>
    std::optional<Spot> run(Spot start, Arrived arrived, Toll toll, Estimate estimate, TieBreak tieBreak) {
        ++m_round;
        m_open.clear();
        m_start = start;
        reach(start, 0, 0, {0, 0, m_grid.indexOf(start)});
        while (!m_open.empty()) {
            std::pop_heap(m_open.begin(), m_open.end());
            const std::uint32_t index = m_open.back().index;
            m_open.pop_back();
            if (std::exchange(m_visits[index].closed, true))
                continue;
            const Spot here = m_grid.spotAt(index);
            if (arrived(here, m_visits[index].cost))
                return here;
            for (std::size_t step = 0; step < steps.size(); ++step) {
                const Spot next = here + steps[step];
                double cost = m_visits[index].cost + m_grid.stepLength(steps[step]);
                if (!m_grid.canStep(here, steps[step]) || cost >= costTo(next))
                    continue;
                cost += toll(next, cost);
                if (cost < costTo(next))
                    reach(next, cost, static_cast<std::uint8_t>(step),
                          {cost + estimate(next), tieBreak(next), m_grid.indexOf(next)});
            }
        }
        return std::nullopt;
    }

    // The length of the walk to every spot, up to a limit.
    Field flood(Spot start, int limit);

    // Of the last search.
    double costTo(Spot spot) const {
        const Visit& visit = m_visits[m_grid.indexOf(spot)];
        return visit.round == m_round ? visit.cost : unreachable;
    }
    // The spots after the start, up to one that the last search reached.
    std::vector<Spot> pathTo(Spot end) const;

private:
    struct Visit {
        double cost = 0;
        std::uint32_t round = 0;
        std::uint8_t step = 0;
        bool closed = false;
    };

    // Wholly ordered, so that every standard library's heap gives the same walk.
    struct Open {
        double promise;
        double tieBreak;
        std::uint32_t index;

        bool operator<(const Open& other) const {
            return std::tie(promise, tieBreak, index) > std::tie(other.promise, other.tieBreak, other.index);
        }
    };

    void reach(Spot spot, double cost, std::uint8_t step, Open open) {
        m_visits[m_grid.indexOf(spot)] = {cost, m_round, step, false};
        m_open.push_back(open);
        std::push_heap(m_open.begin(), m_open.end());
    }

    const Grid& m_grid;
    std::vector<Visit> m_visits;
    std::vector<Open> m_open;
    std::uint32_t m_round = 0;
    Spot m_start;
};

} // namespace nerve::grid
