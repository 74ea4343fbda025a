#include "widgets/inspector/form.h"

#include "widgets/document/record_edits.h"

#include <algorithm>

namespace nerve::ui {
namespace {

// A longer title would wrap beside its field.
constexpr int longestTitleBeside = 16;

Row& fitted(Row& row) {
    row.label = row.title.size() <= longestTitleBeside ? Row::Label::beside : Row::Label::above;
    return row;
}

auto replacing(const Held<std::string>& held) {
    return [reach = held.reach](Command& command, const std::string& text) { command.replace(reach, text); };
}

// Other text could be a constant expression, but a value that is kept by mistake is an error at once.
bool fits(const Json& value, const std::string& type, const QStringList& members) {
    if (type.starts_with("set of "))
        return false;
    return type == "number" ? value.isNumber()
           : type == "bool" ? value.isBool()
                            : value.isText() && members.contains(toQt(value.asText()));
}

// Stores some members of an object, and leaves the others.
StoreValue storeOfPart(const Json& whole, const Json& part, const StoreValue& store) {
    return [whole, part, store](const Project& project, const Json& changed) {
        Json all = whole;
        for (const Json* keyed : {&part, &changed})
            for (const std::string& key : keyed->keys())
                setOrErase(all, key, changed[key]);
        return store(project, all);
    };
}

} // namespace

Held<Project> wholeProject(const Page& page) {
    return {page.project(), [](Project& project) -> Project& { return project; }};
}

Command FormRows::command(const std::string& field) const {
    Command command = fieldCommand(change, describe(placeOf(field)));
    const std::string& whole = place.item.empty() ? field : place.item;
    command.text = Page::tr("edit %1").arg(toQt(place.partId.empty() ? whole : place.part + ' ' + place.partId));
    return command;
}

Row& FormRows::row(Row::Kind kind, const std::string& field, const QString& title, const std::string& value,
                   std::function<void(Command&, const std::string&)> fill) const {
    Row& added =
        page.field(kind, key + field, title, value,
                   [blank = command(field), value, fill = std::move(fill)](const Project&, const std::string& entered) {
                       Command filled = blank;
                       if (entered != value)
                           fill(filled, entered);
                       return filled;
                   });
    added.place = placeOf(field);
    return added;
}

Row& FormRows::text(const std::string& field, const QString& title, const Held<std::string>& held) const {
    return fitted(row(Row::Kind::text, field, title, held.now, replacing(held)));
}

Row& FormRows::code(const std::string& field, const QString& title, const Held<std::string>& held,
                    const QString& placeholder) const {
    Row& added = row(Row::Kind::code, field, title, held.now, replacing(held));
    added.placeholder = placeholder;
    return added;
}

Row& FormRows::option(const std::string& field, const QString& title, const Held<std::string>& held,
                      const QStringList& options, const QString& placeholder) const {
    Row& added = row(Row::Kind::option, field, title, held.now, replacing(held));
    added.options = placeholder.isEmpty() ? options : QStringList{QString()} + options;
    added.placeholder = placeholder.isEmpty() ? Page::tr("Choose…") : placeholder;
    return fitted(added);
}

Row& FormRows::toggle(const std::string& field, const QString& title, const Held<bool>& held) const {
    return row(Row::Kind::toggle, field, title, held.now ? "true" : "",
               [reach = held.reach](Command& filled, const std::string& on) { filled.replace(reach, !on.empty()); });
}

template <class Number>
Row& FormRows::number(const std::string& field, const QString& title, const Held<Number>& held,
                      const QString& placeholder) const {
    using Plain = std::remove_cvref_t<decltype(*std::optional(held.now))>;
    const std::optional<Plain> now = held.now;
    Row& added = row(Row::Kind::code, field, title, now ? formatNumber(*now) : std::string(),
                     [reach = held.reach, old = held.now](Command& filled, const std::string& text) {
                         const std::optional<double> parsed = parseNumber(trim(text));
                         const Number entered = parsed ? Number(static_cast<Plain>(*parsed)) : Number();
                         if (entered != old)
                             filled.replace(reach, entered);
                     });
    acceptOnlyNumbers(added, std::is_integral_v<Plain>, !std::is_same_v<Number, Plain>);
    added.placeholder = placeholder;
    return fitted(added);
}

template Row& FormRows::number(const std::string&, const QString&, const Held<int>&, const QString&) const;
template Row& FormRows::number(const std::string&, const QString&, const Held<double>&, const QString&) const;
template Row& FormRows::number(const std::string&, const QString&, const Held<std::optional<int>>&,
                               const QString&) const;
template Row& FormRows::number(const std::string&, const QString&, const Held<std::optional<double>>&,
                               const QString&) const;

Row& FormRows::names(const std::string& field, const QString& title, const Held<Names>& held) const {
    Row& added = row(Row::Kind::text, field, title, join(held.now, ", "),
                     [reach = held.reach, old = held.now](Command& filled, const std::string& text) {
                         Names entered;
                         for (const QString& name : toQt(text).split(','))
                             if (!name.trimmed().isEmpty())
                                 entered.push_back(name.trimmed().toStdString());
                         if (entered != old)
                             filled.replace(reach, std::move(entered));
                     });
    added.placeholder = Page::tr("names, with commas between");
    added.label = Row::Label::above;
    return added;
}

void FormRows::choices(const std::string& field, const QString& heading, const Held<Names>& held, const Names& offered,
                       bool isOrdered) const {
    constexpr std::size_t mostBoxes = 12;
    const Names& chosen = held.now;
    const auto isIn = [](const Names& list, const std::string& name) {
        return std::find(list.begin(), list.end(), name) != list.end();
    };
    const auto switching = [reach = held.reach, chosen](Command& filled, const std::string& name) {
        Names changed = chosen;
        if (std::erase(changed, name) == 0)
            changed.push_back(name);
        filled.replace(reach, std::move(changed));
    };
    const bool isLong = offered.size() > mostBoxes;
    Names boxes = isOrdered || isLong ? chosen : offered;
    for (const std::string& name : isOrdered && !isLong ? offered : chosen)
        if (!isIn(boxes, name))
            boxes.push_back(name);
    page.heading(heading).place = placeOf(field);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const std::string& name = boxes[i];
        row(Row::Kind::toggle, field + '.' + name, toQt(name), isIn(chosen, name) ? "true" : "",
            [switching, name](Command& filled, const std::string&) { switching(filled, name); });
        if (isOrdered && i < chosen.size() && chosen.size() > 1)
            page.entryTools(key + field + '.' + name, i, chosen.size(),
                            [reach = held.reach, i, name, done = change](const Project&, ListEdit edit) {
                                return listCommand(reach, i, edit, name, done);
                            });
    }
    if (boxes.empty() && !isLong)
        page.note(Page::tr("There is none to choose yet."));
    if (!isLong)
        return;
    Row& adding = row(Row::Kind::option, field + ".add", heading, {}, switching);
    for (const std::string& name : offered)
        if (!isIn(chosen, name))
            adding.options << toQt(name);
    adding.placeholder = Page::tr("Add…");
    adding.label = Row::Label::hidden;
}

