// The document's dealings with the disk.
#include "widgets/document/document.h"

#include "core/exchange/export.h"
#include "core/exchange/runtime_export.h"
#include "core/project/project_file.h"
#include "widgets/document/file_bytes.h"
#include "widgets/document/undoable.h"
#include "widgets/document/unsaved_work.h"
#include "widgets/theme/plain_text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace nerve::ui {
namespace {

// Behind any links, as includes are followed from there.
QString folderOf(const QString& path) {
    const QFileInfo info(path);
    const QString real = info.exists() ? info.canonicalPath() : info.absoluteDir().canonicalPath();
    return real.isEmpty() ? info.absolutePath() : real;
}

// Keeps the includes of a file that moves pointing at the same files.
void moveIncludes(Project& project, const QString& from, const QString& to) {
    for (Include& include : project.includes)
        if (const QString file = toQt(include.file); from != to && !file.isEmpty() && QDir::isRelativePath(file))
            include.file = QDir(to).relativeFilePath(QDir(from).filePath(file)).toStdString();
}

QString nameOf(const QString& path) {
    return QFileInfo(path).fileName();
}

Diagnostics inFile(Diagnostics diagnostics, const QString& path) {
    diagnostics.setFile(nameOf(path).toStdString());
    return diagnostics;
}

} // namespace

bool Document::File::needsWriting() const {
    return isEdited() ||
           (project && isUsed && !path.startsWith(":/") &&
            (!QFileInfo::exists(path) || (!changeOf(path, digest).isEmpty() && !readProjectFile(path).read)));
}

QString Document::folder() const {
    return path().isEmpty() ? QDir::current().canonicalPath() : folderOf(path());
}

void Document::swapIn(Version& version) {
    const bool isMain = version.path.empty();
    if (isMain) {
        const QString now = folder();
        moveIncludes(version.project, std::exchange(version.folder, now), now);
    }
    std::swap(*(isMain ? m_main : m_included.at(version.path)).project, version.project);
}

std::vector<const Document::File*> Document::filesOnDisk() const {
    std::vector<const File*> list;
    if (!path().isEmpty())
        list.push_back(&m_main);
    for (const auto& entry : m_included)
        if (entry.second.isUsed || entry.second.isEdited())
            list.push_back(&entry.second);
    return list;
}

QStringList Document::pathsOnDisk() const {
    QStringList paths;
    for (const File* file : filesOnDisk())
        paths << file->path;
    return paths;
}

Document::OutsideChange Document::outsideChange() const {
    OutsideChange change;
    for (const File* file : filesOnDisk()) {
        if (const QByteArray digest = changeOf(file->path, file->digest); !digest.isEmpty()) {
            change.digest += digest;
            change.names << nameOf(file->path);
            change.meetsEdits = change.meetsEdits || file->isEdited();
        }
    }
    return change;
}

QStringList Document::editedIncludes() const {
    QStringList names;
    for (const auto& [key, file] : m_included)
        if (file.isEdited())
            names << nameOf(file.path);
    return names;
}

bool Document::writesMain(const QString& path) const {
    return !hasIncludes() || m_main.needsWriting() || QFileInfo(path) != QFileInfo(m_main.path);
}

QStringList Document::endangeredBySaving(const QString& path) const {
    QStringList names;
    for (const File* file : filesOnDisk()) {
        const bool isWritten =
            file == &m_main ? QFileInfo(path) == QFileInfo(m_main.path) && writesMain(path) : file->needsWriting();
        if (isWritten && !changeOf(file->path, file->digest).isEmpty())
            names << nameOf(file->path);
    }
    return names;
}

QString Document::open(const QString& path) {
    const ProjectFile file = readProjectFile(path);
    if (!file.read)
        return file.failure;
    const bool bundled = path.startsWith(":/");
    adopt({bundled ? QString() : QFileInfo(path).absoluteFilePath(), file.read.value, file.read.value, file.digest,
           inFile(file.read.diagnostics, path)},
          nameOf(path));
    return {};
}

QString Document::reload() {
    std::vector<std::pair<std::string, ProjectFile>> changedFiles;
    for (const File* file : filesOnDisk()) {
        if (changeOf(file->path, file->digest).isEmpty())
            continue;
        ProjectFile found = readProjectFile(file->path);
        if (!found.read && file->project)
            return found.failure;
        changedFiles.emplace_back(file == &m_main ? std::string() : file->path.toStdString(), std::move(found));
    }
    std::vector<Version> versions;
    for (auto& [key, found] : changedFiles) {
        File& file = key.empty() ? m_main : m_included.at(key);
        file.saved = found.read.value;
        file.digest = found.digest;
        file.readProblems = key.empty() ? inFile(found.read.diagnostics, path()) : found.read.diagnostics;
        if (file.project)
            versions.push_back({key, std::move(*found.read), folder()});
        else
            file.project = file.saved;
    }
    if (versions.empty()) {
        announce({Change::Kind::reloaded});
        return {};
    }
    m_undoStack.push(new Undoable(*this, {tr("reload"), {Change::Kind::reloaded}}, std::move(versions)));
    const auto isEdited = [](const auto& entry) { return entry.second.isEdited(); };
    if (m_main.isEdited() || std::any_of(m_included.begin(), m_included.end(), isEdited))
        m_undoStack.resetClean();
    else
        m_undoStack.setClean();
    return {};
}

