#include "widgets/debugger/recording_files.h"

#include "core/debug/recording_file.h"
#include "core/debug/replay.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/file_bytes.h"
#include "widgets/theme/plain_text.h"

#include <QFile>
#include <QFileInfo>

namespace nerve::ui {

bool isRecordingFile(const QString& path) {
    QFile file(path);
    return path.endsWith(toQt(debug::recordingSuffix), Qt::CaseInsensitive) ||
           (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
            debug::isRecording(file.read(256).toStdString()));
}

OpenedRecording openRecording(Workspace& workspace, const QString& path) {
    const FileContents contents = readWhole(path);
    if (!contents.failure.isEmpty())
        return {contents.failure};
    Checked<debug::SavedRun> saved = debug::readRecording(contents.bytes.toStdString());
    saved.diagnostics.setFile(QFileInfo(path).fileName().toStdString());
    if (!saved)
        return {toQt(saved.diagnostics.errorText())};
    // Named after the recording, so that it is not taken for the file that it once was.
    workspace.document().reset(saved->script.latestProject(),
                               QFileInfo(path).completeBaseName() + QObject::tr(" (recorded)") + ".nerve.json");
    workspace.playhead().open(*saved);
    workspace.awaitAgent(saved->agent);
    return {{}, saved.diagnostics.empty() ? QString() : toQt(saved.diagnostics.list().front().message)};
}

void saveRecording(Workspace& workspace, const QString& path, const std::function<void(const QString&)>& done) {
    Playhead& playhead = workspace.playhead();
    if (readWhole(path).bytes.left(200).contains("\"nerve-project\""))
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
