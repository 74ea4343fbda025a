// Parses by precedence climbing. After the first error it only unwinds.
#include "core/base/text.h"
#include "core/expr/lexer.h"

#include <algorithm>

namespace nerve::expr {
namespace {

using Form = Syntax::Form;

enum Level { notAnOperator, disjunction, conjunction, negation, comparison, fallback, sum, product, sign, power };

Level levelOf(const Token& token) {
    static constexpr std::pair<std::string_view, Level> levels[] = {
        {"or", disjunction}, {"and", conjunction}, {"==", comparison}, {"!=", comparison},
        {"<", comparison},   {"<=", comparison},   {">", comparison},  {">=", comparison},
        {"has", comparison}, {"??", fallback},     {"+", sum},         {"-", sum},
        {"*", product},      {"/", product},       {"%", product},     {"^", power}};
    if (token.kind == Token::Kind::symbol)
        for (const auto& [text, level] : levels)
            if (text == token.text)
                return level;
    return notAnOperator;
}

class Parser {
public:
    Parsed run(std::string_view text) {
        m_error = tokenize(text, m_tokens);
        if (!m_error && m_tokens.size() == 1)
            fail("the expression is empty", {});
        if (m_error)
            return {{}, m_error};
        Syntax syntax = rows();
        if (peek().kind != Token::Kind::end)
            failAtLeftover();
        return {std::move(syntax), m_error};
    }

private:
    const Token& peek(std::size_t ahead = 0) const {
        return m_error ? m_tokens.back() : m_tokens[std::min(m_next + ahead, m_tokens.size() - 1)];
    }

    const Token& take() {
        const Token& token = peek();
        ++m_next;
        return token;
    }

    bool sees(std::string_view symbol, std::size_t ahead = 0) const {
        return peek(ahead).kind == Token::Kind::symbol && peek(ahead).text == symbol;
    }

    bool accept(std::string_view symbol) {
        const bool seen = sees(symbol);
        m_next += seen ? 1 : 0;
        return seen;
    }

    void fail(std::string message, Span span) {
        if (!m_error)
            m_error = Error{std::move(message), span};
    }

    void failAtLeftover() {
        const Token& token = peek();
        if (sees(")"))
            fail("this ')' has no '(' to close", token.span);
        else if (sees(","))
            fail("a ',' belongs between a function's arguments; a decimal is written with a point", token.span);
        else if (token.kind == Token::Kind::name && isKeyword(lowerCase(token.text)) && !isKeyword(token.text))
            fail("write " + quote(lowerCase(token.text)) + " in lower case", token.span);
        else
            fail("an operator is missing before " + quote(token.text), token.span);
    }

    void failTooDeep(Span span) {
        fail("the expression nests or chains deeper than the limit of " + std::to_string(maxExpressionDepth), span);
    }

    static Syntax start(Form form, const Token& token) {
        return {form, std::string(token.text), token.number, {}, token.span, token.span};
    }

    void adopt(Syntax& parent, Syntax child) {
        parent.span = {std::min(parent.span.begin, child.span.begin), std::max(parent.span.end, child.span.end)};
        parent.depth = std::max(parent.depth, child.depth + 1);
        if (parent.depth > maxExpressionDepth)
            failTooDeep(parent.token);
        parent.operands.push_back(std::move(child));
    }

    // An expression, which may name and filter the rows of a table.
    Syntax rows() {
        Syntax result{.form = Form::rows, .span = peek().span, .token = peek().span};
        if (peek().kind == Token::Kind::name && sees("in", 1)) {
            result.text = take().text;
            take();
            if (isKeyword(result.text))
                fail(quote(result.text) + " is a keyword, so it cannot name a row", result.token);
        }
        Syntax table = expression(disjunction);
        if (result.text.empty() && !sees("where"))
            return table;
        adopt(result, std::move(table));
        if (accept("where"))
            adopt(result, expression(disjunction));
        return result;
    }

    Syntax expression(Level loosest) {
        if (++m_nesting > maxExpressionDepth)
            failTooDeep(peek().span);
        Syntax left = prefixed();
        for (Level level = levelOf(peek()); level >= loosest; level = levelOf(peek())) {
            Syntax joined = start(Form::binary, take());
            adopt(joined, std::move(left));
            // `^` groups to the right, and its exponent may have a sign.
            adopt(joined, expression(level == power ? sign : static_cast<Level>(level + 1)));
            if (level == comparison && levelOf(peek()) == comparison)
                fail("comparisons do not chain; join them with 'and'", peek().span);
            left = std::move(joined);
        }
        --m_nesting;
        return left;
    }

    Syntax prefixed() {
        if (!sees("not") && !sees("-"))
            return suffixed();
        Syntax result = start(Form::unary, take());
        adopt(result, expression(result.text == "not" ? negation : sign));
        if (result.text == "-" && result.operands[0].form == Form::number)
            return {Form::number, {}, 0 - result.operands[0].number, {}, result.span, result.span};
        return result;
    }

    Syntax suffixed() {
        Syntax result = primary();
        while (accept(".")) {
            if (peek().kind != Token::Kind::name)
                fail("a name is missing after '.'", peek().span);
            Syntax member = start(Form::member, take());
            adopt(member, std::move(result));
            result = std::move(member);
        }
        return result;
    }

    Syntax primary() {
        const Token& token = take();
        if (token.kind == Token::Kind::number)
            return start(Form::number, token);
        if (token.kind == Token::Kind::quoted)
            return start(Form::quoted, token);
        if (token.kind == Token::Kind::name)
            return sees("(") ? call(token) : start(Form::name, token);
        if (token.text == "(") {
            Syntax inner = rows();
            inner.span = {token.span.begin, close(token)};
            return inner;
        }
        fail(token.kind == Token::Kind::end ? "a value is missing at the end"
                                            : "a value is missing before " + quote(token.text),
             token.span);
        return {};
    }

    Syntax call(const Token& name) {
        Syntax result = start(Form::call, name);
        const Token& open = take();
        if (!sees(")")) {
            do
                adopt(result, rows());
            while (accept(","));
        }
        result.span.end = close(open);
        return result;
    }

    std::uint32_t close(const Token& open) {
        if (peek().kind == Token::Kind::end)
            fail("this '(' is not closed", open.span);
        else if (!sees(")"))
            failAtLeftover();
        return take().span.end;
    }

    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    int m_nesting = 0;
    std::optional<Error> m_error;
};

} // namespace

Parsed parse(std::string_view text) {
    return Parser().run(text);
}

} // namespace nerve::expr
