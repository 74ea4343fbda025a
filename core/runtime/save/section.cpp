#include "core/runtime/save/section.h"

#include "core/base/text.h"

namespace nerve::runtime::save {

using expr::Cell;
using expr::Type;

Section::Section(Reader& reader, const Json& object, Wording wording)
    : m_reader(reader), m_object(object), m_wording(std::move(wording)),
      m_taken(reader.report.wanted ? object.keys().size() : 0) {}

Section::~Section() {
    for (std::size_t i = 0; i < m_taken.size(); ++i)
        if (!m_taken[i])
            note(Carry::dropped, m_object.keys()[i], m_wording.whyLeft);
}

// Members are mostly asked for in the order in which they were written.
const Json* Section::take(std::string_view key) {
    const std::vector<std::string>& keys = m_object.keys();
    for (std::size_t step = 0; step < keys.size(); ++step) {
        const std::size_t i = (m_next + step) % keys.size();
        if (keys[i] != key)
            continue;
        if (!m_taken.empty())
            m_taken[i] = true;
        m_next = i + 1;
        return &m_object.items()[i];
    }
    return nullptr;
}

const Json& Section::optional(std::string_view key, Json::Kind kind) {
    static const Json nothing;
    const Json* const found = take(key);
    return found && m_reader.is(*found, kind) ? *found : nothing;
}

const Json& Section::required(std::string_view key, Json::Kind kind) {
    take(key);
    return m_reader.required(m_object, key, kind);
}

std::span<const Json> Section::records(std::string_view key) {
    take(key);
    return m_reader.records(m_object, key);
}

std::uint64_t Section::integer(std::string_view key) {
    take(key);
    return m_reader.integer(m_object, key);
}

void Section::note(Carry how, std::string_view key, std::string why) {
    if (m_reader.report.wanted)
        m_reader.report.addOnce(how, m_wording.what, m_wording.prefix + std::string(m_wording.asOne ? "" : key),
                                std::move(why));
}

void Section::noteMissing(std::string_view key) {
    if (!m_reader.sameExport)
        note(Carry::defaulted, key, m_wording.whyMissing);
}

bool Section::read(const Json& json, std::string_view key, Type type, Cell* cells, bool noteKept) {
    Reader::Read result = m_reader.value(json, type, cells);
    m_hasLost = m_hasLost || !result.loss.empty();
    if (!result.loss.empty())
        note(Carry::dropped, key, std::move(result.loss));
    else if (noteKept)
        note(Carry::kept, key);
    return result.stored;
}

bool Section::value(std::string_view key, Type type, Cell* cells) {
    const Json* const found = take(key);
    if (!found)
        noteMissing(key);
    return found && read(*found, key, type, cells, true);
}

bool Section::valueIfSaved(std::string_view key, Type type, Cell* cells) {
    const Json* const found = take(key);
    return found && read(*found, key, type, cells, true);
}

void Section::fields(std::span<const Field> list, Cell* cells) {
    for (const Field& field : list) {
        const Json* const found = take(field.name);
        const bool stored = found && read(*found, field.name, field.type, cells + field.cell, false);
        if (field.required && !(stored && cells[field.cell].exists()))
            m_reader.fail(m_object, quote(field.name) + " is missing, or is not " + m_reader.describe(field.type));
    }
}

void Section::variables(expr::Space space, Cell* block) {
    for (const Slot& slot : m_reader.schema.factSlots)
        if (slot.form == Slot::Form::variable && slot.space == space)
            value(slot.name, slot.type, block + slot.cell);
}

} // namespace nerve::runtime::save
