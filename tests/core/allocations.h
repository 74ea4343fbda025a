// Counts this program's calls of operator new.
#pragma once

#include <cstddef>

namespace nerve::test {

std::size_t allocationCount();

} // namespace nerve::test
