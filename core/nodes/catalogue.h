// The families of node types that together make nodeDescriptors(), and shorthands for writing them.
#pragma once

#include "core/nodes/descriptor.h"

namespace nerve::catalogue {

std::vector<NodeDescriptor> composites();
std::vector<NodeDescriptor> leaves();
std::vector<NodeDescriptor> decorators();
std::vector<NodeDescriptor> reasoners();
std::vector<NodeDescriptor> considerations();
std::vector<NodeDescriptor> states();
std::vector<NodeDescriptor> jobs();
std::vector<NodeDescriptor> director();
std::vector<NodeDescriptor> tactics();

using Text = std::string_view;

inline Setting required(Text name, Text title, Text type, Text initial, Text help) {
    return {.name = name, .title = title, .type = type, .initial = initial, .required = true, .help = help};
}

inline Setting optional(Text name, Text title, Text type, Text fallback, Text help) {
    return {.name = name, .title = title, .type = type, .fallback = fallback, .help = help};
}

// The first option is the default.
inline Setting oneOf(Text name, Text title, std::vector<Text> options, Text help) {
    const Text first = options.front();
    return {.name = name,
            .title = title,
            .kind = SettingKind::option,
            .initial = first,
            .options = std::move(options),
            .help = help};
}

inline Setting special(Text name, Text title, SettingKind kind, bool needed, Text help) {
    return {.name = name, .title = title, .kind = kind, .required = needed, .help = help};
}

} // namespace nerve::catalogue
