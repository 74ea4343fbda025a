#include "core/includes/expression_walk.h"

#include "core/expr/lexer.h"

#include <algorithm>
#include <utility>

namespace nerve {
namespace {

using Form = expr::Syntax::Form;
using Sees = Surroundings::Sees;
using Table = Glossary::Table;
using Value = Glossary::Value;

// Keeps a long chain of formulas from filling the stack.
constexpr int deepestInference = 12;

bool isAmong(const std::string& text, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), text) != names.end();
}

Glossary::Entry builtIn(const std::string& name, Value value = {}) {
    return {{Referent::builtIn, name}, std::move(value)};
}

Glossary::Entry unknown(const std::string& name) {
    return {{Referent::unknown, name}};
}

const Glossary::Entry* summaryOf(const Table& table, std::string_view name) {
    const auto found = table.summaries.find(name);
    return found == table.summaries.end() ? nullptr : &found->second;
}

} // namespace

Surroundings Surroundings::ofFormula(const Table* assessment, const std::string& formula, bool isSummary) {
    Surroundings around{.assessment = assessment, .formula = formula, .isSummary = isSummary};
    if (!isSummary && assessment)
        around.rows = {{assessment->rowName, assessment, formula}, {{}, assessment, formula}};
    return around;
}

ExpressionWalk::ExpressionWalk(const Glossary& glossary, std::size_t file, Way way, Surroundings around, int depth)
    : m_glossary(glossary), m_names(glossary.namespaceOf(file)), m_way(way), m_around(std::move(around)),
      m_depth(depth) {}

Value ExpressionWalk::expression(std::string_view text, const std::string& expected) {
    const expr::Parsed parsed = expr::parse(text);
    return parsed.error ? Value() : visit(parsed.syntax, expected);
}

// A row's field cannot be written, so it does not hide the variable.
Value ExpressionWalk::target(std::string_view text) {
    const std::size_t before = m_found.size();
    std::vector<Surroundings::Row> rows = std::exchange(m_around.rows, {});
    Value value = expression(text);
    m_around.rows = std::move(rows);
    if (m_found.size() > before)
        m_found.back().use = Use::writes;
    return value;
}

void ExpressionWalk::assignments(std::string_view text) {
    if (text.size() > expr::maxExpressionLength)
        return;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        end = expr::findUnquoted(text, begin, ';');
        const std::size_t equals = expr::findUnquoted(text.substr(0, end), begin, '=');
        if (equals == end || equals == begin)
            continue;
        const bool compound = std::string_view("+-*/").find(text[equals - 1]) != std::string_view::npos;
        m_offset = begin;
        const Value written = target(text.substr(begin, equals - (compound ? 1 : 0) - begin));
        m_offset = equals + 1;
        expression(text.substr(m_offset, end - m_offset), written.type);
    }
}

Surroundings::Row ExpressionWalk::rows(std::string_view text) {
    const expr::Parsed parsed = expr::parse(text);
    if (parsed.error)
        return {};
    enterRows(parsed.syntax, visitSource(parsed.syntax));
    return m_around.rows.back();
}

std::vector<ExpressionWalk::Found> ExpressionWalk::takeFound() {
    std::sort(m_found.begin(), m_found.end(), [](const Found& a, const Found& b) { return a.begin < b.begin; });
    return std::move(m_found);
}

Value ExpressionWalk::visit(const Syntax& syntax, const std::string& expected) {
    const std::vector<Syntax>& operands = syntax.operands;
    switch (syntax.form) {
    case Form::name:
    case Form::quoted:
        return visitName(syntax, expected);
    case Form::member:
        return visitMember(syntax);
    case Form::call:
        return visitCall(syntax, expected);
    case Form::binary: {
        if (syntax.text == "==" || syntax.text == "!=") {
            visitAlternatives(operands[0], operands[1], {});
            return {};
        }
        const bool isFallback = syntax.text == "??";
        const Value left = visit(operands[0], isFallback ? expected : std::string());
        const std::string& hint = left.type.empty() && isFallback ? expected : left.type;
        const Value right = visit(operands[1], isFallback || syntax.text == "has" ? hint : std::string());
        if (isFallback)
            return left.type.empty() && !left.table ? right : left;
        return {left.type == "vector" || right.type == "vector" ? "vector" : ""};
    }
    case Form::unary:
        return {visit(operands[0]).type};
    case Form::rows:
        enterRows(syntax, visitSource(syntax));
        m_around.rows.pop_back();
        return {};
    case Form::number:
        break;
    }
    return {};
}

