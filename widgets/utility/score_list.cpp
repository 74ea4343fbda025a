#include "widgets/utility/score_list.h"

#include "core/preview/reasoner_bench.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace nerve::ui {
namespace {

enum Column { nameColumn, utilityColumn, breakdownColumn };
constexpr int nodeRole = Qt::UserRole;
constexpr int shareRole = Qt::UserRole + 1; // of the longest bar

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.parent().isValid())
            return;
        QRectF bar(option.rect.left() + 2, option.rect.center().y() - 3, option.rect.width() - 52, 8);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(colours().line);
        painter->drawRoundedRect(bar, 3, 3);
        bar.setWidth(bar.width() * index.data(shareRole).toDouble());
        painter->setBrush(entityColour(index.row()));
        painter->drawRoundedRect(bar, 3, 3);
        painter->restore();
    }
};

// As on the canvas: + a base, × a multiplier, p a priority.
QString partsOf(const debug::Appraisal& appraisal) {
    QStringList parts;
    if (appraisal.base)
        parts << (*appraisal.base < 0 ? "" : "+") + shortNumber(*appraisal.base);
    if (appraisal.multiplier)
        parts << "×" + shortNumber(*appraisal.multiplier);
    if (appraisal.priority)
        parts << "p" + shortNumber(*appraisal.priority);
    return parts.isEmpty() ? ScoreList::tr("absent") : parts.join(' ');
}

// Items stay in place, and so open or closed, while a slider moves.
void resizeItems(QTreeWidgetItem& parent, std::size_t count) {
    while (parent.childCount() > static_cast<int>(count))
        delete parent.child(parent.childCount() - 1);
    while (parent.childCount() < static_cast<int>(count))
        (new QTreeWidgetItem(&parent))->setTextAlignment(utilityColumn, Qt::AlignRight | Qt::AlignVCenter);
}

void fillItem(QTreeWidgetItem& item, const Node& node, const QString& figure, const QString& words, bool vetoes) {
    item.setText(nameColumn, nodeTitle(node));
    item.setToolTip(nameColumn, plainToolTip(nodeTitle(node)));
    item.setData(nameColumn, nodeRole, toQt(node.id));
    item.setText(utilityColumn, figure);
    item.setForeground(utilityColumn, vetoes ? colours().failure : colours().text);
    item.setText(breakdownColumn, words);
    item.setToolTip(breakdownColumn, plainToolTip(words));
    item.setForeground(breakdownColumn, vetoes ? colours().failure : colours().muted);
}

} // namespace

ScoreList::ScoreList() {
    nameWidget(*this, "previewScores", tr("Scores"));
    setColumnCount(3);
    setHeaderHidden(true);
    setFont(textFont(12));
    setIndentation(14);
    setMinimumHeight(24);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setItemDelegateForColumn(utilityColumn, new BarDelegate(this));
    header()->resizeSection(nameColumn, 132);
    header()->resizeSection(utilityColumn, 104);
    const auto pick = [this](const QTreeWidgetItem* item) {
        emit picked(item->data(nameColumn, nodeRole).toString().toStdString());
    };
    connect(this, &QTreeWidget::itemClicked, this, pick);
    connect(this, &QTreeWidget::itemActivated, this, pick);
}

void ScoreList::present(const preview::ReasonerModel& model, const std::vector<debug::Score>& scores) {
    double longest = 1;
    for (const debug::Score& score : scores)
        longest = std::max(longest, score.utility);
    resizeItems(*invisibleRootItem(), scores.size());
    for (int i = 0; i < std::ssize(scores); ++i) {
        const debug::Score& score = scores[i];
        const std::vector<Node>& considerations = model.choices()[i].considerations;
        QTreeWidgetItem& item = *topLevelItem(i);
        resizeItems(item, considerations.size());
        QStringList parts;
        for (int k = 0; k < std::ssize(considerations); ++k) {
            const bool wasAsked = k < std::ssize(score.appraisals);
            const bool vetoes = score.vetoed && k + 1 == std::ssize(score.appraisals);
            const QString figure = wasAsked ? partsOf(score.appraisals[k]) : QString();
            fillItem(*item.child(k), considerations[k], figure,
                     vetoes     ? tr("veto")
                     : wasAsked ? QString()
                                : tr("not asked, after the veto"),
                     vetoes);
            if (vetoes)
                parts = QStringList{tr("by %1").arg(nodeTitle(considerations[k]))};
            else if (wasAsked)
                parts << figure;
        }
        fillItem(item, model.choices()[i].node, score.vetoed ? tr("veto") : shortNumber(score.utility),
                 parts.join("  "), score.vetoed);
        item.setData(utilityColumn, shareRole, std::max(0.0, score.utility) / longest);
        item.setIcon(nameColumn, score.chosen ? icon("success", &Colours::success) : entityIcon(i));
        for (const int column : {nameColumn, utilityColumn})
            item.setFont(column, textFont(12, score.chosen ? QFont::DemiBold : QFont::Normal));
    }
}

QString ScoreList::verdict(const preview::ReasonerModel& model, const std::vector<debug::Score>& scores) {
    QStringList winners;
    const debug::Score* winner = nullptr;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        if (scores[i].chosen) {
            winners << nodeTitle(model.choices()[i].node);
            winner = &scores[i];
        }
    }
    const int second = preview::runnerUp(scores);
    if (!winner)
        return second < 0 ? tr("No choice is left, so the reasoner fails.") : tr("No choice fits the budget.");
    if (model.selection() == "allocation")
        return tr("The budget goes to %1.").arg(winners.join(" + "));
    if (second < 0)
        return tr("%1 wins: no other choice is left.").arg(winners[0]);
    const QString rival = nodeTitle(model.choices()[second].node);
    const double margin = winner->utility - scores[second].utility;
    if (winner->priority > scores[second].priority)
        return tr("%1 wins over %2 by priority.").arg(winners[0], rival);
    if (model.selection() == "weighted")
        return tr("%1 is the likeliest draw, %2 ahead of %3.").arg(winners[0], QString::number(margin, 'g', 3), rival);
    if (model.selection() == "first" || margin == 0)
        return tr("%1 wins, as it comes before %2.").arg(winners[0], rival);
    return tr("%1 wins by %2 over %3.").arg(winners[0], QString::number(margin, 'g', 3), rival);
}

} // namespace nerve::ui
