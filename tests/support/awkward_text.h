// Fills a project with text that some format would take for markup, code or a formula.
#pragma once

#include "core/base/text.h"
#include "core/includes/glossary.h"
#include "core/includes/join.h"
#include "core/project/project_file.h"
#include "core/refactor/rename.h"
#include "core/refactor/usages.h"

namespace nerve::test {

// No text of Nerve's own has this tag, so wherever it stands unescaped, it came from the user.
inline constexpr const char* usersTag = "<b id=u>";

inline std::string awkward(const std::string& text) {
    return "=1+1 " + text + ' ' + usersTag + "\" */ & ]]> --> \\\n#error Волк 狼 ذئب 🐺";
}

// Gives every record a help text, and every node a label.
inline void addAwkwardHelp(Json& json) {
    for (std::size_t i = 0; i < json.size(); ++i)
        if (const std::string key = json.isObject() ? json.keys()[i] : "";
            key != "facts" && key != "arguments" && key != "timeline")
            addAwkwardHelp(json.items()[i]);
    if (json.find("id") && json.find("type"))
        json.set("label", awkward(json["label"].asText()));
    if (json.find("name") || json.find("label"))
        json.set("help", awkward(json["help"].asText()));
}

// The example with those, and with such a name for the first few of each sort that can have one.
inline Project awkwardExample(const std::string& name) {
    Project project = loadWholeProject(NERVE_SOURCE_DIR "/resources/examples/" + name + ".nerve.json").value.value();
    std::vector<Referent> declared;
    std::map<std::string, int> counts;
    for (const refactor::Usage& usage : refactor::usagesIn(project))
        if (!usage.isInPreset && usage.use == Use::declares && counts[usage.referent.sort()]++ < 3)
            declared.push_back(usage.referent);
    // Parts first, while their owners have the names that they are known by here.
    std::stable_partition(declared.begin(), declared.end(), [](const Referent& each) { return !each.part.empty(); });
    std::vector<SourceFile> files = asOnlyFile(std::move(project));
    for (const Referent& referent : declared)
        if (refactor::Renamed renamed = refactor::rename(files, referent, awkward(referent.name()));
            renamed.refusal.empty())
            files[0].project = std::move(renamed.files.at(0));
    Json json = parseJson(writeProject(files[0].project)).value.value();
    addAwkwardHelp(json);
    json.set("name", awkward(name)).set("time_unit", awkward("turn"));
    return readProject(writeJson(json)).value.value();
}

} // namespace nerve::test
