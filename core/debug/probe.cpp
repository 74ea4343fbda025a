#include "core/debug/probe.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace nerve::debug {

std::string displayNumber(double number) {
    if (number == std::floor(number) && std::abs(number) < 1e15)
        return formatNumber(number);
    const double size = std::abs(number);
    return size >= 0.1 && size < 1e15 ? fmt::format("{:.2f}", number) : fmt::format("{:.3g}", number);
}

Reading plainReading(const NerveProgram& program, const NerveValue& value) {
    switch (value.type) {
    case NERVE_BOOL:
        return {value.as.boolean ? "true" : "false", numberIn(value)};
    case NERVE_NUMBER:
        return {displayNumber(value.as.number), value.as.number};
    case NERVE_MEMBER:
        return {nerve_member_name(&program, value)};
    case NERVE_VECTOR: {
        const NerveVector& vector = value.as.vector;
        return {fmt::format("({}, {}{})", displayNumber(vector.x), displayNumber(vector.y),
                            vector.z == 0 ? "" : ", " + displayNumber(vector.z))};
    }
    default:
        return {};
    }
}

bool Probe::thinks(int entity) const {
    const sim::Body& body = m_simulation.state().bodies[entity];
    return body.present && body.alive && brainOf(entity);
}

const Brain* Probe::brainOf(int entity) const {
    return findNamed(m_project.brains, m_project.kinds[m_simulation.state().bodies[entity].kind].brain);
}

std::vector<const Assessment*> Probe::assessmentsOf(int entity) const {
    std::vector<const Assessment*> assessments;
    for (const std::string& name : brainOf(entity)->assessments)
        assessments.push_back(findNamed(m_project.assessments, name));
    return assessments;
}

bool Probe::isOfPlaces(const std::string& table) const {
    const Assessment* assessment = findNamed(m_project.assessments, table);
    return assessment && !trim(assessment->places).empty();
}

std::vector<NerveValue> Probe::values(int entity, const std::string& expression, const std::string& rows) {
    const sim::Minds& minds = m_simulation.minds();
    const auto entry = m_watches.try_emplace({expression, rows});
    if (entry.second)
        if (Checked<api::Owned<NerveWatch>> watch = api::createWatch(minds.program(), expression, rows))
            entry.first->second = std::move(*watch);
    return api::readWatch(minds.world(), minds.agent(entity), entry.first->second.get());
}

NerveValue Probe::value(int entity, const std::string& expression) {
    const std::vector<NerveValue> found = values(entity, expression);
    return found.empty() ? nerve_absent() : found.front();
}

std::vector<Probe::Subject> Probe::subjects(int entity, const std::string& rows) {
    std::vector<NerveValue> labels = values(entity, "it", rows);
    if (labels.empty())
        labels = values(entity, isOfPlaces(rows) ? "it.at" : "it.name", rows);
    if (labels.empty())
        labels = values(entity, "none", rows);
    std::vector<Subject> found;
    for (const NerveValue& label : labels) {
        const Reading shown = reading(label);
        found.push_back({shown.text.empty() ? fmt::format("row {}", found.size() + 1) : shown.text, shown.entity});
    }
    return found;
}

Reading Probe::reading(const NerveValue& value) const {
    const sim::Minds& minds = m_simulation.minds();
    if (value.type == NERVE_ENTITY) {
        const auto entity = static_cast<int>(value.as.entity);
        return {sim::nameOf(m_simulation.stage(), m_simulation.state(), entity), std::nullopt,
                sim::isStimulus(entity) ? -1 : entity};
    }
    if (value.type != NERVE_TAGS)
        return plainReading(minds.program(), value);
    const std::vector<std::string>& members = minds.schema().scope.enumerations[value.enumeration].members;
    std::vector<std::string> present;
    for (std::size_t i = 0; i < members.size(); ++i)
        if ((value.as.tags >> i & 1U) != 0)
            present.push_back(members[i]);
    return {"{" + join(present, ", ") + "}"};
}

} // namespace nerve::debug
