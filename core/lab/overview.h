// The names that a test's expressions can use: the truth about every entity, and what each believes.
// Only those that the expressions mention get cells, so a test pays for what it reads.
#pragma once

#include "core/expr/names_used.h"
#include "core/sim/stage.h"

namespace nerve::lab {

// What only the sandbox knows of an entity. They follow its id at the start of a row, in this order.
enum EntityCell : std::uint32_t {
    idCell,
    presentCell,
    isItemCell,
    kindCell,
    targetCell,
    attackingCell,
    movedCell,
    startCell,
    fixedEntityCells = startCell + 3
};
// Events and claims share one table, as only the last in a space can grow.
enum EventCell : std::uint32_t {
    isClaimCell,
    eventKindCell,
    actorCell,
    eventTargetCell,
    amountCell,
    callCell,
    weaponCell,
    jobCell,
    claimNameCell,
    claimAtCell,
    eventCells = claimAtCell + 3
};
// Space::world holds the machine's own cells and then the table of events, Space::agent the table of entities, and
// Space::team the address of each actor's row and then the measures.
inline constexpr std::uint32_t eventsCell = expr::worldCellCount;

// An expression in the entity's own scope, and the cell of a row that gets its value.
struct Reading {
    std::string expression;
    expr::Type type;
    std::uint32_t cell = 0;
};

// A copy of one of the entity's tables, inside its row. The first cell of each of its rows is spare.
struct TableCopy {
    std::string name;
    runtime::TablePlace place;
    std::vector<Reading> columns;
    std::uint32_t owner = expr::propsTable; // the view whose `rows` it is, if it is of places
};

struct Overview {
    expr::Scope scope;
    std::uint32_t stride = fixedEntityCells;
    std::vector<Reading> readings;
    std::vector<TableCopy> tables;
    std::map<std::string, std::uint32_t, std::less<>> actions; // the cell of each that says whether it is being done
    std::map<std::string, std::uint32_t, std::less<>> nodes;   // the same for running
    std::vector<std::string> weapons;                          // the members of `weapons.name`
};

// The project has its presets applied. None if a row would be too long.
std::optional<Overview> layOutOverview(const Project& project, const runtime::Program& program, const sim::Stage& stage,
                                       const expr::NamesUsed& used);

} // namespace nerve::lab
