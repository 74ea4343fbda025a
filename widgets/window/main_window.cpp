#include "widgets/window/main_window.h"

#include "widgets/arena/arena_panel.h"
#include "widgets/arena/arena_view.h"
#include "widgets/debugger/assessment_panel.h"
#include "widgets/debugger/banner.h"
#include "widgets/debugger/breakpoints_panel.h"
#include "widgets/debugger/events_panel.h"
#include "widgets/debugger/jobs_panel.h"
#include "widgets/debugger/mind_panels.h"
#include "widgets/debugger/problems_panel.h"
#include "widgets/debugger/transport_bar.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_panel.h"
#include "widgets/graph/node_palette.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/outline.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/search/search_panel.h"
#include "widgets/theme/theme.h"
#include "widgets/utility/reasoner_preview.h"
#include "widgets/window/project_files.h"
#include "widgets/window/stage.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QComboBox>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QToolButton>

#include <utility>

namespace nerve::ui {
namespace {

constexpr const char* darkKey = "darkTheme";
constexpr const char* geometryKey = "windowGeometry";

} // namespace

MainWindow::MainWindow() {
    const QSettings settings;
    Theme::instance().apply(settings.value(darkKey, true).toBool());
    setObjectName("mainWindow");
    setDockOptions(AllowNestedDocks);
    m_files = new ProjectFiles(m_workspace.document(), this);
    m_transport = new TransportBar(m_workspace);
    addToolBar(m_transport);
    addPanels();
    addMenus();

    connect(m_files, &ProjectFiles::done, &m_transport->banner(), &Banner::announce);
    connect(m_files, &ProjectFiles::problemsRequested, this, &MainWindow::showProblems);
    connect(&m_transport->banner(), &Banner::problemsRequested, this, &MainWindow::showProblems);
    connect(&m_workspace.playhead(), &Playhead::stateChanged, this, [this] {
        if (m_problemsRaised && m_workspace.playhead().hasBegun())
            showRun();
    });
    connect(&m_workspace.document(), &Document::fileChanged, this, &MainWindow::refreshTitle);
    connect(&m_workspace.document().undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::refreshTitle);
    m_workspace.document().reset({}, "untitled.nerve.json");

    if (!restoreGeometry(settings.value(geometryKey).toByteArray()))
        resize(QSize(1600, 960).boundedTo(screen()->availableSize()));
    m_graph->canvas().setFocus();
}

MainWindow::~MainWindow() {
    // The panels refer to the workspace, which as a member would go before them.
    m_workspace.document().undoStack().disconnect(this);
    m_arrangement.reset();
    qDeleteAll(findChildren<PanelDock*>());
    delete m_stage;
    delete m_transport;
}

void MainWindow::addPanels() {
    m_stage = new Stage(m_workspace);
    m_graph = &m_stage->graph();
    setCentralWidget(m_stage);

    m_outlineDock = new PanelDock("outline", tr("Project"), this);
    m_outlineDock->addPage(new Outline(m_workspace));

    auto* nodes = new NodePalette;
    m_paletteDock = new PanelDock("palette", tr("Nodes"), this);
    m_paletteDock->addPage(nodes);
    connect(nodes, &NodePalette::chosen, &m_graph->canvas(), &GraphCanvas::addNode);
    connect(&m_graph->canvas(), &GraphCanvas::searchRequested, this, [this, nodes] {
        m_paletteDock->showPage(nodes);
        nodes->focusSearch();
    });

    m_arenaPanel = new ArenaPanel(m_workspace);
    m_arena = &m_arenaPanel->view();
    connect(&m_workspace.playhead(), &Playhead::controlChanged, this, &MainWindow::makeRoomToPlay);
    m_arenaDock = new PanelDock("arena", tr("Arena"), this);
    m_arenaDock->addPage(m_arenaPanel);
    m_arenaDock->header().addTool(m_arena->beliefAction())->setFont(textFont(12));
    m_arenaDock->header().addTool(m_arena->legendAction());
    m_arenaDock->header().addTool(m_arena->followAction());
    m_arenaDock->header().addTool(m_arena->wholeMapAction());

    m_inspector = new Inspector(m_workspace);
    connect(m_inspector, &Inspector::escaped, this, [this] { m_graph->canvas().setFocus(); });
    m_inspectorDock = new PanelDock("inspector", tr("Inspector and blackboard"), this);
    m_inspectorDock->addPage(m_inspector);
    m_inspectorDock->addPage(new BlackboardPanel(m_workspace));
    connect(&m_workspace.selection(), &Selection::placeSelected, this, [this] {
        const Place& place = m_workspace.selection().place();
        // Looking through graphs is part of debugging, and must not take the blackboard away.
        if (!place.section.empty() && (place.section != "graph" || !place.part.empty()))
            m_inspectorDock->showPage(m_inspector);
    });

    m_plots = new PlotsPanel(m_workspace);
    m_events = new EventsPanel(m_workspace);
    m_breakpoints = new BreakpointsPanel(m_workspace);
    m_problems = new ProblemsPanel(m_workspace);
    m_runDock = new PanelDock("run", tr("Plots, events, breakpoints and problems"), this);
    m_runDock->addPage(m_plots);
    m_runDock->addPage(m_events);
    m_runDock->addPage(m_breakpoints);
    m_runDock->addPage(m_problems);
    m_search = new SearchPanel(m_workspace);
    m_runDock->addPage(m_search);
    m_runDock->addPage(new ReasonerPreview(m_workspace));
    QToolButton* series = m_runDock->header().addTool(m_plots->seriesAction());
    series->setPopupMode(QToolButton::InstantPopup);
    series->setFont(textFont(12));
    m_runDock->tieToPage(series, m_plots);
    m_runDock->tieToPage(m_runDock->header().addTool(m_plots->saveAction()), m_plots);
    connect(m_plots, &PlotsPanel::saved, &m_transport->banner(), &Banner::announce);
    connect(&m_runDock->header().tabs(), &QTabBar::currentChanged, this, [this] { m_problemsRaised = false; });

    auto* assessments = new AssessmentPanel(m_workspace);
    m_mindDock = new PanelDock("mind", tr("Assessments, props and jobs"), this);
    m_mindDock->addPage(assessments);
    m_mindDock->addPage(new PropsPanel(m_workspace));
    m_mindDock->addPage(new JobsPanel(m_workspace));
    m_mindDock->header().addWidget(assessments->chooser());
    QToolButton* allColumns = m_mindDock->header().addTool(assessments->allColumnsAction());
    allColumns->setFont(textFont(12));
    m_mindDock->tieToPage(assessments->chooser(), assessments);
    m_mindDock->tieToPage(allColumns, assessments);
    // A project without assessments has little for the first tabs, so it opens with the second.
    connect(&m_workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind != Change::Kind::project)
            return;
        const int tab = m_workspace.project().assessments.empty() ? 1 : 0;
        m_mindDock->header().tabs().setCurrentIndex(tab);
        if (QTabBar& tabs = m_runDock->header().tabs(); tabs.currentIndex() <= 1 || m_problemsRaised)
            tabs.setCurrentIndex(tab);
    });
    for (const PanelDock* dock : findChildren<PanelDock*>())
        connect(dock, &QDockWidget::topLevelChanged, this, [this] { m_userSized = true; });
}

