#include "widgets/window/main_window_parts.h"

#include "widgets/arena/arena_panel.h"
#include "widgets/arena/arena_view.h"
#include "widgets/debugger/assessment_panel.h"
#include "widgets/debugger/banner.h"
#include "widgets/debugger/breakpoints_panel.h"
#include "widgets/debugger/events_panel.h"
#include "widgets/debugger/jobs_panel.h"
#include "widgets/debugger/live_link.h"
#include "widgets/debugger/mind_panels.h"
#include "widgets/debugger/note_keeper.h"
#include "widgets/debugger/problems_panel.h"
#include "widgets/debugger/transport_bar.h"
#include "widgets/debugger/watches_panel.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_panel.h"
#include "widgets/graph/node_palette.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/outline.h"
#include "widgets/lab/overrides_bar.h"
#include "widgets/lab/run_opener.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/plots/timeline_panel.h"
#include "widgets/scenario/scenario_editor.h"
#include "widgets/search/search_panel.h"
#include "widgets/theme/theme.h"
#include "widgets/utility/reasoner_preview.h"
#include "widgets/why/what_if_panel.h"
#include "widgets/why/why_panel.h"
#include "widgets/window/arranger.h"
#include "widgets/window/game_menu.h"
#include "widgets/window/history_panel.h"
#include "widgets/window/project_files.h"
#include "widgets/window/stage.h"

#include <QCloseEvent>
#include <QComboBox>
#include <QScreen>
#include <QSettings>
#include <QToolButton>

namespace nerve::ui {

MainWindow::MainWindow() : m_parts(std::make_unique<Parts>()) {
    Theme::instance().apply(QSettings().value(darkThemeKey, true).toBool());
    setObjectName("mainWindow");
    setDockOptions(AllowNestedDocks);
    Document& document = m_workspace.document();
    m_files = new ProjectFiles(m_workspace, this);
    m_parts->transport = new TransportBar(m_workspace);
    addToolBar(m_parts->transport);
    m_parts->opener = new RunOpener(m_workspace, m_parts->transport);
    addToolBarBreak();
    addToolBar(m_parts->overrides = new OverridesBar(*m_parts->opener));
    addPanels();
    addRunPanels();
    addArranger();
    addMenus();
    m_parts->wireLab(*this);

    Banner* banner = &m_parts->transport->banner();
    connect(m_files, &ProjectFiles::done, banner, &Banner::announce);
    connect(m_parts->plots, &PlotsPanel::noticed, banner, &Banner::announce);
    connect(m_files, &ProjectFiles::problemsRequested, this, &MainWindow::showProblems);
    connect(banner, &Banner::problemsRequested, this, &MainWindow::showProblems);
    connect(&document, &Document::fileChanged, this, &MainWindow::refreshTitle);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::refreshTitle);
    document.reset({}, "untitled.nerve.json");

    resize(QSize(1600, 960).boundedTo(screen()->availableSize()));
    followStage();
    m_parts->stage->setFocus();
}

MainWindow::~MainWindow() {
    // The panels refer to the workspace, which as a member would go before them.
    m_workspace.document().undoStack().disconnect(this);
    m_parts->stage->disconnect(this);
    delete std::exchange(m_parts->arranger, nullptr);
    delete m_parts->game;
    delete m_parts->link;
    delete m_files;
    qDeleteAll(findChildren<PanelDock*>());
    delete m_parts->stage;
    delete m_parts->overrides;
    delete m_parts->transport;
}

void MainWindow::start(const QString& file, const QString& recoveryFolder) {
    m_parts->arranger->readSettings();
    m_files->startAutosave(recoveryFolder);
    keepNotes(m_workspace);
    if (file.isEmpty())
        m_parts->stage->showWelcome();
    show();
    if (!file.isEmpty() && !m_files->openOrImport(file))
        m_parts->stage->showWelcome();
    m_files->offerRecovery();
}

