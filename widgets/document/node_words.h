// The words in a node's settings, by their spelling alone: enough to tell what a branch needs when it moves.
#pragma once

#include "core/project/project.h"

#include <map>
#include <set>

namespace nerve::ui {

// Every name in the texts of a file, and each whole text, which may be a graph's name with spaces in it. Labels, notes
// and the ids of nodes are passed over.
void addMeantWords(const Json& value, std::set<std::string>& words);

// Only the names in expressions and assignments that could be a port or variable.
void addVariableWords(const Node& node, std::set<std::string>& words);
void replaceVariableWords(Node& node, const std::map<std::string, std::string>& replacements);

} // namespace nerve::ui
