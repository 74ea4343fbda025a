#include "widgets/graph/graph_menus.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/layout_edits.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_painter.h"
#include "widgets/graph/graph_panel.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/graph/node_editing.h"
#include "widgets/graph/remark_editing.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>

namespace nerve::ui {
namespace {

constexpr const char* minimapKey = "minimap";

} // namespace

GraphMenus::GraphMenus(GraphPanel& panel)
    : QObject(&panel), m_panel(panel), m_canvas(panel.canvas()), m_workspace(m_canvas.workspace()),
      m_scene(m_canvas.graphScene()), m_menu(new QMenu(tr("&Graph"), &panel)), m_context(new QMenu(&panel)),
      m_hasGraph([this] { return m_workspace.graph() != nullptr; }),
      m_hasCurrent([this] { return m_scene.current() != nullptr; }),
      m_hasRemark([this] { return m_scene.selectedRemark() != nullptr; }) {
    m_context->setObjectName("canvasMenu");
    addAdding();
    m_menu->addSeparator();
    addClipboard();
    m_menu->addSeparator();
    addShaping(m_menu->addMenu(tr("&Branch")));
    addRemarks(m_menu->addMenu(tr("Co&mments and frames")));
    addView(m_menu->addMenu(tr("&Layout and view")));
    m_menu->addSeparator();
    addGraphs();

    connect(&m_canvas, &GraphCanvas::menuRequested, this, &GraphMenus::popUp);
    // A menu hides before it triggers its action.
    connect(
        m_context, &QMenu::aboutToHide, this, [this] { m_clicked.reset(); }, Qt::QueuedConnection);
    connect(&m_scene, &GraphScene::rebuilt, this, &GraphMenus::refresh);
    connect(&m_workspace.selection(), &Selection::placeSelected, this, &GraphMenus::refresh);
    refresh();
}

QAction* GraphMenus::add(QMenu* menu, const char* name, const QString& text, const QList<QKeySequence>& keys,
                         Condition condition, const std::function<void()>& deed, const char* iconName) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    if (iconName)
        action->setIcon(icon(iconName));
    // Letters, Delete and the like must keep their meaning everywhere else, the picker included.
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    if (!keys.isEmpty())
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), keys.front().toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, [this, condition, deed] {
        // From the menu bar, while the stage shows something else.
        if (condition && !m_panel.isVisible())
            m_scene.select({});
        if (!condition || condition())
            deed();
        refresh();
    });
    menu->addAction(action);
    m_panel.addAction(action);
    m_canvas.addAction(action);
    if (condition)
        m_conditions.emplace_back(action, std::move(condition));
    return action;
}

void GraphMenus::addAdding() {
    NodeEditing& nodes = m_canvas.nodes();
    add(
        m_menu, "addNode", tr("&Add a node…"), {Qt::Key_Tab}, m_hasGraph, [&] { nodes.offerBelowSelection(); }, "add");
    add(m_menu, "editNode", tr("&Edit its main setting"), {Qt::Key_E}, m_hasCurrent, [&] { nodes.editCurrent(); });
    add(
        m_menu, "openGraph", tr("&Open its graph"), {Qt::CTRL | Qt::Key_Return},
        [&] { return !nodes.innerGraph().empty(); }, [&] { nodes.openInnerGraph(); });
    add(
        m_menu, "leaveGraph", tr("Back to the outer &graph"), {Qt::Key_Backspace},
        [this] { return !m_panel.trail().empty(); }, [this] { m_panel.ascendTo(m_panel.trail().size() - 1); });
}

