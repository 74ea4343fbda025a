// The map of the selected scenario, and the tools that edit it.
#pragma once

#include <QWidget>

class QActionGroup;
class QComboBox;
class QLabel;
class QToolButton;

namespace nerve::ui {

class MapView;
class PanelHeader;
class Workspace;

class ScenarioEditor : public QWidget {
    Q_OBJECT
public:
    explicit ScenarioEditor(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    // What an action works on.
    enum class Needs { nothing, scenario, map, thing, agent, point, cone };

    QAction* addCommand(const char* name, const QString& text, const QString& iconName, const QKeySequence& key,
                        Needs needs, std::function<void()> run);
    void addSeparator();
    void addTools();
    void addShapes();
    void addThingCommands();
    void addScenarioCommands();
    QComboBox* addChoice(const char* name, const QString& title, const QString& help);

    void keepSelectionOnScenario();
    void followPlayhead();
    void refresh();
    void offerChoices();
    void suggestTeam();
    void passTool();
    void showCaptions();
    void showHint(const QString& text, bool isRefusal);
    QString useOfTool() const;
    void restyle();

    Workspace& m_workspace;
    PanelHeader* m_header;
    MapView* m_map;
    QWidget* m_strip;
    QLabel* m_hint;
    QActionGroup* m_tools;
    QActionGroup* m_shapes;
    QList<QToolButton*> m_shapeButtons;
    QList<QLabel*> m_labels; // of the four below
    QComboBox* m_agentKind = nullptr;
    QComboBox* m_team = nullptr;
    QComboBox* m_itemKind = nullptr;
    QComboBox* m_fact = nullptr;
    std::vector<std::pair<QAction*, Needs>> m_needs;
    std::vector<std::string> m_scenarios; // their names before the last change
};

} // namespace nerve::ui
