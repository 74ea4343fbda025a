#include "widgets/sheet/sheet_grid.h"

#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QHeaderView>
#include <QKeyEvent>

#include <algorithm>

namespace nerve::ui {

SheetGrid::SheetGrid(Qt::Orientation direction) : m_direction(direction) {
    setFont(textFont(12));
    setEditTriggers(NoEditTriggers);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setMinimumHeight(48);
    setIconSize({12, 12});
    verticalHeader()->setMinimumSectionSize(18);
    verticalHeader()->setDefaultSectionSize(22);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMaximumWidth(150);
    verticalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeader()->setVisible(isAcross());
    horizontalHeader()->setStretchLastSection(!isAcross());
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()})
        header->setHighlightSections(false);
    connect(isAcross() ? horizontalHeader() : verticalHeader(), &QHeaderView::sectionPressed, this,
            [this](int index) { setCurrentItem(&cell(index, 0)); });
    connect(this, &QTableWidget::itemSelectionChanged, this, [this] {
        if (const QModelIndexList chosen = selectedIndexes(); !chosen.isEmpty())
            emit picked(Place(m_entries[isAcross() ? chosen[0].column() : chosen[0].row()].place));
    });
    connect(this, &QTableWidget::cellDoubleClicked, this, [this] { emit editWanted({}); });
}

QTableWidgetItem& SheetGrid::cell(int entry, int line) {
    const int row = isAcross() ? line : entry;
    const int column = isAcross() ? entry : line;
    if (!item(row, column))
        setItem(row, column, new QTableWidgetItem);
    return *item(row, column);
}

void SheetGrid::present(std::vector<Entry> entries, const QStringList& names, bool stale) {
    const QSignalBlocker quiet(this);
    m_entries = std::move(entries);
    const int count = static_cast<int>(m_entries.size());
    const int figureCount = static_cast<int>(names.size());
    setColumnCount(isAcross() ? count : figureCount + 1);
    setRowCount(isAcross() ? figureCount + 1 : count);
    QStringList headings;
    for (const Entry& entry : m_entries)
        headings << toQt(entry.place.partId);
    setVerticalHeaderLabels(isAcross() ? QStringList{"="} + names : headings);
    if (isAcross())
        setHorizontalHeaderLabels(headings);
    const QString style = QString("QTableView { gridline-color: %1; } QHeaderView::section:vertical { padding: 0 8px; }"
                                  "QTableCornerButton::section { background: transparent; border: none; }")
                              .arg(colours().line.name());
    if (style != styleSheet())
        setStyleSheet(style);
    int widest = 0;
    for (int i = 0; i < count; ++i) {
        fill(i, figureCount, stale);
        int width =
            isAcross() ? fontMetrics().horizontalAdvance(headings[i]) + (m_entries[i].problems.empty() ? 0 : 22) : 0;
        for (const QString& figure : m_entries[i].figures.mid(0, 50))
            width = std::max(width, fontMetrics().horizontalAdvance(figure));
        width = std::clamp(width + 18, isAcross() && count < 6 ? 120 : 68, 220);
        widest = std::max(widest, width);
        setColumnWidth(isAcross() ? i : 0, isAcross() ? width : widest);
    }
}

void SheetGrid::fill(int index, int figureCount, bool stale) {
    const Entry& entry = m_entries[index];
    const bool hasError = std::any_of(entry.problems.begin(), entry.problems.end(),
                                      [](const Diagnostic& problem) { return problem.severity == Severity::error; });
    const bool isPasted = entry.place.part.empty();
    QStringList help{toQt(entry.place.partId) + " = " + entry.formula};
    if (!entry.help.isEmpty())
        help << entry.help;
    for (const Diagnostic& problem : entry.problems)
        help << toQt(problem.message);
    QTableWidgetItem& heading = *(isAcross() ? horizontalHeaderItem(index) : verticalHeaderItem(index));
    heading.setToolTip(plainToolTip(help.join('\n')));
    heading.setIcon(entry.problems.empty() ? QIcon()
                    : hasError             ? icon("error", &Colours::failure)
                                           : icon("warning", &Colours::running));

    QTableWidgetItem& formula = cell(index, isAcross() ? 0 : figureCount);
    formula.setText(entry.formula);
    formula.setFont(codeFont(11));
    formula.setToolTip(heading.toolTip());
    formula.setForeground(hasError ? colours().failure : entry.isOverride ? colours().accent : colours().muted);
    formula.setBackground(colours().canvas);
    for (int line = 0; line < figureCount; ++line) {
        QTableWidgetItem& figure = cell(index, isAcross() ? line + 1 : line);
        figure.setText(hasError ? tr("error") : entry.figures.value(line));
        figure.setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        figure.setForeground(hasError ? colours().failure : stale ? colours().wire : colours().text);
        figure.setBackground(isPasted || entry.place.part == "input" ? withAlpha(colours().accent, 22) : QBrush());
    }
    for (int line = 0; line <= figureCount; ++line)
        cell(index, line).setFlags(isPasted ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable);
}

void SheetGrid::showCurrent(const Place& formula) {
    const QSignalBlocker quiet(this);
    const auto found =
        std::find_if(m_entries.begin(), m_entries.end(), [&](const Entry& entry) { return entry.place == formula; });
    if (found == m_entries.end())
        return clearSelection();
    QTableWidgetItem& wanted =
        cell(static_cast<int>(found - m_entries.begin()), std::max(0, isAcross() ? currentRow() : currentColumn()));
    // Setting it again would scroll back to it at every tick.
    if (!wanted.isSelected() || currentItem() != &wanted)
        setCurrentItem(&wanted, QItemSelectionModel::ClearAndSelect);
}

void SheetGrid::keyPressEvent(QKeyEvent* event) {
    const QString typed = event->text();
    const bool edits = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!edits &&
        (typed.isEmpty() || !typed[0].isPrint() || typed[0].isSpace() || event->modifiers() == Qt::ControlModifier))
        return QTableWidget::keyPressEvent(event);
    // The focus may have come here from the other table.
    if (currentItem())
        currentItem()->setSelected(true);
    emit editWanted(edits ? QString() : typed);
}

} // namespace nerve::ui
