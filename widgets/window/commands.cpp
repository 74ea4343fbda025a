#include "widgets/window/commands.h"

#include <QActionEvent>
#include <QApplication>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QSet>
#include <QStackedWidget>
#include <QTextEdit>

namespace nerve::ui {
namespace {

constexpr const char* standInProperty = "standsIn";

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Commands)
};

QString titleOf(const QAction& action) {
    QString title = action.text().section('\t', 0, 0);
    for (qsizetype i = title.indexOf('&'); i >= 0; i = title.indexOf('&', i + 1))
        title.remove(i, 1);
    return title;
}

class Listing {
public:
    void add(const QList<QAction*>& actions, const QString& group, const QString& prefix, bool isAtHand) {
        for (QAction* action : actions) {
            if (action->isSeparator() || action->text().isEmpty() || action->property(standInProperty).toBool() ||
                m_seen.contains(action))
                continue;
            m_seen << action;
            QMenu* menu = action->menu();
            // Some menus fill or enable themselves only as they open.
            if (menu)
                emit menu->aboutToShow();
            if (menu)
                add(menu->actions(), group, prefix + titleOf(*action).remove(u'…') + ": ",
                    isAtHand && action->isEnabled() && action->isVisible());
            else
                m_list.append({action, group, prefix + titleOf(*action),
                               action->shortcut().toString(QKeySequence::NativeText), isAtHand && action->isVisible()});
        }
    }

    const QList<ListedCommand>& list() const { return m_list; }

private:
    QList<ListedCommand> m_list;
    QSet<const QAction*> m_seen;
};

QString panelNameOf(const QWidget* widget) {
    const QString own = widget->accessibleName();
    for (; widget && !widget->isWindow(); widget = widget->parentWidget())
        if (!widget->windowTitle().isEmpty())
            return widget->windowTitle();
    return own;
}

class Mirror : public QObject {
public:
    Mirror(QWidget& source, QMenu& menu) : QObject(&menu), m_menu(menu), m_end(menu.addSeparator()) {
        menu.insertActions(m_end, source.actions());
        source.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::ActionAdded) {
            const auto& added = *static_cast<QActionEvent*>(event);
            m_menu.insertAction(added.before() ? added.before() : m_end, added.action());
        } else if (event->type() == QEvent::ActionRemoved) {
            m_menu.removeAction(static_cast<QActionEvent*>(event)->action());
        }
        return false;
    }

private:
    QMenu& m_menu;
    QAction* m_end;
};

QAction* actionWithKey(QWidget& page, const QKeySequence& key) {
    for (const QWidget* widget : QList<QWidget*>{&page} + page.findChildren<QWidget*>())
        for (QAction* action : widget->actions())
            if (action->shortcuts().contains(key))
                return action;
    return nullptr;
}

QWidget* textBeingEdited(const QWidget& window) {
    QWidget* focus = window.focusWidget();
    const bool isText =
        qobject_cast<QLineEdit*>(focus) || qobject_cast<QTextEdit*>(focus) || qobject_cast<QPlainTextEdit*>(focus);
    return isText ? focus : nullptr;
}

} // namespace

QList<ListedCommand> commandsOf(const QMainWindow& window) {
    Listing listing;
    for (const QAction* top : window.menuBar()->actions()) {
        emit top->menu()->aboutToShow();
        listing.add(top->menu()->actions(), titleOf(*top), {}, top->isVisible());
    }
    for (const QWidget* widget : window.findChildren<QWidget*>())
        if (!widget->actions().isEmpty() && !qobject_cast<const QMenu*>(widget) && widget != window.menuBar())
            listing.add(widget->actions(), panelNameOf(widget), {}, widget->isVisible());
    return listing.list();
}

void mirrorActions(QWidget& source, QMenu& menu) {
    new Mirror(source, menu);
}

void addEditingEntries(QMenu& menu, QStackedWidget& stage) {
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key, const char* textSlot) {
        // The key is only shown: as a shortcut it would compete with the page's own.
        QAction* entry = menu.addAction(text + '\t' + key.toString(QKeySequence::NativeText));
        entry->setObjectName(name);
        entry->setProperty(standInProperty, true);
        QObject::connect(&menu, &QMenu::aboutToShow, entry, [&stage, entry, key, textSlot] {
            const QAction* action = actionWithKey(*stage.currentWidget(), key);
            entry->setEnabled(textBeingEdited(*stage.window()) ? textSlot != nullptr : action && action->isEnabled());
        });
        QObject::connect(entry, &QAction::triggered, &stage, [&stage, key, textSlot] {
            if (QWidget* field = textBeingEdited(*stage.window()); field && textSlot)
                QMetaObject::invokeMethod(field, textSlot);
            else if (QAction* action = actionWithKey(*stage.currentWidget(), key))
                action->trigger();
        });
    };
    add("editCut", Text::tr("Cu&t"), QKeySequence::Cut, "cut");
    add("editCopy", Text::tr("&Copy"), QKeySequence::Copy, "copy");
    add("editPaste", Text::tr("&Paste"), QKeySequence::Paste, "paste");
    add("editDuplicate", Text::tr("D&uplicate"), Qt::CTRL | Qt::Key_D, nullptr);
    add("editDelete", Text::tr("&Delete"), Qt::Key_Delete, nullptr);
    add("editSelectAll", Text::tr("Select &all"), QKeySequence::SelectAll, "selectAll");
}

} // namespace nerve::ui
