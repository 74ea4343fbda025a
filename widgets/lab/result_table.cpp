#include "widgets/lab/result_table.h"

#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include <cmath>

namespace nerve::ui {
namespace {

constexpr int rowPixels = 24;

void paintBar(QPainter& painter, const QRectF& box, const IntervalBar& bar, const QColor& colour) {
    if (bar.estimate.count == 0 || box.width() <= 0)
        return;
    const auto x = [&](double value) {
        const double share = bar.most > bar.least ? (value - bar.least) / (bar.most - bar.least) : 0.5;
        return box.left() + std::clamp(share, 0.0, 1.0) * box.width();
    };
    const double y = box.center().y();
    painter.save();
    painter.fillRect(QRectF(box.left(), y - 0.5, box.width(), 1), colours().line);
    if (bar.least < 0 && bar.most > 0)
        painter.fillRect(QRectF(x(0) - 0.5, box.top(), 1, box.height()), colours().wire);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colour, 110));
    painter.drawRoundedRect(QRectF(QPointF(x(bar.estimate.low), y - 3), QPointF(x(bar.estimate.high), y + 3)), 2, 2);
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(x(bar.estimate.mean), y), 4, 4);
    painter.restore();
}

class CellPainter : public QStyledItemDelegate {
public:
    explicit CellPainter(ResultTable& table) : QStyledItemDelegate(&table), m_table(table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (const ResultCell* cell = m_table.cellAt(index); cell && cell->bar)
            paintBar(*painter, option.rect.adjusted(10, 0, -14, 0), *cell->bar,
                     colours().*(cell->colour ? cell->colour : &Colours::accent));
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QString text = index.data().toString();
        const int icon = index.data(Qt::DecorationRole).isValid() ? 24 : 0;
        const int width =
            std::min(option.fontMetrics.horizontalAdvance(text) + icon + 28, m_table.wordWrap() ? 260 : 400);
        if (!m_table.wordWrap())
            return {width, rowPixels};
        const QRect room(0, 0, m_table.columnWidth(index.column()) - icon - 16, 0);
        return {width, std::max(rowPixels, option.fontMetrics.boundingRect(room, Qt::TextWordWrap, text).height() + 8)};
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (const ResultCell* cell = m_table.cellAt(index); cell && (cell->colour || cell->open))
            option->palette.setColor(QPalette::Text, colours().*(cell->colour ? cell->colour : &Colours::accent));
    }

private:
    const ResultTable& m_table;
};

} // namespace

QString meanOf(const batch::Estimate& estimate, batch::Unit unit, bool isDifference) {
    return estimate.count == 0 ? "–" : toQt(batch::describe(estimate.mean, unit, isDifference));
}

QString intervalOf(const batch::Estimate& estimate, batch::Unit unit, bool isDifference) {
    if (estimate.count == 0)
        return ResultTable::tr("no run has a value");
    if (!std::isfinite(estimate.low) || !std::isfinite(estimate.high))
        return ResultTable::tr("too few runs");
    return ResultTable::tr("%1 to %2")
        .arg(toQt(batch::describe(estimate.low, unit, isDifference)),
             toQt(batch::describe(estimate.high, unit, isDifference)));
}

ResultTable::ResultTable(const QString& name, const QString& title) {
    nameWidget(*this, name, title);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionBehavior(SelectItems);
    setHorizontalScrollMode(ScrollPerPixel);
    setMouseTracking(true);
    setItemDelegate(new CellPainter(*this));
    header()->setSectionsMovable(false);
    header()->setStretchLastSection(false);
    header()->setResizeContentsPrecision(50);
    connect(this, &QTreeWidget::clicked, this, [this](const QModelIndex& index) {
        if (const std::function<void()> action = actionAt(index))
            action();
    });
}

void ResultTable::setColumns(const QStringList& titles, int wide) {
    setColumnCount(static_cast<int>(titles.size()));
    setHeaderLabels(titles);
    for (int column = 0; column < columnCount(); ++column)
        header()->setSectionResizeMode(column, column == wide ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
}

void ResultTable::setRows(std::vector<ResultRow> rows) {
    m_rows = std::move(rows);
    while (topLevelItemCount() > std::ssize(m_rows))
        delete topLevelItem(topLevelItemCount() - 1);
    while (topLevelItemCount() < std::ssize(m_rows))
        new QTreeWidgetItem(this);
    {
        // One signal for each cell would size the columns again each time.

        const QSignalBlocker quiet(model());
        for (int row = 0; row < topLevelItemCount(); ++row) {
            m_rows[row].resize(columnCount());
            QTreeWidgetItem& item = *topLevelItem(row);
            for (int column = 0; const ResultCell& cell : m_rows[row]) {
                item.setText(column, cell.text);
                item.setToolTip(column, plainToolTip(cell.help));
                item.setData(column++, Qt::DecorationRole,
                             cell.icon.isEmpty() ? QVariant()
                                                 : icon(cell.icon, cell.colour ? cell.colour : &Colours::text));
            }
        }
    }
    if (!m_rows.empty())
        emit model()->dataChanged(model()->index(0, 0), model()->index(topLevelItemCount() - 1, columnCount() - 1));
    QMetaObject::invokeMethod(header(), "resizeSections");
}

const ResultCell* ResultTable::cellAt(const QModelIndex& index) const {
    const bool isThere =
        index.isValid() && index.row() < std::ssize(m_rows) && index.column() < std::ssize(m_rows[index.row()]);
    return isThere ? &m_rows[index.row()][index.column()] : nullptr;
}

void ResultTable::wrapTexts() {
    setWordWrap(true);
    setUniformRowHeights(false);
    setVerticalScrollMode(ScrollPerPixel);
    connect(header(), &QHeaderView::sectionResized, this, [this] { scheduleDelayedItemsLayout(); });
}

void ResultTable::fixHeight(int rows) {
    setFixedHeight(rows * rowPixels + 40);
}

std::function<void()> ResultTable::actionAt(const QModelIndex& index) const {
    const ResultCell* cell = cellAt(index);
    if (!cell || cell->open)
        return cell ? cell->open : nullptr;
    if (m_rowAction)
        return [this, row = index.row()] { m_rowAction(row); };
    for (const ResultCell& other : m_rows[index.row()])
        if (other.open)
            return other.open;
    return nullptr;
}

void ResultTable::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
                         !event->modifiers().testFlag(Qt::ControlModifier);
    if (const std::function<void()> action = isEnter ? actionAt(currentIndex()) : nullptr)
        action();
    else
        QTreeWidget::keyPressEvent(event);
}

void ResultTable::mouseMoveEvent(QMouseEvent* event) {
    QTreeWidget::mouseMoveEvent(event);
    viewport()->setCursor(actionAt(indexAt(event->position().toPoint())) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

} // namespace nerve::ui
