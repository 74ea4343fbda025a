// The tree of everything in the project. Choosing an entry selects it.
#pragma once

#include "core/base/diagnostic.h"

#include <QTreeWidget>

namespace nerve::ui {

class Workspace;

class Outline : public QTreeWidget {
    Q_OBJECT
public:
    explicit Outline(Workspace& workspace);

private:
    struct Entry {
        int depth = 0;
        QString text;
        QString aside; // a kind or a value, in the second column
        Place place;
    };

    std::vector<Entry> entries() const;
    void addIncluded(std::vector<Entry>& list, std::size_t file) const;
    void refresh();
    void rebuild();
    void showSelection();
    void choose(const QTreeWidgetItem* item);

    Workspace& m_workspace;
    std::vector<Entry> m_entries;
    std::vector<QTreeWidgetItem*> m_items; // one for each entry
};

} // namespace nerve::ui
