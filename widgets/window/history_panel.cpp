#include "widgets/window/history_panel.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QStyledItemDelegate>
#include <QUndoStack>
#include <QUndoView>

namespace nerve::ui {
namespace {

// Fades the steps that are undone, and marks the one that is saved.
class StepDelegate : public QStyledItemDelegate {
public:
    StepDelegate(const QUndoStack& stack, QObject* parent) : QStyledItemDelegate(parent), m_stack(stack) {}

    // A command's text is written for the Undo entry of a menu.
    QString displayText(const QVariant& value, const QLocale&) const override {
        const QString text = value.toString().replace("&&", "&");
        return text.left(1).toUpper() + text.mid(1);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.row() > 0 && index.row() == m_stack.cleanIndex())
            option->text = HistoryPanel::tr("%1 · saved").arg(option->text);
        if (index.row() > m_stack.index()) {
            option->font.setItalic(true);
            option->palette.setColor(QPalette::Text, colours().muted);
        }
    }

private:
    const QUndoStack& m_stack;
};

} // namespace

HistoryPanel::HistoryPanel(QUndoStack& stack) : HintedPanel("history", tr("History")) {
    auto* list = new QUndoView(&stack);
    nameWidget(*list, "historyList", tr("Undo history"));
    list->setEmptyLabel(tr("As opened"));
    list->setItemDelegate(new StepDelegate(stack, list));
    list->setUniformItemSizes(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setTextElideMode(Qt::ElideMiddle);
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins({});
    column->addWidget(list);
    const auto refresh = [this, &stack] {
        setHint(stack.count() > 0 ? QString() : tr("Your edits will be listed here. Click one to go back to it."));
    };
    connect(&stack, &QUndoStack::indexChanged, this, refresh);
    connect(&stack, &QUndoStack::cleanChanged, list->viewport(), qOverload<>(&QWidget::update));
    refresh();
}

} // namespace nerve::ui
