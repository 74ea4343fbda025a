#include "widgets/inspector/inspector.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/scenario_edits.h"
#include "widgets/inspector/page.h"
#include "widgets/inspector/row_widget.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QPointer>
#include <QScrollBar>
#include <QTimer>

#include <algorithm>

namespace nerve::ui {
namespace {

std::string subjectOf(const Place& selected) {
    const Place place = inspectedPlace(selected);
    return describe(Place{place.section, place.item, place.part, place.partId});
}

// A scenario's parts have pages of their own. Those of anything else are on its page.
bool isOwnPage(const Place& place) {
    return place.section == "scenario" && !place.part.empty();
}

std::vector<std::string> siblingsOf(const Project& project, const Place& place) {
    return isOwnPage(place) ? namesOfParts(project, place) : namesIn(project, place.section);
}

// Once the form is laid out, as many of them come into view as fit, and the first gets the focus.
void goToFields(QScrollArea& form, const QList<QPointer<RowWidget>>& fields) {
    QTimer::singleShot(0, &form, [&form, first = fields.front(), last = fields.back()] {
        if (!first || !last || !first->isVisible())
            return;
        first->focusAt(0);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        form.ensureWidgetVisible(last);
        form.ensureWidgetVisible(first);
    });
}

} // namespace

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
    connect(&workspace.document(), &Document::changed, this, &Inspector::followChange);
    connect(&Theme::instance(), &Theme::changed, this, [this] {
        restyle();
        refresh();
    });
    restyle();
    connect(&workspace.playhead(), &Playhead::stateChanged, this, [this] {
        if (m_scenario != m_workspace.playhead().setup().scenario)
            refresh();
    });
}

void Inspector::focusFirstField() {
    const auto first = std::find_if(m_rows.begin(), m_rows.end(), [](const RowWidget* row) {
        return row->editor() && row->row().kind != Row::Kind::link;
    });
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

void Inspector::showEvent(QShowEvent* event) {
    if (m_isStale)
        refresh();
    QScrollArea::showEvent(event);
}

void Inspector::restyle() {
    setStyleSheet(QString("QToolButton[tone=tool] { background: transparent; border-color: transparent; padding: 1px; }"
                          "QToolButton[tone=tool]:hover { background: %1; }"
                          "QToolButton[tone=tool]:focus { border-color: %2; }")
                      .arg(colours().selection.name(), colours().accent.name()));
}

void Inspector::followChange(const Change& change) {
    if (change.kind == Change::Kind::project)
        m_lateCommit = {};
    else if (change.affectsLogic())
        followName();
    if (!isVisible())
        m_isStale = true;
    else if (change.kind != Change::Kind::layout)
        refresh();
}

// Undoing a rename leaves the selection with a name that is gone, while the declaration stands where it stood.
void Inspector::followName() {
    Place place = inspectedPlace(m_workspace.selection().place()).at({});
    std::string& name = isOwnPage(place) ? place.partId : place.item;
    const std::vector<std::string> old = std::exchange(m_siblings, siblingsOf(m_workspace.project(), place));
    const auto position = std::find(old.begin(), old.end(), name) - old.begin();
    if (m_isCommitting || old.size() != m_siblings.size() || position == std::ssize(old) ||
        std::count(m_siblings.begin(), m_siblings.end(), name) > 0)
        return;
    name = m_siblings[position];
    m_workspace.selection().select(place);
}

void Inspector::followCommit(bool isUnderWay) {
    m_isCommitting = isUnderWay;
    m_subject = subjectOf(m_workspace.selection().place());
    refresh();
}

void Inspector::showSelection() {
    m_siblings = siblingsOf(m_workspace.project(), inspectedPlace(m_workspace.selection().place()));
    if (m_isCommitting)
        return;
    const Place place = m_workspace.selection().place();
    const std::string subject = subjectOf(place);
    if (std::exchange(m_subject, subject) != subject) {
        // After a link to a graph or a map, the keys should work there.
        const bool isOnStage = (place.section == "scenario" || (place.section == "graph" && place.part != "port"));
        const QWidget* focus = window()->focusWidget();
        const bool isAtLink = focus == this || (qobject_cast<const QAbstractButton*>(focus) && isAncestorOf(focus));
        if (isOnStage && isAtLink && !place.item.empty() && place.field.empty())
            QTimer::singleShot(0, this, [this] {
                if (window()->focusWidget() == this)
                    emit escaped();
            });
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
    if (m_isCommitting)
        return;
    m_isStale = false;
    m_scenario = m_workspace.playhead().setup().scenario;
    const bool isAdding = std::ranges::any_of(m_rows, [focus = window()->focusWidget()](const RowWidget* row) {
        return row->row().key.ends_with(".add") && row->isAncestorOf(focus);
    });
    QList<QPointer<RowWidget>> newFields;
    std::vector<RowWidget*> spare = std::exchange(m_rows, {});
    std::vector<Row> rows = rowsFor(m_workspace, m_workspace.selection().place());
    bool grew = false;
    for (std::size_t next = 0; next < rows.size();) {
        Row& row = rows[next++];
        std::vector<Row> tools;
        while (next < rows.size() && rows[next].kind == Row::Kind::tool)
            tools.push_back(std::move(rows[next++]));
        const auto kept =
            std::find_if(spare.begin(), spare.end(), [&](const RowWidget* widget) { return widget->canShow(row); });
        RowWidget* widget = nullptr;
        if (kept == spare.end()) {
            widget = new RowWidget(m_workspace, std::move(row), std::move(tools));
            connect(widget, &RowWidget::finished, this, [this] { m_workspace.document().endMerging(); });
            connect(widget, &RowWidget::committing, this, &Inspector::followCommit);
            grew = true;
            if (isAdding && widget->editor() && widget->row().kind != Row::Kind::link)
                newFields << widget;
        } else {
            widget = *kept;
            spare.erase(kept);
            const qsizetype controls = widget->controls().size();
            widget->present(std::move(row), std::move(tools));
            grew = grew || widget->controls().size() > controls;
        }
        if (const int index = static_cast<int>(m_rows.size()); m_column->itemAt(index)->widget() != widget) {
            m_column->removeWidget(widget);
            m_column->insertWidget(index, widget);
            widget->show();
        }
        m_rows.push_back(widget);
    }
    for (RowWidget* widget : spare)
        discard(widget);
    if (!newFields.isEmpty())
        goToFields(*this, newFields);
    if (!grew)
        return;
    QWidget* previous = this;
    for (const RowWidget* row : m_rows)
        for (QWidget* control : row->controls())
            setTabOrder(std::exchange(previous, control), control);
}

// The row may be in the middle of handling the click that replaced it, so it is deleted later.
void Inspector::discard(RowWidget* row) {
    // The document may be in the middle of a change, too.
    if (std::function<void()> commit = row->takeWaiting()) {
        m_lateCommit = std::move(commit);
        QTimer::singleShot(0, this, [this] {
            if (const std::function<void()> late = std::exchange(m_lateCommit, {}))
                late();
        });
    }
    if (row->isAncestorOf(window()->focusWidget()))
        setFocus();
    m_column->removeWidget(row);
    row->hide();
    row->deleteLater();
}

} // namespace nerve::ui
