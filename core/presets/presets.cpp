#include "core/presets/presets.h"

#include "core/base/text.h"
#include "core/project/project_file.h"

#include <algorithm>

namespace nerve {
namespace {

std::vector<Formula> overlay(std::vector<Formula> base, const std::vector<Formula>& changes) {
    const std::size_t inherited = base.size();
    for (const Formula& change : changes) {
        const int index = indexOfNamed(base, change.name);
        if (index < 0 || static_cast<std::size_t>(index) >= inherited) {
            base.push_back(change);
            continue;
        }
        base[index].value = change.value;
        if (!change.help.empty())
            base[index].help = change.help;
    }
    return base;
}

void inheritParameter(Project& project, const Parameter& inherited) {
    Parameter* own = findNamed(project.parameters, inherited.name);
    if (!own)
        return project.parameters.push_back(inherited);
    if (own->value.isNull())
        own->value = inherited.value;
    if (own->help.empty())
        own->help = inherited.help;
    own->min = own->min ? own->min : inherited.min;
    own->max = own->max ? own->max : inherited.max;
}

void inheritConsideration(Project& project, const std::string& name) {
    const auto isNamed = [&](const Node& node) { return node.id == name; };
    for (const Project& preset : presets())
        for (const Node& offered : preset.considerations)
            if (isNamed(offered) && std::none_of(project.considerations.begin(), project.considerations.end(), isNamed))
                project.considerations.push_back(offered);
}

} // namespace

const std::vector<Project>& presets() {
    static const std::vector<Project> all = [] {
        const std::vector<std::string> files{
#include "preset_files.inc"
        };
        std::vector<Project> projects;
        projects.reserve(files.size());
        for (const std::string& file : files)
            projects.push_back(readProject(file).value.value());
        return projects;
    }();
    return all;
}

Checked<Project> applyPresets(Project project) {
    Diagnostics diagnostics;
    for (Assessment& assessment : project.assessments) {
        if (assessment.preset.empty())
            continue;
        if (const Project* preset = findNamed(presets(), assessment.preset); preset && !preset->assessments.empty()) {
            const Assessment& base = preset->assessments.front();
            if (assessment.over.empty())
                assessment.over = base.over;
            if (assessment.help.empty())
                assessment.help = preset->help;
            assessment.inputs = overlay(base.inputs, assessment.inputs);
            assessment.columns = overlay(base.columns, assessment.columns);
            assessment.summaries = overlay(base.summaries, assessment.summaries);
            for (const Parameter& parameter : preset->parameters)
                inheritParameter(project, parameter);
        } else {
            diagnostics.error(Place{"assessment", assessment.name}.at("preset"),
                              noSuch("preset", assessment.preset, namesOf(presets())));
        }
        assessment.preset.clear();
    }
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            if (node.type == "use")
                inheritConsideration(project, settingText(node.settings["name"]));
    return {std::move(project), std::move(diagnostics)};
}

} // namespace nerve
