#include "core/sim/deeds.h"

#include "core/base/text.h"
#include "core/sim/rules.h"

#include <cmath>

namespace nerve::sim {
namespace {

constexpr double furthestWander = 200;

const Reply noPath{NERVE_FAILURE, reasons::noPath};
const Reply noTarget{NERVE_FAILURE, reasons::noTarget};
const Reply outOfRange{NERVE_FAILURE, reasons::outOfRange};
const Reply noAmmo{NERVE_FAILURE, reasons::noAmmo};

// Absent if the action has no such parameter.
NerveValue argument(const NerveActionCall& call, std::size_t index) {
    return index < call.argument_count ? call.arguments[index] : nerve_absent();
}

int chooseWeapon(const Body& body, const NerveActionCall& call) {
    const NerveValue wanted = argument(call, 1);
    if (call.argument_count > 1 && wanted.type == NERVE_ABSENT)
        return -1;
    for (std::size_t i = 0; i < body.weapons.size(); ++i) {
        const Weapon& weapon = body.weapons[i];
        if (body.canUse(weapon) &&
            (wanted.type == NERVE_MEMBER ? weapon.name == static_cast<int>(wanted.as.member) : !weapon.reserve))
            return static_cast<int>(i);
    }
    return -1;
}

bool hasTarget(Deed deed) {
    return deed != Deed::warn && deed != Deed::call && deed != Deed::wander && deed != Deed::spawn &&
           deed != Deed::turn;
}

// A stimulus is only a place, which one can go to or keep away from.
bool needsBody(Deed deed) {
    return deed != Deed::follow && deed != Deed::flee && deed != Deed::hide && deed != Deed::backAway;
}

// Legs and hands each do one thing a turn. With several graphs, the last to ask gets them.
Reply intend(Body& body, Intent intent) {
    (intent.weapon >= 0 && intent.path.empty() ? body.aim : body.intent) = std::move(intent);
    return NERVE_RUNNING;
}

} // namespace

Deeds::Deeds(Scene& scene, Journal* journal) : m_scene(scene), m_journal(journal) {
    const auto callback = [](void* user, const NerveActionCall* call) {
        const Binding& binding = *static_cast<Binding*>(user);
        const auto [result, reason] = binding.deeds->act(binding.deed, *call);
        if (NerveValue member{};
            reason && nerve_find_member(&binding.deeds->m_scene.minds.program(), "Reason", reason, &member) == NERVE_OK)
            *call->reason = member;
        if (binding.deeds->m_journal)
            binding.deeds->m_journal->acted(*call, result);
        return result;
    };
    const std::span<const KnownAction> known = knownActions();
    for (const Action& action : scene.prepared.project.vocabulary.actions) {
        const KnownAction* same = findNamed(known, action.name);
        const bool understood = same && understands(scene.minds.schema(), *same);
        if (!understood && action.standIn)
            continue;
        m_bindings.push_back({this, understood ? same->deed : Deed::none});
        nerve_bind_action(scene.minds.world(), nerve_find_action(&scene.minds.program(), action.name.c_str()), callback,
                          &m_bindings.back());
        if (m_journal)
            m_journal->boundAction(action.name);
    }
    bindQueries();
}

Reply Deeds::act(Deed deed, const NerveActionCall& call) {
    if (call.phase != NERVE_START && call.phase != NERVE_UPDATE)
        return NERVE_SUCCESS;
    const auto entity = static_cast<int>(call.entity);
    Body& body = m_scene.state.bodies[entity];
    // The brain of one who is played thinks on, but has no say.
    if (body.control.command != Control::release)
        return NERVE_RUNNING;
    if (call.phase == NERVE_UPDATE && deed == Deed::hideIn && body.found)
        return NERVE_FAILURE;
    if (call.phase == NERVE_UPDATE &&
        (deed == Deed::none || std::count(body.done.begin(), body.done.end(), call.node) > 0))
        return NERVE_SUCCESS;
    if (deed == Deed::none || deed == Deed::wait)
        return NERVE_RUNNING;
    Intent intent{.deed = deed, .node = call.node};
    if (deed == Deed::hold)
        return intend(body, intent);
    const NerveValue& first = call.arguments[0];
    if (first.type == NERVE_ABSENT)
        return hasTarget(deed) ? noTarget : NERVE_FAILURE;
    switch (deed) {
    case Deed::warn:
    case Deed::call:
        return shout(entity, deed, call);
    case Deed::wander:
        return wander(entity, intent, call);
    case Deed::spawn:
        return spawn(entity, intent, call);
    case Deed::turn:
        intent.amount = std::fmod(first.as.number, 360);
        return intend(body, intent);
    case Deed::lookAt:
        intent.point = first.as.vector;
        intent.place = spotOf(intent.point);
        body.gaze = intent;
        return NERVE_RUNNING;
    case Deed::moveTo:
        intent.place = spotOf(first.as.vector);
        return body.spot == intent.place ? NERVE_SUCCESS : approach(entity, intent, 0);
    default:
        return actOnAnother(entity, intent, call);
    }
}

Reply Deeds::actOnAnother(int entity, Intent intent, const NerveActionCall& call) {
    const Body& body = m_scene.body(entity);
    intent.target = static_cast<int>(call.arguments[0].as.entity);
    const std::optional<Spot> place = m_scene.minds.believedSpot(entity, intent.target);
    if (!place || (intent.target == entity && intent.deed != Deed::repair) ||
        (isStimulus(intent.target) && needsBody(intent.deed)))
        return noTarget;
    intent.place = *place;
    intent.amount = std::max(0.0, numberIn(argument(call, 1)).value_or(0));
    if (isHandling(intent.deed))
        return handle(entity, intent);
    switch (intent.deed) {
    case Deed::flee:
        return flee(entity, intent, call);
    case Deed::hideIn:
        return hideIn(entity, intent);
    case Deed::hide:
        return follow(entity, intent, m_scene.navigator.hidingPlace(body.spot, *place));
    case Deed::follow:
        return approach(entity, intent, std::max(1.0, intent.amount));
    case Deed::backAway:
        intent.path = m_scene.navigator.backAway(body.spot, body.speed, *place);
        return intent.path.empty() ? noPath : intend(m_scene.state.bodies[entity], intent);
    default:
        return attack(entity, intent, call);
    }
}

Reply Deeds::shout(int entity, Deed deed, const NerveActionCall& call) {
    Sound sound{.kind = EventKind::warning, .source = entity};
    if (deed == Deed::warn) {
        for (const Threat& threat : m_scene.minds.threatsTo(entity, m_scene.state))
            sound.about.push_back(threat.entity);
    } else {
        sound.kind = EventKind::call;
        sound.thing = nerve_member_name(&m_scene.minds.program(), call.arguments[0]);
        sound.call = indexOfNamed(m_scene.prepared.project.vocabulary.events, sound.thing);
        if (const NerveValue about = argument(call, 2); about.type == NERVE_ENTITY)
            sound.about.push_back(static_cast<int>(about.as.entity));
    }
    const std::optional<double> radius = numberIn(argument(call, deed == Deed::warn ? 0 : 1));
    if (!radius)
        return NERVE_FAILURE;
    sound.radius = std::max(0.0, *radius);
    // A loop in a tree may say the same thousands of times in a turn.
    std::vector<Sound>& sounds = m_scene.state.sounds;
    for (auto said = sounds.rbegin(); said != sounds.rend() && said->source == entity; ++said)
        if (said->kind == sound.kind && said->call == sound.call && said->about == sound.about) {
            said->radius = std::max(said->radius, sound.radius);
            return NERVE_SUCCESS;
        }
    sounds.push_back(std::move(sound));
    return NERVE_SUCCESS;
}

Reply Deeds::wander(int entity, Intent intent, const NerveActionCall& call) {
    Body& body = m_scene.state.bodies[entity];
    Navigator& navigator = m_scene.navigator;
    if (call.phase == NERVE_START) {
        const std::vector<Spot> tiles =
            navigator.freeTilesAround(body.spot, std::min(call.arguments[0].as.number, furthestWander));
        if (tiles.empty())
            return noPath;
        body.goal = tiles[body.luck.next() % tiles.size()];
    }
    intent.place = body.goal;
    if (navigator.isOccupied(body.goal) && navigator.reaches(body.spot, body.goal, 1))
        return NERVE_SUCCESS;
    return approach(entity, intent, 0);
}

Reply Deeds::spawn(int entity, Intent intent, const NerveActionCall& call) {
    Body& body = m_scene.state.bodies[entity];
    intent.kind =
        indexOfNamed(m_scene.prepared.project.kinds, nerve_member_name(&m_scene.minds.program(), call.arguments[0]));
    intent.amount = std::max(0.0, numberIn(argument(call, 1)).value_or(0));
    // Still running at its next turn means that there was no room.
    if (call.phase == NERVE_UPDATE || intent.kind < 0 || body.energy.value_or(intent.amount) < intent.amount)
        return NERVE_FAILURE;
    return intend(body, intent);
}

Reply Deeds::attack(int entity, Intent intent, const NerveActionCall& call) {
    Body& body = m_scene.state.bodies[entity];
    const bool hurled = intent.deed == Deed::hurl;
    if (!hurled && m_scene.minds.believesDead(entity, intent.target))
        return NERVE_SUCCESS;
    intent.weapon = chooseWeapon(body, call);
    if (intent.weapon < 0)
        return noAmmo;
    const double range = body.weapons[intent.weapon].range;
    const bool isThere = m_scene.body(intent.target).spot == intent.place && !m_scene.body(intent.target).hidden;
    if (intent.deed != Deed::attack) {
        if (!m_scene.navigator.reaches(body.spot, intent.place, range))
            return outOfRange;
        return hurled || isThere ? intend(body, intent) : noTarget;
    }
    // A target that is not where it was believed to be is looked for there.
    if (!isThere && body.spot == intent.place)
        return noTarget;
    intent.pursues = isThere;
    return approach(entity, intent, isThere ? range : 0);
}

Reply Deeds::flee(int entity, const Intent& intent, const NerveActionCall& call) {
    const Body& body = m_scene.body(entity);
    std::vector<Threat> threats = m_scene.minds.threatsTo(entity, m_scene.state);
    const NerveValue near = argument(call, 1);
    const std::optional<double> length = numberIn(argument(call, 2));
    if (near.type == NERVE_ENTITY && length && near.as.entity != call.entity) {
        const auto leader = static_cast<int>(near.as.entity);
        if (const auto anchor = m_scene.minds.believedSpot(entity, leader);
            anchor && !m_scene.minds.believesDead(entity, leader)) {
            threats.push_back({intent.target, intent.place});
            return follow(entity, intent,
                          m_scene.navigator.flightWithin(body.spot, {*anchor, std::max(1.0, *length)}, threats));
        }
    }
    return follow(entity, intent, m_scene.navigator.flight(body.spot, body.speed, threats, intent.place));
}

Reply Deeds::hideIn(int entity, Intent intent) {
    return m_scene.body(intent.target).isCloset ? approach(entity, std::move(intent), 0) : noTarget;
}

Reply Deeds::handle(int entity, Intent intent) {
    const Body& body = m_scene.body(entity);
    const Body& other = m_scene.body(intent.target);

    const bool suits = intent.deed == Deed::pickUp   ? other.isItem && !other.isTank && !other.isCloset
                       : intent.deed == Deed::search ? other.isCloset
                       : intent.deed == Deed::drain || intent.deed == Deed::hack ? other.isTank
                                                                                 : true;
    // What it cannot know from afar, it finds out on arrival.
    const bool hasArrived = m_scene.navigator.reaches(body.spot, intent.place, 1);
    const bool isThere = other.alive && m_scene.navigator.reaches(body.spot, other.spot, 1);
    if (!suits || (hasArrived && (!isThere || (intent.deed == Deed::drain && !mayDrain(m_scene.stage, body, other)))))
        return noTarget;
    return approach(entity, std::move(intent), 1);
}

Reply Deeds::approach(int entity, Intent intent, double range) {
    auto path = m_scene.navigator.walkToward(m_scene.body(entity).spot, intent.place, range);
    return follow(entity, std::move(intent), std::move(path));
}

Reply Deeds::follow(int entity, Intent intent, std::optional<std::vector<Spot>> path) {
    Body& body = m_scene.state.bodies[entity];
    if (!path || (!path->empty() && body.speed == 0))
        return noPath;
    intent.path = std::move(*path);
    return intend(body, std::move(intent));
}

} // namespace nerve::sim
