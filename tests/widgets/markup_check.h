// Finds the places where a window would take a user's text for markup.
#pragma once

#include "tests/support/awkward_text.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QHelpEvent>
#include <QLabel>
#include <QTabBar>
#include <QTextDocument>
#include <QToolTip>

namespace nerve::test {

class MarkupCheck {
public:
    // Every label, tooltip and list in the program, shown or not.
    void readAll() {
        for (const QWidget* widget : QApplication::allWidgets())
            visit(*widget);
    }

    // For the tooltips that are made on demand.
    void hoverAt(QWidget& widget, QPoint at) {
        m_widget = &widget;
        QHelpEvent event(QEvent::ToolTip, at, widget.mapToGlobal(at));
        QApplication::sendEvent(&widget, &event);
        judge(QToolTip::text());
    }

    void hoverOver(QWidget& area) {
        for (int y = 10; y < area.height(); y += 45)
            for (int x = 10; x < area.width(); x += 70)
                if (QWidget* widget = area.childAt(x, y); widget && widget->toolTip().isEmpty())
                    hoverAt(*widget, widget->mapFrom(&area, QPoint(x, y)));
    }

    QSet<QString> faults;
    int sightings = 0; // of the tag, as text

private:
    void visit(const QWidget& widget) {
        m_widget = &widget;
        judge(widget.toolTip());
        for (const QAction* action : widget.actions())
            // An action without a tooltip answers with its caption, which only a tool button shows as one.
            if (action->toolTip() != action->iconText())
                judge(action->toolTip());
        if (const auto* label = qobject_cast<const QLabel*>(&widget))
            judge(label->text(), label->textFormat());
        if (const auto* tabs = qobject_cast<const QTabBar*>(&widget))
            for (int i = 0; i < tabs->count(); ++i)
                judge(tabs->tabToolTip(i));
        if (const auto* view = qobject_cast<const QAbstractItemView*>(&widget); view && view->model())
            visit(*view->model(), {});
        if (const auto* combo = qobject_cast<const QComboBox*>(&widget))
            visit(*combo->model(), {});
    }

    void visit(const QAbstractItemModel& model, const QModelIndex& parent) {
        for (int column = 0; column < model.columnCount(parent); ++column) {
            judge(model.headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString());
            for (int row = 0; row < model.rowCount(parent); ++row) {
                const QModelIndex cell = model.index(row, column, parent);
                judge(cell.data(Qt::ToolTipRole).toString());
                if (model.hasChildren(cell))
                    visit(model, cell);
            }
        }
    }

    void judge(const QString& text, Qt::TextFormat format = Qt::AutoText) {
        const bool isMarkup = format == Qt::AutoText ? Qt::mightBeRichText(text) : format != Qt::PlainText;
        const bool hasTag = text.contains(usersTag);
        if (isMarkup && hasTag)
            faults << QString("%1 '%2': %3").arg(m_widget->metaObject()->className(), m_widget->objectName(), text);
        else if (hasTag || text.contains(QString(usersTag).toHtmlEscaped()))
            ++sightings;
    }

    const QWidget* m_widget = nullptr;
};

} // namespace nerve::test
