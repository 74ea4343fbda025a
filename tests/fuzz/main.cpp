// nerve-fuzz --target=NAME [--seeds=FOLDER] [libFuzzer's options]. Without a target, it lists them.
#include "tests/fuzz/mutator.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>

#include <unistd.h>

namespace nerve::fuzz {
namespace {

Target chosen;

const Seeds& seeds() {
    static const Seeds all = chosen.seeds();
    return all;
}

std::string optionIn(std::span<char*> arguments, std::string_view option) {
    for (const std::string_view argument : arguments)
        if (argument.starts_with(option))
            return std::string(argument.substr(option.size()));
    return {};
}

void choose(std::string_view name) {
    for (const Targets& family : {textTargets(), projectTargets(), importTargets(), runTargets()}) {
        for (const Target& target : family) {
            if (name.empty())
                std::cout << target.name << '\n';
            else if (target.name == name)
                chosen = target;
        }
    }
    if (!name.empty() && !chosen.run)
        std::cerr << "There is no target " << name << ".\n";
    if (!chosen.run)
        std::exit(name.empty() ? 0 : 2);
}

void writeSeeds(const std::string& folder) {
    std::filesystem::create_directories(folder);
    int count = 0;
    for (const std::string& seed : seeds())
        std::ofstream(folder + "/" + std::to_string(++count), std::ios::binary) << seed;
    require(count > 0, "a target has seeds");
}

struct ScratchFile {
    std::filesystem::path path = std::filesystem::temp_directory_path() / ("nerve-fuzz-" + std::to_string(getpid()));

    ~ScratchFile() { std::filesystem::remove(path); }
};

} // namespace

void require(bool holds, std::string_view promise, std::string_view evidence) {
    if (holds)
        return;
    std::cerr << "BROKEN: " << promise << '\n' << evidence << '\n';
    std::abort();
}

std::string fileWith(std::string_view bytes) {
    static const ScratchFile file;
    std::filesystem::remove(file.path);
    std::ofstream(file.path, std::ios::binary) << bytes;
    return file.path;
}

} // namespace nerve::fuzz

using namespace nerve::fuzz;

extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
    const std::span arguments(*values, *count);
    choose(optionIn(arguments, "--target="));
    if (const std::string folder = optionIn(arguments, "--seeds="); !folder.empty())
        writeSeeds(folder);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    chosen.run({bytes, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room, unsigned seed) {
    static Mutator mutator(chosen.shape, seeds());
    return mutator.mutate({bytes, size}, seed).copy(bytes, room);
}
