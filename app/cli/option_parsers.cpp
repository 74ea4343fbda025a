#include "app/cli/option_parsers.h"

#include "core/base/text.h"
#include "core/sim/stage.h"

#include <charconv>

namespace nerve::cli {

void addPairs(CLI::App& command, const std::string& name, const std::string& form, std::vector<sim::Override>& list,
              const std::string& help) {
    const auto take = [name, form, &list](const std::vector<std::string>& pairs) {
        for (const std::string_view pair : pairs) {
            const std::size_t equals = pair.find('=');
            if (equals == std::string_view::npos || equals == 0)
                throw CLI::ValidationError(name, quote(pair) + " is not " + form);
            list.push_back({std::string(trim(pair.substr(0, equals))), std::string(trim(pair.substr(equals + 1)))});
        }
    };
    command.add_option_function<std::vector<std::string>>(name, take, help)->type_name(form)->allow_extra_args(false);
}

void addSet(CLI::App& command, Options& options, const std::string& help) {
    addPairs(command, "--set", "NAME=VALUE", options.setup.overrides, help);
}

// CLI11's own conversion would wrap a negative number, and read 010 as octal.
void addWholeNumber(CLI::App& command, const std::string& name, std::uint64_t most,
                    const std::function<void(std::uint64_t)>& take, const std::string& help, std::uint64_t least) {
    const auto convert = [=](const std::string& text) {
        std::uint64_t number = 0;
        const auto end = std::from_chars(text.data(), text.data() + text.size(), number);
        if (end.ec != std::errc() || end.ptr != text.data() + text.size() || number < least || number > most)
            throw CLI::ValidationError(name, quote(text) + " is not a whole number from " + std::to_string(least) +
                                                 " to " + std::to_string(most));
        take(number);
    };
    command.add_option_function<std::string>(name, convert, help)->type_name("N");
}

void addRepeated(CLI::App& command, const std::string& name, const std::string& form,
                 const std::function<void(const std::string&)>& take, const std::string& help) {
    const auto takeAll = [take](const std::vector<std::string>& texts) { std::ranges::for_each(texts, take); };
    command.add_option_function<std::vector<std::string>>(name, takeAll, help)
        ->type_name(form)
        ->allow_extra_args(false);
}

void addSetup(CLI::App& command, Options& options) {
    command.add_option("--scenario", options.setup.scenario, "Default: the project's first");
    addWholeNumber(
        command, "--seed", UINT64_MAX, [&](std::uint64_t seed) { options.setup.seed = seed; },
        "Of a batch, the first; default: 1");
    addWholeNumber(
        command, "--ticks", sim::maxTicks, [&](std::uint64_t ticks) { options.setup.ticks = static_cast<int>(ticks); },
        "Run at most ticks 0 to N-1; default: the scenario's limit");
    addSet(command, options, "Set a parameter for every agent, or AGENT.NAME for one");
    addPairs(command, "--preset", "ASSESSMENT=PRESET", options.setup.presets, "Give an assessment another preset");
    command.add_option("--off", options.setup.off, "Switch off the node with this id, or graph/id")
        ->type_name("NODE")
        ->allow_extra_args(false);
}

} // namespace nerve::cli
