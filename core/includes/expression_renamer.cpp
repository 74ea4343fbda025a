#include "core/includes/expression_renamer.h"

#include "core/base/text.h"
#include "core/expr/lexer.h"

#include <algorithm>

namespace nerve {
namespace {

using expr::Syntax;
using Form = Syntax::Form;

bool isAmong(const std::string& text, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), text) != names.end();
}

std::string rowName(const Syntax& rows) {
    return rows.form == Form::rows ? rows.text : std::string();
}

} // namespace

std::vector<int> ExpressionRenamer::expression(std::string& text, Surroundings around, const NameSet& expected) {
    m_around = std::move(around);
    scan(text, 0, text.size(), expected);
    return applyEdits(text);
}

std::vector<int> ExpressionRenamer::assignments(std::string& text, const Surroundings& around) {
    if (text.size() > expr::maxExpressionLength)
        return {};
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        end = expr::findUnquoted(text, begin, ';');
        const std::size_t equals = expr::findUnquoted(std::string_view(text).substr(0, end), begin, '=');
        if (equals == end || equals == begin)
            continue;
        const bool compound = std::string_view("+-*/").find(text[equals - 1]) != std::string_view::npos;
        const std::size_t nameEnd = equals - (compound ? 1 : 0);
        // A row's field cannot be written, so it does not hide the variable.
        m_around = {around.locals};
        scan(text, begin, nameEnd, {});
        m_around = around;
        scan(text, equals + 1, end, typesOf(text.substr(begin, nameEnd - begin)));
    }
    return applyEdits(text);
}

Surroundings::Row ExpressionRenamer::rowOf(const std::string& rows) const {
    const Syntax syntax = expr::parse(rows).syntax;
    return {rowName(syntax), m_glossary.table(m_names.outside(Namespace::assessment, tableName(syntax)))};
}

NameSet ExpressionRenamer::typesOf(const std::string& text) const {
    const expr::Parsed parsed = expr::parse(text);
    return parsed.error ? NameSet() : typesOf(parsed.syntax);
}

void ExpressionRenamer::scan(std::string_view text, std::size_t begin, std::size_t end, const NameSet& expected) {
    m_offset = begin;
    if (const expr::Parsed parsed = expr::parse(text.substr(begin, end - begin)); !parsed.error)
        visit(parsed.syntax, expected);
}

std::vector<int> ExpressionRenamer::applyEdits(std::string& text) {
    std::sort(m_edits.begin(), m_edits.end(), [](const Edit& a, const Edit& b) { return a.begin < b.begin; });
    std::vector<int> columns;
    std::string result;
    std::size_t copied = 0;
    int column = 1;
    for (const Edit& edit : m_edits) {
        const std::string_view between = std::string_view(text).substr(copied, edit.begin - copied);
        columns.push_back(column += countCharacters(between));
        column += countCharacters(edit.name);
        result.append(between).append(edit.name);
        copied = edit.begin + edit.length;
    }
    text = result.append(text, copied);
    m_edits.clear();
    return columns;
}

void ExpressionRenamer::visit(const Syntax& syntax, const NameSet& expected) {
    switch (syntax.form) {
    case Form::name:
        if (const std::string name = asWritten(syntax); !m_glossary.isMember(expected, name) && !isHidden(name))
            rename(syntax, Namespace::value);
        return;
    case Form::member:
        return visitMember(syntax);
    case Form::call:
        return visitCall(syntax, expected);
    case Form::binary:
        return visitBinary(syntax, expected);
    case Form::unary:
        return visit(syntax.operands[0], {});
    case Form::rows:
        enterRows(syntax);
        return m_around.rows.pop_back();
    case Form::number:
    case Form::quoted:
        return;
    }
}

// After a dot stands a value of the agent itself, or an assessment as it sees a row; otherwise it is a field.
void ExpressionRenamer::visitMember(const Syntax& syntax) {
    const Syntax& owner = syntax.operands[0];
    if (owner.is(Form::name, "self"))
        return rename(syntax, Namespace::value);
    visit(owner, {});
    const std::string name = asWritten(syntax);
    const Glossary::Table* found = tableOf(owner);
    const Glossary::Table& table = found ? *found : m_glossary.props();
    if (!table.fields.contains(name) && !table.columns.contains(name) && !table.summaries.contains(name) &&
        !m_glossary.isPartOf(owner.text, name))
        rename(syntax, Namespace::assessment);
}

