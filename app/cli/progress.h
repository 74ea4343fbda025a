// A progress bar on standard error, if that is a terminal; and Ctrl+C as a request to stop.
#pragma once

#include <chrono>
#include <cstdint>

namespace nerve::cli {

class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    // False once the user has asked to stop. A second Ctrl+C ends the program at once.
    bool show(std::uint64_t done, std::uint64_t total);
    static bool isInterrupted();

private:
    using Clock = std::chrono::steady_clock;

    bool m_isTerminal;
    bool m_isShown = false;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_last = m_start;
    std::uint64_t m_first = UINT64_MAX; // a resumed batch has runs that took no time
};

} // namespace nerve::cli
