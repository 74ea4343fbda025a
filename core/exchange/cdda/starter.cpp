#include "core/exchange/cdda/starter.h"

#include "core/base/text.h"
#include "core/project/project_file.h"

#include <set>

namespace nerve::cdda {
namespace {

constexpr std::string_view starter = R"json({
  "format": "nerve-project",
  "version": 1,
  "distance": "tile",
  "vocabulary": {
    "enumerations": [{"name": "Weapon", "members": ["melee"]}],
    "attributes": [
      {"name": "health", "help": "Hit points left."},
      {"name": "max_health", "help": "Hit points when unhurt."},
      {"name": "speed", "default": 0, "help": "Tiles a turn."},
      {"name": "armour", "default": 0, "help": "The share of damage that is absorbed, from 0 to 1."},
      {"name": "dodge", "default": 0, "help": "The skill at dodging."},
      {"name": "difficulty", "help": "The game's rating of a monster; a plain zombie has 4."},
      {"name": "weapons", "type": "table", "capacity": 4, "fields": [
        {"name": "name", "type": "Weapon"},
        {"name": "range", "default": 1, "help": "In tiles."},
        {"name": "damage", "default": 0, "help": "Of one hit, before armour."},
        {"name": "hit_chance", "default": 1, "help": "From 0 to 1."},
        {"name": "rate", "default": 1, "help": "Attacks a turn."},
        {"name": "ammo", "private": true, "help": "Attacks left; absent for no limit."},
        {"name": "reserve", "type": "bool", "default": false, "help": "Kept for emergencies."}]}
    ],
    "actions": [
      {"name": "attack", "help": "Closes in and attacks until the target is dead.",
       "parameters": [{"name": "target", "type": "entity"}, {"name": "weapon", "type": "Weapon"}]},
      {"name": "flee", "help": "Runs from a threat, by a way that avoids the others.",
       "parameters": [{"name": "from", "type": "entity"}]},
      {"name": "wait", "help": "Stands still."}
    ],
    "queries": [
      {"name": "can_escape", "stand_in": true, "parameters": [{"name": "distance"}],
       "help": "Whether I can run this far without a known hostile becoming adjacent."}
    ]
  },
  "teams": [{"name": "survivors", "enemies": ["monsters"]}, {"name": "monsters"}],
  "parameters": [
    {"name": "sight", "value": 40, "min": 0, "help": "How far an agent sees by day, in tiles."},
    {"name": "night_sight", "value": 1, "min": 0, "help": "How far it sees in the dark."},
    {"name": "night", "type": "bool", "value": false, "help": "Whether it is dark."},
    {"name": "escape_distance", "value": 10, "min": 1, "max": 200,
     "help": "Fleeing is worth it only if I can run this far."}
  ],
  "assessments": [{"name": "threat", "preset": "kill-rate"}],
  "graphs": [
    {"name": "survive", "root": "survivor", "help": "Runs in an emergency if that can work, and otherwise fights.",
     "nodes": [
      {"id": "survivor", "type": "reactive_selector", "label": "Survivor", "children": ["run", "fight", "wait"]},
      {"id": "run", "type": "reactive_sequence", "label": "Run", "children": ["in_danger", "way_out", "flee"]},
      {"id": "in_danger", "type": "condition", "label": "In danger?", "test": "threat.emergency"},
      {"id": "way_out", "type": "condition", "label": "Can escape?", "test": "can_escape(escape_distance)"},
      {"id": "flee", "type": "action", "label": "Flee", "action": "flee", "arguments": {"from": "threat.top"}},
      {"id": "fight", "type": "reactive_sequence", "label": "Fight", "children": ["has_target", "attack"]},
      {"id": "has_target", "type": "condition", "label": "Worth a fight?", "test": "exists(threat.target)"},
      {"id": "attack", "type": "action", "label": "Attack", "action": "attack",
       "arguments": {"target": "threat.target", "weapon": "first(weapons where ammo != 0).name"}},
      {"id": "wait", "type": "action", "label": "Wait", "action": "wait"}]},
    {"name": "hunt", "root": "monster",
     "help": "Attacks the nearest enemy with the best weapon that reaches it, or else closes in.",
     "nodes": [
      {"id": "monster", "type": "reactive_selector", "label": "Monster", "children": ["hunt", "wait"]},
      {"id": "hunt", "type": "reactive_sequence", "label": "Hunt", "children": ["has_prey", "choose"]},
      {"id": "has_prey", "type": "condition", "label": "Knows of prey?", "test": "any(hostiles)"},
      {"id": "choose", "type": "reactive_selector", "label": "Attack", "children": ["strike", "close_in"]},
      {"id": "strike", "type": "action", "label": "Best weapon in reach", "action": "attack", "arguments": {
        "target": "least(hostiles, distance)",
        "weapon": "best(weapons where ammo != 0 and range >= min(hostiles, distance), hit_chance * damage * rate).name"}},
      {"id": "close_in", "type": "action", "label": "Close in", "action": "attack", "arguments": {
        "target": "least(hostiles, distance)", "weapon": "best(weapons where ammo != 0, range).name"}},
      {"id": "wait", "type": "action", "label": "Wait", "action": "wait"}]}
  ],
  "brains": [
    {"name": "survivor", "assessments": ["threat"], "graphs": ["survive"],
     "senses": {"cones": [{"range": "if(night, night_sight, sight)"}], "forget_orphaned": "10", "forget_assumed": "30"}},
    {"name": "monster", "graphs": ["hunt"],
     "senses": {"cones": [{"range": "if(night, night_sight, sight)"}], "forget_orphaned": "10", "forget_assumed": "30"}}
  ],
  "kinds": [
    {"name": "survivor", "brain": "survivor", "help": "Not from the game's files: someone to judge the monsters.",
     "facts": {"health": 100, "max_health": 100, "speed": 1, "armour": 0.2, "dodge": 2,
               "weapons": [{"name": "melee", "range": 1, "damage": 25, "hit_chance": 0.8, "rate": 1}]},
     "parameters": {"night_sight": 3}}
  ],
  "scenarios": [
    {"name": "encounter", "help": "Change a monster's kind to see what the survivor makes of it.", "end": {"ticks": 100}}
  ]
})json";

void declareWeapons(const std::vector<Kind>& monsters, std::vector<std::string>& members) {
    std::set<std::string> known(members.begin(), members.end());
    for (const Kind& monster : monsters)
        for (const Json& weapon : monster.facts["weapons"].items())
            if (known.insert(weapon["name"].asText()).second)
                members.push_back(weapon["name"].asText());
}

} // namespace

Project projectAround(std::vector<Kind> monsters, const std::vector<std::string>& opponents) {
    Project project = readProject(starter).value.value();
    declareWeapons(monsters, project.vocabulary.enumerations[0].members);
    std::string& survivor = project.kinds[0].name;
    while (findNamed(monsters, survivor))
        survivor += '_';

    Scenario& scenario = project.scenarios[0];
    scenario.map.assign(17, std::string(40, '.'));
    scenario.agents.push_back({"survivor", survivor, "survivors", {20, 8}});
    constexpr Tile places[opponentsInScenario] = {{26, 8}, {30, 4}, {34, 12}};
    for (std::size_t i = 0; i < std::min(opponents.size(), opponentsInScenario); ++i)
        scenario.agents.push_back({"monster" + std::to_string(i + 1), opponents[i], "monsters", places[i], 180});
    std::move(monsters.begin(), monsters.end(), std::back_inserter(project.kinds));
    return project;
}

} // namespace nerve::cdda
