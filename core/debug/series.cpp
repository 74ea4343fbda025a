#include "core/debug/series.h"

#include "core/base/text.h"

namespace nerve::debug {
namespace {

void sampleAgent(Probe& probe, const Watching& watching, int agent, std::vector<Sample>& samples) {
    const auto named = [&](const std::string& series) {
        return std::find(watching.series.begin(), watching.series.end(), series) != watching.series.end();
    };
    const auto add = [&](const std::string& series, const Probe::Subject& subject, const NerveValue& value) {
        if (const std::optional<double> number = numberIn(value))
            samples.push_back({probe.simulation().state().tick, agent, subject.entity, subject.name, series, *number});
    };
    const auto addRows = [&](const std::string& series, const std::string& expression, const std::string& rows) {
        if (!watching.everySeries && !named(series))
            return;
        const std::vector<NerveValue> values = probe.values(agent, expression, rows);
        const std::vector<Probe::Subject> subjects = probe.subjects(agent, rows);
        for (std::size_t i = 0; i < values.size(); ++i)
            add(series, subjects[i], values[i]);
    };

    addRows("salience", "it.salience", "props");
    for (const Assessment* assessment : probe.assessmentsOf(agent)) {
        for (const auto* formulas : {&assessment->inputs, &assessment->columns})
            for (const Formula& formula : *formulas)
                addRows(assessment->name + "." + formula.name, formula.name, assessment->name);
        for (const Formula& summary : assessment->summaries)
            if (const std::string series = assessment->name + "." + summary.name; watching.everySeries || named(series))
                add(series, {}, probe.value(agent, series));
    }
    for (const std::string& series : watching.series)
        if (findNamed(probe.project().parameters, series) || findNamed(probe.project().vocabulary.attributes, series) ||
            findNamed(probe.project().variables, series))
            add(series, {}, probe.value(agent, series));
}

} // namespace

std::vector<SeriesInfo> listSeries(const Probe& probe) {
    std::vector<SeriesInfo> list;
    const auto add = [&](SeriesInfo series) {
        const auto watch =
            api::createWatch(probe.simulation().minds().program(), series.perRow ? series.label : series.name,
                             series.perRow ? series.assessment : std::string());
        if (!watch)
            return;
        series.isBool = nerve_watch_type(watch->get()) == NERVE_BOOL;
        // That column is a field of the props, and goes by its own name.
        if (series.perRow && series.name == "salience.salience")
            series.name = "salience";
        if (series.isBool || nerve_watch_type(watch->get()) == NERVE_NUMBER)
            list.push_back(std::move(series));
    };
    for (const Assessment& assessment : probe.project().assessments)
        for (const auto* formulas : {&assessment.summaries, &assessment.inputs, &assessment.columns})
            for (const Formula& formula : *formulas)
                add({assessment.name + "." + formula.name, assessment.name, formula.name,
                     formulas != &assessment.summaries, false, formula.value, formula.help});
    for (const Attribute& attribute : probe.project().vocabulary.attributes)
        add({.name = attribute.name, .label = attribute.name, .help = attribute.help});
    for (const Variable& variable : probe.project().variables)
        add({.name = variable.name, .label = variable.name, .help = variable.help});
    return list;
}

std::vector<Sample> sampleSeries(Probe& probe, const Watching& watching) {
    std::vector<Sample> samples;
    const int count = static_cast<int>(probe.simulation().state().bodies.size());
    for (int agent = 0; agent < count && (watching.everySeries || !watching.series.empty()); ++agent)
        if (probe.thinks(agent))
            sampleAgent(probe, watching, agent, samples);
    return samples;
}

} // namespace nerve::debug
