// The map of the selected scenario, and the tools that edit it.
#pragma once

#include <QWidget>

namespace nerve::ui {

class Workspace;

class ScenarioEditor : public QWidget {
    Q_OBJECT
public:
    explicit ScenarioEditor(Workspace& workspace);
};

} // namespace nerve::ui
