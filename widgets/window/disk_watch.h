// Notices when another program changes one of the project's files, and keeps both versions from being lost unasked.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace nerve::ui {

class Document;

class DiskWatch : public QObject {
    Q_OBJECT
public:
    DiskWatch(Document& document, QWidget* window);

    // Asks, if saving to that path would destroy another program's change.
    bool mayOverwrite(const QString& path);

signals:
    void noticed(const QString& headline, const QString& detail);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void watch();
    void check();
    void noticeRemoval();
    bool ask(const char* name, const QString& question, const QString& yes, const QString& no);

    Document& m_document;
    QWidget* m_window;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    QByteArray m_dealtWith; // the change that the user was last told of
};

} // namespace nerve::ui
