// Reads the values of a save, and keeps the first thing that is wrong with it.
#pragma once

#include "core/base/json.h"
#include "core/runtime/save/format.h"

namespace nerve::runtime::save {

// After a failure the reading goes on with harmless values, and its result is thrown away.
class Reader {
public:
    Reader(const Schema& schemaOfProgram, const Json& root) : schema(schemaOfProgram), m_root(root) {}

    // Each gives false. `at` must be part of the save.
    bool fail(const Json& at, std::string message);
    // For what a change to the export can explain.
    bool misfit(const Json& at, std::string message) { return sameExport && fail(at, std::move(message)); }
    bool failed() const { return m_culprit != nullptr; }
    // With the line, the column and the path.
    std::string failure() const;

    bool is(const Json& json, Json::Kind kind);
    // A member of this kind; null if it is missing or of another.
    const Json& optional(const Json& object, std::string_view key, Json::Kind kind);
    const Json& required(const Json& object, std::string_view key, Json::Kind kind);
    // The items of an optional list of objects, up to the capacity.
    std::span<const Json> records(const Json& object, std::string_view key, std::size_t capacity);

    // A required member, in text.
    std::uint64_t integer(const Json& object, std::string_view key);
    // These leave the cells as they are, and give false, if the value is missing or does not fit.
    bool value(const Json& json, expr::Type type, expr::Cell* cells);
    bool member(const Json& object, std::string_view key, expr::Type type, expr::Cell* cells);
    void fields(const Json& object, std::span<const Field> list, expr::Cell* cells);
    void variables(const Json& object, expr::Space space, expr::Cell* block);

    const Schema& schema;
    bool sameExport = true;

private:
    std::optional<std::uint32_t> indexOfMember(const Json& name, std::uint32_t enumeration);

    const Json& m_root;
    const Json* m_culprit = nullptr;
    std::string m_message;
};

} // namespace nerve::runtime::save
