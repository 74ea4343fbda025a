// The centre of the window in the Lab arrangement: a tab for each study.
#pragma once

#include <QWidget>

namespace nerve::ui {

class RunOpener;

class LabPage : public QWidget {
    Q_OBJECT
public:
    explicit LabPage(RunOpener& opener);
};

} // namespace nerve::ui
