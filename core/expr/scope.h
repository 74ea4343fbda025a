// The types of the expression language, and the names that an expression may use.
#pragma once

#include "core/expr/cell.h"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nerve::expr {

struct Type {
    enum Kind : std::uint8_t { invalid, boolean, number, enumeration, tags, vector, entity, table, row };

    Kind kind = invalid;
    std::uint32_t id = 0; // which enumeration (also for tags), or which table (also for a row)

    std::uint32_t width() const { return kind == vector ? 3 : 1; }
    bool operator==(const Type&) const = default;
};

// One bit of a tag set stays clear, so that a full set is not mistaken for an absent one.
inline constexpr std::size_t maxTags = 63;

struct EnumerationType {
    std::string name;
    std::vector<std::string> members;
};

struct Symbol {
    Type type;
    // An Address; for a field, its cell counted from the start of the row.
    std::uint32_t at = 0;
    // While the type of a formula is not known, the number by which Error::needs asks for it.
    int pending = -1;
    // Why the name cannot be used here, if it cannot.
    std::string barred;
    bool writable = false; // a variable
};

using Symbols = std::map<std::string, Symbol, std::less<>>;

// A table in memory is a cell with the number of rows, followed by the rows.
struct TableType {
    struct Requirement {
        enum Test : std::uint8_t { is, isNot, hasTags };

        std::uint32_t field;
        double value;
        Test test = is;
    };

    std::string name;
    std::uint32_t stride = 0;
    // The table whose rows and fields these are. A view, such as `hostiles`, refers to another and picks some rows.
    std::uint32_t base = 0;
    std::vector<Requirement> requirements;
    Symbols fields; // besides the base's
    // The assessments over a base table, by name, as the views that hold their columns.
    std::map<std::string, std::uint32_t, std::less<>> assessments;
    Symbols summaries; // of an assessment
};

// The table of props, where there is one. Cell 0 of its rows is the entity.
inline constexpr std::uint32_t propsTable = 0;

struct Argument {
    std::string name;
    Type type;
    std::optional<std::array<Cell, 3>> initial; // for a call that leaves it out
};

// Of a query, an action or an event.
struct Signature {
    std::string name;
    std::vector<Argument> parameters;
    Type result;
    std::vector<Argument> outputs; // of an action; of a query of places, their fields
    // No expression can call a query that is either of these.
    bool isSlow = false;
    bool givesPlaces = false;

    // Of the packed parameters.
    std::uint32_t width() const {
        std::uint32_t cells = 0;
        for (const Argument& parameter : parameters)
            cells += parameter.type.width();
        return cells;
    }
};

struct Scope {
    std::vector<EnumerationType> enumerations;
    std::vector<TableType> tables;
    std::vector<Signature> queries;
    Symbols names;
    std::optional<std::uint32_t> claimEnumeration;
    bool yIsUp = false;

    // "a number", "a Weapon" and so on, for messages.
    std::string describe(Type type) const;
};

} // namespace nerve::expr
