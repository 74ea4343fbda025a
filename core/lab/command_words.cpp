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

} // namespace nerve::lab
