// The centre of the window in the Lab arrangement: a tab for each study.
#pragma once

#include <QWidget>

class QTabBar;

namespace nerve::ui {

class RunOpener;
class Study;

class LabPage : public QWidget {
    Q_OBJECT
public:
    explicit LabPage(RunOpener& opener);

    // The studies' titles, in the order of their tabs.
    static QStringList titles();
    void showStudy(int index);
    void runTests();

signals:
    // All tests of the project as it is have run.
    void testsCounted(int passed, int all);

private:
    QTabBar* m_tabs = nullptr;
    Study* m_tests = nullptr;
};

} // namespace nerve::ui
