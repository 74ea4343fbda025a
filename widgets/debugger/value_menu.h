// Lets the values in a list be dragged to the plots, and gives them a menu: plot, watch, break, change.
#pragma once

#include <QString>

#include <functional>

class QTreeWidget;
class QTreeWidgetItem;

namespace nerve::ui {

class Workspace;

// Its data is the key of a series, or an expression.
inline constexpr const char* seriesMime = "application/x-nerve-series";

// `keyOf` gives that key for a cell, or without an item for a column's heading; empty for none.
void offerValues(QTreeWidget& list, Workspace& workspace,
                 std::function<QString(const QTreeWidgetItem*, int column)> keyOf);

} // namespace nerve::ui
