#include "core/debug/narration.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"

#include <fmt/format.h>

#include <cmath>

namespace nerve::debug {
namespace {

constexpr std::size_t mostSharesNamed = 6;

// With as many decimals as it takes to tell the two apart.
std::string compare(double danger, double threshold) {
    int decimals = 2;
    while (decimals < 12 && danger != threshold &&
           fmt::format("{:.{}f}", danger, decimals) == fmt::format("{:.{}f}", threshold, decimals))
        ++decimals;
    return fmt::format("danger {:.{}f} {} threshold {}", danger, decimals, danger > threshold ? ">" : "against",
                       formatNumber(threshold));
}

std::string listShares(Probe& probe, int agent, const std::string& threat) {
    const std::vector<NerveValue> dangers = probe.values(agent, "danger", threat);
    const std::vector<Probe::Subject> hostiles = probe.subjects(agent, threat);
    std::vector<std::pair<double, std::string>> shares;
    for (std::size_t i = 0; i < dangers.size(); ++i)
        if (const std::optional<double> danger = numberIn(dangers[i]))
            shares.emplace_back(*danger, hostiles[i].name);
    std::stable_sort(shares.begin(), shares.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<std::string> pieces;
    for (std::size_t i = 0; i < std::min(shares.size(), mostSharesNamed); ++i)
        pieces.push_back(fmt::format("{} {:+.2f}", shares[i].second, shares[i].first));
    if (shares.size() > mostSharesNamed)
        pieces.push_back(fmt::format("and {} more", shares.size() - mostSharesNamed));
    return join(pieces, ", ");
}

} // namespace

std::string narrate(const sim::Event& event, const sim::State& state) {
    const std::string actor = event.actor < 0 ? std::string() : state.bodies[event.actor].name;
    const std::string target = event.target < 0 ? std::string() : state.bodies[event.target].name;
    const std::string amount = displayNumber(std::round(event.amount * 100) / 100);
    switch (event.kind) {
    case sim::EventKind::hit:
        return fmt::format("{} hits {} with {} for {}", actor, target, event.thing, amount);
    case sim::EventKind::miss:
        return fmt::format("{} misses {} with {}", actor, target, event.thing);
    case sim::EventKind::death:
        return target + " dies";
    case sim::EventKind::warning:
        return fmt::format("{} warns allies within {}", actor, amount);
    case sim::EventKind::thrown:
        return fmt::format("{} throws {} at {}", actor, event.thing, target);
    case sim::EventKind::burn:
        return fmt::format("{} burns for {}", target, amount);
    case sim::EventKind::trap:
        return fmt::format("{} steps on {} and takes {}", target, event.thing, amount);
    case sim::EventKind::pickUp:
        return fmt::format("{} picks up {}", actor, target);
    case sim::EventKind::hazard:
        return fmt::format("{} takes {} from {}", target, amount, event.thing);
    case sim::EventKind::reload:
        return fmt::format("{} reloads {}", actor, event.thing);
    case sim::EventKind::sound:
        if (event.actor < 0)
            return fmt::format("a sound at ({}, {}) carries {}", event.from.x, event.from.y, amount);
        return event.thing.empty() ? fmt::format("{} makes a sound that carries {}", actor, amount) : std::string();
    case sim::EventKind::call:
        if (event.actor < 0)
            return fmt::format("{} at ({}, {}) carries {}", event.thing, event.from.x, event.from.y, amount);
        return fmt::format("{} calls {} within {}", actor, event.thing, amount);
    case sim::EventKind::drain:
        return fmt::format("{} drains {} from {}", actor, amount, target);
    case sim::EventKind::hack:
        return fmt::format("{} hacks {}, which now belongs to {}", actor, target,
                           event.thing.empty() ? "nobody" : event.thing);
    case sim::EventKind::repair:
        return fmt::format("{} repairs {} by {}", actor, target, amount);
    case sim::EventKind::give:
        return fmt::format("{} gives {} energy to {}", actor, amount, target);
    case sim::EventKind::spawn:
    case sim::EventKind::place:
        if (event.target < 0)
            return fmt::format("{} asks for {}, but there is no room at that place", actor, event.thing);
        return fmt::format("{} {} {}", actor, event.kind == sim::EventKind::spawn ? "spawns" : "places", target);
    case sim::EventKind::despawn:
        return fmt::format("{} removes {}", actor, target);
    case sim::EventKind::hide:
        return fmt::format("{} hides in {}", actor, target);
    case sim::EventKind::search:
        return fmt::format("{} searches {}, and finds {}", actor, target, event.amount > 0 ? "somebody" : "nobody");
    case sim::EventKind::rule:
        return fmt::format("the rule {} fires", event.thing);
    case sim::EventKind::post:
        return fmt::format("{} posts the job {} to {}{}", actor, event.thing, target.empty() ? "nobody" : target,
                           event.amount > 0 ? "" : ", who refuses it: no way to do it, or a full queue");
    case sim::EventKind::unlock:
        return fmt::format("{} unlocks {}", actor, event.thing);
    case sim::EventKind::lock:
        return fmt::format("{} locks {}", actor, event.thing);
    case sim::EventKind::claim:
    case sim::EventKind::release:
        return fmt::format("{} {} the claim {}{}", actor, event.kind == sim::EventKind::claim ? "wins" : "releases",
                           event.thing, event.key.empty() ? "" : " on " + event.key);
    case sim::EventKind::enter:
        return actor + " enters";
    case sim::EventKind::leave:
        return actor + " leaves";
    }
    return {};
}

DangerInWords describeDanger(Probe& probe, int agent) {
    const Assessment* threat = threatAmong(probe.assessmentsOf(agent));
    if (!threat)
        return {};
    const std::optional<double> danger = numberIn(probe.value(agent, threat->name + ".danger"));
    const std::string limit = findUsualIn(emergencyOf(*threat)->value, "threshold");
    const std::optional<double> threshold = numberIn(probe.value(agent, limit.empty() ? "threshold" : limit));
    return {danger && threshold ? compare(*danger, *threshold) : std::string(), listShares(probe, agent, threat->name)};
}

} // namespace nerve::debug
