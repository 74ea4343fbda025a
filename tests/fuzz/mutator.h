// Changes an input by its lines, values or records. Changes of bytes alone seldom get past the syntax.
#pragma once

#include "core/base/json.h"
#include "core/base/random.h"
#include "tests/fuzz/target.h"

#include <map>

namespace nerve::fuzz {

class Mutator {
public:
    Mutator(Shape shape, const Seeds& seeds);

    std::string mutate(std::string_view input, unsigned seed);

private:
    std::size_t below(std::size_t count) { return m_random.next() % count; }
    template <class List>
    auto& anyOf(List& list) {
        return list[below(std::size(list))];
    }

    std::string mutateBytes(std::string_view bytes);
    std::string mutateJson(std::string_view text);
    std::string mutateLines(std::string_view text);
    std::string mutateRecords(std::string_view bytes);
    void mutateValue(Json& value, const std::string& key);
    void mutateContainer(Json& value, const std::string& key);
    double oddNumber();
    // Drops, repeats or swaps an item.
    template <class Item>
    void reorder(std::vector<Item>& items);

    Shape m_shape;
    Random m_random;
    // What the seeds have, to graft from. The items of a list `a` are under the key "a[]".
    std::map<std::string, std::vector<Json>> m_values;
    std::vector<std::string> m_lines;
};

} // namespace nerve::fuzz