void MainWindow::addPanels() {
    Parts& p = *m_parts;
    p.stage = new Stage(m_workspace, *m_files, *p.opener);
    setCentralWidget(p.stage);
    GraphCanvas* canvas = &p.stage->graph().canvas();

    p.outline = new PanelDock("outline", tr("Project"), this);
    p.projectOutline = new Outline(m_workspace);
    p.outline->addPage(p.projectOutline);

    auto* nodes = new NodePalette;
    p.palette = new PanelDock("palette", tr("Nodes and history"), this);
    p.palette->addPage(nodes);
    p.palette->addPage(new HistoryPanel(m_workspace.document().undoStack()));
    connect(nodes, &NodePalette::chosen, canvas, &GraphCanvas::addNode);

    p.arenaPanel = new ArenaPanel(m_workspace);
    const ArenaView& arena = p.arenaPanel->view();
    p.arena = new PanelDock("arena", tr("Arena"), this);
    p.arena->addPage(p.arenaPanel);
    p.arena->header().addTool(arena.beliefAction())->setFont(textFont(12));
    p.arena->header().addTool(arena.legendAction());
    p.arena->header().addTool(arena.followAction());
    p.arena->header().addTool(arena.wholeMapAction());

    p.form = new Inspector(m_workspace);
    connect(p.form, &Inspector::escaped, p.stage, qOverload<>(&QWidget::setFocus));
    p.inspector = new PanelDock("inspector", tr("Inspector, why and blackboard"), this);
    p.inspector->addPage(p.form);
    p.inspector->addPage(p.why = new WhyPanel(m_workspace));
    p.inspector->addPage(new BlackboardPanel(m_workspace));
    connect(&m_workspace.selection(), &Selection::placeSelected, this, [this] {
        const Place& place = m_workspace.selection().place();
        // Looking through graphs is part of debugging, and must not take the blackboard away.
        // Nor must a node that is selected to ask about it take the answer away.
        const bool asksWhy = m_parts->why->isVisible() && m_workspace.playhead().hasBegun() && place.part == "node" &&
                             place.field.empty();
        if (!place.section.empty() && (place.section != "graph" || !place.part.empty()) && !asksWhy)
            raisePage(*m_parts->form);
    });
}

void MainWindow::addRunPanels() {
    Parts& p = *m_parts;
    p.run = new PanelDock("run", tr("Plots, problems, search and preview"), this);
    p.run->addPage(p.plots = new PlotsPanel(m_workspace));
    p.run->addPage(p.timeline = new TimelinePanel(m_workspace));
    p.run->addPage(p.events = new EventsPanel(m_workspace));
    p.run->addPage(p.breakpoints = new BreakpointsPanel(m_workspace));
    p.run->addPage(new WatchesPanel(m_workspace));
    p.run->addPage(p.problems = new ProblemsPanel(m_workspace));
    p.run->addPage(p.search = new SearchPanel(m_workspace));
    p.run->addPage(p.preview = new ReasonerPreview(m_workspace));
    QToolButton* series = p.run->header().addTool(p.plots->seriesAction());
    series->setPopupMode(QToolButton::InstantPopup);
    series->setFont(textFont(12));
    p.run->tieToPage(series, p.plots);
    p.run->tieToPage(p.run->header().addTool(p.plots->saveAction()), p.plots);
    connect(&p.run->header().tabs(), &QTabBar::currentChanged, this, [this] {
        m_problemsRaised = false;
        sizeBottom();
    });

    auto* assessments = new AssessmentPanel(m_workspace);
    p.mind = new PanelDock("mind", tr("Assessments, props, jobs and what if"), this);
    p.mind->addPage(assessments);
    p.mind->addPage(new PropsPanel(m_workspace));
    p.mind->addPage(new JobsPanel(m_workspace));
    p.mind->addPage(p.whatIf = new WhatIfPanel(m_workspace));
    p.mind->header().addWidget(assessments->chooser());
    QToolButton* allColumns = p.mind->header().addTool(assessments->allColumnsAction());
    allColumns->setFont(textFont(12));
    p.mind->tieToPage(assessments->chooser(), assessments);
    p.mind->tieToPage(allColumns, assessments);
}

void MainWindow::addArranger() {
    Parts& p = *m_parts;
    p.arranger = new Arranger(*this, p);
    connect(p.arranger, &Arranger::arranged, this, [this] {
        m_parts->stage->leaveWelcome();
        if (m_parts->arranger->current() != Arrangement::lab)
            showPageOf(m_parts->arranger->current() == Arrangement::debug);
        m_designsForNow = false;
        m_problemsRaised = false;
    });
    connect(p.arranger, &Arranger::panelWanted, p.stage, &Stage::leaveWelcome);
    connect(p.stage, &Stage::currentChanged, this, &MainWindow::followStage);
    connect(m_files, &ProjectFiles::startedNew, this, &MainWindow::designForNow);
    connect(&m_workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind == Change::Kind::project)
            followProject();
    });
    connect(&m_workspace.playhead(), &Playhead::controlChanged, this, &MainWindow::makeRoomToPlay);
    connect(&m_workspace.playhead(), &Playhead::stateChanged, this, [this] {
        // Design has no arena, and a scenario's map shows only its start.
        const bool showsMap = m_parts->stage->currentWidget() == &m_parts->stage->scenario();
        const bool isDesigning = m_parts->arranger->current() == Arrangement::design;
        if (isDesigning && (m_designsForNow || showsMap) && m_workspace.playhead().isMoving())
            m_parts->arranger->arrange(Arrangement::debug);
        else if (m_problemsRaised && m_workspace.playhead().hasBegun())
            showPageOf(true);
    });
}

