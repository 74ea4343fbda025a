#include "cmake/sdk/tokens.h"

#include <cctype>
#include <string>

namespace nerve::sdk {
namespace {

bool isWordCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_';
}

std::size_t endOf(std::string_view rest, std::string_view closing, std::size_t from) {
    const std::size_t found = rest.find(closing, from);
    return found == std::string_view::npos ? rest.size() : found + closing.size();
}

Token quoted(std::string_view rest) {
    std::size_t end = 1;
    while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n')
        end += rest[end] == '\\' ? 2 : 1;
    return {Token::Kind::literal, rest.substr(0, end + 1)};
}

Token wordOrLiteral(std::string_view rest) {
    const bool isNumber = std::isdigit(static_cast<unsigned char>(rest[0]));
    std::size_t end = 0;
    while (end < rest.size() && (isWordCharacter(rest[end]) || (isNumber && rest[end] == '\'')))
        ++end;
    if (rest.substr(end - 1).starts_with("R\"")) {
        const std::size_t open = rest.find('(', end);
        const std::string closing = ")" + std::string(rest.substr(end + 1, open - end - 1)) + "\"";
        return {Token::Kind::literal, rest.substr(0, endOf(rest, closing, open))};
    }
    return {isNumber ? Token::Kind::literal : Token::Kind::word, rest.substr(0, end)};
}

Token firstOf(std::string_view rest) {
    if (isWordCharacter(rest[0]))
        return wordOrLiteral(rest);
    switch (rest[0]) {
    case ' ':
    case '\t':
        return {Token::Kind::blank, rest.substr(0, rest.find_first_not_of(" \t"))};
    case '\n':
        return {Token::Kind::blank, rest.substr(0, 1)};
    case '\\':
        return {Token::Kind::blank, rest.substr(0, 2)};
    case '"':
    case '\'':
        return quoted(rest);
    case '/':
        if (rest.starts_with("//"))
            return {Token::Kind::blank, rest.substr(0, rest.find('\n'))};
        if (rest.starts_with("/*"))
            return {Token::Kind::blank, rest.substr(0, endOf(rest, "*/", 2))};
    }
    return {Token::Kind::symbol, rest.substr(0, 1)};
}

} // namespace

std::vector<Token> tokensOf(std::string_view source) {
    std::vector<Token> tokens;
    bool inDirective = false;
    while (!source.empty()) {
        Token token = firstOf(source);
        inDirective = source[0] == '#' || (inDirective && source[0] != '\n');
        token.inDirective = inDirective;
        source.remove_prefix(token.text.size());
        tokens.push_back(token);
    }
    return tokens;
}

} // namespace nerve::sdk
