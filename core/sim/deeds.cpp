#include "core/sim/deeds.h"

#include "core/base/text.h"

namespace nerve::sim {
namespace {

int chooseWeapon(const Body& body, const NerveActionCall& call) {
    const bool named = call.argument_count > 1 && call.arguments[1].type == NERVE_MEMBER;
    if (call.argument_count > 1 && call.arguments[1].type == NERVE_ABSENT)
        return -1;
    for (std::size_t i = 0; i < body.weapons.size(); ++i) {
        const Weapon& weapon = body.weapons[i];
        if (weapon.loaded() && (named ? weapon.name == static_cast<int>(call.arguments[1].as.member) : !weapon.reserve))
            return static_cast<int>(i);
    }
    return -1;
}

} // namespace

template <auto answer>
void Deeds::bindQuery(const char* name) {
    const auto callback = [](void* user, const NerveQueryCall* call) {
        Deeds& deeds = *static_cast<Deeds*>(user);
        const NerveValue value = (deeds.*answer)(*call);
        if (deeds.m_journal)
            deeds.m_journal->answered(*call, value);
        return value;
    };
    nerve_bind_query(m_minds.world(), nerve_find_query(&m_minds.program(), name), callback, this);
}

Deeds::Deeds(const Stage& stage, State& state, Minds& minds, Navigator& navigator, Journal* journal)
    : m_stage(stage), m_state(state), m_minds(minds), m_navigator(navigator), m_journal(journal) {
    const auto callback = [](void* user, const NerveActionCall* call) {
        const Binding& binding = *static_cast<Binding*>(user);
        const NerveResult result = binding.deeds->act(binding.deed, *call);
        if (binding.deeds->m_journal)
            binding.deeds->m_journal->acted(*call, result);
        return result;
    };
    const std::span<const KnownAction> known = knownActions();
    for (const expr::Signature& action : minds.schema().actions) {
        const KnownAction* same = findNamed(known, action.name);
        const bool understood = same && understands(minds.schema(), *same);
        if (!understood && std::find(stage.standIns.begin(), stage.standIns.end(), action.name) != stage.standIns.end())
            continue;
        m_bindings.push_back({this, understood ? std::optional(same->deed) : std::nullopt});
        nerve_bind_action(minds.world(), nerve_find_action(&minds.program(), action.name.c_str()), callback,
                          &m_bindings.back());
    }
    bindQuery<&Deeds::lineOfSight>("line_of_sight");
    if (understandsEscapeQuery(minds.schema()))
        bindQuery<&Deeds::canEscape>(escapeQuery);
}

NerveResult Deeds::act(std::optional<Deed> deed, const NerveActionCall& call) {
    const auto entity = static_cast<int>(call.entity);
    Body& body = m_state.bodies[entity];
    if (call.phase == NERVE_ABORT || (call.phase == NERVE_UPDATE && (!deed || body.done == call.node)))
        return NERVE_SUCCESS;
    if (!deed || *deed == Deed::wait)
        return NERVE_RUNNING;
    const NerveValue& first = call.arguments[0];
    if (first.type == NERVE_ABSENT)
        return NERVE_FAILURE;
    if (*deed == Deed::warn) {
        body.warning = first.as.number;
        return NERVE_SUCCESS;
    }
    Intent intent{.node = call.node};
    if (*deed == Deed::moveTo) {
        intent.kind = Intent::Kind::moveTo;
        intent.place = spotOf(first.as.vector);
        return body.spot == intent.place ? NERVE_SUCCESS : approach(entity, intent);
    }

    intent.target = static_cast<int>(first.as.entity);
    const std::optional<Spot> place = m_minds.believedSpot(entity, intent.target);
    if (!place)
        return NERVE_FAILURE;
    intent.place = *place;
    if (*deed == Deed::attack || *deed == Deed::strike || *deed == Deed::hurl)
        return attack(entity, intent, call, *deed);
    if (*deed == Deed::flee)
        return flee(entity, intent);
    if (*deed == Deed::pickUp && !m_stage.actors[intent.target].isItem)
        return NERVE_FAILURE;
    intent.kind = *deed == Deed::pickUp ? Intent::Kind::pickUp : Intent::Kind::follow;
    intent.distance = *deed == Deed::follow && call.arguments[1].type == NERVE_NUMBER
                          ? std::max(1.0, call.arguments[1].as.number)
                          : 1;
    return approach(entity, intent);
}

NerveResult Deeds::attack(int entity, Intent intent, const NerveActionCall& call, Deed deed) {
    const Body& body = m_state.bodies[entity];
    const bool hurled = deed == Deed::hurl;
    if (!hurled && m_minds.believesDead(entity, intent.target))
        return NERVE_SUCCESS;
    intent.kind = hurled ? Intent::Kind::hurl : Intent::Kind::attack;
    intent.weapon = chooseWeapon(body, call);
    if (intent.weapon < 0)
        return NERVE_FAILURE;
    intent.distance = body.weapons[intent.weapon].range;
    const bool isThere = m_state.bodies[intent.target].spot == intent.place;
    if (deed != Deed::attack)
        return (hurled || isThere) && m_navigator.reaches(body.spot, intent.place, intent.distance)
                   ? intend(entity, intent)
                   : NERVE_FAILURE;
    // A target that is not where it was believed to be is looked for there.
    if (!isThere) {
        intent.distance = 0;
        if (body.spot == intent.place)
            return NERVE_FAILURE;
    }
    return approach(entity, intent);
}

NerveResult Deeds::flee(int entity, Intent intent) {
    const Body& body = m_state.bodies[entity];
    intent.kind = Intent::Kind::flee;
    intent.path = m_navigator.flight(body.spot, body.speed, m_minds.threatsTo(entity), intent.place);
    return intent.path.empty() ? NERVE_FAILURE : intend(entity, intent);
}

NerveResult Deeds::approach(int entity, Intent intent) {
    const Body& body = m_state.bodies[entity];
    auto walk = m_navigator.walkToward(body.spot, intent.place, intent.distance);
    if (!walk || (!walk->empty() && body.speed == 0))
        return NERVE_FAILURE;
    intent.path = std::move(*walk);
    return intend(entity, intent);
}

// Legs and hands each do one thing a tick. With several graphs, the last to ask gets them.
NerveResult Deeds::intend(int entity, Intent intent) {
    Body& body = m_state.bodies[entity];
    (intent.weapon >= 0 && intent.path.empty() ? body.aim : body.intent) = std::move(intent);
    return NERVE_RUNNING;
}

NerveValue Deeds::lineOfSight(const NerveQueryCall& call) const {
    const NerveValue* ends = call.arguments;
    return nerve_bool(ends[0].type == NERVE_VECTOR && ends[1].type == NERVE_VECTOR &&
                      m_stage.grid.lineOfSight(spotOf(ends[0].as.vector), spotOf(ends[1].as.vector)));
}

NerveValue Deeds::canEscape(const NerveQueryCall& call) {
    const auto entity = static_cast<int>(call.entity);
    const Body& body = m_state.bodies[entity];
    if (call.arguments[0].type != NERVE_NUMBER)
        return nerve_absent();
    return nerve_bool(
        m_navigator.canEscape(body.spot, body.speed, call.arguments[0].as.number, m_minds.threatsTo(entity)));
}

} // namespace nerve::sim
