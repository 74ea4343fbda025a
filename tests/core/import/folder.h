// A temporary folder for the files that a test imports.
#pragma once

#include "core/base/file.h"

#include <QDir>
#include <QTemporaryDir>

namespace nerve::test {

class Folder {
public:
    std::string path(const std::string& name) const { return m_folder.path().toStdString() + "/" + name; }

    // Gives the file's path.
    std::string write(const std::string& name, const std::string& bytes) const {
        QFileInfo(QString::fromStdString(path(name))).dir().mkpath(".");
        if (const Diagnostics failure = writeFile(path(name), bytes); failure.hasErrors())
            throw std::runtime_error(failure.errorText());
        return path(name);
    }

private:
    QTemporaryDir m_folder;
};

} // namespace nerve::test
