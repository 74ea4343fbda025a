// What the outline and the inspector call each of the project's lists, and how a user adds to one.
#pragma once

#include "widgets/document/declaration_edits.h"

#include <span>

namespace nerve::ui {

class Workspace;

struct SectionWords {
    std::string name;   // as in a Place
    const char* action; // the object name of what adds one
    QString title;      // "Agent kinds"
    QString one;        // "kind"
    QString adding;     // "New kind"
    QString about;
};

// In the outline's order. Graphs and scenarios are among them, though other panels make those.
std::span<const SectionWords> allSections();
// Null for a section that is no list.
const SectionWords* wordsFor(std::string_view section);
bool isVocabulary(std::string_view section);

// Carries it out, and goes to the new thing's name.
void addAndName(Workspace& workspace, Addition addition);
// It goes to the included file whose page is open, or else to the main file.
void addNew(Workspace& workspace, const std::string& section);

} // namespace nerve::ui
