#include "widgets/search/result_list.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace nerve::ui {
namespace {

enum Column { textColumn, whereColumn, remarkColumn };

class MarkingDelegate : public QStyledItemDelegate {
public:
    MarkingDelegate(const std::vector<SearchResult>& results, QObject* parent)
        : QStyledItemDelegate(parent), m_results(results) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& given, const QModelIndex& index) const override {
        QStyleOptionViewItem option = given;
        initStyleOption(&option, index);
        option.text.clear();
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
        const SearchResult& result = m_results[index.row()];
        QRect rest = option.rect.adjusted(7, 0, -7, 0);
        painter->save();
        const auto draw = [&](QString part, Qt::TextElideMode mode, int room, bool isMarked) {
            part = option.fontMetrics.elidedText(part.replace('\n', ' '), mode, room);
            const int width = option.fontMetrics.horizontalAdvance(part);
            if (isMarked)
                painter->fillRect(QRect(rest.left(), rest.top() + 3, width, rest.height() - 6),
                                  withAlpha(colours().running, 80));
            painter->drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine, part);
            rest.setLeft(rest.left() + width);
        };
        painter->setFont(option.font);
        painter->setPen(colours().text);
        // What comes before the mark gives way, so that the mark is always in view.
        const int tail = option.fontMetrics.horizontalAdvance(result.text.mid(result.begin, 200)) + 2;
        draw(result.text.left(result.begin), Qt::ElideLeft, std::max(rest.width() / 3, rest.width() - tail), false);
        draw(result.text.mid(result.begin, result.length), Qt::ElideRight, rest.width(), true);
        draw(result.text.mid(result.begin + result.length), Qt::ElideRight, rest.width(), false);
        painter->restore();
    }

private:
    const std::vector<SearchResult>& m_results;
};

// A node goes by its title, as on the canvas.
QString whereIs(const Project& project, const Place& place) {
    const Graph* graph = place.section == "graph" ? findNamed(project.graphs, place.item) : nullptr;
    const Node* node = graph && place.part == "node" ? graph->find(place.partId) : nullptr;
    QStringList steps{toQt(place.section + ' ' + place.item)};
    if (node)
        steps = {toQt(place.item), nodeTitle(*node)};
    else if (place.part == "remark")
        steps = {toQt(place.item), ResultList::tr("comment")};
    else if (!place.part.empty())
        steps << toQt(place.part + ' ' + place.partId);
    if (!place.field.empty())
        steps << toQt(place.field);
    return steps.join(" › ");
}

} // namespace

ResultList::ResultList(Workspace& workspace) : m_workspace(workspace) {
    nameWidget(*this, "searchResults", tr("Results"));
    setColumnCount(3);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideMiddle);
    setItemDelegateForColumn(textColumn, new MarkingDelegate(m_results, this));
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(0);
    header()->setSectionResizeMode(textColumn, QHeaderView::Stretch);
    connect(this, &QTreeWidget::itemClicked, this, &ResultList::goToCurrent);
}

void ResultList::showResults(std::vector<SearchResult> results) {
    const std::optional<Place> current =
        currentItem() ? std::optional(m_results[currentIndex().row()].place) : std::nullopt;
    setCurrentItem(nullptr);
    results.resize(std::min<std::size_t>(results.size(), mostRows));
    QList<QStringList> rows;
    for (const SearchResult& result : results)
        rows << QStringList{result.text, whereIs(m_workspace.project(), result.place), result.remark};
    m_results = std::move(results);
    fillList(*this, rows);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = topLevelItem(row);
        for (const Column column : {textColumn, whereColumn})
            item->setToolTip(column, plainToolTip(item->text(column)));
        for (const Column column : {whereColumn, remarkColumn})
            item->setForeground(column, colours().muted);
        if (m_results[row].place == current)
            setCurrentItem(item);
    }
    // Once, as a column that sizes itself measures every row at each change.
    resizeColumnToContents(remarkColumn);
    viewport()->update();
}

void ResultList::step(int by) {
    const int count = topLevelItemCount();
    if (count == 0)
        return;
    const int from = currentItem() ? currentIndex().row() : by > 0 ? -1 : 0;
    setCurrentItem(topLevelItem((from + by + count) % count));
    revealCurrent();
}

void ResultList::revealCurrent() {
    const Place& place = m_results[currentIndex().row()].place;
    m_workspace.selection().select({place.section, place.item, place.part, place.partId});
}

void ResultList::goToCurrent() {
    if (!currentItem())
        setCurrentItem(topLevelItem(0));
    if (currentItem())
        m_workspace.selection().select(m_results[currentIndex().row()].place);
}

void ResultList::keyPressEvent(QKeyEvent* event) {
    const QTreeWidgetItem* before = currentItem();
    QTreeWidget::keyPressEvent(event);
    if (currentItem() && currentItem() != before)
        revealCurrent();
}

void ResultList::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    header()->resizeSection(whereColumn, viewport()->width() * 2 / 5);
}

} // namespace nerve::ui
