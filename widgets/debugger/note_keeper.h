// Keeps each project's breakpoints, watches, bookmarks and plotted series among the user's settings.
#pragma once

namespace nerve::ui {

class Workspace;

// From now on.
void keepNotes(Workspace& workspace);

} // namespace nerve::ui
