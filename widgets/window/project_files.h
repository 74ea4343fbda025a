// The File menu: new, open, import, save and export, with their prompts, their failures and the recent files.
#pragma once

#include <QObject>

class QAction;
class QMenu;

namespace nerve::ui {

class DiskWatch;
class Document;

inline constexpr const char* firstExample = ":/examples/ambush.nerve.json";

class ProjectFiles : public QObject {
    Q_OBJECT
public:
    ProjectFiles(Document& document, QWidget* window);

    QMenu* menu() const { return m_menu; }
    QAction* exportAction() const { return m_export; }

    // Each tells the user of a failure, and gives false for that or if the user cancels.
    bool open(const QString& path);
    // Opens another tool's file as a project that is not saved yet.
    bool importFrom(const QString& path);
    bool save();
    bool saveAs();
    // Offers to save, if there are changes.
    bool mayDiscard();

signals:
    void done(const QString& headline, const QString& detail);
    void problemsRequested();

private:
    void startNew();
    void exportRuntime();
    bool saveTo(const QString& path);
    // Empty if the user cancels. Without a suggested name it asks for a file to open.
    QString askPath(const QString& title, const QString& suggestedName, const QString& suffix);
    void remember(const QString& path);
    void fillRecent(QMenu& recent);

    Document& m_document;
    QWidget* m_window;
    QMenu* m_menu;
    DiskWatch* m_disk;
    QAction* m_export = nullptr;
};

} // namespace nerve::ui
