// Writes a folder for each scenario of each project, with all that a replay on another platform needs.
#include "core/base/file.h"
#include "core/exchange/runtime_export.h"
#include "core/includes/join.h"
#include "tests/hosts/transcript.h"

#include <filesystem>
#include <iostream>
#include <span>

int main(int argc, char** argv) try {
    if (argc < 3)
        throw std::runtime_error("usage: write-transcripts FOLDER PROJECTS...");
    for (const std::filesystem::path file : std::span(argv + 2, argv + argc)) {
        const nerve::Project project = nerve::loadWholeProject(file.string()).value.value();
        const std::string exported = nerve::exportRuntime(project).value.value();
        for (const nerve::Scenario& scenario : project.scenarios) {
            const std::string folder = argv[1] + ("/" + file.stem().stem().string()) + "/" + scenario.name;
            std::filesystem::create_directories(folder);
            const nerve::test::Transcript transcript = nerve::test::transcriptOf(project, {scenario.name});
            for (const auto& [name, text] : {std::pair{"/runtime.json", &exported},
                                             {"/feed", &transcript.feed},
                                             {"/decisions", &transcript.decisions}})
                if (const nerve::Diagnostics failure = nerve::writeFile(folder + name, *text); failure.hasErrors())
                    throw std::runtime_error(failure.errorText());
        }
    }
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
