// Describes rules, and the effects that only a director can have.
#include "core/nodes/catalogue.h"

namespace nerve::catalogue {

std::vector<NodeDescriptor> director() {
    const Setting at = required("at", "At", "vector", "vec(0, 0)",
                                "Usually a query for a place. Where it is absent, nothing appears.");
    return {
        {.name = "rules",
         .title = "Rules",
         .category = Category::director,
         .icon = "rules",
         .ports = {{Role::rule, 0, manyChildren}},
         .help = "Tries all its rules, in order, on every tick. It runs for ever."},
        {.name = "rule",
         .title = "Rule",
         .category = Category::director,
         .role = Role::rule,
         .icon = "rule",
         .ports = {{Role::behaviour, 1, manyChildren}},
         .settings = {optional("when", "When", "bool", "", "Must be true."),
                      special("event", "On event", SettingKind::event, false, "Must have arrived at this tick."),
                      oneOf("fires", "Fires", {"repeatedly", "once"}, "How often it may fire."),
                      optional("cooldown", "Cooldown", "number", "",
                               "The time after it has fired before it may again."),
                      special("off", "Off", SettingKind::toggle, false, "It waits until the game switches it on.")},
         .help = "Ticks each child once, in order, aborting one that would run on. If one fails the rest are left out, "
                 "and the rule has not fired, unless it has already spawned, placed, despawned or posted."},
        {.name = "spawn",
         .title = "Spawn",
         .category = Category::director,
         .icon = "spawn",
         .settings = {special("kind", "Kind", SettingKind::agentKind, true, "A kind with a brain."), at,
                      optional("team", "Team", "Team", "", "Without it they have none."),
                      optional("count", "Count", "number", "1", "Rounded down. The place is evaluated anew for each.")},
         .help = "Asks the game for new agents. Gives up after 16 misses in a row, and fails if it finds a place for "
                 "none of them."},
        {.name = "place_item",
         .title = "Place item",
         .category = Category::director,
         .icon = "place-item",
         .settings = {special("kind", "Kind", SettingKind::itemKind, true, "A kind without a brain."), at},
         .help = "Asks the game for a new item. Fails if there is no place."},
        {.name = "despawn",
         .title = "Despawn",
         .category = Category::director,
         .icon = "despawn",
         .settings = {required("target", "Target", "entity", "first(props)", "An agent or an item.")},
         .help = "Asks the game to remove something. Fails if the director knows of no such entity."},
        {.name = "unlock",
         .title = "Unlock",
         .category = Category::director,
         .icon = "unlock",
         .settings = {special("flag", "Flag", SettingKind::flag, true,
                              "A bool variable of the world, which is the key of a lock."),
                      optional("open", "Open", "bool", "true", "False locks it again.")},
         .help = "Sets a flag, which every agent sees at its next tick, and succeeds."},
    };
}

} // namespace nerve::catalogue
