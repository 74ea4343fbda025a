// Puts the window's panels in an arrangement, sizes them, and remembers what the user makes of each arrangement.
#pragma once

#include <QObject>

#include <array>

class QMainWindow;

namespace nerve::ui {

class PanelDock;

enum class Arrangement { design, debug, lab };

struct Docks {
    PanelDock* outline = nullptr;
    PanelDock* palette = nullptr;
    PanelDock* arena = nullptr;
    PanelDock* inspector = nullptr;
    PanelDock* run = nullptr;
    PanelDock* mind = nullptr;

    std::array<PanelDock*, 6> all() const { return {outline, palette, arena, inspector, run, mind}; }
};

class Arranger : public QObject {
    Q_OBJECT
public:
    Arranger(QMainWindow& window, const Docks& docks);

    Arrangement current() const { return m_current; }
    // As the user left it, or else as it comes.
    void arrange(Arrangement arrangement);
    // Back to the one that came before it, with the panels' pages as they are.
    void leaveLab();
    // Lays the current one out again.
    void apply();
    // Forgets what the user has changed, in both arrangements.
    void reset();
    // Hides all panels, or brings them back.
    void setAside(bool aside);
    bool isAside() const { return m_isAside; }

    // These matter only while the sizes are not the user's.
    void setArenaWide(bool wide);
    void setBottomTall(bool tall);
    void sizePanels();
    // From now on they are.
    void leaveToUser();

    void readSettings();
    void writeSettings();

signals:
    // By arrange() or reset().
    void arranged();
    void applied();
    // One was shown while they are aside, or in the lab.
    void panelWanted();

private:
    bool hidesPanels() const { return m_isAside || m_current == Arrangement::lab; }
    // The lab has none.
    QByteArray& usersVersion() { return m_usersVersions.at(static_cast<std::size_t>(m_current)); }
    void noteUsersVersion();

    QMainWindow& m_window;
    Docks m_docks;
    Arrangement m_current = Arrangement::debug;
    Arrangement m_beforeLab = Arrangement::debug;
    std::array<QByteArray, 2> m_usersVersions; // by arrangement; empty for none
    bool m_isUsers = false;                    // the user moved or hid a panel, or moved a divider
    bool m_isAside = false;
    bool m_isArenaWide = false;
    bool m_isBottomTall = false;
};

} // namespace nerve::ui
