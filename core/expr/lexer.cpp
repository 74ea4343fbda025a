#include "core/expr/lexer.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace nerve::expr {
namespace {

constexpr std::array<std::string_view, 6> operatorWords{"and", "or", "not", "has", "in", "where"};
constexpr std::array<std::string_view, 7> valueWords{"true", "false", "none", "self", "it", "previous", "rows"};

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool startsName(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool continuesName(char c) {
    return startsName(c) || isDigit(c);
}

bool isOperatorWord(std::string_view text) {
    return std::find(operatorWords.begin(), operatorWords.end(), text) != operatorWords.end();
}

std::size_t nameLength(std::string_view rest) {
    return std::find_if_not(rest.begin(), rest.end(), continuesName) - rest.begin();
}

// Takes in trailing letters too, so that `3x` is reported whole.
std::size_t numberLength(std::string_view rest) {
    std::size_t length = 1;
    while (length < rest.size() &&
           (continuesName(rest[length]) || rest[length] == '.' ||
            ((rest[length] == '-' || rest[length] == '+') && (rest[length - 1] == 'e' || rest[length - 1] == 'E'))))
        ++length;
    return length;
}

std::size_t symbolLength(std::string_view rest) {
    for (const std::string_view pair : {"==", "!=", "<=", ">=", "??", "&&", "||"})
        if (rest.starts_with(pair))
            return 2;
    return std::string_view("+-*/%^<>(),.!").find(rest[0]) != std::string_view::npos ? 1 : 0;
}

std::size_t characterLength(std::string_view rest) {
    std::size_t length = 1;
    while (length < rest.size() && countCharacters(rest.substr(length, 1)) == 0)
        ++length;
    return length;
}

std::string explainStray(std::string_view character) {
    if (character == "=")
        return "'=' does not compare; write '=='";
    if (character == "&" || character == "|")
        return quote(character) + " is not an operator; write " + (character == "&" ? "'and'" : "'or'");
    if (character == "?" || character == ":")
        return quote(character) + " is not an operator; write if(test, a, b)";
    return quote(character) + " cannot be used in an expression";
}

// Reads one token from the start of `rest`, which lies at `begin`.
std::optional<Error> scan(std::string_view rest, std::uint32_t begin, Token& token) {
    const auto take = [&](Token::Kind kind, std::size_t length) {
        token = {kind, rest.substr(0, length), {begin, begin + static_cast<std::uint32_t>(length)}};
    };
    if (isDigit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && isDigit(rest[1]))) {
        take(Token::Kind::number, numberLength(rest));
        const std::optional<double> number = parseNumber(token.text);
        if (!number)
            return Error{quote(token.text) + " is not a number that can be held", token.span};
        token.number = *number;
    } else if (startsName(rest[0])) {
        take(Token::Kind::name, nameLength(rest));
        if (isOperatorWord(token.text))
            token.kind = Token::Kind::symbol;
    } else if (rest[0] == '\'' || rest[0] == '"') {
        const std::size_t close = rest.find(rest[0], 1);
        take(Token::Kind::quoted, std::min(close, rest.size() - 1) + 1);
        if (close == std::string_view::npos)
            return Error{"this quote is not closed", token.span};
        token.text = rest.substr(1, close - 1);
    } else if (const std::size_t length = symbolLength(rest)) {
        take(Token::Kind::symbol, length);
        token.text = token.text == "&&" ? "and" : token.text == "||" ? "or" : token.text == "!" ? "not" : token.text;
    } else {
        take(Token::Kind::symbol, characterLength(rest));
        return Error{explainStray(token.text), token.span};
    }
    return std::nullopt;
}

} // namespace

std::optional<Error> tokenize(std::string_view text, std::vector<Token>& tokens) {
    if (text.size() > maxExpressionLength)
        return Error{"the expression is longer than the limit of " + std::to_string(maxExpressionLength) + " bytes"};
    std::uint32_t end = 0;
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", end)) != std::string_view::npos;) {
        if (auto error = scan(text.substr(at), static_cast<std::uint32_t>(at), tokens.emplace_back()))
            return error;
        end = tokens.back().span.end;
    }
    tokens.push_back({Token::Kind::end, {}, {end, end}});
    return std::nullopt;
}

bool isKeyword(std::string_view text) {
    return isOperatorWord(text) || std::find(valueWords.begin(), valueWords.end(), text) != valueWords.end();
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && startsName(text[0]) && nameLength(text) == text.size() && !isKeyword(text);
}

std::size_t findUnquoted(std::string_view text, std::size_t at, char wanted) {
    for (; at < text.size() && text[at] != wanted; ++at)
        if (text[at] == '\'' || text[at] == '"')
            at = std::min(text.find(text[at], at + 1), text.size() - 1);
    return at;
}

} // namespace nerve::expr
