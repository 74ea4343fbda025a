// The constant values in a project: defaults, and the facts and parameters of kinds and scenarios.
#pragma once

#include "core/project/project.h"
#include "core/runtime/program.h"

namespace nerve::compile {

using Constant = std::array<expr::Cell, 3>;
inline constexpr Constant absentConstant{expr::absent, expr::absent, expr::absent};

struct Fact {
    std::uint32_t slot = 0;
    std::uint32_t row = 0; // for a field
    Constant value{};      // for a table its number of rows, as a number; its fields follow
};

// Reads JSON as values of the schema's types. Text is a constant expression, or the name of a member or an entity.
class FactReader {
public:
    // The entity with index i in `entities` has the id i.
    FactReader(const runtime::Schema& schema, Diagnostics& diagnostics, std::vector<std::string> entities = {})
        : m_schema(schema), m_diagnostics(diagnostics), m_entities(std::move(entities)) {}

    // Invalid after an error.
    expr::Type type(const std::string& name, const Place& place);
    // Absent after an error.
    Constant constant(const Json& json, expr::Type type, const Place& place);
    void facts(const Json& object, const Place& place, std::vector<Fact>& out);
    void parameters(const Json& object, const Project& project, const Place& place, std::vector<Fact>& out);

private:
    Constant evaluate(const std::string& text, expr::Type type, const Place& place);
    Constant list(const Json& json, expr::Type type, const Place& place);
    bool isObject(const Json& json, const Place& place);
    // `prefix` is a table's name and a dot, for a field.
    int findSlot(const std::string& prefix, const std::string& name, bool parameter, const Place& place);
    void rows(const Json& json, std::uint32_t slot, const Place& place, std::vector<Fact>& out);

    const runtime::Schema& m_schema;
    Diagnostics& m_diagnostics;
    std::vector<std::string> m_entities;
};

// A range guides sliders and sweeps, so a value outside it is only a warning.
void checkRange(const Parameter& parameter, const Constant& value, const Place& place, Diagnostics& diagnostics);

} // namespace nerve::compile
