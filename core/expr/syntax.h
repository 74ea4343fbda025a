// An expression's text as a tree, before any name is looked up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nerve::expr {

inline constexpr std::size_t maxExpressionLength = 10000;
inline constexpr int maxExpressionDepth = 200;

// Bytes of the expression's text.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

struct Error {
    std::string message;
    Span span;
    // The formula whose type must be known first, if that is all that is wrong. See Symbol::pending.
    int needs = -1;
};

struct Syntax {
    enum class Form {
        number,
        name,   // `health`; also `true`, `false` and `none`
        quoted, // `'pike'`
        member, // `operands[0].text`
        call,   // `text(operands...)`
        unary,  // `text operands[0]`
        binary, // `operands[0] text operands[1]`
        rows,   // `text in operands[0] where operands[1]`; the name or the filter may be missing
    };

    Form form = Form::number;
    std::string text;
    double number = 0;
    std::vector<Syntax> operands;
    Span span;  // all of it
    Span token; // of `text`
    int depth = 1;

    bool is(Form wanted, std::string_view wantedText) const { return form == wanted && text == wantedText; }
};

struct Parsed {
    Syntax syntax;
    std::optional<Error> error;
};

Parsed parse(std::string_view text);

// Whether the text can be declared as a name that expressions use.
bool isIdentifier(std::string_view text);
bool isKeyword(std::string_view text);

} // namespace nerve::expr
