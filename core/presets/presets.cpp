#include "core/presets/presets.h"

#include "core/base/text.h"
#include "core/expr/names_used.h"
#include "core/presets/kinds.h"
#include "core/project/project_file.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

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

void inheritType(Project& project, const Project& preset, const std::string& type) {
    if (const Enumeration* found = findNamed(preset.vocabulary.enumerations, type);
        found && !findNamed(project.vocabulary.enumerations, type))
        project.vocabulary.enumerations.push_back(*found);
}

void inheritParameter(Project& project, const Project& preset, const Parameter& inherited) {
    inheritType(project, preset, inherited.type);
    Parameter* own = findNamed(project.parameters, inherited.name);
    if (!own)
        return project.parameters.push_back(inherited);
    if (own->type == Parameter().type)
        own->type = inherited.type;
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

const Project* findModel(const std::string& name) {
    const Project* preset = findNamed(presets(), name);
    return preset && !preset->assessments.empty() ? preset : nullptr;
}

std::string noSuchModel(const std::string& name) {
    return noSuch("preset", name, namesOf(presets()));
}

// Gives those of the preset's helpers that the formulas still use.
std::set<std::string> fillIn(Project& project, Assessment& assessment, const Project& preset) {
    const Assessment& base = preset.assessments.back();
    std::set<std::string> used;
    const auto inherit = [&](std::vector<Formula> Assessment::*list) {
        assessment.*list = overlay(base.*list, assessment.*list);
        for (const Formula& formula : assessment.*list)
            used.merge(expr::namesUsed(formula.value).owners);
    };
    inherit(&Assessment::inputs);
    inherit(&Assessment::filters);
    inherit(&Assessment::columns);
    inherit(&Assessment::summaries);
    if (assessment.over.empty() && assessment.places.empty()) {
        assessment.over = base.over;
        assessment.places = base.places;
    }
    if (!assessment.capacity)
        assessment.capacity = base.capacity;
    if (assessment.help.empty())
        assessment.help = preset.help;
    for (const Parameter& parameter : preset.parameters)
        inheritParameter(project, preset, parameter);
    for (const Query& query : preset.vocabulary.queries)
        if (!findNamed(project.vocabulary.queries, query.name))
            project.vocabulary.queries.push_back(query);
    for (const Variable& variable : preset.variables) {
        inheritType(project, preset, variable.type);
        if (!findNamed(project.variables, variable.name))
            project.variables.push_back(variable);
    }

    std::erase_if(used,
                  [&](const std::string& name) { return name == base.name || !findNamed(preset.assessments, name); });
    return used;
}

// By assessment.
using Helpers = std::map<std::string, std::set<std::string>>;

// The names with their helpers, each helper before its first user.
std::vector<std::string> withHelpers(const std::vector<std::string>& names, const Helpers& helpers) {
    std::vector<std::string> ordered;
    std::set<std::string> entered;
    std::set<std::string> movedUp;
    const std::function<void(const std::string&)> add = [&](const std::string& name) {
        entered.insert(name);
        if (const auto found = helpers.find(name); found != helpers.end())
            for (const std::string& helper : found->second)
                if (!entered.contains(helper) && movedUp.insert(helper).second)
                    add(helper);
        ordered.push_back(name);
    };
    for (const std::string& name : names)
        if (movedUp.erase(name) == 0)
            add(name);
    return ordered;
}

void orderHelpers(Project& project, const Helpers& helpers) {
    for (Brain& brain : project.brains)
        brain.assessments = withHelpers(brain.assessments, helpers);
    std::map<std::string, std::size_t> ranks;
    for (const std::string& name : withHelpers(namesOf(project.assessments), helpers))
        ranks.emplace(name, ranks.size());
    std::stable_sort(project.assessments.begin(), project.assessments.end(),
                     [&](const Assessment& a, const Assessment& b) { return ranks.at(a.name) < ranks.at(b.name); });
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
    Diagnostics diagnostics = flattenKinds(project.kinds);
    for (const Include& include : project.includes)
        diagnostics.error({"include", include.file}, "this file was not read, as the project was not loaded from disk");
    Helpers helpers;
    // By index, as the list grows.
    for (std::size_t i = 0; i < project.assessments.size(); ++i) {
        const std::string name = project.assessments[i].name;
        const std::string wanted = std::exchange(project.assessments[i].preset, {});
        if (const Project* preset = findModel(wanted)) {
            helpers[name] = fillIn(project, project.assessments[i], *preset);
            for (const std::string& helper : helpers[name])
                if (!findNamed(project.assessments, helper))
                    project.assessments.push_back({.name = helper, .preset = helper});
        } else if (!wanted.empty()) {
            diagnostics.error(Place{"assessment", name}.at("preset"), noSuchModel(wanted));
        }
    }
    orderHelpers(project, helpers);
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            if (node.type == "use")
                inheritConsideration(project, settingText(node.settings["name"]));
    return {std::move(project), std::move(diagnostics)};
}

std::set<std::string> namesThatPresetsUse(const Project& project) {
    Project bare;
    std::set<std::string> wanted;
    for (const Assessment& assessment : project.assessments)
        if (findModel(assessment.preset) && wanted.insert(assessment.preset).second)
            bare.assessments.push_back({.name = "#" + assessment.preset, .preset = assessment.preset});
    bare = *applyPresets(std::move(bare));
    std::set<std::string> considerations;
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            if (node.type == "use")
                considerations.insert(settingText(node.settings["name"]));
    for (const Node& own : project.considerations)
        considerations.erase(own.id);
    for (const std::string& name : considerations)
        inheritConsideration(bare, name);

    std::set<std::string> names;
    const auto mention = [&](const std::string& text) {
        expr::NamesUsed used = expr::namesUsed(text);
        names.merge(used.owners);
        names.merge(used.members);
    };
    std::vector<std::string> formulas;
    for (const Assessment& assessment : bare.assessments) {
        mention(assessment.over);
        mention(assessment.places);
        for (const auto* list : {&assessment.inputs, &assessment.filters, &assessment.columns, &assessment.summaries})
            for (const Formula& formula : *list) {
                mention(formula.value);
                formulas.push_back(formula.name);
            }
    }
    for (const std::string& name : formulas)
        names.erase(name);
    for (const Node& consideration : bare.considerations)
        for (const Json& setting : consideration.settings.items())
            mention(settingText(setting));
    for (const auto& declared : {namesOf(bare.parameters), namesOf(bare.variables), namesOf(bare.assessments)})
        names.insert(declared.begin(), declared.end());
    return names;
}

Diagnostics switchPreset(Project& project, const std::string& assessment, const std::string& preset) {
    Diagnostics diagnostics;
    Assessment* changed = findNamed(project.assessments, assessment);
    const Project* next = findModel(preset);
    if (!changed || !next) {
        diagnostics.error({"preset"}, changed ? noSuchModel(preset)
                                              : noSuch("assessment", assessment, namesOf(project.assessments)));
        return diagnostics;
    }
    if (const Project* old = findModel(std::exchange(changed->preset, preset)))
        for (const Parameter& parameter : old->parameters)
            if (!findNamed(next->parameters, parameter.name))
                inheritParameter(project, *old, parameter);
    return diagnostics;
}

} // namespace nerve
