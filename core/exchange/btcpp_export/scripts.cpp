#include "core/exchange/btcpp_export/scripts.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve::btcpp_export {
namespace {

using expr::Syntax;
using expr::Type;
using Form = Syntax::Form;

// Some translations repeat their operands, so nesting them doubles the length each time.
constexpr std::size_t maxScriptLength = 2000;

struct Unsayable {};

Term constantOf(const Literal& literal, Type type) {
    const std::optional<std::string> text = scriptOf(literal, type);
    if (!text)
        throw Unsayable();
    return {*text, type, text->starts_with('-') ? Term::sign : Term::atom, !literal, literal};
}

Term numberOf(double value) {
    return constantOf(realText(value), {Type::number});
}

// Comparisons would chain, so they do not group to the left as the others do.
Term infix(const Term& left, std::string_view symbol, const Term& right, Term::Level level) {
    const auto tighter = static_cast<Term::Level>(level + 1);
    const bool isTest = level <= Term::comparison;
    return {fmt::format("{} {} {}", left.atLeast(level == Term::comparison ? tighter : level), symbol,
                        right.atLeast(tighter)),
            {isTest ? Type::boolean : Type::number},
            level,
            !isTest && (left.mayBeAbsent || right.mayBeAbsent)};
}

Term same(const Term& left, const Term& right) {
    Term test = infix(left, "==", right, Term::comparison);
    test.opposite = std::make_shared<Term>(infix(left, "!=", right, Term::comparison));
    return test;
}

Term choose(const Term& test, const Term& yes, const Term& no) {
    std::string text =
        fmt::format("{} ? {} : {}", test.atLeast(Term::either), yes.atLeast(Term::either), no.atLeast(Term::either));
    if (text.size() > maxScriptLength)
        throw Unsayable();
    return {std::move(text), yes.type, Term::choice, yes.mayBeAbsent || no.mayBeAbsent};
}

Term presence(const Term& value) {
    if (!value.mayBeAbsent)
        return constantOf("true", {Type::boolean});
    // An absent bool is kept as false.
    if (value.type.kind == Type::boolean)
        throw Unsayable();
    // Only a NaN is not equal to itself.
    return value.type.kind == Type::number ? same(value, value) : negation(same(value, constantOf({}, value.type)));
}

// There, every order holds for a NaN; here, none holds for an absent value.
Term ifPresent(const Term& value, const Term& test) {
    return value.mayBeAbsent ? infix(presence(value), "&&", test, Term::both) : test;
}

// Absent if either side is.
Term extreme(const Term& left, std::string_view symbol, const Term& right) {
    const Term wins = ifPresent(right, infix(left, symbol, right, Term::comparison));
    return choose(left.mayBeAbsent ? infix(negation(presence(left)), "||", wins, Term::either) : wins, left, right);
}

Term quotient(const Term& left, const Term& right) {
    Term result = infix(left, "/", right, Term::product);
    if (right.constant && parseNumber(*right.constant) != 0)
        return result;
    // This adds nothing, but turns the infinity of a division by zero into a NaN.
    result = infix(result, "+", infix(numberOf(0), "/", right, Term::product), Term::sum);
    result.mayBeAbsent = true;
    return result;
}

} // namespace

Term negation(const Term& test) {
    Term result = test.opposite ? *test.opposite : Term{"!" + test.atLeast(Term::atom), {Type::boolean}, Term::sign};
    result.opposite = std::make_shared<Term>(Term{test.text, test.type, test.level});
    return result;
}

std::optional<Term> ScriptWriter::write(const Syntax& syntax, Type hint) {
    m_used.clear();
    try {
        Term result = term(syntax, hint);
        for (Key* key : m_used)
            key->read = true;
        return result;
    } catch (const Unsayable&) {
        return std::nullopt;
    }
}

Key* ScriptWriter::keyIn(const Syntax& syntax, Type hint) {
    if (syntax.form == Form::member && syntax.operands[0].is(Form::name, "self"))
        return m_blackboard.find(syntax.text, true);
    if (syntax.form != Form::name)
        return nullptr;
    // Where a member is expected, it wins over a key of its name.
    if (hint.kind == Type::enumeration || hint.kind == Type::tags)
        if (const auto& members = m_scope.enumerations[hint.id].members;
            std::find(members.begin(), members.end(), syntax.text) != members.end())
            return nullptr;
    return m_blackboard.find(syntax.text, false);
}

Term ScriptWriter::term(const Syntax& syntax, Type hint) {
    Term result;
    if (syntax.form == Form::number)
        result = numberOf(syntax.number);
    else if (syntax.form == Form::unary || syntax.form == Form::binary)
        result = operation(syntax, hint);
    else if (syntax.form == Form::call)
        result = call(syntax, hint);
    else
        result = name(syntax, hint);
    if (result.text.size() > maxScriptLength && !result.constant)
        throw Unsayable();
    return result;
}

// An attribute with a default is taken to be present, unless the project itself asks whether it is.
Term ScriptWriter::doubted(const Syntax& syntax, Type hint) {
    if (const Key* key = keyIn(syntax, hint); key && key->isAttribute)
        m_absences.add(*key);
    return term(syntax, hint);
}

Term ScriptWriter::typed(const Syntax& syntax, Type::Kind kind) {
    Term result = term(syntax, {kind});
    if (result.type.kind != kind)
        throw Unsayable();
    return result;
}

