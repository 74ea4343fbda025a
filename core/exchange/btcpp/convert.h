// Makes a project of a BehaviorTree.CPP document. docs/import.md says what becomes what.
#pragma once

#include "core/exchange/btcpp/document.h"
#include "core/project/project.h"

namespace nerve::btcpp {

// The project compiles, or else a Refusal is thrown.
Project convert(const Document& document, Diagnostics& diagnostics);

} // namespace nerve::btcpp
