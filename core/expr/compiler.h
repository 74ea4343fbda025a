// The inside of compile(): one pass that checks types and writes code. Its parts are in the compile_*.cpp files.
#pragma once

#include "core/expr/assembler.h"
#include "core/expr/compile.h"

#include <functional>

namespace nerve::expr {

// A table's or a row's cell holds its address.
struct Value {
    Type type;
    Address at = 0;

    bool valid() const { return type.kind != Type::invalid; }
};

// After the first error every function returns an invalid Value, and the code is thrown away.
class Compiler {
public:
    Compiler(const Scope& scope, const Context& context, Code& code)
        : m_scope(scope), m_context(context), m_rows(context.rows), m_out(code, context.parameterCells) {}

    Compiled compile(const Syntax& syntax, Type wanted);
    CompiledRows compileRows(const Syntax& syntax, Address at);
    // Of a part of an expression, which may be a table or a row. Invalid if it has a mistake.
    Type typeOf(const Syntax& syntax, Type hint) { return value(syntax, hint).type; }
    // What is compiled next stands inside a summary over those rows.
    void enterSummary(RowBinding row) { m_rows.push_back(std::move(row)); }

private:
    // compile.cpp
    Value fail(std::string message, Span span, int needs = -1);
    // The hint gives a type to `none` and to the members of enumerations; it is not enforced.
    Value value(const Syntax& syntax, Type hint = {});
    Value typed(const Syntax& syntax, Type wanted);
    Value convert(Value from, Type wanted, Span span);
    // A prop becomes its entity.
    Value plain(Value from);
    // Frees the scratch cells above the mark and computes into the first of them.
    Value result(std::uint32_t mark, Type type, Op op, Address a, Address b = 0);
    // The same for a value that is already computed.
    Value settle(std::uint32_t mark, Value from);
    // Whether the syntax has a type only through a hint.
    bool needsHint(const Syntax& syntax) const;

    // compile_names.cpp
    Value name(const Syntax& syntax, Type hint);
    std::optional<Value> lookUp(const Syntax& syntax);
    std::optional<Value> memberOfEnumeration(const Syntax& syntax, Type hint);
    // Fails if a summary names one of its assessment's columns as if there were one row.
    bool refusesBareColumn(const Syntax& syntax, const std::string& function);
    Value unknownName(const Syntax& syntax, Type hint);
    bool isDeclared(std::string_view text) const;
    Value member(const Syntax& syntax);
    Value summaryOf(const TableType& table, const Syntax& syntax);
    Value global(const Symbol& symbol, const Syntax& syntax);
    Value field(Address row, const Symbol& symbol, const Syntax& syntax);
    std::optional<Value> fieldOfRow(Value row, const Syntax& syntax, bool skipOwnColumn);
    bool usable(const Symbol& symbol, const Syntax& syntax);
    std::vector<std::string> fieldNames(std::uint32_t table) const;

    // compile_operators.cpp
    void branch(const Syntax& syntax, bool when, Label& target);
    void comparison(const Syntax& syntax, bool when, Label& target);
    void equality(const Syntax& syntax, bool when, Label& target);
    Value truth(const std::function<void(Label& whenFalse)>& test);
    Value operation(const Syntax& syntax, Type hint);
    Value arithmetic(const Syntax& syntax);
    Value orElse(const Syntax& syntax, Type hint);
    Value conditional(const Syntax& syntax, Type hint);
    Value secondAlternative(const Syntax& syntax, Value first, Label& done);

    // compile_calls.cpp
    Value call(const Syntax& syntax, Type hint);
    bool takes(const Syntax& call, std::size_t least, std::size_t most, std::string_view usage);
    Value fixedFunction(const Syntax& syntax, Op op, Type argument, std::size_t count, std::string_view usage);
    Value foldNumbers(const Syntax& syntax, std::uint32_t mark, Value first);
    Value meanOfNumbers(const Syntax& syntax, Value first);
    Value summaryOrFold(const Syntax& syntax);
    Value clamp(const Syntax& syntax);
    Value makeVector(const Syntax& syntax);
    Value draw(const Syntax& syntax);
    Value claimed(const Syntax& syntax);
    Value reshapeVector(const Syntax& syntax);
    Value cross(const Syntax& syntax);
    Value makeTags(const Syntax& syntax, Type hint);
    Value query(const Syntax& syntax, std::uint32_t index);

    // compile_summaries.cpp
    Value table(const Syntax& rows);
    void filter(const Syntax& rows, const RowBinding& row, Label& rejected);
    // `body` may jump to the `next` row.
    void forEachRow(const Syntax& rows, Value source, const std::function<void(Address row, Label& next)>& body);
    Value summary(const Syntax& call, Value source);
    Value accumulate(const Syntax& call, Value source);
    Value pick(const Syntax& call, Value source);
    Value search(const Syntax& call, Value source);

    const Scope& m_scope;
    const Context& m_context;
    std::vector<RowBinding> m_rows;
    Assembler m_out;
    std::optional<Error> m_error;
    int m_openSummaries = 0;
    bool m_usesPrevious = false;
};

} // namespace nerve::expr
