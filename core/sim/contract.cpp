#include "core/sim/contract.h"

#include "core/base/text.h"

namespace nerve::sim {
namespace {

using expr::Type;

struct KnownAttribute {
    std::string_view name;
    Type::Kind type;
};

constexpr KnownAttribute knownAttributes[] = {
    {"health", Type::number},
    {"max_health", Type::number},
    {"speed", Type::number},
    {"armour", Type::number},
    {"healing", Type::number},
    {"weapons", Type::table},
    {"weapons.name", Type::enumeration},
    {"weapons.range", Type::number},
    {"weapons.damage", Type::number},
    {"weapons.hit_chance", Type::number},
    {"weapons.rate", Type::number},
    {"weapons.ammo", Type::number},
    {"weapons.reserve", Type::boolean},
    {"weapons.blast", Type::number},
    {"weapons.burn", Type::number},
    {"weapons.pierce", Type::number},
    {"weapons.magazine", Type::number},
    {"weapons.reload", Type::number},
    {"weapons.noise", Type::number},
    {"weapons.energy", Type::number},
    {"energy", Type::number},
    {"max_energy", Type::number},
    {"upkeep", Type::number},
    {"tank", Type::boolean},
    {"closet", Type::boolean},
    {"hidden", Type::boolean},
    {"noise", Type::number},
    {"light", Type::number},
    {"leader", Type::entity},
    {"attacker", Type::entity},
    {"attacked_at", Type::number},
};

struct KnownQuery {
    std::string_view name;
    std::vector<Type::Kind> parameters;
    Type::Kind result;
    std::string_view usage;
    bool givesPlaces = false;
};

std::span<const KnownQuery> knownQueries() {
    static const KnownQuery queries[] = {
        {"can_escape", {Type::number}, Type::boolean, "can_escape(a distance), giving a bool"},
        {"can_outrun", {Type::number}, Type::boolean, "can_outrun(a lead), giving a bool"},
        {"can_reach", {Type::vector}, Type::boolean, "can_reach(a vector, and optionally a range), giving a bool"},
        {"find_place",
         {Type::vector, Type::number, Type::number},
         Type::vector,
         "find_place(a vector, two distances, and optionally a Team and a vector), giving a vector"},
        {"last_open", {Type::vector, Type::vector}, Type::vector, "last_open(two vectors), giving a vector"},
        {"path_length", {Type::vector, Type::vector}, Type::number, "path_length(two vectors), giving a number"},
        {"cover_near",
         {Type::vector, Type::number},
         Type::invalid,
         "cover_near(a vector, a radius), giving places",
         true},
    };
    return queries;
}

bool startsWith(const expr::Signature& signature, const std::vector<Type::Kind>& kinds) {
    return signature.parameters.size() >= kinds.size() &&
           std::equal(kinds.begin(), kinds.end(), signature.parameters.begin(),
                      [](Type::Kind kind, const expr::Argument& parameter) { return parameter.type.kind == kind; });
}

} // namespace

std::span<const KnownAction> knownActions() {
    static const KnownAction actions[] = {
        {"attack", Deed::attack, {Type::entity}, "attack(an entity, and optionally the name of a weapon)"},
        {"strike", Deed::strike, {Type::entity}, "strike(an entity, and optionally the name of a weapon)"},
        {"throw", Deed::hurl, {Type::entity, Type::enumeration}, "throw(an entity, the name of a weapon)"},
        {"flee", Deed::flee, {Type::entity}, "flee(an entity, and optionally another to stay near and a distance)"},
        {"back_away", Deed::backAway, {Type::entity}, "back_away(an entity)"},
        {"hide", Deed::hide, {Type::entity}, "hide(an entity)"},
        {"call", Deed::call, {Type::enumeration, Type::number}, "call(an Event, a radius, and optionally an entity)"},
        {"wander", Deed::wander, {Type::number}, "wander(a radius)"},
        {"turn", Deed::turn, {Type::number}, "turn(degrees)"},
        {"drain", Deed::drain, {Type::entity, Type::number}, "drain(an entity, an amount)"},
        {"hack", Deed::hack, {Type::entity}, "hack(an entity)"},
        {"repair", Deed::repair, {Type::entity, Type::number}, "repair(an entity, an amount)"},
        {"give_energy", Deed::giveEnergy, {Type::entity, Type::number}, "give_energy(an entity, an amount)"},
        {"spawn",
         Deed::spawn,
         {Type::enumeration},
         "spawn(the name of a kind, and optionally the energy that it takes)"},
        {"hide_in", Deed::hideIn, {Type::entity}, "hide_in(an entity)"},
        {"search", Deed::search, {Type::entity}, "search(an entity)"},
        {"hold", Deed::hold, {}, "hold()"},
        {"warn", Deed::warn, {Type::number}, "warn(a radius)"},
        {"follow", Deed::follow, {Type::entity, Type::number}, "follow(an entity, a distance)"},
        {"move_to", Deed::moveTo, {Type::vector}, "move_to(a vector)"},
        {"look_at", Deed::lookAt, {Type::vector}, "look_at(a vector)"},
        {"pick_up", Deed::pickUp, {Type::entity}, "pick_up(an entity)"},
        {"wait", Deed::wait, {}, "wait()"},
    };
    return actions;
}

bool understands(const runtime::Schema& schema, const KnownAction& action) {
    const expr::Signature* declared = findNamed(schema.actions, action.name);
    return declared && startsWith(*declared, action.parameters);
}

bool hasBody(const Project& project, const Kind& kind) {
    const Brain* brain = findNamed(project.brains, kind.brain);
    return !brain || !(brain->isDirector || brain->isTeam);
}

bool understandsAttribute(const runtime::Schema& schema, std::string_view name) {
    const runtime::Slot* slot = findNamed(schema.factSlots, name);
    const std::span known(knownAttributes);
    const KnownAttribute* attribute = findNamed(known, name);
    return slot && attribute && slot->form != runtime::Slot::Form::parameter &&
           slot->form != runtime::Slot::Form::variable && slot->type.kind == attribute->type;
}

bool understandsQuery(const runtime::Schema& schema, std::string_view name) {
    const expr::Signature* declared = findNamed(schema.scope.queries, name);
    const std::span<const KnownQuery> known = knownQueries();
    const KnownQuery* query = findNamed(known, name);
    return declared && query && declared->givesPlaces == query->givesPlaces &&
           (query->givesPlaces || declared->result.kind == query->result) && startsWith(*declared, query->parameters);
}

void checkFacts(const runtime::Schema& schema, std::span<const compile::Fact> facts, const Place& place,
                Diagnostics& diagnostics) {
    const std::span known(knownAttributes);
    for (const compile::Fact& fact : facts) {
        const runtime::Slot& slot = schema.factSlots[fact.slot];
        if (slot.type.kind != Type::number || !findNamed(known, slot.name) || !understandsAttribute(schema, slot.name))
            continue;
        const double number = fact.value[0].number();
        const bool isShare =
            slot.name == "armour" || slot.name == "weapons.hit_chance" || slot.name == "weapons.pierce";
        if ((number < 0 && slot.name != "upkeep") || (isShare && number > 1))
            diagnostics.warning(place.at("facts." + slot.name),
                                formatNumber(number) + (isShare ? " is not a share from 0 to 1, as the sandbox takes it"
                                                                : " is negative, which the sandbox does not expect"));
    }
}

void checkContract(const Project& project, const runtime::Schema& schema, Diagnostics& diagnostics) {
    for (const Kind& kind : project.kinds) {
        std::vector<compile::Fact> facts;
        compile::FactReader(schema, diagnostics).facts(kind.facts, {"kind", kind.name}, facts);
        checkFacts(schema, facts, {"kind", kind.name}, diagnostics);
    }
    const std::span<const KnownAction> known = knownActions();
    for (const expr::Signature& action : schema.actions) {
        if (findNamed(project.vocabulary.actions, action.name)->standIn)
            continue;
        const KnownAction* same = findNamed(known, action.name);
        if (!same)
            diagnostics.warning({"action", action.name},
                                "the sandbox does not know this action, so there it takes one tick and does nothing" +
                                    suggest(action.name, namesOf(known)));
        else if (!understands(schema, *same))
            diagnostics.warning({"action", action.name}, "the sandbox knows only " + std::string(same->usage) +
                                                             ", so there this takes one tick and does nothing");
    }
    for (const KnownAttribute& attribute : knownAttributes)
        if (const runtime::Slot* slot = findNamed(schema.factSlots, attribute.name);
            slot && slot->form != runtime::Slot::Form::parameter && slot->form != runtime::Slot::Form::variable &&
            !understandsAttribute(schema, attribute.name))
            diagnostics.warning({"attribute", std::string(attribute.name)},
                                "the sandbox ignores this, as it knows an attribute of this name with another type");
    for (const KnownQuery& query : knownQueries())
        if (findNamed(schema.scope.queries, query.name) && !understandsQuery(schema, query.name))
            diagnostics.warning({"query", std::string(query.name)}, "the sandbox knows only " +
                                                                        std::string(query.usage) +
                                                                        ", so there the stand-in answers");
    if (const KnownAction& spawn = *findNamed(known, "spawn"); understands(schema, spawn)) {
        for (const std::string& member :
             schema.scope.enumerations[findNamed(schema.actions, spawn.name)->parameters[0].type.id].members)
            if (!findNamed(project.kinds, member))
                diagnostics.warning({"action", "spawn"},
                                    "the sandbox cannot spawn this: " + noSuch("kind", member, namesOf(project.kinds)));
            else if (!hasBody(project, *findNamed(project.kinds, member)))
                diagnostics.warning({"action", "spawn"},
                                    "the sandbox cannot spawn " + quote(member) + ", which has no body");
    }
}

} // namespace nerve::sim
