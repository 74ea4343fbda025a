// The tests' projects are small, and between them use every feature, which makes them good seeds for ./dev fuzz.
#pragma once

#include "core/base/file.h"
#include "core/project/project_file.h"

#include <QTest>

namespace nerve::test {

// Keeps each test's first in the folder NERVE_HARVEST, if that is set.
inline const Project& harvested(const Project& project) {
    static const QString folder = qEnvironmentVariable("NERVE_HARVEST");
    if (folder.isEmpty() || !QTest::currentTestFunction())
        return project;
    if (const QString path = folder + "/" + QTest::currentTestFunction() + ".nerve.json"; !QFile::exists(path)) {
        Project named = project;
        named.name = QTest::currentTestFunction();
        writeFile(path.toStdString(), writeProject(named));
    }
    return project;
}

} // namespace nerve::test
