// Help with writing an expression, from the names and types that the compiler has at its place.
// Any draft and any text will do. Offsets count bytes of the text.
#pragma once

#include "core/base/diagnostic.h"
#include "core/expr/syntax.h"

#include <memory>

namespace nerve {
struct Project;
}

namespace nerve::assist {

// What an expression at one place can use. It keeps all that it needs of the project, and holds for any text.
struct Site;

// Places are those of the checker's diagnostics; the debugger has the sections "breakpoint" and "watch".
bool takesExpression(const Project& project, const Place& place);
// Null if no expression belongs there.
std::shared_ptr<const Site> siteAt(const Project& project, const Place& place);

// What a name, or a part of an expression, stands for.
struct Meaning {
    enum class Sort { value, table, field, member, function, keyword };

    std::string text; // as it is written
    Sort sort = Sort::value;
    std::string type;       // "number", "set of Flag"; of a function, what it gives
    std::string parameters; // of a function: "x, low, high"
    std::string role;       // "parameter", "column of threat", "built in"
    std::string help;
    std::optional<Place> declaration;
    bool isAnothers = false; // it is read from a row or a prop, not from the agent itself
};

inline constexpr std::size_t maxSuggestions = 200;

struct Suggestions {
    std::vector<Meaning> list;  // the best first
    expr::Span word;            // the one at the cursor, which may be empty
    bool expectsMember = false; // of an enumeration, so the choice is narrow even before a letter is typed
};

// Whatever could stand at the cursor and matches what is typed of its word.
Suggestions suggestionsAt(const Site& site, std::string_view text, std::size_t cursor);

struct Explanation {
    Meaning meaning;
    expr::Span span;
};

// Of the name at that byte; for an operator or a bracket, of the part of the expression that it makes.
std::optional<Explanation> explain(const Site& site, std::string_view text, std::size_t offset);

struct CallHint {
    Meaning function;
    std::vector<std::string> parameters;
    std::size_t current = 0; // past the last if there are too many arguments
};

// Of the innermost call that is open at the cursor.
std::optional<CallHint> callAt(const Site& site, std::string_view text, std::size_t cursor);

// A mistake that checkProject() may pass over: it does not see breakpoints or unused considerations, and looks at
// tests and endings only once the logic compiles. None at any other site.
std::optional<Diagnostic> overlookedMistake(const Site& site, std::string_view text);

} // namespace nerve::assist
