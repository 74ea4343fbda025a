// Which branches a patch would restart, and which nodes would lose their memory.
#pragma once

#include "core/lab/patch_effects.h"
#include "core/runtime/program.h"

namespace nerve::lab {

struct BrainOfProgram {
    const runtime::Schema& schema;
    const runtime::Brain& brain;
};

std::vector<PatchEffect> effectsOnNodes(BrainOfProgram before, BrainOfProgram after);

} // namespace nerve::lab
