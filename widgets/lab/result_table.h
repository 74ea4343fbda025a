// A table of a study's figures, whose cells lead to the runs behind them.
#pragma once

#include "core/batch/statistics.h"
#include "widgets/theme/theme.h"

#include <QTreeWidget>

#include <functional>

namespace nerve::ui {

// A mean and its interval, on a scale whose zero is marked if it lies inside.
struct IntervalBar {
    batch::Estimate estimate;
    double least = 0;
    double most = 1;
};

struct ResultCell {
    QString text;
    std::function<void()> open; // makes it a link
    QString help;
    QColor Colours::*colour = nullptr;
    std::optional<IntervalBar> bar;
    QString icon;
};

using ResultRow = std::vector<ResultCell>;

// "72.5%", or a dash if no run had a value.
QString meanOf(const batch::Estimate& estimate, batch::Unit unit, bool isDifference = false);
// "66.0% to 78.2%"
QString intervalOf(const batch::Estimate& estimate, batch::Unit unit, bool isDifference = false);

// A click or Enter opens the cell's link; on any other cell, the row action, or else the row's first link.
class ResultTable : public QTreeWidget {
    Q_OBJECT
public:
    ResultTable(const QString& name, const QString& title);

    // The column `wide` takes the room that is left.
    void setColumns(const QStringList& titles, int wide);
    // In place, so that the table keeps its scroll position and its current cell while results arrive.
    void setRows(std::vector<ResultRow> rows);
    const ResultCell* cellAt(const QModelIndex& index) const;
    // What a cell without a link does, given its row.
    void setRowAction(std::function<void(int)> action) { m_rowAction = std::move(action); }
    // A row is then as tall as its texts need. It is slow for thousands of rows.
    void wrapTexts();
    // Makes it as tall as its header and so many rows.
    void fixHeight(int rows);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    std::function<void()> actionAt(const QModelIndex& index) const;

    std::vector<ResultRow> m_rows;
    std::function<void(int)> m_rowAction;
};

} // namespace nerve::ui
