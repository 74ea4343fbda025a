// Reads the values of a save, and keeps the first thing that is wrong with it.
#pragma once

#include "core/base/json.h"
#include "core/runtime/save/format.h"
#include "core/runtime/save/report.h"

#include <functional>

namespace nerve::runtime::save {

// Gives the id that a saved entity has now; all bits are set if it is gone.
using Remap = std::function<std::uint64_t(std::uint64_t)>;

// An action that was running, and has no node to run on in.
struct Orphan {
    std::uint64_t entity;
    std::uint32_t action;
    std::uint32_t node; // as the host knew it, or `nowhere`
    bool isWindingDown;
};

// The same for a slow query.
struct OrphanQuestion {
    std::uint64_t entity;
    std::uint32_t query;
    std::uint64_t ticket;
    std::vector<expr::Cell> arguments;
};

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
    // The items of an optional list of objects.
    std::span<const Json> records(const Json& object, std::string_view key);
    // Gives why the rest of a list is dropped.
    std::string overflow(const Json& list, std::size_t capacity);

    // A required member, in text.
    std::uint64_t integer(const Json& object, std::string_view key);
    // The same, remapped. Absent if it is gone.
    expr::Cell entity(const Json& object, std::string_view key);

    struct Read {
        bool stored = true; // otherwise the cells are as they were
        std::string loss;   // why all or some of the value is dropped
    };
    Read value(const Json& json, expr::Type type, expr::Cell* cells);
    std::string describe(expr::Type type) const;

    const Schema& schema;
    bool sameExport = true;
    Remap remap;
    Report report;
    std::vector<Orphan> orphans;
    std::vector<OrphanQuestion> orphanQuestions;

private:
    Read refuse(const Json& at, std::string why);
    Read member(const Json& name, std::uint32_t enumeration, expr::Cell* index);
    expr::Cell remapped(const Json& at, std::uint64_t saved);

    std::map<std::uint64_t, std::uint64_t> m_newIds; // so that the game is asked once for each
    std::map<std::uint64_t, std::uint64_t> m_oldIds;
    const Json& m_root;
    const Json* m_culprit = nullptr;
    std::string m_message;
};

} // namespace nerve::runtime::save
