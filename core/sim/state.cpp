#include "core/sim/state.h"

#include <fmt/format.h>

namespace nerve::sim {

void addToHash(Hash& hash, const State& state) {
    const auto add = [&](auto... numbers) { (hash.addNumber(static_cast<double>(numbers)), ...); };
    add(state.tick, state.enemiesMet, state.wasAtWar, static_cast<int>(state.outcome.kind));
    for (const Body& body : state.bodies) {
        add(body.kind, body.team, body.present, body.alive, body.spot.x, body.spot.y, body.facingX, body.facingY);
        add(body.health.value_or(-1), body.energy.value_or(-1), body.attacker, body.attackedAt.value_or(-1));
        add(body.stride, body.readiness, body.initiative, body.burning, body.burnDamage, body.stuck, body.goal.x,
            body.goal.y);
        add(body.hidden, body.found, static_cast<int>(body.control.command), body.control.at.x, body.control.at.y,
            body.control.target);
        for (const Intent* intent : {&body.intent, &body.aim})
            add(static_cast<int>(intent->deed), intent->target, intent->weapon, intent->amount, intent->path.size());
        if (body.gaze.deed != Deed::none)
            add(body.gaze.point.x, body.gaze.point.y);
        for (const auto& [ticket, askedAt] : body.questions)
            add(ticket, askedAt);
        for (const std::uint32_t node : body.done)
            add(node);
        for (const Weapon& weapon : body.weapons)
            add(weapon.name, weapon.ammo.value_or(-1), weapon.fired, weapon.reloading);
        hash.add(body.luck.state);
    }
    for (const Sound& sound : state.sounds)
        add(sound.source, sound.radius, sound.call, sound.about.size());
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
    case OutcomeKind::reached:
        return "the ending was reached";
    case OutcomeKind::captured:
        return "the game's inputs end";
    case OutcomeKind::timeout:
        return "time is up";
    }
    return "undecided";
}

} // namespace nerve::sim
