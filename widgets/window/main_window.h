// The editor's window. It only docks the panels and wires the menus.
#pragma once

#include "widgets/debugger/workspace.h"

#include <QMainWindow>

#include <memory>

namespace nerve::ui {

class LiveLink;
class ProjectFiles;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    // As the program starts: shows the window as it was left, with the file or else the welcome page, and offers the
    // work that a crash left in the folder, where it autosaves from now on.
    void start(const QString& file, const QString& recoveryFolder);

    Workspace& workspace() { return m_workspace; }
    ProjectFiles& files() const { return *m_files; }
    LiveLink& link() const;
    // As Game, Listen does, or at another port.
    void listen(std::optional<quint16> port);

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    // Apart, so that those who include this need not be compiled again for a new panel.
    struct Parts;

    void addPanels();
    void addRunPanels();
    void addArranger();
    void addMenus();
    void addGameMenu();
    void wireDebugger();
    QMenu* makeEditMenu();
    QMenu* makeViewMenu();
    QMenu* makeHelpMenu();
    void addPageMenu(const QString& title, QWidget& page);
    void followStage();
    void followProject();
    void designForNow();
    void makeRoomToPlay();
    void sizeBottom();
    // Brings forward what the bottom panel has for a run, or else for designing.
    void showPageOf(bool running);
    void showProblems();
    void refreshTitle();

    Workspace m_workspace;
    ProjectFiles* m_files = nullptr;
    std::unique_ptr<Parts> m_parts;
    bool m_isArranged = false;
    bool m_designsForNow = false;  // Design was not the user's choice, so playing may leave it
    bool m_problemsRaised = false; // Problems is in front only because something failed
};

} // namespace nerve::ui
