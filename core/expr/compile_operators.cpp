// Operators. A test compiles to jumps, and becomes a value only where one is needed.
#include "core/base/text.h"
#include "core/expr/compiler.h"

namespace nerve::expr {
namespace {

using Form = Syntax::Form;

bool isComparison(const Syntax& syntax) {
    const std::string& text = syntax.text;
    return syntax.form == Form::binary && (text == "<" || text == "<=" || text == ">" || text == ">=" || text == "==" ||
                                           text == "!=" || text == "has");
}

bool isJunction(const Syntax& syntax) {
    return syntax.is(Form::binary, "and") || syntax.is(Form::binary, "or");
}

Op numberOperation(char symbol) {
    constexpr Op ops[] = {Op::add, Op::subtract, Op::multiply, Op::divide, Op::remainder, Op::power};
    return ops[std::string_view("+-*/%^").find(symbol)];
}

} // namespace

void Compiler::branch(const Syntax& syntax, bool when, Label& target) {
    const std::uint32_t mark = m_out.mark();
    if (syntax.is(Form::unary, "not")) {
        branch(syntax.operands[0], !when, target);
    } else if (isJunction(syntax)) {
        const bool decisive = syntax.text == "or";
        Label past;
        branch(syntax.operands[0], decisive, when == decisive ? target : past);
        branch(syntax.operands[1], when, target);
        m_out.place(past);
    } else if (isComparison(syntax)) {
        comparison(syntax, when, target);
    } else {
        m_out.jumpIf(when, Op::isTrue, typed(syntax, {Type::boolean}).at, 0, target);
    }
    m_out.release(mark);
}

void Compiler::comparison(const Syntax& syntax, bool when, Label& target) {
    if (syntax.text == "==" || syntax.text == "!=")
        return equality(syntax, when == (syntax.text == "=="), target);
    if (syntax.text == "has") {
        const Value set = value(syntax.operands[0]);
        if (set.type.kind != Type::tags)
            fail("'has' needs a set on its left, not " + m_scope.describe(set.type), syntax.operands[0].span);
        return m_out.jumpIf(when, Op::contains, set.at, typed(syntax.operands[1], set.type).at, target);
    }
    Address smaller = typed(syntax.operands[0], {Type::number}).at;
    Address larger = typed(syntax.operands[1], {Type::number}).at;
    if (syntax.text[0] == '>')
        std::swap(smaller, larger);
    m_out.jumpIf(when, syntax.text.size() == 1 ? Op::less : Op::lessOrEqual, smaller, larger, target);
}

void Compiler::equality(const Syntax& syntax, bool when, Label& target) {
    const bool swapped = needsHint(syntax.operands[0]) && !needsHint(syntax.operands[1]);
    const Syntax& first = syntax.operands[swapped ? 1 : 0];
    const Syntax& second = syntax.operands[swapped ? 0 : 1];
    const Value a = plain(value(first));
    if (a.type.kind == Type::table)
        fail("tables cannot be compared; compare summaries of them", first.span);
    if (second.is(Form::name, "none"))
        return m_out.jumpIf(!when, Op::exists, a.at, 0, target);
    const Value b = typed(second, a.type);
    if (a.type.kind == Type::boolean) {
        // An absent bool counts as false here too.
        const auto known = [&](Address at) {
            return truth([&](Label& no) { m_out.jumpIf(false, Op::isTrue, at, 0, no); }).at;
        };
        const Address left = known(a.at);
        return m_out.jumpIf(when, Op::equal, left, known(b.at), target);
    }
    const bool byBits = a.type.kind == Type::entity || a.type.kind == Type::tags || a.type.kind == Type::row;
    Label unequal;
    const std::uint32_t last = a.type.width() - 1;
    for (std::uint32_t i = 0; i < last; ++i)
        m_out.jumpIf(false, Op::equal, advance(a.at, i), advance(b.at, i), when ? unequal : target);
    m_out.jumpIf(when, byBits ? Op::identical : Op::equal, advance(a.at, last), advance(b.at, last), target);
    m_out.place(unequal);
}

Value Compiler::truth(const std::function<void(Label&)>& test) {
    const Address to = m_out.scratch(1);
    const std::uint32_t mark = m_out.mark();
    Label whenFalse;
    m_out.move(to, m_out.number(0));
    test(whenFalse);
    m_out.move(to, m_out.number(1));
    m_out.place(whenFalse);
    m_out.release(mark);
    return {{Type::boolean}, to};
}

Value Compiler::operation(const Syntax& syntax, Type hint) {
    if (syntax.text == "not" || isJunction(syntax) || isComparison(syntax))
        return truth([&](Label& whenFalse) { branch(syntax, false, whenFalse); });
    return syntax.text == "??" ? orElse(syntax, hint) : arithmetic(syntax);
}

Value Compiler::arithmetic(const Syntax& syntax) {
    const std::uint32_t mark = m_out.mark();
    const Type number{Type::number};
    const Type vector{Type::vector};
    Value left = value(syntax.operands[0]);
    if (left.type != vector)
        left = convert(left, number, syntax.operands[0].span);
    if (syntax.form == Form::unary)
        return result(mark, left.type, left.type == vector ? Op::scaleVector : Op::multiply, left.at, m_out.number(-1));

    const Syntax& second = syntax.operands[1];
    const char symbol = syntax.text[0];
    if (left.type == vector) {
        if (symbol == '+' || symbol == '-')
            return result(mark, vector, symbol == '+' ? Op::addVectors : Op::subtractVectors, left.at,
                          typed(second, vector).at);
        if (symbol == '*' || symbol == '/')
            return result(mark, vector, symbol == '*' ? Op::scaleVector : Op::divideVector, left.at,
                          typed(second, number).at);
        return fail(quote(syntax.text) + " does not work on vectors", syntax.token);
    }
    const Value right = value(second);
    if (right.type == vector && symbol == '*')
        return result(mark, vector, Op::scaleVector, right.at, left.at);
    return result(mark, number, numberOperation(symbol), left.at, convert(right, number, second.span).at);
}

Value Compiler::orElse(const Syntax& syntax, Type hint) {
    const Syntax& preferred = syntax.operands[0];
    if (preferred.is(Form::name, "none") || (preferred.is(Form::call, "if_declared") && needsHint(preferred)))
        return value(syntax.operands[1], hint);
    const std::uint32_t mark = m_out.mark();
    const Value first = plain(value(preferred, hint));
    const Value answer = settle(mark, first);
    Label done;
    m_out.jumpIf(true, Op::exists, answer.at, 0, done);
    return secondAlternative(syntax.operands[1], answer, done);
}

Value Compiler::conditional(const Syntax& syntax, Type hint) {
    // The branch that can tell its type goes first.
    const bool swapped = needsHint(syntax.operands[1]) && !needsHint(syntax.operands[2]);
    const std::uint32_t mark = m_out.mark();
    Label otherwise;
    Label done;
    branch(syntax.operands[0], swapped, otherwise);
    const Value first = plain(value(syntax.operands[swapped ? 2 : 1], hint));
    const Value answer = settle(mark, first);
    m_out.jump(done);
    m_out.place(otherwise);
    return secondAlternative(syntax.operands[swapped ? 1 : 2], answer, done);
}

Value Compiler::secondAlternative(const Syntax& syntax, Value first, Label& done) {
    if (first.type.kind == Type::table)
        return fail("tables cannot be alternatives; choose between summaries of them", syntax.span);
    const std::uint32_t mark = m_out.mark();
    m_out.move(first.at, typed(syntax, first.type).at, first.type.width());
    m_out.place(done);
    m_out.release(mark);
    return first;
}

} // namespace nerve::expr
