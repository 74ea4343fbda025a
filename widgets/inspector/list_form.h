// Fields of the inspector that edit a list of declarations.
// They go by an entry's position and not by its name, so that one can be renamed while it is being typed in.
#pragma once

#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/inspector/page.h"
#include "widgets/theme/plain_text.h"

namespace nerve::ui {

template <class Entry>
struct ListForm {
    Page& page;
    const std::vector<Entry>& entries;
    std::function<std::vector<Entry>&(Project&)> reach;
    std::string key;  // starts the keys of its rows
    std::string stem; // of a new entry's name
    Place owner;      // lacks only the name of an entry

    // Entries without a name go by their number.
    std::string nameOf(std::size_t index) const {
        if constexpr (requires { entries[index].name; })
            return entries[index].name;
        else
            return std::to_string(index + 1);
    }

    Place placeOf(const std::string& name) const {
        Place place = owner;
        (place.part.empty() ? place.item : place.partId) = name;
        return place;
    }

    std::string keyOf(std::size_t index) const { return key + std::to_string(index + 1); }
    Change change() const { return {Change::Kind::declaration, owner.section == "graph" ? owner.item : std::string()}; }

    Row& add(std::size_t index, Row::Kind kind, const char* field, const QString& title, const std::string& value,
             std::function<void(Entry&, const std::string&)> store) const {
        const std::string rowKey = keyOf(index) + '.' + field;
        Row& row = page.field(
            kind, rowKey, title, value,
            [index, rowKey, store = std::move(store), find = reach, done = change(), name = toQt(nameOf(index)),
             old = entries[index]](const Project&, const std::string& text) {
                Command command = fieldCommand(done, rowKey);
                command.text = Page::tr("edit %1").arg(name);
                Entry changed = old;
                store(changed, text);
                if (!(changed == old))
                    command.replace([=](Project& p) -> Entry& { return find(p)[index]; }, std::move(changed));
                return command;
            });
        row.place = placeOf(nameOf(index)).at(field);
        return row;
    }

    Row& text(std::size_t index, Row::Kind kind, const char* field, const QString& title,
              std::string Entry::*member) const {
        return add(index, kind, field, title, entries[index].*member,
                   [member](Entry& entry, const std::string& entered) { entry.*member = entered; });
    }

    Row& toggle(std::size_t index, const char* field, const QString& title, bool Entry::*member) const {
        return add(index, Row::Kind::toggle, field, title, entries[index].*member ? "true" : "",
                   [member](Entry& entry, const std::string& on) { entry.*member = !on.empty(); });
    }

    Row& name(std::size_t index, const QString& title) const {
        Row& row = text(index, Row::Kind::code, "name", title, &Entry::name);
        row.help = Page::tr("Expressions and nodes that use the old name are not changed; Problems lists them.");
        return row;
    }

    void typeAndDefault(std::size_t index) const {
        text(index, Row::Kind::option, "type", Page::tr("Type"), &Entry::type).options = page.typeNames();
        add(index, Row::Kind::code, "default", Page::tr("Default"), settingText(entries[index].initial),
            [](Entry& entry, const std::string& entered) { entry.initial = valueFromText(entered); })
            .placeholder = Page::tr("none");
    }

    // Gives the row that was added last the buttons that move and remove the entry.
    void tools(std::size_t index) const {
        page.entryTools(keyOf(index), index, entries.size(),
                        [index, name = nameOf(index), find = reach, done = change()](const Project&, ListEdit edit) {
                            return listCommand(find, index, edit, name, done);
                        });
    }

    // A heading with those buttons.
    void entry(std::size_t index, const QString& title) const {
        page.heading(title);
        tools(index);
    }

    void removeButton(std::size_t index) const {
        const QString name = toQt(nameOf(index));
        page.button(keyOf(index) + ".remove", Page::tr("Remove %1").arg(name),
                    [index, name, find = reach, done = change()](const Project&) {
                        Command command{Page::tr("remove %1").arg(name), done};
                        command.remove(find, index);
                        return command;
                    });
    }

    // The focus then goes to the new entry's name.
    void addButton(const QString& title, Entry fresh = {}) const {
        for (int number = 1; fresh.name.empty() || findNamed(entries, fresh.name); ++number)
            fresh.name = stem + std::to_string(number);
        Row& row = page.button(key + ".add", title,
                               [fresh, end = entries.size(), find = reach, done = change()](const Project&) {
                                   Command command{Page::tr("add %1").arg(toQt(fresh.name)), done};
                                   command.insert(find, end, fresh);
                                   return command;
                               });
        page.thenSelect(row, placeOf(fresh.name).at("name"));
    }
};

} // namespace nerve::ui
