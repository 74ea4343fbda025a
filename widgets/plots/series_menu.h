// The menu that chooses what is plotted: a submenu for each of the selected agent's assessments.
#pragma once

#include <QMenu>

namespace nerve::ui {

class Workspace;

class SeriesMenu : public QMenu {
    Q_OBJECT
public:
    SeriesMenu(Workspace& workspace, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    void addAgents();
    void askForExpression();

    Workspace& m_workspace;
};

} // namespace nerve::ui
