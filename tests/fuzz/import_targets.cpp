// The files of other tools.
#include "core/exchange/btcpp_export/btcpp_export.h"
#include "core/exchange/cdda/convert.h"
#include "core/exchange/vocabulary_import.h"
#include "core/lab/check.h"
#include "core/project/project_file.h"
#include "core/sim/dry_run.h"
#include "tests/fuzz/samples.h"

namespace nerve::fuzz {
namespace {

Project reopened(const Project& project) {
    Checked<Project> again = readProject(writeProject(project));
    require(again.value.has_value(), "what is imported saves and reopens", again.diagnostics.errorText());
    return std::move(*again);
}

void requireValid(const Imported& imported) {
    const Diagnostics problems = checkProject(reopened(imported.project));
    require(!problems.hasErrors(), "what is imported has no errors", problems.errorText());
}

Seeds treeSeeds() {
    constexpr std::size_t longest = 8000;
    Seeds trees{sampleFile("tests/fuzz/seeds/format-3.xml"), sampleFile("tests/fuzz/seeds/format-4.xml")};
    for (const Project& project : sampleProjects())
        if (std::string tree = valueOf(writeBtcpp(project)); tree.size() <= longest)
            trees.push_back(std::move(tree));
    return trees;
}

void runTrees(std::string_view input) {
    // It would read whichever file of this machine a mutation names.
    std::string narrow(input);
    std::erase(narrow, '\0');
    if (narrow.find("<include") != std::string::npos)
        return;
    if (const Checked<Imported> imported = importFile(fileWith(input))) {
        requireValid(*imported);
        sim::dryRun(imported->project, {}, 3);
    }
}

Seeds monsterSeeds() {
    return {sampleFile("tests/fuzz/seeds/monsters.json")};
}

void runMonsters(std::string_view input) {
    if (const Checked<Imported> imported = cdda::convertFile("monsters.json", input))
        requireValid(*imported);
}

Seeds vocabularySeeds() {
    Seeds seeds;
    for (const Project& project : sampleProjects())
        seeds.push_back(lineOf({.vocabulary = project.vocabulary}));
    return seeds;
}

void runVocabulary(std::string_view input) {
    if (const Checked<Vocabulary> declared = loadDeclarations(fileWith(input)))
        checkProject(reopened({.vocabulary = withDeclarations(sampleProject("errands").vocabulary, *declared)}));
}

} // namespace

Targets importTargets() {
    return {{"btcpp", Shape::lines, treeSeeds, runTrees},
            {"monsters", Shape::json, monsterSeeds, runMonsters},
            {"vocabulary", Shape::json, vocabularySeeds, runVocabulary}};
}

} // namespace nerve::fuzz
