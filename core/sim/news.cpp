#include "core/sim/news.h"

#include "core/base/text.h"
#include "core/sim/minds.h"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <utility>

namespace nerve::sim {
namespace {

std::array<double, 3> numbersOf(const NerveValue& key) {
    const auto halves = [](std::uint64_t bits) {
        return std::array<double, 3>{static_cast<double>(bits >> 32U), static_cast<double>(bits & UINT32_MAX)};
    };
    if (key.type == NERVE_VECTOR)
        return {key.as.vector.x, key.as.vector.y, key.as.vector.z};
    if (key.type == NERVE_TAGS || key.type == NERVE_ENTITY)
        return halves(key.type == NERVE_TAGS ? key.as.tags : key.as.entity);
    return {key.type == NERVE_MEMBER ? key.as.member : numberIn(key).value_or(0)};
}

bool comesFirst(const Claim& a, const Claim& b) {
    return std::tuple(a.holder, std::string_view(a.name), numbersOf(a.key)) <
           std::tuple(b.holder, std::string_view(b.name), numbersOf(b.key));
}

std::string textOf(const NerveProgram& program, const Identities& identities, const NerveValue& key) {
    const auto rounded = [](double number) { return formatNumber(std::round(number * 100) / 100 + 0.0); };
    switch (key.type) {
    case NERVE_VECTOR:
        return fmt::format("({}, {})", rounded(key.as.vector.x), rounded(key.as.vector.y));
    case NERVE_ENTITY:
        return identities.nameOf(key.as.entity);
    case NERVE_MEMBER: {
        // One that is released may be from before a reload.
        const char* const name = nerve_member_name(&program, key);
        return name ? name : "";
    }
    case NERVE_NUMBER:
        return rounded(key.as.number);
    case NERVE_BOOL:
        return key.as.boolean ? "true" : "false";
    default:
        return {};
    }
}

std::vector<Claim> claimsOf(NerveWorld* world, const Identities& identities) {
    std::size_t count = 0;
    nerve_claims(world, nullptr, 0, &count);
    std::vector<NerveClaim> held(count);
    nerve_claims(world, held.data(), held.size(), &count);
    std::vector<Claim> claims;
    claims.reserve(count);
    for (const NerveClaim& claim : held)
        if (const int holder = identities.entityOf(claim.holder); holder != nobody)
            claims.push_back({holder, claim.name, claim.key});
    std::sort(claims.begin(), claims.end(), comesFirst);
    return claims;
}

} // namespace

std::vector<Event> followClaims(NerveWorld* world, const NerveProgram& program, const Identities& identities,
                                std::vector<Claim>& held) {
    const std::vector<Claim> before = std::exchange(held, claimsOf(world, identities));
    std::vector<Event> events;
    const auto addMissing = [&](EventKind kind, const std::vector<Claim>& some, const std::vector<Claim>& others) {
        std::vector<Claim> missing;
        std::set_difference(some.begin(), some.end(), others.begin(), others.end(), std::back_inserter(missing),
                            comesFirst);
        for (const Claim& claim : missing)
            events.push_back(
                {.kind = kind,
                 .actor = claim.holder,
                 .target = claim.key.type == NERVE_ENTITY ? identities.entityOf(claim.key.as.entity) : nobody,
                 .thing = claim.name,
                 .key = textOf(program, identities, claim.key)});
    };
    addMissing(EventKind::release, before, held);
    addMissing(EventKind::claim, held, before);
    return events;
}

std::optional<Note> noteOf(const NerveTraceEvent& event) {
    if (event.kind == NERVE_TRACE_FIRED)
        return Note{EventKind::rule, NERVE_NO_ENTITY, std::string(event.graph) + "/" + event.node};
    if (event.kind == NERVE_TRACE_POSTED)
        return Note{EventKind::post, event.label.type == NERVE_ENTITY ? event.label.as.entity : NERVE_NO_ENTITY,
                    event.name};
    if (event.kind == NERVE_TRACE_UNLOCKED)
        return Note{event.result == NERVE_SUCCESS ? EventKind::unlock : EventKind::lock, NERVE_NO_ENTITY, event.name};
    return std::nullopt;
}

bool wasTaken(NerveWorld* world, const Note& note, std::int64_t now) {
    NerveAgent agent{};
    if (note.kind != EventKind::post || nerve_find_agent(world, note.target, &agent) != NERVE_OK)
        return false;
    std::size_t count = 0;
    nerve_jobs(world, agent, nullptr, 0, &count);
    std::vector<NerveQueuedJob> queue(count);
    nerve_jobs(world, agent, queue.data(), queue.size(), &count);
    return std::any_of(queue.begin(), queue.end(), [&](const NerveQueuedJob& queued) {
        return queued.name == note.thing && !queued.started && queued.posted_at >= now;
    });
}

} // namespace nerve::sim
