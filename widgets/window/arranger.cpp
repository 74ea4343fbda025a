#include "widgets/window/arranger.h"

#include "widgets/theme/panel.h"

#include <QAction>
#include <QMainWindow>
#include <QPointer>
#include <QScreen>
#include <QSettings>

#include <algorithm>
#include <utility>

namespace nerve::ui {
namespace {

constexpr const char* geometryKey = "windowGeometry";
constexpr const char* designingKey = "designing";
constexpr std::array<const char*, 2> versionKeys{"designLayout", "debugLayout"};

} // namespace

Arranger::Arranger(QMainWindow& window, const Docks& docks) : QObject(&window), m_window(window), m_docks(docks) {
    for (const PanelDock* dock : docks.all()) {
        connect(dock, &QDockWidget::topLevelChanged, this, &Arranger::leaveToUser);
        connect(dock->toggleViewAction(), &QAction::triggered, this, &Arranger::leaveToUser);
        // Queued, because the panels cannot be moved while one of them is being shown.
        connect(
            dock, &QDockWidget::visibilityChanged, this,
            [this, dock] {
                if (hidesPanels() && dock->isVisible())
                    emit panelWanted();
            },
            Qt::QueuedConnection);
    }
}

void Arranger::arrange(Arrangement arrangement) {
    noteUsersVersion();
    if (m_current != Arrangement::lab)
        m_beforeLab = m_current;
    m_current = arrangement;
    apply();
    emit arranged();
}

void Arranger::leaveLab() {
    if (m_current != Arrangement::lab)
        return;
    m_current = m_beforeLab;
    apply();
}

void Arranger::reset() {
    m_usersVersions = {};
    m_isUsers = false;
    arrange(m_current);
}

void Arranger::setAside(bool aside) {
    if (aside == m_isAside)
        return;
    noteUsersVersion();
    m_isAside = aside;
    apply();
}

void Arranger::noteUsersVersion() {
    if (m_isUsers && !hidesPanels())
        usersVersion() = m_window.saveState();
}

void Arranger::apply() {
    const bool debugging = m_current == Arrangement::debug;
    // Hiding a panel passes its focus on to whatever comes next.
    const QPointer<QWidget> focused = m_window.focusWidget();
    for (PanelDock* dock : m_docks.all()) {
        m_window.removeDockWidget(dock);
        dock->setFloating(false);
    }
    m_window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    m_window.setCorner(Qt::BottomRightCorner, debugging ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea);
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_docks.outline, Qt::Vertical);
    m_window.addDockWidget(Qt::LeftDockWidgetArea, m_docks.palette, Qt::Vertical);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_docks.arena, Qt::Horizontal);
    m_window.addDockWidget(Qt::RightDockWidgetArea, m_docks.inspector, Qt::Horizontal);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_docks.run, Qt::Horizontal);
    m_window.addDockWidget(Qt::BottomDockWidgetArea, m_docks.mind, Qt::Horizontal);
    for (PanelDock* dock : m_docks.all())
        dock->setVisible(!hidesPanels() && (debugging || (dock != m_docks.arena && dock != m_docks.mind)));
    m_isUsers = !hidesPanels() && !usersVersion().isEmpty() && m_window.restoreState(usersVersion());
    sizePanels();
    if (focused && focused->isVisible())
        focused->setFocus();
    else
        m_window.centralWidget()->setFocus();
    emit applied();
}

void Arranger::setArenaWide(bool wide) {
    if (std::exchange(m_isArenaWide, wide) != wide)
        sizePanels();
}

void Arranger::setBottomTall(bool tall) {
    if (std::exchange(m_isBottomTall, tall) != tall)
        sizePanels();
}

void Arranger::leaveToUser() {
    m_isUsers = !hidesPanels();
}

void Arranger::sizePanels() {
    if (m_isUsers || hidesPanels() || !m_window.isVisible())
        return;
    const bool debugging = m_current == Arrangement::debug;
    const auto across = [this](int percent) { return m_window.width() * percent / 100; };
    const auto down = [this](int percent) { return m_window.height() * percent / 100; };
    const int left = std::max(204, across(13));
    m_window.resizeDocks({m_docks.outline}, {left}, Qt::Horizontal);
    m_window.resizeDocks({m_docks.outline, m_docks.palette}, {down(44), down(46)}, Qt::Vertical);
    if (debugging) {
        m_window.resizeDocks({m_docks.arena, m_docks.inspector}, {across(m_isArenaWide ? 36 : 21), across(19)},
                             Qt::Horizontal);
        const int tables = std::max(490, across(32));
        m_window.resizeDocks({m_docks.run, m_docks.mind}, {m_window.width() - left - tables, tables}, Qt::Horizontal);
    } else {
        m_window.resizeDocks({m_docks.inspector}, {across(24)}, Qt::Horizontal);
    }
    m_window.resizeDocks({m_docks.run}, {down(m_isBottomTall ? 40 : debugging ? 30 : 18)}, Qt::Vertical);
}

void Arranger::readSettings() {
    const QSettings settings;
    // A window as large as the screen has no room for its frame.
    if (!m_window.restoreGeometry(settings.value(geometryKey).toByteArray()) &&
        m_window.height() + 40 > m_window.screen()->availableSize().height())
        m_window.setWindowState(Qt::WindowMaximized);
    m_current = settings.value(designingKey).toBool() ? Arrangement::design : Arrangement::debug;
    for (std::size_t i = 0; i < versionKeys.size(); ++i)
        m_usersVersions.at(i) = settings.value(versionKeys.at(i)).toByteArray();
}

void Arranger::writeSettings() {
    noteUsersVersion();
    QSettings settings;
    settings.setValue(geometryKey, m_window.saveGeometry());
    settings.setValue(designingKey, (m_current == Arrangement::lab ? m_beforeLab : m_current) == Arrangement::design);
    for (std::size_t i = 0; i < versionKeys.size(); ++i)
        settings.setValue(versionKeys.at(i), m_usersVersions.at(i));
}

} // namespace nerve::ui
