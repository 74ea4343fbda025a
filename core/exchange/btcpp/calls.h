// Works out which tree runs which, and where a document starts.
#pragma once

#include "core/exchange/btcpp/document.h"

namespace nerve::btcpp {

// A file's main_tree_to_execute.
struct MainTree {
    std::string name;
    Place place;
    bool included = false;
};

// Sets each element's callee, and the document's entry and order. No tree runs the entry. Refuses recursion.
void resolveCalls(Document& document, const std::vector<MainTree>& mainTrees, Diagnostics& diagnostics);

} // namespace nerve::btcpp
