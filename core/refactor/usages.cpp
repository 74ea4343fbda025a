#include "core/refactor/usages.h"

#include "core/base/text.h"
#include "core/includes/mention_walk.h"
#include "core/presets/presets.h"

#include <algorithm>

namespace nerve::refactor {
namespace {

void dropOverridden(Assessment& inherited, const Assessment& own) {
    if (!own.over.empty() || !own.places.empty())
        inherited.over = inherited.places = {};
    for (const auto list : {&Assessment::inputs, &Assessment::filters, &Assessment::columns, &Assessment::summaries})
        for (Formula& formula : inherited.*list)
            if (findNamed(own.*list, formula.name))
                formula.value.clear();
}

// What presets supply: to the project as it is, and then to each variant of a test that switches one.
std::vector<Project> presetParts(const std::vector<SourceFile>& files, const Glossary& glossary) {
    std::vector<Assessment> own;
    std::set<std::string> considerations;
    std::set<std::pair<std::string, std::string>> switched;
    Project bare{.graphs = {{}}};
    for (std::size_t file = 0; file < files.size(); ++file) {
        const Project& project = files[file].project;
        const Namespace& names = glossary.namespaceOf(file);
        for (const Assessment& assessment : project.assessments) {
            own.emplace_back(assessment).name = names.outside(Namespace::assessment, assessment.name);
            if (!assessment.preset.empty())
                bare.assessments.push_back({own.back().name, assessment.preset});
        }
        for (const Node& consideration : project.considerations)
            considerations.insert(names.outside(Namespace::consideration, consideration.id));
        for (const Graph& graph : project.graphs)
            std::copy_if(graph.nodes.begin(), graph.nodes.end(), std::back_inserter(bare.graphs[0].nodes),
                         [](const Node& node) { return node.type == "use"; });
        for (const Scenario& scenario : project.scenarios)
            for (const ScenarioTest& test : scenario.tests)
                for (const Variant& variant : test.variants)
                    for (const std::string& name : variant.presets.keys())
                        switched.emplace(variant.presets[name].asText(), names.outside(Namespace::assessment, name));
    }
    std::vector<Project> parts{*applyPresets(std::move(bare))};
    parts[0].graphs.clear();
    std::erase_if(parts[0].considerations, [&](const Node& node) { return considerations.contains(node.id); });
    for (const auto& [preset, name] : switched)
        parts.push_back(*applyPresets({.assessments = {{name, preset}}}));
    for (Project& part : parts)
        for (Assessment& inherited : part.assessments)
            if (const Assessment* overrides = findNamed(own, inherited.name))
                dropOverridden(inherited, *overrides);
    return parts;
}

} // namespace

std::vector<Usage> usagesIn(const std::vector<SourceFile>& files) {
    const Glossary glossary(files);
    std::vector<Usage> usages;
    std::set<Referent> ownAssessments;
    bool isInPreset = false;
    MentionWalk walk(glossary, [&](const Mention& mention) {
        const bool isAssessment = mention.use == Use::declares && mention.referent.sort() == "assessment";
        if (isAssessment && !isInPreset)
            ownAssessments.insert(mention.referent);
        else if (isAssessment && ownAssessments.contains(mention.referent))
            return std::nullopt;
        Usage& usage = usages.emplace_back(Usage{mention.referent, mention.place, mention.use,
                                                 std::string(mention.text), std::string(mention.spelling), isInPreset});
        usage.place.column = mention.column;
        usage.place.length = mention.column > 0 ? countCharacters(mention.spelling) : 0;
        return std::nullopt;
    });
    for (std::size_t file = 0; file < files.size(); ++file) {
        Project copy = files[file].project;
        walk.walk(copy, file);
    }
    isInPreset = true;
    for (Project& part : presetParts(files, glossary))
        walk.walk(part, 0);
    return usages;
}

std::vector<Usage> usagesIn(const Project& project) {
    return usagesIn(asOnlyFile(project));
}

std::set<Referent> namesakesOf(const Project& project, const Referent& referent) {
    const std::string& name = referent.name();
    std::set<Referent> disclosed{{"attribute", name}};
    for (const Brain& brain : project.brains)
        if (findNamed(brain.insights, name))
            disclosed.insert({"brain", brain.name, "insight", name});
    if (disclosed.contains(referent))
        return disclosed;
    if (const Action* spawn = findNamed(project.vocabulary.actions, "spawn"); spawn && !spawn->parameters.empty()) {
        std::set<Referent> spawned{{"kind", name}, {"enumeration", spawn->parameters[0].type, "member", name}};
        if (spawned.contains(referent))
            return spawned;
    }
    return {referent};
}

Referent referentOf(const Place& place) {
    // The problems of a test without a map are placed as a part of nothing.
    if (place.section.empty())
        return {place.part, place.partId};
    return {place.section, place.item, place.part, place.partId};
}

std::vector<Referent> referentsAt(const std::vector<Usage>& usages, const Place& place) {
    const Referent own = referentOf(place);
    std::vector<Referent> found;
    const auto add = [&](const auto& fits) {
        for (const Usage& usage : usages)
            if (fits(usage) && std::find(found.begin(), found.end(), usage.referent) == found.end())
                found.push_back(usage.referent);
    };
    const auto declares = [&](const Referent& wanted) {
        return [wanted](const Usage& usage) { return usage.use == Use::declares && usage.referent == wanted; };
    };
    const auto isHere = [&](const Usage& usage) {
        return usage.place.partId == own.partId && usage.place.item == own.item && usage.place.part == own.part &&
               usage.place.section == own.section && usage.use != Use::arranges && usage.referent != own &&
               usage.referent.section != Referent::builtIn && usage.referent.section != Referent::unknown;
    };
    add([&](const Usage& usage) {
        const int offset = place.column - usage.place.column;
        const bool isAtCursor = usage.place.column == 0 || (offset >= 0 && offset <= usage.place.length);
        return isAtCursor && !place.field.empty() && usage.place.field == place.field && isHere(usage) &&
               usage.use != Use::declares;
    });
    if (own.part != "node")
        add(declares(own));
    add([&](const Usage& usage) { return usage.place.field == place.field && isHere(usage); });
    add([&](const Usage& usage) { return !own.part.empty() && isHere(usage); });
    add(declares(own));
    if (found.empty())
        add(declares({own.section, own.item}));
    return found;
}

} // namespace nerve::refactor
