// A project whose every decision follows from the time, so that what the debugger should say can be worked out by hand.
#pragma once

#include "core/debug/history.h"
#include "core/debug/recording.h"
#include "tests/core/fixtures.h"

namespace nerve::test {

// `ann` and `bob` are clocks; bob's `alarm_at` is 6, and ann's 4. For 12 ticks:
//   main    before alarm_at it chooses `work` (utility 0.6) or `rest` (time / 4); then it rings for 3 ticks, and then
//           chooses again.
//   moods   is `calm` until tick 2, then `tense` until tick 9, and then `calm` again.
// The event `bell` comes at tick 7.
Project clockwork();

// Runs it to its end.
debug::History historyOf(debug::Recording& recording);

} // namespace nerve::test
