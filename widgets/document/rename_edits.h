// The command that renames something and follows every reference to it, in all of the project's files.
#pragma once

#include "widgets/document/command.h"

namespace nerve::ui {

class Document;

struct Renaming {
    Command command; // without steps if it is refused, or if the name is the same
    QString refusal; // why the name cannot be given; empty if it can
    Place place;     // under the new name, to which an included file adds its namespace
};

// The place is that of the declaration, as the selection and diagnostics have it; its field does not matter.
//   {section, item}: enumeration, attribute, action, query, event, job, mark, team, parameter, variable, "team value",
//       assessment, consideration, slot, graph, brain, kind, scenario, test
//   {section, item, part, partId}: a graph's port, variable or node (its id, which names a state); an enumeration's
//       member; an attribute's or query's field; an action's, query's, event's or job's parameter; an action's output;
//       an assessment's input, filter, column or summary; a brain's insight; a scenario's agent, item or squad
// It checks the whole project, so call it when a name is finished and not at each keystroke. The caller selects the
// new place.
Renaming renameEverywhere(const Document& document, const Place& place, const std::string& newName);

} // namespace nerve::ui
