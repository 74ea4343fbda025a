// What a document holds that the disk does not, in a form that can be kept elsewhere and handed back.
#pragma once

#include "core/project/project.h"

#include <QByteArray>
#include <QString>

namespace nerve::ui {

struct Draft {
    QString path;      // empty for a project that was never saved
    QByteArray digest; // of the file from which the edits began
    Project project;
};

struct UnsavedWork {
    QString fileName;
    QString folder; // what the main file's includes are relative to
    Draft main;
    bool isMainEdited = true;
    std::vector<Draft> included; // only the edited ones
};

} // namespace nerve::ui
