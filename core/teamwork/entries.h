// Tells which entry of a list or an object is which in another version of it.
#pragma once

#include "core/base/json.h"

#include <initializer_list>
#include <unordered_map>

namespace nerve::teamwork {

using Ids = std::vector<std::string>;

// How the versions of a value are taken apart.
struct Form {
    enum Kind { whole, members, names, records };

    // `key` is the value's key in the file. Null versions are left out there.
    static Form of(std::string_view key, std::initializer_list<const Json*> versions);

    Kind kind = whole;
    std::string_view nameKey; // of records; empty if they have no names
};

// The entries of one version, each with an id that it has in every version. The value must outlive them.
class Entries {
public:
    static Entries ofMembers(const Json* object);
    Entries(const Json* value, Form form);
    // A record that was renamed, or has no name and was changed, gets the id that it has in `earlier`.
    Entries(const Json* value, Form form, const Entries& earlier);

    const Ids& ids() const { return m_ids; }
    const Json* find(const std::string& id) const;
    // Its name, or its position from 1 if it has none.
    std::string nameOf(const std::string& id) const;

private:
    using Positions = std::vector<std::size_t>;

    void adoptIds(const Positions& strangers, const Entries& earlier, const Positions& missed);
    void index();

    const Json* m_value;
    Form m_form;
    Ids m_ids;
    std::unordered_map<std::string, std::size_t> m_positions;
};

} // namespace nerve::teamwork
