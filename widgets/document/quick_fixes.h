// The edits that would remove a problem. Each is tried on a copy of the project before it is offered.
#pragma once

#include "core/base/diagnostic.h"
#include "widgets/document/command.h"

namespace nerve::ui {

class Document;

struct QuickFix {
    QString title;
    Command command;
    Place made; // what it declares, if there is more for the user to fill in
};

// Cheap enough for every problem after every edit, as it tries nothing.
bool mayHaveFix(const Document& document, const Diagnostic& problem);
// The likeliest first. It checks the whole project several times.
std::vector<QuickFix> fixesFor(const Document& document, const Diagnostic& problem);

} // namespace nerve::ui
