// A compiled project: immutable, and shared by every agent and world that runs it.
#pragma once

#include "core/expr/compile.h"
#include "core/runtime/layout.h"
#include "core/runtime/node.h"

#include <algorithm>
#include <array>

namespace nerve::runtime {

inline constexpr std::uint32_t nowhere = ~std::uint32_t{0};

// Something that the host can set: an attribute, a table, a field of a table ("weapons.ammo") or a parameter.
struct Slot {
    enum class Form : std::uint8_t { attribute, table, field, parameter };

    std::string name;
    Form form = Form::attribute;
    expr::Type type;
    std::uint32_t table = nowhere;    // of a table or a field
    std::uint32_t cell = 0;           // in the agent's block; for a field, in its row
    std::uint32_t propCell = nowhere; // the same in a prop, unless it is private
};

struct CellRun {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t count;
};

inline void copyRuns(const std::vector<CellRun>& runs, const expr::Cell* from, expr::Cell* to) {
    for (const CellRun& run : runs)
        std::copy_n(from + run.from, run.count, to + run.to);
}

struct Table {
    std::string name;
    std::uint32_t capacity = 0;
    std::vector<expr::Cell> newRow;   // the declared fields with their defaults
    std::uint32_t propCell = nowhere; // where a prop holds its copy
    std::uint32_t propStride = 0;
    std::vector<CellRun> perceived; // from a row to a row of that copy
};

// What the vocabulary, the teams and the parameters come to. It is the same for every kind.
struct Schema {
    expr::Scope scope; // only the enumerations and queries
    std::vector<Slot> factSlots;
    std::vector<Table> tables;
    std::vector<expr::Signature> actions;
    std::vector<std::array<expr::Cell, 3>> standIns; // by query
    std::vector<expr::Cell> newAgent;                // the cells that every kind has, with their defaults
    std::vector<expr::Cell> newProp;
    std::vector<CellRun> perceived; // from an agent's block to a prop
    std::vector<bool> enmity;       // by pair of teams
    bool tileDistance = false;
};

// Where a table lies in an agent's block.
struct TablePlace {
    std::uint32_t cell = 0;
    std::uint32_t stride = 0;
    std::uint32_t capacity = 0;

    std::uint32_t row(std::uint32_t index) const { return cell + 1 + index * stride; }
};

struct Formula {
    expr::Expression expression;
    std::uint32_t cell = 0; // in the row, or for a summary in the agent's block
    std::uint32_t width = 1;
};

// Its columns are extra cells at the end of the rows that it is over, so its memory moves and ends with them.
struct Assessment {
    TablePlace table; // a stride of 0 if it has summaries only
    expr::Expression filter;
    std::uint32_t memberCell = 0; // true in the rows that passed the filter
    std::vector<Formula> columns; // in an order in which each finds what it needs
    std::vector<Formula> summaries;
};

struct Senses {
    struct Cone {
        expr::Expression range;
        expr::Expression halfAngle;
    };

    std::vector<Cone> cones;
    expr::Expression forgetOrphaned;
    expr::Expression forgetAssumed;
};

// A node's setting after compilation. What `index` means follows from the SettingKind of its descriptor.
struct NodeSetting {
    expr::Expression expression;
    std::uint32_t index = 0; // an option, an action, or the first of Brain::arguments or Brain::rows
    bool given = false;
};

struct NodeSource {
    std::string graph;
    std::string id;
};

struct RowsSetting {
    expr::Rows rows;
    std::uint32_t cell = 0; // of the agent: the address of the current row
    bool overProps = false;
};

// A brain with the memory layout of the agents that have it.
struct Brain {
    expr::Code code;
    std::vector<Node> nodes; // the children of each lie side by side
    std::vector<NodeSetting> settings;
    std::vector<std::uint32_t> roots;
    std::vector<expr::Expression> arguments;
    std::vector<RowsSetting> rows;
    std::vector<Assessment> assessments;
    std::uint32_t salience = nowhere; // the assessment that scores props
    Senses senses;
    TablePlace props; // with room for one more than its capacity, in which a newcomer is scored
    std::vector<TablePlace> tables;
    std::uint32_t cellCount = 0;

    std::vector<NodeSource> sources; // by node
    expr::Scope scope;               // for expressions that are compiled later
};

struct Kind {
    std::string name;
    std::uint32_t brain = 0;
    std::vector<expr::Cell> newAgent; // up to the end of its own tables
};

struct Program {
    Schema schema;
    std::vector<Brain> brains;
    std::vector<Kind> kinds;
};

} // namespace nerve::runtime
