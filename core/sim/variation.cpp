#include "core/sim/variation.h"

#include "core/base/random.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace nerve::sim {
namespace {

std::vector<Actor::Draw> readSpreads(const Placement& placement, const runtime::Schema& schema, const Place& place,
                                     Diagnostics& diagnostics) {
    using Form = runtime::Slot::Form;
    const auto canBeDrawn = [](const runtime::Slot& slot) {
        return slot.type.kind == expr::Type::number && slot.form != Form::table && slot.form != Form::field &&
               slot.space == expr::Space::agent;
    };
    std::vector<Actor::Draw> draws;
    for (int number = 1; const Spread& spread : placement.ranges) {
        const Place here = place.at(fmt::format("ranges[{}].", number++));
        const int slot = indexOfNamed(schema.factSlots, spread.name);
        if (slot >= 0 && canBeDrawn(schema.factSlots[slot])) {
            draws.push_back({static_cast<std::uint32_t>(slot), spread.name, spread.from, spread.to});
        } else {
            std::vector<std::string> known;
            for (const runtime::Slot& each : schema.factSlots)
                if (canBeDrawn(each))
                    known.push_back(each.name);
            diagnostics.error(here.at(here.field + "name"),
                              noSuch("attribute or parameter that is a number", spread.name, known));
        }
        if (spread.to < spread.from)
            diagnostics.error(here.at(here.field + "to"), "the range ends before it begins");
    }
    return draws;
}

// By name, so that two runs of a seed that differ in something else draw alike.
Random streamOf(std::uint64_t seed, std::string_view who, std::string_view what) {
    Hash hash;
    hash.addText(who);
    hash.addText(what);
    return Random::stream(seed, hash.value());
}

int wholeBetween(Random& random, int least, int most) {
    return least + static_cast<int>(random.fraction() * (most - least + 1));
}

// Never behind a wall. Where no such tile turns up, it stays.
grid::Spot scattered(const grid::Grid& map, const Actor& actor, Random random) {
    constexpr int tries = 30;
    for (int i = 0; i < tries; ++i) {
        const int x = wholeBetween(random, -actor.scatter, actor.scatter);
        const grid::Spot spot = actor.spot + grid::Spot{x, wholeBetween(random, -actor.scatter, actor.scatter)};
        if (map.isFloor(spot) && map.distance(actor.spot, spot) <= actor.scatter &&
            map.lastOpen(actor.spot, spot) == spot)
            return spot;
    }
    return actor.spot;
}

} // namespace

void addVariation(const Scenario& scenario, const runtime::Schema& schema, Stage& stage, Diagnostics& diagnostics) {
    std::map<std::string, std::size_t> indices;
    for (std::size_t i = 0; i < stage.actors.size(); ++i)
        indices.emplace(stage.actors[i].name, i);
    for (const auto& [list, part] : {std::pair(&scenario.agents, "agent"), std::pair(&scenario.items, "item")}) {
        for (const Placement& placement : *list) {
            const int most = placement.countTo.value_or(placement.count);
            const auto index = indices.find(placement.name);
            if ((most == 1 && placement.count == 1 && placement.scatter == 0 && placement.ranges.empty()) ||
                index == indices.end())
                continue;
            const Place place = Place{"scenario", scenario.name}.in(part, placement.name);
            if (placement.scatter < 0 || placement.scatter > maxMapSide)
                diagnostics.error(place.at("scatter"), fmt::format("this is from 0 to {} tiles", maxMapSide));
            if (placement.count < 0 || most < placement.count || most > maxCount ||
                stage.actors.size() + most > maxEntities) {
                diagnostics.error(
                    place.at(most < placement.count ? "count_to" : "count"),
                    most < placement.count
                        ? std::string("this cannot be less than the count")
                        : fmt::format("a count is from 0 to {}, and a run has at most {} agents and items", maxCount,
                                      maxEntities));
                continue;
            }
            stage.varies = true;
            Actor actor = stage.actors[index->second];
            actor.group = {placement.name, placement.count, most};
            actor.scatter = placement.scatter;
            actor.draws = readSpreads(placement, schema, place, diagnostics);
            stage.actors[index->second] = actor;
            for (int number = 2; ++actor.group.ordinal < most; stage.actors.push_back(actor))
                do
                    actor.name = fmt::format("{}_{}", placement.name, number++);
                while (!indices.emplace(actor.name, stage.actors.size()).second);
        }
    }
}

std::vector<Actor> drawActors(const Stage& stage, std::uint64_t seed) {
    std::vector<Actor> actors = stage.varies ? stage.actors : std::vector<Actor>();
    for (Actor& actor : actors) {
        if (Random random = streamOf(seed, actor.group.name, "count");
            actor.group.ordinal >= wholeBetween(random, actor.group.least, actor.group.most))
            actor.enters = -1;
        if (actor.scatter > 0)
            actor.spot = scattered(stage.grid, actor, streamOf(seed, actor.name, "scatter"));
        for (const Actor::Draw& draw : actor.draws) {
            const double share = streamOf(seed, actor.name, "range " + draw.name).fraction();
            compile::Fact& fact = actor.facts.emplace_back(compile::Fact{draw.slot, 0, compile::absentConstant});
            fact.value[0] = expr::numberCell(draw.from + share * (draw.to - draw.from));
        }
    }
    return actors;
}

std::vector<Override> overridePlacements(Scenario& scenario, const Project& project, const std::vector<Override>& all,
                                         Diagnostics& diagnostics) {
    std::vector<Override> rest;
    for (const Override& given : all) {
        const std::size_t dot = given.name.rfind('.');
        if (dot == std::string::npos) {
            rest.push_back(given);
            continue;
        }
        const std::string who = given.name.substr(0, dot);
        const std::string what = given.name.substr(dot + 1);
        const Place place{"override", quote(given.name)};
        Placement* placement = findNamed(scenario.agents, who);
        placement = placement ? placement : findNamed(scenario.items, who);
        const std::optional<double> number = parseNumber(given.value);
        if (!placement) {
            diagnostics.error(place, noSuch("agent or item", who, namesOf(scenario.agents)));
        } else if (what == "kind" || what == "team") {
            (what == "kind" ? placement->kind : placement->team) = given.value;
        } else if (what != "count" && what != "scatter") {
            std::erase_if(placement->ranges, [&](const Spread& spread) { return spread.name == what; });
            (findNamed(project.parameters, what) ? placement->parameters : placement->facts)
                .set(what, number ? Json(*number) : Json(given.value));
        } else if (!number || *number != std::floor(*number) || *number < 0 || *number > maxCount) {
            diagnostics.error(place, fmt::format("this needs a whole number from 0 to {}", maxCount));
        } else if (what == "count") {
            placement->count = static_cast<int>(*number);
            placement->countTo.reset();
        } else {
            placement->scatter = static_cast<int>(*number);
        }
    }
    return rest;
}

} // namespace nerve::sim
