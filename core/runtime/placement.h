// Where things lie in an agent's block and in a brain's lists.
#pragma once

#include "core/expr/compile.h"

namespace nerve::runtime {

inline constexpr std::uint32_t nowhere = ~std::uint32_t{0};

// Where a table lies in an agent's block.
struct TablePlace {
    std::uint32_t cell = 0;
    std::uint32_t stride = 0;
    std::uint32_t capacity = 0;

    std::uint32_t row(std::uint32_t index) const { return cell + 1 + index * stride; }
};

struct Formula {
    expr::Expression expression;
    std::uint32_t cell = 0; // in the row, or for a summary in the agent's block
    std::uint32_t width = 1;
    std::string name;
    expr::Type type;
};

// Of one of a brain's lists.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

// A typed value that outlasts a tick, with the name under which saves hold it. It is absent at first.
struct Kept {
    std::string name;
    expr::Type type;
    std::uint32_t cell = 0; // in the agent's block, or for a table's field in its row
    bool isTicket = false;  // its type is entity only because it is a 64-bit integer
};

struct KeptTable {
    std::string name;
    TablePlace place;
    std::vector<Kept> fields; // every cell of a row that can exist
};

} // namespace nerve::runtime
