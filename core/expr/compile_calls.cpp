// Calls of the language's functions and of the host's queries.
#include "core/base/text.h"
#include "core/expr/compiler.h"
#include "core/expr/functions.h"
#include "core/expr/machine.h"

namespace nerve::expr {
namespace {

constexpr Type number{Type::number};
constexpr Type vector{Type::vector};
constexpr std::size_t any = maxExpressionLength;

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

} // namespace

const std::vector<std::string>& functionNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> list = namesOf(numberFunctions());
        list.insert(list.end(), {"if",    "exists", "if_declared", "min",    "max",      "mean",  "clamp", "pow",
                                 "atan2", "vec",    "dot",         "length", "distance", "tags",  "count", "sum",
                                 "best",  "least",  "first",       "any",    "all",      "random"});
        return list;
    }();
    return names;
}

Value Compiler::call(const Syntax& syntax, Type hint) {
    const std::string& text = syntax.text;
    const std::uint32_t mark = m_out.mark();
    if (const int index = indexOfNamed(numberFunctions(), text); index >= 0)
        return takes(syntax, 1, 1, "(number)")
                   ? result(mark, number, Op::function, typed(syntax.operands[0], number).at,
                            static_cast<Address>(index))
                   : Value{};
    if (text == "if")
        return takes(syntax, 3, 3, "(test, then, otherwise)") ? conditional(syntax, hint) : Value{};
    if (text == "exists") {
        if (!takes(syntax, 1, 1, "(value)"))
            return {};
        return truth([&](Label& no) {
            const Value tested = value(syntax.operands[0]);
            if (tested.type.kind == Type::table)
                fail("a table always exists; any(...) tells whether it has a row", syntax.operands[0].span);
            m_out.jumpIf(false, Op::exists, tested.at, 0, no);
        });
    }
    if (text == "if_declared") {
        if (!takes(syntax, 1, 1, "(name)"))
            return {};
        return needsHint(syntax) ? name({Syntax::Form::name, "none"}, hint) : value(syntax.operands[0], hint);
    }
    if (syntax.operands.size() == 1 && isOneOf(text, {"min", "max", "mean", "all", "sum", "best", "least"}) &&
        refusesBareColumn(syntax.operands[0], text))
        return {};
    if (isOneOf(text, {"min", "max", "mean"}))
        return takes(syntax, 2, any, "(a, b, ...) or " + text + "(table, number)") ? summaryOrFold(syntax) : Value{};
    if (isOneOf(text, {"count", "first", "any", "all", "sum", "best", "least"})) {
        const bool ranks = isOneOf(text, {"sum", "best", "least"});
        return takes(syntax, ranks || text == "all" ? 2 : 1, 2, ranks ? "(table, number)" : "(table, test)")
                   ? summary(syntax, table(syntax.operands[0]))
                   : Value{};
    }
    if (text == "clamp")
        return takes(syntax, 3, 3, "(number, low, high)") ? clamp(syntax) : Value{};
    if (text == "pow")
        return fixedFunction(syntax, Op::power, number, 2, "(base, exponent)");
    if (text == "atan2")
        return fixedFunction(syntax, Op::atan2, number, 2, "(y, x)");
    if (text == "dot" || text == "distance")
        return fixedFunction(syntax, text == "dot" ? Op::dot : Op::distance, vector, 2, "(vector, vector)");
    if (text == "length")
        return fixedFunction(syntax, Op::length, vector, 1, "(vector)");
    if (text == "vec")
        return takes(syntax, 2, 3, "(x, y) or vec(x, y, z)") ? makeVector(syntax) : Value{};
    if (text == "random")
        return takes(syntax, 2, 2, "(low, high)") ? draw(syntax) : Value{};
    if (text == "tags")
        return makeTags(syntax, hint);
    if (const int index = indexOfNamed(m_scope.queries, text); index >= 0)
        return query(syntax, static_cast<std::uint32_t>(index));

    // After the queries, as a project may have one of these names.
    if (text == "flat" || text == "normalize")
        return takes(syntax, 1, 1, "(vector)") ? reshapeVector(syntax) : Value{};
    if (text == "cross")
        return takes(syntax, 2, 2, "(vector, vector)") ? cross(syntax) : Value{};
    if (text == "claimed")
        return takes(syntax, 1, 2, "(claim) or claimed(claim, key)") ? claimed(syntax) : Value{};
    std::vector<std::string> known = namesOf(m_scope.queries);
    known.insert(known.end(), {"claimed", "cross", "flat", "normalize"});
    known.insert(known.end(), functionNames().begin(), functionNames().end());
    return fail("unknown function " + quote(text) + suggest(text, known), syntax.token);
}

