// Follows one run, and evaluates expressions over its overview.
#pragma once

#include "core/expr/machine.h"
#include "core/lab/overview.h"
#include "core/sim/simulation.h"

namespace nerve::lab {

// The overview's readings, compiled once for all runs of a program.
struct Watches {
    Watches(const Overview& overview, const NerveProgram& program);

    using List = std::vector<api::Owned<NerveWatch>>;
    List readings;
    std::vector<List> tables; // of each, one that counts its rows and then its columns
};

class Observer final : expr::QueryAnswerer {
public:
    Observer(const Overview& overview, const Watches& watches, const expr::Code& code, std::size_t measures,
             sim::Simulation& simulation);
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    ~Observer() { m_simulation.trace(nullptr, nullptr); }

    // Runs one tick, and looks at what it brought.
    void step();
    // The same in two parts, for one who steps and traces the run itself.
    void hear(const NerveTraceEvent& event);
    void look();
    std::array<expr::Cell, 3> evaluate(expr::Expression expression, expr::Type type);
    expr::Cell& measure(std::size_t index) { return m_named[m_simulation.stage().actors.size() + index]; }

private:
    // What an agent did at its last turn.
    struct Turn {
        int tick = -1;
        std::vector<std::uint32_t> flags; // cells of its row
    };

    void answer(std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer) override;
    void describe(int entity, expr::Cell* row);
    void readMind(NerveAgent agent, expr::Cell* row) const;
    void listEvents();
    void listClaims(expr::Cell* row) const;

    const Overview& m_overview;
    const Watches& m_watches;
    const expr::Code& m_code;
    sim::Simulation& m_simulation;
    std::vector<expr::Cell> m_entities;
    std::vector<expr::Cell> m_world;
    std::vector<expr::Cell> m_named;
    std::vector<Turn> m_turns;
    std::vector<std::optional<sim::Spot>> m_starts;
};

} // namespace nerve::lab
