// The tree of everything in the project. Choosing an entry selects it; its actions add, copy, move and delete.
#pragma once

#include "widgets/inspector/outline_entries.h"

#include <QTreeWidget>

#include <map>

namespace nerve::ui {

class Workspace;
struct Change;
enum class ListEdit;

class Outline : public QTreeWidget {
    Q_OBJECT
public:
    explicit Outline(Workspace& workspace);

    // It holds until the next edit of the logic.
    void showTally(int passed, int all);

signals:
    void testsWanted();

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    QAction* addCommand(const char* name, const QString& text, const QKeySequence& key, std::function<void()> run);
    void addCommands();
    void fillNewMenu();
    // Null if the section has none.
    QAction* newActionOf(const std::string& section) const;
    const OutlineEntry* entryOf(const QTreeWidgetItem* item) const;
    void duplicate();
    void remove();
    void move(ListEdit edit);

    void followChange(const Change& change);
    void refresh();
    void rebuild(const std::vector<OutlineEntry>& old);
    void showSelection();
    void enableCommands();
    void choose(const QTreeWidgetItem* item);

    Workspace& m_workspace;
    std::vector<OutlineEntry> m_entries;
    std::vector<QTreeWidgetItem*> m_items; // one for each entry
    std::map<std::string, bool> m_isOpen;  // of the groups, by their places
    int m_revision = 0;                    // of the document, as the entries have it
    TestTally m_tally;
    QMenu* m_newMenu;
    QAction* m_headerAction = nullptr;
    QAction* m_duplicate = nullptr;
    QAction* m_delete = nullptr;
    QAction* m_up = nullptr;
    QAction* m_down = nullptr;
};

} // namespace nerve::ui
