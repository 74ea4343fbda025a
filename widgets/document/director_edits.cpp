// The command that makes a director with all that one needs, and gives it to the scenario if that has none.
#include "widgets/document/graph_edits.h"

#include "core/base/text.h"

#include <QCoreApplication>

namespace nerve::ui {

Command addDirector(const Project& project, const std::string& scenario) {
    const int index = indexOfNamed(project.scenarios, scenario);
    std::string name = "pacing";
    for (int number = 2;
         findNamed(project.graphs, name) || findNamed(project.brains, name) || findNamed(project.kinds, name); ++number)
        name = "pacing" + std::to_string(number);
    Command command = addGraph(project, name, *findDescriptor("rules"));
    command.text = QCoreApplication::translate("GraphEdits", "add a director");
    command.insert(std::mem_fn(&Project::brains), project.brains.size(),
                   Brain{.name = name, .graphs = {name}, .isDirector = true});
    command.insert(std::mem_fn(&Project::kinds), project.kinds.size(), Kind{name, name});
    if (index < 0 || project.scenarios[index].director)
        return command;
    command.replace([index](Project& p) -> std::optional<Direction>& { return p.scenarios[index].director; },
                    std::optional(Direction{name, project.teams.empty() ? std::string() : project.teams.front().name}));
    return command;
}

} // namespace nerve::ui
