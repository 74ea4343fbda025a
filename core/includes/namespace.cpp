#include "core/includes/namespace.h"

#include "core/includes/lists.h"
#include "core/presets/presets.h"

namespace nerve {

std::optional<Namespace::Sort> Namespace::sortOf(std::string_view section) {
    constexpr std::pair<std::string_view, Sort> sorts[] = {
        {"parameter", value},       {"variable", value}, {"team value", value},
        {"assessment", assessment}, {"slot", slot},      {"graph", graph},
        {"brain", brain},           {"kind", kind},      {"consideration", consideration}};
    for (const auto& [name, sort] : sorts)
        if (name == section)
            return sort;
    return std::nullopt;
}

Namespace::Namespace(const Project& file, const std::string& space) {
    if (space.empty())
        return;
    m_prefix = space + '_';
    const auto add = [this](Sort sort, const auto& list) {
        for (const auto& record : list)
            if (!keyOf(record).empty())
                m_names[sort].insert(keyOf(record));
    };
    add(value, file.parameters);
    add(value, file.variables);
    add(value, file.teamValues);
    add(value, file.assessments);
    add(assessment, file.assessments);
    add(consideration, file.considerations);
    add(slot, file.graphSlots);
    add(graph, file.graphs);
    add(brain, file.brains);
    add(kind, file.kinds);
    // The text of presets is never renamed, and the runtime knows `salience` and `squad` by their names.
    std::set<std::string> shared = namesThatPresetsUse(file);
    shared.insert({"salience", "squad"});
    for (const std::string& name : shared) {
        m_names[value].erase(name);
        m_names[assessment].erase(name);
    }
}

std::string Namespace::outside(Sort sort, const std::string& name) const {
    return covers(sort, name) ? m_prefix + name : name;
}

std::string Namespace::inside(Sort sort, const std::string& name) const {
    return name.starts_with(m_prefix) && covers(sort, std::string_view(name).substr(m_prefix.size()))
               ? name.substr(m_prefix.size())
               : name;
}

} // namespace nerve
