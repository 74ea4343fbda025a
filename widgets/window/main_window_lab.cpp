// The part of the window that leads into the lab, and out of it.
#include "widgets/window/main_window_parts.h"

#include "widgets/debugger/transport_bar.h"
#include "widgets/inspector/outline.h"
#include "widgets/lab/lab_page.h"
#include "widgets/lab/overrides_bar.h"
#include "widgets/lab/run_opener.h"
#include "widgets/theme/panel.h"
#include "widgets/window/stage.h"

#include <QComboBox>
#include <QMenu>

namespace nerve::ui {

QMenu* MainWindow::Parts::makeLabMenu(MainWindow& window) {
    auto* menu = new QMenu(tr("&Lab"), &window);
    menu->setObjectName("labMenu");
    for (int index = 0; const QString& title : LabPage::titles()) {
        menu->addAction(title, menu, [this, study = index++] {
            arranger->arrange(Arrangement::lab);
            stage->lab().showStudy(study);
        });
    }
    menu->addSeparator();
    QAction* runTests = menu->addAction(tr("&Run the tests"), menu, [this] {
        arranger->arrange(Arrangement::lab);
        stage->lab().runTests();
    });
    runTests->setObjectName("runTests");
    connect(projectOutline, &Outline::testsWanted, runTests, &QAction::trigger);
    connect(stage, &Stage::testsCounted, projectOutline, &Outline::showTally);
    return menu;
}

void MainWindow::Parts::wireLab(MainWindow& window) {
    Workspace& workspace = window.workspace();
    Playhead& playhead = workspace.playhead();
    const auto isInLab = [this] { return arranger->current() == Arrangement::lab; };
    connect(arranger, &Arranger::applied, stage, [this, isInLab, &window, &playhead] {
        stage->setLabShown(isInLab());
        // A layout that the user has made brings its own idea of the tool bars.
        if (!window.toolBarBreak(overrides))
            window.insertToolBarBreak(overrides);
        overrides->setWanted(!isInLab() && !arranger->isAside());
        if (isInLab() && !playhead.tape())
            playhead.pause();
    });

    // What needs a panel brings the panels back.
    connect(arranger, &Arranger::panelWanted, arranger, &Arranger::leaveLab);
    connect(&workspace.selection(), &Selection::placeSelected, arranger, [this, &workspace] {
        if (!workspace.selection().place().section.empty())
            arranger->leaveLab();
    });
    const auto showRun = [this, isInLab] {
        if (isInLab())
            arranger->arrange(Arrangement::debug);
    };
    connect(&playhead, &Playhead::sought, arranger, showRun);
    connect(&playhead, &Playhead::stateChanged, arranger, [showRun, &playhead] {
        if (playhead.isMoving())
            showRun();
    });

    connect(opener, &RunOpener::aboutToOpen, arranger, [this] {
        arranger->arrange(Arrangement::debug);
        raisePage(*why);
    });
    // Choosing another scenario drops the overrides by itself; choosing the same one again should too.
    connect(transport->findChild<QComboBox*>("scenario"), &QComboBox::activated, opener, [this, &playhead] {
        if (!opener->isPlainRun()) {
            opener->openPlainRun();
            playhead.restart();
        }
    });
}

} // namespace nerve::ui
