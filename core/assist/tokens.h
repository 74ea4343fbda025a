// The tokens of a text that may be half typed, and how to colour them.
#pragma once

#include "core/expr/lexer.h"

namespace nerve::assist {

// Without the end. A character that the language lacks, such as the `=` of an assignment, is a symbol.
std::vector<expr::Token> tokensOf(std::string_view text);

inline bool isSymbol(const expr::Token& token, std::string_view symbol) {
    return token.kind == expr::Token::Kind::symbol && token.text == symbol;
}

// A name, or an operator that is spelt with letters and so may be the start of one.
bool isWord(const expr::Token& token, std::string_view text);

enum class Shade { name, field, function, keyword, literal, symbol };

struct Shaded {
    expr::Span span;
    Shade shade;
};

// One for each token.
std::vector<Shaded> shadesOf(std::string_view text);

} // namespace nerve::assist
