// Scores a reasoner on inputs that the user sets, by running it in an agent of its own.
#pragma once

#include "core/debug/frame.h"
#include "core/preview/lone_agent.h"
#include "core/preview/reasoner_model.h"

namespace nerve::preview {

// A choice with `each` is scored for one row. Where the reasoner draws at random, the likeliest choice wins.
class ReasonerBench {
public:
    // `running` is the choice that runs when the reasoner thinks, or -1. Fails at a mistake in a score's expressions.
    static Checked<ReasonerBench> create(const ReasonerModel& model, int running = -1);

    // One for each choice. No call has an effect on the next.
    std::vector<debug::Score> score(const InputValues& values) const;

private:
    explicit ReasonerBench(LoneAgent agent) : m_agent(std::move(agent)) {}

    LoneAgent m_agent;
    std::vector<std::pair<NerveFact, bool>> m_inputs; // each with whether it is a bool
    std::vector<char> m_start;                        // a snapshot
};

// The best of the choices that are neither chosen nor dropped, or -1.
int runnerUp(const std::vector<debug::Score>& scores);

// An input that goes through its range. At 0 it has its least value, and at 1 its most.
struct Axis {
    int input = -1;
    double least = 0;
    double most = 1;
    bool isBool = false;

    double valueAt(double share) const { return isBool ? (share < 0.5 ? 0 : 1) : least + share * (most - least); }
    double shareOf(double value) const {
        return isBool ? (value == 0 ? 0.25 : 0.75) : (value - least) / (most - least);
    }
    bool operator==(const Axis&) const = default;
};

struct Verdict {
    std::vector<double> utilities; // by choice
    std::vector<int> winners;      // several under an allocation
};

// At the middles of a grid's cells, row by row from the least values on. An axis without an input changes nothing.
std::vector<Verdict> sweep(const ReasonerBench& bench, InputValues values, const Axis& x, int columns, const Axis& y,
                           int rows);

} // namespace nerve::preview
