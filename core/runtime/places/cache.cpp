#include "core/runtime/places/cache.h"

namespace nerve::runtime {
namespace {

using expr::Cell;

Cell* findRow(const Thought& thought, const TablePlace& table, std::span<const Cell> arguments) {
    for (std::uint32_t i = 0; i < thought.cells[table.cell].bits; ++i)
        if (Cell* const row = thought.cells + table.row(i); std::equal(arguments.begin(), arguments.end(), row + 1))
            return row;
    return nullptr;
}

} // namespace

bool recall(const Thought& thought, std::uint32_t query, const Cell* arguments, Cell* answer) {
    const QueryCache* const cache = cacheOf(thought.brain, query);
    const expr::Signature& signature = thought.schema.scope.queries[query];
    const Cell* const row = cache ? findRow(thought, cache->table, {arguments, signature.width()}) : nullptr;
    if (!row || !(thought.now() - row[0].number() <= cache->age))
        return false;
    std::copy_n(row + 1 + signature.width(), signature.result.width(), answer);
    return true;
}

void remember(Thought& thought, std::uint32_t query, const Cell* arguments, const Cell* answer) {
    const QueryCache* const cache = cacheOf(thought.brain, query);
    if (!cache || !thought.ownTick)
        return;
    const TablePlace& table = cache->table;
    const expr::Signature& signature = thought.schema.scope.queries[query];
    Cell* row = findRow(thought, table, {arguments, signature.width()});
    if (std::uint64_t& count = thought.cells[table.cell].bits; !row && count < table.capacity)
        row = thought.cells + table.row(static_cast<std::uint32_t>(count++));
    if (!row) {
        row = thought.cells + table.row(0);
        for (std::uint32_t i = 1; i < table.capacity; ++i)
            if (Cell* const other = thought.cells + table.row(i); other[0].number() < row[0].number())
                row = other;
    }
    row[0] = expr::numberCell(thought.now());
    std::copy_n(answer, signature.result.width(), std::copy_n(arguments, signature.width(), row + 1));
}

} // namespace nerve::runtime
