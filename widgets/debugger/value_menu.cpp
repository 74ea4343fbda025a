#include "widgets/debugger/value_menu.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"

#include <QApplication>
#include <QDrag>
#include <QHeaderView>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QTreeWidget>

namespace nerve::ui {
namespace {

class ValueMenu : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ValueMenu)
public:
    using KeyOf = std::function<QString(const QTreeWidgetItem*, int)>;

    ValueMenu(QTreeWidget& list, Workspace& workspace, KeyOf keyOf)
        : QObject(&list), m_list(list), m_workspace(workspace), m_keyOf(std::move(keyOf)) {
        list.viewport()->installEventFilter(this);
        list.header()->viewport()->installEventFilter(this);
        list.setContextMenuPolicy(Qt::CustomContextMenu);
        connect(&list, &QWidget::customContextMenuRequested, this, &ValueMenu::popUp);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseMove)
            return false;
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        if (event->type() == QEvent::MouseButtonPress) {
            const bool isHeading = watched != m_list.viewport();
            const QTreeWidgetItem* item = isHeading ? nullptr : m_list.itemAt(mouse.pos());
            // The edge of a heading resizes its column.
            const bool isOnEdge = isHeading && m_list.header()->cursor().shape() == Qt::SplitHCursor;
            m_pressed = mouse.pos();
            m_key = (isHeading || item) && !isOnEdge ? m_keyOf(item, m_list.columnAt(mouse.pos().x())) : QString();
            return false;
        }
        if (m_key.isEmpty() || mouse.buttons() != Qt::LeftButton ||
            (mouse.pos() - m_pressed).manhattanLength() < QApplication::startDragDistance())
            return false;
        auto* data = new QMimeData;
        data->setData(seriesMime, std::exchange(m_key, {}).toUtf8());
        auto* drag = new QDrag(&m_list);
        drag->setMimeData(data);
        // They must be in front to be dropped on.
        emit m_workspace.pageWanted("plots");
        drag->exec(Qt::CopyAction);
        return true;
    }

private:
    void popUp(QPoint at) {
        const QTreeWidgetItem* item = m_list.itemAt(at);
        const std::string key = item ? m_keyOf(item, m_list.columnAt(at.x())).toStdString() : std::string();
        if (key.empty())
            return;
        auto* menu = new QMenu(&m_list);
        menu->setObjectName("valueMenu");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        Workspace& workspace = m_workspace;
        const auto add = [&](const char* name, const QString& text, auto deed) {
            menu->addAction(text, menu, deed)->setObjectName(name);
        };
        add("plotValue", tr("&Plot it"), [&workspace, key] { workspace.plot(key); });
        const SeriesList series = chosenSeries(workspace.playhead().availableSeries(), std::vector{key});
        if (series.empty() || !series.front().perRow || isEnumeration(series.front())) {
            add("watchValue", tr("&Watch it"), [&workspace, key] { workspace.watch(key); });
            add("breakOnValue", tr("&Break when it changes"), [&workspace, key] {
                std::vector<debug::Breakpoint> breakpoints = workspace.playhead().breakpoints();
                breakpoints.push_back({key, debug::Trigger::changes, workspace.selection().agent()});
                workspace.playhead().setBreakpoints(std::move(breakpoints));
                emit workspace.pageWanted("breakpoints");
            });
        }
        if (const debug::Mind* mind = workspace.mind();
            mind && !findNamed(workspace.project().teamValues, key) &&
            (findNamed(mind->parameters, key) || findNamed(mind->variables, key) || findNamed(mind->facts, key)))
            add("changeValue", tr("&Change it from here on…"),
                [&workspace, key] { emit workspace.changeWanted(toQt(key)); });
        menu->popup(m_list.viewport()->mapToGlobal(at));
    }

    QTreeWidget& m_list;
    Workspace& m_workspace;
    KeyOf m_keyOf;
    QPoint m_pressed;
    QString m_key;
};

} // namespace

void offerValues(QTreeWidget& list, Workspace& workspace,
                 std::function<QString(const QTreeWidgetItem*, int column)> keyOf) {
    new ValueMenu(list, workspace, std::move(keyOf));
}

} // namespace nerve::ui
