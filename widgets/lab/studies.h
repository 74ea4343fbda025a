// The lab's studies, each in a file of its own.
#pragma once

#include <functional>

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
// `tell` hears how many results have passed, and of how many, whenever all tests of the project as it is have run.
Study* makeTestsStudy(RunOpener& opener, std::function<void(int passed, int all)> tell);

} // namespace nerve::ui
