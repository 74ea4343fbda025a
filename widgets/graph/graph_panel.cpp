#include "widgets/graph/graph_panel.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_menus.h"
#include "widgets/graph/node_editing.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>

namespace nerve::ui {

GraphPanel::GraphPanel(Workspace& workspace)
    : m_workspace(workspace), m_header(new PanelHeader("graph", tr("Graphs"))), m_crumbs(new QWidget),
      m_canvas(new GraphCanvas(workspace)) {
    nameWidget(*this, "graphPanel", tr("Graph"));
    nameWidget(*m_crumbs, "breadcrumbs", tr("The way to this graph"));
    setFocusProxy(m_canvas);
    auto* row = new QHBoxLayout(m_crumbs);
    row->setContentsMargins(10, 0, 10, 0);
    m_crumbs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_crumbs->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_header);
    column->addWidget(m_crumbs);
    column->addWidget(m_canvas, 1);

    m_menus = new GraphMenus(*this);
    for (const char* name : {"runEarlier", "runLater", "deleteNode", "tidy", "followActive", "fitGraph"})
        m_header->addTool(findChild<QAction*>(name));

    connect(&m_header->tabs(), &QTabBar::currentChanged, this, [this](int index) {
        if (index >= 0)
            m_workspace.selection().select({"graph", m_workspace.project().graphs[index].name});
    });
    connect(&m_header->tabs(), &QTabBar::tabBarClicked, m_canvas, qOverload<>(&QWidget::setFocus));
    connect(&m_canvas->nodes(), &NodeEditing::descending, this, [this](const NodeRef& from, const std::string& inner) {
        if (inner == from.graph)
            return;
        m_trail.push_back(from);
        m_trailEnd = inner;
    });
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        const auto isGone = [this](const NodeRef& step) {
            return !findNamed(m_workspace.project().graphs, step.graph);
        };
        if (!m_trail.empty() && (change.kind == Change::Kind::project || std::ranges::any_of(m_trail, isGone))) {
            m_trail.clear();
            followTrail();
        }
        refreshTabs();
    });
    connect(&workspace.selection(), &Selection::graphChanged, this, [this] {
        followTrail();
        refreshTabs();
    });
}

QMenu* GraphPanel::menu() const {
    return m_menus->menu();
}

void GraphPanel::ascendTo(std::size_t step) {
    const NodeRef node = m_trail.at(step);
    const bool isThere = findNamed(m_workspace.project().graphs, node.graph)->find(node.id);
    m_workspace.selection().select(isThere ? nodePlace(node.graph, node.id) : Place{"graph", node.graph});
    m_canvas->setFocus();
}

// A graph on the trail cuts it short, and any other ends it.
void GraphPanel::followTrail() {
    const std::string& open = m_workspace.selection().graph();
    const auto passed = std::ranges::find(m_trail, open, &NodeRef::graph);
    m_trail.erase(passed != m_trail.end() || open == m_trailEnd ? passed : m_trail.begin(), m_trail.end());
    m_trailEnd = open;

    auto& row = static_cast<QHBoxLayout&>(*m_crumbs->layout());
    while (const QLayoutItem* item = row.takeAt(0)) {
        // A crumb may be in the middle of its click.
        if (QWidget* crumb = item->widget()) {
            crumb->hide();
            crumb->deleteLater();
        }
        delete item;
    }
    for (std::size_t step = 0; step < m_trail.size(); ++step) {
        const QString name = toQt(m_trail[step].graph);
        auto* crumb = new QPushButton(plainCaption(name));
        nameWidget(*crumb, "crumb:" + name, tr("Back to %1").arg(name));
        setTone(*crumb, "link");
        connect(crumb, &QPushButton::clicked, this, [this, step] { ascendTo(step); });
        row.addWidget(crumb);
        row.addWidget(new QLabel(QStringLiteral("›")));
    }
    auto* here = new QLabel(toQt(open));
    here->setTextFormat(Qt::PlainText);
    row.addWidget(here);
    row.addStretch();
    m_crumbs->setVisible(!m_trail.empty());
    m_menus->refresh();
}

void GraphPanel::refreshTabs() {
    QTabBar& tabs = m_header->tabs();
    const QSignalBlocker quiet(tabs);
    const std::vector<Graph>& graphs = m_workspace.project().graphs;
    // A tab bar measures all tabs that show for each one that is added, and while it shows for each that changes.
    const bool changesMuch = std::abs(tabs.count() - std::ssize(graphs)) > 8;
    if (changesMuch)
        tabs.hide();
    while (tabs.count() > std::ssize(graphs))
        tabs.removeTab(tabs.count() - 1);
    for (int i = 0; i < std::ssize(graphs); ++i) {
        const QString caption = plainCaption(toQt(graphs[i].name));
        if (i == tabs.count())
            tabs.setTabVisible(tabs.addTab(caption), !changesMuch);
        else if (tabs.tabText(i) != caption)
            tabs.setTabText(i, caption);
        tabs.setTabToolTip(i, plainToolTip(toQt(graphs[i].help)));
    }
    for (int i = 0; i < tabs.count(); ++i)
        if (!tabs.isTabVisible(i))
            tabs.setTabVisible(i, true);
    tabs.setCurrentIndex(indexOfNamed(graphs, m_workspace.selection().graph()));
    if (changesMuch)
        tabs.show();
}

} // namespace nerve::ui
