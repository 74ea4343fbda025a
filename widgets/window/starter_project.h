// What File, New gives: the first example's sandbox, with an almost empty tree for its first brain.
#pragma once

#include "core/project/project.h"

namespace nerve::ui {

Project starterProject();

} // namespace nerve::ui
