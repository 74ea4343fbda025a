#include "core/assist/caret.h"

#include "core/assist/tokens.h"
#include "core/base/text.h"
#include "core/exchange/built_in_help.h"
#include "core/expr/compiler.h"

namespace nerve::assist {
namespace {

using expr::Token;
using expr::Type;
using Spellings = std::initializer_list<std::string_view>;

// Tokens from `first` up to but not including `last`.
struct Range {
    std::size_t first = 0;
    std::size_t last = 0;
};

void enterOpenRows(expr::Compiler& compiler, const Caret& caret) {
    for (const expr::RowBinding& row : caret.openRows)
        compiler.enterSummary(row);
}

class CaretFinder {
public:
    CaretFinder(const Site& site, const Surroundings& view, std::string_view text)
        : m_site(site), m_scope(view.scope), m_text(text), m_tokens(tokensOf(text)) {
        m_caret.context = view.context;
        m_caret.expected = view.wanted;
        m_caret.expression = {0, static_cast<std::uint32_t>(text.size())};
    }

    Caret run(std::uint32_t cursor) {
        if (m_text.size() > expr::maxExpressionLength)
            return m_caret;
        const bool mayStandHere = findWord(cursor);
        m_caret.isFirst = m_at == 0;
        Range range{0, m_tokens.size()};
        if (m_site.grammar == Grammar::assignments && !narrowToValue(range)) {
            m_caret.wants = mayStandHere ? Caret::Wants::target : Caret::Wants::nothing;
            return m_caret;
        }
        matchBrackets(range);
        m_picksRows = m_site.grammar == Grammar::rows;
        if (m_picksRows)
            m_caret.expected = {Type::table};
        while (descend(range)) {
        }
        if (mayStandHere)
            settle(range);
        return m_caret;
    }

private:
    bool is(std::size_t index, Spellings spellings) const {
        return index < m_tokens.size() && m_tokens[index].kind == Token::Kind::symbol &&
               std::find(spellings.begin(), spellings.end(), m_tokens[index].text) != spellings.end();
    }

    bool isName(std::size_t index) const { return m_tokens[index].kind == Token::Kind::name; }

    // False inside a number or a symbol, and behind a closing quote.
    bool findWord(std::uint32_t cursor) {
        m_caret.word = {cursor, cursor};
        while (m_at < m_tokens.size() && m_tokens[m_at].span.end < cursor)
            ++m_at;
        m_after = m_at;
        if (m_at == m_tokens.size() || m_tokens[m_at].span.begin >= cursor)
            return true;
        const Token& token = m_tokens[m_at];
        ++m_after;
        if (token.kind == Token::Kind::number)
            return false;
        m_caret.isQuoted = token.kind == Token::Kind::quoted;
        if (!m_caret.isQuoted && !isWord(token, m_text)) {
            ++m_at;
            return token.span.end == cursor;
        }
        // The text of an open quote is all the rest, with the quote.
        const bool isOpen = m_caret.isQuoted && token.text.size() == token.span.end - token.span.begin;
        const std::uint32_t begin = token.span.begin + (m_caret.isQuoted ? 1 : 0);
        m_caret.word = {token.span.begin, isOpen ? cursor : token.span.end};
        m_caret.typed = m_text.substr(begin, cursor - begin);
        return !m_caret.isQuoted || isOpen || cursor < token.span.end;
    }

    // False if the cursor is before the `=` of its assignment.
    bool narrowToValue(Range& range) {
        range = {m_at, m_at};
        while (range.first > 0 && !is(range.first - 1, {";"}))
            --range.first;
        while (range.last < m_tokens.size() && !is(range.last, {";"}))
            ++range.last;
        std::size_t equals = range.first;
        while (equals < m_at && !is(equals, {"="}))
            ++equals;
        if (equals == m_at)
            return false;
        const bool isCompound = equals > range.first && is(equals - 1, {"+", "-", "*", "/"});
        m_caret.expected = typeIn({range.first, equals - (isCompound ? 1 : 0)});
        m_caret.expression.begin = m_tokens[equals].span.end;
        if (range.last < m_tokens.size())
            m_caret.expression.end = m_tokens[range.last].span.begin;
        range.first = equals + 1;
        return true;
    }