Value ExpressionWalk::visitName(const Syntax& name, const std::string& expected) {
    if (name.form == Form::name && isAmong(name.text, {"none", "true", "false"}))
        return {};
    if (const Entry* member = memberOf(expected, name.text))
        return note(name, *member, true);
    if (const std::optional<Entry> found = name.form == Form::name ? lookUp(name.text) : std::nullopt)
        return note(name, *found);
    // The type may be unknown because of a mistake elsewhere.
    const Entry* member = expected.empty() ? m_glossary.onlyMember(name.text) : nullptr;
    if (member)
        return note(name, *member, true);
    return note(name, expected == "Happening" ? builtIn(name.text) : unknown(name.text),
                m_glossary.enumeration(expected) != nullptr);
}

Value ExpressionWalk::visitMember(const Syntax& member) {
    const Syntax& owner = member.operands[0];
    if (owner.is(Form::name, "self")) {
        const Entry* own = m_glossary.agent().field(m_names.outside(Namespace::value, member.text));
        return note(member, own ? *own : unknown(member.text));
    }
    if (owner.form == Form::name && m_glossary.enumeration(owner.text) && !lookUp(owner.text)) {
        note(owner, {{"enumeration", owner.text}});
        const Entry* found = memberOf(owner.text, member.text);
        return note(member, found ? *found : unknown(member.text));
    }
    const Value from = visit(owner);
    if (from.type == "vector")
        return note(member, builtIn(member.text));
    const Entry* summary = from.table ? summaryOf(*from.table, asWritten(member.text)) : nullptr;
    if (summary && !from.isRow)
        return note(member, resolved(*summary));
    if (from.table && !from.isRow && member.text == "rows")
        return note(member, builtIn(member.text, from));
    if (const std::optional<Entry> field = from.table ? fieldOf(*from.table, member.text, {}) : std::nullopt)
        return note(member, *field);
    if (summary)
        return note(member, resolved(*summary));
    // An agent knows an entity by its prop, and a test knows all about it.
    const Table& entity = m_around.sees == Sees::overview ? m_glossary.truth() : m_glossary.props();
    const bool mayBeEntity = !from.table || &from.table->root() == &m_glossary.props();
    const std::optional<Entry> field = mayBeEntity ? fieldOf(entity, member.text, {}) : std::nullopt;
    return note(member, field ? *field : unknown(member.text));
}

Value ExpressionWalk::visitCall(const Syntax& call, const std::string& expected) {
    const std::vector<Syntax>& operands = call.operands;
    if (!operands.empty() &&
        isAmong(call.text, {"count", "any", "all", "sum", "best", "least", "first", "min", "max", "mean"}))
        return visitSummary(call);
    if (call.text == "if" && operands.size() == 3) {
        visit(operands[0]);
        return visitAlternatives(operands[1], operands[2], expected);
    }
    if (call.text == "if_declared" && operands.size() == 1)
        return visit(operands[0], expected);
    const Entry* query = m_glossary.queries().field(call.text);
    const Table* parameters = m_glossary.table({"query", call.text, "parameter"});
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if (call.text == "claimed" && i == 0) {
            const bool isOptional = operands[0].is(Form::call, "if_declared") && operands[0].operands.size() == 1;
            const Syntax& claim = isOptional ? operands[0].operands[0] : operands[0];
            if (claim.form == Form::name || claim.form == Form::quoted)
                note(claim, {{"claim", claim.text}}, true);
        } else {
            const bool isTyped = parameters && i < parameters->types.size();
            visit(operands[i], call.text == "tags" ? expected : isTyped ? parameters->types[i] : std::string());
        }
    }
    const bool givesVector = isAmong(call.text, {"vec", "cross", "normalize", "flat"});
    return note(call, query ? *query : builtIn(call.text, {givesVector ? "vector" : ""}));
}

// Without a table, min, max and mean are of their arguments.
Value ExpressionWalk::visitSummary(const Syntax& call) {
    const Value source = visitSource(call.operands[0]);
    const bool hasRows = source.table || call.operands[0].form == Form::rows;
    if (hasRows)
        enterRows(call.operands[0], source);
    for (std::size_t i = 1; i < call.operands.size(); ++i)
        visit(call.operands[i]);
    if (hasRows)
        m_around.rows.pop_back();
    return isAmong(call.text, {"best", "least", "first"}) ? Value{{}, source.table, true} : Value();
}

// The one that can tell its type goes first.
Value ExpressionWalk::visitAlternatives(const Syntax& a, const Syntax& b, const std::string& expected) {
    const bool swapped = needsHint(a) && !needsHint(b);
    const Value first = visit(swapped ? b : a, expected);
    const Value second = visit(swapped ? a : b, first.type.empty() ? expected : first.type);
    return first.type.empty() && !first.table ? second : first;
}

Value ExpressionWalk::visitSource(const Syntax& rows) {
    return visit(rows.form == Form::rows ? rows.operands[0] : rows);
}

