#include "core/assist/tokens.h"

namespace nerve::assist {

using expr::Token;

std::vector<Token> tokensOf(std::string_view text) {
    std::vector<Token> tokens;
    if (text.size() > expr::maxExpressionLength)
        return tokens;
    // The lexer stops after a bad token, so it is started again behind each.
    for (std::uint32_t from = 0;; from = tokens.back().span.end) {
        std::size_t next = tokens.size();
        const bool isDone = !expr::tokenize(text.substr(from), tokens);
        for (; next < tokens.size(); ++next)
            tokens[next].span = {tokens[next].span.begin + from, tokens[next].span.end + from};
        if (isDone)
            break;
    }
    tokens.pop_back();
    return tokens;
}

bool isWord(const Token& token, std::string_view text) {
    const char first = text[token.span.begin];
    return token.kind == Token::Kind::name || (token.kind == Token::Kind::symbol && first >= 'a' && first <= 'z');
}

std::vector<Shaded> shadesOf(std::string_view text) {
    const std::vector<Token> tokens = tokensOf(text);
    std::vector<Shaded> shades;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        Shade shade = Shade::name;
        if (token.kind == Token::Kind::symbol)
            shade = isWord(token, text) ? Shade::keyword : Shade::symbol;
        else if (token.kind != Token::Kind::name || token.text == "true" || token.text == "false" ||
                 token.text == "none")
            shade = Shade::literal;
        else if (i > 0 && isSymbol(tokens[i - 1], "."))
            shade = Shade::field;
        else if (i + 1 < tokens.size() && isSymbol(tokens[i + 1], "("))
            shade = Shade::function;
        else if (expr::isKeyword(token.text))
            shade = Shade::keyword;
        shades.push_back({token.span, shade});
    }
    return shades;
}

} // namespace nerve::assist
