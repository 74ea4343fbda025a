// Tries the selected reasoner on inputs that the user sets.
#pragma once

#include <QWidget>

namespace nerve::ui {

class Workspace;

class ReasonerPreview : public QWidget {
    Q_OBJECT
public:
    explicit ReasonerPreview(Workspace& workspace);
};

} // namespace nerve::ui
