// Parses BehaviorTree.CPP's scripting language.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nerve::btcpp {

struct Syntax {
    enum Form {
        number,    // also true and false
        text,      // in quotes
        untyped,   // the value of an attribute, which is read as whatever is needed
        key,       // or the name of an enumerator that the C++ registers
        unary,     // `spelling` is the operator, here and below
        binary,    // but not a comparison
        chain,     // comparisons: `links` go between the operands
        choice,    // ?:
        assignment // only as a whole statement
    };

    Form form = number;
    std::string spelling;
    std::vector<Syntax> operands;
    std::vector<std::string> links;

    bool isLiteral() const { return form == number || form == text || form == untyped; }
};

// Gives at least one statement, or throws NoEqual.
std::vector<Syntax> parseScript(std::string_view script);

// The key in "{key}", "${key}" or "{=}", which is the port's own name. Empty for a literal.
std::string keyIn(std::string_view value, std::string_view port);
// A port's value: a key, or else untyped.
Syntax parsePort(std::string_view value, std::string_view port);

} // namespace nerve::btcpp
