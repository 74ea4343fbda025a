// The Run menu's command that keeps the moment at the playhead as a scenario test.
#pragma once

#include "widgets/lab/background_job.h"

class QAction;

namespace nerve {
struct ScenarioTest;
} // namespace nerve

namespace nerve::ui {

class RunOpener;
class Workspace;

class MomentKeeper : public QObject {
    Q_OBJECT
public:
    // Its messages are dialogs of the parent's window.
    MomentKeeper(RunOpener& opener, QWidget* parent);

    QAction* action() const { return m_action; }

private:
    QString whyNot() const;
    void keep();
    void add(const std::string& scenario, const ScenarioTest& test);
    void refuse(const QString& why);
    void refresh();

    RunOpener& m_opener;
    Workspace& m_workspace;
    QAction* m_action;
    BackgroundJob m_job;
};

} // namespace nerve::ui
