#include "widgets/window/project_files.h"

#include "core/exchange/import.h"
#include "widgets/debugger/recording_files.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/file_bytes.h"
#include "widgets/theme/plain_text.h"
#include "widgets/window/bundled_projects.h"
#include "widgets/window/disk_watch.h"
#include "widgets/window/recovery.h"

#include <QDir>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QWindow>

namespace nerve::ui {
namespace {

constexpr const char* recentKey = "recentFiles";
constexpr int mostRecent = 8;

bool hasSuffix(const QString& path, const QStringList& suffixes) {
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

// Empty unless it is one file or folder of a sort that can be opened or imported.
QString droppedPath(const QMimeData& data) {
    const QString path = data.urls().size() == 1 ? data.urls().front().toLocalFile() : QString();
    return QFileInfo(path).isDir() || hasSuffix(path, {"json", "xml", "btproj", "nerve-run", "nerve-capture"})
               ? QDir::cleanPath(path)
               : QString();
}

QString shown(const QString& path) {
    return QDir::toNativeSeparators(path);
}

} // namespace

ProjectFiles::ProjectFiles(Workspace& workspace, QWidget* window)
    : QObject(window), m_workspace(workspace), m_document(workspace.document()), m_window(window),
      m_menu(new QMenu(tr("&File"), window)), m_disk(new DiskWatch(m_document, window)),
      m_recovery(new Recovery(m_document, window)) {
    window->setAcceptDrops(true);
    window->installEventFilter(this);
    connect(m_recovery, &Recovery::noticed, this, &ProjectFiles::done);
    connect(m_disk, &DiskWatch::noticed, this, &ProjectFiles::done);
    const auto add = [this](const char* name, const QString& text, const QKeySequence& key, const auto& run) {
        QAction* action = m_menu->addAction(text, key, this, run);
        action->setObjectName(name);
        return action;
    };
    add("new", tr("&New"), QKeySequence::New, &ProjectFiles::startNew);
    add("newEmpty", tr("New e&mpty project"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, [this] { startFrom(emptyTemplate); });
    QMenu* templates = m_menu->addMenu(tr("New from &template"));
    for (const BundledProject& bundled : bundledTemplates())
        if (bundled.path != emptyTemplate)
            templates->addAction(bundled.title, this, [this, path = bundled.path] { startFrom(path); });
    m_menu->addSeparator();
    add("open", tr("&Open…"), QKeySequence::Open, &ProjectFiles::askAndOpen);
    QMenu* recent = m_menu->addMenu(tr("Open &recent"));
    connect(m_menu, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    QMenu* examples = m_menu->addMenu(tr("Open e&xample"));
    for (const QFileInfo& example : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name))
        examples->addAction(stemOf(example.fileName()), this, [this, path = example.filePath()] { open(path); });
    QAction* recover = add("recover", tr("Reco&ver unsaved work…"), {}, &ProjectFiles::offerRecovery);
    connect(m_menu, &QMenu::aboutToShow, this, [this, recover] { recover->setEnabled(hasWorkToRecover()); });
    add("import", tr("&Import…"), Qt::CTRL | Qt::Key_I, &ProjectFiles::askAndImport);
    add("importFolder", tr("Import &folder…"), {}, [this] {
        const QString path = QFileDialog::getExistingDirectory(m_window, tr("Import Cataclysm: DDA monsters"));
        if (!path.isEmpty())
            importFrom(path);
    });
    m_menu->addSeparator();
    add("save", tr("&Save"), QKeySequence::Save, &ProjectFiles::save);
    add("saveAs", tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, &ProjectFiles::saveAs);
    addExports();
    m_menu->addSeparator();
    add("openRecording", tr("Open a recordin&g or capture…"), {}, [this] {
        if (const QString path = askPath(tr("Open a recording or a capture"), {}, "nerve-run *.nerve-capture");
            !path.isEmpty())
            open(path);
    });
    QAction* record = add("saveRecording", tr("Save the run as a recor&ding…"), {}, &ProjectFiles::askAndSaveRecording);
    record->setEnabled(false);
    connect(&workspace.playhead(), &Playhead::stateChanged, this,
            [this, record] { record->setEnabled(m_workspace.playhead().hasBegun()); });
    m_menu->addSeparator();
    add("quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [window] { window->close(); });
}

QStringList ProjectFiles::recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

void ProjectFiles::startAutosave(const QString& folder) {
    m_recovery->start(folder);
}

bool ProjectFiles::hasWorkToRecover() const {
    return m_recovery->hasOffer();
}

void ProjectFiles::offerRecovery() {
    m_recovery->offer([this] { return mayDiscard(); });
}

void ProjectFiles::askAndOpen() {
    if (const QString path = askPath(tr("Open a project"), {}, "nerve.json"); !path.isEmpty())
        open(path);
}

void ProjectFiles::askAndImport() {
    const QString path = QFileDialog::getOpenFileName(m_window, tr("Import"), {},
                                                      tr("Trees and monsters (*.xml *.btproj *.json);;All files (*)"));
    if (!path.isEmpty())
        importFrom(path);
}

bool ProjectFiles::openOrImport(const QString& path) {
    const QFileInfo file(path);
    // By the mark and not by reading it, so that a project with a syntax error is explained as a project.
    const bool isForeignJson = file.isFile() && hasSuffix(path, {"json"}) && !path.endsWith(".nerve.json") &&
                               !readWhole(path).bytes.replace('\0', "").contains("\"nerve-");
    return file.isDir() || hasSuffix(path, {"xml", "btproj"}) || isForeignJson ? importFrom(path) : open(path);
}

// Drags are taken from the native window, before a canvas or a text field under the pointer can claim them.
bool ProjectFiles::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (watched == m_window && type == QEvent::Show)
        m_window->windowHandle()->installEventFilter(this);
    if (watched == m_window || (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop))
        return false;
    auto& drop = *static_cast<QDropEvent*>(event);
    const QString path = droppedPath(*drop.mimeData());
    if (path.isEmpty())
        return false;
    // After a move, the file manager would delete the file.
    drop.setDropAction(Qt::CopyAction);
    drop.accept();
    // Later, so that a question here does not hold up the program that the file came from.
    if (type == QEvent::Drop)
        QMetaObject::invokeMethod(
            this, [this, path] { openOrImport(path); }, Qt::QueuedConnection);
    return true;
}

bool ProjectFiles::openRecordingFile(const QString& path) {
    const OpenedRecording opened = openRecording(m_workspace, path, [this] { return mayDiscard(); });
    if (opened.isCancelled)
        return false;
    if (!opened.failure.isEmpty()) {
        showFailure(m_window, tr("%1 could not be opened.").arg(shown(path)), opened.failure);
        return false;
    }
    remember(QFileInfo(path).absoluteFilePath());
    emit openedRecording();
    if (!opened.warning.isEmpty())
        emit done(tr("Opened in part"), opened.warning);
    else if (opened.isOfAnotherVersion)
        emit done(tr("The game ran another version of the project"),
                  tr("You see what it did. An edit plays its inputs with yours."));
    return true;
}

void ProjectFiles::askAndSaveRecording() {
    m_workspace.playhead().pause();
    const QString name =
        stemOf(m_document.fileName()) + '-' + toQt(m_workspace.playhead().info().scenario).replace('/', '-');
    const QString suffix = m_workspace.playhead().tape() ? "nerve-capture" : "nerve-run";
    const QString path = askPath(tr("Save the run as a recording"), name + '.' + suffix, suffix);
    if (path.isEmpty())
        return;
    saveRecording(m_workspace, path, [this, path](const QString& failure) {
        if (failure.isEmpty())
            emit done(tr("Saved the recording"), shown(path));
        else
            showFailure(m_window, tr("%1 could not be written.").arg(shown(path)), failure);
    });
}

bool ProjectFiles::open(const QString& path) {
    if (isRecordingFile(path))
        return openRecordingFile(path);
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
    if (path.isEmpty())
        return false;
    if (m_document.path().isEmpty() && m_document.project().name == "untitled") {
        Command naming{tr("name the project"), {Change::Kind::declaration}};
        naming.replace([](Project& p) -> std::string& { return p.name; },
                       stemOf(QFileInfo(path).fileName()).toStdString());
        m_document.apply(std::move(naming));
    }
    return saveTo(path);
}

bool ProjectFiles::mayDiscard() {
    if (!m_document.isModified())
        return true;
    QMessageBox box(QMessageBox::Question, "Nerve", {}, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                    m_window);
    box.setObjectName("unsavedBox");
    box.setTextFormat(Qt::PlainText);
    QStringList names = m_document.editedIncludes();
    if (m_document.isMainEdited() || names.isEmpty())
        names.prepend(m_document.fileName());
    box.setText(tr("Save the changes to %1?").arg(names.join(", ")));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool ProjectFiles::mayQuit() {
    if (!mayDiscard())
        return false;
    m_recovery->stop();
    return true;
}

void ProjectFiles::startNew() {
    begin(starterProject());
}

void ProjectFiles::startFrom(const QString& templatePath) {
    Project project = readProjectFile(templatePath).read.value.value_or(Project());
    project.name = "untitled";
    project.help.clear();
    begin(std::move(project));
}

void ProjectFiles::begin(Project project) {
    if (!mayDiscard())
        return;
    m_document.reset(std::move(project), "untitled.nerve.json");
    emit startedNew();
}

bool ProjectFiles::saveTo(const QString& path) {
    if (!m_disk->mayOverwrite(path))
        return false;
    m_recovery->keepNow();
    const QStringList written = m_document.editedIncludes();
    if (const QString failure = m_document.save(path); !failure.isEmpty()) {
        showFailure(m_window,
                    tr("%1 could not be saved. Your changes are still here, and Save as can put them elsewhere.")
                        .arg(shown(path)),
                    failure);
        return false;
    }
    remember(m_document.path());
    emit done(written.isEmpty() ? tr("Saved") : tr("Saved, with %1").arg(written.join(", ")), shown(m_document.path()));
    emit saved();
    return true;
}

QString ProjectFiles::askPath(const QString& title, const QString& suggestedName, const QString& suffix) {
    const QString folder = m_document.path().isEmpty() ? QDir::currentPath() : QFileInfo(m_document.path()).path();
    const QString filter = suffix.contains("nerve") || suffix.contains("json") ? tr("Nerve files (*.%1);;All files (*)")
                                                                               : tr("*.%1;;All files (*)");
    QFileDialog dialog(m_window, title, folder, filter.arg(suffix));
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
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    settings.setValue(recentKey, paths.mid(0, mostRecent));
}

void ProjectFiles::fillRecent(QMenu& recent) {
    recent.clear();
    for (const QString& path : recentFiles())
        recent.addAction(plainCaption(shown(path)), this, [this, path] { open(path); });
    recent.setEnabled(!recent.isEmpty());
}

} // namespace nerve::ui
