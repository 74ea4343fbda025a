// Shortest walks on a grid. One Search keeps its memory between uses, so each costs only the tiles that it visits.
#pragma once

#include "core/runtime/grid/grid.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace nerve::grid {

inline constexpr double unreachable = std::numeric_limits<double>::infinity();

class Search {
public:
    // The grid must not change while this lives.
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
            Visit& visit = m_visits[index];
            if (std::exchange(visit.closed, true))
                continue;
            const Spot here = m_grid.spotAt(index);
            if (arrived(here, visit.cost))
                return here;
            for (unsigned exits = exitsOf(here); exits != 0; exits &= exits - 1) {
                const int step = std::countr_zero(exits);
                const Spot next = here + steps[step];
                double cost = visit.cost + m_grid.stepLength(steps[step]);
                if (cost >= costTo(next))
                    continue;
                cost += toll(next, cost);
                if (cost < costTo(next))
                    reach(next, cost, static_cast<std::uint8_t>(step),
                          {cost + estimate(next), tieBreak(next), m_grid.indexOf(next)});
            }
        }
        return std::nullopt;
    }

    // Finds the same costs as run() does without tolls, but faster, in a looser order and without paths. True as soon
    // as `arrived(spot, cost)` holds. `isOpen(spot, cost)` is whether a spot may be entered at that cost.
    template <class Arrived, class IsOpen>
    bool spread(Spot start, Arrived arrived, IsOpen isOpen) {
        ++m_round;
        m_reached.clear();
        note(start, 0, 0);
        return m_grid.tileDistance() ? spreadEvenly(start, arrived, isOpen) : spreadByRings(start, arrived, isOpen);
    }
    // By the last spread, in the order of the whole parts of their costs.
    std::span<const Spot> reached() const { return m_reached; }

    // Of the last search. After a spread that arrived, it holds only for what was reached.
    double costTo(Spot spot) const {
        const Visit& visit = visitOf(spot);
        return visit.round == m_round ? visit.cost : unreachable;
    }
    // The spots after the start, up to one that the last run() reached.
    std::vector<Spot> pathTo(Spot end) const;

private:
    struct Visit {
        double cost = 0;
        std::uint32_t round = 0;
        std::uint8_t step = 0;
        bool closed = false;
        std::uint8_t exits = 0; // a bit for each step that can be taken from here, or 0 until that is known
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

    Visit& visitOf(Spot spot) { return m_visits[m_grid.indexOf(spot)]; }
    const Visit& visitOf(Spot spot) const { return m_visits[m_grid.indexOf(spot)]; }

    std::uint8_t findExits(Spot spot) const;
    unsigned exitsOf(Spot spot) {
        std::uint8_t& exits = visitOf(spot).exits;
        if (exits == 0)
            exits = findExits(spot);
        return exits;
    }

    // Where all steps are alike, the first open way to a spot is as short as any.
    template <class Arrived, class IsOpen>
    bool spreadEvenly(Spot start, Arrived arrived, IsOpen isOpen) {
        m_reached.push_back(start);
        if (arrived(start, 0))
            return true;
        for (std::size_t first = 0, length = 1; first < m_reached.size(); ++length) {
            const auto cost = static_cast<double>(length);
            for (const Spot spot : newNeighbours(std::exchange(first, m_reached.size()))) {
                if (!isOpen(spot, cost)) {
                    visitOf(spot).round = m_round - 1;
                    continue;
                }
                visitOf(spot).cost = cost;
                m_reached.push_back(spot);
                if (arrived(spot, cost))
                    return true;
            }
        }
        return false;
    }
    // Of the spots that were reached from this one on. It marks them as of this round.
    std::span<const Spot> newNeighbours(std::size_t first);

    // No step is shorter than 1 or as long as 2, so a ring's spots cannot better each other, and feed the next two.
    template <class Arrived, class IsOpen>
    bool spreadByRings(Spot start, Arrived arrived, IsOpen isOpen) {
        for (std::vector<Spot>& ring : m_rings)
            ring.clear();
        m_rings[0].push_back(start);
        for (int whole = 0; !m_rings[0].empty() || !m_rings[1].empty(); ++whole) {
            for (const Spot here : m_rings[0]) {
                Visit& visit = visitOf(here);
                if (std::exchange(visit.closed, true))
                    continue;
                m_reached.push_back(here);
                if (arrived(here, visit.cost))
                    return true;
                for (unsigned exits = exitsOf(here); exits != 0; exits &= exits - 1) {
                    const Spot step = steps[std::countr_zero(exits)];
                    const double cost = visit.cost + m_grid.stepLength(step);
                    if (cost < costTo(here + step) && isOpen(here + step, cost)) {
                        note(here + step, cost, 0);
                        m_rings[cost < whole + 2 ? 1 : 2].push_back(here + step);
                    }
                }
            }
            m_rings[0].clear();
            m_rings[0].swap(m_rings[1]);
            m_rings[1].swap(m_rings[2]);
        }
        return false;
    }

    void note(Spot spot, double cost, std::uint8_t step) {
        Visit& visit = visitOf(spot);
        visit = {cost, m_round, step, false, visit.exits};
    }

    void reach(Spot spot, double cost, std::uint8_t step, Open open) {
        note(spot, cost, step);
        m_open.push_back(open);
        std::push_heap(m_open.begin(), m_open.end());
    }

    const Grid& m_grid;
    std::vector<Visit> m_visits;
    std::vector<Open> m_open;
    std::array<std::vector<Spot>, 3> m_rings;
    std::vector<Spot> m_neighbours;
    std::vector<Spot> m_reached;
    std::uint32_t m_round = 0;
    Spot m_start;
};

} // namespace nerve::grid
