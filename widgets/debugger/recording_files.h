// Saves the run as a recording, and opens one.
#pragma once

#include <QString>

#include <functional>

namespace nerve {
struct Project;
namespace debug {
class Tape;
} // namespace debug
} // namespace nerve

namespace nerve::ui {

class Workspace;

bool isRecordingFile(const QString& path);

struct OpenedRecording {
    QString failure; // then nothing has changed
    QString warning;
    bool isCancelled = false;
    bool isOfAnotherVersion = false; // than the open project, which has stayed
};

bool ranAnotherVersion(const debug::Tape& tape, const Project& project);

// It replaces the open project, unless it is a capture of that.
OpenedRecording openRecording(Workspace& workspace, const QString& path, const std::function<bool()>& mayDiscard);
// `done` gets the reason for a failure, or else an empty text.
void saveRecording(Workspace& workspace, const QString& path, const std::function<void(const QString&)>& done);

} // namespace nerve::ui
