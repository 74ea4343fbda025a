// The document's edits and what follows from them. Its dealings with the disk are in document_files.cpp.
#include "widgets/document/document.h"

#include "core/lab/check.h"
#include "core/presets/presets.h"
#include "widgets/document/file_bytes.h"
#include "widgets/document/undoable.h"
#include "widgets/theme/plain_text.h"

#include <QTimer>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr int testCheckPauseMilliseconds = 400;

bool isLarge(const Project& project) {
    std::size_t nodes = 0;
    for (const Graph& graph : project.graphs)
        nodes += graph.nodes.size();
    return nodes > 1000;
}

} // namespace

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
    command.applyTo(edited);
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
    const auto findProblems = [this](ScenarioTests tests) {
        Diagnostics problems = m_main.readProblems;
        problems.add(m_joinProblems);
        problems.add(checkProject(project(), tests));
        return problems;
    };
    // In a large project the scenarios' tests keep their problems until the user pauses. No run depends on those.
    const bool testsWait = change.kind != Change::Kind::project && isLarge(project());
    if (testsWait)
        QTimer::singleShot(testCheckPauseMilliseconds, this, [this, findProblems, revision = m_revision] {
            if (revision != m_revision)
                return;
            const Diagnostics before = std::exchange(m_problems, findProblems(ScenarioTests::checked));
            if (!std::ranges::is_permutation(before.list(), m_problems.list()))
                emit changed({Change::Kind::wording});
        });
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
        const Diagnostics before =
            std::exchange(m_problems, findProblems(testsWait ? ScenarioTests::skipped : ScenarioTests::checked));
        for (const Diagnostic& problem : before.list())
            if (testsWait && problem.place.section == "scenario" && problem.place.part == "test")
                problem.severity == Severity::error ? m_problems.error(problem.place, problem.message)
                                                    : m_problems.warning(problem.place, problem.message);
    }
    emit changed(change);
}

} // namespace nerve::ui
