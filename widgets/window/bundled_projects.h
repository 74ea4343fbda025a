// The projects that are built into the editor: its examples, its templates, and what File, New gives.
#pragma once

#include "core/project/project.h"

#include <QString>

namespace nerve::ui {

inline constexpr const char* emptyTemplate = ":/templates/empty.nerve.json";

struct BundledProject {
    QString path;
    QString stem;
    QString title;
    QString help;
    QString icon;
};

const std::vector<BundledProject>& bundledExamples();
// The empty one comes first.
const std::vector<BundledProject>& bundledTemplates();

// The first example's sandbox, with an almost empty tree for its first brain.
Project starterProject();

} // namespace nerve::ui