bool Compiler::takes(const Syntax& call, std::size_t least, std::size_t most, std::string_view usage) {
    const std::size_t given = call.operands.size();
    if (given < least || given > most)
        fail((given < least ? "too few" : "too many") + (" arguments; write " + call.text) + std::string(usage),
             call.span);
    return !m_error;
}

Value Compiler::fixedFunction(const Syntax& syntax, Op op, Type argument, std::size_t count, std::string_view usage) {
    if (!takes(syntax, count, count, usage))
        return {};
    const std::uint32_t mark = m_out.mark();
    const Address a = typed(syntax.operands[0], argument).at;
    return result(mark, number, op, a, count == 2 ? typed(syntax.operands[1], argument).at : 0);
}

Value Compiler::summaryOrFold(const Syntax& syntax) {
    const Syntax& head = syntax.operands[0];
    const std::uint32_t mark = m_out.mark();
    const Value first = head.form == Syntax::Form::rows ? table(head) : value(head);
    if (first.type.kind == Type::table)
        return takes(syntax, 2, 2, "(table, number)") ? summary(syntax, first) : Value{};
    if (!convert(first, number, head.span).valid())
        return {};
    return syntax.text == "mean" ? meanOfNumbers(syntax, first) : foldNumbers(syntax, mark, first);
}

Value Compiler::foldNumbers(const Syntax& syntax, std::uint32_t mark, Value first) {
    const Op op = syntax.text == "min" ? Op::minimum : Op::maximum;
    for (std::size_t i = 1; i < syntax.operands.size(); ++i)
        first = result(mark, number, op, first.at, typed(syntax.operands[i], number).at);
    return first;
}

Value Compiler::meanOfNumbers(const Syntax& syntax, Value first) {
    const Address sum = m_out.scratch(1);
    const std::uint32_t afterSum = m_out.mark();
    const Address count = m_out.scratch(1);
    m_out.move(sum, m_out.number(0));
    m_out.move(count, m_out.number(0));
    for (std::size_t i = 0; i < syntax.operands.size(); ++i) {
        const Address term = i == 0 ? first.at : typed(syntax.operands[i], number).at;
        Label skip;
        m_out.jumpIf(false, Op::exists, term, 0, skip);
        m_out.emit(Op::add, sum, sum, term);
        m_out.emit(Op::add, count, count, m_out.number(1));
        m_out.place(skip);
        m_out.release(afterSum + 1);
    }
    m_out.emit(Op::divide, sum, sum, count);
    m_out.release(afterSum);
    return {number, sum};
}

Value Compiler::clamp(const Syntax& syntax) {
    const std::uint32_t mark = m_out.mark();
    const Address x = typed(syntax.operands[0], number).at;
    const Value raised = result(mark, number, Op::maximum, x, typed(syntax.operands[1], number).at);
    return result(mark, number, Op::minimum, raised.at, typed(syntax.operands[2], number).at);
}

Value Compiler::makeVector(const Syntax& syntax) {
    const std::uint32_t mark = m_out.mark();
    for (std::size_t i = 0; i < 3; ++i) {
        const std::uint32_t slot = m_out.mark();
        settle(slot, i < syntax.operands.size() ? typed(syntax.operands[i], number) : Value{number, m_out.number(0)});
    }
    return result(mark, vector, Op::makeVector, address(Space::scratch, mark));
}

Value Compiler::reshapeVector(const Syntax& syntax) {
    const std::uint32_t mark = m_out.mark();
    const Address given = settle(mark, typed(syntax.operands[0], vector)).at;
    if (syntax.text == "normalize")
        return result(mark, vector, Op::divideVector, given, result(mark + 3, number, Op::length, given).at);
    m_out.move(advance(given, m_scope.yIsUp ? 1 : 2), m_out.number(0));
    return result(mark, vector, Op::makeVector, given);
}