void GraphMenus::addClipboard() {
    NodeEditing& nodes = m_canvas.nodes();
    // Not the platform's whole lists, in which Shift+Delete cuts.
    add(m_menu, "cutNodes", tr("Cu&t"), {Qt::CTRL | Qt::Key_X}, m_hasCurrent, [&] { nodes.cut(); });
    add(m_menu, "copyNodes", tr("&Copy"), {Qt::CTRL | Qt::Key_C}, m_hasCurrent, [&] { nodes.copy(); });
    add(m_menu, "pasteNodes", tr("&Paste"), {Qt::CTRL | Qt::Key_V}, m_hasGraph, [&] { nodes.paste(); });
    add(m_menu, "duplicateNodes", tr("D&uplicate"), {Qt::CTRL | Qt::Key_D}, m_hasCurrent, [&] { nodes.duplicate(); });
    add(
        m_menu, "deleteNode", tr("&Delete"), {Qt::Key_Delete}, [this] { return m_hasCurrent() || m_hasRemark(); },
        [&] { m_hasRemark() ? m_canvas.remarks().remove() : nodes.remove(false); }, "delete");
    add(m_menu, "deleteBranch", tr("Delete branc&h"), {Qt::SHIFT | Qt::Key_Delete}, m_hasCurrent,
        [&] { nodes.remove(true); });
    add(m_menu, "selectAllNodes", tr("&Select all nodes"), {Qt::CTRL | Qt::Key_A}, m_hasGraph, [this] {
        std::vector<std::string> ids;
        if (const NodeBox* current = m_scene.current())
            ids.push_back(current->id);
        for (const NodeBox& box : m_scene.geometry().boxes)
            ids.push_back(box.id);
        m_scene.select(ids);
    });
}

void GraphMenus::addShaping(QMenu* menu) {
    NodeEditing& nodes = m_canvas.nodes();
    const auto current = [this] { return NodeRef{m_workspace.selection().graph(), m_scene.current()->id}; };
    const auto nodeOf = [this](const NodeBox& box) -> const Node& { return m_workspace.graph()->nodes[box.node]; };
    const auto when = [this](auto test) { return [this, test] { return m_hasCurrent() && test(*m_scene.current()); }; };
    const auto isLast = [this, nodeOf](const NodeBox& box) {
        return box.parent < 0 || box.order == std::ssize(nodeOf(m_scene.geometry().boxes[box.parent]).children);
    };
    const auto reorder = [this, current, &nodes](int by) {
        return [this, current, &nodes, by] { nodes.carryOut({reorderNode(m_workspace.project(), current(), by)}); };
    };
    add(menu, "runEarlier", tr("Run &earlier"), {Qt::ALT | Qt::Key_Up, Qt::ALT | Qt::Key_Left},
        when([](const NodeBox& box) { return box.order > 1; }), reorder(-1), "earlier");
    add(menu, "runLater", tr("Run &later"), {Qt::ALT | Qt::Key_Down, Qt::ALT | Qt::Key_Right},
        when([isLast](const NodeBox& box) { return !isLast(box); }), reorder(1), "later");
    menu->addSeparator();
    add(menu, "changeType", tr("Change &type…"), {Qt::Key_T}, m_hasCurrent, [&] { nodes.offerTypes(); });
    add(menu, "wrapNode", tr("&Wrap in a decorator…"), {Qt::Key_W}, m_hasCurrent,
        [&nodes, current] { nodes.offerWrappers(current().id); });
    add(menu, "switchOff", tr("Switch &off or on"), {Qt::Key_O}, m_hasCurrent, [&] { nodes.toggleOff(); });
    add(menu, "extractSubtree", tr("E&xtract to a subtree…"), {Qt::CTRL | Qt::Key_G},
        when([](const NodeBox& box) { return box.role() == Role::behaviour; }), [&] { nodes.extract(); });
    add(menu, "inlineSubtree", tr("&Inline the subtree"), {Qt::CTRL | Qt::SHIFT | Qt::Key_G},
        when([nodeOf](const NodeBox& box) { return !referredGraph(nodeOf(box)).empty(); }),
        [this, &nodes, current] { nodes.carryOut(inlineSubtree(m_workspace.project(), current())); });
    menu->addSeparator();
    const auto isRoot = [this](const NodeBox& box) { return m_scene.face(box.id)->isRoot; };
    add(menu, "putUnder", tr("&Put under another node…"), {Qt::Key_P},
        when([isRoot](const NodeBox& box) { return !isRoot(box); }), [&] { nodes.offerParents(); });
    add(menu, "disconnect", tr("Dis&connect from its parent"), {Qt::Key_U},
        when([](const NodeBox& box) { return box.parent >= 0; }),
        [this, &nodes, current] { nodes.carryOut({disconnectNode(m_workspace.project(), current())}); });
    add(menu, "makeRoot", tr("Make the &root"), {Qt::SHIFT | Qt::Key_R},
        when([isRoot](const NodeBox& box) { return !isRoot(box) && box.role() == Role::behaviour; }),
        [this, &nodes, current] { nodes.carryOut({makeRoot(m_workspace.project(), current())}); });
    menu->addSeparator();
    add(menu, "fold", tr("&Fold or unfold"), {Qt::Key_Space},
        when([nodeOf](const NodeBox& box) { return !nodeOf(box).children.empty(); }),
        [&] { nodes.toggleFolds(m_scene.selected()); });
    add(
        menu, "unfoldAll", tr("&Unfold all"), {Qt::SHIFT | Qt::Key_Space},
        [this] { return !layoutOf(m_workspace.project(), m_workspace.selection().graph()).folded.empty(); },
        [&] { nodes.unfoldAll(); });
}

