// Compiles assessments. As in a spreadsheet, formulas may come in any order: each is compiled when another needs it.
#include "core/base/text.h"
#include "core/compile/brain_builder.h"
#include "core/compile/names.h"
#include "core/compile/places.h"
#include "core/compile/whole_columns.h"

namespace nerve::compile {
namespace {

using expr::Space;
using expr::Type;

constexpr const char* salienceName = "salience";

class AssessmentCompiler {
public:
    AssessmentCompiler(BrainBuilder& builder, const Assessment& source)
        : m_builder(builder), m_scope(builder.brain.scope), m_source(source), m_place{"assessment", source.name},
          m_view(static_cast<std::uint32_t>(m_scope.tables.size())) {}

    void run() {
        if (!m_source.preset.empty())
            return error(m_place.at("preset"), "the preset was not filled in; export the project with: nerve export");
        if (m_source.inputs.size() + m_source.columns.size() + m_source.summaries.size() + m_source.filters.size() >
            maxFormulas)
            return error(m_place, "the limit of " + std::to_string(maxFormulas) + " formulas is passed");
        if (!addView())
            return;
        Names columnNames(Names::identifier, m_builder.diagnostics);
        Names summaryNames(Names::identifier, m_builder.diagnostics);
        declare(m_source.inputs, "input", false, columnNames);
        declare(m_source.columns, "column", false, columnNames);
        declare(m_source.filters, "filter", false, columnNames);
        if (m_result.search)
            summaryNames.reserve("focus");
        declare(m_source.summaries, "summary", true, summaryNames);
        for (const Formula* filter : filtersByCost(m_builder, m_source))
            for (std::size_t i = 0; i < m_entries.size(); ++i)
                if (m_entries[i].formula == filter)
                    compile(i);
        for (std::size_t i = 0; i < m_entries.size(); ++i)
            compile(i);
        if (view().stride > 0)
            m_scope.tables[view().base].assessments[m_source.name] = m_view;
        m_result.name = m_source.name;
        m_result.view = m_view;
        m_result.endCell = view().stride > 0 ? rowCells() : 0;
        m_result.scoresProps = m_builder.brain.salience == m_builder.brain.assessments.size();
        m_result.names = {m_rows, std::make_shared<expr::Symbols>(m_locals)};
        if (m_result.search)
            m_builder.brain.keptTables.push_back(std::move(m_kept));
        else if (!m_builder.strides.empty())
            compileWholeColumns(m_result, m_builder.brain.code);
        m_builder.brain.assessments.push_back(std::move(m_result));
    }

private:
    struct Entry {
        const Formula* formula;
        Place place;
        bool isSummary;
        bool started = false;
        runtime::Call slow; // of a column of places that is all one call of a slow query

        bool isFilter() const { return place.part == "filter"; }
    };

    expr::TableType& view() { return m_scope.tables[m_view]; }
    expr::Symbols& symbolsOf(const Entry& entry) { return entry.isSummary ? view().summaries : view().fields; }
    std::uint32_t& rowCells() { return m_builder.rowCells[view().base]; }
    void error(const Place& place, std::string message) { m_builder.diagnostics.error(place, std::move(message)); }

    bool addView() {
        expr::Symbol& symbol = m_scope.names[m_source.name];
        symbol = {};
        if (!trim(m_source.places).empty())
            return addPlaces(symbol);
        if (!m_source.filters.empty() || m_source.capacity) {
            error(m_place.at(m_source.capacity ? "capacity" : "filters"),
                  "this is for an assessment of 'places'; to pick rows of a table, add 'where' to its 'over'");
            return false;
        }
        if (trim(m_source.over).empty()) {
            if (!m_source.inputs.empty() || !m_source.columns.empty()) {
                error(m_place.at("over"),
                      "inputs and columns need rows; say what the assessment is over, such as hostiles");
                return false;
            }
            m_scope.tables.push_back({m_source.name, 0, m_view});
            symbol = {{Type::table, m_view}};
            return true;
        }
        expr::Code& code = m_builder.brain.code;
        const expr::CompiledRows over = expr::compileRows(m_source.over, expr::currentRow, m_scope, {}, code);
        if (over.error)
            m_builder.report(*over.error, m_source.over, m_place.at("over"));
        else if (over.rows.table.entry != 0)
            error(m_place.at("over"),
                  "an assessment must be over one of the agent's own tables, not one inside a prop");
        if (over.error || over.rows.table.entry != 0)
            return false;

        const auto address = static_cast<expr::Address>(code.constants[expr::indexOf(over.rows.table.result)].bits);
        const expr::TableType source = m_scope.tables[over.binding.table];
        if (m_builder.jobTable != 0 && source.base == m_builder.jobTable) {
            error(m_place.at("over"), "an assessment cannot be over the jobs; use a summary, as in count(jobs)");
            return false;
        }
        m_scope.tables.push_back({m_source.name, source.stride, source.base});
        if (source.base != over.binding.table)
            view().fields = source.fields;
        m_result = {{expr::indexOf(address), source.stride}, over.rows.filter, rowCells()++};
        view().requirements = {{m_result.memberCell, 1}};
        symbol = {{Type::table, m_view}, address};
        if (!over.binding.name.empty())
            m_rows.push_back({over.binding.name, m_view});
        m_rows.push_back({{}, m_view});
        return true;
    }

