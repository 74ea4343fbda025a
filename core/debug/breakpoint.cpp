#include "core/debug/breakpoint.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace nerve::debug {
namespace {

constexpr double largestCount = 1e9;

const TriggerInfo* findTrigger(std::string_view word) {
    const auto found = std::ranges::find(triggers(), word, &TriggerInfo::word);
    return found == triggers().end() ? nullptr : &*found;
}

std::string describeTrigger(const Breakpoint& breakpoint) {
    const TriggerInfo& info = infoOf(breakpoint.trigger);
    const std::string subject(trim(breakpoint.subject));
    if (breakpoint.trigger == Trigger::dithers)
        return fmt::format("More than {} changes of decision in {} ticks", breakpoint.switches, breakpoint.window);
    if (breakpoint.trigger == Trigger::becomesTrue)
        return subject;
    // Those titles begin with two words that stand for the subject.
    if (info.needsSubject && !subject.empty())
        return subject + std::string(info.title.substr(info.title.find(' ', 3)));
    return std::string(info.title) + (subject.empty() || info.subject == TriggerInfo::none ? "" : ": " + subject);
}

} // namespace

std::span<const TriggerInfo> triggers() {
    using enum Trigger;
    using Info = TriggerInfo;
    constexpr std::string_view node = "A node, as graph/id";
    static constexpr TriggerInfo all[] = {
        {becomesTrue, "true", "An expression becomes true", Info::expression, true, "Such as health < 30"},
        {changes, "changes", "A value changes", Info::expression, true, "Any expression, such as threat.target"},
        {emergencyBegins, "emergency", "An agent enters an emergency", Info::none, false, ""},
        {emergencyEnds, "calm", "An emergency ends", Info::none, false, ""},
        {enters, "enters", "A node is entered", Info::node, true, node},
        {succeeds, "succeeds", "A node succeeds", Info::node, true, node},
        {fails, "fails", "A node fails", Info::node, true, node},
        {aborted, "aborted", "A node is aborted", Info::node, true, node},
        {target, "target", "The target changes", Info::name, false, "The new target; empty for any"},
        {choice, "choice", "A choice changes", Info::node, false, "A reasoner or the new choice; empty for any"},
        {state, "state", "A state changes", Info::node, false, "A state machine or the new state; empty for any"},
        {claim, "claim", "A claim is won or released", Info::name, false, "The claim's name; empty for any"},
        {propStatus, "prop", "A prop's status changes", Info::name, false, "Whose, or the new status; empty for any"},
        {event, "event", "An event happens", Info::name, true, "One of the vocabulary, or hit, death and the like"},
        {dithers, "dithers", "An agent dithers", Info::none, false, ""},
    };
    return all;
}

std::string describe(const Breakpoint& breakpoint) {
    std::string text = describeTrigger(breakpoint);
    if (!trim(breakpoint.agents).empty())
        text += fmt::format(", for {}", trim(breakpoint.agents));
    if (!trim(breakpoint.condition).empty())
        text += fmt::format(", if {}", trim(breakpoint.condition));
    if (breakpoint.fromHit > 1)
        text += fmt::format(", from hit {} on", breakpoint.fromHit);
    return text + (breakpoint.logsOnly ? ", only logged" : "");
}

bool isOnNode(const Breakpoint& breakpoint, std::string_view graph, std::string_view id) {
    const std::string_view name = trim(breakpoint.subject);
    return infoOf(breakpoint.trigger).subject == TriggerInfo::node && name.ends_with(id) &&
           (name == id || name == fmt::format("{}/{}", graph, id));
}

Checked<Breakpoint> parseTrigger(std::string_view text) {
    const Place place{"breakpoint", quote(text)};
    const std::size_t colon = std::min(text.find(':'), text.size());
    const TriggerInfo* info = findTrigger(trim(text.substr(0, colon)));
    if (!info) {
        std::vector<std::string> words;
        for (const TriggerInfo& each : triggers())
            words.emplace_back(each.word);
        return Checked<Breakpoint>::failure(place, "it must begin with one of " + join(words, ", "));
    }
    Breakpoint breakpoint{std::string(trim(text.substr(std::min(colon + 1, text.size())))), info->trigger};
    if (info->subject != TriggerInfo::none || breakpoint.subject.empty())
        return {breakpoint};
    if (info->trigger != Trigger::dithers)
        return Checked<Breakpoint>::failure(place, quote(info->word) + " takes nothing after it");
    const std::string counts = std::exchange(breakpoint.subject, {});
    const std::size_t slash = counts.find('/');
    const double switches = parseNumber(counts.substr(0, slash)).value_or(-1);
    const double window = slash == std::string::npos ? -1 : parseNumber(counts.substr(slash + 1)).value_or(-1);
    if (std::min(switches, window) < 0 || std::max(switches, window) > largestCount ||
        switches != std::floor(switches) || window != std::floor(window))
        return Checked<Breakpoint>::failure(place, "write the changes and the ticks, as in dithers:3/10");
    breakpoint.switches = static_cast<int>(switches);
    breakpoint.window = static_cast<int>(window);
    return {breakpoint};
}

Json toJson(const Breakpoint& breakpoint) {
    return Json()
        .set("on", infoOf(breakpoint.trigger).word)
        .set("subject", breakpoint.subject)
        .set("agents", breakpoint.agents)
        .set("if", breakpoint.condition)
        .set("from_hit", breakpoint.fromHit)
        .set("log", breakpoint.logsOnly)
        .set("off", !breakpoint.enabled)
        .set("switches", breakpoint.switches)
        .set("window", breakpoint.window);
}

std::optional<Breakpoint> breakpointFrom(const Json& json) {
    const TriggerInfo* info = findTrigger(json["on"].asText());
    if (!info)
        return std::nullopt;
    const auto count = [&](const char* key, int fallback) {
        return json[key].isNumber() ? static_cast<int>(std::clamp(json[key].asNumber(), 0.0, largestCount)) : fallback;
    };
    const Breakpoint usual;
    return Breakpoint{json["subject"].asText(),
                      info->trigger,
                      json["agents"].asText(),
                      json["if"].asText(),
                      count("from_hit", usual.fromHit),
                      json["log"].asBool(),
                      !json["off"].asBool(),
                      count("switches", usual.switches),
                      count("window", usual.window)};
}

} // namespace nerve::debug
