#include "core/compile/built_ins.h"

#include "core/expr/bytecode.h"
#include "core/runtime/layout.h"

namespace nerve::compile {

using namespace runtime;
using expr::address;
using expr::Space;
using expr::Type;

const expr::Symbols& builtInNames() {
    static const expr::Symbols names{
        {"self", {{Type::entity}, address(Space::agent, selfCell)}},
        {"time", {{Type::number}, address(Space::world, expr::timeCell)}},
        {"dt", {{Type::number}, address(Space::agent, dtCell)}},
        {"sight_range", {{Type::number}, address(Space::agent, sightRangeCell)}},
        {"evicted_props", {{Type::number}, address(Space::agent, evictedCell)}},
    };
    return names;
}

const expr::Symbols& builtInPropFields() {
    static const expr::Symbols fields{
        {"id", {{Type::entity}, propEntityCell}},
        {"distance", {{Type::number}, propDistanceCell}},
        {"faction", {{Type::enumeration, factionEnumeration}, propFactionCell}},
        {"status", {{Type::enumeration, statusEnumeration}, propStatusCell}},
        {"status_time", {{Type::number}, propStatusTimeCell}},
        {"flags", {{Type::tags, flagEnumeration}, propFlagsCell}},
        {"last_seen", {{Type::number}, propLastSeenCell}},
        {"last_heard", {{Type::number}, propLastHeardCell}},
        {"call", {{Type::enumeration, eventEnumeration}, propCallCell}},
        {"call_time", {{Type::number}, propCallTimeCell}},
        {"salience", {{Type::number}, propSalienceCell}},
    };
    return fields;
}

} // namespace nerve::compile
