// Moving and removing an entry of any list.
#pragma once

#include "widgets/document/command.h"

namespace nerve::ui {

enum class ListEdit { up, down, remove };

// The entry must exist, and so must the neighbour that it changes places with.
template <class List>
void editList(List& list, std::size_t index, ListEdit edit) {
    if (edit == ListEdit::remove)
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
    else
        std::swap(list[index], list[edit == ListEdit::up ? index - 1 : index + 1]);
}

// As in "Undo move guard up".
QString undoText(ListEdit edit, const std::string& name);

// The same as a command. `reach` finds the list.
template <class Reach>
Command listCommand(Reach reach, std::size_t index, ListEdit edit, const std::string& name, const Change& change) {
    Command command{undoText(edit, name), change};
    if (edit == ListEdit::remove)
        command.remove(reach, index);
    else
        command.steps.emplace_back([reach, index, edit](Project& project) { editList(reach(project), index, edit); });
    return command;
}

// The names in one of the project's lists, by its section as in a Place. None for any other section.
std::vector<std::string> namesIn(const Project& project, std::string_view section);

// What a name that has gone from a list was changed to. Null if the list's length changed too, as it was then removed.
const std::string* renamedTo(const std::string& gone, const std::vector<std::string>& before,
                             const std::vector<std::string>& after);

} // namespace nerve::ui
