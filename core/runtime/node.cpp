// Joins node types to their behaviours. Each family lists its own.
#include "core/runtime/node.h"

#include "core/base/text.h"
#include "core/runtime/families.h"

namespace nerve::runtime {

const Behaviour* behaviourOf(std::string_view type) {
    static constexpr Behaviour nothing;
    for (const Family family :
         {sequences(),     parallels(), branches(), leaves(),    actions(),          decorators(),
          loops(),         timers(),    guards(),   reasoners(), orderedSelectors(), considerations(),
          stateMachines(), jobs(),      rules(),    effects(),   commitments(),      graphSlots(),
          searches(),      questions(), claims(),   marks()})
        if (const NamedBehaviour* found = findNamed(family, type))
            return &found->behaviour;
    return &nothing;
}

} // namespace nerve::runtime
