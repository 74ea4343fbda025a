#include "core/sim/handover.h"

#include "core/base/text.h"

#include <stdexcept>

namespace nerve::sim {
namespace {

bool startsWith(const std::vector<std::string>& longer, const std::vector<std::string>& start) {
    return start.size() <= longer.size() && std::equal(start.begin(), start.end(), longer.begin());
}

std::vector<std::string> weaponNames(const runtime::Schema& schema) {
    const runtime::Slot* names = findNamed(schema.factSlots, "weapons.name");
    return names && names->type.kind == expr::Type::enumeration ? schema.scope.enumerations[names->type.id].members
                                                                : std::vector<std::string>();
}

// By the number that an action's call gives as its node.
std::map<std::uint32_t, std::string> actionPaths(const runtime::Brain& brain) {
    std::map<std::uint32_t, std::string> paths;
    for (std::size_t i = 0; i < brain.nodes.size(); ++i)
        if (brain.sources[i].type == "action")
            paths[brain.nodes[i].state] = keyOfNode(brain, i);
    return paths;
}

std::map<std::uint32_t, std::uint32_t> renumbering(const Prepared& before, const Prepared& after, int kind) {
    const auto pathsIn = [kind](const runtime::Program& program) {
        return actionPaths(program.brains[program.kinds[kind].brain]);
    };
    std::map<std::string, std::uint32_t> now;
    for (const auto& [node, path] : pathsIn(after.compiled))
        now.emplace(path, node);
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (const auto& [node, path] : pathsIn(before.compiled))
        numbers.emplace(node, now.contains(path) ? now.at(path) : runtime::nowhere);
    return numbers;
}

} // namespace

std::string keyOfNode(const runtime::Brain& brain, std::size_t node) {
    std::string key = brain.sources[node].id;
    for (std::uint32_t use = brain.sources[node].use; use != runtime::nowhere; use = brain.uses[use].outer)
        key += '\n' + brain.uses[use].step;
    return key;
}

std::string whyNoHandover(const Prepared& before, const Prepared& after) {
    const char* const changed = !startsWith(namesOf(after.project.kinds), namesOf(before.project.kinds)) ? "agent kinds"
                                : !startsWith(after.stage.teams, before.stage.teams)                     ? "teams"
                                : !startsWith(weaponNames(after.schema()), weaponNames(before.schema())) ? "weapons"
                                                                                                         : nullptr;
    return changed ? std::string("a run cannot go on after its ") + changed + " were removed, renamed or reordered"
                   : std::string();
}

void handOver(const Simulation& from, Simulation& to) {
    State state = from.state();
    std::map<int, std::map<std::uint32_t, std::uint32_t>> numbers;
    for (Body& body : state.bodies) {
        if (!numbers.contains(body.kind))
            numbers[body.kind] = renumbering(from.prepared(), to.prepared(), body.kind);
        const auto renumber = [&own = numbers[body.kind]](std::uint32_t& node) {
            node = own.contains(node) ? own.at(node) : node;
        };
        for (Intent* intent : {&body.intent, &body.aim, &body.gaze})
            renumber(intent->node);
        std::ranges::for_each(body.done, renumber);
    }

    if (const Diagnostics problems = to.restore(state, from.saveMinds()); problems.hasErrors())
        throw std::runtime_error(problems.errorText());
}

} // namespace nerve::sim