void GraphMenus::addRemarks(QMenu* menu) {
    RemarkEditing& remarks = m_canvas.remarks();
    add(menu, "addComment", tr("Add a &comment"), {Qt::Key_C}, m_hasGraph, [&] { remarks.addComment(m_clicked); });
    add(menu, "addFrame", tr("Add a &frame round the selection"), {Qt::SHIFT | Qt::Key_C}, m_hasCurrent,
        [&] { remarks.addFrame(); });
    add(
        menu, "nextRemark", tr("Select the &next comment or frame"), {Qt::Key_N},
        [this] { return !m_scene.geometry().remarks.empty(); }, [&] { remarks.selectNext(); });
    add(menu, "editRemark", tr("&Edit its text"), {}, m_hasRemark, [&] { remarks.editText(); });
    m_colours = menu->addMenu(tr("C&olour"));
    int key = Qt::Key_1;
    for (const RemarkColour& colour : remarkColours()) {
        QPixmap swatch(12, 12);
        swatch.fill(colour.colour);
        add(m_colours, QByteArray("colour:").append(colour.name).constData(),
            tr("Colour it %1").arg(colour.title.toLower()), {key++}, m_hasRemark,
            [&remarks, name = colour.name] { remarks.setColour(name); })
            ->setIcon(swatch);
    }
}

void GraphMenus::addView(QMenu* menu) {
    const auto relay = [this](Command command) {
        m_workspace.document().apply(std::move(command));
        m_canvas.fit();
    };
    add(
        menu, "tidy", tr("&Tidy up"), {Qt::CTRL | Qt::Key_L},
        [this] { return !layoutOf(m_workspace.project(), m_workspace.selection().graph()).nodes.empty(); },
        [this, relay] { relay(tidyGraph(m_workspace.project(), m_workspace.selection().graph())); }, "tidy");
    const auto isDown = [this] { return m_scene.geometry().onward == Side::bottom; };
    QAction* down = add(
        menu, "topDown", tr("Lay out top &down"), {Qt::CTRL | Qt::SHIFT | Qt::Key_L}, m_hasGraph,
        [this, relay, isDown] {
            relay(setDirection(m_workspace.project(), m_workspace.selection().graph(), isDown() ? "right" : "down"));
        });
    down->setCheckable(true);
    connect(&m_scene, &GraphScene::rebuilt, down, [down, isDown] { down->setChecked(isDown()); });
    menu->addSeparator();
    add(
        menu, "fitGraph", tr("Zoom to &fit"), {Qt::Key_F}, {}, [this] { m_canvas.fit(); }, "fit");
    add(
        menu, "zoomToSelection", tr("Zoom to the &selection"), {Qt::Key_Z},
        [this] { return m_hasCurrent() || m_hasRemark(); }, [this] { m_canvas.zoomToSelection(); });
    add(menu, "zoomIn", tr("Zoom &in"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal}, {},
        [this] { m_canvas.zoomBy(1.25); });
    add(menu, "zoomOut", tr("Zoom &out"), {Qt::CTRL | Qt::Key_Minus}, {}, [this] { m_canvas.zoomBy(0.8); });
    menu->addSeparator();
    QAction* follow = add(
        menu, "followActive", tr("Follow the &running node"), {Qt::Key_A}, {},
        [this] { m_canvas.setFollowing(!m_canvas.isFollowing()); }, "follow");
    follow->setCheckable(true);
    follow->setChecked(m_canvas.isFollowing());
    connect(&m_canvas, &GraphCanvas::followingChanged, follow, &QAction::setChecked);
    QAction* minimap = add(menu, "showMinimap", tr("Show the &minimap"), {Qt::Key_M}, {}, [] {});
    minimap->setCheckable(true);
    minimap->setChecked(QSettings().value(minimapKey, true).toBool());
    m_canvas.setMinimapWanted(minimap->isChecked());
    connect(minimap, &QAction::toggled, this, [this](bool wanted) {
        QSettings().setValue(minimapKey, wanted);
        m_canvas.setMinimapWanted(wanted);
    });
}

