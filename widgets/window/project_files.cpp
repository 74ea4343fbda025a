#include "widgets/window/project_files.h"

#include "core/exchange/import.h"
#include "widgets/document/document.h"
#include "widgets/theme/plain_text.h"
#include "widgets/window/disk_watch.h"
#include "widgets/window/starter_project.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace nerve::ui {
namespace {

constexpr const char* recentKey = "recentFiles";
constexpr int mostRecent = 8;

QString stemOf(QString fileName) {
    for (const char* suffix : {".json", ".nerve"})
        if (fileName.endsWith(suffix))
            fileName.chop(static_cast<qsizetype>(qstrlen(suffix)));
    return fileName;
}

QString shown(const QString& path) {
    return QDir::toNativeSeparators(path);
}

} // namespace

ProjectFiles::ProjectFiles(Document& document, QWidget* window)
    : QObject(window), m_document(document), m_window(window), m_menu(new QMenu(tr("&File"), window)),
      m_disk(new DiskWatch(document, window)) {
    connect(m_disk, &DiskWatch::noticed, this, &ProjectFiles::done);
    const auto add = [this](const char* name, const QString& text, const QKeySequence& key, const auto& run) {
        QAction* action = m_menu->addAction(text, key, this, run);
        action->setObjectName(name);
        return action;
    };
    add("new", tr("&New"), QKeySequence::New, &ProjectFiles::startNew);
    add("open", tr("&Open…"), QKeySequence::Open, [this] {
        if (const QString path = askPath(tr("Open a project"), {}, "nerve.json"); !path.isEmpty())
            open(path);
    });
    QMenu* recent = m_menu->addMenu(tr("Open &recent"));
    connect(m_menu, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    QMenu* examples = m_menu->addMenu(tr("Open e&xample"));
    for (const QFileInfo& example : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name))
        examples->addAction(stemOf(example.fileName()), this, [this, path = example.filePath()] { open(path); });
    add("import", tr("&Import…"), Qt::CTRL | Qt::Key_I, [this] {
        const QString path = QFileDialog::getOpenFileName(
            m_window, tr("Import"), {}, tr("Trees and monsters (*.xml *.btproj *.json);;All files (*)"));
        if (!path.isEmpty())
            importFrom(path);
    });
    add("importFolder", tr("Import &folder…"), {}, [this] {
        const QString path = QFileDialog::getExistingDirectory(m_window, tr("Import Cataclysm: DDA monsters"));
        if (!path.isEmpty())
            importFrom(path);
    });
    m_menu->addSeparator();
    add("save", tr("&Save"), QKeySequence::Save, &ProjectFiles::save);
    add("saveAs", tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &ProjectFiles::saveAs);
    m_export = add("export", tr("&Export…"), Qt::CTRL | Qt::Key_E, &ProjectFiles::exportRuntime);
    m_export->setIconText(tr("Export…"));
    m_export->setToolTip(tr("Write the file that a game loads"));
    m_menu->addSeparator();
    add("quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [window] { window->close(); });
}

bool ProjectFiles::open(const QString& path) {
    if (!mayDiscard())
        return false;
    if (const QString failure = m_document.open(path); !failure.isEmpty()) {
        showFailure(m_window, tr("%1 could not be opened.").arg(shown(path)), failure);
        return false;
    }
    remember(m_document.path());
    if (!m_document.problems().empty())
        emit problemsRequested();
    return true;
}

bool ProjectFiles::importFrom(const QString& path) {
    Checked<Imported> imported = importFile(path.toStdString());
    if (!imported) {
        showFailure(m_window, tr("%1 could not be imported.").arg(shown(path)), toQt(imported.diagnostics.errorText()));
        return false;
    }
    if (!mayDiscard())
        return false;
    // A whole path would crowd the message out of the list of problems.
    Diagnostics warnings;
    for (Diagnostic warning : imported.diagnostics.list()) {
        warning.place.file = QFileInfo(toQt(warning.place.file)).fileName().toStdString();
        warnings.warning(warning.place, warning.message);
    }
    m_document.resetUnsaved(std::move(imported->project), QFileInfo(path).completeBaseName() + ".nerve.json", warnings);
    if (!m_document.problems().empty())
        emit problemsRequested();
    const QString count =
        imported->kinds > 0 ? tr("kinds: %1").arg(imported->kinds) : tr("nodes: %1").arg(imported->nodes);
    emit done(tr("Imported"), tr("%1 · warnings: %2").arg(count).arg(warnings.list().size()));
    return true;
}

bool ProjectFiles::save() {
    return m_document.path().isEmpty() ? saveAs() : saveTo(m_document.path());
}

bool ProjectFiles::saveAs() {
    const QString path = askPath(tr("Save the project"), m_document.fileName(), "nerve.json");
    return !path.isEmpty() && saveTo(path);
}

bool ProjectFiles::mayDiscard() {
    if (!m_document.isModified())
        return true;
    QMessageBox box(QMessageBox::Question, "Nerve", {}, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                    m_window);
    box.setObjectName("unsavedBox");
    box.setTextFormat(Qt::PlainText);
    box.setText(tr("Save the changes to %1?").arg(m_document.fileName()));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void ProjectFiles::startNew() {
    if (mayDiscard())
        m_document.reset(starterProject(), "untitled.nerve.json");
}

void ProjectFiles::exportRuntime() {
    if (const QString refusal = m_document.whyNotExport(); !refusal.isEmpty()) {
        emit problemsRequested();
        return showFailure(m_window, tr("The project cannot be exported while it has errors."), refusal);
    }
    const QString path =
        askPath(tr("Export for a game"), stemOf(m_document.fileName()) + ".runtime.json", "runtime.json");
    if (path.isEmpty())
        return;
    if (const QString failure = m_document.exportTo(path); !failure.isEmpty())
        return showFailure(m_window, tr("%1 could not be written.").arg(shown(path)), failure);
    emit done(tr("Exported"), shown(path));
}

bool ProjectFiles::saveTo(const QString& path) {
    if (!m_disk->mayOverwrite(path))
        return false;
    if (const QString failure = m_document.save(path); !failure.isEmpty()) {
        showFailure(m_window, tr("%1 could not be saved. Your changes are still here.").arg(shown(path)), failure);
        return false;
    }
    remember(m_document.path());
    emit done(tr("Saved"), shown(m_document.path()));
    return true;
}

QString ProjectFiles::askPath(const QString& title, const QString& suggestedName, const QString& suffix) {
    const QString folder = m_document.path().isEmpty() ? QDir::currentPath() : QFileInfo(m_document.path()).path();
    QFileDialog dialog(m_window, title, folder, tr("Nerve files (*.%1);;All files (*)").arg(suffix));
    if (suggestedName.isEmpty()) {
        dialog.setFileMode(QFileDialog::ExistingFile);
    } else {
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(suffix);
        dialog.selectFile(suggestedName);
    }
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void ProjectFiles::remember(const QString& path) {
    if (path.isEmpty())
        return;
    QSettings settings;
    QStringList paths = settings.value(recentKey).toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    settings.setValue(recentKey, paths.mid(0, mostRecent));
}

void ProjectFiles::fillRecent(QMenu& recent) {
    recent.clear();
    for (const QString& path : QSettings().value(recentKey).toStringList())
        recent.addAction(plainCaption(shown(path)), this, [this, path] { open(path); });
    recent.setEnabled(!recent.isEmpty());
}

} // namespace nerve::ui