void FormRows::nameList(const std::string& part, const Held<Names>& held, const QString& adding,
                        const std::string& stem) const {
    const Place found = inspectedPlace(place);
    const Place owner{found.section, found.item};
    const Entries<std::string> entries{*this, part, held};
    for (std::size_t i = 0; i < entries.size(); ++i) {
        page.nameField(owner.in(part, held.now[i]), held.now[i], part + std::to_string(i + 1)).label =
            Row::Label::hidden;
        entries.tools(i);
    }
    const std::string fresh = freshName(stem, held.now);
    page.thenSelect(entries.addButton(adding, fresh), owner.in(part, fresh).at("name"));
}

void FormRows::facts(const Held<Json>& held, const ValueRows& values, const Json& inherited,
                     const std::vector<Declared>& rare, const std::optional<std::string>& except) const {
    Json ofAttributes;
    Json ofRare;
    for (const std::string& name : held.now.keys())
        (findNamed(rare, name) && name != except ? ofRare : ofAttributes).set(name, held.now[name]);
    const StoreValue store = storeOf("facts", held);
    values.object("facts", declaredFacts(page, inherited), ofAttributes, storeOfPart(held.now, ofAttributes, store),
                  except);
    values.sparseObject("facts", Page::tr("Set another value…"), rare, ofRare, storeOfPart(held.now, ofRare, store));
}

