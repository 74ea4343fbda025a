// The one description of each of the language's own functions, operators, words and names. It drives the editor's
// suggestions and docs/functions.md, and tests hold it to the compiler.
#pragma once

#include <span>
#include <string_view>

namespace nerve {

struct BuiltInFunction {
    std::string_view name;
    std::string_view parameters; // empty if it takes only a table
    std::string_view overRows;   // its parameters as a summary, if it is one
    std::string_view result;
    std::string_view help;
};

const BuiltInFunction* findBuiltInFunction(std::string_view name);
std::span<const BuiltInFunction> builtInFunctions();

struct BuiltInOperator {
    int level = 0; // a higher one binds tighter
    std::string_view name;
    std::string_view form; // such as "a + b"
    std::string_view help;
};

// The loosest first.
std::span<const BuiltInOperator> builtInOperators();

struct BuiltInName {
    // "word" for keywords, "agent", "prop", "query", "place", "vector", "test" and "entities" for what a
    // scenario's test adds, or the name of a built-in table or enumeration.
    std::string_view group;
    std::string_view name;
    std::string_view help;
};

std::span<const BuiltInName> builtInNames();
// Empty if there is no such name. An operator between two values counts as a word, and so does `not`.
std::string_view builtInHelp(std::string_view group, std::string_view name);

} // namespace nerve