    // The places have a table of their own, which follows the view of those that have passed.
    bool addPlaces(expr::Symbol& symbol) {
        const int capacity = m_source.capacity.value_or(defaultPlaceCapacity);
        const bool fits = capacity >= 1 && capacity <= maxTableCapacity;
        if (!fits)
            error(m_place.at("capacity"), "the capacity must be from 1 to " + std::to_string(maxTableCapacity));
        if (!trim(m_source.over).empty())
            error(m_place.at("over"), "an assessment is either over a table or of places, not both");
        const std::uint32_t focusCell = m_builder.takeCells(3);
        const expr::Symbol focus{{Type::vector}, address(Space::agent, focusCell)};
        m_locals["focus"] = focus;
        const std::optional<runtime::Call> source =
            compileSourceOfPlaces(m_builder, m_source.places, {.locals = &m_locals}, m_place.at("places"));
        if (!source || !fits || m_builder.brain.cellCount > maxAgentCells)
            return false;

        const std::uint32_t base = m_view + 1;
        const std::uint32_t stride = base < m_builder.strides.size() ? std::max(1U, m_builder.strides[base]) : 1;
        m_scope.tables.push_back({m_source.name, stride, base});
        m_scope.tables.push_back(view());
        m_builder.rowCells.resize(m_scope.tables.size());
        const auto rows = static_cast<std::uint32_t>(capacity);
        m_kept = {m_source.name, {m_builder.takeCells(1 + stride * rows), stride, rows}};
        m_builder.brain.defaults.emplace_back(m_kept.place.cell, expr::Cell{0});

        m_result = {.table = m_kept.place, .search = runtime::Search{.source = *source, .focusCell = focusCell}};
        m_scope.tables[base].fields["at"] = {{Type::vector}, keep("@at", {Type::vector})};
        keep("@step", {Type::number});
        if (source->query != runtime::nowhere) {
            const expr::Signature& query = m_builder.schema.scope.queries[source->query];
            m_result.search->standIn = compileStandInOfPlaces(m_builder, query);
            for (const expr::Argument& field : query.outputs)
                m_scope.tables[base].fields[field.name] = {field.type, keep("@field " + field.name, field.type)};
        }
        m_result.memberCell = keep("@passed", {Type::boolean});
        view().requirements = {{m_result.memberCell, 1}};
        // As a summary that gives itself, it can be read and is saved.
        view().summaries["focus"] = focus;
        m_result.summaries.push_back({{0, focus.at}, focusCell, 3, "focus", focus.type});
        symbol = {{Type::table, m_view}, address(Space::agent, m_kept.place.cell)};
        m_rows.push_back({{}, m_view});
        return true;
    }

    std::uint32_t keep(std::string name, Type type, bool isTicket = false) {
        m_kept.fields.push_back({std::move(name), type, rowCells(), isTicket});
        return std::exchange(rowCells(), rowCells() + type.width());
    }

    void addStep(const Entry& entry, const runtime::Formula& column) {
        m_kept.fields.push_back({column.name, column.type, column.cell});
        runtime::Search::Step step{entry.isFilter(), callsIn(m_builder.brain.code, column.expression), entry.slow};
        if (entry.slow.query != runtime::nowhere) {
            step.askingCell = keep(column.name + " ticket", {Type::entity}, true);
            for (const expr::Argument& parameter : m_builder.schema.scope.queries[entry.slow.query].parameters)
                keep(column.name + "." + parameter.name, parameter.type);
        }
        m_result.search->steps.push_back(step);
    }

    // Every search starts afresh, so there is no `previous`.
    expr::Compiled attemptForPlace(Entry& entry, const expr::Context& context) {
        const Type wanted = entry.isFilter() ? Type{Type::boolean} : Type{};
        const expr::Parsed parsed = expr::parse(entry.formula->value);
        const expr::Signature* const query = parsed.error ? nullptr : queryCalled(m_builder, parsed.syntax);
        if (!query || !query->isSlow || query->givesPlaces || (entry.isFilter() && query->result != wanted))
            return expr::compile(entry.formula->value, wanted, m_scope, context, m_builder.brain.code);
        const CompiledCall compiled = compileQueryCall(m_builder, parsed.syntax, context);
        entry.slow = compiled.call;
        return {.type = query->result, .error = compiled.error};
    }

    void declare(const std::vector<Formula>& formulas, const char* part, bool isSummary, Names& names) {
        for (const Formula& formula : formulas) {
            const Entry entry{&formula, m_place.in(part, formula.name), isSummary};
            if (!names.declare(formula.name, entry.place))
                continue;
            symbolsOf(entry)[formula.name] = {.pending = static_cast<int>(m_entries.size())};
            m_entries.push_back(entry);
        }
    }

    // The column `salience` of the assessment `salience` is the prop's own field.
    bool scoresProps(const Entry& entry) {
        return !entry.isSummary && view().base == expr::propsTable && m_source.name == salienceName &&
               entry.formula->name == salienceName;
    }

