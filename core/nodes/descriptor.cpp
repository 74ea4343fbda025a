#include "core/nodes/descriptor.h"

#include "core/nodes/catalogue.h"

#include <unordered_map>

namespace nerve {

const Port* NodeDescriptor::port(Role childRole) const {
    for (const Port& candidate : ports)
        if (candidate.role == childRole)
            return &candidate;
    return nullptr;
}

std::span<const Setting> commonSettings(Role role) {
    const auto common = [](std::vector<Setting> settings) {
        for (Setting& setting : settings)
            setting.common = true;
        return settings;
    };
    static const std::vector<Setting> ofBehaviours = common(
        {catalogue::optional("guard", "Guard", "bool", "", "Unless this is true, the node fails without starting."),
         catalogue::oneOf("guard_aborts", "Guard aborts", {"nothing", "self", "lower", "both"},
                          "self: the node, when the guard becomes false. lower: a later child of the same selector, "
                          "when the guard becomes true.")});
    static const std::vector<Setting> ofConsiderations =
        common({catalogue::optional("weight", "Weight", "number", "",
                                    "How much the agent cares, usually a parameter of its kind. It scales a base, and "
                                    "is the exponent of a multiplier.")});
    return role == Role::behaviour       ? ofBehaviours
           : role == Role::consideration ? ofConsiderations
                                         : std::span<const Setting>();
}

std::span<const NodeDescriptor> nodeDescriptors() {
    static const std::vector<NodeDescriptor> all = [] {
        using namespace catalogue;
        std::vector<NodeDescriptor> list;
        for (const auto& family : {composites(), leaves(), decorators(), tactics(), reasoners(), considerations(),
                                   states(), jobs(), director()})
            list.insert(list.end(), family.begin(), family.end());
        for (NodeDescriptor& descriptor : list)
            for (const Setting& setting : commonSettings(descriptor.role))
                descriptor.settings.push_back(setting);
        return list;
    }();
    return all;
}

const NodeDescriptor* findDescriptor(std::string_view type) {
    static const auto byName = [] {
        std::unordered_map<std::string_view, const NodeDescriptor*> all;
        for (const NodeDescriptor& descriptor : nodeDescriptors())
            all.emplace(descriptor.name, &descriptor);
        return all;
    }();
    const auto found = byName.find(type);
    return found == byName.end() ? nullptr : found->second;
}

std::string_view nameOf(Role role) {
    constexpr std::string_view names[] = {"behaviour", "choice",  "consideration", "case",     "state", "transition",
                                          "on enter",  "on exit", "job",           "next job", "rule"};
    return names[static_cast<std::size_t>(role)];
}

} // namespace nerve
