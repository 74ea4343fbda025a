// One reader of files or messages as libFuzzer drives it, with what then uses the thing that was read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nerve::fuzz {

// What an input is made of, so that most mutations leave it readable.
enum class Shape { lines, json, jsonLines, records };

using Seeds = std::vector<std::string>;

struct Target {
    std::string_view name;
    Shape shape;
    Seeds (*seeds)();
    void (*run)(std::string_view input);
};

using Targets = std::vector<Target>;

Targets textTargets();
Targets projectTargets();
Targets importTargets();
Targets runTargets();

// Aborts unless it holds, which libFuzzer reports like a crash.
void require(bool holds, std::string_view promise, std::string_view evidence = {});

// The path of a file with these bytes, for a reader that takes nothing else. The next call replaces it.
std::string fileWith(std::string_view bytes);

} // namespace nerve::fuzz
