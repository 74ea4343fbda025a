#include "core/preview/pasted_table.h"

#include "core/base/text.h"
#include "core/debug/probe.h"
#include "core/exchange/input_table.h"
#include "core/exchange/sheet.h"
#include "core/expr/names_used.h"
#include "core/presets/presets.h"
#include "core/preview/lone_agent.h"
#include "core/preview/terms.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace nerve::preview {
namespace {

constexpr const char* judgeName = "judge";
// As a fallback, it tells which columns the table lacks.
constexpr double noColumn = std::numeric_limits<double>::quiet_NaN();
constexpr std::vector<Formula> Assessment::*formulaLists[] = {&Assessment::inputs, &Assessment::columns,
                                                              &Assessment::summaries};

expr::NamesUsed namesUsedBy(const Assessment& assessment) {
    expr::NamesUsed all = expr::namesUsed(assessment.over);
    for (const auto list : formulaLists) {
        for (const Formula& formula : assessment.*list) {
            expr::NamesUsed used = expr::namesUsed(formula.value);
            all.owners.merge(used.owners);
            all.members.merge(used.members);
        }
    }
    return all;
}

class TableJudge {
public:
    TableJudge(const Project& project, const std::string& name)
        : m_model(*applyPresets({.distance = project.distance,
                                 .vocabulary = project.vocabulary,
                                 .teams = project.teams,
                                 .parameters = project.parameters,
                                 .variables = project.variables,
                                 .teamValues = project.teamValues,
                                 .assessments = project.assessments,
                                 .brains = project.brains,
                                 .kinds = project.kinds})),
          m_name(name) {}

    Checked<PastedResult> run(std::string_view text) {
        if (!findNamed(m_model.assessments, m_name) || trim(judged().over).empty())
            return Checked<PastedResult>::failure({}, "a table can only stand in for the rows of an 'over'");
        makeRowsProps();
        const std::vector<Formula> wanted = wantedColumns();
        Checked<std::vector<InputRow>> rows = readInputTable(text, wanted);
        if (rows && rows->size() > mostPastedRows)
            rows.diagnostics.error({}, "the table passes the limit of " + std::to_string(mostPastedRows) + " rows");
        if (rows.diagnostics.hasErrors())
            return {std::nullopt, rows.diagnostics};
        m_rows = std::move(*rows);
        makeJudge();
        takeColumns(wanted);
        const Checked<LoneAgent> judge = compileWhatWorks();
        if (!judge)
            return {std::nullopt, judge.diagnostics};
        giveRows(*judge, wanted);
        judge->tick(0);
        readResults(*judge);
        return {std::move(m_result), rows.diagnostics};
    }

private:
    Assessment& judged() { return *findNamed(m_model.assessments, m_name); }
    std::vector<Attribute>& attributes() { return m_model.vocabulary.attributes; }

    // Every row counts, so the filter goes. The fields of the agent's own table become those of a prop.
    void makeRowsProps() {
        const RowSource rows = rowSourceOf(judged().over);
        m_rowIsNamed = !rows.name.empty();
        judged().over = m_rowIsNamed ? rows.name + " in props" : "props";
        if (const Attribute* table = findNamed(attributes(), rows.table))
            for (const Field& field : std::vector(table->fields))
                if (!findNamed(attributes(), field.name) && field.name != "distance")
                    attributes().push_back({field.name, field.type, field.initial});
    }

    std::vector<Formula> wantedColumns() {
        std::vector<Formula> wanted = judged().inputs;
        const expr::NamesUsed used = namesUsedBy(judged());
        const auto addField = [&](const std::string& name, std::optional<double> least) {
            if ((used.owners.contains(name) || used.members.contains(name)) && !findNamed(wanted, name))
                wanted.push_back({.name = name, .min = least});
        };
        addField("distance", 0);
        for (const Attribute& attribute : attributes())
            if ((attribute.type == "number" || attribute.type == "bool") && !attribute.isPrivate)
                addField(attribute.name, std::nullopt);
        for (Formula& column : wanted)
            column.fallback = noColumn;
        return wanted;
    }

