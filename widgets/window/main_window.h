// The editor's window. It only docks the panels and wires the menus.
#pragma once

#include "widgets/debugger/workspace.h"

#include <QMainWindow>

namespace nerve::ui {

class ArenaPanel;
class ArenaView;
class BreakpointsPanel;
class GraphPanel;
class Inspector;
class PanelDock;
class PlotsPanel;
class ProjectFiles;
class SearchPanel;
class Stage;
class TransportBar;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    ProjectFiles& files() const { return *m_files; }

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    enum class Arrangement { design, debug };

    void addPanels();
    void addMenus();
    QMenu* makeEditMenu();
    QMenu* makeViewMenu();
    void arrange(Arrangement arrangement);
    void sizePanels();
    void makeRoomToPlay();
    void showRun();
    void showProblems();
    void refreshTitle();

    Workspace m_workspace;
    ProjectFiles* m_files = nullptr;
    TransportBar* m_transport = nullptr;
    Stage* m_stage = nullptr;
    SearchPanel* m_search = nullptr;
    GraphPanel* m_graph = nullptr;
    BreakpointsPanel* m_breakpoints = nullptr;
    Inspector* m_inspector = nullptr;
    QWidget* m_events = nullptr;
    ArenaPanel* m_arenaPanel = nullptr;
    ArenaView* m_arena = nullptr;
    PlotsPanel* m_plots = nullptr;
    QWidget* m_problems = nullptr;
    PanelDock* m_outlineDock = nullptr;
    PanelDock* m_paletteDock = nullptr;
    PanelDock* m_arenaDock = nullptr;
    PanelDock* m_inspectorDock = nullptr;
    PanelDock* m_runDock = nullptr;
    PanelDock* m_mindDock = nullptr;
    std::optional<Arrangement> m_arrangement; // empty until the window is first shown
    bool m_userSized = false;                 // the user moved a panel or a divider, so the sizes are theirs
    bool m_arenaIsWide = false;               // while there are inputs
    bool m_problemsRaised = false;            // Problems is in front only because something failed
};

} // namespace nerve::ui
