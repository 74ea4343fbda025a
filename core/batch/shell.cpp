#include "core/batch/shell.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <mutex>
#include <thread>

#ifndef _WIN32
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ; // NOLINT(readability-redundant-declaration): not every system declares it
#endif

namespace nerve::batch {

#ifdef _WIN32

Checked<std::string> runInShell(const ShellCall& /*call*/) {
    return Checked<std::string>::failure({}, "a host needs a POSIX system");
}

#else

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t mostBytesKept = std::size_t{1} << 20U;

struct Child {
    pid_t id = 0;
    std::array<int, 2> pipes{-1, -1}; // its standard output and error
    int error = 0;
};

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts)
        pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

// It has a process group of its own, so that all that it starts can be ended with it.
Child start(const ShellCall& call) {
    std::vector<std::string> arguments{"sh", "-c", call.command + " \"$@\"", "sh"};
    arguments.insert(arguments.end(), call.arguments.begin(), call.arguments.end());
    std::vector<std::string> environment = call.environment;
    for (char** each = environ; *each; ++each)
        if (const std::string_view name(*each, std::strcspn(*each, "=") + 1);
            std::ranges::none_of(call.environment, [&](const std::string& own) { return own.starts_with(name); }))
            environment.emplace_back(*each);
    // No other child may start while these pipes could still be inherited.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    Child child;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    std::array<int, 2> theirs{-1, -1};
    for (int i = 0; i < 2; ++i) {
        std::array<int, 2> ends{-1, -1};
        child.error = pipe(ends.data()) == 0 ? child.error : errno;
        for (const int end : ends)
            fcntl(end, F_SETFD, FD_CLOEXEC);
        std::tie(child.pipes[i], theirs[i]) = std::pair(ends[0], ends[1]);
        posix_spawn_file_actions_adddup2(&files, theirs[i], STDOUT_FILENO + i);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    if (child.error == 0)
        child.error = posix_spawn(&child.id, "/bin/sh", &files, &attributes, pointersTo(arguments).data(),
                                  pointersTo(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    std::ranges::for_each(theirs, close);
    return child;
}

// It can still be awaited.
bool hasEnded(pid_t child) {
    siginfo_t info{};
    return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == child;
}

std::array<std::string, 2> readUntil(Clock::time_point deadline, const Child& child) {
    std::array<std::string, 2> texts;
    std::array<pollfd, 2> open{{{child.pipes[0], POLLIN}, {child.pipes[1], POLLIN}}};
    while ((open[0].fd >= 0 || open[1].fd >= 0) && Clock::now() < deadline) {
        // What it left running may hold the pipes open.
        const bool wasOver = hasEnded(child.id);
        const int ready = poll(open.data(), open.size(), wasOver ? 0 : 100);
        if (ready == 0 && wasOver)
            break;
        if (ready <= 0)
            continue;
        for (std::size_t i = 0; i < open.size(); ++i) {
            std::array<char, 16384> buffer{};
            if (open[i].fd < 0 || open[i].revents == 0)
                continue;
            if (const ssize_t size = read(open[i].fd, buffer.data(), buffer.size()); size > 0)
                texts[i].append(buffer.data(), size);
            else if (size == 0 || errno != EINTR)
                open[i].fd = -1;
            if (texts[i].size() > 2 * mostBytesKept)
                texts[i].erase(0, texts[i].size() - mostBytesKept);
        }
    }
    return texts;
}

// None if it had to be ended.
std::optional<int> awaitUntil(Clock::time_point deadline, pid_t child) {
    int status = 0;
    for (auto pause = std::chrono::microseconds(50); Clock::now() < deadline;
         pause = std::min(2 * pause, decltype(pause)(20000))) {
        if (waitpid(child, &status, WNOHANG) == child)
            return status;
        std::this_thread::sleep_for(pause);
    }
    kill(-child, SIGKILL);
    waitpid(child, &status, 0);
    return std::nullopt;
}

} // namespace

Checked<std::string> runInShell(const ShellCall& call) {
    using Result = Checked<std::string>;
    const Clock::time_point deadline =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(call.seconds));
    const Child child = start(call);
    std::array<std::string, 2> texts = child.error == 0 ? readUntil(deadline, child) : std::array<std::string, 2>();
    std::ranges::for_each(child.pipes, close);
    if (child.error != 0)
        return Result::failure({}, "could not be started: " + std::generic_category().message(child.error));
    const std::optional<int> status = awaitUntil(deadline, child.id);
    if (status == 0)
        return {std::move(texts[0])};
    const std::string_view errors = trim(texts[1]);
    const std::string_view last = errors.substr(errors.rfind('\n') + 1, 300);
    return Result::failure({}, (!status ? fmt::format("did not end within {} s", formatNumber(call.seconds))
                                : WIFEXITED(*status) ? fmt::format("ended with status {}", WEXITSTATUS(*status))
                                                     : fmt::format("was ended by signal {}", WTERMSIG(*status))) +
                                   (last.empty() ? "" : ", after saying: ") + std::string(last));
}

#endif

} // namespace nerve::batch
