#include "core/expr/names_used.h"

#include "core/expr/syntax.h"

namespace nerve::expr {
namespace {

void collect(const Syntax& syntax, NamesUsed& names) {
    if (syntax.form == Syntax::Form::name)
        names.owners.insert(syntax.text);
    else if (syntax.form == Syntax::Form::member)
        names.members.insert(syntax.text);
    for (const Syntax& operand : syntax.operands)
        collect(operand, names);
}

} // namespace

NamesUsed namesUsed(std::string_view text) {
    NamesUsed names;
    if (const Parsed parsed = parse(text); !parsed.error)
        collect(parsed.syntax, names);
    return names;
}

} // namespace nerve::expr