void MainWindow::addMenus() {
    menuBar()->addMenu(m_files->menu());
    menuBar()->addMenu(makeEditMenu());
    menuBar()->addMenu(m_graph->menu());
    menuBar()->addMenu(makeViewMenu());
    menuBar()->addMenu(m_transport->menu());
    m_transport->menu()->addSeparator();
    m_transport->menu()->addAction(tr("&Add a breakpoint"), Qt::Key_F9, this, [this] {
        m_runDock->showPage(m_breakpoints);
        m_breakpoints->focusEntry();
    });
    m_transport->menu()->addSeparator();
    m_transport->menu()->addActions(m_arenaPanel->playActions());
    m_transport->addButton(m_files->exportAction());

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Nerve"), this, [this] {
        QMessageBox::about(this, tr("About Nerve"),
                           tr("Nerve %1, a workbench for game AI.\n\nThe editor uses Qt (LGPL) and QCustomPlot (GPL). "
                              "The runtime that a game links uses neither.")
                               .arg(NERVE_VERSION));
    });
}

QMenu* MainWindow::makeEditMenu() {
    auto* menu = new QMenu(tr("&Edit"), this);
    QAction* undo = m_workspace.document().undoStack().createUndoAction(menu, tr("&Undo"));
    QAction* redo = m_workspace.document().undoStack().createRedoAction(menu, tr("&Redo"));
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addActions(m_search->actions());
    menu->addAction(tr("&Parameters"), Qt::CTRL | Qt::Key_P, this, [this] {
        m_workspace.selection().select({"parameter"});
        m_inspector->focusFirstField();
    });
    return menu;
}

QMenu* MainWindow::makeViewMenu() {
    auto* menu = new QMenu(tr("&View"), this);
    auto* arrangements = new QActionGroup(this);
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key, Arrangement arrangement) {
        QAction* action = menu->addAction(text, key, this, [this, arrangement] { arrange(arrangement); });
        action->setObjectName(name);
        arrangements->addAction(action)->setCheckable(true);
        action->setChecked(arrangement == Arrangement::debug);
        m_transport->addButton(action)->setMinimumWidth(66);
    };
    add("design", tr("&Design"), Qt::CTRL | Qt::Key_1, Arrangement::design);
    add("debug", tr("De&bug"), Qt::CTRL | Qt::Key_2, Arrangement::debug);
    menu->addSeparator();
    for (const PanelDock* dock : findChildren<PanelDock*>())
        menu->addAction(dock->toggleViewAction());
    menu->addSeparator();
    menu->addActions(
        {m_arena->beliefAction(), m_arena->legendAction(), m_plots->seriesAction(), m_plots->saveAction()});
    menu->addSeparator();
    QAction* light = menu->addAction(tr("&Light theme"), this, [](bool on) {
        Theme::instance().apply(!on);
        QSettings().setValue(darkKey, !on);
    });
    light->setObjectName("lightTheme");
    light->setCheckable(true);
    light->setChecked(!Theme::instance().isDark());
    return menu;
}

