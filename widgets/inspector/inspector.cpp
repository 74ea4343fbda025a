#include "widgets/inspector/inspector.h"

#include "widgets/debugger/workspace.h"
#include "widgets/inspector/page.h"
#include "widgets/inspector/row_widget.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTimer>

#include <algorithm>

namespace nerve::ui {

Inspector::Inspector(Workspace& workspace) : m_workspace(workspace), m_column(new QVBoxLayout) {
    nameWidget(*this, "inspector", tr("Inspector"));
    setWindowTitle(tr("Inspector"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(220);
    auto* form = new QWidget;
    form->setLayout(m_column);
    m_column->setContentsMargins(12, 10, 12, 12);
    m_column->setSpacing(7);
    m_column->addStretch();
    setWidget(form);
    connect(&workspace.selection(), &Selection::placeSelected, this, &Inspector::showSelection);
    connect(&workspace.document(), &Document::changed, this, &Inspector::refresh);
    connect(&Theme::instance(), &Theme::changed, this, &Inspector::refresh);
    connect(&workspace.playhead(), &Playhead::stateChanged, this, [this] {
        if (m_scenario != m_workspace.playhead().setup().scenario)
            refresh();
    });
}

void Inspector::focusFirstField() {
    const auto first = std::find_if(m_rows.begin(), m_rows.end(), std::mem_fn(&RowWidget::editor));
    if (first == m_rows.end())
        return;
    (*first)->focusAt(0);
    verticalScrollBar()->setValue(0);
}

void Inspector::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        emit escaped();
    else
        QScrollArea::keyPressEvent(event);
}

void Inspector::showSelection() {
    const Place place = m_workspace.selection().place();
    const std::string subject = describe(Place{place.section, place.item, place.part, place.partId});
    if (std::exchange(m_subject, subject) != subject) {
        for (RowWidget* row : std::exchange(m_rows, {}))
            discard(row);
        verticalScrollBar()->setValue(0);
    }
    m_workspace.document().endMerging();
    refresh();
    for (RowWidget* row : m_rows) {
        if (place.field.empty() || !showsPlace(row->row(), place))
            continue;
        // Once the form is laid out and its tab is in front.
        QTimer::singleShot(0, row, [this, row, column = place.column] {
            row->focusAt(column);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            ensureWidgetVisible(row);
        });
    }
}

void Inspector::refresh() {
    m_scenario = m_workspace.playhead().setup().scenario;
    std::vector<RowWidget*> spare = std::exchange(m_rows, {});
    bool grew = false;
    for (Row& row : rowsFor(m_workspace, m_workspace.selection().place())) {
        const auto kept =
            std::find_if(spare.begin(), spare.end(), [&](const RowWidget* widget) { return widget->canShow(row); });
        RowWidget* widget = nullptr;
        if (kept == spare.end()) {
            widget = new RowWidget(m_workspace, std::move(row));
            connect(widget, &RowWidget::finished, this, [this] { m_workspace.document().endMerging(); });
            grew = true;
        } else {
            widget = *kept;
            spare.erase(kept);
            widget->present(std::move(row));
        }
        if (const int index = static_cast<int>(m_rows.size()); m_column->indexOf(widget) != index) {
            m_column->removeWidget(widget);
            m_column->insertWidget(index, widget);
            widget->show();
        }
        m_rows.push_back(widget);
    }
    for (RowWidget* widget : spare)
        discard(widget);
    if (!grew)
        return;
    QWidget* previous = this;
    for (const RowWidget* row : m_rows)
        if (row->editor())
            setTabOrder(std::exchange(previous, row->editor()), row->editor());
}

// The row may be in the middle of handling the click that replaced it, so it is deleted later.
void Inspector::discard(RowWidget* row) {
    if (row->isAncestorOf(window()->focusWidget()))
        setFocus();
    m_column->removeWidget(row);
    row->hide();
    row->deleteLater();
}

} // namespace nerve::ui
