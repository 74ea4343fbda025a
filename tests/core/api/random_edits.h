// What a designer might do to a project between two releases.
#pragma once

#include "core/base/random.h"
#include "core/project/project.h"

namespace nerve::test {

// Makes one edit after which the project still compiles, and gives its sort, such as "rename".
std::string editAtRandom(Project& project, Random& random);
std::size_t sortsOfEdit();

} // namespace nerve::test
