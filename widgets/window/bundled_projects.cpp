#include "widgets/window/bundled_projects.h"

#include "core/nodes/descriptor.h"
#include "widgets/document/file_bytes.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"
#include "widgets/window/project_files.h"

#include <QDir>

#include <algorithm>
#include <set>

namespace nerve::ui {
namespace {

Project projectAt(const QString& path) {
    return readProjectFile(path).read.value.value_or(Project());
}

std::vector<BundledProject> projectsIn(const QString& folder) {
    std::vector<BundledProject> list;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
        const Project project = projectAt(file.filePath());
        const Node* root = project.graphs.empty() ? nullptr : project.graphs[0].find(project.graphs[0].root);
        const NodeDescriptor* type = root ? findDescriptor(root->type) : nullptr;
        list.push_back({file.filePath(), stemOf(file.fileName()), toQt(project.name), toQt(project.help),
                        type ? toQt(type->icon) : "add"});
    }
    std::stable_partition(list.begin(), list.end(), [](const BundledProject& bundled) {
        return bundled.path == emptyTemplate || bundled.path == firstExample;
    });
    return list;
}

} // namespace

const std::vector<BundledProject>& bundledExamples() {
    static const std::vector<BundledProject> list = projectsIn(":/examples");
    return list;
}

const std::vector<BundledProject>& bundledTemplates() {
    static const std::vector<BundledProject> list = projectsIn(":/templates");
    return list;
}

Project starterProject() {
    Project project = projectAt(firstExample);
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
