// Hands out names that BehaviorTree.CPP accepts, each once.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace nerve::btcpp_export {

class NamePool {
public:
    static NamePool forKeys();
    static NamePool forPorts();
    // Nodes and trees share one.
    static NamePool forNodes();

    // The wish itself if it is free, starts with a letter and has only letters, digits and `_`.
    std::string take(std::string_view wish);

private:
    explicit NamePool(const std::vector<std::string>& reserved);

    std::map<std::string, int> m_taken; // with the last number that was put after each
};

// The words of an expression, as a short name: "count_hostiles_2".
std::string wordsOf(std::string_view text);

} // namespace nerve::btcpp_export
