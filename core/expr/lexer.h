// Splits an expression into tokens.
#pragma once

#include "core/expr/syntax.h"

namespace nerve::expr {

struct Token {
    enum class Kind { number, name, quoted, symbol, end };

    Kind kind = Kind::end;
    std::string_view text; // `&&`, `||` and `!` are given as the symbols `and`, `or` and `not`
    Span span;
    double number = 0;
};

// On success the last token is the end.
std::optional<Error> tokenize(std::string_view text, std::vector<Token>& tokens);

// The first of these characters from `at` that is outside quotes, or the end.
std::size_t findUnquoted(std::string_view text, std::size_t at, char wanted);

} // namespace nerve::expr
