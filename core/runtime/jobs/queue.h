// One agent's queue of jobs, kept in the order in which they are to be done.
#pragma once

#include "core/runtime/thought.h"

namespace nerve::runtime {

// A row with the widest arguments that a job can have.
using JobRow = std::array<expr::Cell, fixedJobCells + maxArguments * 3>;

// Its arguments are absent. An absent priority is the job's own.
JobRow newJob(const Schema& schema, std::uint32_t job, expr::Cell priority);

class Queue {
public:
    explicit Queue(const Agent& agent) : m_place(agent.brain->jobs), m_cells(agent.cells) {}

    std::uint32_t size() const {
        return m_place.table.capacity == 0 ? 0 : static_cast<std::uint32_t>(m_cells[m_place.table.cell].bits);
    }
    expr::Cell* operator[](std::uint32_t index) const { return m_cells + m_place.table.row(index); }

    // Numbers the job and queues it. False, and counted, if the queue is full or the brain cannot do it.
    bool post(const expr::Cell* job, double time) const;
    // The same for a row that has its number, without counting a refusal.
    bool insert(const expr::Cell* job) const;
    void removeFirst() const;

private:
    const JobQueue& m_place;
    expr::Cell* m_cells;
};

// Ends what interrupted jobs had begun, as at a death.
void abandonJobs(Thought& thought);

} // namespace nerve::runtime
