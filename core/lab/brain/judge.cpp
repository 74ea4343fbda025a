#include "core/lab/brain/judge.h"

#include <fmt/format.h>

namespace nerve::lab::brain {
namespace {

// What a `then` follows.
struct Moment {
    int tick = 0;
    std::size_t nextEntry = 0;
    std::string words;
};

// The ticks and the part of the log that one expectation looks at.
struct Window {
    int from = 0;
    int by = 0;
    std::size_t firstEntry = 0;
    std::string words; // of the expectation

    bool has(std::size_t index, const Entry& entry) const {
        return index >= firstEntry && entry.tick >= from && entry.tick <= by;
    }
};

class Judge {
public:
    Judge(const Plan& plan, const Play& play) : m_plan(plan), m_play(play), m_taken(play.log.size()) {}

    std::optional<Breach> run() {
        std::vector<std::pair<const Expected*, Window>> exclusions;
        for (std::size_t i = 0; i < m_plan.expected.size(); ++i) {
            const Expected& expected = m_plan.expected[i];
            const std::optional<Window> window = windowOf(expected);
            if (expected.finds())
                m_found.reset();
            if (!window)
                continue;
            if (expected.form == Expected::nothingElse)
                exclusions.emplace_back(&expected, *window);
            else if (expected.form == Expected::starts || expected.form == Expected::aborted)
                find(expected, *window);
            else if (expected.form == Expected::neverStarts)
                forbid(*window, [&](std::size_t entry) { return fits(expected, entry); });
            else if (expected.form == Expected::eventually)
                await(expected, *window, m_play.truths[i]);
            else
                demand(expected, *window, m_play.truths[i]);
        }
        // What counts as "else" is known only once all the others have found their starts.
        if (m_breach)
            return m_breach;
        for (const auto& exclusion : exclusions)
            forbid(exclusion.second, [&](std::size_t entry) {
                const std::vector<std::string>& except = exclusion.first->except;
                return !m_taken[entry] &&
                       std::find(except.begin(), except.end(), m_play.log[entry].signature->name) == except.end();
            });
        return m_breach;
    }

private:
    void fail(const Window& window, int tick, const std::string& cause) {
        if (!m_breach || tick < m_breach->tick)
            m_breach = {.tick = tick, .expectation = window.words, .cause = cause};
    }

    // None if there is nothing to look at, which is then a breach of this expectation or of the one that it follows.
    std::optional<Window> windowOf(const Expected& expected) {
        Window window{expected.from, expected.by, 0, expected.words};
        if (!expected.then)
            return window;
        if (!m_found)
            return std::nullopt;
        window.from = std::max(window.from, m_found->tick);
        window.firstEntry = m_found->nextEntry;
        window.words += " after " + m_found->words;
        if (window.from <= window.by)
            return window;
        fail(window, window.from, "that comes too late");
        return std::nullopt;
    }

    bool fits(const Expected& expected, std::size_t index) const {
        const Entry& entry = m_play.log[index];
        return entry.what == (expected.form == Expected::aborted ? Entry::aborted : Entry::started) &&
               expected.calls.fits(entry.signature->name, entry.arguments);
    }

    void find(const Expected& expected, const Window& window) {
        const auto wanted = static_cast<std::size_t>(expected.times.value_or(1));
        std::vector<std::size_t> within;
        std::optional<int> outside; // the tick of the nearest before the window, or else after it
        for (std::size_t i = 0; i < m_play.log.size(); ++i) {
            if (!fits(expected, i))
                continue;
            if (window.has(i, m_play.log[i]))
                within.push_back(i);
            else if (!outside || m_play.log[i].tick <= window.by)
                outside = m_play.log[i].tick;
        }
        const char* const verb = expected.form == Expected::starts ? "starts" : "is aborted";
        if (within.empty())
            return fail(window, window.by,
                        outside ? fmt::format("it {} at tick {}", verb, *outside) : "it does not happen");
        if (expected.times && within.size() != wanted)
            return fail(window, within.size() > wanted ? m_play.log[within[wanted]].tick : window.by,
                        within.size() == 1 ? "it happens once" : fmt::format("it happens {} times", within.size()));
        within.resize(wanted);
        for (const std::size_t index : within)
            m_taken[index] = true;
        const Entry& last = m_play.log[within.back()];
        m_found = {last.tick, within.back() + 1,
                   fmt::format("{} {} at tick {}", m_plan.wording.call(expected.calls), verb, last.tick)};
    }

    template <class IsForbidden>
    void forbid(const Window& window, IsForbidden isForbidden) {
        for (std::size_t i = 0; i < m_play.log.size(); ++i)
            if (const Entry& entry = m_play.log[i];
                entry.what == Entry::started && window.has(i, entry) && isForbidden(i))
                return fail(window, entry.tick, m_plan.wording.call(*entry.signature, entry.arguments) + " starts");
    }

    void await(const Expected& expected, const Window& window, const std::vector<bool>& truths) {
        for (int tick = window.from; tick <= window.by; ++tick) {
            if (!truths[tick])
                continue;
            const auto first = std::partition_point(m_play.log.begin(), m_play.log.end(),
                                                    [&](const Entry& entry) { return entry.tick < tick; });
            m_found = {tick, std::max(window.firstEntry, static_cast<std::size_t>(first - m_play.log.begin())),
                       fmt::format("{} is true at tick {}", expected.expression, tick)};
            return;
        }
        fail(window, window.by, "it stays false");
    }

    void demand(const Expected& expected, const Window& window, const std::vector<bool>& truths) {
        for (int tick = window.from; tick <= window.by; ++tick)
            if (!truths[tick])
                return fail(window, tick, expected.form == Expected::running ? "it is not running" : "it is false");
    }

    const Plan& m_plan;
    const Play& m_play;
    std::vector<bool> m_taken; // by entry: an expectation has found it
    std::optional<Moment> m_found;
    std::optional<Breach> m_breach;
};

} // namespace

std::optional<Breach> judge(const Plan& plan, const Play& play) {
    if (!play.unanswered.empty())
        return Breach{.tick = play.lastTick,
                      .expectation = "a step for each call of what the timeline scripts",
                      .cause = "none fits " + play.unanswered + "; a step without 'arguments' fits all"};
    return Judge(plan, play).run();
}

} // namespace nerve::lab::brain
