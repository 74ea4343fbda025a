#include "widgets/window/disk_watch.h"

#include "widgets/document/document.h"

#include <QApplication>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace nerve::ui {
namespace {

// Long enough for an editor to finish writing.
constexpr int pauseMilliseconds = 200;

} // namespace

DiskWatch::DiskWatch(Document& document, QWidget* window) : QObject(window), m_document(document), m_window(window) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    const auto checkSoon = [this] {
        if (!m_pause.isActive())
            m_pause.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, checkSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, checkSoon);
    connect(&m_pause, &QTimer::timeout, this, &DiskWatch::check);
    connect(&document, &Document::fileChanged, this, [this] {
        m_dealtWith.clear();
        watch();
    });
    // A file that is included again may have changed meanwhile.
    connect(&document, &Document::includesChanged, this, checkSoon);
    window->installEventFilter(this);
}

bool DiskWatch::mayOverwrite(const QString& path) {
    const QStringList names = m_document.endangeredBySaving(path);
    if (names.isEmpty())
        return true;
    return ask(
        "overwriteBox",
        (names == QStringList{m_document.fileName()}
             ? tr("Another program has changed %1. Saving will destroy those changes; Save as keeps both versions.")
             : tr("Another program has changed %1. Saving will destroy those changes."))
            .arg(names.join(", ")),
        tr("Overwrite"), tr("Do not save"));
}

bool DiskWatch::eventFilter(QObject*, QEvent* event) {
    // Also covers file systems that send no notices.
    if (event->type() == QEvent::WindowActivate)
        m_pause.start();
    return false;
}

// Editors often save by replacing the file, which ends the watch on it; the watch on its folder sees that.
void DiskWatch::watch() {
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty())
        m_watcher.removePaths(old);
    QStringList paths;
    for (const QString& file : m_document.pathsOnDisk())
        paths << file << QFileInfo(file).path();
    paths.removeDuplicates();
    for (const QString& path : paths)
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
}

void DiskWatch::check() {
    watch();
    noticeRemoval();
    const Document::OutsideChange change = m_document.outsideChange();
    const QString names = change.names.join(", ");
    // A question waits until the user is back, so that it does not take the keyboard from their text editor.
    if (change.digest.isEmpty() || change.digest == m_dealtWith || QApplication::activeModalWidget() ||
        (change.meetsEdits && !m_window->isActiveWindow()))
        return;
    m_dealtWith = change.digest;
    if (change.meetsEdits &&
        !ask("reloadBox",
             tr("Another program has changed %1, and you have unsaved edits here. Reload the file in their place? "
                "Undo brings them back.")
                 .arg(names),
             tr("Reload"), tr("Keep my edits")))
        return;
    if (const QString failure = m_document.reload(); !failure.isEmpty()) {
        // As after a removal, the window may hold the only good copy.
        if (!m_document.isModified())
            m_document.undoStack().resetClean();
        return emit noticed(tr("Changed on disk, but not reloaded"), failure.section('\n', 0, 0));
    }
    m_dealtWith.clear();
    emit noticed(tr("Reloaded"), tr("%1 was changed by another program.").arg(names));
}

// The window may now hold the only copy, so it must not close without asking.
void DiskWatch::noticeRemoval() {
    if (m_document.isModified() || m_document.path().isEmpty() || QFileInfo::exists(m_document.path()))
        return;
    m_document.undoStack().resetClean();
    emit noticed(tr("Removed from the disk"), tr("Save writes %1 again.").arg(m_document.fileName()));
}

bool DiskWatch::ask(const char* name, const QString& question, const QString& yes, const QString& no) {
    QMessageBox box(QMessageBox::Warning, "Nerve", {}, QMessageBox::Yes | QMessageBox::No, m_window);
    box.setObjectName(name);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    box.button(QMessageBox::Yes)->setText(yes);
    box.button(QMessageBox::No)->setText(no);
    box.setDefaultButton(QMessageBox::No);
    return box.exec() == QMessageBox::Yes;
}

} // namespace nerve::ui
