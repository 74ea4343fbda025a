// Small brains written on one line, for tests of nodes.
#pragma once

#include "tests/core/fixtures.h"

namespace nerve::test {

// "sequence(condition[test=x>0] a hit[target=self])": a word that is no node type is an action, and its settings are
// its arguments. Each outermost node is a graph, named 0, 1, ...; the kind `it` runs graph 0 and has the number `x`, at
// 0.
Project outline(const std::string& text);

// One tick of a new agent for each value of x, with the logs joined by " | ".
std::string play(Game& game, const std::vector<double>& values);

// A data-driven test of such plays. `scripts` is as in "a=RS b=F".
void addPlayColumns();
void addPlay(const std::string& text, const char* scripts, const std::vector<double>& values, const char* expected);
void checkPlay();

} // namespace nerve::test
