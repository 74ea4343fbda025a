#include "tests/fuzz/mutator.h"

#include "core/base/text.h"
#include "core/link/record_reader.h"
#include "core/link/record_writer.h"

#include <limits>
#include <sstream>

extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

namespace nerve::fuzz {
namespace {

using Spots = std::vector<std::pair<Json*, std::string>>;

void addSpots(Json& value, const std::string& key, Spots& spots) {
    spots.emplace_back(&value, key);
    for (std::size_t i = 0; i < value.size(); ++i)
        addSpots(value.items()[i], value.isObject() ? value.keys()[i] : key + "[]", spots);
}

Spots spotsOf(Json& whole) {
    Spots spots;
    addSpots(whole, {}, spots);
    return spots;
}

std::vector<std::string> linesOf(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream stream{std::string(text)};
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    return lines;
}

// A writer takes texts only as a list in braces.
void addRecord(link::RecordWriter& out, const link::Record& record) {
    const auto add = [&](link::RecordWriter::Texts texts) {
        out.add(record.op, record.entity, record.id, record.number, record.values, texts);
    };
    if (record.texts.empty())
        add({});
    else if (record.texts.size() == 1)
        add({record.texts[0]});
    else
        add({record.texts[0], record.texts[1]});
}

} // namespace

Mutator::Mutator(Shape shape, const Seeds& seeds) : m_shape(shape) {
    const auto learn = [&](std::string_view text) {
        Json whole = parseJson(text).value.value_or(Json());
        for (const auto& [value, key] : spotsOf(whole))
            m_values[key].push_back(*value);
    };
    for (const std::string& seed : seeds) {
        if (shape == Shape::json) {
            learn(seed);
        } else if (shape == Shape::records) {
            link::RecordReader reader(seed);
            while (const link::Record* record = reader.next())
                learn(record->text(0));
        } else {
            for (const std::string& line : linesOf(seed))
                learn(m_lines.emplace_back(line));
        }
    }
}

std::string Mutator::mutate(std::string_view input, unsigned seed) {
    m_random = {seed};
    if (below(m_shape == Shape::lines ? 2 : 10) == 0)
        return mutateBytes(input);
    return m_shape == Shape::json      ? mutateJson(input)
           : m_shape == Shape::records ? mutateRecords(input)
                                       : mutateLines(input);
}

std::string Mutator::mutateBytes(std::string_view bytes) {
    constexpr std::size_t growth = 64;
    std::string changed(bytes);
    changed.resize(bytes.size() + growth);
    changed.resize(LLVMFuzzerMutate(changed.data(), bytes.size(), changed.size()));
    return changed;
}

template <class Item>
void Mutator::reorder(std::vector<Item>& items) {
    if (items.empty())
        return;
    const auto spot = items.begin() + below(items.size());
    const std::size_t roll = below(3);
    if (roll == 0)
        items.erase(spot);
    else if (roll == 1)
        items.insert(spot, Item(anyOf(items)));
    else
        *spot = std::exchange(anyOf(items), Item(*spot));
}

std::string Mutator::mutateLines(std::string_view text) {
    std::vector<std::string> lines = linesOf(text);
    if (lines.empty() || below(4) == 0) {
        lines.insert(lines.begin() + below(lines.size() + 1), anyOf(m_lines));
    } else if (below(3) == 0) {
        reorder(lines);
    } else {
        std::string& line = anyOf(lines);
        line = m_shape == Shape::jsonLines ? mutateJson(line) : mutateBytes(line);
    }
    std::string changed;
    for (const std::string& line : lines)
        changed += line + '\n';
    return changed;
}

std::string Mutator::mutateJson(std::string_view text) {
    Checked<Json> whole = parseJson(text);
    if (!whole)
        return mutateBytes(text);
    const Spots spots = spotsOf(*whole);
    // Most other changes only break a name, whereas an odd number gets through to what computes with it.
    Spots numbers = spots;
    std::erase_if(numbers, [](const auto& spot) { return !parseNumber(spot.first->asText()); });
    const auto& [value, key] = anyOf(numbers.empty() || below(2) == 0 ? spots : numbers);
    if (below(6) == 0) {
        // From elsewhere in the same input, where the names fit.
        std::vector<const Json*> alike;
        for (const auto& [other, otherKey] : spots)
            if (otherKey == key)
                alike.push_back(other);
        *value = Json(below(3) == 0 ? *anyOf(spots).first : *anyOf(alike));
    } else {
        mutateValue(*value, key);
    }
    return writeJsonLine(*whole);
}

double Mutator::oddNumber() {
    static constexpr double sizes[] = {0,   1,    2,      3,      0.5,    17,     64,     255,  1024,  65535,  65536,
                                       1e6, 1e-9, 5e-324, 0x1p31, 0x1p32, 0x1p53, 0x1p63, 1e30, 1e300, 1.7e308};
    const double size = anyOf(sizes) - (below(4) == 0 ? 1 : 0);
    return below(4) == 0 ? -size : size;
}

void Mutator::mutateValue(Json& value, const std::string& key) {
    const auto known = m_values.find(key);
    const std::size_t roll = below(12);
    if (roll == 0)
        value = std::array{Json(), Json(!value.asBool()), Json(""), Json::array(), Json::object()}[below(5)];
    else if (roll < 4 && known != m_values.end())
        value = anyOf(known->second);
    else if (value.isArray() || value.isObject())
        mutateContainer(value, key);
    else if (value.isBool())
        value = !value.asBool();
    else if (!value.isText())
        value = roll < 6 ? value.asNumber() + static_cast<double>(below(5)) - 2 : oddNumber();
    else
        value =
            roll < (parseNumber(value.asText()) ? 10U : 6U) ? writeJsonLine(oddNumber()) : mutateBytes(value.asText());
}

void Mutator::mutateContainer(Json& value, const std::string& key) {
    const auto known = m_values.find(value.isArray() ? key + "[]" : key);
    if (known != m_values.end() && below(2) == 0) {
        const Json& graft = anyOf(known->second);
        if (value.isArray())
            value.push(graft);
        else if (!graft.keys().empty())
            if (const std::string& member = anyOf(graft.keys()); !value.find(member))
                value.set(member, graft[member]);
    } else if (value.isArray()) {
        reorder(value.items());
    } else if (value.size() > 0) {
        value.erase(std::string(anyOf(value.keys())));
    }
}

std::string Mutator::mutateRecords(std::string_view bytes) {
    std::vector<link::Record> records;
    link::RecordReader reader(bytes);
    while (const link::Record* record = reader.next())
        records.push_back(*record);
    if (records.empty())
        return mutateBytes(bytes);
    link::Record& record = anyOf(records);
    std::string text;
    const std::size_t roll = below(8);
    if (roll == 0) {
        reorder(records);
    } else if (roll == 1) {
        record.op = static_cast<link::Op>(below(link::opBits + 1));
    } else if (roll == 2) {
        record.entity = below(2) == 0 ? anyOf(records).entity : below(8) - 1;
    } else if (roll < 5) {
        std::uint32_t& whole = roll == 3 ? record.id : record.number;
        whole = static_cast<std::uint32_t>(below(4) == 0 ? m_random.next() : whole + below(33) - 16);
    } else if (!record.texts.empty()) {
        std::string_view& old = anyOf(record.texts);
        old = text = mutateJson(old);
    } else {
        constexpr double endless = std::numeric_limits<double>::infinity();
        const NerveValue values[] = {nerve_number(oddNumber()),
                                     nerve_vector(oddNumber(), oddNumber(), 0),
                                     {NERVE_VECTOR, 0, {{endless, 0, 0}}},
                                     nerve_entity(anyOf(records).entity),
                                     anyOf(records).value(0)};
        (record.values.empty() || roll == 5 ? record.values.emplace_back() : anyOf(record.values)) = anyOf(values);
    }
    link::RecordWriter out;
    for (const link::Record& each : records)
        addRecord(out, each);
    return std::string(out.bytes());
}

} // namespace nerve::fuzz
