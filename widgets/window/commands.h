// The window's commands as data: listing them, and the menus that follow what the panels offer.
#pragma once

#include <QList>
#include <QString>

class QAction;
class QMainWindow;
class QMenu;
class QStackedWidget;
class QWidget;

namespace nerve::ui {

struct ListedCommand {
    QAction* action = nullptr;
    QString group;        // the menu or panel that it is in
    QString title;        // with its submenus, and without '&'
    QString keys;         // as the system writes them; empty for none
    bool isAtHand = true; // false while its menu or panel is hidden
};

// Those of the menu bar, and then any that only a panel has. Each comes once.
QList<ListedCommand> commandsOf(const QMainWindow& window);

// Keeps the source's actions() at what is now the end of the menu, whenever it adds or removes one.
void mirrorActions(QWidget& source, QMenu& menu);

// Cut, Copy, Paste and their like, which go to the text being edited or else to the stage's page in front. Each
// stands for the action of that page which has its key.
void addEditingEntries(QMenu& menu, QStackedWidget& stage);

} // namespace nerve::ui
