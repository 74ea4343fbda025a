#include "widgets/document/document.h"

#include "core/base/file.h"
#include "core/exchange/runtime_export.h"
#include "core/presets/presets.h"
#include "core/project/project_file.h"
#include "core/sim/check.h"
#include "widgets/theme/plain_text.h"

#include <QFileInfo>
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

QString Document::open(const QString& path) {
    const QFileInfo info(path);
    if (info.exists() && !info.isFile())
        return tr("It is not a file.");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return file.errorString();
    if (file.size() > static_cast<qint64>(maxFileBytes))
        return tr("It is larger than %1 MB, which is too large for a project.").arg(maxFileBytes >> 20U);
    const QByteArray bytes = file.readAll();
    if (file.error() != QFileDevice::NoError)
        return file.errorString();
    Checked<Project> read = readProject({bytes.constData(), static_cast<std::size_t>(bytes.size())});
    read.diagnostics.setFile(info.fileName().toStdString());
    if (!read)
        return toQt(read.diagnostics.errorText());
    const bool bundled = path.startsWith(":/");
    adopt(std::move(*read), bundled ? QString() : info.absoluteFilePath(), info.fileName(), read.diagnostics);
    return {};
}

QString Document::save(const QString& path) {
    if (QString failure = writeWhole(path, writeProject(m_project)); !failure.isEmpty())
        return failure;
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
        m_resolved = *applyPresets(std::move(tuning));
        m_problems = m_readWarnings;
        m_problems.add(checkProject(m_project));
    }
    emit changed(change);
}

} // namespace nerve::ui
