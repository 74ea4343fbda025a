#include "core/exchange/btcpp/script.h"

#include "core/base/text.h"
#include "core/exchange/btcpp/document.h"
#include "core/expr/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace nerve::btcpp {
namespace {

using Operators = std::initializer_list<std::string_view>;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool continuesName(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c) ||
           static_cast<unsigned char>(c) >= 0x80;
}

Syntax combine(Syntax::Form form, std::string spelling, Syntax first) {
    Syntax syntax{form, std::move(spelling)};
    syntax.operands.push_back(std::move(first));
    return syntax;
}

class Parser {
public:
    explicit Parser(std::string_view script) : m_rest(script) {}

    std::vector<Syntax> statements() {
        std::vector<Syntax> list;
        while (!peek().empty()) {
            if (!take({";"}).empty())
                continue;
            m_size = 0;
            list.push_back(statement());
            if (!peek().empty() && take({";"}).empty())
                unexpected();
        }
        if (list.empty())
            throw NoEqual{"the script is empty"};
        return list;
    }

private:
    // The next token as an operator: the longest that fits, or else one byte.
    std::string_view peek() {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n"), m_rest.size()));
        for (const std::string_view pair : {":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", ".."})
            if (m_rest.starts_with(pair))
                return pair;
        return m_rest.substr(0, 1);
    }

    std::string take(Operators operators) {
        const std::string_view next = peek();
        if (std::find(operators.begin(), operators.end(), next) == operators.end())
            return {};
        // A bound on the operators is one on the depth of every later walk, too.
        if (++m_size > maxOperators)
            throw NoEqual{fmt::format("a statement has more operators than the limit of {}", maxOperators)};
        m_rest.remove_prefix(next.size());
        return std::string(next);
    }

    [[noreturn]] void unexpected() {
        throw NoEqual{peek().empty() ? "the script ends too soon" : "the script cannot be read at " + quote(m_rest)};
    }

    Syntax statement() {
        Syntax target = choice();
        const std::string sign = take({":=", "=", "+=", "-=", "*=", "/="});
        if (sign.empty())
            return target;
        if (target.form != Syntax::key)
            throw NoEqual{"only a key can stand before " + quote(sign)};
        Syntax result = combine(Syntax::assignment, sign == ":=" ? "=" : sign, std::move(target));
        result.operands.push_back(choice());
        return result;
    }

    Syntax choice() {
        Syntax test = binary(0);
        if (take({"?"}).empty())
            return test;
        Syntax result = combine(Syntax::choice, "?", std::move(test));
        result.operands.push_back(choice());
        if (take({":"}).empty())
            unexpected();
        result.operands.push_back(choice());
        return result;
    }

    Syntax binary(std::size_t level) {
        static const Operators levels[] = {
            {"||"}, {"&&"}, {"==", "!=", "<", ">", "<=", ">="}, {"|", "^"}, {"&"}, {"+", "-", ".."}, {"*", "/"}};
        constexpr std::size_t comparisons = 2;
        if (level == std::size(levels))
            return unary();
        Syntax left = binary(level + 1);
        bool chained = false;
        for (std::string sign; !(sign = take(levels[level])).empty(); chained = level == comparisons) {
            if (!chained)
                left = combine(level == comparisons ? Syntax::chain : Syntax::binary, sign, std::move(left));
            left.links.push_back(sign);
            left.operands.push_back(binary(level + 1));
        }
        return left;
    }

    Syntax unary() {
        if (const std::string sign = take({"-", "!", "~"}); !sign.empty()) {
            Syntax operand = unary();
            if (sign == "-" && operand.form == Syntax::number && isDigit(operand.spelling[0]))
                return {Syntax::number, "-" + operand.spelling};
            return combine(Syntax::unary, sign, std::move(operand));
        }
        if (!take({"("}).empty()) {
            Syntax inner = choice();
            if (take({")"}).empty())
                unexpected();
            return inner;
        }
        if (m_rest.empty())
            unexpected();
        if (m_rest[0] == '\'' || m_rest[0] == '"')
            return quoted();
        if (isDigit(m_rest[0]))
            return number();
        const std::size_t start = m_rest[0] == '@' ? 1 : 0;
        const std::size_t end = std::find_if_not(m_rest.begin() + start, m_rest.end(), continuesName) - m_rest.begin();
        if (end == start)
            unexpected();
        const std::string name = cut(end);
        return {name == "true" || name == "false" ? Syntax::number : Syntax::key, name};
    }

    Syntax quoted() {
        const std::size_t close = m_rest.find(m_rest[0], 1);
        if (close == std::string_view::npos)
            throw NoEqual{"a quote in the script is not closed"};
        return {Syntax::text, cut(close + 1).substr(1, close - 1)};
    }

    Syntax number() {
        const bool hexadecimal = m_rest.starts_with("0x") || m_rest.starts_with("0X");
        const char* const end = m_rest.data() + m_rest.size();
        double value = 0;
        std::uint64_t bits = 0;
        const std::from_chars_result read = hexadecimal ? std::from_chars(m_rest.data() + 2, end, bits, 16)
                                                        : std::from_chars(m_rest.data(), end, value);
        if (read.ec != std::errc())
            unexpected();
        // The point of `1..'a'` belongs to the operator.
        cut(static_cast<std::size_t>(read.ptr - m_rest.data()) - (read.ptr[-1] == '.' ? 1 : 0));
        return {Syntax::number, formatNumber(hexadecimal ? static_cast<double>(bits) : value)};
    }

    std::string cut(std::size_t length) {
        std::string token(m_rest.substr(0, length));
        m_rest.remove_prefix(length);
        return token;
    }

    static constexpr int maxOperators = expr::maxExpressionDepth;

    std::string_view m_rest;
    int m_size = 0;
};

} // namespace

std::vector<Syntax> parseScript(std::string_view script) {
    if (script.size() > expr::maxExpressionLength)
        throw NoEqual{fmt::format("the script is longer than the limit of {} bytes", expr::maxExpressionLength)};
    return Parser(script).statements();
}

std::string keyIn(std::string_view value, std::string_view port) {
    value = trim(value);
    if (value.starts_with("${"))
        value.remove_prefix(1);
    if (value.size() < 3 || value.front() != '{' || value.back() != '}')
        return {};
    return std::string(value == "{=}" ? port : value.substr(1, value.size() - 2));
}

Syntax parsePort(std::string_view value, std::string_view port) {
    const std::string key = keyIn(value, port);
    return key.empty() ? Syntax{Syntax::untyped, std::string(value)} : Syntax{Syntax::key, key};
}

} // namespace nerve::btcpp
