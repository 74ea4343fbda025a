// A row below the transport that shows while the debugger's run is not the open project's own.
#pragma once

#include <QToolBar>

class QLabel;

namespace nerve::ui {

class RunOpener;

class OverridesBar : public QToolBar {
    Q_OBJECT
public:
    explicit OverridesBar(RunOpener& opener);

    // Whether the window shows the run at all.
    void setWanted(bool wanted);

private:
    void refresh();

    RunOpener& m_opener;
    QLabel* m_words;
    bool m_isWanted = true;
};

} // namespace nerve::ui
