#include "core/link/socket.h"

#include <algorithm>
#include <cerrno>

#if defined(NERVE_LINK_NO_SOCKETS)
#elif defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <winsock2.h>
#else
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

namespace nerve::link {

NerveLinkCarrier LoopbackSocket::carrier() {
    return {[](void* user, const void* bytes, std::size_t size) {
                return static_cast<LoopbackSocket*>(user)->send(static_cast<const char*>(bytes), size);
            },
            [](void* user, void* buffer, std::size_t capacity) {
                return static_cast<LoopbackSocket*>(user)->receive(static_cast<char*>(buffer), capacity);
            },
            [](void* user) { static_cast<LoopbackSocket*>(user)->close(); }, this};
}

#ifdef NERVE_LINK_NO_SOCKETS

bool LoopbackSocket::isAvailable() {
    return false;
}

LoopbackSocket::LoopbackSocket(std::uint16_t port) : m_port(port) {}
LoopbackSocket::~LoopbackSocket() = default;
void LoopbackSocket::close() {}

std::ptrdiff_t LoopbackSocket::send(const char* /*bytes*/, std::size_t /*size*/) const {
    return -1;
}

std::ptrdiff_t LoopbackSocket::receive(char* /*buffer*/, std::size_t /*capacity*/) {
    return -1;
}

#else

namespace {

#ifdef _WIN32
using NativeSocket = SOCKET;
using NativeSize = int;
using AddressSize = int;

void useSockets(bool begins) {
    WSADATA data;
    begins ? WSAStartup(MAKEWORD(2, 2), &data) : WSACleanup();
}

bool neverWait(NativeSocket handle) {
    u_long on = 1;
    return ioctlsocket(handle, static_cast<long>(FIONBIO), &on) == 0;
}

bool wouldWait() {
    return WSAGetLastError() == WSAEWOULDBLOCK || WSAGetLastError() == WSAENOTCONN;
}

void closeNative(NativeSocket handle) {
    closesocket(handle);
}
#else
using NativeSocket = int;
using NativeSize = std::size_t;
using AddressSize = socklen_t;

void useSockets(bool /*begins*/) {}

bool neverWait(NativeSocket handle) {
    return fcntl(handle, F_SETFL, O_NONBLOCK) == 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0;
}

bool wouldWait() {
    return errno == EAGAIN || errno == EINPROGRESS || errno == EINTR || errno == ENOTCONN;
}

void closeNative(NativeSocket handle) {
    ::close(handle);
}
#endif

// A peer that has vanished must not raise SIGPIPE in the game.
#ifdef MSG_NOSIGNAL
constexpr int withoutSignal = MSG_NOSIGNAL;
#else
constexpr int withoutSignal = 0;
#endif

void switchOn(NativeSocket handle, int level, int option) {
    const int on = 1;
    setsockopt(handle, level, option, reinterpret_cast<const char*>(&on), sizeof on);
}

// With no one listening, the system may pick that very port for this end, and connect the socket to itself.
bool hasPeer(NativeSocket handle) {
    sockaddr_in own{};
    sockaddr_in peer{};
    AddressSize size = sizeof own;
    return getsockname(handle, reinterpret_cast<sockaddr*>(&own), &size) == 0 &&
           getpeername(handle, reinterpret_cast<sockaddr*>(&peer), &size) == 0 && own.sin_port != peer.sin_port;
}

NativeSize atOnce(std::size_t size) {
    return static_cast<NativeSize>(std::min<std::size_t>(size, 1U << 24U));
}

} // namespace

bool LoopbackSocket::isAvailable() {
    return true;
}

LoopbackSocket::LoopbackSocket(std::uint16_t port) : m_port(port) {
    useSockets(true);
}

LoopbackSocket::~LoopbackSocket() {
    close();
    useSockets(false);
}

void LoopbackSocket::open() {
    const NativeSocket handle = ::socket(AF_INET, SOCK_STREAM, 0);
    m_handle = static_cast<std::intptr_t>(handle);
    m_nextTry = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    if (m_handle == -1)
        return;
    switchOn(handle, IPPROTO_TCP, TCP_NODELAY);
#ifdef SO_NOSIGPIPE
    switchOn(handle, SOL_SOCKET, SO_NOSIGPIPE);
#endif
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(m_port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (!neverWait(handle) ||
        (::connect(handle, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 && !wouldWait()))
        close();
}

void LoopbackSocket::close() {
    if (m_handle == -1)
        return;
    closeNative(static_cast<NativeSocket>(m_handle));
    m_handle = -1;
    m_nextTry = std::chrono::steady_clock::now() + std::chrono::seconds(1);
}

std::ptrdiff_t LoopbackSocket::send(const char* bytes, std::size_t size) const {
    const std::ptrdiff_t sent = ::send(static_cast<NativeSocket>(m_handle), bytes, atOnce(size), withoutSignal);
    return sent >= 0 ? sent : wouldWait() ? 0 : -1;
}

std::ptrdiff_t LoopbackSocket::receive(char* buffer, std::size_t capacity) {
    if (m_handle == -1 && std::chrono::steady_clock::now() >= m_nextTry)
        open();
    if (m_handle == -1)
        return 0;
    const std::ptrdiff_t received = ::recv(static_cast<NativeSocket>(m_handle), buffer, atOnce(capacity), 0);
    if (received >= 0 || !wouldWait())
        return received > 0 ? received : -1;
    // A connection that has not come about in a second is tried afresh.
    if (std::chrono::steady_clock::now() >= m_nextTry) {
        m_nextTry = std::chrono::steady_clock::time_point::max();
        if (!hasPeer(static_cast<NativeSocket>(m_handle)))
            return -1;
    }
    return 0;
}

#endif

} // namespace nerve::link
