// A table of formulas and their figures: a formula in each column or, for summaries, in each row.
#pragma once

#include "core/base/diagnostic.h"

#include <QTableWidget>

namespace nerve::ui {

class SheetGrid : public QTableWidget {
    Q_OBJECT
public:
    struct Entry {
        Place place; // with only a partId if it is a pasted field, and no formula
        QString formula;
        QString help;
        bool isOverride = false;
        std::vector<Diagnostic> problems;
        QStringList figures;
    };

    // The formulas follow each other in that direction.
    explicit SheetGrid(Qt::Orientation direction);

    // Each entry has a figure for each name, or none.
    void present(std::vector<Entry> entries, const QStringList& names, bool stale);
    // Makes that formula's cell the current one, if it is here. Otherwise none is.
    void showCurrent(const Place& formula);

signals:
    void picked(const nerve::Place& formula);
    // The user wants to edit the current formula, beginning with this text in its place unless that is empty.
    void editWanted(const QString& typed);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool isAcross() const { return m_direction == Qt::Horizontal; }
    QTableWidgetItem& cell(int entry, int line);
    void fill(int index, int figureCount, bool stale);

    Qt::Orientation m_direction;
    std::vector<Entry> m_entries;
};

} // namespace nerve::ui
