#include "core/debug/capture/replies.h"

namespace nerve::debug {

using link::Op;

void Replies::gather(std::string_view records, const Translation& translation) {
    m_translation = &translation;
    m_agents.clear();
    m_values.clear();
    m_actsLeft = 0;
    m_hasStrayed = false;
    link::RecordReader reader(records);
    while (link::Record* record = reader.next()) {
        if (record->op != Op::act && record->op != Op::answer && record->op != Op::place)
            continue;
        const bool isAct = record->op == Op::act;
        const link::Acted acted = link::Acted::from(record->id);
        translation.toPlayed(record->values);
        m_agents[record->entity].list.push_back({record->op,
                                                 isAct ? translation(Translation::List::actions, acted.action)
                                                       : translation(Translation::List::queries, record->id),
                                                 record->number,
                                                 {m_values.size(), record->values.size()},
                                                 acted,
                                                 record->op == Op::place});
        m_values.insert(m_values.end(), record->values.begin(), record->values.end());
        m_actsLeft += isAct ? 1 : 0;
    }
}

// The first that is unused; or else the last that was used.
template <class Fits>
Replies::Reply* Replies::find(OfAgent& own, Fits fits) {
    while (own.firstUnused < own.list.size() && own.list[own.firstUnused].isUsed)
        ++own.firstUnused;
    for (Reply& reply : std::span(own.list).subspan(own.firstUnused))
        if (!reply.isUsed && fits(reply))
            return &reply;
    const auto used = std::find_if(own.list.rbegin(), own.list.rend(), fits);
    return used == own.list.rend() ? nullptr : &*used;
}

NerveResult Replies::act(const NerveActionCall& call) {
    Reply* const reply = find(m_agents[call.entity], [&](const Reply& each) {
        return each.op == Op::act && !each.isUsed && each.id == call.action.id && each.acted.phase == call.phase;
    });
    m_hasStrayed =
        m_hasStrayed || !reply || reply->key != m_translation->keyOf(call.phase, {call.arguments, call.argument_count});
    if (!reply)
        return call.phase == NERVE_START || call.phase == NERVE_UPDATE ? NERVE_RUNNING : NERVE_SUCCESS;
    reply->isUsed = true;
    --m_actsLeft;
    if (const std::span<const NerveValue> values = valuesOf(*reply); !values.empty()) {
        *call.reason = values.front();
        std::copy_n(values.begin() + 1, std::min(values.size() - 1, call.output_count), call.outputs);
    }
    return reply->acted.result;
}

NerveValue Replies::answer(const NerveQueryCall& call, bool isAside) {
    OfAgent& own = m_agents[call.entity];
    const std::uint32_t key = m_translation->keyOf(call.phase, {call.arguments, call.argument_count});
    Reply* const reply = find(
        own, [&](const Reply& each) { return each.op == Op::answer && each.id == call.query.id && each.key == key; });
    if (!reply) {
        ++m_unknownAnswers;
        m_hasStrayed = m_hasStrayed || !isAside;
        return nerve_absent();
    }
    reply->isUsed = reply->isUsed || !isAside;
    const Reply* place = reply;
    while (place > own.list.data() && place[-1].op == Op::place)
        --place;
    for (; place < reply; ++place)
        if (const std::span<const NerveValue> values = valuesOf(*place); !values.empty())
            nerve_add_place(&call, values.front().as.vector, values.data() + 1, values.size() - 1);
    return reply->values.count > 0 ? valuesOf(*reply).front() : nerve_absent();
}

} // namespace nerve::debug