LiveLink& MainWindow::link() const {
    return *m_parts->link;
}

void MainWindow::listen(std::optional<quint16> port) {
    m_parts->game->listen(port);
}

void MainWindow::followStage() {
    const Parts& p = *m_parts;
    const bool isWelcoming = p.stage->isWelcoming();
    const bool wasWelcoming = p.arranger->isAside();
    p.arranger->setAside(isWelcoming);
    p.transport->setVisible(!isWelcoming);
    if (wasWelcoming && !isWelcoming && m_workspace.project().graphs.empty())
        designForNow();
    sizeBottom();
    refreshTitle();
}

void MainWindow::followProject() {
    const Project& project = m_workspace.project();
    if (m_isArranged && project.graphs.empty())
        designForNow();
    else if (m_designsForNow)
        m_parts->arranger->arrange(Arrangement::debug);
    // A project without assessments has little for the first tabs, so it opens with the second.
    const int tab = project.assessments.empty() ? 1 : 0;
    m_parts->mind->header().tabs().setCurrentIndex(tab);
    const QWidget* front = static_cast<QStackedWidget*>(m_parts->run->widget())->currentWidget();
    if (front == m_parts->plots || front == m_parts->events || m_problemsRaised)
        showPageOf(true);
}

void MainWindow::designForNow() {
    if (m_parts->arranger->current() == Arrangement::design)
        return;
    m_parts->arranger->arrange(Arrangement::design);
    m_designsForNow = true;
}

void MainWindow::makeRoomToPlay() {
    const Playhead& playhead = m_workspace.playhead();
    if (!playhead.played().empty() && !m_parts->arena->isVisible()) {
        m_parts->arranger->arrange(Arrangement::debug);
        m_parts->arena->show();
        m_parts->arenaPanel->view().setFocus();
    }
    m_parts->arranger->setArenaWide(!playhead.inputs().empty());
}

void MainWindow::sizeBottom() {
    const Parts& p = *m_parts;
    const bool previews = static_cast<QStackedWidget*>(p.run->widget())->currentWidget() == p.preview;
    p.arranger->setBottomTall(previews && p.stage->currentWidget() == &p.stage->graph());
}

void MainWindow::showPageOf(bool running) {
    const Parts& p = *m_parts;
    QWidget* page = !running ? p.problems : m_workspace.project().assessments.empty() ? p.events : p.plots;
    p.run->header().tabs().setCurrentIndex(static_cast<QStackedWidget*>(p.run->widget())->indexOf(page));
}

void MainWindow::showProblems() {
    const bool wasHidden = !m_parts->problems->isVisible();
    raisePage(*m_parts->problems);
    m_problemsRaised = m_problemsRaised || wasHidden;
}

bool MainWindow::event(QEvent* event) {
    const bool handled = QMainWindow::event(event);
    Arranger* arranger = m_isArranged ? m_parts->arranger : nullptr;
    // Left alone, Qt takes all that the window loses from the canvas. Of presses, the window handles only a divider's.
    if (arranger && event->type() == QEvent::MouseButtonPress && handled && event->isAccepted())
        arranger->leaveToUser();
    else if (arranger && event->type() == QEvent::Resize)
        arranger->sizePanels();
    return handled;
}

void MainWindow::refreshTitle() {
    const Document& document = m_workspace.document();
    const bool isIdle = m_parts->stage->isWelcoming() && document.path().isEmpty() && !document.isModified();
    // Doubled, Qt's mark for "modified" stands for itself.
    setWindowTitle(isIdle ? "Nerve[*]"
                          : tr("%1[*] — Nerve").arg(QString(document.fileName()).replace("[*]", "[*][*]")));
    setWindowModified(document.isModified());
}

void MainWindow::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (std::exchange(m_isArranged, true))
        return;
    m_parts->arranger->apply();
    showPageOf(m_parts->arranger->current() == Arrangement::debug);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files->mayQuit());
    if (event->isAccepted())
        m_parts->arranger->writeSettings();
}

} // namespace nerve::ui
