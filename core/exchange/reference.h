// Documents that are generated from the file format and the descriptors, so that they cannot drift from them.
#pragma once

#include <string>

namespace nerve {

struct NodeDescriptor;

// A JSON Schema (draft 2020-12) for project files. It allows unknown fields and node types, as the reader does.
std::string projectSchema();

// The same for runtime exports. It forbids the keys that only projects have, and gives the defaults of the others.
std::string runtimeSchema();

// Such as "0 or more considerations and 1 behaviour".
std::string describeChildren(const NodeDescriptor& descriptor);

// The node reference, in Markdown.
std::string nodeReference();

// The same for the operators, functions and names of expressions.
std::string expressionReference();

} // namespace nerve
