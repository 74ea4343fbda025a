#include "widgets/debugger/problems_panel.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/quick_fixes.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>

#include <algorithm>

namespace nerve::ui {
namespace {

enum Column { whereColumn, messageColumn, fixColumn };

} // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : HintedPanel("problems", tr("Problems")), m_workspace(workspace),
      m_list(makeList("problemList", tr("Problems"), {tr("where"), tr("problem"), QString()})),
      m_quickFix(new QAction(tr("&Quick fix…"), this)) {
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(6, 0, 0, 0);
    column->addWidget(m_list);
    setFocusProxy(m_list);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(whereColumn, QHeaderView::Fixed);
    m_list->header()->setSectionResizeMode(messageColumn, QHeaderView::Stretch);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);

    m_quickFix->setObjectName("quickFix");
    m_quickFix->setShortcut(Qt::CTRL | Qt::Key_Period);
    addAction(m_quickFix);
    connect(m_quickFix, &QAction::triggered, this, [this] { offerFixes(rowToFix()); });
    const auto visit = [this](QTreeWidgetItem* item) {
        m_workspace.selection().select(m_problems[m_list->indexOfTopLevelItem(item)].place);
    };
    connect(m_list, &QTreeWidget::itemClicked, this, [this, visit](QTreeWidgetItem* item, int clicked) {
        if (clicked == fixColumn && !item->text(fixColumn).isEmpty())
            offerFixes(m_list->indexOfTopLevelItem(item));
        else
            visit(item);
    });
    connect(m_list, &QTreeWidget::itemActivated, this, visit);
    connect(m_list, &QWidget::customContextMenuRequested, this, [this] { offerFixes(m_list->currentIndex().row()); });
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.affectsLogic())
            refresh();
    });
    connect(&Theme::instance(), &Theme::changed, this, &ProblemsPanel::refresh);
}

void ProblemsPanel::refresh() {
    const Document& document = m_workspace.document();
    m_problems = document.problems().list();
    std::stable_partition(m_problems.begin(), m_problems.end(),
                          [](const Diagnostic& problem) { return problem.severity == Severity::error; });
    QList<QStringList> rows;
    for (const Diagnostic& problem : m_problems) {
        const std::string where = describe(problem.place);
        rows << QStringList{where.empty() ? tr("project") : toQt(where), toQt(problem.message),
                            mayHaveFix(document, problem) ? tr("Fix…") : QString()};
    }
    fillList(*m_list, rows);
    const QString fixTip = tr("Quick fixes (%1)").arg(m_quickFix->shortcut().toString(QKeySequence::NativeText));
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const bool isError = m_problems[row].severity == Severity::error;
        item->setIcon(whereColumn, isError ? icon("error", &Colours::failure) : icon("warning", &Colours::running));
        item->setData(whereColumn, Qt::AccessibleDescriptionRole, isError ? tr("error") : tr("warning"));
        for (const Column each : {whereColumn, messageColumn})
            item->setToolTip(each, plainToolTip(item->text(each)));
        item->setToolTip(fixColumn, item->text(fixColumn).isEmpty() ? QString() : fixTip);
        item->setForeground(fixColumn, colours().accent);
    }
    sizeColumns();
    m_quickFix->setEnabled(!rows.isEmpty());
    setWindowTitle(rows.isEmpty() ? tr("Problems") : tr("Problems (%1)").arg(rows.size()));
    setHint(rows.isEmpty() ? tr("No problems. The project is checked after every edit.") : QString());
}

void ProblemsPanel::resizeEvent(QResizeEvent* event) {
    HintedPanel::resizeEvent(event);
    sizeColumns();
}

// A long place gives way to the message.
void ProblemsPanel::sizeColumns() {
    const int wanted = static_cast<QAbstractItemView*>(m_list)->sizeHintForColumn(whereColumn) + 8;
    m_list->header()->resizeSection(whereColumn, std::min(wanted, width() * 2 / 5));
}

int ProblemsPanel::rowToFix() const {
    if (m_list->hasFocus() && m_list->currentItem())
        return m_list->currentIndex().row();
    const Place& selected = m_workspace.selection().place();
    const auto merit = [&](int row) {
        const Place& place = m_problems[row].place;
        const bool isOfItem = place.section == selected.section && place.item == selected.item;
        const bool isOfPart = isOfItem && place.part == selected.part && place.partId == selected.partId;
        return std::tuple(!m_list->topLevelItem(row)->text(fixColumn).isEmpty(), isOfPart,
                          isOfPart && place.field == selected.field, isOfItem);
    };
    int best = m_problems.empty() ? -1 : 0;
    for (int row = 1; row < std::ssize(m_problems); ++row)
        if (merit(row) > merit(best))
            best = row;
    return best;
}

void ProblemsPanel::offerFixes(int row) {
    if (row < 0)
        return;
    raisePage(*this);
    m_list->setCurrentItem(m_list->topLevelItem(row));
    auto* menu = new QMenu(this);
    menu->setObjectName("fixMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    Document& document = m_workspace.document();
    // A fix holds for the project as it is now.
    connect(&document, &Document::changed, menu, &QMenu::close);
    for (QuickFix& each : fixesFor(document, m_problems[row])) {
        const QString caption = plainCaption(each.title);
        menu->addAction(caption, this, [this, fix = std::make_shared<QuickFix>(std::move(each))] {
            m_workspace.document().apply(std::move(fix->command));
            if (!fix->made.section.empty())
                m_workspace.selection().select(fix->made);
        });
    }
    if (menu->isEmpty())
        menu->addAction(tr("No quick fix helps here. Go to the place"), this,
                        [this, place = m_problems[row].place] { m_workspace.selection().select(place); });
    const QRect cell = m_list->visualRect(m_list->model()->index(row, fixColumn));
    menu->popup(m_list->viewport()->mapToGlobal(cell.bottomRight() - QPoint(menu->sizeHint().width(), 0)));
    menu->setActiveAction(menu->actions().front());
}

} // namespace nerve::ui
