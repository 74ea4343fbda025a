#include "core/nodes/descriptor.h"

#include "core/base/text.h"
#include "core/nodes/catalogue.h"

namespace nerve {

const Port* NodeDescriptor::port(Role childRole) const {
    for (const Port& candidate : ports)
        if (candidate.role == childRole)
            return &candidate;
    return nullptr;
}

std::span<const NodeDescriptor> nodeDescriptors() {
    static const std::vector<NodeDescriptor> all = [] {
        std::vector<NodeDescriptor> list;
        for (const auto& family : {treeDescriptors(), utilityDescriptors()})
            list.insert(list.end(), family.begin(), family.end());
        return list;
    }();
    return all;
}

const NodeDescriptor* findDescriptor(std::string_view type) {
    const auto all = nodeDescriptors();
    return findNamed(all, type);
}

std::string_view nameOf(Role role) {
    switch (role) {
    case Role::behaviour:
        return "behaviour";
    case Role::choice:
        return "choice";
    case Role::consideration:
        return "consideration";
    }
    return {};
}

} // namespace nerve
