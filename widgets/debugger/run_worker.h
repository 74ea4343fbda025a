// Holds the recordings and does all simulation, on a thread of its own. Each order says all that is wanted, and the
// worker does what it takes to get there, so orders that come too fast can be skipped.
#pragma once

#include "core/debug/notes.h"
#include "widgets/debugger/series_choice.h"

#include <QDeadlineTimer>

namespace nerve::ui {

// What the run is compared with.
struct Baseline {
    enum Kind { none, unchanged, kept };
    Kind kind = none;                            // `unchanged` is the same run without its branch
    std::shared_ptr<const debug::Script> script; // of one that was kept
    bool operator==(const Baseline&) const = default;
};

struct RunOrder {
    int serial = 0; // another one starts the run afresh
    debug::Script script;
    Baseline baseline;
    debug::Notes notes;
    std::vector<std::string> focus; // the agents whose series and watches are shown
    bool coverage = false;
    std::optional<int> cutAfter;
    std::vector<Input> inputs;                                // each is given when its tick comes to run
    std::shared_ptr<const std::vector<std::uint16_t>> checks; // of the recording that was opened

    // The frame to give. If the run ends first or the slice of time does, it is that of the last tick that has run.
    int tick = 0;
    std::optional<int> stopAfter; // also stop at the first new hit after this tick
    int reach = 0;                // time allowing, run on this far
    int awaitedAgent = -1;        // a change of its decision counts as a hit
};

// What changed in one of the two runs.
struct RunNews {
    int lastKept = std::numeric_limits<int>::max(); // the later ticks of its history no longer hold
    std::vector<debug::TickReport> reports;
    std::optional<debug::RunInfo> info; // if it is another, or has other entities
    std::optional<debug::Frame> frame;
    std::optional<sim::Outcome> outcome; // once the last tick was reported
};

// What the run makes of the notes.
struct Watched {
    SeriesList series;                           // those that it offers, and then the expressions that are plotted
    std::map<std::string, std::string> refusals; // by breakpointKey(), watchKey() or seriesKey
};

struct RunProgress {
    std::string failure; // why the run cannot start
    bool isNewRun = false;
    RunNews own;
    RunNews baseline;
    bool baselineIsCopy = false; // of the run as it was before this order
    bool isBehind = false;       // it has more to do for this order
    std::optional<Watched> watched;
    std::optional<debug::Coverage> coverage;
    std::optional<int> mismatch;
    // The order's branch has an error, so the run keeps this one.
    std::optional<debug::Branch> keptBranch;
    std::string branchFailure;
};

std::string breakpointKey(const debug::Breakpoint& breakpoint);
inline std::string watchKey(const std::string& expression) {
    return "watch\n" + expression;
}

class RunWorker {
public:
    RunProgress advance(const RunOrder& order);

    // Null without one.
    debug::Recording* recording() { return m_own.recording ? &*m_own.recording : nullptr; }
    debug::Recording* baseline() { return m_baseline.recording ? &*m_baseline.recording : nullptr; }

private:
    struct Run {
        std::optional<debug::Recording> recording;
        std::vector<std::string> toldEntities;
    };

    bool start(const RunOrder& order, RunProgress& progress);
    void followBaseline(const RunOrder& order, RunProgress& progress);
    void followBranch(const RunOrder& order, RunProgress& progress);
    void followNotes(const RunOrder& order, RunProgress& progress);
    void run(const RunOrder& order, RunProgress& progress);
    static void tell(Run& run, RunNews& news);

    int m_serial = -1;
    Run m_own;
    Run m_baseline;
    Baseline m_baselineWanted;
    std::optional<debug::Notes> m_notes; // that m_watching is for
    std::uint64_t m_version = 0;
    debug::Watching m_watching;
};

} // namespace nerve::ui
