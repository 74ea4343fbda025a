#include "core/debug/probe.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"
#include "core/runtime/graph_variables.h"

#include <fmt/format.h>

#include <atomic>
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
    case NERVE_MEMBER: {
        // A value that was kept from before an edit may be of a member that is gone.
        const char* const name = nerve_member_name(&program, value);
        return {name ? name : "?"};
    }
    case NERVE_VECTOR: {
        const NerveVector& vector = value.as.vector;
        return {fmt::format("({}, {}{})", displayNumber(vector.x), displayNumber(vector.y),
                            vector.z == 0 ? "" : ", " + displayNumber(vector.z))};
    }
    default:
        return {};
    }
}

bool areEqual(const NerveValue& a, const NerveValue& b) {
    if (a.type != b.type)
        return false;
    switch (a.type) {
    case NERVE_VECTOR:
        return a.as.vector.x == b.as.vector.x && a.as.vector.y == b.as.vector.y && a.as.vector.z == b.as.vector.z;
    case NERVE_MEMBER:
        return a.as.member == b.as.member;
    case NERVE_TAGS:
        return a.as.tags == b.as.tags;
    case NERVE_ENTITY:
        return a.as.entity == b.as.entity;
    default:
        return numberIn(a) == numberIn(b);
    }
}

Probe::Probe(const sim::Run& run) : m_project(run.prepared().project), m_run(&run) {
    static std::atomic<std::uint64_t> probes = 0;
    m_serial = ++probes;
    for (const Kind& kind : m_project.kinds) {
        OfKind& own = m_kinds.emplace_back(OfKind{findNamed(m_project.brains, kind.brain)});
        if (own.brain)
            for (const std::string& name : own.brain->assessments)
                own.assessments.push_back(findNamed(m_project.assessments, name));
        if (const Assessment* threat = threatAmong(own.assessments))
            own.emergency = watch(threat->name + ".emergency");
    }
}

bool Probe::thinks(int entity) const {
    const sim::Body& body = m_run->state().bodies[entity];
    return body.present && body.alive && brainOf(entity);
}

const BrainMap& Probe::mapOfKind(int kind) {
    if (!m_kinds[kind].map) {
        const runtime::Program& program = m_run->prepared().compiled;
        const std::uint32_t brain = program.kinds[kind].brain;
        m_kinds[kind].map = &m_maps.try_emplace(brain, m_project, program.brains[brain]).first->second;
    }
    return *m_kinds[kind].map;
}

bool Probe::isInEmergency(int entity) const {
    NerveValue value{};
    if (const NerveWatch* emergency = m_kinds[kindOf(entity)].emergency)
        nerve_watch_read(m_run->world(), m_run->agent(entity), emergency, &value, 1, nullptr);
    return isTrue(value);
}

bool Probe::isOfPlaces(const std::string& table) const {
    const Assessment* assessment = findNamed(m_project.assessments, table);
    return assessment && !trim(assessment->places).empty();
}

Checked<api::Owned<NerveWatch>> Probe::compile(const std::string& expression, const std::string& rows) const {
    return api::createWatch(m_run->program(), expression, rows, &nerve_watch_create_deep);
}

const std::vector<std::string>& Probe::graphVariablesOf(int entity) {
    std::optional<std::vector<std::string>>& names = m_kinds[kindOf(entity)].graphVariables;
    if (names)
        return *names;
    names.emplace();
    const runtime::Program& program = m_run->prepared().compiled;
    for (const auto& [name, symbol] : runtime::graphVariablesOf(program.brains[program.kinds[kindOf(entity)].brain]))
        if (symbol.barred.empty())
            names->push_back(name);
    return *names;
}

const NerveWatch* Probe::watch(const std::string& expression, const std::string& rows) {
    const auto [entry, isNew] = m_watches.try_emplace({expression, rows});
    if (isNew)
        entry->second = compile(expression, rows).value.value_or(nullptr);
    return entry->second.get();
}

std::vector<NerveValue> Probe::read(int entity, const NerveWatch* watch) const {
    return api::readWatch(m_run->world(), m_run->agent(entity), watch);
}

std::vector<NerveValue> Probe::values(int entity, const std::string& expression, const std::string& rows) {
    return read(entity, watch(expression, rows));
}

std::optional<std::vector<NerveValue>> Probe::valuesAt(int entity, const Spot& spot, const std::string& expression,
                                                       bool isRecurring) {
    const std::uint32_t brain = m_run->prepared().compiled.kinds[kindOf(entity)].brain;
    const auto [entry, isNew] = m_placedWatches.try_emplace({brain, spot, expression});
    if (isNew) {
        const NerveProgram& program = m_run->program();
        const auto given = [](const std::string& text) { return text.empty() ? nullptr : text.c_str(); };
        const NerveWatchPlace place{nerve_find_kind(&program, m_project.kinds[kindOf(entity)].name.c_str()),
                                    static_cast<std::uint32_t>(spot.site), given(spot.assessment), given(spot.column)};
        NerveWatch* created = nullptr;
        nerve_watch_create_at(&program, &place, expression.c_str(), given(spot.rows), &created, nullptr);
        entry->second.reset(created);
    }
    auto values = entry->second ? std::optional(read(entity, entry->second.get())) : std::nullopt;
    if (!isRecurring)
        m_placedWatches.erase(entry);
    return values;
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
    if (value.type == NERVE_ENTITY)
        return {m_run->nameOf(value.as.entity), std::nullopt, m_run->entityOf(value.as.entity)};
    if (value.type != NERVE_TAGS || value.enumeration >= m_run->schema().scope.enumerations.size())
        return plainReading(m_run->program(), value);
    const std::vector<std::string>& members = m_run->schema().scope.enumerations[value.enumeration].members;
    std::vector<std::string> present;
    for (std::size_t i = 0; i < members.size(); ++i)
        if ((value.as.tags >> i & 1U) != 0)
            present.push_back(members[i]);
    return {"{" + join(present, ", ") + "}"};
}

std::string Probe::wordsFor(const NerveValue& value) const {
    return value.type == NERVE_ABSENT ? "absent" : reading(value).text;
}

std::pair<std::string, std::string> Probe::tellApart(const NerveValue& a, const NerveValue& b) const {
    std::pair words(wordsFor(a), wordsFor(b));
    const auto looksEqual = [&] { return parseNumber(words.first) == parseNumber(words.second); };
    if (a.type == NERVE_NUMBER && b.type == NERVE_NUMBER && a.as.number != b.as.number)
        for (int digits = 3; digits <= 17 && looksEqual(); ++digits)
            words = {fmt::format("{:.{}g}", a.as.number, digits), fmt::format("{:.{}g}", b.as.number, digits)};
    return words;
}

} // namespace nerve::debug
