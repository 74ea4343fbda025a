// The selected assessment as a spreadsheet.
#pragma once

#include <QWidget>

namespace nerve::ui {

class Workspace;

class AssessmentSheet : public QWidget {
    Q_OBJECT
public:
    explicit AssessmentSheet(Workspace& workspace);
};

} // namespace nerve::ui
