#include "core/presets/kinds.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <utility>

namespace nerve {
namespace {

constexpr std::size_t mostReported = 500;

// What is no object stays as it is, for the compiler to report.
void inheritMembers(Json& own, const Json& inherited) {
    if (!inherited.isObject() || !(own.isNull() || own.isObject()))
        return;
    Json all = inherited;
    for (std::size_t i = 0; i < own.size(); ++i)
        all.set(own.keys()[i], own.items()[i]);
    own = std::move(all);
}

void inherit(Kind& kind, const Kind& parent) {
    if (kind.brain.empty())
        kind.brain = parent.brain;
    if (kind.help.empty())
        kind.help = parent.help;
    if (!kind.propCapacity)
        kind.propCapacity = parent.propCapacity;
    inheritMembers(kind.facts, parent.facts);
    inheritMembers(kind.parameters, parent.parameters);
    inheritMembers(kind.boundGraphs, parent.boundGraphs);
}

// `line` runs from a kind up to one that extends `again`, which is in it.
void reportCycle(const std::vector<Kind*>& line, const Kind* again, Diagnostics& diagnostics) {
    std::string cycle;
    for (auto each = std::find(line.begin(), line.end(), again); each != line.end(); ++each)
        cycle += (*each)->name + " -> ";
    diagnostics.error(Place{"kind", line.back()->name}.at("extends"),
                      "these kinds extend each other in a cycle: " + cycle + again->name);
}

bool gives(const Kind& kind, std::string_view field) {
    const std::size_t dot = field.find('.');
    const std::string_view key = field.substr(0, dot);
    if (dot == std::string_view::npos)
        return key == "brain" ? !kind.brain.empty() : key != "prop_capacity" || kind.propCapacity;
    const Json& members = key == "facts" ? kind.facts : key == "slots" ? kind.boundGraphs : kind.parameters;
    const std::string_view rest = field.substr(dot + 1);
    return members.find(rest.substr(0, rest.find('['))) != nullptr;
}

} // namespace

Diagnostics flattenKinds(std::vector<Kind>& kinds) {
    Diagnostics diagnostics;
    std::map<std::string_view, Kind*> byName;
    for (Kind& kind : kinds)
        byName.emplace(kind.name, &kind);
    for (Kind& kind : kinds) {
        // Clearing `extends` on the way up marks a kind as seen, so each is climbed from once.
        std::vector<Kind*> line{&kind};
        while (!line.back()->extends.empty()) {
            const std::string wanted = std::exchange(line.back()->extends, {});
            const auto parent = byName.find(wanted);
            if (parent == byName.end()) {
                // Looking for the nearest name is slow, and a list of problems has an end.
                if (diagnostics.list().size() >= mostReported)
                    break;
                std::vector<std::string> others = namesOf(kinds);
                std::erase(others, line.back()->name);
                diagnostics.error(Place{"kind", line.back()->name}.at("extends"), noSuch("kind", wanted, others));
            } else if (parent->second->extends.empty() && std::count(line.begin(), line.end(), parent->second) > 0) {
                reportCycle(line, parent->second, diagnostics);
            } else {
                line.push_back(parent->second);
            }
        }
        for (std::size_t i = line.size() - 1; i > 0; --i)
            inherit(*line[i - 1], *line[i]);
    }
    return diagnostics;
}

const Kind* giverOf(const std::vector<Kind>& kinds, const Kind& kind, std::string_view field) {
    std::map<std::string_view, const Kind*> unvisited;
    if (!kind.extends.empty())
        for (const Kind& each : kinds)
            unvisited.emplace(each.name, &each);
    const Kind* giver = &kind;
    while (giver && !gives(*giver, field)) {
        const auto parent = unvisited.extract(giver->extends);
        giver = parent ? parent.mapped() : nullptr;
    }
    return giver;
}

} // namespace nerve
