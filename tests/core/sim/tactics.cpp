#include "tests/core/sim/tactics.h"

#include "tests/core/outline.h"

namespace nerve::test {

Project tacticsOf(const std::map<std::string, std::string>& outlines, const std::string& scenario) {
    Project project = projectFrom(R"json(
        `distance`: `tile`,
        `vocabulary`: {
          `enumerations`: [{`name`: `Weapon`, `members`: [`gun`]}],
          `attributes`: [{`name`: `health`, `default`: 100}, {`name`: `speed`, `default`: 1}, {`name`: `light`},
            {`name`: `weapons`, `type`: `table`, `capacity`: 1, `fields`: [{`name`: `name`, `type`: `Weapon`},
              {`name`: `range`, `default`: 2}, {`name`: `damage`, `default`: 1}, {`name`: `ammo`}]}],
          `actions`: [{`name`: `hold`}, {`name`: `look_at`, `parameters`: [{`name`: `to`, `type`: `vector`}]},
            {`name`: `move_to`, `parameters`: [{`name`: `to`, `type`: `vector`}], `reasons`: [`no_path`],
             `outputs`: [{`name`: `steps`}], `channels`: [`legs`], `slow_abort`: true},
            {`name`: `strike`, `parameters`: [{`name`: `it`, `type`: `entity`}],
             `reasons`: [`no_target`, `out_of_range`, `no_ammo`]},
            {`name`: `flee`, `parameters`: [{`name`: `it`, `type`: `entity`}]},
            {`name`: `warn`, `parameters`: [{`name`: `radius`}]},
            {`name`: `call`, `parameters`: [{`name`: `what`, `type`: `Event`}, {`name`: `radius`}, {`name`: `it`, `type`: `entity`}]},
            {`name`: `vault`, `slow_abort`: true, `stand_in`: {`duration`: `9`, `wind_down`: `2`}}],
          `queries`: [{`name`: `can_escape`, `parameters`: [{`name`: `distance`}]},
            {`name`: `path_length`, `type`: `number`, `slow`: true,
             `parameters`: [{`name`: `from`, `type`: `vector`}, {`name`: `to`, `type`: `vector`}]},
            {`name`: `cover_near`, `type`: `places`, `parameters`: [{`name`: `near`, `type`: `vector`}, {`name`: `radius`}]}],
          `events`: [{`name`: `crash`}, {`name`: `help`}], `jobs`: [{`name`: `stay`}],
          `marks`: [{`name`: `searched`, `type`: `bool`, `default`: false}]},
        `teams`: [{`name`: `us`, `enemies`: [`them`]}, {`name`: `them`}],
        `parameters`: [{`name`: `sight`, `value`: 30}, {`name`: `reach`, `value`: 3}],
        `variables`: [{`name`: `way`}],
        `assessments`: [{`name`: `nook`, `places`: `cover_near(focus, reach)`, `filters`: [{`name`: `close`, `value`: `walk < 4`}],
          `columns`: [{`name`: `walk`, `value`: `path_length(position, at)`}, {`name`: `score`, `value`: `walk`}],
          `summaries`: [{`name`: `best`, `value`: `best(rows, score).at`}]}],
        `brains`: [{`name`: `idler`, `senses`: {`cones`: [{`range`: `sight`}]}}],
        `kinds`: [{`name`: `idler`, `brain`: `idler`}],
        `scenarios`: [{`name`: `s`, )json" +
                                  scenario + "}]");
    for (const auto& [name, text] : outlines) {
        project.graphs.push_back(outline(text).graphs[0]);
        project.graphs.back().name = name;
        Brain brain{.name = name, .graphs = {name}, .isTeam = name == "chief"};
        if (!brain.isTeam)
            brain.senses = project.brains[0].senses;
        if (name == "wary")
            brain.senses.acknowledge = "faction != enemy";
        if (text.find("find_places") != std::string::npos)
            brain.assessments = {"nook"};
        project.brains.push_back(brain);
        project.kinds.push_back({name, name});
    }
    return project;
}

} // namespace nerve::test
