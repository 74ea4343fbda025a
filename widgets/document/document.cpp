#include "widgets/document/document.h"

#include "core/base/file.h"
#include "core/exchange/runtime_export.h"
#include "core/lab/check.h"
#include "core/presets/presets.h"
#include "core/project/project_file.h"
#include "widgets/theme/plain_text.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>

namespace nerve::ui {
namespace {

QString writeWhole(const QString& path, const std::string& bytes) {
    QSaveFile file(path);
    const auto size = static_cast<qint64>(bytes.size());
    if (file.open(QIODevice::WriteOnly) && file.write(bytes.data(), size) == size && file.commit())
        return {};
    return file.errorString();
}

QByteArray digestOf(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256);
}

struct FileContents {
    QByteArray bytes;
    QString failure;
};

FileContents readWhole(const QString& path) {
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        return {{}, Document::tr("It is not a file.")};
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {{}, file.errorString()};
    if (file.size() > static_cast<qint64>(maxFileBytes))
        return {{},
                Document::tr("It is larger than %1 MB, which is too large for a project.").arg(maxFileBytes >> 20U)};
    const QByteArray bytes = file.readAll();
    return {bytes, file.error() == QFileDevice::NoError ? QString() : file.errorString()};
}

struct ProjectFile {
    Checked<Project> read;
    QByteArray digest;
    QString failure;
};

ProjectFile readProjectFile(const QString& path) {
    const FileContents contents = readWhole(path);
    if (!contents.failure.isEmpty())
        return {{}, {}, contents.failure};
    ProjectFile file{readProject(contents.bytes.toStdString()), digestOf(contents.bytes)};
    file.read.diagnostics.setFile(QFileInfo(path).fileName().toStdString());
    if (!file.read)
        file.failure = toQt(file.read.diagnostics.errorText());
    return file;
}

} // namespace

class Document::Undoable : public QUndoCommand {
public:
    Undoable(Document& document, Command command)
        : QUndoCommand(plainCaption(command.text)), m_document(document), m_command(std::move(command)),
          m_round(document.m_mergeRound) {}

    void redo() override {
        for (auto& step : m_command.steps)
            step(m_document.m_project);
        m_document.announce(m_command.change);
    }

    void undo() override {
        for (auto step = m_command.steps.rbegin(); step != m_command.steps.rend(); ++step)
            (*step)(m_document.m_project);
        m_document.endMerging();
        m_document.announce(m_command.change);
    }

    int id() const override { return m_command.mergeKey.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = *static_cast<const Undoable*>(other);
        if (next.m_round != m_round || next.m_command.mergeKey != m_command.mergeKey)
            return false;
        m_command.steps.insert(m_command.steps.end(), next.m_command.steps.begin(), next.m_command.steps.end());
        return true;
    }

private:
    Document& m_document;
    Command m_command;
    int m_round;
};

void Document::apply(Command command) {
    if (!command.steps.empty())
        m_undoStack.push(new Undoable(*this, std::move(command)));
}

void Document::reset(Project project, const QString& fileName) {
    adopt(std::move(project), {}, fileName, {});
}

void Document::resetUnsaved(Project project, const QString& fileName, Diagnostics warnings) {
    adopt(std::move(project), {}, fileName, std::move(warnings));
    m_undoStack.resetClean();
}

QByteArray Document::outsideChange() const {
    // A file that is gone holds nothing that saving could destroy.
    if (m_path.isEmpty() || !QFileInfo(m_path).isFile())
        return {};
    const QByteArray digest = digestOf(readWhole(m_path).bytes);
    return digest == m_digest ? QByteArray() : digest;
}

QString Document::open(const QString& path) {
    ProjectFile file = readProjectFile(path);
    if (!file.read)
        return file.failure;
    const QFileInfo info(path);
    const bool bundled = path.startsWith(":/");
    m_digest = file.digest;
    adopt(std::move(*file.read), bundled ? QString() : info.absoluteFilePath(), info.fileName(), file.read.diagnostics);
    return {};
}

QString Document::reload() {
    ProjectFile file = readProjectFile(m_path);
    if (!file.read)
        return file.failure;
    m_digest = file.digest;
    m_readWarnings = file.read.diagnostics;
    Command command{tr("reload"), {Change::Kind::reloaded}};
    command.replace([](Project& project) -> Project& { return project; }, std::move(*file.read));
    apply(std::move(command));
    m_undoStack.setClean();
    return {};
}

QString Document::save(const QString& path) {
    const std::string bytes = writeProject(m_project);
    if (QString failure = writeWhole(path, bytes); !failure.isEmpty())
        return failure;
    m_digest = digestOf(QByteArray::fromStdString(bytes));
    const QFileInfo info(path);
    m_path = info.absoluteFilePath();
    m_fileName = info.fileName();
    m_undoStack.setClean();
    emit fileChanged();
    return {};
}

QString Document::exportTo(const QString& path) const {
    if (!m_path.isEmpty() && QFileInfo(path) == QFileInfo(m_path))
        return tr("That is the project's own file, and an export leaves out its scenarios and layout.");
    // By its mark and not by reading it, so that a project with a syntax error is safe too.
    static const QRegularExpression projectMark(R"("format"\s*:\s*"nerve-project")");
    if (QString::fromUtf8(readWhole(path).bytes).contains(projectMark))
        return tr("That is a project file, and an export leaves out scenarios and layout. Choose another name.");
    const Checked<std::string> exported = exportRuntime(m_project);
    return exported ? writeWhole(path, *exported) : toQt(exported.diagnostics.errorText());
}

QString Document::whyNotExport() const {
    return toQt(exportRuntime(m_project).diagnostics.errorText());
}

void Document::adopt(Project project, const QString& path, const QString& fileName, Diagnostics readWarnings) {
    m_undoStack.clear();
    m_project = std::move(project);
    m_path = path;
    m_fileName = fileName;
    m_readWarnings = std::move(readWarnings);
    announce({});
    emit fileChanged();
}

void Document::announce(const Change& change) {
    ++m_revision;
    if (change.affectsLogic()) {
        Project tuning;
        tuning.parameters = m_project.parameters;
        tuning.assessments = m_project.assessments;
        tuning.variables = m_project.variables;
        tuning.vocabulary.enumerations = m_project.vocabulary.enumerations;
        tuning.brains = m_project.brains;
        m_resolved = *applyPresets(std::move(tuning));
        m_problems = m_readWarnings;
        m_problems.add(checkProject(m_project));
    }
    emit changed(change);
}

} // namespace nerve::ui