void ExpressionRenamer::visitCall(const Syntax& call, const NameSet& expected) {
    const std::vector<Syntax>& operands = call.operands;
    const bool isSummary =
        !operands.empty() &&
        (isAmong(call.text, {"count", "any", "all", "sum", "best", "least", "first"}) ||
         (isAmong(call.text, {"min", "max", "mean"}) && (operands[0].form == Form::rows || tableOf(operands[0]))));
    if (isSummary)
        enterRows(operands[0]);
    // The first argument of `claimed` is the name of a claim.
    for (std::size_t i = isSummary || call.text == "claimed" ? 1 : 0; i < operands.size(); ++i) {
        NameSet types = m_glossary.typesOfArgument(call.text, i);
        if (call.text == "tags" || (call.text == "if" && i > 0))
            types = expected;
        if (call.text == "if" && i == 2)
            types.merge(typesOf(operands[1]));
        visit(operands[i], types);
    }
    if (isSummary)
        m_around.rows.pop_back();
}

void ExpressionRenamer::visitBinary(const Syntax& syntax, const NameSet& expected) {
    const Syntax& left = syntax.operands[0];
    const Syntax& right = syntax.operands[1];
    const NameSet ofLeft = syntax.text == "??" ? expected : NameSet();
    NameSet ofRight = ofLeft;
    if (isAmong(syntax.text, {"==", "!=", "has", "??"}))
        ofRight.merge(typesOf(left));
    visit(left, ofLeft);
    visit(right, ofRight);
}

void ExpressionRenamer::enterRows(const Syntax& rows) {
    const Syntax& source = rows.form == Form::rows ? rows.operands[0] : rows;
    visit(source, {});
    m_around.rows.push_back({rowName(rows), tableOf(source)});
    if (rows.form == Form::rows && rows.operands.size() == 2)
        visit(rows.operands[1], {});
}

void ExpressionRenamer::rename(const Syntax& syntax, Namespace::Sort sort) {
    std::string name = m_way == Way::outward ? m_names.outside(sort, syntax.text) : m_names.inside(sort, syntax.text);
    // A declaration that is named like a keyword is an error, and does not take the keyword over.
    if (name != syntax.text && !expr::isKeyword(name) && !expr::isKeyword(syntax.text))
        m_edits.push_back({m_offset + syntax.token.begin, syntax.text.size(), std::move(name)});
}

std::string ExpressionRenamer::asWritten(const Syntax& syntax) const {
    return m_way == Way::outward ? syntax.text : m_names.inside(Namespace::value, syntax.text);
}

bool ExpressionRenamer::isHidden(const std::string& name) const {
    const auto hides = [&](const Surroundings::Row& row) {
        if (!row.name.empty() || !row.table)
            return row.name == name;
        return row.table->fields.contains(name) || (name != row.formula && row.table->columns.contains(name));
    };
    return std::any_of(m_around.rows.begin(), m_around.rows.end(), hides) ||
           (m_around.locals && m_around.locals->contains(name)) ||
           (m_around.assessment && m_around.summary && name != *m_around.summary &&
            m_around.assessment->summaries.contains(name));
}

// The table that the value is, or is a row of.
const Glossary::Table* ExpressionRenamer::tableOf(const Syntax& syntax) const {
    if (!syntax.operands.empty() &&
        (syntax.form == Form::rows || (syntax.form == Form::call && isAmong(syntax.text, {"best", "least", "first"}))))
        return tableOf(syntax.operands[0]);
    if (syntax.is(Form::name, "rows"))
        return m_around.assessment;
    if (syntax.form == Form::name)
        for (auto row = m_around.rows.rbegin(); row != m_around.rows.rend(); ++row)
            if (syntax.text == row->name || syntax.text == "it")
                return row->table;
    return m_glossary.table(m_names.outside(Namespace::assessment, syntax.text));
}

NameSet ExpressionRenamer::typesOf(const Syntax& syntax) const {
    const std::vector<Syntax>& operands = syntax.operands;
    if (syntax.is(Form::binary, "??") || (syntax.is(Form::call, "if_declared") && !operands.empty()))
        return typesOf(operands[0]);
    if (syntax.is(Form::call, "if") && operands.size() == 3) {
        NameSet types = typesOf(operands[1]);
        types.merge(typesOf(operands[2]));
        return types;
    }
    NameSet types = syntax.form == Form::quoted ? NameSet() : m_glossary.typesOf(syntax.text);
    if (syntax.form == Form::member && m_glossary.isMember({operands[0].text}, syntax.text))
        types.insert(operands[0].text);
    return types;
}

} // namespace nerve
