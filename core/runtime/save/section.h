// One object of a save. Whatever it was not asked for is reported as dropped, so that nothing is lost unseen.
#pragma once

#include "core/runtime/save/reader.h"

namespace nerve::runtime::save {

class Section {
public:
    // How the report speaks of its members.
    struct Wording {
        const char* what = "";
        std::string prefix;
        const char* whyLeft = reason::removed;
        const char* whyMissing = reason::added;
        bool asOne = false; // the prefix is the name of them all
    };

    Section(Reader& reader, const Json& object, Wording wording);
    Section(const Section&) = delete;
    Section& operator=(const Section&) = delete;
    ~Section();

    const Json& json() const { return m_object; }
    // Null if it is missing.
    const Json* take(std::string_view key);
    // These are the reader's.
    const Json& optional(std::string_view key, Json::Kind kind);
    const Json& required(std::string_view key, Json::Kind kind);
    std::span<const Json> records(std::string_view key);
    std::uint64_t integer(std::string_view key);
    const Json& object(std::string_view key) { return optional(key, Json::Kind::object); }

    // These leave the cells as they are, and give false, if the value is missing or does not fit. The first is for what
    // every save holds, so that it is new if it is missing.
    bool value(std::string_view key, expr::Type type, expr::Cell* cells);
    bool valueIfSaved(std::string_view key, expr::Type type, expr::Cell* cells);
    // Reports only losses.
    void fields(std::span<const Field> list, expr::Cell* cells);
    void variables(expr::Space space, expr::Cell* block);

    // Whether any value that was read is dropped, in whole or in part.
    bool hasLost() const { return m_hasLost; }
    void note(Carry how, std::string_view key, std::string why = {});
    void noteMissing(std::string_view key);

private:
    bool read(const Json& json, std::string_view key, expr::Type type, expr::Cell* cells, bool noteKept);

    Reader& m_reader;
    const Json& m_object;
    Wording m_wording;
    std::vector<bool> m_taken;
    std::size_t m_next = 0;
    bool m_hasLost = false;
};

} // namespace nerve::runtime::save