Value Compiler::cross(const Syntax& syntax) {
    const std::uint32_t mark = m_out.mark();
    const Address a = typed(syntax.operands[0], vector).at;
    const Address b = typed(syntax.operands[1], vector).at;
    const Address parts = m_out.scratch(4);
    for (std::uint32_t i = 0; i < 3; ++i) {
        m_out.emit(Op::multiply, advance(parts, i), advance(a, (i + 1) % 3), advance(b, (i + 2) % 3));
        m_out.emit(Op::multiply, advance(parts, 3), advance(a, (i + 2) % 3), advance(b, (i + 1) % 3));
        m_out.emit(Op::subtract, advance(parts, i), advance(parts, i), advance(parts, 3));
    }
    return result(mark, vector, Op::makeVector, parts);
}

Value Compiler::draw(const Syntax& syntax) {
    if (!m_context.mayDraw)
        return fail("random(...) would differ each time that this is looked at; set a variable to it, and use that",
                    syntax.token);
    const std::uint32_t mark = m_out.mark();
    for (const Syntax& operand : syntax.operands) {
        const std::uint32_t slot = m_out.mark();
        settle(slot, typed(operand, number));
    }
    return result(mark, number, Op::query, address(Space::scratch, mark), randomQuery);
}

Value Compiler::claimed(const Syntax& syntax) {
    const Syntax& which = syntax.operands[0];
    // A preset may ask about a claim that the project does not make.
    const bool optional = which.is(Syntax::Form::call, "if_declared") && which.operands.size() == 1;
    const std::string& wanted = optional ? which.operands[0].text : which.text;
    static const std::vector<std::string> none;
    const auto& claims = m_scope.claimEnumeration ? m_scope.enumerations[*m_scope.claimEnumeration].members : none;
    const auto index = static_cast<std::uint32_t>(std::find(claims.begin(), claims.end(), wanted) - claims.begin());
    if (index == claims.size())
        return optional ? Value{number, m_out.number(0)} : fail(noSuch("claim", wanted, claims), which.span);

    const bool keyed = syntax.operands.size() == 2;
    const std::uint32_t mark = m_out.mark();
    const Address first = m_out.scratch(5);
    m_out.move(first, m_out.number(index));
    m_out.move(advance(first, 1), m_out.number(keyed ? 0 : 1));
    m_out.move(advance(first, 2), Assembler::nothing(), 3);
    if (keyed) {
        const Value key = plain(value(syntax.operands[1]));
        if (key.type.kind == Type::table || key.type.kind == Type::row)
            return fail("a key is one value, such as an entity or a vector", syntax.operands[1].span);
        m_out.move(advance(first, 2), key.at, key.type.width());
        if (key.valid())
            m_out.noteClaimKey({index, key.type.kind, key.type.id});
    }
    return result(mark, number, Op::query, first, claimedQuery);
}

Value Compiler::makeTags(const Syntax& syntax, Type hint) {
    if (hint.kind != Type::tags)
        return fail("tags(...) makes a set, and none is expected here", syntax.token);
    const std::uint32_t mark = m_out.mark();
    Value set{hint, m_out.word(0)};
    for (const Syntax& operand : syntax.operands)
        set = result(mark, hint, Op::unite, set.at, typed(operand, hint).at);
    return set;
}

Value Compiler::query(const Syntax& syntax, std::uint32_t index) {
    const Signature& signature = m_scope.queries[index];
    if (signature.givesPlaces)
        return fail(quote(signature.name) + " gives places; make it the 'places' of an assessment", syntax.token);
    if (signature.isSlow)
        return fail(quote(signature.name) + " is slow, and an expression cannot wait; use an ask node, or make the "
                                            "call a whole column of an assessment of places",
                    syntax.token);
    const std::size_t count = signature.parameters.size();
    std::size_t needed = count;
    while (needed > 0 && signature.parameters[needed - 1].initial)
        --needed;
    if (!takes(syntax, needed, count, "(" + join(namesOf(signature.parameters), ", ") + ")"))
        return {};
    const std::uint32_t mark = m_out.mark();
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t slot = m_out.mark();
        const Argument& parameter = signature.parameters[i];
        settle(slot, i < syntax.operands.size() ? typed(syntax.operands[i], parameter.type)
                                                : Value{parameter.type, m_out.constant(*parameter.initial)});
    }
    return result(mark, signature.result, Op::query, address(Space::scratch, mark), index);
}

} // namespace nerve::expr