void ExpressionWalk::enterRows(const Syntax& rows, const Value& source) {
    m_around.rows.push_back({rows.form == Form::rows ? rows.text : std::string(), source.table});
    if (rows.form == Form::rows && rows.operands.size() == 2)
        visit(rows.operands[1]);
}

std::optional<Glossary::Entry> ExpressionWalk::lookUp(const std::string& text) const {
    const std::string name = asWritten(text);
    const Table* assessment = m_around.assessment;
    if (name == "self")
        return builtIn(name, {"entity"});
    if (assessment && name == "previous") {
        const Entry* own =
            m_around.isSummary ? summaryOf(*assessment, m_around.formula) : assessment->field(m_around.formula);
        return builtIn(name, own ? resolved(*own).value : Value());
    }
    for (auto row = m_around.rows.rbegin(); row != m_around.rows.rend(); ++row) {
        if (name == row->name || name == "it")
            return Entry{{row->isJob && name != "it" ? "job" : Referent::builtIn, name}, {{}, row->table, true}};
        if (row->name.empty() && row->table)
            if (std::optional<Entry> field = fieldOf(*row->table, text, row->formula))
                return field;
    }
    if (assessment && name == "rows")
        return builtIn(name, {{}, assessment});
    if (assessment && assessment->isOfPlaces && name == "focus")
        return builtIn(name, {"vector"});
    if (const Entry* summary = assessment && m_around.isSummary ? summaryOf(*assessment, name) : nullptr;
        summary && name != m_around.formula)
        return resolved(*summary);
    const Entry* found = m_around.sees == Sees::overview ? m_glossary.overview().field(name) : nullptr;
    if (!found && m_around.locals)
        found = m_around.locals->field(name);
    if (!found && m_around.sees == Sees::agent)
        found = m_glossary.agent().field(m_names.outside(Namespace::value, text));
    return found ? std::optional(*found) : std::nullopt;
}

std::optional<Glossary::Entry> ExpressionWalk::fieldOf(const Table& table, const std::string& text,
                                                       std::string_view skipped) const {
    const bool isTruth = &table == &m_glossary.truth();
    if (const Entry* field = table.field(isTruth ? m_names.outside(Namespace::value, text) : asWritten(text), skipped))
        return resolved(*field);
    // Beside a row, an assessment is that row with its columns.
    const Referent assessment{"assessment", m_names.outside(Namespace::assessment, text)};
    const Table* view = m_glossary.table(assessment);
    if (view && &view->root() == &table.root() && (!view->isOfPlaces || view == &table))
        return Entry{assessment, {{}, view, true}};
    return std::nullopt;
}

const Glossary::Entry* ExpressionWalk::memberOf(const std::string& enumeration, const std::string& text) const {
    const Table* members = enumeration.empty() ? nullptr : m_glossary.enumeration(enumeration);
    if (!members)
        return nullptr;
    return members->field(enumeration == "Kind" ? m_names.outside(Namespace::kind, text) : asWritten(text));
}

Glossary::Entry ExpressionWalk::resolved(const Entry& entry) const {
    if (entry.referent.section != "assessment" || entry.referent.part.empty())
        return entry;
    if (!entry.inferred && m_depth < deepestInference) {
        const Table* owner = entry.value.table;
        // First, so that a formula which needs itself ends here.
        entry.inferred = Value();
        entry.inferred =
            ExpressionWalk(m_glossary, owner->file, Way::outward,
                           Surroundings::ofFormula(owner, entry.referent.partId, entry.referent.part == "summary"),
                           m_depth + 1)
                .expression(entry.formula);
    }
    return {entry.referent, entry.inferred.value_or(Value())};
}

bool ExpressionWalk::needsHint(const Syntax& syntax) const {
    if (syntax.is(Form::call, "if_declared"))
        return syntax.operands.size() == 1 && needsHint(syntax.operands[0]);
    if (syntax.is(Form::call, "if"))
        return syntax.operands.size() == 3 && needsHint(syntax.operands[1]) && needsHint(syntax.operands[2]);
    return syntax.form == Form::quoted || syntax.is(Form::call, "tags") ||
           (syntax.form == Form::name && !lookUp(syntax.text));
}

std::string ExpressionWalk::asWritten(const std::string& text) const {
    return m_way == Way::outward ? text : m_names.inside(Namespace::value, text);
}

Value ExpressionWalk::note(const Syntax& syntax, const Entry& entry, bool isMember) {
    m_found.push_back(
        {entry.referent, m_offset + syntax.token.begin, syntax.token.end - syntax.token.begin, Use::reads, isMember});
    return entry.value;
}

} // namespace nerve
