// Describes utility reasoners and their choices.
#include "core/nodes/catalogue.h"

namespace nerve::catalogue {

std::vector<NodeDescriptor> reasoners() {

    return {
        {.name = "reasoner",
         .title = "Reasoner",
         .category = Category::utility,
         .icon = "reasoner",
         .ports = {{Role::choice, 1, manyChildren}},
         .settings = {oneOf("select", "Select", {"highest", "first", "weighted", "allocation"},
                            "The highest utility; the first; at random, in proportion to utility; or the set with the "
                            "greatest total utility whose costs fit the budget, which then run side by side."),
                      optional("within", "Within", "number", "",
                               "For weighted: only choices with at least this fraction of the best utility take part."),
                      optional("budget", "Budget", "number", "",
                               "For allocation: the most that the costs may come to."),
                      special("compensate", "Compensate", SettingKind::toggle, false,
                              "Soften each multiplier below 1, so that a choice is not punished for having many."),
                      optional("every", "Think every", "number", "",
                               "In ticks, staggered over agents. In between, the running choice goes on."),
                      optional("trigger", "Think when", "bool", "",
                               "Also thinks when this is true. Without `every`, only then, and when nothing runs.")},
         .help = "Scores its choices, drops those with a utility of 0 or less, keeps those of the highest priority, "
                 "and runs what it selects among them. Fails if none is left."},
        {.name = "choice",
         .title = "Choice",
         .category = Category::utility,
         .role = Role::choice,
         .icon = "choice",
         .ports = {{Role::consideration, 0, manyChildren}, {Role::behaviour, 1, 1}},
         .settings = {special("each", "For each", SettingKind::rows, false,
                              "Scores the choice once for each row, as in `weapon in weapons`. The nodes below can use "
                              "the row's name."),
                      optional("weight", "Weight", "number", "", "Scales the utility."),
                      optional("cost", "Cost", "number", "1", "What it takes of an allocation's budget.")},
         .help = "One thing that may be done: considerations that score it, and a behaviour to run. Its utility is the "
                 "sum of the bases (1 if there is none) times the product of the multipliers."},
    };
}

} // namespace nerve::catalogue
