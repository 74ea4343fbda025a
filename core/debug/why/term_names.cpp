// Finds what a name in an expression stands for, and says where its value comes from.
#include "core/debug/why/terms.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace nerve::debug {
namespace {

using Form = expr::Syntax::Form;

const Formula* columnOf(const Assessment& assessment, std::string_view name) {
    const Formula* input = findNamed(assessment.inputs, name);
    return input ? input : findNamed(assessment.columns, name);
}

std::string describeOwn(const Project& project, const std::string& name) {
    if (findNamed(project.parameters, name))
        return "a parameter";
    if (const Variable* variable = findNamed(project.variables, name))
        return variable->scope == "agent" ? "a variable" : "a variable of the " + variable->scope;
    if (const TeamValue* value = findNamed(project.teamValues, name))
        return fmt::format("the {} of {} over the team", value->summary, value->of);
    if (findNamed(project.vocabulary.events, name))
        return "an event";
    return findNamed(project.vocabulary.attributes, name) ? "its own" : "";
}

} // namespace

const Assessment* Terms::kept(std::string_view name) const {
    for (const Assessment* assessment : m_probe.assessmentsOf(m_agent))
        if (assessment->name == name)
            return assessment;
    return nullptr;
}

const std::vector<Probe::Subject>& Terms::subjectsOf(const Assessment& assessment) {
    const auto [entry, isNew] = m_subjects.try_emplace(&assessment);
    if (isNew && (!trim(assessment.over).empty() || m_probe.isOfPlaces(assessment.name)))
        entry->second = m_probe.subjects(m_agent, assessment.name);
    return entry->second;
}

// As Probe::subjects() names it.
std::string Terms::describeRow(const Context& context, const std::string& row) {
    for (const char* label : {"", ".at", ".name"})
        if (const auto value = evaluate(context, row + label); value && value->type != NERVE_ABSENT)
            return m_probe.wordsFor(*value);
    return context.row < 0 ? std::string("the row") : fmt::format("row {}", context.row + 1);
}

std::string Terms::describeSighting(const Context& context, const std::string& prop) {
    const auto field = [&](const char* name) { return evaluate(context, prop + '.' + name).value_or(NerveValue()); };
    const NerveValue status = field("status");
    if (status.type == NERVE_ABSENT)
        return "the agent has no prop of it";
    const std::optional<double> seen = numberIn(field("last_seen"));
    const std::optional<double> heard = numberIn(field("last_heard"));
    const std::uint64_t flags = field("flags").as.tags;
    std::string text = fmt::format("of the prop {}, {}: ", describeRow(context, prop), m_probe.wordsFor(status));
    const auto at = [&](double time) {
        return m_probe.run().prepared().isForGame ? "time " + formatNumber(time) : "tick " + formatNumber(time);
    };
    text += !seen
                ? "never seen"
                : (*seen == static_cast<double>(m_probe.run().time()) ? "seen now, at " : "last seen at ") + at(*seen);
    if (heard && (flags & runtime::heard) != 0)
        text += ", heard at " + at(*heard);
    return text + ((flags & runtime::told) != 0 ? ", told of by a friend" : "");
}

int Terms::leverFor(const std::string& agent, const std::string& name, const NerveValue& value) {
    if (value.type != NERVE_NUMBER && value.type != NERVE_BOOL && value.type != NERVE_MEMBER)
        return -1;
    const auto [entry, isNew] = m_levers.try_emplace({agent, name}, static_cast<int>(m_out.levers.size()));
    if (!isNew)
        return entry->second;
    const Parameter* parameter = findNamed(m_probe.project().parameters, name);
    Lever lever{agent, name, m_probe.reading(value), parameter != nullptr};
    if (value.type == NERVE_BOOL)
        lever.alternatives = {"false", "true"};
    else if (value.type == NERVE_MEMBER)
        lever.alternatives = m_probe.run().schema().scope.enumerations[value.enumeration].members;
    std::erase(lever.alternatives, lever.value.text);
    if (value.type == NERVE_NUMBER)
        lever.value.text = fmt::format("{:.7g}", value.as.number);
    // What is not negative mostly cannot be.
    lever.least = parameter && parameter->min ? parameter->min
                  : lever.value.number >= 0.0 ? std::optional(0.0)
                                              : std::nullopt;
    lever.most = parameter ? parameter->max : std::nullopt;
    m_out.levers.push_back(std::move(lever));
    return entry->second;
}

Terms::Opened Terms::openOwn(const std::string& name, const std::string& shown, const NerveValue& value) {
    const Project& project = m_probe.project();
    Reason reason{shown + " = " + m_probe.wordsFor(value), describeOwn(project, name)};
    // A graph's own variable may hide one of the project's.
    if (m_probe.watch(name) && areEqual(m_probe.value(m_agent, name), value)) {
        reason.series = name;
        const bool isOfGraph = std::ranges::count(m_probe.graphVariablesOf(m_agent), name) > 0;
        if (isOfGraph)
            reason.detail = "a variable of the graph";
        if (isOfGraph || findNamed(project.parameters, name) || findNamed(project.variables, name) ||
            findNamed(project.vocabulary.attributes, name))
            reason.lever = leverFor(m_probe.nameOf(m_agent), name, value);
    } else {
        reason.detail = name == "previous" ? "its value at the agent's last tick" : "";
    }
    return add(std::move(reason), value, shown + " is " + m_probe.wordsFor(value));
}

