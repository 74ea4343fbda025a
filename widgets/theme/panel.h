// The frame that every panel shares: a row of tabs and tools, and a hint in place of empty contents.
#pragma once

#include <QDockWidget>
#include <QStackedWidget>

class QHBoxLayout;
class QLabel;
class QTabBar;
class QToolButton;
class QTreeWidget;

namespace nerve::ui {

class PanelHeader : public QWidget {
    Q_OBJECT
public:
    explicit PanelHeader(const QString& name, const QString& title);

    QTabBar& tabs() const { return *m_tabs; }
    QToolButton* addTool(QAction* action);
    void addWidget(QWidget* widget);

private:
    QHBoxLayout* m_row;
    QTabBar* m_tabs;
};

// A dock whose title bar is its tabs. It is dragged by the space beside them.
class PanelDock : public QDockWidget {
    Q_OBJECT
public:
    PanelDock(const QString& name, const QString& title, QWidget* parent);

    PanelHeader& header() const { return *m_header; }
    // The tab follows the page's window title.
    void addPage(QWidget* page);
    void showPage(QWidget* page);
    // Shows a tool of the header only while that page is in front.
    void tieToPage(QWidget* tool, QWidget* page);

private:
    PanelHeader* m_header;
    QStackedWidget* m_pages;
};

// Shows its contents, or what to do to get some.
class HintedPanel : public QStackedWidget {
    Q_OBJECT
public:
    HintedPanel(const QString& name, const QString& title);

    // Empty while the contents show.
    QString hint() const;

protected:
    // An empty hint brings the contents back.
    void setHint(const QString& hint);
    // Where a subclass lays out its contents.
    QWidget* body() const { return m_body; }

private:
    QWidget* m_body;
    QLabel* m_hint;
};

// Brings a page of a PanelDock to the front, and shows the dock if it was hidden.
void raisePage(QWidget& page);

// A flat list with columns, in the editor's style.
QTreeWidget* makeList(const QString& name, const QString& title, const QStringList& columns);
// Changes the texts in place, so that the list keeps its scroll position while a run plays.
void fillList(QTreeWidget& list, const QList<QStringList>& rows);

} // namespace nerve::ui
