#include "widgets/graph/graph_panel.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QMenu>
#include <QRegularExpression>
#include <QTabBar>

namespace nerve::ui {

GraphPanel::GraphPanel(Workspace& workspace)
    : m_workspace(workspace), m_header(new PanelHeader("graph", tr("Graphs"))), m_canvas(new GraphCanvas(workspace)),
      m_menu(new QMenu(tr("&Graph"), this)) {
    nameWidget(*this, "graphPanel", tr("Graph"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_header);
    column->addWidget(m_canvas, 1);
    buildMenu();

    m_canvas->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_canvas, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { m_menu->popup(m_canvas->mapToGlobal(at)); });
    connect(&m_header->tabs(), &QTabBar::currentChanged, this, [this](int index) {
        if (index >= 0)
            m_workspace.selection().select({"graph", m_workspace.project().graphs[index].name});
    });
    connect(&workspace.document(), &Document::changed, this, &GraphPanel::refreshTabs);
    connect(&workspace.selection(), &Selection::graphChanged, this, &GraphPanel::refreshTabs);
    connect(&workspace.selection(), &Selection::placeSelected, this, &GraphPanel::refreshActions);
}

QAction* GraphPanel::addEntry(const char* name, const QString& text, const QString& iconName, const QKeySequence& key) {
    QAction* action = m_menu->addAction(text);
    action->setObjectName(name);
    if (!iconName.isEmpty())
        action->setIcon(icon(iconName));
    if (!key.isEmpty()) {
        // Delete and the like must keep their meaning in other panels.
        action->setShortcut(key);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
        addAction(action);
    }
    return action;
}

QAction* GraphPanel::addNodeEdit(QAction* action, NodeEdit edit) {
    const auto command = [this, edit = std::move(edit)] {
        const std::optional<std::string> node = m_workspace.selection().node();
        return node ? edit(m_workspace.project(), {m_workspace.selection().graph(), *node}) : Command();
    };
    connect(action, &QAction::triggered, this, [this, command] { m_workspace.document().apply(command()); });
    m_conditions.emplace_back(action, [command] { return !command().steps.empty(); });
    return action;
}

void GraphPanel::buildMenu() {
    const auto reorder = [](int by) {
        return [by](const Project& project, const NodeRef& node) { return reorderNode(project, node, by); };
    };
    const auto remove = [](bool branch) {
        return [branch](const Project& project, const NodeRef& node) { return deleteNode(project, node, branch); };
    };
    QAction* edit = addEntry("editNode", tr("Edit its &main setting"), {}, Qt::Key_F2);
    connect(edit, &QAction::triggered, m_canvas, &GraphCanvas::editSelected);
    m_conditions.emplace_back(edit, [this] { return m_workspace.selection().node().has_value(); });
    m_header->addTool(
        addNodeEdit(addEntry("runEarlier", tr("Run &earlier"), "earlier", Qt::ALT | Qt::Key_Up), reorder(-1)));
    m_header->addTool(addNodeEdit(addEntry("runLater", tr("Run &later"), "later", Qt::ALT | Qt::Key_Down), reorder(1)));
    addNodeEdit(addEntry("makeRoot", tr("Make the &root"), {}, {}), makeRoot);
    addNodeEdit(addEntry("disconnect", tr("Dis&connect from its parent"), {}, Qt::CTRL | Qt::Key_K), disconnectNode);
    m_header->addTool(addNodeEdit(addEntry("deleteNode", tr("&Delete node"), "delete", Qt::Key_Delete), remove(false)));
    addNodeEdit(addEntry("deleteBranch", tr("Delete &branch"), {}, Qt::SHIFT | Qt::Key_Delete), remove(true));

    m_menu->addSeparator();
    QAction* tidy = addEntry("tidy", tr("&Tidy up"), "tidy", Qt::CTRL | Qt::Key_L);
    const auto tidying = [this] { return tidyGraph(m_workspace.project(), m_workspace.selection().graph()); };
    connect(tidy, &QAction::triggered, this, [this, tidying] {
        m_workspace.document().apply(tidying());
        m_canvas->fit();
    });
    m_conditions.emplace_back(tidy, [tidying] { return !tidying().steps.empty(); });
    m_header->addTool(tidy);
    QAction* fit = addEntry("fitGraph", tr("Zoom to &fit"), "fit", Qt::Key_F);
    connect(fit, &QAction::triggered, m_canvas, &GraphCanvas::fit);
    m_header->addTool(fit);
    connect(addEntry("zoomIn", tr("Zoom &in"), {}, QKeySequence::ZoomIn), &QAction::triggered, this,
            [this] { m_canvas->zoomBy(1.25); });
    connect(addEntry("zoomOut", tr("Zoom &out"), {}, QKeySequence::ZoomOut), &QAction::triggered, this,
            [this] { m_canvas->zoomBy(0.8); });

    m_menu->addSeparator();
    connect(addEntry("newTree", tr("&New tree…"), {}, {}), &QAction::triggered, this,
            [this] { newGraph("selector", tr("New tree")); });
    connect(addEntry("newReasoner", tr("New re&asoner…"), {}, {}), &QAction::triggered, this,
            [this] { newGraph("reasoner", tr("New reasoner")); });
    connect(addEntry("newStateMachine", tr("New &state machine…"), {}, {}), &QAction::triggered, this,
            [this] { newGraph("state_machine", tr("New state machine")); });
    connect(addEntry("newJobQueue", tr("New &job queue…"), {}, {}), &QAction::triggered, this,
            [this] { newGraph("jobs", tr("New job queue")); });
    connect(addEntry("newRules", tr("New r&ules…"), {}, {}), &QAction::triggered, this,
            [this] { newGraph("rules", tr("New rules")); });
    QAction* declare = addEntry("graphPorts", tr("&Ports and variables"), {}, {});
    connect(declare, &QAction::triggered, this, [this] {
        m_workspace.selection().select({"graph", m_workspace.selection().graph(), "port"});
    });
    m_conditions.emplace_back(declare, [this] { return m_workspace.graph() != nullptr; });
    QAction* removeGraph = addEntry("deleteGraph", tr("Delete this graph"), {}, {});
    connect(removeGraph, &QAction::triggered, this, [this] {
        m_workspace.document().apply(deleteGraph(m_workspace.project(), m_workspace.selection().graph()));
    });
    m_conditions.emplace_back(removeGraph, [this] { return m_workspace.graph() != nullptr; });
}

void GraphPanel::newGraph(const char* rootType, const QString& title) {
    static const QRegularExpression wellFormed("^[A-Za-z_][A-Za-z0-9_]*$");
    const Place& selected = m_workspace.selection().place();
    const std::vector<SourceFile>& files = m_workspace.document().files();
    const auto home = std::find_if(files.begin(), files.end(), [&](const SourceFile& file) {
        return selected.section == "file" && file.shown == selected.item;
    });
    // A copy, as a file may be reloaded while the dialog is open.
    const std::optional<SourceFile> chosen = home == files.end() ? std::nullopt : std::optional(*home);
    const std::string prefix = chosen && !chosen->space.empty() ? chosen->space + '_' : std::string();
    QString prompt = chosen ? tr("Its name in the included file:") : tr("Name:");
    QString name;
    while (true) {
        bool accepted = false;
        name = QInputDialog::getText(this, title, prompt, QLineEdit::Normal, name, &accepted).trimmed();
        if (!accepted)
            return;
        if (!wellFormed.match(name).hasMatch())
            prompt = tr("A name has letters, digits and underscores, and starts with a letter:");
        else if (findNamed(m_workspace.project().graphs, prefix + name.toStdString()))
            prompt = tr("Another graph has that name. Choose a different one:");
        else
            break;
    }
    Command command = addGraph(m_workspace.project(), name.toStdString(), *findDescriptor(rootType));
    for (std::size_t i = 0; chosen && i < files.size(); ++i) {
        if (files[i].path != chosen->path)
            continue;
        command = addGraph({.vocabulary = m_workspace.project().vocabulary, .graphs = files[i].project.graphs},
                           name.toStdString(), *findDescriptor(rootType));
        command.file = i;
    }
    m_workspace.document().apply(std::move(command));
    m_workspace.selection().select(nodePlace(prefix + name.toStdString(), "root"));
    m_canvas->setFocus();
}

void GraphPanel::refreshTabs() {
    QTabBar& tabs = m_header->tabs();
    const QSignalBlocker quiet(tabs);
    const std::vector<Graph>& graphs = m_workspace.project().graphs;
    while (tabs.count() > std::ssize(graphs))
        tabs.removeTab(tabs.count() - 1);
    for (int i = 0; i < std::ssize(graphs); ++i) {
        const QString caption = plainCaption(toQt(graphs[i].name));
        if (i == tabs.count())
            tabs.addTab(caption);
        else if (tabs.tabText(i) != caption)
            tabs.setTabText(i, caption);
        tabs.setTabToolTip(i, plainToolTip(toQt(graphs[i].help)));
    }
    tabs.setCurrentIndex(indexOfNamed(graphs, m_workspace.selection().graph()));
    refreshActions();
}

void GraphPanel::refreshActions() {
    for (const auto& condition : m_conditions)
        condition.first->setEnabled(condition.second());
}

} // namespace nerve::ui
