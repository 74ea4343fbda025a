#include "core/runtime/jobs/queue.h"

namespace nerve::runtime {

using expr::Cell;
using expr::numberCell;

JobRow newJob(const Schema& schema, std::uint32_t job, Cell priority) {
    JobRow row;
    row.fill(expr::absent);
    row[jobTypeCell] = numberCell(job);
    row[jobPriorityCell] = priority.exists() ? priority : numberCell(schema.jobs[job].priority);
    return row;
}

bool Queue::post(const Cell* job, double time) const {
    JobRow row;
    std::copy_n(job, m_place.table.stride, row.begin());
    row[jobSerialCell] = numberCell(m_cells[m_place.postedCell].number() + 1);
    row[jobPostedAtCell] = numberCell(time);
    row[jobStartedCell] = expr::boolCell(false);
    const bool taken = insert(row.data());
    Cell& count = m_cells[taken ? m_place.postedCell : m_place.refusedCell];
    count = numberCell(count.number() + 1);
    return taken;
}

bool Queue::insert(const Cell* job) const {
    if (size() == m_place.table.capacity ||
        m_place.nodes[static_cast<std::size_t>(job[jobTypeCell].number())] == nowhere)
        return false;
    std::uint32_t at = size();
    while (at > 0 && (*this)[at - 1][jobPriorityCell].number() < job[jobPriorityCell].number())
        --at;
    std::copy_backward((*this)[at], (*this)[size()], (*this)[size() + 1]);
    std::copy_n(job, m_place.table.stride, (*this)[at]);
    ++m_cells[m_place.table.cell].bits;
    return true;
}

void Queue::removeFirst() const {
    Cell* const end = (*this)[size()];
    std::fill(std::copy((*this)[1], end, (*this)[0]), end, expr::absent);
    --m_cells[m_place.table.cell].bits;
}

} // namespace nerve::runtime
