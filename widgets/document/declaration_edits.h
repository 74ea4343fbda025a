// The commands that add, copy, move and remove a declaration of any of the project's lists. A list goes by its section,
// as in a Place, and an entry by its index there, since a draft may have two of one name.
#pragma once

#include "widgets/document/list_edits.h"

namespace nerve::ui {

class Document;

struct Addition {
    Command command;
    Place place; // of what it adds
};

// `stem` and the first number with which it is not among the names.
std::string freshName(const std::string& stem, const std::vector<std::string>& taken);

// Of a new brain: it looks ahead, and in time gives up on whom it has lost.
Senses firstSenses();

// One that is of use as it is: a brain has a cone and a graph, a kind has a brain, a second team is the first's enemy.
// It goes to that one of Document::files(). Graphs and scenarios have commands of their own.
Addition addDeclaration(const Document& document, const std::string& section, std::size_t file = 0);
// It comes with the attributes that the preset reads, and the project's only brain keeps it.
Addition addAssessment(const Project& project, const std::string& preset);
Addition extendKind(const Project& project, const std::string& parent);
// The copy follows its original, or else the main file's last.
Addition duplicateDeclaration(const Project& project, const std::string& section, std::size_t index);

// Brains, slots and teams stop listing it. Other references stay, and become problems.
Command removeDeclaration(const Project& project, const std::string& section, std::size_t index);
// Within the file that declares it. It has no steps at either end of that.
Command moveDeclaration(const Document& document, const std::string& section, std::size_t index, ListEdit edit);

// Of the include of that index in that one of Document::files(). Other includes of the same file get it too, and
// whatever refers to that file's declarations follows.
Command changeNamespace(const Document& document, std::size_t includer, std::size_t index, const std::string& space);

// Gives `first` the steps of the command that `next` makes for the project as `first` leaves it.
Command followedBy(const Project& project, Command first, const std::function<Command(const Project&)>& next);
// The attributes that the preset reads and the project lacks.
Command declareForPreset(const Project& project, const std::string& preset);

} // namespace nerve::ui
