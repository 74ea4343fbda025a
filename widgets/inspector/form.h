// Fields of the inspector that each edit one member of a record, wherever in the project that record lies.
#pragma once

#include "core/base/text.h"
#include "widgets/document/declaration_edits.h"
#include "widgets/inspector/value_rows.h"
#include "widgets/theme/plain_text.h"

namespace nerve::ui {

// A value as it is now, and the way to it that a command needs.
template <class T>
struct Held {
    const T& now;
    std::function<T&(Project&)> reach;

    template <class Member, class Record>
    Held<Member> operator[](Member Record::*member) const {
        return {now.*member, [outer = reach, member](Project& project) -> Member& { return outer(project).*member; }};
    }

    // Of a list.
    auto entry(std::size_t index) const {
        using Entry = typename T::value_type;
        return Held<Entry>{now[index],
                           [outer = reach, index](Project& project) -> Entry& { return outer(project)[index]; }};
    }
};

Held<Project> wholeProject(const Page& page);

// It must have a value.
template <class T>
Held<T> valueOf(const Held<std::optional<T>>& held) {
    return {*held.now, [reach = held.reach](Project& project) -> T& { return *reach(project); }};
}

using Names = std::vector<std::string>;

// Where the rows of one record belong. Each `field` below is the member's key in the file.
struct FormRows {
    Page& page;
    Place place;     // its field, if any, starts those of the rows
    std::string key; // starts the keys of the rows
    Change change;

    Place placeOf(const std::string& field) const { return place.at(place.field + field); }
    // Without steps. It merges with others on that field.
    Command command(const std::string& field) const;
    // `fill` gives the command its steps; it is not called for the value that the row shows.
    Row& row(Row::Kind kind, const std::string& field, const QString& title, const std::string& value,
             std::function<void(Command&, const std::string&)> fill) const;

    Row& text(const std::string& field, const QString& title, const Held<std::string>& held) const;
    Row& code(const std::string& field, const QString& title, const Held<std::string>& held,
              const QString& placeholder = {}) const;
    // With a placeholder, it may be left empty.
    Row& option(const std::string& field, const QString& title, const Held<std::string>& held,
                const QStringList& options, const QString& placeholder = {}) const;
    Row& toggle(const std::string& field, const QString& title, const Held<bool>& held) const;
    // For an int, a double, or either as an optional.
    template <class Number>
    Row& number(const std::string& field, const QString& title, const Held<Number>& held,
                const QString& placeholder = {}) const;
    // Any names, with commas between them.
    Row& names(const std::string& field, const QString& title, const Held<Names>& held) const;
    // Some of the offered names, as check boxes. If they are many, only the chosen have one, and a list adds others.
    void choices(const std::string& field, const QString& heading, const Held<Names>& held, const Names& offered,
                 bool isOrdered = false) const;
    // A name field for each, with `part` as in a Place, and a button that adds another.
    void nameList(const std::string& part, const Held<Names>& held, const QString& adding,
                  const std::string& stem) const;

    StoreValue storeOf(const std::string& field, const Held<Json>& held) const;
    Row& value(const std::string& field, const QString& title, const std::string& type, const Held<Json>& held) const;
    // A value that does not fit the new type is cleared, or with `needsValue` becomes the first of that type.
    Row& type(const Held<std::string>& held, const Held<Json>& value, const QStringList& options,
              bool needsValue = false) const;
    // A field for every attribute but `except`. Those of `rare` get one on demand.
    void facts(const Held<Json>& held, const ValueRows& values, const Json& inherited,
               const std::vector<Declared>& rare, const std::optional<std::string>& except = {}) const;
    // A field for every parameter.
    void overrides(const Held<Json>& held, const ValueRows& values, const Json& inherited = {}) const;
    // Fields only for the members that have a value, and a list that adds another.
    void someValues(const std::string& field, const QString& adding, const std::vector<Declared>& declared,
                    const Held<Json>& held, const QStringList& entities) const;
    void help(const Held<std::string>& held) const;
    // A note for each, with a button that removes it.
    void unknownFields(const Held<Json>& held) const;
};

template <class Record>
struct Form : FormRows {
    Held<Record> held;

    const Record* operator->() const { return &held.now; }
    template <class Member>
    Held<Member> operator[](Member Record::*member) const {
        return held[member];
    }

