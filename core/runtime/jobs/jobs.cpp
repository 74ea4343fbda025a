// Posting jobs, and working through them. The queue node's state is the child that works + 1, and it does the work of
// its jobs and next jobs. A job's memory is the serial of the row whose progress its nodes hold.
#include "core/runtime/families.h"
#include "core/runtime/jobs/queue.h"

#include <utility>

namespace nerve::runtime {
namespace {

using expr::Cell;

// Of a next job, and with `toSetting` of a posting.
enum JobSetting { jobSetting, argumentsSetting, prioritySetting, afterSetting, whenSetting, toSetting = afterSetting };
enum After : std::uint32_t { afterEnd, afterSuccess, afterFailure };

JobRow describe(Thought& thought, const Node& node) {
    const std::uint32_t job = thought.setting(node, jobSetting).index;
    JobRow row = newJob(thought.schema, job, thought.evaluate(node, prioritySetting));
    thought.pack(thought.setting(node, argumentsSetting), thought.schema.jobs[job].signature, &row[fixedJobCells]);
    return row;
}

// `ended` is `running` for an empty queue.
std::optional<JobRow> follower(Thought& thought, const Node& owner, Result ended) {
    for (std::uint32_t i = 0; i < owner.childCount && thought.child(owner, i).role == Role::nextJob; ++i) {
        const Node& next = thought.child(owner, i);
        const std::uint32_t after = thought.setting(next, afterSetting).index;
        if (ended != Result::running && after != afterEnd && (after == afterFailure) != (ended == Result::failure))
            continue;
        const bool holds = !thought.setting(next, whenSetting).given || thought.evaluate(next, whenSetting).isTrue();
        if (thought.report(next, holds ? Result::success : Result::failure) == Result::success)
            return describe(thought, next);
    }
    return std::nullopt;
}

void bindJob(Thought& thought, const Node& job) {
    const Queue queue(thought.agent);
    Cell& bound = thought.cells[thought.brain.rows[thought.setting(job, jobSetting).count].cell];
    bound = expr::absent;
    for (std::uint32_t i = 0; i < queue.size(); ++i)
        if (queue[i][jobSerialCell] == thought.memory(job))
            bound = {address(expr::Space::agent, thought.brain.jobs.table.row(i))};
}

void abandon(Thought& thought, const Node& job) {
    bindJob(thought, job);
    thought.abortChildren(job);
    thought.memory(job) = expr::absent;
}

Result workOnFirst(Thought& thought, const Node& node, const Queue& queue) {
    const std::uint32_t at = thought.brain.jobs.nodes[static_cast<std::size_t>(queue[0][jobTypeCell].number())];
    const Node& job = thought.brain.nodes[at];
    const auto running = static_cast<NodeState>(at - node.firstChild + 1);
    if (const NodeState before = std::exchange(thought.state(node), running); before != 0 && before != running)
        thought.abort(thought.child(node, before - 1U));
    // Two jobs of one kind share their nodes, so the one that was interrupted must start afresh.
    if (thought.memory(job) != queue[0][jobSerialCell])
        abandon(thought, job);
    thought.memory(job) = queue[0][jobSerialCell];
    queue[0][jobStartedCell] = expr::boolCell(true);
    bindJob(thought, job);
    thought.announce(job, thought.state(job) == 0);
    const Result result =
        thought.report(job, thought.finish(job, thought.tick(thought.child(job, job.childCount - 1))));
    if (result == Result::running)
        return result;
    const std::optional<JobRow> next = follower(thought, job, result);
    thought.memory(job) = expr::absent;
    thought.state(node) = 0;
    queue.removeFirst();
    if (next)
        queue.post(next->data(), thought.now());
    return result;
}

// Jobs that end at once follow each other within the tick, but no more of them than the queue holds, and one.
Result tickQueue(Thought& thought, const Node& node) {
    const Queue queue(thought.agent);
    Result result = Result::failure;
    for (std::uint32_t left = thought.brain.jobs.table.capacity + 1; left > 0; --left) {
        if (queue.size() == 0)
            if (const std::optional<JobRow> next = follower(thought, node, Result::running))
                queue.post(next->data(), thought.now());
        if (queue.size() == 0)
            break;
        if (workOnFirst(thought, node, queue) == Result::running)
            return Result::running;
        result = Result::success;
    }
    thought.abortChildren(node);
    return thought.finish(node, result);
}

Result tickPost(Thought& thought, const Node& node) {
    const TablePlace& postings = thought.brain.jobs.postings;
    Cell& count = thought.cells[postings.cell];
    const auto posted = static_cast<std::uint32_t>(count.exists() ? count.bits : 0);
    const Cell to = thought.evaluate(node, toSetting);
    if (!to.exists() || posted == postings.capacity)
        return Result::failure;
    JobRow row = describe(thought, node);
    row[jobSerialCell] = to;
    std::copy_n(row.begin(), postings.stride, thought.cells + postings.row(posted));
    count = {posted + 1};
    thought.posted = true;
    ++thought.effects;
    if (thought.traced)
        thought.host.trace(thought.agent,
                           {.kind = TraceEvent::Kind::posted,
                            .node = thought.indexOf(node),
                            .label = to,
                            .labelType = {expr::Type::entity},
                            .name = thought.schema.jobs[thought.setting(node, jobSetting).index].name.c_str()});
    return Result::success;
}

// Room to post to everyone whom it can know of.
void preparePost(Brain& brain, Node& /*node*/) {
    constexpr std::uint32_t fewestPostings = 16;
    if (brain.jobs.postings.capacity > 0)
        return;
    brain.jobs.postings = {brain.cellCount, brain.jobs.table.stride, std::max(fewestPostings, brain.props.capacity)};
    brain.cellCount = brain.jobs.postings.row(brain.jobs.postings.capacity);
}

} // namespace

void abandonJobs(Thought& thought) {
    for (const std::uint32_t node : thought.brain.jobs.nodes)
        if (node != nowhere)
            abandon(thought, thought.brain.nodes[node]);
}

Family jobs() {
    static constexpr Memory serial[] = {{"serial", Memory::count}};
    static constexpr NamedBehaviour family[] = {
        {"jobs", {.tick = tickQueue, .running = Running::child}},
        {"job", {.memory = serial, .rebind = bindJob}},
        {"post_job", {.tick = tickPost, .prepare = preparePost}},
    };
    return family;
}

} // namespace nerve::runtime
