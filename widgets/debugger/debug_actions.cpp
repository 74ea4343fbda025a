#include "widgets/debugger/debug_actions.h"

#include "widgets/debugger/node_stepper.h"
#include "widgets/debugger/transport_bar.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QApplication>
#include <QInputDialog>
#include <QMenu>

namespace nerve::ui {

DebugActions::DebugActions(Workspace& workspace, TransportBar& transport)
    : QObject(&transport), m_workspace(workspace), m_transport(transport),
      m_hasBegun([this] { return m_workspace.playhead().hasBegun(); }),
      m_canRun([this] { return m_workspace.playhead().state() != Playhead::State::blocked; }) {
    QMenu* menu = transport.menu();
    addJumps(menu);
    addNodeSteps(menu->addMenu(tr("Step by &node")));
    addBookmarks(menu->addMenu(tr("Book&marks")));
    menu->addSeparator();
    addBreakpoints(menu);
    menu->addSeparator();
    addWhatIfs(menu);
    const Playhead& playhead = workspace.playhead();
    for (const auto signal :
         {&Playhead::stateChanged, &Playhead::frameChanged, &Playhead::notesChanged, &Playhead::branchChanged})
        connect(&playhead, signal, this, &DebugActions::refresh);
    connect(&workspace.selection(), &Selection::placeSelected, this, &DebugActions::refresh);
    refresh();
}

QAction* DebugActions::add(QMenu* menu, const char* name, const QString& text, const QKeySequence& key,
                           Condition condition, const std::function<void()>& deed) {
    QAction* action = menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setShortcutContext(Qt::ApplicationShortcut);
    if (!key.isEmpty())
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, deed);
    if (condition)
        m_conditions.emplace_back(action, std::move(condition));
    return action;
}

void DebugActions::refresh() {
    for (const auto& [action, condition] : m_conditions)
        action->setEnabled(condition());
}

void DebugActions::addJumps(QMenu* menu) {
    Playhead& playhead = m_workspace.playhead();
    const auto canGoBack = [&] { return playhead.hasBegun() && playhead.tick() > 0; };
    add(menu, "continueBack", tr("Continue bac&k to breakpoint"), Qt::SHIFT | Qt::Key_F8, canGoBack,
        [&] { playhead.continueBack(); });
    add(
        menu, "nextDecision", tr("Next change of &decision"), Qt::Key_F7,
        [this, &playhead] { return m_canRun() && !playhead.isAtEnd(); },
        [this, &playhead] { playhead.continueToDecision(m_workspace.agent()); });
    add(menu, "previousDecision", tr("Previous change of d&ecision"), Qt::SHIFT | Qt::Key_F7, canGoBack,
        [this, &playhead] {
            playhead.seek(
                playhead.history().lastDecisionBefore(m_workspace.agent(), playhead.wantedTick()).value_or(0));
        });
    add(menu, "goToTick", tr("&Go to tick…"), Qt::CTRL | Qt::Key_J, m_canRun, [this, &playhead] {
        bool isGiven = false;
        const int tick = QInputDialog::getInt(m_transport.window(), tr("Go to tick"), tr("Tick:"), playhead.tick(), 0,
                                              std::max(0, playhead.info().tickLimit - 1), 1, &isGiven);
        if (isGiven)
            playhead.seek(tick);
    });
}

void DebugActions::addNodeSteps(QMenu* menu) {
    using debug::Stride;
    const auto addStep = [&](const char* name, const QString& text, const QKeySequence& key, Stride stride,
                             bool forward) {
        return add(menu, name, text, key, forward ? m_canRun : m_hasBegun,
                   [this, stride, forward] { NodeStepper::of(m_workspace).step(stride, forward); });
    };
    QAction* into = addStep("stepInto", tr("Step &into"), Qt::Key_F11, Stride::into, true);
    into->setIcon(icon("step-into"));
    m_transport.addTransportButton(into);
    addStep("stepOver", tr("Step &over"), Qt::CTRL | Qt::Key_F11, Stride::over, true);
    addStep("stepOut", tr("Step o&ut"), Qt::SHIFT | Qt::Key_F11, Stride::out, true);
    menu->addSeparator();
    addStep("stepBackInto", tr("Step back i&nto"), Qt::ALT | Qt::Key_F11, Stride::into, false);
    addStep("stepBackOver", tr("Step back o&ver"), Qt::CTRL | Qt::SHIFT | Qt::Key_F11, Stride::over, false);
    addStep("stepBackOut", tr("Step back ou&t"), Qt::ALT | Qt::SHIFT | Qt::Key_F11, Stride::out, false);
}

