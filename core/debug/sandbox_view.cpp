#include "core/debug/sandbox_view.h"

#include "core/base/text.h"
#include "core/sim/contract.h"

#include <fmt/format.h>

namespace nerve::debug {
namespace {

using sim::Intent;

Point pointOf(sim::Spot spot) {
    return {static_cast<double>(spot.x), static_cast<double>(spot.y)};
}

std::string describeIntent(const sim::Simulation& simulation, const sim::Body& body, const Intent& intent) {
    using sim::Deed;
    const std::string target =
        intent.target < 0 ? std::string() : sim::nameOf(simulation.stage(), simulation.state(), intent.target);
    const std::string weapon =
        intent.weapon < 0 ? std::string() : simulation.minds().nameOf(body.weapons[intent.weapon]);
    switch (intent.deed) {
    case Deed::none:
    case Deed::wait:
    case Deed::warn:
    case Deed::call:
        break;
    case Deed::attack:
    case Deed::strike:
        return body.weapons[intent.weapon].reloading > 0 && intent.path.empty()
                   ? "reload " + weapon
                   : fmt::format("attack {} with {}", target, weapon);
    case Deed::hurl:
        return fmt::format("throw {} at {}", weapon, target);
    case Deed::flee:
        return "flee from " + target;
    case Deed::backAway:
        return "back away from " + target;
    case Deed::hide:
        return "hide from " + target;
    case Deed::follow:
        return "follow " + target;
    case Deed::moveTo:
        return fmt::format("move to ({}, {})", intent.place.x, intent.place.y);
    case Deed::wander:
        return fmt::format("wander to ({}, {})", intent.place.x, intent.place.y);
    case Deed::turn:
    case Deed::face:
        return "turn round";
    case Deed::lookAt:
        return fmt::format("look at ({}, {})", intent.place.x, intent.place.y);
    case Deed::hideIn:
        return "hide in " + target;
    case Deed::search:
        return "search " + target;
    case Deed::pickUp:
        return "pick up " + target;
    case Deed::drain:
        return "drain " + target;
    case Deed::hack:
        return "hack " + target;
    case Deed::repair:
        return "repair " + target;
    case Deed::giveEnergy:
        return "give energy to " + target;
    case Deed::spawn:
        return "spawn " + simulation.prepared().project.kinds[intent.kind].name;
    case Deed::hold:
        return "hold its place";
    }
    return {};
}

EntityView describeBody(const sim::Simulation& simulation, int entity) {
    const sim::Body& body = simulation.state().bodies[entity];
    EntityView view{.present = body.present,
                    .alive = body.alive,
                    .position = pointOf(body.spot),
                    .facing = {body.facingX, body.facingY},
                    .health = body.health.value_or(0),
                    .maxHealth = body.maxHealth,
                    .team = simulation.stage().teamName(body.team),
                    .energy = body.energy,
                    .maxEnergy = body.maxEnergy,
                    .isTank = body.isTank,
                    .isCloset = body.isCloset,
                    .hidden = body.hidden,
                    .isPlayed = body.control.command != sim::Control::release,
                    .leader = simulation.minds().leaderOf(entity)};
    for (const sim::Spot spot : body.trail)
        view.trail.push_back(pointOf(spot));
    for (const sim::Weapon& weapon : body.weapons)
        if (body.canUse(weapon) && !weapon.reserve)
            view.weaponRange = std::max(view.weaponRange, weapon.range);
    for (const Intent* intent : {&body.gaze, &body.intent, &body.aim}) {
        if (intent->deed == sim::Deed::none)
            continue;
        view.doing += (view.doing.empty() ? "" : ", and ") + describeIntent(simulation, body, *intent);
        view.target = sim::isStimulus(intent->target) ? -1 : intent->target;
        if (intent->weapon >= 0)
            view.weaponRange = body.weapons[intent->weapon].range;
    }
    for (const sim::Spot spot : body.intent.path)
        view.path.push_back(pointOf(spot));
    return view;
}

// What the sandbox carries out is told by the intents.
void addStandIns(const sim::Simulation& simulation, const Mind& mind, std::string& doing) {
    const std::span<const sim::KnownAction> known = sim::knownActions();
    for (const ActionView& action : mind.actions)
        if (const sim::KnownAction* same = findNamed(known, action.name);
            !same || !sim::understands(simulation.minds().schema(), *same))
            doing += (doing.empty() ? "" : ", and ") + action.name + (action.windsDown ? " (winding down)" : "");
}

} // namespace

Frame describeSandboxBodies(const sim::Simulation& simulation) {
    Frame frame{simulation.state().tick};
    for (int entity = 0; entity < std::ssize(simulation.state().bodies); ++entity)
        frame.entities.push_back(describeBody(simulation, entity));
    return frame;
}

void addSandbox(const sim::Simulation& simulation, Frame& frame) {
    const sim::State& state = simulation.state();
    for (EntityView& view : frame.entities)
        if (view.mind && !view.isPlayed)
            addStandIns(simulation, *view.mind, view.doing);
    for (std::size_t i = 0; i < state.sprung.size(); ++i) {
        const Trap& trap = simulation.stage().traps[i];
        frame.hazards.push_back(
            {state.sprung[i] ? HazardKind::sprungTrap : HazardKind::trap, trap.name, pointOf({trap.at.x, trap.at.y})});
    }
    for (const sim::Fire& fire : state.fires)
        frame.hazards.push_back({HazardKind::fire, "fire", pointOf(fire.spot)});
    for (const Hazard& hazard : simulation.stage().hazards)
        if (sim::isActive(hazard, state.tick))
            frame.hazards.push_back({HazardKind::area, hazard.name, pointOf({hazard.at.x, hazard.at.y}),
                                     pointOf({hazard.size.x, hazard.size.y})});
}

} // namespace nerve::debug
