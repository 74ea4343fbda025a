// Describes the nodes of utility reasoners.
#include "core/nodes/catalogue.h"

namespace nerve {

std::vector<NodeDescriptor> utilityDescriptors() {
    return {
        {.name = "reasoner",
         .title = "Reasoner",
         .category = Category::utility,
         .icon = "reasoner",
         .ports = {{Role::choice, 1, manyChildren}},
         .help = "Scores its choices on every tick. It drops those with a utility of 0 or less, keeps those of the "
                 "highest priority, and runs the one with the highest utility. Fails if none is left."},
        {.name = "choice",
         .title = "Choice",
         .category = Category::utility,
         .role = Role::choice,
         .icon = "choice",
         .ports = {{Role::consideration, 0, manyChildren}, {Role::behaviour, 1, 1}},
         .settings = {{.name = "each",
                       .title = "For each",
                       .kind = SettingKind::rows,
                       .help = "Scores the choice once for each row, as in `weapon in weapons`. The nodes below can "
                               "use the row's name."}},
         .help = "One thing that a reasoner may do: considerations that score it, and a behaviour to run. Its "
                 "utility is the sum of the bases (1 if there is none) times the product of the multipliers."},
        {.name = "consideration",
         .title = "Consideration",
         .category = Category::utility,
         .role = Role::consideration,
         .icon = "consideration",
         .settings = {{.name = "base", .title = "Base", .type = "number", .help = "Added to the choice's utility."},
                      {.name = "multiplier",
                       .title = "Multiplier",
                       .type = "number",
                       .initial = "1",
                       .help = "Scales the utility. 0, less or an absent value is a veto."},
                      {.name = "priority",
                       .title = "Priority",
                       .type = "number",
                       .help = "A choice of higher priority wins whatever the utilities. Without any it is 0."}},
         .help = "One reason for or against a choice."},
    };
}

} // namespace nerve
