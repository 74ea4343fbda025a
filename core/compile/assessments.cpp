// Compiles assessments. As in a spreadsheet, formulas may come in any order: each is compiled when another needs it.
#include "core/base/text.h"
#include "core/compile/brain_builder.h"
#include "core/compile/names.h"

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
        if (m_source.inputs.size() + m_source.columns.size() + m_source.summaries.size() > maxFormulas)
            return error(m_place, "the limit of " + std::to_string(maxFormulas) + " formulas is passed");
        if (!addView())
            return;
        Names columnNames(Names::identifier, m_builder.diagnostics);
        Names summaryNames(Names::identifier, m_builder.diagnostics);
        declare(m_source.inputs, "input", false, columnNames);
        declare(m_source.columns, "column", false, columnNames);
        declare(m_source.summaries, "summary", true, summaryNames);
        for (std::size_t i = 0; i < m_entries.size(); ++i)
            compile(i);
        if (view().stride > 0)
            m_scope.tables[view().base].assessments[m_source.name] = m_view;
        m_result.name = m_source.name;
        m_builder.brain.assessments.push_back(std::move(m_result));
    }

private:
    struct Entry {
        const Formula* formula;
        Place place;
        bool isSummary;
        bool started = false;
    };

    expr::TableType& view() { return m_scope.tables[m_view]; }
    expr::Symbols& symbolsOf(const Entry& entry) { return entry.isSummary ? view().summaries : view().fields; }
    std::uint32_t& rowCells() { return m_builder.rowCells[view().base]; }
    void error(const Place& place, std::string message) { m_builder.diagnostics.error(place, std::move(message)); }

    bool addView() {
        expr::Symbol& symbol = m_scope.names[m_source.name];
        symbol = {};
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
    expr::Compiled attempt(const Entry& entry) {
        expr::Context context{entry.isSummary ? std::vector<expr::RowBinding>() : m_rows, m_view, entry.formula->name};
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
            if (i != runtime::eventEnumeration)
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
        const Entry& entry = m_entries[index];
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
