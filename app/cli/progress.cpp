#include "app/cli/progress.h"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace nerve::cli {
namespace {

std::atomic<bool> hasBeenInterrupted = false;

void interrupt(int number) {
    hasBeenInterrupted = true;
    std::signal(number, SIG_DFL);
}

} // namespace

Progress::Progress() : m_isTerminal(isatty(2) != 0) {
    std::signal(SIGINT, interrupt);
}

Progress::~Progress() {
    std::signal(SIGINT, SIG_DFL);
    if (m_isShown)
        std::cerr << "\r\x1b[K";
}

bool Progress::isInterrupted() {
    return hasBeenInterrupted;
}

bool Progress::show(std::uint64_t done, std::uint64_t total) {
    constexpr std::uint64_t width = 30;
    m_first = std::min(m_first, done - 1);
    if (const Clock::time_point now = Clock::now(); m_isTerminal && now - m_last > std::chrono::milliseconds(100)) {
        m_last = now;
        m_isShown = true;
        const auto left =
            static_cast<std::uint64_t>(std::chrono::duration<double>(now - m_start).count() /
                                       static_cast<double>(done - m_first) * static_cast<double>(total - done));
        std::cerr << fmt::format("\r[{:<{}}] {} of {} runs, {}:{:02} left\x1b[K",
                                 std::string(width * done / total, '#'), width, done, total, left / 60, left % 60);
    }
    return !hasBeenInterrupted;
}

} // namespace nerve::cli