std::optional<int> DebugActions::nextBookmark(bool forward) const {
    const Playhead& playhead = m_workspace.playhead();
    const int now = playhead.hasBegun() ? playhead.wantedTick() : -1;
    std::optional<int> nearest;
    for (const debug::Bookmark& bookmark : playhead.notes().bookmarks)
        if (bookmark.scenario == playhead.info().scenario && (forward ? bookmark.tick > now : bookmark.tick < now) &&
            (!nearest || std::abs(bookmark.tick - now) < std::abs(*nearest - now)))
            nearest = bookmark.tick;
    return nearest;
}

void DebugActions::toggleBookmark(bool asksForNote) {
    Playhead& playhead = m_workspace.playhead();
    playhead.pause();
    debug::Bookmark here{playhead.info().scenario, playhead.wantedTick()};
    const auto isHere = [&](const debug::Bookmark& each) {
        return each.scenario == here.scenario && each.tick == here.tick;
    };
    if (asksForNote) {
        const auto old = std::ranges::find_if(playhead.notes().bookmarks, isHere);
        bool isGiven = false;
        here.note =
            QInputDialog::getText(m_transport.window(), tr("Bookmark"), tr("A note for tick %1:").arg(here.tick),
                                  QLineEdit::Normal,
                                  old == playhead.notes().bookmarks.end() ? QString() : toQt(old->note), &isGiven)
                .toStdString();
        if (!isGiven)
            return;
    }
    debug::Notes notes = playhead.notes();
    if (std::erase_if(notes.bookmarks, isHere) == 0 || asksForNote)
        notes.bookmarks.push_back(here);
    playhead.setNotes(std::move(notes));
}

void DebugActions::addBookmarks(QMenu* menu) {
    add(menu, "toggleBookmark", tr("&Bookmark this tick, or no longer"), Qt::CTRL | Qt::Key_F6, m_hasBegun,
        [this] { toggleBookmark(false); });
    add(menu, "noteBookmark", tr("Bookmark it with a no&te…"), {}, m_hasBegun, [this] { toggleBookmark(true); });
    for (const bool forward : {true, false})
        add(
            menu, forward ? "nextBookmark" : "previousBookmark",
            forward ? tr("&Next bookmark") : tr("&Previous bookmark"),
            forward ? QKeySequence(Qt::Key_F6) : QKeySequence(Qt::SHIFT | Qt::Key_F6),
            [this, forward] { return m_canRun() && nextBookmark(forward); },
            [this, forward] {
                m_workspace.playhead().seek(nextBookmark(forward).value_or(m_workspace.playhead().tick()));
            });
}

// Removes all that are on the node, or else adds one.
void DebugActions::toggleBreakpoint() {
    const Selection& selection = m_workspace.selection();
    const std::string node = selection.graph() + '/' + selection.node().value_or("");
    std::vector<debug::Breakpoint> breakpoints = m_workspace.playhead().breakpoints();
    if (std::erase_if(breakpoints, [&](const debug::Breakpoint& each) {
            return isOnNode(each, selection.graph(), *selection.node());
        }) == 0)
        breakpoints.push_back({node, debug::Trigger::enters});
    m_workspace.playhead().setBreakpoints(std::move(breakpoints));
}

void DebugActions::addBreakpoints(QMenu* menu) {
    const auto hasNode = [this] { return m_workspace.selection().node().has_value(); };
    add(menu, "addBreakpoint", tr("&Add a breakpoint"), Qt::Key_F9, {}, [this, hasNode] {
        const QWidget* focus = QApplication::focusWidget();
        if (hasNode() && focus && focus->objectName() == "canvas")
            toggleBreakpoint();
        else
            emit newBreakpointWanted();
    });
    add(menu, "breakOnNode", tr("Break on this node, or no &longer"), {}, hasNode, [this] { toggleBreakpoint(); });
}

void DebugActions::addWhatIfs(QMenu* menu) {
    Playhead& playhead = m_workspace.playhead();
    add(menu, "why", tr("&Why, or why not?"), Qt::Key_F4, {}, [this] { emit whyWanted(); });
    add(menu, "whatIf", tr("What &if…"), Qt::SHIFT | Qt::Key_F4, {}, [this] { emit whatIfWanted(); });
    add(
        menu, "goOnWithEdit", tr("Go on wit&h the edit"), Qt::CTRL | Qt::Key_F5,
        [&] { return playhead.tickBeforeEdit().has_value(); }, [&] { playhead.goOnWithEdit(); });
    add(menu, "keepRun", tr("Keep this run &for comparison"), {}, m_hasBegun, [&] { playhead.keepForComparison(); });
    add(
        menu, "stopComparing", tr("Discard changes and c&omparison"), {},
        [&] { return playhead.baselineKind() != Baseline::none; }, [&] { playhead.stopComparing(); });
    QAction* coverage = add(menu, "showCoverage", tr("Show co&verage"), {}, {},
                            [&] { playhead.setCoverageWanted(!playhead.coverage()); });
    coverage->setCheckable(true);
}

} // namespace nerve::ui