    std::uint32_t nextCell(const Entry& entry) {
        return scoresProps(entry) ? runtime::propSalienceCell
               : entry.isSummary  ? m_builder.brain.cellCount
                                  : rowCells();
    }

    // The type of `previous` is the formula's own, so each type is tried until one fits.
    expr::Compiled attempt(Entry& entry) {
        expr::Context context{entry.isSummary ? std::vector<expr::RowBinding>() : m_rows, m_view, entry.formula->name};
        context.locals = &m_locals;
        if (m_result.search && !entry.isSummary)
            return attemptForPlace(entry, context);
        const std::uint32_t at = entry.isSummary ? address(Space::agent, nextCell(entry)) : nextCell(entry);
        const auto with = [&](Type previous, Type wanted) {
            context.previous = {previous, at};
            return expr::compile(entry.formula->value, wanted, m_scope, context, m_builder.brain.code);
        };
        const Type number{Type::number};
        expr::Compiled first = with(number, scoresProps(entry) ? number : Type{});
        if (!first.usesPrevious || first.type == number || scoresProps(entry) ||
            (first.error && first.error->needs >= 0))
            return first;
        std::vector<Type> others{{Type::boolean}, {Type::entity}, {Type::vector}};
        for (std::uint32_t i = 0; i < m_scope.enumerations.size(); ++i)
            if (i != runtime::eventEnumeration && expr::isIdentifier(m_scope.enumerations[i].name))
                others.push_back({Type::enumeration, i});
        // Last, as an event may well share its name with a member of the project's own enumerations.
        others.push_back({Type::enumeration, runtime::eventEnumeration});
        for (const Type type : others)
            if (expr::Compiled other = with(type, type); !other.error || other.error->needs >= 0)
                return other;
        return first.error ? first : with(first.type, first.type);
    }

    void compile(std::size_t index) {
        if (std::exchange(m_entries[index].started, true))
            return;
        Entry& entry = m_entries[index];
        m_open.push_back(index);
        expr::Compiled compiled = attempt(entry);
        while (compiled.error && compiled.error->needs >= 0 && !m_entries[compiled.error->needs].started) {
            compile(static_cast<std::size_t>(compiled.error->needs));
            compiled = attempt(entry);
        }
        if (compiled.error)
            reportFailure(entry, *compiled.error);
        else
            store(entry, compiled);
        m_open.pop_back();
    }

    void reportFailure(const Entry& entry, expr::Error failure) {
        symbolsOf(entry)[entry.formula->name] = {};
        if (failure.needs >= 0) {
            std::vector<std::string> circle;
            for (auto open = std::find(m_open.begin(), m_open.end(), failure.needs); open != m_open.end(); ++open)
                circle.push_back(m_entries[*open].formula->name);
            circle.push_back(m_entries[failure.needs].formula->name);
            failure.message = "these formulas need each other: " + join(circle, " -> ");
        }
        m_builder.report(failure, entry.formula->value, entry.place.at("value"));
    }

    void store(const Entry& entry, const expr::Compiled& compiled) {
        const runtime::Formula formula{compiled.expression, nextCell(entry), compiled.type.width(), entry.formula->name,
                                       compiled.type};
        if (scoresProps(entry))
            m_builder.brain.salience = static_cast<std::uint32_t>(m_builder.brain.assessments.size());
        else
            (entry.isSummary ? m_builder.brain.cellCount : rowCells()) += formula.width;
        symbolsOf(entry)[entry.formula->name] = {compiled.type,
                                                 entry.isSummary ? address(Space::agent, formula.cell) : formula.cell};
        (entry.isSummary ? m_result.summaries : m_result.columns).push_back(formula);
        if (m_result.search && !entry.isSummary)
            addStep(entry, formula);
    }

    BrainBuilder& m_builder;
    expr::Scope& m_scope;
    const Assessment& m_source;
    Place m_place;
    std::uint32_t m_view;
    std::vector<expr::RowBinding> m_rows;
    std::vector<Entry> m_entries;
    std::vector<std::size_t> m_open; // the formulas that wait, each for the next
    runtime::Assessment m_result;
    expr::Symbols m_locals;
    runtime::KeptTable m_kept; // of places
};

} // namespace

void compileAssessments(BrainBuilder& builder, const std::vector<const Assessment*>& assessments) {
    expr::Symbols& names = builder.brain.scope.names;
    std::vector<const Assessment*> usable;
    // One whose name is taken has been reported, and must not replace what took it.
    for (const Assessment* assessment : assessments)
        if (names
                .emplace(assessment->name,
                         expr::Symbol{.barred = "is computed later; move it up in the brain's assessments"})
                .second)
            usable.push_back(assessment);
    for (const Assessment& assessment : builder.project.assessments)
        names.emplace(assessment.name,
                      expr::Symbol{.barred = "is not among the assessments of the brain that uses this"});
    for (const Assessment* assessment : usable)
        AssessmentCompiler(builder, *assessment).run();
}

} // namespace nerve::compile
