// Guesses which new name stands for one that is gone.
#pragma once

#include "core/base/text.h"

#include <map>

namespace nerve::lab {

// Only things of one sort, such as variables that are numbers, can be each other.
class Renames {
public:
    void noteGone(const std::string& sort) { ++m_sorts[sort].gone; }
    void noteNew(const std::string& sort, std::string name) { m_sorts[sort].added.push_back(std::move(name)); }

    // The only new one for the only one that is gone, or else one that is spelt alike. Empty without either.
    std::string guess(const std::string& sort, const std::string& name) const {
        constexpr std::size_t mostCompared = 64;
        const auto found = m_sorts.find(sort);
        if (found == m_sorts.end() || found->second.added.size() > mostCompared)
            return {};
        const Sort& same = found->second;
        for (const std::string& added : same.added)
            if (added != name && ((same.gone == 1 && same.added.size() == 1) || isAlike(name, added)))
                return added;
        return {};
    }

private:
    struct Sort {
        int gone = 0;
        std::vector<std::string> added;
    };

    // A path that two names share does not make them alike.
    static bool isAlike(const std::string& a, const std::string& b) {
        const auto last = [](const std::string& name) { return name.substr(name.find_last_of("./") + 1); };
        return last(a) == last(b) || !suggest(last(a), {last(b)}).empty();
    }

    std::map<std::string, Sort> m_sorts;
};

} // namespace nerve::lab
