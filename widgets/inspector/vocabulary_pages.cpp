// The inspector's pages for the vocabulary, an action, a query and the marks.
#include "widgets/inspector/list_form.h"

namespace nerve::ui {
namespace {

QString signature(const std::string& name, const std::vector<Field>& parameters) {
    return toQt(name + '(' + join(namesOf(parameters), ", ") + ')');
}

template <class Entry>
ListForm<Entry> formOf(Page& page, const char* section, std::vector<Entry> Vocabulary::*list) {
    return {page,
            page.project().vocabulary.*list,
            [list](Project& p) -> std::vector<Entry>& { return p.vocabulary.*list; },
            section,
            section,
            {section}};
}

Row& addNames(const ListForm<Action>& form, std::size_t index, const char* field, const QString& title,
              std::vector<std::string> Action::*list) {
    Row& row = form.add(index, Row::Kind::code, field, title, join(form.entries[index].*list, ", "),
                        [list](Action& action, const std::string& text) {
                            (action.*list).clear();
                            for (const QString& name : toQt(text).split(','))
                                if (!name.trimmed().isEmpty())
                                    (action.*list).push_back(name.trimmed().toStdString());
                        });
    row.placeholder = Page::tr("none");
    return row;
}

void addStandIn(const ListForm<Action>& form, std::size_t index) {
    const std::optional<StandIn>& standIn = form.entries[index].standIn;
    form.page.heading(Page::tr("Stand-in"));
    form.add(index, Row::Kind::toggle, "stand_in", Page::tr("It has a stand-in"), standIn ? "true" : "",
             [](Action& action, const std::string& on) {
                 action.standIn = on.empty() ? std::nullopt : std::optional(StandIn());
             })
        .help = Page::tr("What the action does while the game or the sandbox does not carry it out.");
    if (!standIn)
        return;
    const auto add = [&](const char* field, const QString& title, std::string StandIn::*member, const QString& empty) {
        form.add(index, Row::Kind::code, field, title, (*standIn).*member,
                 [member](Action& action, const std::string& text) { (*action.standIn).*member = text; })
            .placeholder = empty;
    };
    add("stand_in.duration", Page::tr("Duration"), &StandIn::duration, "0");
    add("stand_in.succeeds", Page::tr("It succeeds when"), &StandIn::succeeds, Page::tr("always"));
    add("stand_in.effects", Page::tr("Effects of success"), &StandIn::effects, Page::tr("none"));
    add("stand_in.reason", Page::tr("Reason for failing"), &StandIn::reason, Page::tr("none"));
    add("stand_in.wind_down", Page::tr("A slow abort takes"), &StandIn::windDown, "0");
}

void addCache(const ListForm<Query>& form, std::size_t index) {
    const Query& query = form.entries[index];
    Row& age = form.add(index, Row::Kind::code, "cache", Page::tr("Reuse an answer up to this age"),
                        query.cache ? formatNumber(*query.cache) : "",
                        [](Query& changed, const std::string& text) { changed.cache = parseNumber(trim(text)); });
    age.placeholder = Page::tr("never");
    acceptOnlyNumbers(age, false, true);
    Row& size = form.add(index, Row::Kind::code, "cache_size", Page::tr("Answers that are kept"),
                         query.cacheSize ? std::to_string(*query.cacheSize) : "",
                         [](Query& changed, const std::string& text) { changed.cacheSize = wholeFromText(text); });
    size.placeholder = Page::tr("the default");
    acceptOnlyNumbers(size, true, true);
}

void addPlaceFields(Page& page, std::size_t index) {
    const Query& query = page.project().vocabulary.queries[index];
    const ListForm<Field> form{page,
                               query.fields,
                               [index](Project& p) -> std::vector<Field>& { return p.vocabulary.queries[index].fields; },
                               "field",
                               "field",
                               {"query", query.name, "field"}};
    page.heading(Page::tr("What each place has besides at"));
    for (std::size_t i = 0; i < query.fields.size(); ++i) {
        form.name(i, Page::tr("Field %1").arg(i + 1));
        form.typeAndDefault(i);
        form.removeButton(i);
    }
    form.addButton(Page::tr("Add a field"));
}

} // namespace

void describeVocabulary(Page& page) {
    const Vocabulary& vocabulary = page.project().vocabulary;
    page.title(
        Page::tr("Vocabulary"),
        Page::tr("What the game offers to brains. Attributes, actions and queries are added in the project file."));
    Row& up = page.field(Row::Kind::option, "up", Page::tr("The axis that points up"), page.project().up,
                         [](const Project& project, const std::string& axis) {
                             Command command{Page::tr("change the axis"), {Change::Kind::declaration}};
                             if (axis != project.up)
                                 command.replace(std::mem_fn(&Project::up), axis);
                             return command;
                         });
    up.options = QStringList{"z", "y"};
    up.help = Page::tr("Rings and grids of places lie across it.");
    up.place = Place{"up"};
    page.link(Page::tr("Marks (%1)").arg(vocabulary.marks.size()), {"mark"});
    page.heading(Page::tr("Actions and queries"));
    for (const Action& action : vocabulary.actions)
        page.link(signature(action.name, action.parameters), {"action", action.name}).help = toQt(action.help);
    for (const Query& query : vocabulary.queries)
        page.link(signature(query.name, query.parameters), {"query", query.name}).help = toQt(query.help);
    page.heading(Page::tr("Attributes"));
    for (const Attribute& attribute : vocabulary.attributes) {
        const QString name = attribute.fields.empty() ? toQt(attribute.name + " · " + attribute.type)
                                                      : signature(attribute.name, attribute.fields);
        page.note(attribute.help.empty() ? name : name + ": " + toQt(attribute.help));
    }
}

void describeAction(Page& page, const Place& place) {
    const ListForm<Action> form = formOf(page, "action", &Vocabulary::actions);
    const int index = indexOfNamed(form.entries, place.item);
    if (index < 0)
        return;
    const Action& action = form.entries[index];
    page.title(toQt(action.name), Page::tr("action · %1").arg(signature(action.name, action.parameters)));
    page.note(toQt(action.help));
    form.toggle(index, "ends_turn", Page::tr("It ends the turn"), &Action::endsTurn);
    form.toggle(index, "slow_abort", Page::tr("An abort may take time"), &Action::slowAbort).help =
        Page::tr("What takes over waits until the game has wound the action down.");
    addNames(form, index, "channels", Page::tr("Channels that it holds"), &Action::channels).help =
        Page::tr("Names with commas between them, as in: legs, hands");
    addNames(form, index, "reasons", Page::tr("Reasons for which it may fail"), &Action::reasons).help =
        Page::tr("Names with commas between them, as in: blocked, too_far");
    addStandIn(form, index);
}

void describeQuery(Page& page, const Place& place) {
    const ListForm<Query> form = formOf(page, "query", &Vocabulary::queries);
    const int index = indexOfNamed(form.entries, place.item);
    if (index < 0)
        return;
    const Query& query = form.entries[index];
    page.title(toQt(query.name), Page::tr("query · %1").arg(signature(query.name, query.parameters)));
    page.note(toQt(query.help));
    form.text(index, Row::Kind::option, "type", Page::tr("Type of its answer"), &Query::type).options = page.typeNames()
                                                                                                        << "places";
    form.toggle(index, "slow", Page::tr("Its answer may come later"), &Query::slow);
    addCache(form, index);
    form.add(index, Row::Kind::code, "stand_in", Page::tr("The answer while the game gives none"),
             settingText(query.standIn),
             [](Query& changed, const std::string& text) { changed.standIn = valueFromText(text); })
        .placeholder = Page::tr("absent");
    if (query.type == "places" || !query.fields.empty())
        addPlaceFields(page, index);
}

void describeMarks(Page& page) {
    const ListForm<Field> form = formOf(page, "mark", &Vocabulary::marks);
    page.title(Page::tr("Marks"), Page::tr("What graphs can note on a prop, such as that it was searched."));
    form.addButton(Page::tr("Add a mark"));
    for (std::size_t i = 0; i < form.entries.size(); ++i) {
        page.heading(toQt(form.entries[i].name));
        form.name(i, Page::tr("Name"));
        form.typeAndDefault(i);
        form.removeButton(i);
    }
}

} // namespace nerve::ui
