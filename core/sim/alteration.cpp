#include "core/sim/alteration.h"

#include "core/api/values.h"
#include "core/base/text.h"
#include "core/runtime/graph_variables.h"
#include "core/sim/contract.h"
#include "core/sim/rules.h"

#include <fmt/format.h>

namespace nerve::sim {
namespace {

using runtime::Slot;

bool canBeAltered(const Slot& slot) {
    // The parameters that hold the bindings of slots have a space in their names.
    return slot.form != Slot::Form::table && slot.form != Slot::Form::field && slot.name.find(' ') == std::string::npos;
}

Json spelling(std::string_view text, expr::Type type) {
    text = trim(text);
    if (type.kind == expr::Type::tags && text.starts_with('{') && text.ends_with('}'))
        return fmt::format("tags({})", text.substr(1, text.size() - 2));
    if (type.kind == expr::Type::vector) {
        const bool isBracketed = text.size() > 1 && (text.front() == '(' || text.front() == '[');
        if (Checked<Json> list = parseJson(fmt::format("[{}]", isBracketed ? text.substr(1, text.size() - 2) : text)))
            return *list;
    }
    return text;
}

// Of the first brain that has each.
expr::Symbols graphVariablesOf(const runtime::Program& program) {
    expr::Symbols all;
    for (const runtime::Brain& brain : program.brains)
        for (const auto& [name, symbol] : runtime::graphVariablesOf(brain))
            if (const auto known = all.find(name); known == all.end() || !known->second.barred.empty())
                all[name] = symbol;
    return all;
}

std::string faultOfPlacing(const Alteration& alteration, const NerveValue& value, const grid::Grid& map) {
    if (value.type != NERVE_VECTOR)
        return "this needs two numbers, as in 3, 4";
    if (alteration.name != "position")
        return {};
    const Spot spot = spotOf(value.as.vector);
    if (alteration.agent.empty())
        return "a position needs an agent";
    return map.isFloor(spot) ? std::string()
                             : fmt::format("[{}, {}] is {}", spot.x, spot.y,
                                           !map.contains(spot) ? "off the map"
                                           : map.isWall(spot)  ? "a wall"
                                                               : "water");
}

void alter(Scene& scene, int entity, const CheckedAlteration& alteration) {
    const NerveValue value = valueOf(alteration);
    const Body& body = scene.body(entity);
    if (alteration.fact.slot == runtime::nowhere) {
        nerve_set_graph_variable(scene.minds.world(), scene.minds.agent(entity), alteration.source.name.c_str(), value);
    } else if (alteration.source.name == "position") {
        scene.relocate(entity, spotOf(value.as.vector));
    } else if (alteration.source.name == "facing") {
        faceExactly(scene.change(entity), {body.spot.x + value.as.vector.x, body.spot.y + value.as.vector.y, 0});
    } else {
        changeFacts(scene, entity, {alteration.fact});
    }
    scene.publish();
}

} // namespace

NerveValue valueOf(const CheckedAlteration& alteration) {
    return api::toValue(alteration.type, alteration.fact.value.data());
}

bool isParameter(const runtime::Schema& schema, const CheckedAlteration& alteration) {
    return alteration.fact.slot != runtime::nowhere &&
           schema.factSlots[alteration.fact.slot].form == Slot::Form::parameter;
}

bool concerns(const Alteration& alteration, const Body& body) {
    return body.present && (alteration.agent.empty() ? body.alive && !body.isItem : alteration.agent == body.name);
}

Checked<CheckedAlteration> checkAlteration(const Alteration& alteration, const Prepared& prepared,
                                           const std::vector<std::string>& entities) {
    using Result = Checked<CheckedAlteration>;
    const Place place{"change", quote(alteration.name)};
    const runtime::Schema& schema = prepared.schema();
    if (alteration.tick < 0)
        return Result::failure(place, "a tick cannot be negative");
    // What is spawned has a number in its name, and may be still to come.
    if (!alteration.agent.empty() && std::ranges::count(entities, alteration.agent) == 0 &&
        alteration.agent.find(" #") == std::string::npos)
        return Result::failure(place, noSuch("agent or item", alteration.agent, entities));
    const int index = indexOfNamed(schema.factSlots, alteration.name);
    const expr::Symbols ofGraphs = index < 0 ? graphVariablesOf(prepared.compiled) : expr::Symbols();
    const auto ofGraph = ofGraphs.find(alteration.name);
    if (ofGraph != ofGraphs.end() && !ofGraph->second.barred.empty())
        return Result::failure(place, ofGraph->second.barred);
    if (index < 0 ? ofGraph == ofGraphs.end() : !canBeAltered(schema.factSlots[index])) {
        std::vector<std::string> known;
        for (const auto& each : ofGraphs)
            known.push_back(each.first);
        for (const Slot& slot : schema.factSlots)
            if (canBeAltered(slot))
                known.push_back(slot.name);
        return Result::failure(place, index < 0 ? noSuch("parameter, variable or attribute", alteration.name, known)
                                                : "a table cannot be changed here; give it in the scenario's timeline");
    }
    if (alteration.name == "hidden" || alteration.name == "light")
        if (!prepared.isForGame && understandsAttribute(schema, alteration.name))
            return Result::failure(place, "the sandbox works this out itself");
    Result result;
    const expr::Type type = index < 0 ? ofGraph->second.type : schema.factSlots[index].type;
    const CheckedAlteration checked{alteration,
                                    {index < 0 ? runtime::nowhere : static_cast<std::uint32_t>(index), 0,
                                     compile::FactReader(schema, result.diagnostics, entities)
                                         .constant(spelling(alteration.value, type), type, place)},
                                    type};
    if (!result.diagnostics.hasErrors() && !prepared.isForGame &&
        (alteration.name == "position" || alteration.name == "facing"))
        if (std::string fault = faultOfPlacing(alteration, valueOf(checked), prepared.stage.grid); !fault.empty())
            result.diagnostics.error(place, std::move(fault));
    if (!result.diagnostics.hasErrors())
        result.value = checked;
    return result;
}

std::string describe(const Alteration& alteration) {
    return fmt::format("{} = {} for {}", alteration.name, alteration.value,
                       alteration.agent.empty() ? "everyone" : alteration.agent);
}

void playAlterations(Scene& scene) {
    for (const CheckedAlteration& alteration : scene.alterations)
        if (alteration.source.tick == scene.state.tick && !isParameter(scene.minds.schema(), alteration))
            for (int entity = 0; entity < scene.count(); ++entity)
                if (concerns(alteration.source, scene.body(entity)))
                    alter(scene, entity, alteration);
    holdAlteredParameters(scene);
}

void holdAlteredParameters(Scene& scene) {
    for (const CheckedAlteration& alteration : scene.alterations)
        if (alteration.source.tick <= scene.state.tick && isParameter(scene.minds.schema(), alteration))
            for (int entity = 0; entity < scene.count(); ++entity)
                if (concerns(alteration.source, scene.body(entity)))
                    scene.minds.setAll(entity, {&alteration.fact, 1});
}

} // namespace nerve::sim
