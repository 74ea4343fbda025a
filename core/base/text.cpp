#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace nerve {
namespace {

constexpr std::size_t longestQuote = 60;

bool isContinuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

// Counts insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::string_view a, std::string_view b) {
    const std::size_t width = b.size() + 1;
    std::vector<std::size_t> cost((a.size() + 1) * width);
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            std::size_t& here = cost[i * width + j];
            if (i == 0 || j == 0) {
                here = i + j;
                continue;
            }
            here = std::min({cost[(i - 1) * width + j] + 1, cost[i * width + j - 1] + 1,
                             cost[(i - 1) * width + j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                here = std::min(here, cost[(i - 2) * width + j - 2] + 1);
        }
    }
    return cost.back();
}

} // namespace

std::string formatNumber(double value) {
    std::array<char, 64> buffer{};
    const double size = std::abs(value);
    const bool plain = value == 0 || (size >= 1e-5 && size < 1e16);
    const auto end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value == 0 ? 0.0 : value,
                                   plain ? std::chars_format::fixed : std::chars_format::scientific);
    return {buffer.data(), end.ptr};
}

std::optional<double> parseNumber(std::string_view text) {
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
        text.remove_prefix(1);
    double value = 0;
    const auto end = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end.ec != std::errc() || end.ptr != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::string_view trim(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

int countCharacters(std::string_view utf8) {
    return static_cast<int>(std::count_if(utf8.begin(), utf8.end(), [](char c) { return !isContinuation(c); }));
}

std::string quote(std::string_view text) {
    std::size_t kept = std::min(text.size(), longestQuote);
    while (kept > 0 && kept < text.size() && isContinuation(text[kept]))
        --kept;
    std::string quoted = "'";
    for (const char c : text.substr(0, kept))
        quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    return quoted + (kept < text.size() ? "...'" : "'");
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < pieces.size(); ++i)
        text.append(i > 0 ? separator : "").append(pieces[i]);
    return text;
}

std::string suggest(std::string_view name, const std::vector<std::string>& candidates) {
    if (name.size() > longestQuote)
        return {};
    const std::string lower = lowerCase(name);
    std::size_t bestDistance = std::max<std::size_t>(1, name.size() / 3) + 1;
    const std::string* best = nullptr;
    for (const std::string& candidate : candidates) {
        if (candidate == name || candidate.size() >= name.size() + bestDistance)
            continue;
        const std::size_t distance = editDistance(lower, lowerCase(candidate));
        if (distance < bestDistance && distance < name.size()) {
            bestDistance = distance;
            best = &candidate;
        }
    }
    return best ? "; did you mean " + quote(*best) + "?" : std::string();
}

std::string noSuch(std::string_view what, std::string_view name, const std::vector<std::string>& candidates) {
    constexpr std::size_t fewEnoughToList = 12;
    std::string hint = suggest(name, candidates);
    if (hint.empty() && !candidates.empty() && candidates.size() <= fewEnoughToList)
        hint = "; choose from " + join(candidates, ", ");
    return "there is no " + std::string(what) + " " + quote(name) + hint;
}

} // namespace nerve
