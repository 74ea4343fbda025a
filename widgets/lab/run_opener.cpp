#include "widgets/lab/run_opener.h"

#include "core/base/text.h"
#include "core/debug/recording_file.h"
#include "widgets/debugger/workspace.h"

namespace nerve::ui {

Project essenceOf(Project project, const std::string& scenario) {
    project.layout.clear();
    project.origins.reset();
    project.tests.clear();
    project.help.clear();
    for (Graph& graph : project.graphs) {
        graph.help.clear();
        for (Node& node : graph.nodes) {
            node.label.clear();
            node.help.clear();
        }
    }
    if (scenario.empty())
        return project;
    std::erase_if(project.scenarios, [&](const Scenario& each) { return each.name != scenario; });
    for (Scenario& each : project.scenarios)
        each.tests.clear();
    return project;
}

RunOpener::RunOpener(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace) {
    // A restart or an edit makes the playhead take the open project again.
    connect(&workspace.playhead(), &Playhead::stateChanged, this, [this] {
        if (m_workspace.playhead().generation() != m_generation)
            setOtherVersion({});
    });
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.affectsLogic())
            setOtherVersion({});
    });
}

void RunOpener::open(const RunLink& link) {
    emit aboutToOpen();
    const std::string& scenario = link.setup.scenario;
    const bool isSame = essenceOf(*link.project, scenario) == essenceOf(m_workspace.project(), scenario);
    play(link, isSame                   ? QString()
               : link.version.isEmpty() ? tr("the project as it was when the study ran")
                                        : link.version);
    const std::size_t slash = link.node.find('/');
    const Graph* graph = findNamed(m_workspace.project().graphs, link.node.substr(0, slash));
    const Node* node = graph ? graph->find(link.node.substr(slash + 1)) : nullptr;
    Selection& selection = m_workspace.selection();
    selection.select(node ? nodePlace(graph->name, node->id) : Place{"graph", selection.graph()});
}

void RunOpener::openPlainRun() {
    const Playhead& playhead = m_workspace.playhead();
    const bool hasScenario = findNamed(m_workspace.project().scenarios, playhead.setup().scenario);
    play({.setup = {hasScenario ? playhead.setup().scenario : std::string(), playhead.setup().seed},
          .tick = playhead.hasBegun() ? playhead.wantedTick() : 0},
         {});
}

bool RunOpener::isPlainRun() const {
    const Playhead& playhead = m_workspace.playhead();
    const sim::RunSetup& setup = playhead.setup();
    return playhead.tape() || (m_otherVersion.isEmpty() && setup == sim::RunSetup{setup.scenario, setup.seed});
}

void RunOpener::play(const RunLink& link, const QString& otherVersion) {
    Playhead& playhead = m_workspace.playhead();
    // The open project has the layout and the tests that a recording of the run should keep.
    const auto project = otherVersion.isEmpty() ? std::make_shared<const Project>(m_workspace.project()) : link.project;
    playhead.open({.script = {project, link.setup}, .tick = link.tick, .notes = playhead.notes()});
    m_workspace.awaitAgent(link.agent);
    m_generation = playhead.generation();
    setOtherVersion(playhead.hasBegun() ? otherVersion : QString());
}

void RunOpener::setOtherVersion(const QString& version) {
    if (std::exchange(m_otherVersion, version) != version)
        emit versionChanged();
}

} // namespace nerve::ui
