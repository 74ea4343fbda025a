// What the selected agent knows at the playhead: its props, and its own facts and claims.
#pragma once

#include "core/debug/frame.h"
#include "widgets/theme/panel.h"

namespace nerve::ui {

class Workspace;

// The ways other than plain sight by which the agent knows of it.
QStringList howKnown(const debug::PropView& prop);

class PropsPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit PropsPanel(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    QTreeWidget* m_list;
    QLabel* m_evicted;
};

class BlackboardPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit BlackboardPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    QList<QStringList> claimRows(const debug::Mind& mind) const;

    Workspace& m_workspace;
    QTreeWidget* m_list;
};

} // namespace nerve::ui
