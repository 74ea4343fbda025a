// The little of oneTBB that a batch uses, on std::thread, for ThreadSanitizer alone. It cannot see how a packaged
// oneTBB orders its threads, and to suppress reports that mention oneTBB would hide every race in a run as well.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>
#include <tuple>
#include <vector>

namespace tbb {

namespace info {
inline int default_concurrency() {
    return static_cast<int>(std::thread::hardware_concurrency());
}
} // namespace info

struct global_control {
    enum parameter { max_allowed_parallelism };
    global_control(parameter /*limited*/, std::size_t /*value*/) {}
};

struct task_arena {
    explicit task_arena(int size) { threads = size; }
    void execute(const auto& work) const { work(); }

    static inline thread_local int threads = 1;
};

struct flow_control {
    void stop() { isStopped = true; }

    bool isStopped = false;
};

enum class filter_mode { parallel, serial_in_order };

template <class... Bodies>
struct filters : std::tuple<Bodies...> {
    template <class Next>
    filters<Bodies..., Next> operator&(const filters<Next>& next) const {
        return {{std::get<Bodies>(*this)..., std::get<Next>(next)}};
    }
};

template <class In, class Out, class Body>
filters<Body> make_filter(filter_mode /*mode*/, const Body& body) {
    return {std::tuple(body)};
}

// The first and the last stage are serial and in order; the one between is parallel.
template <class Deal, class Play, class Collect>
void parallel_pipeline(std::size_t /*tokens*/, const filters<Deal, Play, Collect>& stages) {
    std::mutex dealing;
    flow_control flow;
    std::size_t dealt = 0;
    std::mutex collecting;
    std::condition_variable turnPassed;
    std::size_t collected = 0;
    const auto work = [&] {
        for (std::unique_lock dealer(dealing); !flow.isStopped; dealer.lock()) {
            const auto item = std::get<Deal>(stages)(flow);
            if (flow.isStopped)
                break;
            const std::size_t turn = dealt++;
            dealer.unlock();
            const auto result = std::get<Play>(stages)(item);
            std::unique_lock collector(collecting);
            turnPassed.wait(collector, [&] { return collected == turn; });
            std::get<Collect>(stages)(result);
            ++collected;
            turnPassed.notify_all();
        }
    };
    std::vector<std::jthread> others;
    for (int i = 1; i < task_arena::threads; ++i)
        others.emplace_back(work);
    work();
}

} // namespace tbb
