// Describes the nodes of behaviour trees that have several children.
#include "core/nodes/catalogue.h"

namespace nerve::catalogue {

std::vector<NodeDescriptor> composites() {
    const std::vector<Port> several{{Role::behaviour, 1, manyChildren}};
    const std::vector<Port> branches{{Role::behaviour, 2, 3}};
    const std::vector<Port> choices{{Role::choice, 1, manyChildren}};
    return {
        {.name = "selector",
         .title = "Selector",
         .icon = "selector",
         .ports = several,
         .help = "Tries its children in order until one succeeds. While a child runs, the earlier ones are not tried "
                 "again, unless their guards abort lower branches. Fails if all fail."},
        {.name = "reactive_selector",
         .title = "Reactive selector",
         .icon = "reactive-selector",
         .ports = several,
         .help = "Tries its children in order, from the first on every tick, so an earlier child takes over from a "
                 "later one that is running. Fails if all fail."},
        {.name = "sequence",
         .title = "Sequence",
         .icon = "sequence",
         .ports = several,
         .help = "Runs its children in order until one fails. While a child runs, the earlier ones are not checked "
                 "again. Succeeds if all succeed."},
        {.name = "reactive_sequence",
         .title = "Reactive sequence",
         .icon = "reactive-sequence",
         .ports = several,
         .help = "Runs its children in order, from the first on every tick, so a condition guards what follows it: "
                 "when it fails, the running child is aborted."},
        {.name = "memory_sequence",
         .title = "Sequence with memory",
         .icon = "memory-sequence",
         .ports = several,
         .settings = {special("rewind_on_abort", "Rewind on abort", SettingKind::toggle, false,
                              "Start from the first child after an abort, and remember only a failure.")},
         .help =
             "A sequence that only its own success rewinds: after a failure or an abort it goes on at the same child."},
        {.name = "parallel",
         .title = "Parallel",
         .icon = "parallel",
         .ports = several,
         .settings =
             {optional("successes", "Successes", "number", "-1",
                       "How many children must succeed. -1 is all, -2 all but one; a skipped child then counts too."),
              optional("failures", "Failures", "number", "1", "How many failures make it fail. -1 is all.")},
         .help =
             "Ticks its unfinished children side by side, and decides after each: it succeeds at enough successes, and "
             "fails at enough failures or when success is out of reach. Children that still run are then aborted."},
        {.name = "parallel_all",
         .title = "Parallel, all",
         .icon = "parallel-all",
         .ports = several,
         .settings = {optional("failures", "Failures", "number", "1", "How many failures make it fail. -1 is all.")},
         .help = "Ticks its unfinished children side by side until all have finished, and only then decides."},
        {.name = "if_then_else",
         .title = "If, then, else",
         .icon = "if-then-else",
         .ports = branches,
         .help = "Runs its first child, and then the second if that succeeded or the third if it failed. The first is "
                 "not asked again while the branch runs. Without a third child it fails instead."},
        {.name = "while_do_else",
         .title = "While, do, else",
         .icon = "while-do-else",
         .ports = branches,
         .help = "Ticks its first child on every tick, and then the second if that succeeded or the third if it "
                 "failed, aborting the other first. It does not loop. Without a third child it fails instead."},
        {.name = "switch",
         .title = "Switch",
         .icon = "switch",
         .ports = {{Role::switchCase, 1, manyChildren}},
         .settings = {optional("value", "Value", "any", "true",
                               "What the cases are compared with. Without it, each case is a test.")},
         .help = "On every tick, runs the first case that equals its value, aborting another that runs. Fails if none "
                 "does.",
         .refusal = "no case fits"},
        {.name = "case",
         .title = "Case",
         .role = Role::switchCase,
         .icon = "case",
         .ports = {{Role::behaviour, 1, 1}},
         .settings = {optional("equals", "Equals", "switch", "", "Without it, the case takes every value.")},
         .help = "One branch of a switch."},
        {.name = "random_selector",
         .title = "Random selector",
         .icon = "random-selector",
         .ports = several,
         .help = "Tries its children in a random order until one succeeds. Fails if all fail."},
        {.name = "weighted_selector",
         .title = "Weighted selector",
         .icon = "weighted-selector",
         .ports = choices,
         .help = "Tries its choices until one succeeds, drawing each from those left with a chance in proportion to "
                 "its utility. It does not think again while one runs."},
        {.name = "utility_selector",
         .title = "Utility selector",
         .icon = "utility-selector",
         .ports = choices,
         .help = "Tries its choices from the best to the worst until one succeeds. It does not think again while one "
                 "runs."},
    };
}

} // namespace nerve::catalogue
