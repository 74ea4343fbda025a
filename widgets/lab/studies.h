// The lab's studies, each in a file of its own.
#pragma once

namespace nerve::ui {

class BatchStudy;
class RunOpener;
class Study;

BatchStudy* makePlainStudy(RunOpener& opener);
BatchStudy* makeSweepStudy(RunOpener& opener);
BatchStudy* makeRankingStudy(RunOpener& opener);
BatchStudy* makeComparisonStudy(RunOpener& opener);
BatchStudy* makeFindingsStudy(RunOpener& opener);
Study* makeTuningStudy(RunOpener& opener);
Study* makeTestsStudy(RunOpener& opener);

} // namespace nerve::ui
