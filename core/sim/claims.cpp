// Follows who holds which claim, so that the log, the tests and the debugger can tell.
#include "core/base/text.h"
#include "core/sim/rules.h"

#include <fmt/format.h>

#include <cmath>
#include <iterator>

namespace nerve::sim {
namespace {

std::array<double, 3> numbersOf(const NerveValue& key) {
    if (key.type == NERVE_VECTOR)
        return {key.as.vector.x, key.as.vector.y, key.as.vector.z};
    if (key.type == NERVE_TAGS)
        return {static_cast<double>(key.as.tags >> 32U), static_cast<double>(key.as.tags & UINT32_MAX)};
    if (key.type == NERVE_ENTITY || key.type == NERVE_MEMBER)
        return {static_cast<double>(key.type == NERVE_ENTITY ? key.as.entity : key.as.member)};
    return {numberIn(key).value_or(0)};
}

bool comesFirst(const Claim& a, const Claim& b) {
    return std::tuple(a.holder, std::string_view(a.name), numbersOf(a.key)) <
           std::tuple(b.holder, std::string_view(b.name), numbersOf(b.key));
}

std::string textOf(const Scene& scene, const NerveValue& key) {
    const auto rounded = [](double number) { return formatNumber(std::round(number * 100) / 100 + 0.0); };
    switch (key.type) {
    case NERVE_VECTOR:
        return fmt::format("({}, {})", rounded(key.as.vector.x), rounded(key.as.vector.y));
    case NERVE_ENTITY:
        return nameOf(scene.stage, scene.state, static_cast<int>(key.as.entity));
    case NERVE_MEMBER:
        return nerve_member_name(&scene.minds.program(), key);
    case NERVE_NUMBER:
        return rounded(key.as.number);
    case NERVE_BOOL:
        return key.as.boolean ? "true" : "false";
    default:
        return {};
    }
}

// Those of `some` that `others` lacks. Both are sorted.
void reportMissing(Scene& scene, EventKind kind, const std::vector<Claim>& some, const std::vector<Claim>& others) {
    std::vector<Claim> missing;
    std::set_difference(some.begin(), some.end(), others.begin(), others.end(), std::back_inserter(missing),
                        comesFirst);
    for (const Claim& claim : missing) {
        const int target = claim.key.type == NERVE_ENTITY ? static_cast<int>(claim.key.as.entity) : nobody;
        scene.report(kind, claim.holder, scene.has(target) ? target : nobody, 0, claim.name).key =
            textOf(scene, claim.key);
    }
}

} // namespace

void noteClaims(Scene& scene) {
    if (scene.minds.schema().claims.empty())
        return;
    std::vector<Claim> held = scene.minds.claims();
    std::sort(held.begin(), held.end(), comesFirst);
    reportMissing(scene, EventKind::release, scene.state.claims, held);
    reportMissing(scene, EventKind::claim, held, scene.state.claims);
    scene.state.claims = std::move(held);
}

} // namespace nerve::sim
