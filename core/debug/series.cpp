#include "core/debug/series.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace nerve::debug {
namespace {

void listScores(const Project& project, std::vector<SeriesInfo>& list) {
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            if (const NodeDescriptor* type = findDescriptor(node.type); type && type->port(Role::choice))
                list.push_back({.name = fmt::format("{}{}/{}", scoresPrefix, graph.name, node.id),
                                .assessment = "scores",
                                .label = graph.name + '/' + node.id,
                                .perRow = true,
                                .help = "The utility of each choice; 0 for a veto."});
}

} // namespace

std::vector<SeriesInfo> listSeries(Probe& probe) {
    std::vector<SeriesInfo> list;
    const auto add = [&](SeriesInfo series) {
        const NerveType type = nerve_watch_type(
            probe.watch(series.perRow ? series.label : series.name, series.perRow ? series.assessment : std::string()));
        series.isBool = type == NERVE_BOOL;
        // That column is a field of the props, and goes by its own name.
        if (series.perRow && series.name == "salience.salience")
            series.name = "salience";
        const bool isEnumeration = series.assessment.empty() && type == NERVE_MEMBER;
        series.perRow = series.perRow || isEnumeration;
        if (series.isBool || isEnumeration || type == NERVE_NUMBER)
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
    listScores(probe.project(), list);
    if (probe.run().prepared().compiled.hasProps)
        list.push_back({statusSeries, "props", "status", true, false, {}, "What the agent knows of each other."});
    return list;
}

Checked<SeriesInfo> seriesOfExpression(const Probe& probe, const std::string& expression) {
    const Checked<api::Owned<NerveWatch>> watch = probe.compile(expression);
    if (!watch)
        return {std::nullopt, watch.diagnostics};
    const NerveType type = nerve_watch_type(watch->get());
    if (type == NERVE_VECTOR || type == NERVE_TAGS)
        return Checked<SeriesInfo>::failure({}, type == NERVE_VECTOR
                                                    ? "a vector cannot be plotted; take its x, y or length"
                                                    : "a set cannot be plotted; test it with 'has'");
    return {SeriesInfo{expression, {}, expression, type == NERVE_MEMBER || type == NERVE_ENTITY, type == NERVE_BOOL}};
}

Sampler::Sampler(const Watching& watching) : m_everySeries(watching.everySeries) {
    for (const std::string& name : watching.series)
        if (name.starts_with(scoresPrefix))
            m_reasoners.push_back(name.substr(scoresPrefix.size()));
        else
            m_names.push_back(name);
}

void Sampler::begin(Probe& probe) {
    m_probe = &probe;
    m_scores.clear();
    if (std::exchange(m_serial, probe.serial()) != probe.serial())
        m_sources.clear();
}

void Sampler::hear(const NerveTraceEvent& event) {
    if (event.kind != NERVE_TRACE_SCORED)
        return;
    const std::string reasoner = fmt::format("{}/{}", event.graph, event.reasoner);
    if (std::ranges::count(m_reasoners, reasoner) == 0)
        return;
    const auto agent = static_cast<int>(event.entity);
    const Reading row = m_probe->reading(event.label);
    const std::string label = row.text.empty() && event.row >= 0 ? fmt::format("row {}", event.row + 1) : row.text;
    Sample sample{m_probe->run().state().tick,
                  agent,
                  -1,
                  m_probe->mapOf(agent)[static_cast<int>(event.site)].title + (label.empty() ? "" : ": " + label),
                  std::string(scoresPrefix) + reasoner,
                  event.vetoed ? 0 : event.utility};
    std::vector<Sample>& scores = m_scores[agent];
    std::erase_if(scores, [&](const Sample& old) {
        return old.subjectName == sample.subjectName && old.series == sample.series;
    });
    scores.push_back(std::move(sample));
}

const std::vector<Sampler::Source>& Sampler::sourcesOf(int agent) {
    const auto [entry, isNew] = m_sources.try_emplace(m_probe->run().state().bodies[agent].kind);
    std::vector<Source>& sources = entry->second;
    if (!isNew)
        return sources;
    std::vector<std::string> others = m_names;
    const auto add = [&](const std::string& series, const std::string& expression, const std::string& rows,
                         bool isUsual) {
        if ((isUsual && m_everySeries) || std::ranges::count(m_names, series) > 0)
            sources.push_back({series, m_probe->watch(expression, rows), rows});
        std::erase(others, series);
    };
    add("salience", "it.salience", "props", true);
    add(statusSeries, "it.status", "props", false);
    for (const Assessment* assessment : m_probe->assessmentsOf(agent)) {
        for (const auto* formulas : {&assessment->inputs, &assessment->columns})
            for (const Formula& formula : *formulas)
                add(assessment->name + "." + formula.name, formula.name, assessment->name, true);
        for (const Formula& summary : assessment->summaries)
            add(assessment->name + "." + summary.name, assessment->name + "." + summary.name, {}, true);
    }
    for (const std::string& expression : others)
        sources.push_back({expression, m_probe->watch(expression)});
    return sources;
}

void Sampler::sample(int agent, std::vector<Sample>& samples) {
    const int tick = m_probe->run().state().tick;
    std::vector<Probe::Subject> subjects;
    const std::string* rows = nullptr;
    for (const Source& source : sourcesOf(agent)) {
        const std::vector<NerveValue> values = m_probe->read(agent, source.watch);
        if (!source.rows.empty() && !values.empty() && (!rows || *rows != source.rows)) {
            subjects = m_probe->subjects(agent, source.rows);
            rows = &source.rows;
        }
        // Of an assessment only the numbers and bools are series.
        const bool isNamed = std::ranges::count(m_names, source.series) > 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const NerveValue& value = values[i];
            Probe::Subject subject = source.rows.empty() ? Probe::Subject() : subjects[i];
            std::optional<double> number = numberIn(value);
            if (isNamed && (value.type == NERVE_MEMBER || value.type == NERVE_ENTITY)) {
                number = static_cast<double>(value.type == NERVE_MEMBER ? value.as.member : value.as.entity);
                // It has a row for each value, for as long as that holds.
                if (const Reading reading = m_probe->reading(value); source.rows.empty())
                    subject = {reading.text, reading.entity};
            }
            if (number)
                samples.push_back({tick, agent, subject.entity, std::move(subject.name), source.series, *number});
        }
    }
    if (const auto scores = m_scores.find(agent); scores != m_scores.end())
        samples.insert(samples.end(), scores->second.begin(), scores->second.end());
}

} // namespace nerve::debug
