#include "tests/core/debug/clockwork.h"

namespace nerve::test {

Project clockwork() {
    return projectFrom(R"(
      `vocabulary`: {`attributes`: [{`name`: `health`, `default`: 50}], `events`: [{`name`: `bell`}],
                     `actions`: [{`name`: `busy`, `stand_in`: {`duration`: `100`}}]},
      `teams`: [{`name`: `day`}, {`name`: `night`}],
      `parameters`: [{`name`: `alarm_at`, `value`: 4, `min`: 0, `max`: 20}, {`name`: `zeal`, `value`: 0.6}],
      `variables`: [{`name`: `muted`, `type`: `bool`, `default`: false}],
      `assessments`: [{`name`: `clock`, `summaries`: [
        {`name`: `late`, `value`: `time - alarm_at`}, {`name`: `ticks`, `value`: `(previous ?? 0) + 1`}]}],
      `graphs`: [
        {`name`: `main`, `root`: `top`, `nodes`: [
          {`id`: `top`, `type`: `reactive_selector`, `label`: `Top`, `children`: [`alarm`, `pick`, `never`]},
          {`id`: `alarm`, `type`: `reactive_sequence`, `label`: `Alarm`, `children`: [`due`, `ring`]},
          {`id`: `due`, `type`: `condition`, `label`: `Due?`, `test`: `clock.late >= 0 and clock.late < 3`},
          {`id`: `ring`, `type`: `action`, `label`: `Ring`, `action`: `busy`, `guard`: `not muted`},
          {`id`: `pick`, `type`: `reasoner`, `label`: `Pick`, `children`: [`work`, `rest`, `fly`]},
          {`id`: `work`, `type`: `choice`, `label`: `Work`, `children`: [`keen`, `toil`]},
          {`id`: `keen`, `type`: `tuning`, `label`: `Keen`, `value`: `zeal`},
          {`id`: `toil`, `type`: `action`, `label`: `Toil`, `action`: `busy`},
          {`id`: `rest`, `type`: `choice`, `label`: `Rest`, `children`: [`tired`, `nap`]},
          {`id`: `tired`, `type`: `tuning`, `label`: `Tired`, `value`: `time / 4`},
          {`id`: `nap`, `type`: `action`, `label`: `Nap`, `action`: `busy`},
          {`id`: `fly`, `type`: `choice`, `label`: `Fly`, `children`: [`strong`, `soar`]},
          {`id`: `strong`, `type`: `consideration`, `label`: `Strong`, `multiplier`: `if(health > 80, 9, 0)`},
          {`id`: `soar`, `type`: `action`, `label`: `Soar`, `action`: `busy`},
          {`id`: `never`, `type`: `succeed`, `label`: `Never`}]},
        {`name`: `moods`, `root`: `mood`, `nodes`: [
          {`id`: `mood`, `type`: `state_machine`, `label`: `Mood`, `children`: [`calm`, `tense`]},
          {`id`: `calm`, `type`: `state`, `children`: [`worry`]},
          {`id`: `worry`, `type`: `transition`, `to`: `tense`, `when`: `time == 2`},
          {`id`: `tense`, `type`: `state`, `children`: [`relax`]},
          {`id`: `relax`, `type`: `transition`, `to`: `calm`, `when`: `time == 9`}]}],
      `brains`: [{`name`: `clock`, `assessments`: [`clock`], `graphs`: [`main`]}, {`name`: `moody`, `graphs`: [`moods`]}],
      `kinds`: [{`name`: `clock`, `brain`: `clock`}, {`name`: `cat`, `brain`: `moody`}],
      `scenarios`: [{`name`: `shop`, `map`: [`...#.`], `end`: {`ticks`: 12}, `timeline`: [{`tick`: 7, `event`: `bell`}], `agents`: [
        {`name`: `ann`, `kind`: `clock`, `team`: `day`, `at`: [0, 0]},
        {`name`: `bob`, `kind`: `clock`, `team`: `night`, `at`: [1, 0], `parameters`: {`alarm_at`: 6}},
        {`name`: `tom`, `kind`: `cat`, `team`: `night`, `at`: [2, 0]}]}])");
}

debug::History historyOf(debug::Recording& recording) {
    debug::History history;
    while (!recording.finished())
        history.append(recording.extend());
    return history;
}

} // namespace nerve::test
