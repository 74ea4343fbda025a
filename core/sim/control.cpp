// Agents that a person plays. They go by the truth, as that is what he sees.
#include "core/base/text.h"
#include "core/sim/deeds.h"
#include "core/sim/rules.h"

namespace nerve::sim {
namespace {

// The ticks that filling up at a tank takes.
constexpr double drainTicks = 4;

} // namespace

void Deeds::takeInputs() {
    const int tick = m_scene.state.tick;
    const std::vector<Input>& inputs = m_scene.inputs;
    auto input =
        std::partition_point(inputs.begin(), inputs.end(), [&](const Input& each) { return each.tick < tick; });
    for (; input != inputs.end() && input->tick == tick; ++input) {
        const int entity = indexOfNamed(m_scene.state.bodies, input->agent);
        if (entity == nobody || !m_scene.body(entity).isLivingAgent())
            continue;
        const auto command = static_cast<Control::Command>(
            std::find(std::begin(commandNames), std::end(commandNames), input->command) - commandNames);
        const Tile at = input->at.value_or(Tile());
        m_scene.state.bodies[entity].control = {
            command, {at.x, at.y}, indexOfNamed(m_scene.state.bodies, input->target)};
    }
}

void Deeds::obey(int entity) {
    Body& body = m_scene.state.bodies[entity];
    Control& control = body.control;
    if (control.command == Control::release || !body.alive)
        return;
    if (control.command == Control::use &&
        (!body.done.empty() || body.found || control.target == nobody || !m_scene.body(control.target).present ||
         !m_scene.body(control.target).alive))
        control = {Control::stop};
    if (control.command == Control::use) {
        use(entity, control.target);
    } else if (control.command == Control::go) {
        approach(entity, {.deed = Deed::moveTo, .place = control.at}, 0);
    } else if (control.command == Control::face) {
        body.intent = {.deed = Deed::face, .place = control.at};
    } else if (control.command == Control::walk && control.at != Spot()) {
        body.intent = {.deed = Deed::face, .place = body.spot + control.at};
        // Along a wall that is met at a slant.
        for (Spot here = body.spot; static_cast<double>(body.intent.path.size()) < body.speed;
             here = body.intent.path.back()) {
            const std::array<Spot, 3> steps{control.at, {control.at.x, 0}, {0, control.at.y}};
            const auto* step = std::find_if(steps.begin(), steps.end(), [&](Spot each) {
                return each != Spot() && m_scene.stage.grid.canStep(here, each);
            });
            if (step == steps.end())
                break;
            body.intent.path.push_back(here + *step);
            body.intent.deed = Deed::moveTo;
            body.intent.place = body.intent.path.back();
        }
    }
}

void Deeds::use(int entity, int target) {
    const Body& body = m_scene.body(entity);
    const Body& other = m_scene.body(target);
    Intent intent{.deed = Deed::follow, .target = target, .place = other.spot};
    if (target == entity || other.isBodiless())
        return;
    if (other.isCloset) {
        intent.deed = Deed::hideIn;
        hideIn(entity, intent);
    } else if (other.isItem) {
        intent.deed = !other.isTank ? Deed::pickUp : mayDrain(m_scene.stage, body, other) ? Deed::drain : Deed::hack;
        intent.amount = body.maxEnergy / drainTicks;
        handle(entity, intent);
    } else {
        const auto weapon = std::find_if(body.weapons.begin(), body.weapons.end(),
                                         [&](const Weapon& each) { return body.canUse(each) && !each.reserve; });
        const bool attacks =
            weapon != body.weapons.end() && !other.hidden && m_scene.stage.areEnemies(body.team, other.team);
        if (attacks)
            intent = {.deed = Deed::attack,
                      .target = target,
                      .place = other.spot,
                      .weapon = static_cast<int>(weapon - body.weapons.begin()),
                      .pursues = true};
        approach(entity, intent, attacks ? weapon->range : 1);
    }
}

} // namespace nerve::sim
