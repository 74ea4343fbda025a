// The texts of a project that a search looks through.
#pragma once

#include "core/refactor/usages.h"

namespace nerve::refactor {

struct Searchable {
    Place place;
    std::string text;
};

// Declared names first; then each node's label, type, id and settings, every other field that holds a name, help texts
// and comments. `usages` are the project's.
std::vector<Searchable> searchableTexts(const Project& project, const std::vector<Usage>& usages);

} // namespace nerve::refactor
