#include "core/project/node_title.h"

#include "core/base/text.h"
#include "core/nodes/descriptor.h"

namespace nerve {

std::string titleOf(const Node& node) {
    if (!node.label.empty())
        return node.label;
    const NodeDescriptor* type = findDescriptor(node.type);
    if (!type || type->role == Role::state || type->role == Role::rule || type->role == Role::choice)
        return node.id;
    for (const Setting& setting : type->settings) {
        const std::string text(trim(settingText(node.settings[setting.name])));
        const auto isOf = [&](auto... kinds) { return !text.empty() && ((setting.kind == kinds) || ...); };
        using enum SettingKind;
        if (isOf(action, graph, consideration) || (type->role == Role::job && isOf(job)))
            return text;
        if (isOf(job, agentKind, itemKind, flag, state))
            return std::string(type->title) + (setting.kind == state ? " to " : " ") + text;
    }
    return std::string(type->title);
}

} // namespace nerve
