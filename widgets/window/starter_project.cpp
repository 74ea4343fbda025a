#include "widgets/window/starter_project.h"

#include "core/project/project_file.h"
#include "widgets/document/graph_structure.h"
#include "widgets/window/project_files.h"

#include <QFile>

#include <algorithm>

namespace nerve::ui {

Project starterProject() {
    QFile file(firstExample);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    Project project = readProject(bytes.toStdString()).value.value_or(Project());
    project.name = "untitled";
    project.help.clear();
    project.layout.clear();
    // The variables, the other scenarios and all tests are about the behaviour that is taken out below.
    project.variables.clear();
    project.scenarios.resize(std::min<std::size_t>(project.scenarios.size(), 1));
    for (Scenario& scenario : project.scenarios)
        scenario.tests.clear();

    std::set<std::string> kept;
    for (std::size_t i = 1; i < project.brains.size(); ++i)
        for (const std::string& name : graphsOf(project, project.brains[i]))
            kept.insert(name);
    std::erase_if(project.graphs, [&](const Graph& graph) { return kept.count(graph.name) == 0; });

    const Node root{"root", "reactive_selector", "", {"idle"}};
    const Node idle{"idle", "action", "Idle", {}, "", Json().set("action", "wait")};
    project.graphs.insert(project.graphs.begin(), Graph{"main", "root", {root, idle}});
    if (!project.brains.empty())
        project.brains.front().graphs = {"main"};
    return project;
}

} // namespace nerve::ui
