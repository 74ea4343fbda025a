#include "widgets/debugger/live_link.h"

#include "core/base/text.h"
#include "core/debug/capture/game_session.h"
#include "core/exchange/runtime_export.h"
#include "widgets/debugger/recording_files.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>

namespace nerve::ui {
namespace {

// So much and no more between two events of the window, however fast the peer talks.
constexpr qint64 bytesAtOnce = 256 << 10;

} // namespace

LiveLink::LiveLink(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_server(new QTcpServer(this)) {
    m_server->setProxy(QNetworkProxy::NoProxy);
    connect(m_server, &QTcpServer::newConnection, this, &LiveLink::accept);
    m_pings.setInterval(1000);
    connect(&m_pings, &QTimer::timeout, this, [this] {
        if (m_socket && m_socket->bytesToWrite() == 0)
            m_session->ping();
        send();
    });
    // Not at once, as the playhead tells of a frame before it stops there.
    m_steering.setSingleShot(true);
    connect(&m_steering, &QTimer::timeout, this, &LiveLink::steer);
    const Playhead& playhead = workspace.playhead();
    for (const auto signal :
         {&Playhead::stateChanged, &Playhead::frameChanged, &Playhead::sought, &Playhead::notesChanged})
        connect(&playhead, signal, this, [this] {
            if (m_session)
                m_steering.start(0);
        });
    connect(
        &workspace.document(), &Document::changed, this,
        [this](const Change& change) {
            if (change.kind == Change::Kind::project && m_wasOffered && hasGame() && isGamesProject() &&
                !m_workspace.playhead().hasBegun())
                show();
        },
        Qt::QueuedConnection);
}

LiveLink::~LiveLink() {
    if (m_socket)
        m_socket->disconnect(this);
}

QString LiveLink::listen(quint16 port) {
    stopListening();
    const bool listens = m_server->listen(QHostAddress::LocalHost, port);
    emit changed();
    return listens ? QString() : m_server->errorString();
}

void LiveLink::stopListening() {
    m_server->close();
    hangUp(tr("The game runs on alone"), {});
    emit changed();
}

bool LiveLink::isListening() const {
    return m_server->isListening();
}

quint16 LiveLink::port() const {
    return m_server->serverPort();
}

bool LiveLink::hasGame() const {
    return m_session && m_session->reader().program();
}

bool LiveLink::isGameHeld() const {
    return hasGame() && m_session->isHeld();
}

bool LiveLink::isGamesProject() const {
    return m_session->reader().program()->prepared->project.name == m_workspace.project().name;
}

// One that has not shown itself to be a game gives way to the next.
void LiveLink::accept() {
    while (QTcpSocket* const socket = m_server->nextPendingConnection()) {
        if (hasGame()) {
            socket->abort();
            socket->deleteLater();
            continue;
        }
        hangUp({}, {});
        m_socket = socket;
        m_session = std::make_unique<debug::GameSession>();
        m_wasOffered = false;
        socket->setReadBufferSize(4 * bytesAtOnce);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        connect(socket, &QTcpSocket::readyRead, this, &LiveLink::receive);
        connect(socket, &QTcpSocket::disconnected, this, &LiveLink::receive, Qt::QueuedConnection);
        m_pings.start();
        send();
    }
}

void LiveLink::receive() {
    if (!m_session)
        return;
    debug::TapeReader& reader = m_session->reader();
    const QByteArray bytes = m_socket->read(bytesAtOnce);
    reader.feed({bytes.constData(), static_cast<std::size_t>(bytes.size())});
    if (!reader.fault().empty()) {
        const QString what = hasGame() ? tr("The game was dropped") : tr("A connection was refused");
        emit noticed(what, tr("What it sent %1.").arg(toQt(reader.fault())));
        return hangUp({}, {});
    }
    if (reader.tape()->size() > 0 && !std::exchange(m_wasOffered, true))
        show();
    for (const debug::GameSession::Verdict& verdict : m_session->takeVerdicts()) {
        m_runsAnotherVersion = m_runsAnotherVersion && !verdict.isTaken;
        emit noticed(verdict.isTaken ? tr("Reloaded in the game") : tr("The game refused the edit"),
                     toQt(verdict.refusal));
    }

    m_workspace.playhead().noteGameNews();
    m_steering.start(0);
    if (m_socket->bytesAvailable() > 0)
        QTimer::singleShot(0, this, &LiveLink::receive);
    else if (m_socket->state() != QAbstractSocket::ConnectedState)
        hangUp(tr("The game has gone"), tr("Its run stays here, and File, Save the run as a recording keeps it."));
}

void LiveLink::show() {
    const std::shared_ptr<const debug::Tape> tape = m_session->reader().tape();
    const Project& theirs = tape->latestProgram().prepared->project;
    if (!isGamesProject() && m_workspace.document().isModified()) {
        emit noticed(tr("A game is running %1").arg(toQt(quote(theirs.name))), tr("Open that project to follow it."));
        return;
    }
    if (!isGamesProject())
        m_workspace.document().reset(theirs, toQt(theirs.name) + tr(" (from the game)") + ".nerve.json");
    m_workspace.playhead().followGame(tape);
    emit attached();
    m_runsAnotherVersion = ranAnotherVersion(*tape, m_workspace.project());
    if (m_runsAnotherVersion)
        emit noticed(tr("The game runs another version of the project"), tr("Save (Ctrl+S) sends it yours."));
}

void LiveLink::hangUp(const QString& headline, const QString& detail) {
    if (!m_session)
        return;
    const bool hadGame = hasGame();
    m_session->reader().finish();
    if (m_session->reader().tape()->size() > 0 && !std::exchange(m_wasOffered, true))
        show();
    m_session.reset();
    m_runsAnotherVersion = false;
    m_pings.stop();
    m_socket->disconnect(this);
    m_socket->abort();
    std::exchange(m_socket, nullptr)->deleteLater();
    m_workspace.playhead().noteGameNews();
    emit changed();
    if (hadGame && !headline.isEmpty())
        emit noticed(headline, detail);
}

void LiveLink::steer() {
    if (!hasGame())
        return;
    Playhead& playhead = m_workspace.playhead();
    const debug::Tape& tape = *m_session->reader().tape();
    const bool isShown = playhead.tape() == &tape;
    m_session->setTraps(isShown || (!m_wasOffered && isGamesProject())
                            ? trapsOf(playhead.breakpoints(), m_session->reader().program()->prepared->project)
                            : std::string());
    // A game cannot be made to play slowly.
    if (isShown && playhead.state() == Playhead::State::playing && playhead.awaitsGame())
        playhead.continueToHit();
    const bool mayGoOn = m_session->isHeld() && playhead.awaitsGame();
    if (m_wasOffered && (!isShown || (mayGoOn && playhead.state() == Playhead::State::continuing)))
        m_session->setPace(link::Pace::run);
    else if (!m_wasOffered || (mayGoOn && playhead.wantedTick() >= tape.size()))
        m_session->setPace(link::Pace::step);
    else if (playhead.state() != Playhead::State::continuing && playhead.wantedTick() < tape.size())
        m_session->setPace(link::Pace::hold);
    send();
    emit changed();
}

void LiveLink::send() {
    if (const std::string bytes = m_session ? m_session->takeOutgoing() : std::string(); !bytes.empty())
        m_socket->write(bytes.data(), std::ssize(bytes));
}

void LiveLink::sendProject() {
    if (!hasGame())
        return;
    const QString refusal =
        isGamesProject() ? m_workspace.document().whyNotExport()
                         : tr("It runs %1.").arg(toQt(quote(m_session->reader().program()->prepared->project.name)));
    if (!refusal.isEmpty()) {
        emit noticed(tr("Not sent to the game"), refusal.section('\n', 0, 0));
        return;
    }
    m_session->reload(*exportRuntime(m_workspace.project()));
    send();
}

} // namespace nerve::ui