    // An open bracket's partner is the end; a stray closing one is its own.
    void matchBrackets(Range range) {
        m_partners.resize(m_tokens.size());
        std::vector<std::size_t> open;
        for (std::size_t i = range.first; i < range.last; ++i) {
            m_partners[i] = is(i, {"("}) ? range.last : i;
            if (is(i, {"("})) {
                open.push_back(i);
            } else if (is(i, {")"}) && !open.empty()) {
                m_partners[i] = open.back();
                m_partners[open.back()] = i;
                open.pop_back();
            }
        }
    }

    // The token after this one, or after its brackets.
    std::size_t next(std::size_t index) const { return std::max(index, m_partners[index]) + 1; }

    // The first outside brackets, or the range's end.
    std::size_t find(Range range, Spellings spellings) const {
        for (std::size_t i = range.first; i < range.last; i = next(i))
            if (is(i, spellings))
                return i;
        return range.last;
    }

    std::string_view textOf(Range range) const {
        if (range.first >= range.last)
            return {};
        const std::uint32_t begin = m_tokens[range.first].span.begin;
        return m_text.substr(begin, m_tokens[range.last - 1].span.end - begin);
    }

    Type typeIn(Range range) const {
        const expr::Parsed parsed = expr::parse(textOf(range));
        const Type type = parsed.error ? Type{} : typeOf(parsed.syntax, m_scope, m_caret);
        return type.kind == Type::row && m_scope.tables[type.id].base == expr::propsTable ? Type{Type::entity} : type;
    }

    // Brings the rows of `[name in] table [where ...]` into scope, whatever is wrong with the filter.
    bool bind(Range rows) {
        const expr::Parsed parsed = expr::parse(textOf({rows.first, find(rows, {"where"})}));
        if (parsed.error)
            return false;
        expr::Code unused;
        expr::Compiler compiler(m_scope, m_caret.context, unused);
        enterOpenRows(compiler, m_caret);
        const expr::CompiledRows compiled = compiler.compileRows(parsed.syntax, expr::firstParameter);
        if (compiled.rows.stride > 0)
            m_caret.openRows.push_back(compiled.binding);
        return compiled.rows.stride > 0;
    }

    // What lies between the looser operators around a token.
    std::size_t operandEnd(Range range) const {
        return find(range, {"and", "or", "not", "==", "!=", "<", "<=", ">", ">=", "has", ","});
    }

    Range operandBefore(Range range, std::size_t index) const {
        Range operand{range.first, index};
        for (std::size_t end = 0; (end = operandEnd(operand)) < index;)
            operand.first = end + 1;
        return operand;
    }

    // For the tokens `part` of a range, of which `whole` is expected.
    Type expectedOf(Range part, Range range, Type whole) const {
        const auto follows = [&](Spellings symbols) { return part.first > range.first && is(part.first - 1, symbols); };
        const auto precedes = [&](Spellings symbols) { return part.last < range.last && is(part.last, symbols); };
        if (precedes({"."}))
            return {};
        if (follows({"==", "!=", "has", "??"})) {
            const Range before = operandBefore(range, part.first - 1);
            const Type type = typeIn(before);
            return type.kind == Type::invalid && follows({"??"}) && before.first == range.first ? whole : type;
        }
        if (precedes({"==", "!="}))
            return typeIn({part.last + 1, operandEnd({part.last + 1, range.last})});
        return part.first == range.first ? whole : Type{};
    }

    // Narrows the range to the argument or bracket in it that holds the cursor. False if there is none.
    bool descend(Range& range) {
        if (const std::size_t where = find(range, {"where"}); where < m_at) {
            m_caret.hasRows = bind(range) || m_caret.hasRows;
            range.first = where + 1;
            m_caret.expected = {Type::boolean};
            m_picksRows = false;
        } else {
            range.last = where;
        }
        std::size_t open = range.first;
        while (open < m_at && !(is(open, {"("}) && m_at <= m_partners[open]))
            open = next(open);
        if (open >= m_at)
            return false;
        const bool isCall = open > range.first && isName(open - 1);
        const std::size_t close = m_partners[open];
        m_caret.expected = expectedOf({open - (isCall ? 1 : 0), close + 1}, range, m_caret.expected);
        m_picksRows = m_picksRows && open == range.first;
        range = {open + 1, close};
        if (isCall)
            enterCall(m_tokens[open - 1].text, range);
        return true;
    }