void FormRows::overrides(const Held<Json>& held, const ValueRows& values, const Json& inherited) const {
    if (!page.resolved().parameters.empty())
        page.heading(Page::tr("Parameter overrides"));
    values.object("parameters", declaredParameters(page, inherited), held.now, storeOf("parameters", held));
}

void FormRows::someValues(const std::string& field, const QString& adding, const std::vector<Declared>& declared,
                          const Held<Json>& held, const QStringList& entities) const {
    ValueRows{page, place, entities}.sparseObject(place.field + field, adding, declared, held.now,
                                                  storeOf(field, held));
}

StoreValue FormRows::storeOf(const std::string& field, const Held<Json>& held) const {
    return [blank = command(field), reach = held.reach, old = held.now](const Project&, const Json& entered) {
        Command filled = blank;
        if (!(entered == old))
            filled.replace(reach, entered);
        return filled;
    };
}

Row& FormRows::value(const std::string& field, const QString& title, const std::string& type,
                     const Held<Json>& held) const {
    Row& added = ValueRows{page, place}.value(place.field + field, title, type, held.now, storeOf(field, held));
    added.key = key + field;
    return fitted(added);
}

Row& FormRows::type(const Held<std::string>& held, const Held<Json>& value, const QStringList& options,
                    bool needsValue) const {
    Row& added = row(Row::Kind::option, "type", Page::tr("Type"), held.now,
                     [workspace = &page.workspace(), ofType = held.reach, ofValue = value.reach, old = value.now,
                      needsValue](Command& filled, const std::string& name) {
                         const Page now(*workspace);
                         filled.replace(ofType, name);
                         if (!fits(old, name, now.membersOf(name)))
                             filled.replace(ofValue, needsValue ? firstValueOf(now, name) : Json());
                     });
    added.options = options;
    return fitted(added);
}

void FormRows::help(const Held<std::string>& held) const {
    // No run depends on it, but what is laid over a preset is only worked out again for a change of the logic.
    const bool isResolved = change.kind == Change::Kind::parameter || change.kind == Change::Kind::assessment;
    const FormRows wording{page, place, key,
                           isResolved ? change
                                      : Change{Change::Kind::wording, place.section == "graph" ? place.item : ""}};
    wording.text("help", Page::tr("Note"), held);
}

void FormRows::unknownFields(const Held<Json>& held) const {
    for (const std::string& name : held.now.keys()) {
        Json rest = held.now;
        setOrErase(rest, name, {});
        page.kept(Json().set(name, held.now[name]));
        page.entryTools(key + "kept." + name, 0, 1,
                        [reach = held.reach, rest, name, done = change](const Project&, ListEdit edit) {
                            Command command{undoText(edit, name), done};
                            command.replace(reach, rest);
                            return command;
                        });
    }
}

void addFields(const Entries<Field>& fields, const QString& heading, const QString& adding, bool mayBePrivate) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const Form<Field> form = fields.open(i, heading);
        form.name();
        form.typeAndDefault();
        if (mayBePrivate || form->isPrivate)
            form.toggle("private", Page::tr("Others cannot perceive it"), form[&Field::isPrivate]);
        form.notes();
    }
    fields.addNamedButton(adding, fields.part);
}

} // namespace nerve::ui
