// The behaviours of node types, by the file that implements them.
#pragma once

#include "core/runtime/node.h"

#include <span>

namespace nerve::runtime {

struct NamedBehaviour {
    std::string_view name;
    Behaviour behaviour;
};

using Family = std::span<const NamedBehaviour>;

// tree/
Family sequences();
Family parallels();
Family branches();
Family leaves();
Family actions();
Family decorators();
Family loops();
Family timers();
Family guards();
Family commitments();
Family graphSlots();
// utility/
Family reasoners();
Family orderedSelectors();
Family considerations();
// states/
Family stateMachines();
// jobs/
Family jobs();
// places/
Family searches();
Family questions();

// squads/
Family claims();

// perception/
Family marks();

// director/
Family rules();
Family effects();

} // namespace nerve::runtime
