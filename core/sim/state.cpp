#include "core/sim/state.h"

#include <fmt/format.h>

namespace nerve::sim {

void addToHash(Hash& hash, const State& state) {
    const auto add = [&](auto... numbers) { (hash.addNumber(static_cast<double>(numbers)), ...); };
    add(state.tick, state.enemiesMet, static_cast<int>(state.outcome.kind));
    for (const Body& body : state.bodies) {
        add(body.present, body.alive, body.spot.x, body.spot.y, body.facingX, body.facingY, body.health.value_or(-1));
        add(body.stride, body.readiness, body.burning, body.burnDamage, body.warning.value_or(-1));
        add(static_cast<int>(body.intent.kind), body.intent.target, body.aim.target, body.aim.weapon,
            body.done.has_value());
        for (const Weapon& weapon : body.weapons)
            add(weapon.name, weapon.ammo.value_or(-1));
        hash.add(body.luck.state);
    }
    for (const Fire& fire : state.fires)
        add(fire.spot.x, fire.spot.y, fire.turnsLeft);
    for (const bool sprung : state.sprung)
        add(sprung);
}

std::string describe(const Outcome& outcome) {
    switch (outcome.kind) {
    case OutcomeKind::undecided:
        break;
    case OutcomeKind::victory:
        return fmt::format("{} won", outcome.winner);
    case OutcomeKind::allDead:
        return "nobody is left";
    case OutcomeKind::clear:
        return "the sides are clear of each other";
    case OutcomeKind::timeout:
        return "time is up";
    }
    return "undecided";
}

} // namespace nerve::sim
