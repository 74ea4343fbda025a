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
};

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
        {"flee", Deed::flee, {Type::entity}, "flee(an entity)"},
        {"warn", Deed::warn, {Type::number}, "warn(a radius)"},
        {"follow", Deed::follow, {Type::entity, Type::number}, "follow(an entity, a distance)"},
        {"move_to", Deed::moveTo, {Type::vector}, "move_to(a vector)"},
        {"pick_up", Deed::pickUp, {Type::entity}, "pick_up(an entity)"},
        {"wait", Deed::wait, {}, "wait()"},
    };
    return actions;
}

bool understands(const runtime::Schema& schema, const KnownAction& action) {
    const expr::Signature* declared = findNamed(schema.actions, action.name);
    return declared && startsWith(*declared, action.parameters);
}

bool understandsAttribute(const runtime::Schema& schema, std::string_view name) {
    const runtime::Slot* slot = findNamed(schema.factSlots, name);
    const std::span known(knownAttributes);
    return slot && slot->form != runtime::Slot::Form::parameter && slot->type.kind == findNamed(known, name)->type;
}

bool understandsEscapeQuery(const runtime::Schema& schema) {
    const expr::Signature* declared = findNamed(schema.scope.queries, escapeQuery);
    return declared && declared->result.kind == Type::boolean && startsWith(*declared, {Type::number});
}

void checkFacts(const runtime::Schema& schema, std::span<const compile::Fact> facts, const Place& place,
                Diagnostics& diagnostics) {
    const std::span known(knownAttributes);
    for (const compile::Fact& fact : facts) {
        const runtime::Slot& slot = schema.factSlots[fact.slot];
        if (slot.type.kind != Type::number || !findNamed(known, slot.name) || !understandsAttribute(schema, slot.name))
            continue;
        const double number = fact.value[0].number();
        const bool isShare = slot.name == "armour" || slot.name == "weapons.hit_chance";
        if (number < 0 || (isShare && number > 1))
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
        if (findNamed(schema.factSlots, attribute.name) && !understandsAttribute(schema, attribute.name))
            diagnostics.warning({"attribute", std::string(attribute.name)},
                                "the sandbox ignores this, as it knows an attribute of this name with another type");
    if (findNamed(schema.scope.queries, escapeQuery) && !understandsEscapeQuery(schema))
        diagnostics.warning(
            {"query", escapeQuery},
            "the sandbox knows only can_escape(a distance), giving a bool, so there the stand-in answers");
}

} // namespace nerve::sim
