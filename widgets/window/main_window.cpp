#include "widgets/window/main_window.h"

#include "widgets/arena/arena_panel.h"
#include "widgets/arena/arena_view.h"
#include "widgets/debugger/assessment_panel.h"
#include "widgets/debugger/banner.h"
#include "widgets/debugger/breakpoints_panel.h"
#include "widgets/debugger/debug_actions.h"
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
#include "widgets/plots/plots_panel.h"
#include "widgets/plots/time_window.h"
#include "widgets/plots/timeline_panel.h"
#include "widgets/scenario/scenario_editor.h"
#include "widgets/search/search_panel.h"
#include "widgets/sheet/assessment_sheet.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/utility/reasoner_preview.h"
#include "widgets/why/what_if_panel.h"
#include "widgets/why/why_panel.h"
#include "widgets/window/arranger.h"
#include "widgets/window/command_palette.h"
#include "widgets/window/commands.h"
#include "widgets/window/game_menu.h"
#include "widgets/window/help_card.h"
#include "widgets/window/history_panel.h"
#include "widgets/window/project_files.h"
#include "widgets/window/stage.h"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QComboBox>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QToolButton>

namespace nerve::ui {
namespace {

constexpr const char* darkKey = "darkTheme";

template <class Run>
QAction* addEntry(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, Run run) {
    QAction* action = menu->addAction(text, key, menu, std::move(run));
    action->setObjectName(name);
    return action;
}

void listPages(QMenu& menu, const Docks& docks) {
    menu.clear();
    for (const PanelDock* dock : docks.all()) {
        const auto& pages = *static_cast<QStackedWidget*>(dock->widget());
        for (int i = 0; i < pages.count(); ++i)
            menu.addAction(plainCaption(pages.widget(i)->windowTitle()), &menu, [page = pages.widget(i)] {
                raisePage(*page);
                page->setFocus();
            });
    }
}

} // namespace

struct MainWindow::Parts : Docks {
    Arranger* arranger = nullptr;
    TransportBar* transport = nullptr;
    Stage* stage = nullptr;
    Outline* projectOutline = nullptr;
    Inspector* form = nullptr;
    ArenaPanel* arenaPanel = nullptr;
    PlotsPanel* plots = nullptr;
    QWidget* timeline = nullptr;
    QWidget* events = nullptr;
    BreakpointsPanel* breakpoints = nullptr;
    QWidget* problems = nullptr;
    QWidget* search = nullptr;
    QWidget* preview = nullptr;
    QWidget* why = nullptr;
    WhatIfPanel* whatIf = nullptr;
    LiveLink* link = nullptr;
    GameMenu* game = nullptr;
};

MainWindow::MainWindow() : m_parts(std::make_unique<Parts>()) {
    Theme::instance().apply(QSettings().value(darkKey, true).toBool());
    setObjectName("mainWindow");
    setDockOptions(AllowNestedDocks);
    Document& document = m_workspace.document();
    m_files = new ProjectFiles(m_workspace, this);
    m_parts->transport = new TransportBar(m_workspace);
    addToolBar(m_parts->transport);
    addPanels();
    addRunPanels();
    addArranger();
    addMenus();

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
    p.stage = new Stage(m_workspace, *m_files);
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

void MainWindow::addMenus() {
    const Parts& p = *m_parts;
    menuBar()->addMenu(m_files->menu());
    menuBar()->addMenu(makeEditMenu());
    QMenu* project = menuBar()->addMenu(tr("&Project"));
    // The rest of that page's commands are in a menu that comes and goes with it.
    project->addActions(p.stage->scenario().findChildren<QAction*>("newScenario"));
    mirrorActions(*p.projectOutline, *project);
    menuBar()->addMenu(p.stage->graph().menu());
    menuBar()->addMenu(makeViewMenu());
    QMenu* run = p.transport->menu();
    menuBar()->addMenu(run);
    wireDebugger();
    run->addSeparator();
    run->addActions(p.arenaPanel->playActions());
    p.transport->addButton(m_files->exportAction());
    addGameMenu();
    addPageMenu(tr("&Scenario"), p.stage->scenario());
    addPageMenu(tr("&Sheet"), p.stage->sheet());
    menuBar()->addMenu(makeHelpMenu());
}

void MainWindow::addGameMenu() {
    Parts& p = *m_parts;
    p.link = new LiveLink(m_workspace, this);
    menuBar()->addMenu(p.game = new GameMenu(*p.link, this));
    menuBar()->setCornerWidget(p.game->status());
    connect(p.link, &LiveLink::noticed, &p.transport->banner(), &Banner::announce);
    connect(p.link, &LiveLink::attached, this, [&p] { p.arranger->arrange(Arrangement::debug); });
    connect(m_files, &ProjectFiles::saved, p.link, &LiveLink::sendProject);
}

LiveLink& MainWindow::link() const {
    return *m_parts->link;
}

void MainWindow::listen(std::optional<quint16> port) {
    m_parts->game->listen(port);
}

void MainWindow::wireDebugger() {
    const Parts& p = *m_parts;
    const auto* actions = new DebugActions(m_workspace, *p.transport);
    const auto offerChange = [&p](const QString& name) {
        raisePage(*p.whatIf);
        p.whatIf->choose(name);
    };
    connect(actions, &DebugActions::newBreakpointWanted, this, [&p] {
        raisePage(*p.breakpoints);
        p.breakpoints->focusEntry();
    });
    connect(actions, &DebugActions::whyWanted, this, [&p] { raisePage(*p.why); });
    connect(actions, &DebugActions::whatIfWanted, this, [offerChange] { offerChange({}); });
    connect(&m_workspace, &Workspace::changeWanted, this, offerChange);
    connect(&m_workspace, &Workspace::pageWanted, this,
            [this](const QString& page) { raisePage(*findChild<QWidget*>(page)); });
    // A stop raises the question, unless the user is typing in the inspector.
    connect(&m_workspace.playhead(), &Playhead::stoppedAt, this, [&p] {
        if (p.arranger->current() == Arrangement::debug && !p.form->isAncestorOf(QApplication::focusWidget()))
            raisePage(*p.why);
    });
    connect(m_files, &ProjectFiles::openedRecording, this, [&p] {
        p.arranger->arrange(Arrangement::debug);
        raisePage(*p.why);
    });
    // Before a run there is nothing to ask, and an edit goes on in the inspector.
    connect(&m_workspace.playhead(), &Playhead::stateChanged, this, [this, &p] {
        if (!m_workspace.playhead().hasBegun() && m_workspace.playhead().wasOutdated() && p.why->isVisible())
            raisePage(*p.form);
    });
}

void MainWindow::addPageMenu(const QString& title, QWidget& page) {
    QMenu* menu = menuBar()->addMenu(title);
    mirrorActions(page, *menu);
    const auto follow = [menu, &page, stage = m_parts->stage] {
        menu->menuAction()->setVisible(stage->currentWidget() == &page && !page.actions().isEmpty());
    };
    connect(m_parts->stage, &Stage::currentChanged, this, follow);
    follow();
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
    addEditingEntries(*menu, *m_parts->stage);
    menu->addSeparator();
    mirrorActions(*m_parts->search, *menu);
    mirrorActions(*m_parts->problems, *menu);
    addEntry(menu, "editParameters", tr("Para&meters"), Qt::CTRL | Qt::Key_P, [this] {
        m_workspace.selection().select({"parameter"});
        m_parts->form->focusFirstField();
    });
    return menu;
}

QMenu* MainWindow::makeViewMenu() {
    const Parts& p = *m_parts;
    auto* menu = new QMenu(tr("&View"), this);
    addEntry(menu, "showCommands", tr("&Command palette…"), {}, [commands = new CommandPalette(m_workspace, *this)] {
        commands->open();
    })->setShortcuts({Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_P});
    menu->addSeparator();
    auto* arrangements = new QActionGroup(this);
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key, Arrangement arrangement) {
        QAction* action = addEntry(menu, name, text, key, [&p, arrangement] { p.arranger->arrange(arrangement); });
        arrangements->addAction(action)->setCheckable(true);
        connect(p.arranger, &Arranger::applied, action,
                [&p, action, arrangement] { action->setChecked(p.arranger->current() == arrangement); });
        p.transport->addButton(action)->setMinimumWidth(66);
    };
    add("design", tr("&Design"), Qt::CTRL | Qt::Key_1, Arrangement::design);
    add("debug", tr("De&bug"), Qt::CTRL | Qt::Key_2, Arrangement::debug);
    addEntry(menu, "resetLayout", tr("&Reset the layout"), {}, [&p] { p.arranger->reset(); });
    menu->addSeparator();
    QMenu* pages = menu->addMenu(tr("S&how"));
    connect(pages, &QMenu::aboutToShow, this, [&p, pages] { listPages(*pages, p); });
    QMenu* panels = menu->addMenu(tr("&Panels"));
    for (const PanelDock* dock : p.all())
        panels->addAction(dock->toggleViewAction());
    menu->addSeparator();
    const ArenaView& arena = p.arenaPanel->view();
    menu->addActions({arena.beliefAction(), arena.legendAction(), p.plots->seriesAction(), p.plots->saveAction()});
    menu->addMenu(tr("&Time axis"))->addActions(TimeWindow::of(m_workspace).actions());
    menu->addSeparator();
    QAction* light = addEntry(menu, "lightTheme", tr("&Light theme"), {}, [](bool on) {
        Theme::instance().apply(!on);
        QSettings().setValue(darkKey, !on);
    });
    light->setCheckable(true);
    light->setChecked(!Theme::instance().isDark());
    return menu;
}

QMenu* MainWindow::makeHelpMenu() {
    auto* menu = new QMenu(tr("&Help"), this);
    auto* help = new HelpCard(m_workspace, *this);
    addEntry(menu, "showHelp", tr("&Help on the selected node"), Qt::Key_F1, [help] { help->toggle(); });
    addEntry(menu, "showKeys", tr("&Keys"), {}, [help] { help->showKeys(); });
    addEntry(menu, "showWelcome", tr("&Welcome page"), {}, [stage = m_parts->stage] { stage->showWelcome(); });
    menu->addSeparator();
    addEntry(menu, "about", tr("&About Nerve"), {}, [this] {
        QMessageBox::about(this, tr("About Nerve"),
                           tr("Nerve %1, a workbench for game AI.\n\nThe editor uses Qt (LGPL) and QCustomPlot (GPL). "
                              "The runtime that a game links uses neither.")
                               .arg(NERVE_VERSION));
    });
    return menu;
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
