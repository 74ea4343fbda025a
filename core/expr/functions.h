// The names of the language's own functions, which a query may not take.
#pragma once

#include <string>
#include <vector>

namespace nerve::expr {

const std::vector<std::string>& functionNames();

} // namespace nerve::expr
