#include "core/compile/implied.h"

#include "core/base/text.h"
#include "core/compile/names.h"
#include "core/project/graph_shape.h"
#include "core/runtime/squads/claim.h"

#include <algorithm>
#include <functional>

namespace nerve::compile {
namespace {

using expr::Type;

std::uint32_t indexAfterAdding(std::vector<std::string>& list, const std::string& name) {
    const auto index = static_cast<std::uint32_t>(std::find(list.begin(), list.end(), name) - list.begin());
    if (index == list.size())
        list.push_back(name);
    return index;
}

} // namespace

void addReasons(const Project& project, runtime::Schema& schema, Diagnostics& diagnostics) {
    std::vector<expr::EnumerationType>& enumerations = schema.scope.enumerations;
    for (const Action& action : project.vocabulary.actions) {
        const Place place = Place{"action", action.name}.at("reasons");
        for (const std::string& reason : action.reasons) {
            if (!findNamed(enumerations, "Reason"))
                enumerations.push_back({"Reason"});
            schema.reasonEnumeration = static_cast<std::uint32_t>(indexOfNamed(enumerations, "Reason"));
            std::vector<std::string>& members = enumerations[schema.reasonEnumeration].members;
            if (trim(reason).empty())
                diagnostics.error(place, "a reason needs a name");
            else if (indexAfterAdding(members, reason) >= maxDeclarations)
                return diagnostics.error(place,
                                         "the limit of " + std::to_string(maxDeclarations) + " reasons is passed");
        }
    }
}

void addClaims(const Project& project, runtime::Schema& schema, Diagnostics& diagnostics) {
    const std::vector<std::string> scopes{"team", "squad", "world"};
    for (const Graph& graph : project.graphs) {
        for (const Node& node : graph.nodes) {
            const std::string name(node.type == "claim" ? trim(settingText(node.settings["name"])) : "");
            if (name.empty())
                continue;
            const Place place = placeOf(graph, node);
            const auto named = std::find(scopes.begin(), scopes.end(), settingText(node.settings["scope"]));
            const auto scope = static_cast<runtime::ClaimType::Scope>((named - scopes.begin()) % 3);
            const runtime::ClaimType* const known = findNamed(schema.claims, name);
            if (known && known->scope != scope)
                diagnostics.error(place.at("scope"), "another node gives the claim " + quote(name) + " the scope " +
                                                         quote(scopes[known->scope]) + ", and all must agree");
            if (!known && schema.claims.size() == maxDeclarations)
                return diagnostics.error(place,
                                         "the limit of " + std::to_string(maxDeclarations) + " claims is passed");
            if (!known)
                schema.claims.push_back({name, scope});
        }
    }
    if (schema.claims.empty())
        return;
    schema.scope.claimEnumeration = static_cast<std::uint32_t>(schema.scope.enumerations.size());
    schema.scope.enumerations.push_back({"(claims)", namesOf(schema.claims)});
}

std::vector<runtime::ActionTraits> actionTraitsOf(const Project& project, Diagnostics& diagnostics) {
    std::vector<runtime::ActionTraits> list;
    std::vector<std::string> channels;
    for (const Action& action : project.vocabulary.actions) {
        const Place place{"action", action.name};
        runtime::ActionTraits& traits = list.emplace_back(runtime::ActionTraits{action.endsTurn, action.slowAbort});
        for (const std::string& channel : action.channels) {
            const std::uint32_t index = indexAfterAdding(channels, channel);
            if (index >= runtime::maxChannels) {
                channels.pop_back();
                diagnostics.error(place.at("channels"),
                                  "the limit of " + std::to_string(runtime::maxChannels) + " channels is passed");
                break;
            }
            traits.channels |= std::uint64_t{1} << index;
        }
        if (action.standIn && !action.slowAbort && !trim(action.standIn->windDown).empty())
            diagnostics.warning(place.at("stand_in.wind_down"), R"(this has no effect without "slow_abort": true)");
    }
    // Two spellings of one channel would never keep each other out.
    for (std::size_t i = 0; i < channels.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (lowerCase(channels[i]) == lowerCase(channels[j]))
                diagnostics.warning({"vocabulary"}, quote(channels[j]) + " and " + quote(channels[i]) +
                                                        " are two channels; is one misspelt?");
    return list;
}

bool hasSquads(const Project& project, const runtime::Schema& schema) {
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            if (node.type == "emit" && settingText(node.settings["to"]) == "squad")
                return true;
    return std::any_of(project.brains.begin(), project.brains.end(), std::mem_fn(&Brain::isTeam)) ||
           std::any_of(schema.claims.begin(), schema.claims.end(),
                       [](const runtime::ClaimType& claim) { return claim.scope == runtime::ClaimType::squad; });
}

void addGraphSlots(const Project& project, runtime::Schema& schema, Diagnostics& diagnostics) {
    Names names(Names::anyText, diagnostics);
    for (const GraphSlot& slot : project.graphSlots) {
        const Place place{"slot", slot.name};
        if (!names.declare(slot.name, place))
            continue;
        expr::EnumerationType graphs{"(graphs of " + slot.name + ")"};
        const auto add = [&](const std::string& graph, const char* key) {
            if (findNamed(project.graphs, graph))
                return expr::numberCell(indexAfterAdding(graphs.members, graph));
            if (key)
                diagnostics.error(place.at(key), noSuch("graph", graph, namesOf(project.graphs)));
            return expr::absent;
        };
        const expr::Cell initial = slot.initial.empty() ? expr::absent : add(slot.initial, "default");
        for (const std::string& graph : slot.graphs)
            add(graph, "graphs");
        for (const Kind& kind : project.kinds)
            add(kind.boundGraphs[slot.name].asText(), nullptr);

        schema.graphSlots.push_back({slot.name, static_cast<std::uint32_t>(schema.factSlots.size())});
        schema.factSlots.push_back(
            {.name = "slot " + slot.name,
             .form = runtime::Slot::Form::parameter,
             .type = {Type::enumeration, static_cast<std::uint32_t>(schema.scope.enumerations.size())},
             .cell = static_cast<std::uint32_t>(schema.newAgent.size())});
        schema.newAgent.push_back(initial);
        schema.scope.enumerations.push_back(std::move(graphs));
    }
}

const std::vector<std::string>& graphsOfSlot(const runtime::Schema& schema, std::uint32_t slot) {
    return schema.scope.enumerations[schema.factSlots[schema.graphSlots[slot].fact].type.id].members;
}

std::vector<Binding> bindingsOf(const Kind& kind, const Project& project, const runtime::Schema& schema,
                                Diagnostics& diagnostics) {
    const Place place{"kind", kind.name};
    if (!kind.boundGraphs.isObject() && !kind.boundGraphs.isNull())
        diagnostics.error(place.at("slots"), R"(this needs an object, as in {"attack": "snipe"})");
    std::vector<Binding> bindings;
    for (const std::string& name : kind.boundGraphs.keys()) {
        const Place here = place.at("slots." + name);
        const int slot = indexOfNamed(schema.graphSlots, name);
        if (slot < 0) {
            diagnostics.error(here, noSuch("slot", name, namesOf(schema.graphSlots)));
            continue;
        }
        const std::string graph = settingText(kind.boundGraphs[name]);
        const std::vector<std::string>& graphs = graphsOfSlot(schema, static_cast<std::uint32_t>(slot));
        const auto found = std::find(graphs.begin(), graphs.end(), graph);
        if (found == graphs.end() && !graph.empty())
            diagnostics.error(here, noSuch("graph", graph, namesOf(project.graphs)));
        bindings.push_back(
            {static_cast<std::uint32_t>(slot),
             found == graphs.end() ? expr::absent : expr::numberCell(static_cast<double>(found - graphs.begin()))});
    }
    return bindings;
}

void ClaimKeys::note(const runtime::Brain& brain, const Place& place) {
    for (const std::uint32_t index : brain.claimNodes) {
        const runtime::NodeSetting* const settings = &brain.settings[brain.nodes[index].firstSetting];
        m_nodes.push_back({settings[runtime::claimSetting].index, settings[runtime::keySetting].type,
                           Place{"graph", brain.sources[index].graph}.in("node", brain.sources[index].id).at("key")});
    }
    for (const auto& [claim, kind, id] : brain.code.claimKeys)
        m_questions.push_back({claim, {static_cast<Type::Kind>(kind), id}, place});
}

void ClaimKeys::finish(const runtime::Schema& schema, Diagnostics& diagnostics) const {
    std::map<std::uint32_t, Type> first;
    const auto describe = [&](Type key) { return key.kind == Type::invalid ? "nothing" : schema.scope.describe(key); };
    for (const Use& use : m_nodes)
        if (const Type known = first.try_emplace(use.claim, use.key).first->second; known != use.key)
            diagnostics.error(use.place, "the key is " + describe(use.key) + ", but another node claims " +
                                             quote(schema.claims[use.claim].name) + " with " + describe(known) +
                                             " for a key");
    for (const Use& use : m_questions)
        if (const auto known = first.find(use.claim); known != first.end() && known->second != use.key)
            diagnostics.error(use.place, "claimed(" + schema.claims[use.claim].name + ", ...) is given " +
                                             describe(use.key) + ", but that claim has " + describe(known->second) +
                                             " for a key");
}

} // namespace nerve::compile