    // A row that changes several members at once.
    Row& edit(Row::Kind kind, const std::string& field, const QString& title, const std::string& value,
              std::function<void(Record&, const std::string&)> store) const {
        Row& added = row(kind, field, title, value,
                         [reach = held.reach, old = held.now, store](Command& filled, const std::string& entered) {
                             Record changed = old;
                             store(changed, entered);
                             if (changed != old)
                                 filled.replace(reach, std::move(changed));
                         });
        added.label = Row::Label::beside;
        return added;
    }

    Row& name() const { return page.nameField(place, held.now.name, key + "name"); }
    void kept() const { unknownFields(held[&Record::unknown]); }
    void notes() const {
        help(held[&Record::help]);
        kept();
    }
    void typeAndDefault() const {
        type(held[&Record::type], held[&Record::initial], page.typeNames());
        value("default", Page::tr("Default"), held.now.type, held[&Record::initial]);
    }
};

// The form of the declaration that the place names, below its title and name. None if the list lacks it.
template <class Record>
std::optional<Form<Record>> openForm(Page& page, const Held<std::vector<Record>>& list, const Place& place,
                                     const QString& subtitle, Change::Kind kind = Change::Kind::declaration) {
    const int index = indexOfNamed(list.now, place.item);
    if (index < 0)
        return std::nullopt;
    const Change change{kind, kind == Change::Kind::declaration ? std::string() : place.item};
    Form<Record> form{{page, {place.section, place.item}, {}, change}, list.entry(index)};
    page.title(toQt(place.item), subtitle);
    form.name();
    return form;
}

// A list within a record. An entry's keys start with the part and its number, as in "parameter2.type".
template <class Entry>
struct Entries {
    FormRows owner;
    std::string part; // as in a Place
    Held<std::vector<Entry>> list;

    std::size_t size() const { return list.now.size(); }

    // Entries without a name go by their number.
    std::string nameOf(std::size_t index) const {
        if constexpr (requires { list.now[index].name; })
            return list.now[index].name;
        else
            return std::to_string(index + 1);
    }

    Form<Entry> form(std::size_t index) const {
        return {{owner.page, owner.place.in(part, nameOf(index)), part + std::to_string(index + 1) + '.', owner.change},
                list.entry(index)};
    }

    // Gives the row that was added last the buttons that move and remove the entry.
    void tools(std::size_t index) const {
        owner.page.entryTools(part + std::to_string(index + 1), index, size(),
                              [index, name = part + ' ' + nameOf(index), reach = list.reach,
                               change = owner.change](const Project&, ListEdit edit) {
                                  return listCommand(reach, index, edit, name, change);
                              });
    }

    // Begins an entry with a heading that has those buttons.
    Form<Entry> open(std::size_t index, const QString& heading) const {
        owner.page.heading(heading.arg(toQt(nameOf(index))));
        tools(index);
        return form(index);
    }

    // The same for an entry that the checker names by a field of the owner, as in "timeline[2].tick".
    Form<Entry> openAt(std::size_t index, const QString& heading, const std::string& path) const {
        owner.page.heading(heading.arg(index + 1)).place = owner.placeOf(path);
        tools(index);
        return {{owner.page, owner.placeOf(path + '.'), path + '.', owner.change}, list.entry(index)};
    }

    Row& addButton(const QString& title, Entry fresh) const {
        return owner.page.button(
            part + ".add", title,
            [fresh, end = size(), reach = list.reach, name = toQt(part), change = owner.change](const Project&) {
                Command command{Page::tr("add %1").arg(name), change};
                command.insert(reach, end, fresh);
                return command;
            });
    }

    // The focus then goes to the new entry's name.
    void addNamedButton(const QString& title, const std::string& stem, Entry fresh = {}) const {
        fresh.name = freshName(stem, namesOf(list.now));
        owner.page.thenSelect(addButton(title, fresh), owner.place.in(part, fresh.name).at("name"));
    }
};

// As in "expect[2]".
inline std::string pathOf(const char* list, std::size_t index) {
    return list + ('[' + std::to_string(index + 1) + ']');
}

// Parameters, outputs, fields or a graph's variables. `heading` has a %1 for the name.
void addFields(const Entries<Field>& fields, const QString& heading, const QString& adding, bool mayBePrivate = false);

} // namespace nerve::ui
