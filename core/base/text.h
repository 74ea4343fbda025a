// Names and numbers as text, the same under every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nerve {

// The shortest spelling that reads back as the same number.
std::string formatNumber(double value);
// A finite number with a decimal point, and nothing else.
std::optional<double> parseNumber(std::string_view text);

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);
int countCharacters(std::string_view utf8);

// Users' text in single quotes for a message: on one line, and cut short if long.
std::string quote(std::string_view text);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);

// "; did you mean 'health'?" when a candidate is close to the name, else nothing.
std::string suggest(std::string_view name, const std::vector<std::string>& candidates);

// The first item whose `name` matches, or null.
template <class List>
auto findNamed(List& list, std::string_view name) -> decltype(&*list.begin()) {
    for (auto& item : list)
        if (item.name == name)
            return &item;
    return nullptr;
}

// The index of the first item whose `name` matches, or -1.
template <class List>
int indexOfNamed(const List& list, std::string_view name) {
    const auto* item = findNamed(list, name);
    return item ? static_cast<int>(item - list.data()) : -1;
}

template <class List>
std::vector<std::string> namesOf(const List& list) {
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const auto& item : list)
        names.emplace_back(item.name);
    return names;
}

// "there is no graph 'mian'; did you mean 'main'?"
std::string noSuch(std::string_view what, std::string_view name, const std::vector<std::string>& candidates);

} // namespace nerve
