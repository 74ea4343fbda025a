// The searchable list of node types in groups that fold, made from their descriptors.
#pragma once

#include "core/nodes/descriptor.h"

#include <QWidget>

#include <set>

class QLabel;
class QLineEdit;
class QListWidget;

namespace nerve::ui {

class NodePalette : public QWidget {
    Q_OBJECT
public:
    NodePalette();

signals:
    // By a double click or by Enter.
    void chosen(const nerve::NodeDescriptor& type);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void filter();
    void addType(const NodeDescriptor& type);
    void addGroups();
    void foldOrUnfold(int row);
    void chooseCurrent();

    QLineEdit* m_search;
    QListWidget* m_list;
    QLabel* m_noMatch;
    std::set<Category> m_folded;
};

} // namespace nerve::ui
