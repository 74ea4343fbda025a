// Checks an expression's types and turns it into bytecode.
#pragma once

#include "core/base/diagnostic.h"
#include "core/expr/bytecode.h"
#include "core/expr/scope.h"
#include "core/expr/syntax.h"

namespace nerve::expr {

inline constexpr int maxSummaryNesting = 4;

// A row that is in scope. With a name its fields are `name.field`; without one they can be used bare.
struct RowBinding {
    std::string name;
    std::uint32_t table = 0;
    Address at = currentRow; // the cell that holds the row's address
};

// What one place adds to a scope.
struct Context {
    std::vector<RowBinding> rows; // the innermost last
    // The assessment whose formula this is: `rows` is its table, and its summaries need no prefix.
    std::optional<std::uint32_t> assessment;
    // The formula itself. In an input or column its own name means whatever it would mean without it.
    std::string formula;
    std::optional<Symbol> previous;   // a field of currentRow if there are rows, else an address
    const Symbols* locals = nullptr;  // they hide the scope's names
    std::uint32_t parameterCells = 0; // scratch cells from firstParameter that the code must leave alone
    bool mayDraw = false;             // it is evaluated once for each use, so it can call random()
};

struct Compiled {
    Expression expression;
    Type type;
    std::optional<Error> error;
    bool usesPrevious = false;
};

// `wanted` may be invalid, for any type that can be stored: a prop then gives its entity.
Compiled compile(const Syntax& syntax, Type wanted, const Scope& scope, const Context& context, Code& code);
Compiled compile(std::string_view text, Type wanted, const Scope& scope, const Context& context, Code& code);

// A table and its filter, for code outside expressions that goes through rows.
struct Rows {
    Expression table;  // gives the table's address
    Expression filter; // whether the row in the binding belongs
    std::uint32_t stride = 0;
    Expression label; // the row's entity, else its first enumeration
    Type labelType;   // invalid if it has neither
};

struct CompiledRows {
    Rows rows;
    RowBinding binding;
    std::optional<Error> error;
};

// Compiles `[name in] table [where filter]` for a row whose address will be in the cell `at`.
CompiledRows compileRows(std::string_view text, Address at, const Scope& scope, const Context& context, Code& code);

// The place, narrowed to the offending characters of the text.
Place locate(Place place, std::string_view text, Span span);

} // namespace nerve::expr
