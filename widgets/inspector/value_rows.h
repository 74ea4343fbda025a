// Fields for values of a declared type, such as a default, a kind's facts or an event's arguments.
#pragma once

#include "widgets/inspector/page.h"

namespace nerve::ui {

// Makes the command that puts the whole new value in place of the old one. Null stands for none.
using StoreValue = std::function<Command(const Project& project, const Json& value)>;

// A name that can be given a value.
struct Declared {
    std::string name;
    std::string type;
    Json fallback;            // what holds while it is given none
    bool isInherited = false; // that is not its declaration's default
    std::string help;
    int capacity = 0;          // of a table
    std::vector<Field> fields; // of a table
};

// The attributes. `inherited` is an object with the values that replace their defaults.
std::vector<Declared> declaredFacts(const Page& page, const Json& inherited = {});
std::vector<Declared> declaredParameters(const Page& page, const Json& inherited = {});
std::vector<Declared> declaredVariables(const Page& page);
// What every agent has without an attribute, such as its facing.
std::vector<Declared> builtInFacts();
// For arguments and outputs.
std::vector<Declared> declaredFields(const std::vector<Field>& fields);

// "30, as grunt", or "absent".
QString describeInherited(const Json& value, const std::string& giver = {});

// A row's key is its `field`, such as "facts.weapons[1].ammo", and so is the field of its place.
struct ValueRows {
    Page& page;
    Place place;
    QStringList entities; // that a value of the type `entity` can name
    // Who gives the inherited value of a field such as "facts.health"; without this, no one is named.
    std::function<std::string(const std::string& field)> giver;

    // A list for a bool, an enumeration, a set or an entity; else a text field. Emptying it stores null.
    Row& value(const std::string& field, const QString& title, const std::string& type, const Json& now,
               const StoreValue& store) const;
    // Rows that can be added, moved and removed. The first change starts from a copy of the fallback.
    void table(const std::string& field, const Declared& declared, const Json& now, const StoreValue& store) const;
    // A field for each declared name but `except`, and for any other that the object has.
    void object(const std::string& field, const std::vector<Declared>& declared, const Json& now,
                const StoreValue& store, const std::optional<std::string>& except = {}) const;
    // As object(), but only for the names that have a value. A list with the key `field`.add gives one to another.
    void sparseObject(const std::string& field, const QString& adding, const std::vector<Declared>& declared,
                      const Json& now, const StoreValue& store) const;
};

// The value that a new thing of the type starts with, such as 0 or the first member.
Json firstValueOf(const Page& page, const std::string& type);

} // namespace nerve::ui
