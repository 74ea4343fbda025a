// The names that the compiler accepts at a caret.
#pragma once

#include "core/assist/caret.h"

#include <functional>

namespace nerve::assist {

struct Candidate {
    // The nearer to hand, the earlier.
    enum class Source {
        member, // of the enumeration `owner`
        row,
        field,   // of a row of the table `owner`, or of a vector
        summary, // of the assessment `owner`
        local,
        argument, // of the event `owner`
        own,
        word,
        call,
        enumeration,
    };

    std::string name;
    Source source = Source::own;
    expr::Type type;
    std::string owner;
    std::string graph; // of a node, if the expression tells
};

// Those whose names pass the test. Of two with one name, unless one is a call, only the one that hides the other.
std::vector<Candidate> candidatesAt(const Site& site, const Surroundings& view, const Caret& caret,
                                    const std::function<bool(std::string_view)>& matches);

// Its type in words, its help, and where it is declared.
Meaning meaningOf(const Candidate& candidate, const Site& site, const Surroundings& view);

// As the project file spells types, where it can.
std::string nameOfType(expr::Type type, const expr::Scope& scope);

} // namespace nerve::assist
