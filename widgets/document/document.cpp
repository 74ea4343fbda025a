// The document's edits and what follows from them. Its dealings with the disk are in document_files.cpp.
#include "widgets/document/document.h"

#include "core/lab/check.h"
#include "core/presets/presets.h"
#include "widgets/document/file_bytes.h"
#include "widgets/document/undoable.h"
#include "widgets/theme/plain_text.h"

namespace nerve::ui {

std::size_t Document::fileOf(const std::string& section, std::size_t index) const {
    return hasIncludes() ? m_joined.sources.at(section).at(index).front().file : 0;
}

void Document::apply(Command command) {
    if (command.steps.empty())
        return;
    std::vector<Version> versions;
    if (hasIncludes() || command.file) {
        versions = versionsAfter(command);
        command.steps.clear();
        if (versions.empty())
            return;
    }
    m_undoStack.push(new Undoable(*this, std::move(command), std::move(versions)));
}

std::vector<Document::Version> Document::versionsAfter(Command& command) const {
    Project edited = !command.file        ? m_joined.project
                     : *command.file == 0 ? *m_main.project
                                          : m_files.at(*command.file).project;
    for (auto& step : command.steps)
        step(edited);
    std::map<std::size_t, Project> changedFiles;
    if (command.file)
        changedFiles.emplace(*command.file, std::move(edited));
    else
        changedFiles = splitEdit(m_files, m_joined, edited);
    std::vector<Version> versions;
    versions.reserve(changedFiles.size());
    for (auto& [file, written] : changedFiles)
        versions.push_back({file == 0 ? std::string() : m_files[file].path, std::move(written), folder()});
    return versions;
}

void Document::reset(Project project, const QString& fileName) {
    adopt({{}, std::move(project)}, fileName);
}

void Document::resetUnsaved(Project project, const QString& fileName, Diagnostics warnings) {
    adopt({.project = std::move(project), .readProblems = std::move(warnings)}, fileName);
    m_undoStack.resetClean();
}

void Document::adopt(File main, const QString& fileName) {
    m_undoStack.clear();
    m_main = std::move(main);
    m_included.clear();
    m_fileName = fileName;
    announce({});
    emit fileChanged();
}

void Document::joinIncludes() {
    const QStringList before = pathsOnDisk();
    for (auto& entry : m_included)
        entry.second.isUsed = false;
    m_files.clear();
    m_joinProblems = {};
    if (hasIncludes()) {
        const auto read = [this](const std::string& included) {
            const auto [entry, isNew] = m_included.try_emplace(included);
            File& file = entry->second;
            if (isNew) {
                const ProjectFile found = readProjectFile(toQt(included));
                file = {toQt(included), found.read.value, found.read.value, found.digest, found.read.diagnostics};
            }
            file.isUsed = true;
            return Checked<Project>{file.project, file.readProblems};
        };
        const QString mainPath = path().isEmpty() ? folder() + "/(unsaved)" : path();
        Checked<std::vector<SourceFile>> gathered =
            gatherFiles(*m_main.project, mainPath.toStdString(), m_fileName.toStdString(), read);
        Checked<Joined> joined = joinFiles(*gathered, Columns::asJoined);
        m_joinProblems = gathered.diagnostics;
        m_joinProblems.add(joined.diagnostics);
        m_files = std::move(*gathered);
        m_joined = std::move(*joined);
    }
    std::erase_if(m_included, [](const auto& entry) { return !entry.second.isUsed && !entry.second.project; });
    if (pathsOnDisk() != before)
        emit includesChanged();
}

void Document::announce(const Change& change) {
    ++m_revision;
    joinIncludes();
    if (change.affectsLogic()) {
        const Project& whole = project();
        Project tuning;
        tuning.parameters = whole.parameters;
        tuning.assessments = whole.assessments;
        tuning.variables = whole.variables;
        tuning.vocabulary.enumerations = whole.vocabulary.enumerations;
        tuning.brains = whole.brains;
        tuning.kinds = whole.kinds;
        m_resolved = *applyPresets(std::move(tuning));
        m_problems = m_main.readProblems;
        m_problems.add(m_joinProblems);
        m_problems.add(checkProject(whole));
    }
    emit changed(change);
}

} // namespace nerve::ui