    // It has the facts of the first kind that keeps the assessment, and the project's own parameters.
    void makeJudge() {
        Kind judge{judgeName, judgeName, static_cast<int>(std::max<std::size_t>(m_rows.size(), 1))};
        for (auto kind = m_model.kinds.rbegin(); kind != m_model.kinds.rend(); ++kind)
            if (const Brain* brain = findNamed(m_model.brains, kind->brain);
                brain && std::count(brain->assessments.begin(), brain->assessments.end(), m_name) > 0)
                judge.facts = kind->facts;
        m_model.kinds = {std::move(judge)};
        for (Action& action : m_model.vocabulary.actions)
            action.standIn.reset();
    }

    // With only the assessments that it needs, so that a mistake in another does no harm.
    Checked<LoneAgent> compile() const {
        Project project = m_model;
        project.assessments.clear();
        std::set<std::string> entered;
        const std::function<void(const Assessment&)> add = [&](const Assessment& assessment) {
            if (!entered.insert(assessment.name).second)
                return;
            const expr::NamesUsed used = namesUsedBy(assessment);
            for (const Assessment& other : m_model.assessments)
                if (used.owners.contains(other.name) || used.members.contains(other.name))
                    add(other);
            project.assessments.push_back(assessment);
        };
        add(*findNamed(m_model.assessments, m_name));
        project.brains = {{.name = judgeName, .assessments = namesOf(project.assessments)}};
        return LoneAgent::create(project);
    }

    bool isGiven(std::size_t column) const { return !m_rows.empty() && !std::isnan(m_rows[0].values[column]); }

    void takeColumns(const std::vector<Formula>& wanted) {
        const std::set<std::string> bools = boolInputs();
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const std::string& name = wanted[i].name;
            Formula* input = findNamed(judged().inputs, name);
            if (isGiven(i))
                m_result.given.push_back(name);
            if (input && isGiven(i)) {
                attributes().push_back({givenName(i), bools.contains(name) ? "bool" : "number"});
                input->value = givenName(i);
            } else if (input && input->fallback) {
                input->value = formatNumber(*input->fallback);
            } else if (isGiven(i)) {
                PastedField& field = m_result.fields.emplace_back(PastedField{name});
                for (const InputRow& row : m_rows)
                    field.values.push_back(row.values[i]);
            }
        }
        const expr::NamesUsed used = namesUsedBy(judged());
        for (std::size_t i = 0; i < wanted.size(); ++i)
            if (const std::string& name = wanted[i].name;
                !m_rows.empty() && !isGiven(i) &&
                (findNamed(judged().inputs, name) || used.owners.contains(name) ||
                 (m_rowIsNamed && used.members.contains(name))))
                m_result.missing.push_back(name);
    }

    // A table holds only numbers, and these take any but 0 for true.
    std::set<std::string> boolInputs() {
        const Assessment whole = judged();
        const Diagnostics mistakes = m_result.mistakes;
        std::set<std::string> names;
        if (const Checked<LoneAgent> trial = compileWhatWorks())
            for (const Formula& input : judged().inputs)
                if (const auto watch = api::createWatch(trial->program(), input.name, m_name);
                    watch && nerve_watch_type(watch->get()) == NERVE_BOOL)
                    names.insert(input.name);
        judged() = whole;
        m_result.mistakes = mistakes;
        return names;
    }

    static std::string givenName(std::size_t column) { return "given_" + std::to_string(column); }

    Checked<LoneAgent> compileWhatWorks() {
        for (;;) {
            Checked<LoneAgent> judge = compile();
            std::size_t dropped = 0;
            for (const Diagnostic& problem : judge.diagnostics.list()) {
                const Place& place = problem.place;
                if (problem.severity != Severity::error || place.section != "assessment" || place.item != m_name)
                    continue;
                std::vector<Formula>& list = place.part == "input"    ? judged().inputs
                                             : place.part == "column" ? judged().columns
                                                                      : judged().summaries;
                dropped += std::erase_if(list, [&](const Formula& formula) { return formula.name == place.partId; });
                m_result.mistakes.error(place, problem.message);
            }
            if (dropped == 0)
                return judge;
        }
    }

