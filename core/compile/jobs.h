// Lays out a brain's job queue, and checks the nodes that use it.
#pragma once

#include "core/compile/brain_builder.h"

namespace nerve::compile {

// Comes right after layOut().
void layOutJobs(BrainBuilder& builder, const Brain& brain);
// The row of the queue as the nodes below a job see it: under the job's name, with its arguments as fields.
expr::RowBinding bindJobRow(BrainBuilder& builder, std::uint32_t job);
// Once all graphs are compiled: finds the node for each job.
void linkJobs(BrainBuilder& builder);

} // namespace nerve::compile
