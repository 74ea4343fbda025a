// Turns the elements of a tree into nodes.
#pragma once

#include "core/exchange/btcpp/leaves.h"

namespace nerve::btcpp {

// What the nodes of all trees are translated with.
struct Translation {
    Translation(const Document& read, Diagnostics& found) : document(read), diagnostics(found) {}

    const Document& document;
    Diagnostics& diagnostics;
    Types types;
    Blackboards blackboards{document, types, diagnostics};
    Translator translator{document, types, blackboards, diagnostics};
    Leaves leaves{document, types, blackboards, translator, diagnostics};
};

// A node that has no id yet.
struct Draft {
    Node node;
    std::vector<Draft> children;
    const Element* source = nullptr;
};

// The result of the first walk means nothing.
Draft draftOf(Translation& translation, int tree, const Element& element);

std::string placeholderWarning(const Element& element, const std::string& cause);

} // namespace nerve::btcpp
