// Describes the nodes that choose places, wait for answers, share things out and take notes.
#include "core/nodes/catalogue.h"

namespace nerve::catalogue {

std::vector<NodeDescriptor> tactics() {
    return {
        {.name = "find_places",
         .title = "Find places",
         .category = Category::action,
         .icon = "find-places",
         .settings = {special("assessment", "Assessment", SettingKind::places, true, "An assessment of places."),
                      optional(
                          "focus", "Focus", "vector", "position",
                          "What the search is about, such as where the enemy is. The assessment reads it as `focus`.")},
         .help = "Gets the places, filters and scores them, and runs for as long as the budget and slow answers make "
                 "that take. Succeeds if any place has passed.",
         .refusal = "no place has passed"},
        {.name = "ask",
         .title = "Ask",
         .category = Category::action,
         .icon = "ask",
         .settings = {special(
                          "query", "Query", SettingKind::question, true,
                          "One call, as in `path_length(position, goal)`. Its arguments are taken when it is asked."),
                      special("into", "Into", SettingKind::variable, false, "The variable that gets the answer.")},
         .help = "Runs until the game has answered. Fails if the answer is absent.",
         .refusal = "the answer is absent"},
        {.name = "claim",
         .title = "Claim",
         .category = Category::decorator,
         .icon = "claim",
         .ports = {{Role::behaviour, 1, 1}},
         .settings = {special("name", "Name", SettingKind::claim, true,
                              "What is claimed, such as `cover` or `shooter`."),
                      optional("key", "Key", "any", "",
                               "Which one, such as a place or a target. If it changes, the child is aborted and the "
                               "node asks anew."),
                      optional("capacity", "Capacity", "number", "1", "How many may hold it at once."),
                      optional("score", "Score", "number", "0",
                               "The highest is served first; among equals, whoever has waited longest."),
                      oneOf("scope", "Scope", {"team", "squad", "world"}, "Who competes for it."),
                      oneOf("when_denied", "When denied", {"fail", "wait"}, "What it does if there is no room.")},
         .help = "Asks for a claim, which is settled at the end of the tick, and runs its child while it holds it. It "
                 "lets go when the child ends, at an abort and at death.",
         .refusal = "it does not hold the claim"},
        {.name = "mark",
         .title = "Mark prop",
         .category = Category::action,
         .icon = "mark",
         .settings = {special("mark", "Mark", SettingKind::mark, true, "A mark of the vocabulary."),
                      required("target", "Target", "entity", "first(props)", "The prop."),
                      optional("value", "Value", "switch", "true", "Of the mark's type.")},
         .help = "Notes something on a prop, for as long as the agent remembers it. Fails if there is no such prop."},
    };
}

} // namespace nerve::catalogue
