// Paths to and from the UTF-8 text that the rest of the program keeps them as.
#pragma once

#include <filesystem>
#include <string>

namespace nerve {

inline std::filesystem::path pathOf(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

// With '/' between its parts on every system.
inline std::string utf8Of(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace nerve
