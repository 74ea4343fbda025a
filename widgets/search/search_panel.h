// Searches the project, and lists the usages of a name.
#pragma once

#include <QWidget>

namespace nerve::ui {

class Workspace;

class SearchPanel : public QWidget {
    Q_OBJECT
public:
    explicit SearchPanel(Workspace& workspace);
};

} // namespace nerve::ui
