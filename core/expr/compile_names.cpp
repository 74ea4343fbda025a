// Finds what a name means: a keyword, a row or its field (the innermost first), a summary, or a name of the scope.
#include "core/base/text.h"
#include "core/expr/compiler.h"

namespace nerve::expr {
namespace {

using Form = Syntax::Form;

template <class Map>
const typename Map::mapped_type* find(const Map& map, std::string_view name) {
    const auto found = map.find(name);
    return found == map.end() ? nullptr : &found->second;
}

template <class Map>
void addKeys(std::vector<std::string>& names, const Map& map) {
    for (const auto& entry : map)
        names.push_back(entry.first);
}

bool isEnumerated(Type type) {
    return type.kind == Type::enumeration || type.kind == Type::tags;
}

} // namespace

Value Compiler::name(const Syntax& syntax, Type hint) {
    if (syntax.is(Form::name, "none")) {
        const bool hinted = hint.kind != Type::invalid && hint.kind != Type::table;
        return {hinted ? hint : Type{Type::number}, Assembler::nothing()};
    }
    // Where a member is expected it wins, so that adding an attribute cannot change what `status == assumed` means.
    if (const auto found = memberOfEnumeration(syntax, hint))
        return *found;
    if (syntax.form == Form::name)
        if (const auto found = lookUp(syntax))
            return *found;
    return unknownName(syntax, hint);
}

std::optional<Value> Compiler::lookUp(const Syntax& syntax) {
    const std::string& text = syntax.text;
    if (text == "true" || text == "false")
        return Value{{Type::boolean}, m_out.number(text == "true" ? 1 : 0)};
    if (text == "previous" && m_context.previous) {
        m_usesPrevious = true;
        return m_context.rows.empty() ? global(*m_context.previous, syntax)
                                      : field(currentRow, *m_context.previous, syntax);
    }
    for (auto row = m_rows.rbegin(); row != m_rows.rend(); ++row) {
        const Value whole{{Type::row, row->table}, row->at};
        if (text == row->name || text == "it")
            return whole;
        if (row->name.empty())
            if (const auto found = fieldOfRow(whole, syntax, row->at == currentRow && text == m_context.formula))
                return found;
    }
    if (m_context.assessment) {
        const TableType& own = m_scope.tables[*m_context.assessment];
        if (text == "rows" && own.stride > 0)
            return Value{{Type::table, *m_context.assessment}, m_out.word(m_scope.names.at(own.name).at)};
        if (const Symbol* summary = find(own.summaries, text);
            summary && m_context.rows.empty() && text != m_context.formula)
            return global(*summary, syntax);
    }
    if (const Symbol* symbol = m_context.locals ? find(*m_context.locals, text) : nullptr)
        return global(*symbol, syntax);
    if (const Symbol* symbol = find(m_scope.names, text))
        return global(*symbol, syntax);
    return std::nullopt;
}

bool Compiler::isDeclared(std::string_view text) const {
    if (isKeyword(text))
        return text != "none";
    for (const RowBinding& row : m_rows) {
        const TableType& table = m_scope.tables[row.table];
        const bool isItself = row.at == currentRow && text == m_context.formula;
        if (row.name.empty() ? (!isItself && find(table.fields, text)) || find(m_scope.tables[table.base].fields, text)
                             : row.name == text)
            return true;
    }
    return find(m_scope.names, text) || (m_context.locals && find(*m_context.locals, text)) ||
           (m_context.assessment && text != m_context.formula &&
            find(m_scope.tables[*m_context.assessment].summaries, text));
}

std::optional<Value> Compiler::memberOfEnumeration(const Syntax& syntax, Type hint) {
    if (!isEnumerated(hint))
        return std::nullopt;
    const std::vector<std::string>& members = m_scope.enumerations[hint.id].members;
    const auto found = std::find(members.begin(), members.end(), syntax.text);
    if (found == members.end())
        return std::nullopt;
    const auto index = static_cast<unsigned>(found - members.begin());
    return Value{hint, hint.kind == Type::tags ? m_out.word(std::uint64_t{1} << index) : m_out.number(index)};
}

bool Compiler::refusesBareColumn(const Syntax& syntax, const std::string& function) {
    if (syntax.form != Form::name || !m_context.assessment || !m_context.rows.empty() ||
        !find(m_scope.tables[*m_context.assessment].fields, syntax.text))
        return false;
    fail(quote(syntax.text) + " is a column; a summary goes through 'rows', as in " + function + "(rows, " +
             syntax.text + ")",
         syntax.token);
    return true;
}

Value Compiler::unknownName(const Syntax& syntax, Type hint) {
    const std::string& text = syntax.text;
    if (isEnumerated(hint)) {
        const EnumerationType& enumeration = m_scope.enumerations[hint.id];
        return fail(noSuch(enumeration.name, text, enumeration.members), syntax.token);
    }
    if (syntax.form == Form::quoted)
        return fail("quotes name a member of an enumeration, and none is expected here", syntax.token);
    if (text == "previous" && m_context.assessment)
        return fail("places are assessed afresh at each search, so there is no 'previous'", syntax.token);
    if (text == "previous" || text == "rows")
        return fail(quote(text) + " belongs in the formulas of an assessment", syntax.token);
    if (text == "it")
        return fail("'it' is the current row, and there is none here", syntax.token);
    if (m_context.assessment && text == m_context.formula)
        return fail(quote(text) + " cannot use itself; 'previous' is its value at the last tick", syntax.token);
    if (m_context.assessment && find(m_scope.tables[*m_context.assessment].summaries, text))
        return fail(quote(text) + " is a summary, which is computed after the rows", syntax.token);
    if (refusesBareColumn(syntax, "max"))
        return {};

    std::vector<std::string> known{"true", "false", "none"};
    for (const RowBinding& row : m_rows) {
        const std::vector<std::string> fields = fieldNames(row.table);
        if (row.name.empty())
            known.insert(known.end(), fields.begin(), fields.end());
        else if (std::find(fields.begin(), fields.end(), text) != fields.end())
            return fail(quote(text) + " is a field of the row; write " + row.name + "." + text, syntax.token);
        else
            known.push_back(row.name);
    }
    for (const TableType& table : m_scope.tables)
        if (find(table.summaries, text))
            return fail("unknown name " + quote(text) + "; did you mean '" + table.name + "." + text + "'?",
                        syntax.token);
    if (m_context.locals)
        addKeys(known, *m_context.locals);
    addKeys(known, m_scope.names);
    return fail("unknown name " + quote(text) + suggest(text, known), syntax.token);
}

bool Compiler::usable(const Symbol& symbol, const Syntax& syntax) {
    if (!symbol.barred.empty())
        fail(quote(syntax.text) + " " + symbol.barred, syntax.token);
    else if (symbol.type.kind == Type::invalid)
        fail(quote(syntax.text) + " cannot be used until its own error is mended", syntax.token, symbol.pending);
    return !m_error;
}

Value Compiler::global(const Symbol& symbol, const Syntax& syntax) {
    if (!usable(symbol, syntax))
        return {};
    return {symbol.type, symbol.type.kind == Type::table ? m_out.word(symbol.at) : symbol.at};
}

Value Compiler::field(Address row, const Symbol& symbol, const Syntax& syntax) {
    if (!usable(symbol, syntax))
        return {};
    const Address to = m_out.scratch(symbol.type.width());
    for (std::uint32_t i = 0; i < symbol.type.width(); ++i)
        m_out.emit(symbol.type.kind == Type::table ? Op::locate : Op::field, advance(to, i), row, symbol.at + i);
    return {symbol.type, to};
}

std::optional<Value> Compiler::fieldOfRow(Value row, const Syntax& syntax, bool skipOwnColumn) {
    const TableType& view = m_scope.tables[row.type.id];
    const TableType& base = m_scope.tables[view.base];
    const Symbol* symbol = skipOwnColumn ? nullptr : find(view.fields, syntax.text);
    if (symbol || (symbol = find(base.fields, syntax.text)))
        return field(row.at, *symbol, syntax);
    // `threat` beside a row is that row as the assessment sees it, so that `threat.danger` is its column.
    if (const std::uint32_t* assessment = find(base.assessments, syntax.text))
        if (usable(m_scope.names.at(syntax.text), syntax))
            return Value{{Type::row, *assessment}, row.at};
    return std::nullopt;
}

std::vector<std::string> Compiler::fieldNames(std::uint32_t table) const {
    std::vector<std::string> names;
    const std::uint32_t base = m_scope.tables[table].base;
    addKeys(names, m_scope.tables[table].fields);
    if (base != table)
        addKeys(names, m_scope.tables[base].fields);
    return names;
}

Value Compiler::member(const Syntax& syntax) {
    const Syntax& owner = syntax.operands[0];
    if (owner.is(Form::name, "self")) {
        if (const Symbol* symbol = find(m_scope.names, syntax.text))
            return global(*symbol, syntax);
        std::vector<std::string> known;
        addKeys(known, m_scope.names);
        return fail("an agent has no " + quote(syntax.text) + suggest(syntax.text, known), syntax.token);
    }
    if (owner.form == Form::name && !isDeclared(owner.text))
        if (const int index = indexOfNamed(m_scope.enumerations, owner.text); index >= 0)
            return name({Form::quoted, syntax.text, 0, {}, syntax.span, syntax.token},
                        {Type::enumeration, static_cast<std::uint32_t>(index)});

    // An event's argument.
    if (const Symbol* symbol = owner.form == Form::name ? find(m_scope.names, owner.text + "." + syntax.text) : nullptr)
        return global(*symbol, syntax);

    Value from = value(owner);
    if (from.type.kind == Type::table)
        return summaryOf(m_scope.tables[from.type.id], syntax);
    if (from.type.kind == Type::vector) {
        if (syntax.text != "x" && syntax.text != "y" && syntax.text != "z")
            return fail("a vector has only x, y and z", syntax.token);
        return {{Type::number}, advance(from.at, static_cast<std::uint32_t>(syntax.text[0] - 'x'))};
    }
    // An agent knows of another only through its prop.
    if (from.type.kind == Type::entity && !m_scope.tables.empty()) {
        const Address row = m_out.scratch(1);
        m_out.emit(Op::findProp, row, from.at, m_out.word(m_scope.names.at("props").at),
                   m_scope.tables[propsTable].stride);
        from = {{Type::row, propsTable}, row};
    }
    if (from.type.kind != Type::row)
        return fail("this is " + m_scope.describe(from.type) + ", which has no fields", owner.span);
    if (const auto found = fieldOfRow(from, syntax, false))
        return *found;
    if (const TableType& view = m_scope.tables[from.type.id]; owner.is(Form::name, view.name))
        if (find(view.summaries, syntax.text))
            return summaryOf(view, syntax);
    return fail(noSuch("field", syntax.text, fieldNames(from.type.id)), syntax.token);
}

Value Compiler::summaryOf(const TableType& table, const Syntax& syntax) {
    if (const Symbol* symbol = find(table.summaries, syntax.text)) {
        if (!m_context.rows.empty() && m_context.assessment && &m_scope.tables[*m_context.assessment] == &table)
            return fail(quote(syntax.text) + " is a summary, which is computed after the rows", syntax.token);
        return global(*symbol, syntax);
    }
    if (table.stride > 0 && (find(table.fields, syntax.text) || find(m_scope.tables[table.base].fields, syntax.text)))
        return fail(quote(syntax.text) + " has a value in each row; summarise it, as in max(" + table.name + ", " +
                        syntax.text + ")",
                    syntax.token);
    std::vector<std::string> known;
    addKeys(known, table.summaries);
    return fail(noSuch("summary", syntax.text, known), syntax.token);
}

} // namespace nerve::expr
