// How a record of the project file lists its keys.
#pragma once

#include "core/base/json.h"

#include <string_view>
#include <tuple>

namespace nerve::format {

enum Presence { optional, required };

template <class Record, class Value>
struct Key {
    std::string_view name;
    Value Record::*member;
    Presence presence = optional; // an optional key is left out while it has its default
};

template <class Record, class Value>
Key(const char*, Value Record::*) -> Key<Record, Value>;
template <class Record, class Value>
Key(const char*, Value Record::*, Presence) -> Key<Record, Value>;

template <class Record>
inline constexpr auto keys = std::tuple{};

// Where a record keeps the fields that are not among its keys.
template <class Record>
inline constexpr Json Record::*rest = &Record::unknown;

} // namespace nerve::format
