// What differs between two versions of a project file, in terms of its nodes, records and fields.
#pragma once

#include "core/project/project.h"

namespace nerve::teamwork {

struct Change {
    enum Kind { added, removed, changed, renamed, moved, reordered };

    Kind kind = changed;
    Place place;
    Json from; // null where there is none; of a move, the parents; of a new order, the names
    Json to;
    std::string detail; // the same in words
};

std::string_view nameOf(Change::Kind kind);

// How one graph is drawn differently, which never affects the logic.
struct LayoutChange {
    std::string graph;
    std::string detail; // such as "3 positions, 1 comment or frame"
};

struct Difference {
    std::vector<Change> changes;
    std::vector<LayoutChange> layout;

    bool empty() const { return changes.empty() && layout.empty(); }
};

// The order in which a file lists nodes and members, and the spelling of numbers, make no difference.
Difference diffProjects(const Project& before, const Project& after);

} // namespace nerve::teamwork
