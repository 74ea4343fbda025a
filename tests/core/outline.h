// Small brains written on one line, for tests of nodes.
#pragma once

#include "core/project/project.h"

namespace nerve::test {

// "sequence(condition[test=x>0] a hit[target=self])": a word that is no node type is an action, and its settings are
// its arguments. Each outermost node is a graph, named 0, 1, ...; the kind `it` runs graph 0 and has the number `x`, at
// 0.
Project outline(const std::string& text);

} // namespace nerve::test