    void enterCall(std::string_view name, Range& range) {
        std::vector<Range> arguments;
        for (std::size_t first = range.first; first <= range.last; first = arguments.back().last + 1)
            arguments.push_back({first, find({first, range.last}, {","})});
        std::size_t index = 0;
        while (arguments[index].last < m_at)
            ++index;
        range = arguments[index];
        m_caret.function = name;
        m_caret.argument = index;

        const BuiltInFunction* function = findBuiltInFunction(name);
        const bool isSummary = function && !function->overRows.empty();
        m_picksRows = isSummary && index == 0;
        m_caret.hasRows = isSummary && index > 0 && bind(arguments[0]);
        Type& expected = m_caret.expected;
        if (const expr::Signature* query = findNamed(m_scope.queries, name)) {
            expected = index < query->parameters.size() ? query->parameters[index].type : Type{};
        } else if (name == "if" && (index == 1 || index == 2)) {
            if (expected.kind == Type::invalid && 3 - index < arguments.size())
                expected = typeIn(arguments[3 - index]);
        } else if (name == "claimed" && index == 0 && m_scope.claimEnumeration) {
            expected = {Type::enumeration, *m_scope.claimEnumeration};
        } else if (name != "tags" && name != "if_declared") {
            expected = m_picksRows && function->parameters.empty() ? Type{Type::table} : Type{};
        }
    }

    // The names, calls and brackets that are joined by dots up to `last`.
    Range chainBefore(Range range, std::size_t last) const {
        std::size_t first = last;
        while (first > range.first) {
            --first;
            if (is(first, {")"})) {
                first = m_partners[first];
                first -= first > range.first && isName(first - 1) ? 1 : 0;
            }
            if (first == range.first || !is(first - 1, {"."}))
                break;
            --first;
        }
        return {first, last};
    }

    void settle(Range range) {
        const bool isNamed = range.first + 1 < m_at && is(range.first + 1, {"in"});
        range.first += isNamed ? 2 : 0;
        const bool hasBefore = m_at > range.first;
        if (hasBefore && is(m_at - 1, {"."})) {
            const Range chain = chainBefore(range, m_at - 1);
            expr::Parsed owner = expr::parse(textOf(chain));
            m_caret.wants = owner.error || m_caret.isQuoted ? Caret::Wants::nothing : Caret::Wants::member;
            m_caret.owner = std::move(owner.syntax);
            m_caret.expected = expectedOf({chain.first, m_after}, range, m_caret.expected);
        } else if (hasBefore && (m_tokens[m_at - 1].kind != Token::Kind::symbol || is(m_at - 1, {")"}))) {
            m_caret.wants = m_caret.isQuoted ? Caret::Wants::nothing : Caret::Wants::operation;
            m_caret.left = typeIn(operandBefore(range, m_at));
            m_caret.mayFilter = m_picksRows;
            m_caret.mayNameRow = m_picksRows && !isNamed && m_at == range.first + 1;
        } else {
            m_caret.wants = Caret::Wants::value;
            // A function's name stands for all of its call.
            const bool isCall = m_after > m_at && m_after < range.last && is(m_after, {"("});
            m_caret.expected = expectedOf({m_at, isCall ? next(m_after) : m_after}, range, m_caret.expected);
        }
    }

    const Site& m_site;
    const expr::Scope& m_scope;
    std::string_view m_text;
    std::vector<Token> m_tokens;
    std::vector<std::size_t> m_partners;
    std::size_t m_at = 0;     // the word's token, or the one before which a word would go
    std::size_t m_after = 0;  // the first token behind the word
    bool m_picksRows = false; // the range may be `name in table where test`
    Caret m_caret;
};

} // namespace

Caret caretAt(const Site& site, const Surroundings& view, std::string_view text, std::size_t cursor) {
    return CaretFinder(site, view, text).run(static_cast<std::uint32_t>(std::min(cursor, text.size())));
}

Type typeOf(const expr::Syntax& syntax, const expr::Scope& scope, const Caret& caret, Type hint) {
    expr::Code unused;
    expr::Compiler compiler(scope, caret.context, unused);
    enterOpenRows(compiler, caret);
    return compiler.typeOf(syntax, hint);
}

} // namespace nerve::assist
