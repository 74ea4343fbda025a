// Describes the nodes of behaviour trees.
#include "core/nodes/catalogue.h"

namespace nerve {

std::vector<NodeDescriptor> treeDescriptors() {
    const std::vector<Port> several{{Role::behaviour, 1, manyChildren}};
    const std::vector<Port> one{{Role::behaviour, 1, 1}};
    return {
        {.name = "selector",
         .title = "Selector",
         .icon = "selector",
         .ports = several,
         .help = "Tries its children in order until one succeeds. While a child runs, the earlier ones are not tried "
                 "again. Fails if all fail."},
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
        {.name = "condition",
         .title = "Condition",
         .category = Category::condition,
         .icon = "condition",
         .settings = {{.name = "test",
                       .title = "Test",
                       .type = "bool",
                       .initial = "true",
                       .required = true,
                       .help = "What must be true. An absent value counts as false."}},
         .help = "Succeeds if its expression is true, and fails otherwise."},
        {.name = "action",
         .title = "Action",
         .category = Category::action,
         .icon = "action",
         .settings = {{.name = "action",
                       .title = "Action",
                       .kind = SettingKind::action,
                       .required = true,
                       .help = "An action of the vocabulary."},
                      {.name = "arguments",
                       .title = "Arguments",
                       .kind = SettingKind::arguments,
                       .help = "An expression for each of the action's parameters, evaluated on every tick."}},
         .help = "Asks the game to do something, and gives the game's answer: success, failure or running."},
        {.name = "inverter",
         .title = "Inverter",
         .category = Category::decorator,
         .icon = "inverter",
         .ports = one,
         .help = "Turns its child's success into failure, and failure into success."},
        {.name = "subtree",
         .title = "Subtree",
         .category = Category::graph,
         .icon = "subtree",
         .settings = {{.name = "graph",
                       .title = "Graph",
                       .kind = SettingKind::graph,
                       .required = true,
                       .help = "The tree or reasoner to run."}},
         .help = "Runs another graph and gives its result. Each use has a state of its own."},
    };
}

} // namespace nerve