// An assessment that is over another has that one's columns too.
std::optional<Terms::Opened> Terms::findColumn(std::string table, const std::string& name, const std::string& subject,
                                               const Formula* except) {
    for (std::size_t left = m_probe.assessmentsOf(m_agent).size(); left > 0; --left) {
        const Assessment* assessment = kept(table);
        if (!assessment)
            break;
        if (const Formula* column = columnOf(*assessment, name); column && column != except) {
            const int row = indexOfNamed(subjectsOf(*assessment), subject);
            return row < 0 ? std::nullopt : std::optional(openFormula(*assessment, *column, row));
        }
        table = bindingOf(assessment->over).table;
    }
    return std::nullopt;
}

Terms::Opened Terms::openField(const Context& context, const std::string& owner, const std::string& table,
                               const Syntax& syntax, const NerveValue& value) {
    const std::string subject = describeRow(context, owner);
    // Two rows may have one name, so the value must agree.
    if (const auto column = findColumn(table, syntax.text, subject, context.formula);
        column && column->reason >= 0 && areEqual(column->value, value))
        return *column;
    const std::string shown = context.source(syntax);
    Reason reason{shown + " = " + m_probe.wordsFor(value)};
    const std::optional<NerveValue> who = evaluate(context, owner);
    if (who && who->type == NERVE_ENTITY) {
        reason.detail = describeSighting(context, owner);
        const int other = m_probe.reading(*who).entity;
        if (other >= 0 && value.type == NERVE_NUMBER &&
            findNamed(m_probe.project().vocabulary.attributes, syntax.text) &&
            areEqual(m_probe.value(other, syntax.text), value))
            reason.lever = leverFor(subject, syntax.text, value);
    } else if (who && who->type == NERVE_ABSENT) {
        reason.detail = owner + " is absent";
    } else if (subject != "the row") {
        reason.detail = "of " + subject;
    }
    return add(std::move(reason), value, shown + " is " + m_probe.wordsFor(value));
}

Terms::Opened Terms::openName(const Context& context, const Syntax& syntax, const NerveValue& value) {
    const std::string& name = syntax.text;
    if (!context.rows.empty() && context.rows.back().name.empty() && name != "it") {
        const Binding& row = context.rows.back();
        // In its own formula a column's name means what it would without that column.
        const bool isItself = context.formula && context.row >= 0 && context.spot.column == name;
        const std::string base = isItself ? bindingOf(context.assessment->over).table : std::string();
        if (isItself ? m_probe.watch("it." + name, base) != nullptr : evaluate(context, "it." + name).has_value())
            return openField(context, "it", row.table, syntax, value);
    }
    if (const Formula* summary =
            context.assessment && context.rows.empty() ? findNamed(context.assessment->summaries, name) : nullptr;
        summary && summary != context.formula)
        return openFormula(*context.assessment, *summary, -1);
    return openOwn(name, name, value);
}

Terms::Opened Terms::openMember(const Context& context, const Syntax& syntax, const NerveValue& value) {
    const Syntax& owner = syntax.operands[0];
    if (owner.is(Form::name, "self"))
        return openOwn(syntax.text, context.source(syntax), value);
    if (owner.form == Form::name) {
        const auto bound = std::find_if(context.rows.rbegin(), context.rows.rend(), [&](const Binding& row) {
            return row.name == owner.text || owner.text == "it";
        });
        if (bound != context.rows.rend())
            return openField(context, owner.text, bound->table, syntax, value);
        if (const Assessment* assessment = kept(owner.text)) {
            // Beside a row, an assessment's name means that row as it sees it.
            if (!context.rows.empty() && context.rows.back().name.empty() && columnOf(*assessment, syntax.text) &&
                evaluate(context, fmt::format("it.{}.{}", owner.text, syntax.text)))
                return openField(context, "it", owner.text, syntax, value);
            if (const Formula* summary = findNamed(assessment->summaries, syntax.text))
                return openFormula(*assessment, *summary, -1);
        }
        if (!evaluate(context, owner.text) || findNamed(m_probe.project().vocabulary.events, owner.text))
            return value.type == NERVE_MEMBER && m_probe.wordsFor(value) == syntax.text
                       ? Opened{-1, value}
                       : openOwn(context.source(syntax), context.source(syntax), value);
    }
    // As in `suspicion.suspect.threat.priority`: a row, as an assessment sees it.
    const bool isView = owner.form == Form::member && kept(owner.text) && columnOf(*kept(owner.text), syntax.text);
    const Syntax& row = isView ? owner.operands[0] : owner;
    if (isView && row.form == Form::name)
        return openField(context, row.text, owner.text, syntax, value);
    // A summary that gives a row, as in `threat.top.distance`, gives one of its own assessment.
    const std::string table = isView                       ? owner.text
                              : owner.form == Form::member ? owner.operands[0].text
                              : owner.form == Form::call && !owner.operands.empty()
                                  ? bindingOf(context.source(owner.operands[0])).table
                              : context.assessment ? context.assessment->name
                                                   : std::string();
    const std::optional<NerveValue> whose = evaluate(context, context.source(row));
    const Opened field = whose && whose->type == NERVE_VECTOR && !isView
                             ? Opened()
                             : openField(context, context.source(row), table, syntax, value);
    Reason reason{context.source(syntax) + " = " + m_probe.wordsFor(value)};
    if (field.reason >= 0) {
        const Reason& own = m_out.reasons[field.reason];
        reason = {reason.title, own.detail, own.parts, {}, {}, {}, own.series, own.lever};
    }
    if (const int whence = open(context, row).reason; whence >= 0)
        reason.parts.insert(reason.parts.begin(), whence);
    else
        collectGlobals(context, row, reason.parts);
    return add(std::move(reason), value, context.source(syntax) + " is " + m_probe.wordsFor(value));
}

} // namespace nerve::debug
