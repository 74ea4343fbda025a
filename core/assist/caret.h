// What can stand at one point of a text that need not parse. Brackets and commas give the shape; the compiler gives
// the types of the finished parts around it.
#pragma once

#include "core/assist/site.h"

namespace nerve::assist {

struct Caret {
    enum class Wants {
        nothing,
        value,
        member,    // of `owner`, after a dot
        operation, // after a value
        target,    // of an assignment
    };

    Wants wants = Wants::nothing;
    expr::Span word;       // with its quotes, if it has any
    std::string typed;     // of that word, up to the cursor
    bool isQuoted = false; // so it can only be a member of an enumeration
    bool isFirst = false;  // of the whole text
    expr::Span expression; // all of the text, or the value of one assignment

    expr::Context context;
    std::vector<expr::RowBinding> openRows; // of the summaries around it, the innermost last
    expr::Type expected;                    // of any table, if its kind is `table`
    expr::Syntax owner;
    expr::Type left;         // of the value before an operation
    bool mayNameRow = false; // with `in`
    bool mayFilter = false;  // with `where`

    std::string function; // of the innermost open call
    std::size_t argument = 0;
    bool hasRows = false; // that call's first argument is a table
};

Caret caretAt(const Site& site, const Surroundings& view, std::string_view text, std::size_t cursor);

// Invalid unless it compiles.
expr::Type typeOf(const expr::Syntax& syntax, const expr::Scope& scope, const Caret& caret, expr::Type hint = {});

inline bool isEnumerated(expr::Type type) {
    return type.kind == expr::Type::enumeration || type.kind == expr::Type::tags;
}

} // namespace nerve::assist
