// Says an expression in BehaviorTree.CPP's script language, where that can be done.
#pragma once

#include "core/exchange/btcpp_export/blackboard.h"
#include "core/expr/syntax.h"

#include <memory>

namespace nerve::btcpp_export {

struct Term {
    enum Level : std::uint8_t { choice, either, both, comparison, sum, product, sign, atom };

    std::string text;
    expr::Type type;
    Level level = atom;
    bool mayBeAbsent = false;
    Literal constant;                     // if it is one, and not absent
    std::shared_ptr<const Term> opposite; // of a test, where there is a plainer one than with `!`

    // In brackets if it binds more loosely.
    std::string atLeast(Level wanted) const { return level < wanted ? "(" + text + ")" : text; }
};

Term negation(const Term& test);

class ScriptWriter {
public:
    ScriptWriter(Blackboard& blackboard, const expr::Scope& scope, Absences& absences)
        : m_blackboard(blackboard), m_scope(scope), m_absences(absences) {}

    // `hint` is the type that is expected, if any. The keys that the script uses are marked as read.
    std::optional<Term> write(const expr::Syntax& syntax, expr::Type hint);
    // Null unless the expression is nothing but a key.
    Key* keyIn(const expr::Syntax& syntax, expr::Type hint);

private:
    Term term(const expr::Syntax& syntax, expr::Type hint);
    Term doubted(const expr::Syntax& syntax, expr::Type hint);
    Term typed(const expr::Syntax& syntax, expr::Type::Kind kind);
    Term name(const expr::Syntax& syntax, expr::Type hint);
    std::optional<Term> member(const std::string& text, expr::Type type) const;
    std::pair<Term, Term> alike(const expr::Syntax& left, const expr::Syntax& right, expr::Type hint);
    Term operation(const expr::Syntax& syntax, expr::Type hint);
    Term equality(const expr::Syntax& left, const expr::Syntax& right);
    Term call(const expr::Syntax& syntax, expr::Type hint);

    Blackboard& m_blackboard;
    const expr::Scope& m_scope;
    Absences& m_absences;
    std::vector<Key*> m_used;
};

} // namespace nerve::btcpp_export
