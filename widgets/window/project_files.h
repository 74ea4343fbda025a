// The File menu: new, open, import, save and export, with their prompts and failures, and files that are dropped.
#pragma once

#include "core/project/project.h"
#include <QObject>

class QAction;
class QMenu;

namespace nerve {
struct Project;
} // namespace nerve

namespace nerve {
struct Exporter;
}

namespace nerve::ui {

class DiskWatch;
class Document;
class Recovery;
class Workspace;

inline constexpr const char* firstExample = ":/examples/ambush.nerve.json";

class ProjectFiles : public QObject {
    Q_OBJECT
public:
    ProjectFiles(Workspace& workspace, QWidget* window);

    QMenu* menu() const { return m_menu; }
    QAction* exportAction() const { return m_export; }

    // The latest first.
    static QStringList recentFiles();

    // Keeps unsaved work in that folder from now on.
    void startAutosave(const QString& folder);
    bool hasWorkToRecover() const;
    void offerRecovery();

    void startNew();
    void startFrom(const QString& templatePath);
    void askAndOpen();
    void askAndImport();

    // Each tells the user of a failure, and gives false for that or if the user cancels.
    bool open(const QString& path);
    // Opens another tool's file as a project that is not saved yet.
    bool importFrom(const QString& path);
    bool openOrImport(const QString& path);
    bool save();
    bool saveAs();
    // Offers to save, if there are changes.
    bool mayDiscard();
    // As mayDiscard(), and then ends the autosave.
    bool mayQuit();

signals:
    void done(const QString& headline, const QString& detail);
    void problemsRequested();
    // The open project is a new one, and not one that was opened.
    void startedNew();
    void openedRecording();
    void saved();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void begin(Project project);
    // These two are in project_exports.cpp.
    void addExports();
    void askAndExport(const Exporter& exporter, const QString& title);
    bool openRecordingFile(const QString& path);
    void askAndSaveRecording();
    bool saveTo(const QString& path);
    // Empty if the user cancels. Without a suggested name it asks for a file to open.
    QString askPath(const QString& title, const QString& suggestedName, const QString& suffix);
    void remember(const QString& path);
    void fillRecent(QMenu& recent);

    Workspace& m_workspace;
    Document& m_document;
    QWidget* m_window;
    QMenu* m_menu;
    DiskWatch* m_disk;
    Recovery* m_recovery;
    QAction* m_export = nullptr;
};

} // namespace nerve::ui