void GraphMenus::addGraphs() {
    QMenu* fresh = m_menu->addMenu(tr("&New graph"));
    const std::tuple<const char*, QString, const char*> kinds[] = {
        {"newTree", tr("New &tree…"), "selector"},
        {"newReasoner", tr("New &reasoner…"), "reasoner"},
        {"newStateMachine", tr("New &state machine…"), "state_machine"},
        {"newJobQueue", tr("New &job queue…"), "jobs"},
        {"newRules", tr("New r&ules…"), "rules"}};
    for (const auto& [name, text, rootType] : kinds)
        add(fresh, name, text, {}, {}, [this, root = rootType, title = QString(text).remove('&').remove(u'…')] {
            m_canvas.nodes().newGraph(root, title);
        });
    add(m_menu, "graphPorts", tr("Ports and &variables"), {}, m_hasGraph, [this] {
        m_workspace.selection().select({"graph", m_workspace.selection().graph(), "port"});
    });
    const auto showsSomething = [this] { return !m_scene.bounds().isNull(); };
    add(
        m_menu, "exportSvg", tr("E&xport the graph as SVG…"), {}, showsSomething, [this] { exportImage("svg"); },
        "image");
    add(m_menu, "exportPng", tr("Expo&rt the graph as PNG…"), {}, showsSomething, [this] { exportImage("png"); });
    add(m_menu, "deleteGraph", tr("Delete th&is graph"), {}, m_hasGraph,
        [this] { m_workspace.document().apply(deleteGraph(m_workspace.project(), m_workspace.selection().graph())); });
}

void GraphMenus::refresh() {
    for (const auto& [action, condition] : m_conditions)
        action->setEnabled(condition());
}

void GraphMenus::popUp(QPoint at) {
    // "-" is a line.
    const char* const ofNodes =
        "why breakOnNode - addNode editNode openGraph - cutNodes copyNodes pasteNodes duplicateNodes deleteNode "
        "deleteBranch - runEarlier runLater changeType wrapNode switchOff extractSubtree "
        "inlineSubtree putUnder disconnect makeRoot - fold addFrame - findUsages rename";
    const char* const ofRemark = "editRemark deleteNode";
    const char* const ofGraph =
        "addNode addComment pasteNodes selectAllNodes leaveGraph - tidy topDown unfoldAll fitGraph "
        "showMinimap showCoverage - graphPorts findUsages rename exportSvg exportPng";
    m_context->clear();
    for (const QString& name : QString(m_hasCurrent() ? ofNodes : m_hasRemark() ? ofRemark : ofGraph).split(' ')) {
        QAction* action = findChild<QAction*>(name);
        action = action ? action : m_panel.window()->findChild<QAction*>(name);
        if (name == "-")
            m_context->addSeparator();
        else if (action && action->isEnabled())
            m_context->addAction(action);
    }
    if (m_hasRemark()) {
        m_context->addSeparator();
        m_context->addActions(m_colours->actions());
    }
    m_clicked = m_canvas.mapToScene(m_canvas.mapFromGlobal(at));
    m_context->popup(at);
}

void GraphMenus::exportImage(const QString& suffix) {
    QFileDialog dialog(&m_panel, tr("Export the graph"), m_workspace.document().folder(),
                       tr("%1 images (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(toQt(m_workspace.selection().graph()).replace('/', '-') + '.' + suffix);
    if (dialog.exec() != QDialog::Accepted)
        return;
    if (const QString failure = saveGraphImage(m_scene, dialog.selectedFiles().value(0)); !failure.isEmpty())
        showFailure(&m_panel, tr("The graph could not be exported."), failure);
}

} // namespace nerve::ui
