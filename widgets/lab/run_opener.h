// Opens a study's run in the debugger, with the project as the study had it.
#pragma once

#include "core/project/project.h"
#include "core/sim/run_setup.h"

#include <QObject>

namespace nerve::ui {

class Workspace;

struct RunLink {
    std::shared_ptr<const Project> project;
    sim::RunSetup setup;
    int tick = 0;
    std::string agent;
    std::string node; // "graph/id"
    QString version;  // what to call the project, unless it was the open one
};

// Without what no run of the scenario depends on, such as layout, labels and tests. With no scenario, all of them stay,
// and so do their tests.
Project essenceOf(Project project, const std::string& scenario);

class RunOpener : public QObject {
    Q_OBJECT
public:
    RunOpener(Workspace& workspace, QObject* parent);

    Workspace& workspace() const { return m_workspace; }
    void open(const RunLink& link);
    // The same seed and tick of the open project, without overrides.
    void openPlainRun();
    bool isPlainRun() const;
    // Empty while the debugger's run is of the open project.
    const QString& otherVersion() const { return m_otherVersion; }

signals:
    void aboutToOpen();
    void versionChanged();

private:
    void play(const RunLink& link, const QString& otherVersion);
    void setOtherVersion(const QString& version);

    Workspace& m_workspace;
    QString m_otherVersion;
    int m_generation = 0; // of the playhead, while it has the run that was opened
};

} // namespace nerve::ui
