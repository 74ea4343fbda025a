#include "core/exchange/btcpp_export/names.h"

#include "core/exchange/btcpp/built_ins.h"

#include <fmt/format.h>

namespace nerve::btcpp_export {
namespace {

bool isLetter(char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
}

bool isLetterOrDigit(char each) {
    return isLetter(each) || (each >= '0' && each <= '9');
}

} // namespace

NamePool::NamePool(const std::vector<std::string>& reserved) {
    for (const std::string& name : reserved)
        m_taken.emplace(name, 1);
}

// A key may be a subtree's port too.
NamePool NamePool::forKeys() {
    return NamePool({"name", "ID", "true", "false"});
}

NamePool NamePool::forPorts() {
    return NamePool({"name", "ID"});
}

NamePool NamePool::forNodes() {
    std::vector<std::string> reserved = btcpp::builtInNames();
    reserved.insert(reserved.end(), {"Action", "Condition", "Control", "Decorator", "SubTree", "SubTreePlus",
                                     "BehaviorTree", "Root", "root"});
    return NamePool(reserved);
}

std::string NamePool::take(std::string_view wish) {
    std::string stem;
    for (const char each : wish) {
        if (static_cast<unsigned char>(each) >= 0x80)
            stem += fmt::format("{:02X}", static_cast<unsigned char>(each));
        else
            stem += isLetterOrDigit(each) ? each : '_';
    }
    if (stem.empty() || !isLetter(stem[0]))
        stem.insert(0, "x");
    std::string name = stem;
    while (!m_taken.emplace(name, 1).second)
        name = fmt::format("{}_{}", stem, ++m_taken[stem]);
    return name;
}

std::string wordsOf(std::string_view text) {
    constexpr std::size_t enough = 32;
    std::string words;
    bool gap = false;
    for (const char each : text) {
        if (!isLetterOrDigit(each)) {
            gap = !words.empty();
            continue;
        }
        if (gap && words.size() >= enough)
            break;
        words += gap ? std::string{'_', each} : std::string{each};
        gap = false;
    }
    return words;
}

} // namespace nerve::btcpp_export
