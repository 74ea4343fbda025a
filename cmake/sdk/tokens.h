// Cuts C++ into just enough tokens to tell code from comments, literals and directives.
#pragma once

#include <string_view>
#include <vector>

namespace nerve::sdk {

struct Token {
    enum class Kind { blank, word, literal, symbol }; // a comment is a blank, and a symbol is one character

    Kind kind;
    std::string_view text;
    bool inDirective;
};

// Their texts add up to the source.
std::vector<Token> tokensOf(std::string_view source);

} // namespace nerve::sdk
