// Saves the run as a recording, and opens one.
#pragma once

#include <QString>

#include <functional>

namespace nerve::ui {

class Workspace;

bool isRecordingFile(const QString& path);

struct OpenedRecording {
    QString failure; // then nothing has changed
    QString warning;
};

// It replaces the open project.
OpenedRecording openRecording(Workspace& workspace, const QString& path);
// `done` gets the reason for a failure, or else an empty text.
void saveRecording(Workspace& workspace, const QString& path, const std::function<void(const QString&)>& done);

} // namespace nerve::ui
