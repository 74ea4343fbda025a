// The editor's end of the live link: it listens on loopback, shows the game that connects, and sets its pace.
#pragma once

#include <QObject>
#include <QPointer>
#include <QTimer>

#include <memory>

class QTcpServer;
class QTcpSocket;

namespace nerve::debug {
class GameSession;
} // namespace nerve::debug

namespace nerve::ui {

class Workspace;

class LiveLink : public QObject {
    Q_OBJECT
public:
    LiveLink(Workspace& workspace, QObject* parent);
    ~LiveLink() override;

    // With 0 the system chooses a port. Gives the reason for a failure.
    QString listen(quint16 port);
    // Also lets go of the game.
    void stopListening();
    bool isListening() const;
    quint16 port() const;

    bool hasGame() const;
    bool isGameHeld() const;
    // It did when it was attached, and has taken no edit since.
    bool runsAnotherVersion() const { return hasGame() && m_runsAnotherVersion; }

    // Sends the open project as it is now, if it is the game's.
    void sendProject();

signals:
    void changed();
    void noticed(const QString& headline, const QString& detail);
    // The playhead has begun to follow a game.
    void attached();

private:
    void accept();
    void receive();
    void show();
    void hangUp(const QString& headline, const QString& detail);
    void steer();
    void send();
    bool isGamesProject() const;

    Workspace& m_workspace;
    QTcpServer* m_server;
    QPointer<QTcpSocket> m_socket;
    std::unique_ptr<debug::GameSession> m_session;
    bool m_wasOffered = false; // the session has had a tick, and was shown if it could be
    bool m_runsAnotherVersion = false;
    QTimer m_pings;
    QTimer m_steering;
};

} // namespace nerve::ui
