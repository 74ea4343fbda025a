// The parts of a schema that a project implies without declaring them: reasons, channels, claims and slots.
#pragma once

#include "core/compile/compile.h"

namespace nerve::compile {

// After the declared enumerations. A declared `Reason` gains the reasons that it lacks.
void addReasons(const Project& project, runtime::Schema& schema, Diagnostics& diagnostics);
void addClaims(const Project& project, runtime::Schema& schema, Diagnostics& diagnostics);

// By the project's actions.
std::vector<runtime::ActionTraits> actionTraitsOf(const Project& project, Diagnostics& diagnostics);

bool hasSquads(const Project& project, const runtime::Schema& schema);

void addGraphSlots(const Project& project, runtime::Schema& schema, Diagnostics& diagnostics);
struct Binding {
    std::uint32_t slot = 0;
    expr::Cell graph = expr::absent;
};
std::vector<Binding> bindingsOf(const Kind& kind, const Project& project, const runtime::Schema& schema,
                                Diagnostics& diagnostics);
// The graphs that any agent may have in a slot.
const std::vector<std::string>& graphsOfSlot(const runtime::Schema& schema, std::uint32_t slot);

// What must agree between all the brains: the type of each claim's key.
class ClaimKeys {
public:
    void note(const runtime::Brain& brain, const Place& place);
    void finish(const runtime::Schema& schema, Diagnostics& diagnostics) const;

private:
    struct Use {
        std::uint32_t claim;
        expr::Type key; // invalid for none
        Place place;
    };
    std::vector<Use> m_nodes;
    std::vector<Use> m_questions;
};

} // namespace nerve::compile
