#include "widgets/why/reason_tree.h"

#include "widgets/graph/card_painter.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTextLayout>

namespace nerve::ui {
namespace {

enum Role { sectionRole = ReasonTree::detailRole + 1, reasonRole, wayRole, resultRole };

constexpr int indent = 11;
constexpr int markWidth = 17;

// Lays the text out, paints it if there is a painter, and gives its height.
int flow(const QString& text, const QFont& font, QPoint at, int width, QPainter* painter) {
    if (text.isEmpty())
        return 0;
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(text, font);
    layout.setTextOption(option);
    double height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(std::max(width, 60));
        line.setPosition({0, height});
        height += line.height();
    }
    layout.endLayout();
    if (painter)
        layout.draw(painter, at);
    return static_cast<int>(std::ceil(height));
}

class ReasonDelegate : public QStyledItemDelegate {
public:
    explicit ReasonDelegate(QTreeWidget& tree) : QStyledItemDelegate(&tree), m_tree(tree) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        const int width = widthOf(index);
        return {width, layOut(index, {0, 0, width, 0}, nullptr)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver))
            painter->fillRect(option.rect,
                              option.state & QStyle::State_Selected ? colours().selection : colours().card);
        painter->save();
        layOut(index, {option.rect.topLeft(), QSize(widthOf(index), 0)}, painter);
        painter->restore();
    }

private:
    // Room is kept for a scroll bar, so that its coming changes no height. Deep lines scroll sideways.
    int widthOf(const QModelIndex& index) const {
        int depth = 1;
        for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
            ++depth;
        return std::max(m_tree.width() - 12 - depth * indent, 130);
    }

    static int layOut(const QModelIndex& index, QRect box, QPainter* painter) {
        const QVariant result = index.data(resultRole);
        const bool isHeading = !index.data(reasonRole).isValid();
        const bool isStressed = isHeading || !index.parent().isValid();
        box.adjust(2, isHeading ? 7 : 3, -2, 0);
        if (result.isValid()) {
            const auto shown = static_cast<debug::NodeResult>(result.toInt());
            if (painter)
                paintIcon(*painter, resultIcon(shown), QRectF(box.left(), box.top() + 2, 12, 12), resultColour(shown));
            box.adjust(markWidth, 0, 0, 0);
        }
        if (painter)
            painter->setPen(isHeading ? colours().accent : colours().text);
        int height = flow(index.data().toString(), textFont(12, isStressed ? QFont::DemiBold : QFont::Normal),
                          box.topLeft(), box.width(), painter);
        if (painter)
            painter->setPen(colours().muted);
        height += flow(index.data(ReasonTree::detailRole).toString(), textFont(11), box.topLeft() + QPoint(0, height),
                       box.width(), painter);
        return height + (isHeading ? 10 : 6);
    }

    QTreeWidget& m_tree;
};

} // namespace

ReasonTree::ReasonTree() {
    nameWidget(*this, "reasons", tr("Reasons"));
    setHeaderHidden(true);
    setIndentation(indent);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollMode(ScrollPerPixel);
    setItemDelegate(new ReasonDelegate(*this));
    setMouseTracking(true);
    setAutoScroll(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        m_opened << item->data(0, wayRole).toString();
        fill(item);
    });
    connect(this, &QTreeWidget::itemCollapsed, this,
            [this](const QTreeWidgetItem* item) { m_opened.remove(item->data(0, wayRole).toString()); });
    // A double click would open it and close it again.
    setExpandsOnDoubleClick(false);
    connect(this, &QTreeWidget::itemClicked, this,
            [](QTreeWidgetItem* item) { item->setExpanded(!item->isExpanded()); });
}

void ReasonTree::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    scheduleDelayedItemsLayout();
}

const debug::Reason* ReasonTree::reasonOf(const QTreeWidgetItem* item) const {
    const QVariant reason = item ? item->data(0, reasonRole) : QVariant();
    return reason.isValid() ? &m_sections[item->data(0, sectionRole).toInt()].explanation->reasons[reason.toInt()]
                            : nullptr;
}

void ReasonTree::present(std::vector<Section> sections) {
    const int scrolled = verticalScrollBar()->value();
    clear();
    m_sections = std::move(sections);
    for (int i = 0; i < std::ssize(m_sections); ++i) {
        if (!m_sections[i].heading.isEmpty())
            (new QTreeWidgetItem(this, {m_sections[i].heading}))->setFlags(Qt::ItemIsEnabled);
        for (const int reason : m_sections[i].reasons)
            addReason(*invisibleRootItem(), i, reason, m_sections[i].heading.section(':', 0, 0));
    }
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void ReasonTree::addReason(QTreeWidgetItem& parent, int section, int index, const QString& above) {
    static const QRegularExpression values(R"(( = |: ).*|-?[\d.]+\b| is (true|false)$)");
    const debug::Reason& reason = m_sections[section].explanation->reasons[index];
    auto* item = new QTreeWidgetItem(&parent, {toQt(reason.title)});
    const QString way = above + '\n' + toQt(reason.node) + toQt(reason.title).remove(values);
    item->setData(0, detailRole, toQt(reason.detail));
    item->setData(0, Qt::AccessibleDescriptionRole, toQt(reason.detail));
    item->setData(0, sectionRole, section);
    item->setData(0, reasonRole, index);
    item->setData(0, wayRole, way);
    if (reason.result)
        item->setData(0, resultRole, static_cast<int>(*reason.result));
    if (reason.parts.empty())
        return;
    item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    if (m_opened.contains(way)) {
        fill(item);
        item->setExpanded(true);
    }
}

void ReasonTree::fill(QTreeWidgetItem* item) {
    if (const debug::Reason* reason = item->childCount() == 0 ? reasonOf(item) : nullptr)
        for (const int part : reason->parts)
            addReason(*item, item->data(0, sectionRole).toInt(), part, item->data(0, wayRole).toString());
}

} // namespace nerve::ui
