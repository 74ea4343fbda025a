// What the steps that compile one brain share.
#pragma once

#include "core/compile/compile.h"
#include "core/project/graph_shape.h"

#include <set>
#include <utility>

namespace nerve::compile {

struct BrainBuilder {
    const Project& project;
    const runtime::Schema& schema;
    Diagnostics& diagnostics;
    runtime::Brain brain;
    // By table of the scope: how many cells of a row are in use, assessments' columns included.
    std::vector<std::uint32_t> rowCells;

    std::vector<std::uint32_t> strides; // the same of a trial run; empty in that
    // By the address that is written: where the write waits.
    std::map<expr::Address, std::uint32_t> outboxFlags;
    // While this is set, the code is thrown away, and errors are only warnings.
    bool lenient = false;
    // It only gathers what no real brain uses, so it is neither a director nor anything else.
    bool madeUp = false;
    std::uint32_t jobTable = 0;    // of the scope
    std::size_t compiledBytes = 0; // with those of the brains before it; see maxCompiledBytes

    std::uint32_t takeCells(std::uint32_t count) { return std::exchange(brain.cellCount, brain.cellCount + count); }
    void report(const Place& place, std::string message);
    void report(const expr::Error& error, std::string_view text, const Place& place) {
        report(expr::locate(place, text, error.span), error.message);
    }
    // Absent after an error.
    expr::Compiled expression(const std::string& text, expr::Type type, const expr::Context& context,
                              const Place& place);
    expr::Expression constant(const std::array<expr::Cell, 3>& value);
};

// Places the tables and makes the scope. `strides` is the rowCells of a trial run, or empty for that trial.
// False if an agent would be too large.
bool layOut(BrainBuilder& builder, std::uint32_t propCapacity, const std::vector<std::uint32_t>& strides);

// Some of the props under a name of their own, unless the project has taken that.
void addPropView(BrainBuilder& builder, const std::string& name, expr::TableType::Requirement requirement);

// The first comes before the assessments, whose columns follow its cells; the second after, as it can use them.
void layOutSenses(BrainBuilder& builder, const Senses& senses);
void compileSenses(BrainBuilder& builder, const Senses& senses, const Place& place);

// The parameters of an action or a query, as its stand-in sees them.
expr::Symbols parametersOf(const expr::Signature& signature);
// Stand-ins and team values, which may use an agent's facts, variables and props.
void compileStandIns(BrainBuilder& builder);
void compileAssessments(BrainBuilder& builder, const std::vector<const Assessment*>& assessments);

struct GraphSource {
    const Graph* graph;
    GraphShape shape;
};

using GraphSources = std::map<std::string, GraphSource, std::less<>>;

// Adds the names of the graphs that it reaches to `used`.
void compileGraphs(BrainBuilder& builder, const GraphSources& sources, const std::vector<const GraphSource*>& roots,
                   std::set<std::string>& used);

} // namespace nerve::compile
