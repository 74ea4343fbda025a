// The families of node types that together make nodeDescriptors().
#pragma once

#include "core/nodes/descriptor.h"

namespace nerve {

std::vector<NodeDescriptor> treeDescriptors();
std::vector<NodeDescriptor> utilityDescriptors();

} // namespace nerve
