// The Game menu, and the words beside the menus that say how the live link stands.
#pragma once

#include <QMenu>
#include <optional>

class QLabel;

namespace nerve::ui {

class LiveLink;

class GameMenu : public QMenu {
    Q_OBJECT
public:
    GameMenu(LiveLink& link, QWidget* window);

    QLabel* status() const { return m_status; }
    // Without a port, at the one that the user has chosen. It tells the user of a failure.
    void listen(std::optional<quint16> port = {});

private:
    void askForPort();
    void refresh();

    LiveLink& m_link;
    QLabel* m_status;
    QAction* m_listen;
    QAction* m_send;
};

} // namespace nerve::ui
