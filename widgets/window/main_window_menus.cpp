// The part of the window that makes its menus, and wires what they do.
#include "widgets/window/main_window_parts.h"

#include "widgets/arena/arena_panel.h"
#include "widgets/arena/arena_view.h"
#include "widgets/debugger/banner.h"
#include "widgets/debugger/breakpoints_panel.h"
#include "widgets/debugger/debug_actions.h"
#include "widgets/debugger/live_link.h"
#include "widgets/debugger/transport_bar.h"
#include "widgets/graph/graph_panel.h"
#include "widgets/inspector/inspector.h"
#include "widgets/inspector/outline.h"
#include "widgets/lab/moment_keeper.h"
#include "widgets/plots/plots_panel.h"
#include "widgets/plots/time_window.h"
#include "widgets/scenario/scenario_editor.h"
#include "widgets/sheet/assessment_sheet.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/why/what_if_panel.h"
#include "widgets/window/arranger.h"
#include "widgets/window/command_palette.h"
#include "widgets/window/commands.h"
#include "widgets/window/game_menu.h"
#include "widgets/window/help_card.h"
#include "widgets/window/project_files.h"
#include "widgets/window/stage.h"

#include <QActionGroup>
#include <QApplication>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QToolButton>

namespace nerve::ui {
namespace {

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
    run->addAction((new MomentKeeper(*p.opener, p.transport))->action());
    run->addSeparator();
    run->addActions(p.arenaPanel->playActions());
    p.transport->addButton(m_files->exportAction());
    menuBar()->addMenu(m_parts->makeLabMenu(*this));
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
        p.transport->addButton(action)->setMinimumWidth(arrangement == Arrangement::lab ? 50 : 66);
    };
    add("design", tr("&Design"), Qt::CTRL | Qt::Key_1, Arrangement::design);
    add("debug", tr("De&bug"), Qt::CTRL | Qt::Key_2, Arrangement::debug);
    add("lab", tr("L&ab"), Qt::CTRL | Qt::Key_3, Arrangement::lab);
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
        QSettings().setValue(darkThemeKey, !on);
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

} // namespace nerve::ui
