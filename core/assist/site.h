// The scopes in which the compiler reads the expression at one place.
#pragma once

#include "core/assist/assist.h"
#include "core/expr/compile.h"
#include "core/project/project.h"

#include <set>

namespace nerve::assist {

enum class Grammar {
    expression,
    rows,        // `weapon in weapons where ...`
    assignments, // `alert = true; shots += 1`
    question,    // one call of a query
    places,      // one call that gives places
    constant,    // a value that is known before any agent is
};

// One brain's view of the place.
struct Surroundings {
    expr::Scope scope;
    expr::Context context;
    std::shared_ptr<const expr::Symbols> locals; // owns the context's
    Place localsOwner;                           // the graph, action or query that declares them
    expr::Type wanted;
    std::set<std::string> writable; // by assignments
};

struct Site {
    Place place;
    Project project; // with its presets applied
    Grammar grammar = Grammar::expression;
    std::vector<Surroundings> views; // never empty
    bool needsEveryView = true;      // else the expression is good if one brain can read it
    bool mayWait = false;            // it may be, as a whole, one call of a slow query
    bool mayBeOverlooked = false;    // by checkProject()
    // In a scenario's test: for each agent, the graphs that its brain runs.
    std::map<std::string, std::set<std::string>> graphsOfAgents;
};

} // namespace nerve::assist
