// Describes the nodes of state machines.
#include "core/nodes/catalogue.h"

namespace nerve::catalogue {

std::vector<NodeDescriptor> states() {
    const std::vector<Port> one{{Role::behaviour, 1, 1}};
    return {
        {.name = "state_machine",
         .title = "State machine",
         .category = Category::state,
         .icon = "state-machine",
         .ports = {{Role::transition, 0, manyChildren}, {Role::state, 1, manyChildren}},
         .help = "Is in one of its states, at first the first. Its own transitions lead from any state, and come "
                 "before those of the state. It runs until it enters a state that ends it."},
        {.name = "state",
         .title = "State",
         .category = Category::state,
         .role = Role::state,
         .icon = "state",
         .ports = {{Role::transition, 0, manyChildren},
                   {Role::enterHook, 0, 1},
                   {Role::exitHook, 0, 1},
                   {Role::behaviour, 0, 1}},
         .settings = {oneOf("ends", "Ends the machine", {"no", "success", "failure"},
                            "The result that the machine gives on entering this state.")},
         .help = "Runs its behaviour, which may be another state machine, and starts it again at the next tick if it "
                 "ends and no transition follows."},
        {.name = "transition",
         .title = "Transition",
         .category = Category::state,
         .role = Role::transition,
         .icon = "transition",
         .settings = {special("to", "To", SettingKind::state, true, "A state of the same machine."),
                      optional("when", "When", "bool", "", "Must be true."),
                      special("event", "On event", SettingKind::event, false, "Must have arrived at this tick."),
                      oneOf("after", "After", {"any_time", "success", "failure", "end"},
                            "How the state's behaviour must have ended at this tick.")},
         .help = "Leads to another state when all that it asks for holds. The first in order wins."},
        {.name = "on_enter",
         .title = "On enter",
         .category = Category::state,
         .role = Role::enterHook,
         .icon = "on-enter",
         .ports = one,
         .help = "Ticks its child once as the state is entered, and aborts it if it would run on."},
        {.name = "on_exit",
         .title = "On exit",
         .category = Category::state,
         .role = Role::exitHook,
         .icon = "on-exit",
         .ports = one,
         .help = "Ticks its child once as the state is left or aborted, after the state's behaviour has ended, and "
                 "aborts it if it would run on."},
    };
}

} // namespace nerve::catalogue
