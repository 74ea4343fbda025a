#include "core/debug/changed_call.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <map>
#include <span>

namespace nerve::debug {
namespace {

struct Calls {
    Calls(Replay& own, int tick) : replay(own) {
        replay.seek(tick);
        replay.step(*this);
    }

    void hear(const NerveTraceEvent& event) {
        if (event.kind != NERVE_TRACE_ACTED || !event.arguments)
            return;
        std::vector<std::string> texts;
        for (const NerveValue& argument : std::span(event.arguments, event.argument_count)) {
            const std::string text = argument.type == NERVE_NUMBER ? formatNumber(argument.as.number)
                                                                   : replay.probe().reading(argument).text;
            texts.push_back(text.empty() ? "absent" : text);
        }
        std::string& calls = made[{replay.run().state().bodies[event.entity].name, event.name}];
        calls += fmt::format("{}{}({})", calls.empty() ? "" : ", ", event.name, join(texts, ", "));
    }

    Replay& replay;
    std::map<std::pair<std::string, std::string>, std::string> made; // by agent and action
};

} // namespace

std::optional<ChangedCall> firstChangedCall(Replay& first, Replay& second, int end) {
    for (int tick = 0; tick < end; ++tick) {
        const Calls before(first, tick);
        const Calls after(second, tick);
        for (const auto& [key, text] : before.made)
            if (const auto other = after.made.find(key); other != after.made.end() && other->second != text)
                return ChangedCall{tick, key.first, text, other->second};
    }
    return std::nullopt;
}

} // namespace nerve::debug
