// Decides where an agent's tables lie, and lists the names that its expressions can use.
#include "core/base/text.h"
#include "core/compile/brain_builder.h"
#include "core/compile/built_ins.h"

namespace nerve::compile {
namespace {

using namespace runtime;
using expr::Space;
using expr::Type;

// After the props and their three views, each table of the vocabulary has two types: the agent's own, and a prop's
// copy.
constexpr std::uint32_t firstOwnTable = std::size(propTableNames);

std::uint32_t ownType(std::uint32_t table) {
    return firstOwnTable + 2 * table;
}

std::uint32_t copyType(std::uint32_t table) {
    return ownType(table) + 1;
}

expr::Symbol perceived(const Slot& slot, Type type) {
    if (slot.propCell == nowhere)
        return {.barred = "is private, so it cannot be known of another; for the agent's own, start from 'self'"};
    return {type, slot.propCell};
}

void addSlot(expr::Scope& scope, const runtime::Brain& brain, const Slot& slot) {
    expr::Symbols& propFields = scope.tables[expr::propsTable].fields;
    if (slot.form == Slot::Form::field) {
        const std::string name = slot.name.substr(slot.name.find('.') + 1);
        scope.tables[ownType(slot.table)].fields[name] = {slot.type, slot.cell};
        scope.tables[copyType(slot.table)].fields[name] = perceived(slot, slot.type);
    } else if (slot.form == Slot::Form::table) {
        scope.names[slot.name] = {{Type::table, ownType(slot.table)},
                                  address(Space::agent, brain.tables[slot.table].cell)};
        propFields.emplace(slot.name, perceived(slot, {Type::table, copyType(slot.table)}));
    } else {
        scope.names[slot.name] = {
            .type = slot.type, .at = address(slot.space, slot.cell), .writable = slot.form == Slot::Form::variable};
        if (slot.form == Slot::Form::attribute)
            propFields.emplace(slot.name, perceived(slot, slot.type));
    }
}

void addPropTables(expr::Scope& scope, const TablePlace& props) {
    for (std::uint32_t i = 0; i < firstOwnTable; ++i) {
        expr::TableType& table = scope.tables[i];
        table = {propTableNames[i], props.stride, expr::propsTable};
        // The views are in the order of Faction.
        if (i != expr::propsTable)
            table.requirements = {{propFactionCell, i - 1.0}, {propAliveCell, 1}};
        scope.names[table.name] = {{Type::table, i}, address(Space::agent, props.cell)};
    }
    scope.tables[expr::propsTable].fields = builtInPropFields();
}

} // namespace

bool layOut(BrainBuilder& builder, std::uint32_t propCapacity, const std::vector<std::uint32_t>& strides) {
    const Schema& schema = builder.schema;
    runtime::Brain& brain = builder.brain;
    expr::Scope& scope = brain.scope;
    scope = schema.scope;
    scope.names = builtInNames();
    scope.tables.resize(ownType(static_cast<std::uint32_t>(schema.tables.size())));
    builder.rowCells.assign(scope.tables.size(), 0);
    builder.strides = strides;
    brain.cellCount = static_cast<std::uint32_t>(schema.newAgent.size());

    bool fits = true;
    const auto place = [&](std::uint32_t type, std::size_t declaredCells, std::uint32_t capacity, std::uint32_t rows) {
        builder.rowCells[type] = std::max(1U, static_cast<std::uint32_t>(declaredCells));
        const std::uint32_t stride = strides.empty() ? builder.rowCells[type] : strides[type];
        fits = fits && stride <= expr::maxStride && brain.cellCount + std::size_t{stride} * rows < maxAgentCells;
        return TablePlace{builder.takeCells(1 + (fits ? stride * rows : 0)), stride, capacity};
    };
    for (std::uint32_t i = 0; i < schema.tables.size(); ++i) {
        const Table& table = schema.tables[i];
        brain.tables.push_back(place(ownType(i), table.newRow.size(), table.capacity, table.capacity));
        scope.tables[ownType(i)] = {table.name, brain.tables.back().stride, ownType(i)};
        scope.tables[copyType(i)] = {table.name, table.propStride, copyType(i)};
    }
    brain.props = place(expr::propsTable, schema.newProp.size(), propCapacity, propCapacity > 0 ? propCapacity + 1 : 0);
    addPropTables(scope, brain.props);
    for (const Slot& slot : schema.factSlots)
        if (expr::isIdentifier(slot.name) || slot.form == Slot::Form::field)
            addSlot(scope, brain, slot);
    for (const runtime::Formula& mark : schema.marks)
        scope.tables[expr::propsTable].fields[mark.name] = {mark.type, mark.cell};
    // An attribute may have this name.
    scope.tables[expr::propsTable].fields.emplace("in_view", expr::Symbol{{Type::boolean}, propInViewCell});
    for (const EventPlace& event : schema.events) {
        expr::Address at = address(Space::agent, event.arrived);
        scope.names[event.signature.name] = {{Type::boolean}, std::exchange(at, expr::advance(at, 1))};
        for (const expr::Argument& parameter : event.signature.parameters)
            scope.names[event.signature.name + "." + parameter.name] = {
                parameter.type, std::exchange(at, expr::advance(at, parameter.type.width()))};
    }
    addPropView(builder, "stimuli", {propFlagsCell, stimulus, expr::TableType::Requirement::hasTags});
    return fits;
}

void addPropView(BrainBuilder& builder, const std::string& name, expr::TableType::Requirement requirement) {
    expr::Scope& scope = builder.brain.scope;
    const TablePlace& props = builder.brain.props;
    if (findNamed(builder.project.assessments, name) || findNamed(builder.project.teamValues, name))
        return;
    scope.names.emplace(name, expr::Symbol{{Type::table, static_cast<std::uint32_t>(scope.tables.size())},
                                           address(Space::agent, props.cell)});
    scope.tables.push_back({name, props.stride, expr::propsTable, {requirement}});
    builder.rowCells.push_back(0);
}

} // namespace nerve::compile