std::optional<Term> ScriptWriter::member(const std::string& text, Type type) const {
    if (type.kind != Type::enumeration)
        return std::nullopt;
    const std::vector<std::string>& members = m_scope.enumerations[type.id].members;
    const auto found = std::find(members.begin(), members.end(), text);
    if (found == members.end())
        return std::nullopt;
    const expr::Cell index = expr::numberCell(static_cast<double>(found - members.begin()));
    return constantOf(literalOf(&index, type, m_scope), type);
}

Term ScriptWriter::name(const Syntax& syntax, Type hint) {
    if (syntax.is(Form::name, "none"))
        return constantOf(std::nullopt, hint.kind == Type::invalid ? Type{Type::number} : hint);
    if (Key* key = keyIn(syntax, hint)) {
        if (!scriptsCanUse(key->type))
            throw Unsayable();
        m_used.push_back(key);
        return {m_blackboard.spell(*key), key->type, Term::atom, m_absences.has(*key)};
    }
    if (syntax.form == Form::member) {
        const Syntax& owner = syntax.operands[0];
        const int index =
            owner.form == Form::name && !keyIn(owner, {}) ? indexOfNamed(m_scope.enumerations, owner.text) : -1;
        hint = index < 0 ? Type() : Type{Type::enumeration, static_cast<std::uint32_t>(index)};
    }
    if (const std::optional<Term> found = member(syntax.text, hint))
        return *found;
    if (syntax.is(Form::name, "true") || syntax.is(Form::name, "false"))
        return constantOf(syntax.text, {Type::boolean});
    throw Unsayable();
}

// A member or `none` on one side takes its type from the other.
std::pair<Term, Term> ScriptWriter::alike(const Syntax& left, const Syntax& right, Type hint) {
    const bool swapped =
        hint.kind == Type::invalid && (left.form == Form::quoted || (left.form == Form::name && !keyIn(left, hint)));
    Term first = term(swapped ? right : left, hint);
    Term second = term(swapped ? left : right, first.type);
    if (first.type != second.type)
        throw Unsayable();
    if (swapped)
        std::swap(first, second);
    return {std::move(first), std::move(second)};
}

Term ScriptWriter::equality(const Syntax& left, const Syntax& right) {
    if (left.is(Form::name, "none") || right.is(Form::name, "none"))
        return negation(presence(doubted(left.is(Form::name, "none") ? right : left, {})));
    const auto [a, b] = alike(left, right, {});
    // Two absent values are not equal. A NaN sees to that itself, and an absent bool is false.
    const bool isPlain = a.type.kind == Type::number || a.type.kind == Type::boolean || !b.mayBeAbsent;
    return isPlain ? same(a, b) : ifPresent(a, same(a, b));
}

Term ScriptWriter::operation(const Syntax& syntax, Type hint) {
    const std::string& symbol = syntax.text;
    const Syntax& left = syntax.operands[0];
    if (symbol == "not")
        return negation(typed(left, Type::boolean));
    if (syntax.form == Form::unary) {
        const Term value = typed(left, Type::number);
        return {"-" + value.atLeast(Term::atom), value.type, Term::sign, value.mayBeAbsent};
    }
    const Syntax& right = syntax.operands[1];
    if (symbol == "and" || symbol == "or")
        return infix(typed(left, Type::boolean), symbol == "and" ? "&&" : "||", typed(right, Type::boolean),
                     symbol == "and" ? Term::both : Term::either);
    if (symbol == "==" || symbol == "!=")
        return symbol == "==" ? equality(left, right) : negation(equality(left, right));
    if (symbol == "??") {
        Term value = doubted(left, hint);
        const Term otherwise = term(right, value.type);
        if (!value.mayBeAbsent || (value.type.kind == Type::boolean && otherwise.constant == "false"))
            return {value.text, value.type, value.level};
        const Term test = presence(value);
        value.mayBeAbsent = false;
        return choose(test, value, otherwise);
    }
    const Term a = typed(left, Type::number);
    const Term b = typed(right, Type::number);
    if (symbol[0] == '<' || symbol[0] == '>')
        return ifPresent(a, ifPresent(b, infix(a, symbol, b, Term::comparison)));
    if (symbol == "/")
        return quotient(a, b);
    if (symbol != "+" && symbol != "-" && symbol != "*")
        throw Unsayable();
    return infix(a, symbol, b, symbol == "*" ? Term::product : Term::sum);
}

Term ScriptWriter::call(const Syntax& syntax, Type hint) {
    const std::vector<Syntax>& operands = syntax.operands;
    const auto is = [&](std::string_view function, std::size_t count) {
        return syntax.text == function && operands.size() == count;
    };
    const auto number = [&](std::size_t index) { return typed(operands[index], Type::number); };
    if (is("if", 3)) {
        const auto [yes, no] = alike(operands[1], operands[2], hint);
        return choose(typed(operands[0], Type::boolean), yes, no);
    }
    if (is("exists", 1))
        return presence(doubted(operands[0], {}));
    if (is("clamp", 3))
        return extreme(extreme(number(0), ">", number(1)), "<", number(2));
    if (is("abs", 1)) {
        const Term value = number(0);
        const Term opposite{"-" + value.atLeast(Term::atom), value.type, Term::sign};
        return choose(infix(value, "<", numberOf(0), Term::comparison), opposite, value);
    }
    if ((syntax.text != "min" && syntax.text != "max") || operands.empty())
        throw Unsayable();
    Term result = number(0);
    for (std::size_t i = 1; i < operands.size(); ++i)
        result = extreme(result, syntax.text == "min" ? "<" : ">", number(i));
    return result;
}

} // namespace nerve::btcpp_export
