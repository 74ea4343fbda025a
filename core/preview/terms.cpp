#include "core/preview/terms.h"

#include "core/base/text.h"
#include "core/expr/compile.h"
#include "core/expr/machine.h"

#include <algorithm>

namespace nerve::preview {
namespace {

using expr::Syntax;
using Form = Syntax::Form;

bool isAmong(std::string_view text, std::initializer_list<std::string_view> texts) {
    return std::find(texts.begin(), texts.end(), text) != texts.end();
}

class Rewriter {
public:
    Rewriter(std::string_view source, const std::set<std::string>& tables, const TermFinder::Rewrite& replacement)
        : m_source(source), m_tables(tables), m_replacement(replacement) {}

    std::string run(const Syntax& syntax) {
        visit(syntax, false);
        return m_result.append(m_source.substr(m_copied));
    }

private:
    bool isTable(const Syntax& syntax) const {
        return syntax.form == Form::rows ||
               ((syntax.form == Form::name || syntax.form == Form::member) && m_tables.contains(syntax.text));
    }

    bool isArithmetic(const Syntax& syntax) const {
        if (syntax.form == Form::unary || syntax.form == Form::binary)
            return isAmong(syntax.text, {"+", "-", "*", "/", "%", "^"});
        if (syntax.form != Form::call || syntax.operands.empty())
            return syntax.form == Form::number;
        if (isAmong(syntax.text, {"min", "max", "mean"}))
            return !isTable(syntax.operands[0]);
        const auto functions = expr::numberFunctions();
        return isAmong(syntax.text, {"clamp", "pow", "atan2"}) || findNamed(functions, syntax.text) != nullptr;
    }

    bool comparesNumbers(const Syntax& syntax) const {
        return syntax.form == Form::binary &&
               (isAmong(syntax.text, {"<", "<=", ">", ">="}) ||
                (isAmong(syntax.text, {"==", "!="}) &&
                 (isArithmetic(syntax.operands[0]) || isArithmetic(syntax.operands[1]))));
    }

    void visit(const Syntax& syntax, bool wantsBool) {
        const bool isOperator = syntax.form == Form::unary || syntax.form == Form::binary;
        const bool isLogic = isOperator && isAmong(syntax.text, {"and", "or", "not"});
        if (isLogic || isArithmetic(syntax) || comparesNumbers(syntax)) {
            for (const Syntax& operand : syntax.operands)
                visit(operand, isLogic);
        } else if (syntax.is(Form::call, "if") || syntax.is(Form::binary, "??")) {
            for (const Syntax& operand : syntax.operands)
                visit(operand, wantsBool || (syntax.form == Form::call && &operand == syntax.operands.data()));
        } else if (syntax.form != Form::name || !isAmong(syntax.text, {"true", "false", "none"})) {
            m_result.append(m_source.substr(m_copied, syntax.span.begin - m_copied));
            m_result += " " + m_replacement({withoutBrackets(syntax), wantsBool || isOperator}) + " ";
            m_copied = syntax.span.end;
        }
    }

    // A span takes in the brackets around its expression.
    std::string withoutBrackets(const Syntax& syntax) const {
        const std::uint32_t start =
            std::min(syntax.token.begin, syntax.operands.empty() ? syntax.token.begin : syntax.operands[0].span.begin);
        std::string_view text = m_source.substr(syntax.span.begin, syntax.span.end - syntax.span.begin);
        while (text.starts_with('(') && text.data() < m_source.data() + start)
            text = trim(text.substr(1, text.size() - 2));
        return std::string(text);
    }

    std::string_view m_source;
    const std::set<std::string>& m_tables;
    const TermFinder::Rewrite& m_replacement;
    std::string m_result;
    std::size_t m_copied = 0;
};

} // namespace

TermFinder::TermFinder(const Project& project)
    : m_tables{"props", "hostiles", "friends", "neutrals", "stimuli", "members", "jobs"} {
    for (const Attribute& attribute : project.vocabulary.attributes)
        if (attribute.type == "table")
            m_tables.insert(attribute.name);
    for (const Assessment& assessment : project.assessments)
        m_tables.insert(assessment.name);
}

std::string TermFinder::rewrite(const std::string& expression, const Rewrite& replacement) const {
    const expr::Parsed parsed = expr::parse(expression);
    return parsed.error ? expression : Rewriter(expression, m_tables, replacement).run(parsed.syntax);
}

std::optional<double> TermFinder::evaluate(const std::string& expression, const Value& value) const {
    const std::string constant = rewrite(expression, [&](const Term& term) -> std::string {
        const std::optional<double> number = value(term);
        return !number ? "none" : !term.isBool ? "(" + formatNumber(*number) + ")" : *number != 0 ? "true" : "false";
    });
    expr::Code code;
    const expr::Compiled compiled = expr::compile(constant, {expr::Type::number}, {}, {}, code);
    if (compiled.error)
        return std::nullopt;
    expr::Machine machine(code, nullptr, nullptr, nullptr, nullptr);
    const expr::Cell result = *machine.evaluate(compiled.expression);
    return result.exists() ? std::optional(result.number()) : std::nullopt;
}

RowSource rowSourceOf(const std::string& rows) {
    const expr::Parsed parsed = expr::parse(rows);
    if (parsed.error)
        return {};
    const bool picks = parsed.syntax.form == Form::rows;
    const Syntax& table = picks ? parsed.syntax.operands[0] : parsed.syntax;
    const expr::Span filter =
        picks && parsed.syntax.operands.size() > 1 ? parsed.syntax.operands[1].span : expr::Span();
    return {picks ? parsed.syntax.text : std::string(), table.form == Form::name ? table.text : std::string(),
            rows.substr(filter.begin, filter.end - filter.begin)};
}

} // namespace nerve::preview
