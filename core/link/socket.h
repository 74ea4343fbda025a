// Carries the link over TCP to 127.0.0.1, without ever waiting.
#pragma once

#include <nerve_link.h>

#include <chrono>

namespace nerve::link {

class LoopbackSocket {
public:
    // False in a build without sockets.
    static bool isAvailable();

    explicit LoopbackSocket(std::uint16_t port);
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;
    ~LoopbackSocket();

    // Receiving also connects.
    NerveLinkCarrier carrier();

private:
    void open();
    void close();
    std::ptrdiff_t send(const char* bytes, std::size_t size) const;
    std::ptrdiff_t receive(char* buffer, std::size_t capacity);

    std::uint16_t m_port;
    std::intptr_t m_handle = -1;
    std::chrono::steady_clock::time_point m_nextTry;
};

} // namespace nerve::link
