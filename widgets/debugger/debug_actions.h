// The Run menu's commands beyond the transport: stepping by node, jumps, bookmarks, what-ifs and recordings.
#pragma once

#include <QObject>

#include <functional>

class QAction;
class QMenu;

namespace nerve::ui {

class TransportBar;
class Workspace;

class DebugActions : public QObject {
    Q_OBJECT
public:
    DebugActions(Workspace& workspace, TransportBar& transport);

signals:
    void newBreakpointWanted();
    void whyWanted();
    void whatIfWanted();

private:
    using Condition = std::function<bool()>;

    QAction* add(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, Condition condition,
                 const std::function<void()>& deed);
    void addJumps(QMenu* menu);
    void addNodeSteps(QMenu* menu);
    void addBookmarks(QMenu* menu);
    void addBreakpoints(QMenu* menu);
    void addWhatIfs(QMenu* menu);
    void toggleBreakpoint();
    void toggleBookmark(bool asksForNote);
    std::optional<int> nextBookmark(bool forward) const;
    void refresh();

    Workspace& m_workspace;
    TransportBar& m_transport;
    std::vector<std::pair<QAction*, Condition>> m_conditions;
    const Condition m_hasBegun;
    const Condition m_canRun;
};

} // namespace nerve::ui
