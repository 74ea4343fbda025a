#include "widgets/theme/panel.h"

#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTabBar>
#include <QToolButton>
#include <QTreeWidget>

namespace nerve::ui {
namespace {

// While it is hidden, a plain tab bar does not tell its layout that it grew.
class HeaderTabs : public QTabBar {
protected:
    void showEvent(QShowEvent* event) override {
        QTabBar::showEvent(event);
        updateGeometry();
    }
};

} // namespace

PanelHeader::PanelHeader(const QString& name, const QString& title)
    : m_row(new QHBoxLayout(this)), m_tabs(new HeaderTabs) {
    setObjectName("panelHeader");
    setAttribute(Qt::WA_StyledBackground);
    nameWidget(*m_tabs, name + "Tabs", title);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setElideMode(Qt::ElideNone);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    m_row->setContentsMargins(2, 0, 6, 1);
    m_row->setSpacing(2);
    m_row->addWidget(m_tabs, 0, Qt::AlignBottom);
    m_row->addStretch();
}

QToolButton* PanelHeader::addTool(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::NoFocus);
    nameWidget(*button, action->objectName() + "Button", action->iconText());
    m_row->addWidget(button);
    return button;
}

void PanelHeader::addWidget(QWidget* widget) {
    m_row->addWidget(widget);
}

PanelDock::PanelDock(const QString& name, const QString& title, QWidget* parent)
    : QDockWidget(title, parent), m_header(new PanelHeader(name, title)), m_pages(new QStackedWidget) {
    nameWidget(*this, name + "Dock", title);
    setTitleBarWidget(m_header);
    setWidget(m_pages);
    connect(&m_header->tabs(), &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
}

void PanelDock::addPage(QWidget* page) {
    const int index = m_pages->addWidget(page);
    m_header->tabs().addTab(plainCaption(page->windowTitle()));
    // A hidden tab bar does not tell its layout that it grew.
    m_header->tabs().updateGeometry();
    connect(page, &QWidget::windowTitleChanged, this,
            [this, index](const QString& title) { m_header->tabs().setTabText(index, plainCaption(title)); });
}

void PanelDock::showPage(QWidget* page) {
    m_header->tabs().setCurrentIndex(m_pages->indexOf(page));
    show();
    raise();
}

void PanelDock::tieToPage(QWidget* tool, QWidget* page) {
    const auto follow = [this, tool, page] { tool->setVisible(m_pages->currentWidget() == page); };
    connect(m_pages, &QStackedWidget::currentChanged, tool, follow);
    follow();
}

HintedPanel::HintedPanel(const QString& name, const QString& title)
    : m_body(new QWidget), m_hint(plainLabel({}, "muted")) {
    nameWidget(*this, name, title);
    setWindowTitle(title);
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setMargin(16);
    addWidget(m_body);
    addWidget(m_hint);
}

QString HintedPanel::hint() const {
    return m_hint->text();
}

void HintedPanel::setHint(const QString& hint) {
    m_hint->setText(hint);
    setCurrentWidget(hint.isEmpty() ? m_body : m_hint);
}

void raisePage(QWidget& page) {
    for (QWidget* above = page.parentWidget(); above; above = above->parentWidget())
        if (auto* dock = qobject_cast<PanelDock*>(above))
            return dock->showPage(&page);
}

QTreeWidget* makeList(const QString& name, const QString& title, const QStringList& columns) {
    auto* list = new QTreeWidget;
    nameWidget(*list, name, title);
    list->setHeaderLabels(columns);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setAllColumnsShowFocus(true);
    list->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->header()->setSectionsMovable(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setResizeContentsPrecision(50);
    return list;
}

void fillList(QTreeWidget& list, const QList<QStringList>& rows) {
    while (list.topLevelItemCount() > rows.size())
        delete list.topLevelItem(list.topLevelItemCount() - 1);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = row < list.topLevelItemCount() ? list.topLevelItem(row) : new QTreeWidgetItem(&list);
        for (int column = 0; column < list.columnCount(); ++column) {
            item->setText(column, rows[row].value(column));
            item->setData(column, Qt::TextAlignmentRole, list.headerItem()->data(column, Qt::TextAlignmentRole));
        }
    }
}

} // namespace nerve::ui
