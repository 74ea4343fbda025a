#include "core/exchange/btcpp/translator.h"

#include "core/base/text.h"
#include "core/expr/syntax.h"

#include <fmt/format.h>

#include <cmath>

namespace nerve::btcpp {
namespace {

constexpr const char* buildsText = "the script builds text, and there is no text type";
// What BehaviorTree.CPP's == allows: a float's epsilon.
constexpr const char* tolerance = "1.1920929e-7";

} // namespace

std::string Translator::assignments(const std::vector<Syntax>& statements) {
    std::vector<std::string> list;
    for (const Syntax& statement : statements) {
        if (statement.form != Syntax::assignment)
            continue;
        if (!m_types.solved()) {
            inferAssignment(statement);
            continue;
        }
        const Blackboards::Reference target = m_blackboards.write(m_tree, statement.operands[0].spelling);
        const Sort sort = m_types.sortOf(target.slot);
        if (sort == Sort::text && statement.spelling != "=")
            throw NoEqual{buildsText};
        list.push_back(fmt::format("{} {} {}", target.expression, statement.spelling,
                                   as(sort, translate(statement.operands[1])).text));
    }
    return join(list, "; ");
}

std::string Translator::test(const Syntax& syntax, bool negated) {
    if (syntax.form == Syntax::assignment)
        return test(syntax.operands[0], negated);
    if (!m_types.solved()) {
        m_types.hint(infer(syntax), Sort::boolean);
        return {};
    }
    const Term term = as(Sort::boolean, translate(syntax));
    return negated ? negate(term).text : term.text;
}

std::string Translator::number(const Syntax& syntax) {
    if (m_types.solved())
        return as(Sort::number, translate(syntax)).text;
    m_types.require(infer(syntax), Sort::number);
    return {};
}

std::string Translator::value(const Syntax& syntax, Types::Slot slot) {
    if (m_types.solved())
        return as(m_types.sortOf(slot), translate(syntax)).text;
    m_types.link(slot, infer(syntax), true);
    return {};
}

Translator::Term Translator::translate(const Syntax& syntax) {
    if (syntax.isLiteral()) {
        const Sort sort = syntax.form == Syntax::text ? Sort::text : sortOfLiteral(syntax.spelling);
        return {.sort = sort == Sort::bit ? Sort::number : sort, .literal = &syntax};
    }
    if (syntax.form == Syntax::key) {
        const Blackboards::Reference key = m_blackboards.read(m_tree, syntax.spelling);
        return {key.expression, m_types.sortOf(key.slot), atom, m_types.isComputed(key.slot)};
    }
    Term term = syntax.form == Syntax::choice ? choice(syntax) : operation(syntax);
    if (term.text.size() > expr::maxExpressionLength)
        throw NoEqual{fmt::format("the expression would be longer than {} bytes", expr::maxExpressionLength)};
    return term;
}

Translator::Term Translator::as(Sort sort, Term term) {
    if (term.literal) {
        const std::optional<std::string> text = m_types.expression(term.literal->spelling, sort);
        if (!text)
            throw NoEqual{fmt::format("{} is not {}", quote(term.literal->spelling), describe(sort))};
        return {*text, sort, text->starts_with('-') ? sign : atom};
    }
    if (term.sort == sort)
        return term;
    if (term.sort == Sort::boolean && sort == Sort::number)
        return {fmt::format("if({}, 1, 0)", term.text), sort};
    if (term.sort == Sort::number && sort == Sort::boolean)
        return {fmt::format("abs({}) > 0", term.text), sort, comparison}; // unlike != 0, false while it is absent
    throw NoEqual{fmt::format("{} is {}, where {} is needed", quote(term.text), describe(term.sort), describe(sort))};
}

Translator::Term Translator::negate(const Term& term) {
    return {"not " + as(Sort::boolean, term).atLeast(atom), Sort::boolean, negation};
}

Translator::Term Translator::infix(const Term& left, std::string_view symbol, const Term& right, Level level) {
    const auto tighter = static_cast<Level>(level + 1);
    return {
        fmt::format("{} {} {}", left.atLeast(level == comparison ? tighter : level), symbol, right.atLeast(tighter)),
        level > comparison ? Sort::number : Sort::boolean, level, level > comparison};
}

Translator::Term Translator::operation(const Syntax& syntax) {
    const std::string& symbol = syntax.spelling;
    std::vector<Term> terms;
    terms.reserve(syntax.operands.size());
    for (const Syntax& operand : syntax.operands)
        terms.push_back(translate(operand));
    if (syntax.form == Syntax::chain) {
        Term all = compare(terms[0], symbol, terms[1]);
        for (std::size_t i = 2; i < terms.size(); ++i)
            all = infix(all, "and", compare(terms[i - 1], syntax.links[i - 1], terms[i]), both);
        return all;
    }
    if (symbol == "!")
        return negate(terms[0]);
    if (syntax.form == Syntax::unary) {
        const Term negative{"-" + as(Sort::number, terms[0]).atLeast(atom), Sort::number, sign, terms[0].computed};
        return symbol == "-" ? negative : infix(negative, "-", {"1"}, sum);
    }
    if (symbol == ".." || (symbol == "+" && (terms[0].sort == Sort::text || terms[1].sort == Sort::text)))
        throw NoEqual{buildsText};
    if (symbol == "&&" || symbol == "||")
        return infix(as(Sort::boolean, terms[0]), symbol == "&&" ? "and" : "or", as(Sort::boolean, terms[1]),
                     symbol == "&&" ? both : either);
    if (symbol == "&" || symbol == "|" || symbol == "^")
        return bitwise(symbol, terms[0], terms[1]);
    return infix(as(Sort::number, terms[0]), symbol, as(Sort::number, terms[1]),
                 symbol == "+" || symbol == "-" ? sum : product);
}

// There are no operators on bits here, but those of a constant mask can be picked out by arithmetic.
Translator::Term Translator::bitwise(const std::string& symbol, Term left, Term right) {
    if (left.sort == Sort::boolean && right.sort == Sort::boolean)
        return infix(as(Sort::boolean, left),
                     symbol == "&"   ? "and"
                     : symbol == "|" ? "or"
                                     : "!=",
                     as(Sort::boolean, right),
                     symbol == "&"   ? both
                     : symbol == "|" ? either
                                     : comparison);
    if (!right.literal)
        std::swap(left, right);
    const double mask = right.literal ? numberIn(right.literal->spelling).value_or(-1) : -1;
    if (mask < 0 || mask >= 0x1p53 || mask != std::floor(mask))
        throw NoEqual{quote(symbol) + " can be translated only between bools, or with a constant mask"};
    left = as(Sort::number, left);
    Term common{"0"};
    // One term for each run of set bits.
    for (auto rest = static_cast<std::uint64_t>(mask); rest != 0;) {
        const std::uint64_t low = rest & (~rest + 1);
        const std::uint64_t run = rest & ~(rest + low);
        rest -= run;
        const Term part{low == 1
                            ? fmt::format("{} % {}", left.atLeast(product), run + 1)
                            : fmt::format("floor({} / {}) % {} * {}", left.atLeast(product), low, run / low + 1, low),
                        Sort::number, product};
        common = common.text == "0" ? part : infix(common, "+", part, sum);
    }
    if (symbol == "&")
        return common;
    return infix(infix(left, "+", as(Sort::number, right), sum), "-",
                 symbol == "|" ? common : infix({"2"}, "*", common, product), sum);
}

Translator::Term Translator::compare(const Term& left, const std::string& link, const Term& right) {
    const bool equality = link == "==" || link == "!=";
    if (!equality && left.sort == Sort::text && right.sort == Sort::text)
        throw NoEqual{"the script puts text in order, and there is no text type"};
    if (!equality)
        return infix(as(Sort::number, left), link, as(Sort::number, right), comparison);

    const auto constant = [&](bool equal) { return Term{equal == (link == "==") ? "true" : "false", Sort::boolean}; };
    if (left.literal && right.literal)
        return constant(left.sort == Sort::text && right.sort == Sort::text
                            ? left.literal->spelling == right.literal->spelling
                            : numberIn(left.literal->spelling) == numberIn(right.literal->spelling));
    Sort sort = left.sort == right.sort ? left.sort : Sort::number;
    if (const Syntax* literal = left.literal ? left.literal : right.literal) {
        sort = left.literal ? right.sort : left.sort;
        if (sort != Sort::text && !numberIn(literal->spelling))
            return constant(false);
        if (sort == Sort::boolean && !boolIn(literal->spelling))
            sort = Sort::number;
        // A key that was never set matches no attribute, but an absent bool would equal false.
        if (sort == Sort::boolean && literal->form == Syntax::untyped && boolIn(literal->spelling) == false) {
            const Term& key = left.literal ? right : left;
            return infix({"exists(" + key.text + ")"}, "and", negate(key), both);
        }
    }
    if (sort != Sort::number || !m_hasFractions || !(left.computed || right.computed))
        return infix(as(sort, left), link, as(sort, right), comparison);
    const Term distance{"abs(" + infix(as(sort, left), "-", as(sort, right), sum).text + ")"};
    const Term near = infix(distance, "<=", {tolerance}, comparison);
    return link == "==" ? near : negate(near);
}

Translator::Term Translator::choice(const Syntax& syntax) {
    const Term test = as(Sort::boolean, translate(syntax.operands[0]));
    const Term yes = translate(syntax.operands[1]);
    const Term no = translate(syntax.operands[2]);
    const Sort sort = std::max(yes.sort, no.sort);
    return {fmt::format("if({}, {}, {})", test.text, as(sort, yes).text, as(sort, no).text), sort, atom,
            yes.computed || no.computed};
}

} // namespace nerve::btcpp
