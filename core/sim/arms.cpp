#include "core/sim/arms.h"

#include "core/base/text.h"
#include "core/sim/contract.h"

#include <algorithm>
#include <map>

namespace nerve::sim {
namespace {

bool carries(const Json& facts, const std::string& weapon) {
    const auto& rows = facts["weapons"].items();
    return std::any_of(rows.begin(), rows.end(), [&](const Json& row) { return row["name"].asText() == weapon; });
}

bool gives(const std::vector<Kind>& kinds, const Scenario& scenario, const Kind& kind, const std::string& weapon) {
    const auto startsWithIt = [&](const Placement& agent) {
        return agent.kind == kind.name && carries(agent.facts, weapon);
    };
    const auto holdsIt = [&](const Placement& item) {
        const Kind* itsKind = findNamed(kinds, item.kind);
        return carries(item.facts, weapon) || (itsKind && carries(itsKind->facts, weapon));
    };
    const auto handsItOut = [&](const TimedEvent& event) { return carries(event.facts, weapon); };
    return std::ranges::any_of(scenario.agents, startsWithIt) || std::ranges::any_of(scenario.items, holdsIt) ||
           std::ranges::any_of(scenario.timeline, handsItOut);
}

// Empty if a formula picks it.
std::string weaponOf(const Node& node, const runtime::Schema& schema, const std::vector<std::string>& weapons) {
    const std::string action = node.type == "action" ? settingText(node.settings["action"]) : std::string();
    if (action != "attack" && action != "strike" && action != "throw")
        return {};
    if (const std::span<const KnownAction> known = knownActions(); !understands(schema, *findNamed(known, action)))
        return {};
    const std::string text(trim(settingText(node.settings["arguments"]["weapon"])));
    return std::ranges::count(weapons, text) > 0 ? text : std::string();
}

} // namespace

std::vector<const Kind*> unarmedKinds(const std::vector<Kind>& kinds, const std::vector<Scenario>& scenarios,
                                      const std::set<std::string>& brains, const std::string& weapon) {
    std::vector<const Kind*> unarmed;
    for (const Kind& kind : kinds) {
        // An item has no brain, and a director can spawn it.
        if ((kind.brain.empty() || brains.contains(kind.brain)) && carries(kind.facts, weapon))
            return {};
        if (!brains.contains(kind.brain))
            continue;
        for (const Scenario& scenario : scenarios)
            if (gives(kinds, scenario, kind, weapon))
                return {};
        unarmed.push_back(&kind);
    }
    return unarmed;
}

void checkArms(const Project& whole, const runtime::Program& program, Diagnostics& diagnostics) {
    const runtime::Slot* names = findNamed(program.schema.factSlots, "weapons.name");
    if (!names || names->type.kind != expr::Type::enumeration)
        return;
    std::map<std::string, std::set<std::string>> brainsOfGraphs;
    std::set<std::pair<std::string_view, std::string_view>> compiled; // not those that are switched off
    std::map<std::uint32_t, std::string> brains;
    for (const runtime::Kind& kind : program.kinds)
        if (const Kind* written = findNamed(whole.kinds, kind.name))
            brains.emplace(kind.brain, written->brain);
    for (const auto& [index, brain] : brains) {
        for (const runtime::NodeSource& source : program.brains[index].sources) {
            if (source.type == "action") {
                brainsOfGraphs[source.graph].insert(brain);
                compiled.emplace(source.graph, source.id);
            }
        }
    }
    for (const Graph& graph : whole.graphs) {
        std::map<std::string, bool> isLacking;
        for (const Node& node : graph.nodes) {
            const std::string weapon =
                weaponOf(node, program.schema, program.schema.scope.enumerations[names->type.id].members);
            if (weapon.empty() || !compiled.contains({graph.name, node.id}))
                continue;
            const auto [lacking, isNew] = isLacking.try_emplace(weapon);
            if (isNew)
                lacking->second =
                    !unarmedKinds(whole.kinds, whole.scenarios, brainsOfGraphs[graph.name], weapon).empty();
            if (lacking->second)
                diagnostics.warning(Place{"graph", graph.name, "node", node.id}.at("arguments.weapon"),
                                    "nobody who runs this has the weapon " + quote(weapon) +
                                        ", so in the sandbox it always fails");
        }
    }
}

} // namespace nerve::sim
