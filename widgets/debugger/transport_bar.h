// The tool bar that runs a scenario: which one, its seed, the transport buttons, the speed and the banner.
#pragma once

#include <QToolBar>

class QComboBox;
class QMenu;
class QToolButton;

namespace nerve::ui {

class Banner;
class Workspace;

class TransportBar : public QToolBar {
    Q_OBJECT
public:
    explicit TransportBar(Workspace& workspace);

    QMenu* menu() const { return m_menu; }
    Banner& banner() const { return *m_banner; }
    // Its object name is the action's and "Button".
    QToolButton* addButton(QAction* action, QAction* before = nullptr);
    // After Step.
    void addTransportButton(QAction* action);

private:
    void addSetup();
    void addTransport();
    void addSpeed();
    void refreshScenarios();
    void showChosenScenario();
    void refreshActions();

    Workspace& m_workspace;
    QMenu* m_menu;
    QComboBox* m_scenarios;
    Banner* m_banner;
    QAction* m_restart = nullptr;
    QAction* m_stepBack = nullptr;
    QAction* m_play = nullptr;
    QAction* m_step = nullptr;
    QAction* m_continue = nullptr;
    QAction* m_afterSteps = nullptr;
};

} // namespace nerve::ui
