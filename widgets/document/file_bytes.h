// Whole project files in and out, through Qt, which also reads the bundled examples.
#pragma once

#include "core/project/project.h"

#include <QByteArray>
#include <QString>

namespace nerve::ui {

struct FileContents {
    QByteArray bytes;
    QString failure;
};

struct ProjectFile {
    Checked<Project> read; // its diagnostics name no file
    QByteArray digest;     // empty if there are no bytes to read
    QString failure;
};

// The name of a project's file without ".nerve.json".
QString stemOf(QString fileName);

FileContents readWhole(const QString& path);
ProjectFile readProjectFile(const QString& path);
// By its mark and not by reading it, so that a project with a syntax error is safe too.
bool isProjectFile(const QString& path);
// Gives the reason for a failure, which leaves the old file whole.
QString writeWhole(const QString& path, const std::string& bytes);

QByteArray digestOf(const std::string& bytes);
// The digest of the file as it is now, if that is another than `known`; else empty.
QByteArray changeOf(const QString& path, const QByteArray& known);

} // namespace nerve::ui