QString Document::save(const QString& path) {
    const auto write = [](File& file, const QString& to, const Project& written) {
        const std::string bytes = writeProject(written);
        QString failure = writeWhole(to, bytes);
        if (failure.isEmpty()) {
            file.saved = written;
            file.digest = digestOf(bytes);
        }
        return failure;
    };
    for (const File* file : filesOnDisk())
        if (file != &m_main && QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(file->path))
            return tr("The project includes that file. Choose another name.");
    for (auto& entry : m_included) {
        File& file = entry.second;
        if (!file.needsWriting())
            continue;
        if (const QString failure = write(file, file.path, *file.project); !failure.isEmpty())
            return tr("%1: %2").arg(QDir::toNativeSeparators(file.path), failure);
        // No state on the stack is what the disk holds until the rest is written too.
        m_undoStack.resetClean();
    }
    if (writesMain(path)) {
        Project moved = *m_main.project;
        moveIncludes(moved, folder(), folderOf(path));
        if (QString failure = write(m_main, path, moved); !failure.isEmpty())
            return failure;
        m_main.project = std::move(moved);
    }
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const bool hasMoved = std::exchange(m_main.path, absolute) != absolute;
    m_fileName = nameOf(path);
    if (hasMoved && hasIncludes())
        announce({Change::Kind::declaration});
    m_undoStack.setClean();
    emit fileChanged();
    return {};
}

UnsavedWork Document::unsavedWork() const {
    UnsavedWork work{m_fileName, folder(), {path(), m_main.digest, *m_main.project}, m_main.isEdited()};
    for (const auto& [key, file] : m_included)
        if (file.isEdited())
            work.included.push_back({file.path, file.digest, *file.project});
    return work;
}

void Document::recover(UnsavedWork work) {
    std::vector<Version> versions;
    // The file keeps the draft's digest, so that whatever changed it since then is not overwritten unasked.
    const auto underlying = [&](Draft& draft, const std::string& key, bool isEdited) {
        const ProjectFile found = draft.path.isEmpty() ? ProjectFile() : readProjectFile(draft.path);
        if (!found.read)
            return File{draft.path, std::move(draft.project), {}, draft.digest};
        File file{draft.path, found.read.value, found.read.value, found.digest};
        if (isEdited && writeProject(draft.project) != writeProject(*found.read)) {
            file.digest = draft.digest;
            versions.push_back({key, std::move(draft.project), folderOf(work.main.path)});
        }
        return file;
    };
    if (work.main.path.isEmpty())
        moveIncludes(work.main.project, work.folder, QDir::current().canonicalPath());
    adopt(underlying(work.main, {}, work.isMainEdited), work.fileName);
    for (Draft& draft : work.included) {
        const std::string key = draft.path.toStdString();
        m_included.insert_or_assign(key, underlying(draft, key, true));
    }
    if (!versions.empty())
        m_undoStack.push(
            new Undoable(*this, {tr("recover unsaved work"), {Change::Kind::reloaded}}, std::move(versions)));
    else if (!work.included.empty())
        announce({Change::Kind::reloaded});
    m_undoStack.resetClean();
}

QString Document::exportTo(const QString& path, std::string_view format, QStringList* losses) const {
    if (!m_main.path.isEmpty() && QFileInfo(path) == QFileInfo(m_main.path))
        return tr("That is the project's own file, and an export leaves out its scenarios and layout.");
    if (isProjectFile(path))
        return tr("That is a project file, and an export leaves out scenarios and layout. Choose another name.");
    if (m_joinProblems.hasErrors())
        return whyNotExport();
    if (format == "sdk")
        return toQt(exportSdk(project(), path.toStdString()).diagnostics.errorText());
    const Checked<std::string> exported = exportFor(project(), format, path.toStdString());
    for (const Diagnostic& loss : exported.diagnostics.list())
        if (losses && exported)
            *losses << toQt(describe(loss.place) + ": " + loss.message).remove(QRegularExpression("^: "));
    return exported ? writeWhole(path, *exported) : toQt(exported.diagnostics.errorText());
}

QString Document::whyNotExport() const {
    return toQt((m_joinProblems.hasErrors() ? m_joinProblems : exportRuntime(project()).diagnostics).errorText());
}

} // namespace nerve::ui
