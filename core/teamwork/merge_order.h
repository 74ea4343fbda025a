// Joins two sides' changes to the order of a list.
#pragma once

#include "core/teamwork/entries.h"

#include <unordered_set>

namespace nerve::teamwork {

struct MergedOrder {
    Ids ids;
    bool clashes = false; // the sides put the same entries in different orders, and ours was taken
};

// Lists exactly the ids in `kept`, each of which a side must have. Unless it clashes, the sides may be swapped.
MergedOrder mergeOrder(const Entries& base, const Entries& ours, const Entries& theirs,
                       const std::unordered_set<std::string>& kept);

} // namespace nerve::teamwork
