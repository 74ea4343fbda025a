// The names that an expression mentions, whatever they turn out to mean.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace nerve::expr {

struct NamesUsed {
    std::set<std::string> owners;  // those that stand alone or before a dot
    std::set<std::string> members; // those after a dot
};

// Empty if the text cannot be parsed.
NamesUsed namesUsed(std::string_view text);

} // namespace nerve::expr
