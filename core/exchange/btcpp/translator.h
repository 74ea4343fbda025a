// Translates scripts and port values into expressions.
// On the first walk each function only gathers evidence of types, and gives nothing. On the second it may throw
// NoEqual.
#pragma once

#include "core/exchange/btcpp/blackboards.h"
#include "core/exchange/btcpp/script.h"

namespace nerve::btcpp {

class Translator {
public:
    Translator(const Document& document, Types& types, Blackboards& blackboards, Diagnostics& diagnostics);

    // Says whose keys the scripts that follow use, and where to warn.
    void enter(int tree, const Place& place);

    std::vector<Syntax> parse(const std::string& script);
    // Those of the statements that assign; the others have no effect.
    std::string assignments(const std::vector<Syntax>& statements);
    std::string test(const Syntax& syntax, bool negated = false);
    std::string number(const Syntax& syntax);
    // A key or a literal as a value of the slot's type.
    std::string value(const Syntax& syntax, Types::Slot slot);

private:
    // Of our operators, from the loosest.
    enum Level { either, both, negation, comparison, sum, product, sign, atom };

    struct Term {
        std::string text;
        Sort sort = Sort::number;
        Level level = atom;
        bool computed = false;
        const Syntax* literal = nullptr; // which has no text until its type is known

        std::string atLeast(Level least) const { return level >= least ? text : "(" + text + ")"; }
    };

    struct Operand {
        const Syntax& syntax;
        Types::Slot slot;
    };

    void findEnumerators(Syntax& syntax);

    Types::Slot infer(const Syntax& syntax);
    Types::Slot inferOperation(const Syntax& syntax);
    void inferComparison(Operand left, const std::string& link, Operand right);
    void inferAssignment(const Syntax& syntax);

    Term translate(const Syntax& syntax);
    Term as(Sort sort, Term term);
    Term negate(const Term& term);
    Term operation(const Syntax& syntax);
    Term bitwise(const std::string& symbol, Term left, Term right);
    Term compare(const Term& left, const std::string& link, const Term& right);
    Term choice(const Syntax& syntax);
    static Term infix(const Term& left, std::string_view symbol, const Term& right, Level level);

    Types& m_types;
    Blackboards& m_blackboards;
    Diagnostics& m_diagnostics;
    std::set<std::string> m_knownKeys; // written by a script, or named by a port
    bool m_hasFractions = false;
    int m_tree = 0;
    Place m_place;
};

} // namespace nerve::btcpp
