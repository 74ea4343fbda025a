#include "tests/core/batch/duel.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/batch/batch.h"
#include "core/project/project_file.h"
#include "tests/core/sim/tactics.h"

#include <utility>

namespace nerve::test {

Project duel() {
    Project project = tacticsOf(
        {{"gunner",
          "reactive_selector(reactive_sequence(condition[test=time<shots] strike[it=first(hostiles)]) hold)"}},
        R"(`map`: [`....`], `end`: {`ticks`: 12}, `agents`: [
          {`name`: `gunner`, `kind`: `gunner`, `team`: `us`, `at`: [0, 0], `facts`: {`weapons`: [{`name`: `gun`}]}},
          {`name`: `victim`, `kind`: `idler`, `team`: `them`, `at`: [1, 0], `facts`: {`speed`: 0},
           `ranges`: [{`name`: `health`, `from`: 0, `to`: 10}]}])");
    project.name = "duel";
    project.parameters.push_back({.name = "shots", .value = 3, .min = 0, .max = 10});
    project.parameters.push_back({.name = "unused", .value = 1});
    return project;
}

std::string saved(const Project& project, const QString& path) {
    if (const Diagnostics problems = writeFile(path.toStdString(), writeProject(project)); problems.hasErrors())
        throw std::runtime_error(problems.errorText());
    return path.toStdString();
}

batch::Arm armOf(const Project& project, std::vector<sim::Override> overrides) {
    return {std::make_shared<const Project>(project), {.overrides = std::move(overrides)}};
}

batch::Summary summaryOf(const batch::Plan& plan, int jobs) {
    const Checked<batch::Batch> ready = batch::Batch::prepare(plan);
    if (!ready)
        throw std::runtime_error(ready.diagnostics.errorText());
    batch::Summary summary(ready->outline());
    const auto take = [&](const batch::RunResult& result) {
        summary.add(result);
        return true;
    };
    if (const Diagnostics problems = ready->run(take, jobs); problems.hasErrors())
        throw std::runtime_error(problems.errorText());
    return summary;
}

std::size_t metricOf(const batch::Summary& summary, const std::string& name) {
    const int index = indexOfNamed(summary.outline().metrics, name);
    if (index < 0)
        throw std::runtime_error("there is no metric " + name);
    return index;
}

} // namespace nerve::test
