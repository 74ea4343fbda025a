// The named things that a save of a program can hold, apart from what nodes remember, as its report words them.
#pragma once

#include "core/runtime/program.h"
#include "core/runtime/save/report.h"

namespace nerve::lab {

struct Holding {
    const char* what = "";
    std::string name; // empty for the room in a list
    expr::Type type;  // invalid for what has only parts
    std::uint32_t capacity = 0;
    const char* whyLeft = runtime::save::reason::removed;
    const char* whyMissing = runtime::save::reason::added; // null if a save need not hold it, so that it is never new
    std::string place;                                     // it is another thing once this differs
    std::vector<Holding> parts;
};

// What is the same for every kind.
std::vector<Holding> holdingsOf(const runtime::Program& program);
std::vector<Holding> holdingsOf(const runtime::Schema& schema, const runtime::Brain& brain);

} // namespace nerve::lab
