// What might remove a problem. A problem is known by its wording, which the tests of quick fixes hold.
#pragma once

#include "core/base/diagnostic.h"
#include "widgets/document/command.h"

#include <QCoreApplication>

namespace nerve::ui {

class Document;

struct Proposal {
    Q_DECLARE_TR_FUNCTIONS(Proposal)
public:
    using Edit = std::function<void(Project&)>;
    using TypedEdit = std::function<void(Project&, const std::string& type)>;

    QString title;
    Edit edit;
    Place made;
    // In place of `edit`, for a declaration. It gets the type with which the project has the fewest errors.
    TypedEdit typedEdit;
};

// For a name that nothing declares. The edits refer to the document.
std::vector<Proposal> proposeForName(const Document& document, const Diagnostic& problem);

// The node at that place, or null.
const Node* nodeAt(const Project& project, const Place& place);

} // namespace nerve::ui
