// Declared nodes that stand for what BehaviorTree.CPP has no equal of, and say what that is.
#pragma once

#include "core/exchange/btcpp_export/expressions.h"

namespace nerve::btcpp_export {

// `Nerve_TYPE`, with the node's settings as text in its ports.
Element placeholderFor(Shared& shared, const Node& node, std::vector<Element> children);

// One action for the brain's senses and one for each assessment, in the order of a tick. Each gives a warning.
std::vector<Element> placeholdersFor(Shared& shared, const Brain& brain);

} // namespace nerve::btcpp_export
