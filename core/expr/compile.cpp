#include "core/base/text.h"
#include "core/expr/compiler.h"

namespace nerve::expr {

using Form = Syntax::Form;

Compiled compile(const Syntax& syntax, Type wanted, const Scope& scope, const Context& context, Code& code) {
    return Compiler(scope, context, code).compile(syntax, wanted);
}

Compiled compile(std::string_view text, Type wanted, const Scope& scope, const Context& context, Code& code) {
    const Parsed parsed = parse(text);
    return parsed.error ? Compiled{.error = parsed.error} : compile(parsed.syntax, wanted, scope, context, code);
}

CompiledRows compileRows(std::string_view text, Address at, const Scope& scope, const Context& context, Code& code) {
    const Parsed parsed = parse(text);
    return parsed.error ? CompiledRows{.error = parsed.error}
                        : Compiler(scope, context, code).compileRows(parsed.syntax, at);
}

Place locate(Place place, std::string_view text, Span span) {
    place.column = countCharacters(text.substr(0, span.begin)) + 1;
    place.length = countCharacters(text.substr(span.begin, span.end - span.begin));
    return place;
}

Compiled Compiler::compile(const Syntax& syntax, Type wanted) {
    const Value answer = wanted.kind == Type::invalid ? plain(value(syntax)) : typed(syntax, wanted);
    if (answer.type.kind == Type::table)
        fail("this is a table, not one value; summarise it, as in count(...)", syntax.span);
    if (answer.type.kind == Type::row)
        fail("this is a whole row, not one value; add one of its fields: ." + join(fieldNames(answer.type.id), ", ."),
             syntax.span);
    if (!m_error)
        return {m_out.finish(answer.at), answer.type, std::nullopt, m_usesPrevious};
    m_out.discard();
    return {{}, {}, m_error, m_usesPrevious};
}

Value Compiler::fail(std::string message, Span span, int needs) {
    if (!m_error)
        m_error = Error{std::move(message), span, needs};
    return {};
}

Value Compiler::value(const Syntax& syntax, Type hint) {
    if (m_error)
        return {};
    Value answer;
    switch (syntax.form) {
    case Form::number:
        answer = {{Type::number}, m_out.number(syntax.number)};
        break;
    case Form::name:
    case Form::quoted:
        answer = name(syntax, hint);
        break;
    case Form::member:
        answer = member(syntax);
        break;
    case Form::call:
        answer = call(syntax, hint);
        break;
    case Form::unary:
    case Form::binary:
        answer = operation(syntax, hint);
        break;
    case Form::rows:
        return fail("'in' and 'where' pick rows for a summary, as in count(hostiles where distance < 5)", syntax.span);
    }
    if (m_out.overflowed())
        fail("the expression is too large; split it into the columns of an assessment", syntax.span);
    return m_error ? Value{} : answer;
}

Value Compiler::typed(const Syntax& syntax, Type wanted) {
    return convert(value(syntax, wanted), wanted, syntax.span);
}

Value Compiler::convert(Value from, Type wanted, Span span) {
    if (wanted.kind == Type::entity)
        from = plain(from);
    if (!from.valid() || from.type == wanted)
        return from;
    std::string advice;
    if (wanted.kind == Type::boolean && (from.type.kind == Type::entity || from.type.kind == Type::row))
        advice = "; test it with exists(...)";
    else if (wanted.kind == Type::boolean && from.type.kind == Type::number)
        advice = "; compare it, as in ... > 0";
    else if (wanted.kind == Type::number && from.type.kind == Type::boolean)
        advice = "; write if(..., 1, 0)";
    else if (from.type.kind == Type::table)
        advice = wanted.kind == Type::boolean ? "; write any(...)" : "; summarise it, as in count(...)";
    return fail("this is " + m_scope.describe(from.type) + ", but " + m_scope.describe(wanted) + " is needed" + advice,
                span);
}

Value Compiler::plain(Value from) {
    if (from.type.kind != Type::row || m_scope.tables[from.type.id].base != propsTable)
        return from;
    return result(m_out.mark(), {Type::entity}, Op::field, from.at, 0);
}

Value Compiler::result(std::uint32_t mark, Type type, Op op, Address a, Address b) {
    m_out.release(mark);
    const Address to = m_out.scratch(type.width());
    m_out.emit(op, to, a, b);
    return {type, to};
}

Value Compiler::settle(std::uint32_t mark, Value from) {
    m_out.release(mark);
    const Address to = m_out.scratch(from.type.width());
    m_out.move(to, from.at, from.type.width());
    return {from.type, to};
}

bool Compiler::needsHint(const Syntax& syntax) const {
    if (syntax.is(Form::call, "if_declared"))
        return syntax.operands.size() == 1 && needsHint(syntax.operands[0]);
    if (syntax.is(Form::call, "if"))
        return syntax.operands.size() == 3 && needsHint(syntax.operands[1]) && needsHint(syntax.operands[2]);
    return syntax.form == Form::quoted || syntax.is(Form::call, "tags") ||
           (syntax.form == Form::name && !isDeclared(syntax.text));
}

} // namespace nerve::expr
