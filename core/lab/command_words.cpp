#include "core/lab/command_words.h"

#include <fmt/format.h>

namespace nerve::lab {

std::string shellWord(const std::string& text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    if (!text.empty() && text.find_first_not_of(plain) == std::string::npos)
        return text;
    std::string word = "'";
    for (const char c : text)
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

// A value that starts with a dash would be taken for the next option.
std::string shellOption(const char* name, const std::string& value) {
    return fmt::format(" --{}{}{}", name, value.starts_with('-') ? '=' : ' ', shellWord(value));
}

std::string shellOptionsOf(const sim::RunSetup& setup) {
    std::string text;
    for (const auto& [option, list] : {std::pair("set", &setup.overrides), std::pair("preset", &setup.presets)})
        for (const sim::Override& given : *list)
            text += shellOption(option, given.name + '=' + given.value);
    for (const std::string& node : setup.off)
        text += shellOption("off", node);
    return text;
}

std::vector<std::string> changesInWords(const sim::RunSetup& setup, std::string_view presetForm,
                                        std::string_view offForm) {
    std::vector<std::string> changes;
    for (const sim::Override& given : setup.overrides)
        changes.push_back(given.name + " = " + given.value);
    for (const sim::Override& given : setup.presets)
        changes.push_back(fmt::format(fmt::runtime(presetForm), given.name, given.value));
    for (const std::string& node : setup.off)
        changes.push_back(fmt::format(fmt::runtime(offForm), node));
    return changes;
}

} // namespace nerve::lab