void MainWindow::arrange(Arrangement arrangement) {
    const bool debugging = arrangement == Arrangement::debug;
    // Hiding a panel passes its focus on to whatever comes next.
    QWidget* focused = focusWidget();
    for (PanelDock* dock : findChildren<PanelDock*>()) {
        removeDockWidget(dock);
        dock->setFloating(false);
    }
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, debugging ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea);
    addDockWidget(Qt::LeftDockWidgetArea, m_outlineDock, Qt::Vertical);
    addDockWidget(Qt::LeftDockWidgetArea, m_paletteDock, Qt::Vertical);
    addDockWidget(Qt::RightDockWidgetArea, m_arenaDock, Qt::Horizontal);
    addDockWidget(Qt::RightDockWidgetArea, m_inspectorDock, Qt::Horizontal);
    addDockWidget(Qt::BottomDockWidgetArea, m_runDock, Qt::Horizontal);
    addDockWidget(Qt::BottomDockWidgetArea, m_mindDock, Qt::Horizontal);
    for (PanelDock* dock : findChildren<PanelDock*>())
        dock->setVisible(debugging || (dock != m_arenaDock && dock != m_mindDock));
    if (debugging)
        showRun();
    else
        m_runDock->showPage(m_problems);
    m_arrangement = arrangement;
    m_userSized = false;
    m_problemsRaised = false;
    sizePanels();
    (focused && focused->isVisible() ? focused : &m_graph->canvas())->setFocus();
}

void MainWindow::sizePanels() {
    const bool debugging = m_arrangement == Arrangement::debug;
    const auto share = [](int whole, int percent) { return whole * percent / 100; };
    const int left = std::max(204, share(width(), 13));
    resizeDocks({m_outlineDock}, {left}, Qt::Horizontal);
    resizeDocks({m_outlineDock, m_paletteDock}, {share(height(), 44), share(height(), 46)}, Qt::Vertical);
    if (debugging) {
        resizeDocks({m_arenaDock, m_inspectorDock}, {share(width(), m_arenaIsWide ? 36 : 22), share(width(), 17)},
                    Qt::Horizontal);
        const int tables = std::max(490, share(width(), 32));
        resizeDocks({m_runDock, m_mindDock}, {width() - left - tables, tables}, Qt::Horizontal);
    } else {
        resizeDocks({m_inspectorDock}, {share(width(), 24)}, Qt::Horizontal);
    }
    resizeDocks({m_runDock}, {share(height(), debugging ? 30 : 18)}, Qt::Vertical);
}

void MainWindow::makeRoomToPlay() {
    const Playhead& playhead = m_workspace.playhead();
    if (!playhead.played().empty() && !m_arena->isVisible()) {
        arrange(Arrangement::debug);
        findChild<QAction*>("debug")->setChecked(true);
        m_arena->setFocus();
    }
    const bool isWide = !playhead.inputs().empty();
    if (std::exchange(m_arenaIsWide, isWide) != isWide && m_arrangement && !m_userSized)
        sizePanels();
}

void MainWindow::showRun() {
    m_runDock->showPage(m_workspace.project().assessments.empty() ? m_events : m_plots);
}

void MainWindow::showProblems() {
    const bool wasHidden = !m_problems->isVisible();
    m_runDock->showPage(m_problems);
    m_problemsRaised = m_problemsRaised || wasHidden;
}

bool MainWindow::event(QEvent* event) {
    const bool handled = QMainWindow::event(event);
    // Left alone, Qt takes all that the window loses from the canvas. Of presses, the window handles only a divider's.
    if (event->type() == QEvent::MouseButtonPress && handled && event->isAccepted())
        m_userSized = true;
    else if (event->type() == QEvent::Resize && m_arrangement && !m_userSized)
        sizePanels();
    return handled;
}

void MainWindow::refreshTitle() {
    const Document& document = m_workspace.document();
    // Doubled, Qt's mark for "modified" stands for itself.
    setWindowTitle(tr("%1[*] — Nerve").arg(QString(document.fileName()).replace("[*]", "[*][*]")));
    setWindowModified(document.isModified());
}

void MainWindow::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (!m_arrangement)
        arrange(Arrangement::debug);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files->mayDiscard());
    if (event->isAccepted())
        QSettings().setValue(geometryKey, saveGeometry());
}

} // namespace nerve::ui
