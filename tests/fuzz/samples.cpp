#include "tests/fuzz/samples.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/exchange/runtime_export.h"
#include "core/project/project_file.h"

#include <filesystem>
#include <set>

namespace nerve::fuzz {
namespace {

void dropRemarks(Json& value) {
    if (value.isObject() && value["help"].isText())
        value.erase("help");
    for (Json& item : value.items())
        dropRemarks(item);
}

std::string withoutRemarks(std::string_view text) {
    Json whole = valueOf(parseJson(text));
    whole.erase("layout");
    dropRemarks(whole);
    return writeJsonLine(whole);
}

void addProjects(const std::filesystem::path& folder, std::vector<Project>& projects) {
    for (const std::string path : std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {}))
        if (path.ends_with(".nerve.json"))
            projects.push_back(valueOf(readProject(withoutRemarks(valueOf(readFile(path))))));
}

} // namespace

std::string sampleFile(const std::string& path) {
    return valueOf(readFile(NERVE_SOURCE_DIR "/" + path));
}

const std::vector<Project>& sampleProjects() {
    static const std::vector<Project> all = [] {
        std::vector<Project> projects;
        for (const char* folder : {"resources/examples", "resources/templates", "tests/samples"})
            addProjects(std::filesystem::path(NERVE_SOURCE_DIR) / folder, projects);
        if (const char* harvest = std::getenv("NERVE_HARVEST"))
            addProjects(harvest, projects);
        return projects;
    }();
    return all;
}

const Project& sampleProject(std::string_view name) {
    const Project* project = findNamed(sampleProjects(), std::string(name));
    require(project != nullptr, "the sample exists", name);
    return *project;
}

std::vector<Project> sampleScenes(std::size_t longest) {
    std::vector<Project> scenes;
    for (const Project& project : sampleProjects())
        for (const Scenario& scenario : project.scenarios)
            scenes.emplace_back(project).scenarios = {scenario};
    std::erase_if(scenes, [&](const Project& scene) { return lineOf(scene).size() > longest; });
    return scenes;
}

std::string lineOf(const Project& project) {
    return writeJsonLine(valueOf(parseJson(writeProject(project))));
}

std::string exportOf(const Project& project) {
    return withoutRemarks(valueOf(exportRuntime(project)));
}

Seeds sampleExports() {
    Seeds exports;
    for (const Project& project : sampleProjects())
        if (!project.kinds.empty())
            exports.push_back(exportOf(project));
    return exports;
}

} // namespace nerve::fuzz
