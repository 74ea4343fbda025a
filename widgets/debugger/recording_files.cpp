#include "widgets/debugger/recording_files.h"

#include "core/debug/capture/capture_file.h"
#include "core/debug/recording_file.h"
#include "core/debug/replay.h"
#include "core/exchange/runtime_export.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/file_bytes.h"
#include "widgets/theme/plain_text.h"

#include <QFile>
#include <QFileInfo>

namespace nerve::ui {

bool isRecordingFile(const QString& path) {
    QFile file(path);
    return path.endsWith(toQt(debug::recordingSuffix), Qt::CaseInsensitive) ||
           path.endsWith(toQt(debug::captureSuffix), Qt::CaseInsensitive) ||
           (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
            debug::isRecording(file.read(256).toStdString()));
}

bool ranAnotherVersion(const debug::Tape& tape, const Project& project) {
    return exportRuntime(project).value != tape.latestProgram().exported;
}

OpenedRecording openRecording(Workspace& workspace, const QString& path, const std::function<bool()>& mayDiscard) {
    const Checked<std::string> bytes =
        debug::readIfRecording(path.toStdString()).value_or(Checked<std::string>::failure({}, "this is no recording"));
    Checked<debug::SavedRun> saved =
        bytes ? debug::readRecording(*bytes) : Checked<debug::SavedRun>{std::nullopt, bytes.diagnostics};
    saved.diagnostics.setFile(QFileInfo(path).fileName().toStdString());
    if (!saved)
        return {toQt(saved.diagnostics.errorText())};
    const debug::Tape* const tape = saved->script.tape.get();
    // A capture has only the export, and the open project is the one to mend.
    const bool keepsProject = tape && saved->script.project->name == workspace.project().name;
    if (!keepsProject && !mayDiscard())
        return {.isCancelled = true};
    // Named after the recording, so that it is not taken for the file that it once was.
    if (!keepsProject)
        workspace.document().reset(saved->script.latestProject(),
                                   QFileInfo(path).completeBaseName() + QObject::tr(" (recorded)") + ".nerve.json");
    workspace.playhead().open(*saved);
    workspace.awaitAgent(saved->agent);
    return {.warning = saved.diagnostics.empty() ? QString() : toQt(saved.diagnostics.list().front().message),
            .isOfAnotherVersion = keepsProject && ranAnotherVersion(*tape, workspace.project())};
}

void saveRecording(Workspace& workspace, const QString& path, const std::function<void(const QString&)>& done) {
    Playhead& playhead = workspace.playhead();
    if (isProjectFile(path))
        return done(QObject::tr("That is a project file. Choose another name."));
    const debug::SavedRun shown{
        .tick = playhead.tick(), .agent = workspace.selection().agent(), .notes = playhead.notes()};
    const auto write = [shown, layout = workspace.project().layout](RunWorker& worker) {
        debug::SavedRun run = shown;
        run.script = worker.recording()->script();
        run.checks = worker.recording()->replay().checks();
        // Nodes may have been moved since the run began.
        std::shared_ptr<const Project>& latest =
            run.script.branch.rewrites.empty() ? run.script.project : run.script.branch.rewrites.back().project;
        Project laidOut = *latest;
        laidOut.layout = layout;
        latest = std::make_shared<const Project>(std::move(laidOut));
        return debug::writeRecording(run);
    };
    playhead.inspect(
        &workspace, [write](RunWorker& worker) { return worker.recording() ? write(worker) : std::string(); },
        [path, done](const std::string& bytes) {
            done(bytes.empty() ? QObject::tr("There is no run.") : writeWhole(path, bytes));
        });
}

} // namespace nerve::ui
