#include "widgets/window/game_menu.h"

#include "widgets/debugger/live_link.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <nerve_link.h>

#include <QInputDialog>
#include <QLabel>
#include <QSettings>

namespace nerve::ui {
namespace {

constexpr const char* portKey = "linkPort";

quint16 chosenPort() {
    return static_cast<quint16>(QSettings().value(portKey, NERVE_LINK_PORT).toUInt());
}

} // namespace

GameMenu::GameMenu(LiveLink& link, QWidget* window)
    : QMenu(tr("G&ame"), window), m_link(link), m_status(new QLabel(window)) {
    nameWidget(*m_status, "linkStatus", tr("State of the live link"));
    m_status->setFont(textFont(12));
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    // The menu bar does not make room again when the text grows.
    m_status->setFixedWidth(260);
    m_status->setContentsMargins(0, 5, 10, 0);
    m_listen = addAction(tr("&Listen for a game"), Qt::CTRL | Qt::ALT | Qt::Key_G, this,
                         [this](bool on) { on ? listen() : m_link.stopListening(); });
    m_listen->setObjectName("listen");
    m_listen->setCheckable(true);
    addAction(tr("&Port…"), this, &GameMenu::askForPort)->setObjectName("linkPort");
    addSeparator();
    m_send = addAction(tr("&Send the project without saving"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, &link,
                       &LiveLink::sendProject);
    m_send->setObjectName("sendProject");
    connect(&link, &LiveLink::changed, this, &GameMenu::refresh);
    refresh();
}

void GameMenu::listen(std::optional<quint16> port) {
    const quint16 wanted = port.value_or(chosenPort());
    if (const QString failure = m_link.listen(wanted); !failure.isEmpty())
        showFailure(parentWidget(), tr("The editor cannot listen at port %1. Game, Port chooses another.").arg(wanted),
                    failure);
}

void GameMenu::askForPort() {
    bool isGiven = false;
    const int port = QInputDialog::getInt(parentWidget(), tr("Port"), tr("The port that the game connects to:"),
                                          m_link.isListening() ? m_link.port() : chosenPort(), 1, 65535, 1, &isGiven);
    if (!isGiven)
        return;
    QSettings().setValue(portKey, port);
    if (m_link.isListening() && m_link.port() != port)
        listen();
}

void GameMenu::refresh() {
    m_listen->setChecked(m_link.isListening());
    m_send->setEnabled(m_link.hasGame());
    m_status->setText(m_link.runsAnotherVersion() ? tr("The game runs another version; save to send it yours")
                      : m_link.isGameHeld()       ? tr("The game's AI is paused")

                      : m_link.hasGame()     ? tr("A game is attached")
                      : m_link.isListening() ? tr("Listening for a game at port %1").arg(m_link.port())
                                             : QString());
}

} // namespace nerve::ui
