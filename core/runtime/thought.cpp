#include "core/runtime/thought.h"

#include <algorithm>

namespace nerve::runtime {

void Thought::abort(const Node& node) {
    if (state(node) == 0)
        return;
    for (std::uint32_t i = 0; i < node.childCount; ++i)
        abort(child(node, i));
    if (node.behaviour.abort)
        node.behaviour.abort(*this, node);
    state(node) = 0;
    if (agent.traced)
        host.trace(agent, {TraceEvent::Kind::aborted, indexOf(node)});
}

void Thought::settleTakeovers() {
    for (const Takeover* takeover = m_takeover; takeover; takeover = takeover->m_outer)
        abort(takeover->m_running);
}

void Thought::answer(std::uint32_t query, const expr::Cell* arguments, expr::Cell* answer) {
    if (!host.answer(agent, query, arguments, answer))
        std::copy_n(schema.standIns[query].begin(), schema.scope.queries[query].result.width(), answer);
}

} // namespace nerve::runtime
