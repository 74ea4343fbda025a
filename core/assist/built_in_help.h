// A line of help for each of the language's own functions, words and names. A test holds them to the compiler and the
// docs.
#pragma once

#include <span>
#include <string_view>

namespace nerve::assist {

struct BuiltInFunction {
    std::string_view name;
    std::string_view parameters; // empty if it takes only a table
    std::string_view overRows;   // its parameters as a summary, if it is one
    std::string_view result;
    std::string_view help;
};

const BuiltInFunction* findBuiltInFunction(std::string_view name);
std::span<const BuiltInFunction> builtInFunctions();

struct BuiltInName {
    // "word" for keywords and operators, "agent", "prop", "query", "place", "vector", "test" and "entities" for what a
    // scenario's test adds, or the name of a built-in table or enumeration.
    std::string_view group;
    std::string_view name;
    std::string_view help;
};

std::span<const BuiltInName> builtInNames();
// Empty if there is no such name.
std::string_view builtInHelp(std::string_view group, std::string_view name);

} // namespace nerve::assist