    void giveRows(const LoneAgent& judge, const std::vector<Formula>& wanted) {
        NerveWorld* const world = judge.world();
        const NerveAgent agent = judge.handle();
        nerve_set(world, agent, judge.fact("position"), nerve_vector(0, 0, 0));
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            nerve_prop_write(world, agent, {row, NERVE_ENEMY, NERVE_ACKNOWLEDGED});
            const auto set = [&](const std::string& name, double value) {
                if (const Attribute* attribute = findNamed(attributes(), name))
                    nerve_prop_set(world, agent, row, judge.fact(name), 0,
                                   attribute->type == "bool" ? nerve_bool(value != 0) : nerve_number(value));
            };
            for (std::size_t i = 0; i < wanted.size(); ++i) {
                const double value = m_rows[row].values[i];
                if (!isGiven(i))
                    continue;
                set(givenName(i), value);
                set(wanted[i].name, value);
                if (wanted[i].name == "distance")
                    nerve_prop_set(world, agent, row, judge.fact("position"), 0, nerve_vector(value, 0, 0));
            }
        }
    }

    debug::Reading readingOf(const LoneAgent& judge, const NerveValue& value) const {
        if (value.type == NERVE_ENTITY)
            return {value.as.entity < m_rows.size() ? m_rows[value.as.entity].name : "self"};
        return debug::plainReading(judge.program(), value);
    }

    void readResults(const LoneAgent& judge) {
        const auto read = [&](const std::string& expression, const std::string& over, std::size_t count) {
            const auto watch = api::createWatch(judge.program(), expression, over);
            std::vector<NerveValue> values =
                api::readWatch(judge.world(), judge.handle(), watch ? watch->get() : nullptr);
            values.resize(count);
            return values;
        };
        debug::AssessmentTable& table = m_result.table;
        table.name = m_name;
        for (const InputRow& row : m_rows)
            table.rows.push_back({row.name});
        for (const auto list : {&Assessment::inputs, &Assessment::columns}) {
            for (const Formula& formula : judged().*list) {
                table.columns.push_back({.name = formula.name, .isInput = list == &Assessment::inputs});
                for (std::size_t row = 0; const NerveValue& value : read(formula.name, m_name, m_rows.size()))
                    table.rows[row++].cells.push_back(readingOf(judge, value));
            }
        }
        for (const Formula& summary : judged().summaries)
            table.summaries.push_back({summary.name, readingOf(judge, read(m_name + "." + summary.name, {}, 1)[0])});
    }

    Project m_model;
    std::string m_name;
    bool m_rowIsNamed = false;
    std::vector<InputRow> m_rows;
    PastedResult m_result;
};

} // namespace

Checked<PastedResult> assessPasted(const Project& project, const std::string& assessment, std::string_view text) {
    return TableJudge(project, assessment).run(text);
}

std::string resultsAsText(const debug::AssessmentTable& table, char decimalPoint) {
    const auto cell = [&](const debug::Reading& reading) {
        std::string text = reading.number ? formatNumber(*reading.number) : csvText(reading.text);
        if (reading.number)
            std::replace(text.begin(), text.end(), '.', decimalPoint);
        return "\t" + text;
    };
    std::string text;
    for (const debug::NamedReading& summary : table.summaries)
        text += csvText(summary.name) + cell(summary.value) + "\n";
    if (table.columns.empty())
        return text;
    text += text.empty() ? "name" : "\nname";
    for (const debug::AssessmentColumn& column : table.columns)
        text += "\t" + csvText(column.name);
    for (const debug::AssessmentRow& row : table.rows) {
        text += "\n" + csvText(row.name);
        for (const debug::Reading& reading : row.cells)
            text += cell(reading);
    }
    return text + "\n";
}

} // namespace nerve::preview
