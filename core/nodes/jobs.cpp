// Describes the nodes that post jobs and work through them.
#include "core/nodes/catalogue.h"

namespace nerve::catalogue {

std::vector<NodeDescriptor> jobs() {
    const Setting job = special("job", "Job", SettingKind::job, true, "A job of the vocabulary.");
    const Setting arguments = special("arguments", "Arguments", SettingKind::arguments, false,
                                      "An expression for each of the job's parameters.");
    const Setting priority =
        optional("priority", "Priority", "number", "", "Replaces the job's own. The higher goes first.");
    return {
        {.name = "jobs",
         .title = "Job queue",
         .category = Category::job,
         .icon = "jobs",
         .ports = {{Role::nextJob, 0, manyChildren}, {Role::job, 1, manyChildren}},
         .help = "Works on the first job of the agent's queue: the highest priority, and among equals the earliest "
                 "posted. Its own next jobs are for an empty queue. With nothing left to do it succeeds if a job has "
                 "just ended, and fails otherwise. A brain can have one.",
         .refusal = "the queue is empty"},
        {.name = "job",
         .title = "Job",
         .category = Category::job,
         .role = Role::job,
         .icon = "job",
         .ports = {{Role::nextJob, 0, manyChildren}, {Role::behaviour, 1, 1}},
         .settings = {job},
         .help = "How the agent does one kind of job. The nodes below read its arguments as in `investigate.area`. "
                 "When it is interrupted only its actions are aborted, and it later goes on from where it was."},
        {.name = "next_job",
         .title = "Next job",
         .category = Category::job,
         .role = Role::nextJob,
         .icon = "next-job",
         .settings = {job, arguments, priority,
                      oneOf("after", "After", {"end", "success", "failure"}, "How the job above must have ended."),
                      optional("when", "When", "bool", "", "Must be true.")},
         .help = "Queues a job when the job above it ends or, directly below the job queue, when that is empty. The "
                 "first in order that applies wins."},
        {.name = "post_job",
         .title = "Post job",
         .category = Category::job,
         .icon = "post-job",
         .settings = {job, arguments, priority, optional("to", "To", "entity", "self", "Who gets it.")},
         .help = "Sends a job, which is in the queue at the next tick, and succeeds. Fails if there is nobody to send "
                 "it to. A queue that is full, or has no way to do the job, refuses it."},
    };
}

} // namespace nerve::catalogue
