// The inspector's pages for the vocabulary and for each thing that it declares.
#include "widgets/document/sandbox_edits.h"
#include "widgets/inspector/form.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/sections.h"

namespace nerve::ui {
namespace {

template <class Record>
std::optional<Form<Record>> open(Page& page, std::vector<Record> Vocabulary::*list, const Place& place) {
    return openForm(page, wholeProject(page)[&Project::vocabulary][list], place, wordsFor(place.section)->one);
}

template <class Record>
void addParameters(const Form<Record>& form) {
    addFields({form, "parameter", form[&Record::parameters]}, Page::tr("Parameter %1"), Page::tr("Add a parameter"));
}

void addStandIn(const Form<Action>& action) {
    const Held<std::optional<StandIn>> held = action[&Action::standIn];
    action.page.heading(Page::tr("Stand-in"));
    action.page.note(findNamed(sandboxVocabulary().actions, action->name)
                         ? Page::tr("The sandbox carries this action out itself.")
                         : Page::tr("It plays the action while neither the game nor the sandbox does."));
    action.row(Row::Kind::toggle, "stand_in", Page::tr("It has a stand-in"), held.now ? "true" : "",
               [reach = held.reach](Command& command, const std::string& on) {
                   command.replace(reach, on.empty() ? std::nullopt : std::optional(StandIn()));
               });
    if (!held.now)
        return;
    const Form<StandIn> form{{action.page, action.placeOf("stand_in."), "stand_in.", action.change}, valueOf(held)};
    form.code("duration", Page::tr("Duration"), form[&StandIn::duration], "0");
    form.code("succeeds", Page::tr("It succeeds when"), form[&StandIn::succeeds], Page::tr("always"));
    form.code("effects", Page::tr("Effects of success"), form[&StandIn::effects], Page::tr("none"));
    form.code("reason", Page::tr("Reason for failing"), form[&StandIn::reason], Page::tr("none"));
    form.code("wind_down", Page::tr("A slow abort takes"), form[&StandIn::windDown], "0");
    form.kept();
}

// A table has no default, and is an error without room and a field.
void addAttributeType(const Form<Attribute>& form) {
    Row& row = form.type(form[&Attribute::type], form[&Attribute::initial], form.page.typeNames() << "table");
    const auto makeTable = form.page.applying([blank = form.command("type"), reach = form.held.reach,
                                               old = form.held.now](const Project&, const std::string&) {
        Attribute table = old;
        table.type = "table";
        table.initial = {};
        table.capacity = old.capacity > 0 ? old.capacity : 4;
        if (table.fields.empty())
            table.fields = {{"field1"}};
        Command command = blank;
        if (old.type != "table")
            command.replace(reach, std::move(table));
        return command;
    });
    row.apply = [apply = row.apply, makeTable](const QString& type) {
        return type == "table" ? makeTable(type) : apply(type);
    };
}

} // namespace

void describeVocabulary(Page& page) {
    page.title(Page::tr("Vocabulary"), Page::tr("What the game offers to brains."));
    addSandboxButton(page);
    for (const SectionWords& words : allSections()) {
        if (!isVocabulary(words.name))
            continue;
        page.link(QString("%1 (%2)").arg(words.title).arg(namesIn(page.project(), words.name).size()), {words.name});
        page.note(words.about);
    }
    Form<Vocabulary>{{page, {"vocabulary"}, {}, {Change::Kind::declaration}}, wholeProject(page)[&Project::vocabulary]}
        .kept();
}

void describeEnumeration(Page& page, const Place& place) {
    const auto form = open(page, &Vocabulary::enumerations, place);
    if (!form)
        return;
    form->notes();
    page.heading(Page::tr("Members"));
    form->nameList("member", (*form)[&Enumeration::members], Page::tr("Add a member"), "member");
}

void describeAttribute(Page& page, const Place& place) {
    const auto opened = open(page, &Vocabulary::attributes, place);
    if (!opened)
        return;
    const Form<Attribute>& form = *opened;
    const bool isTable = form->type == "table";
    addAttributeType(form);
    if (!isTable || !form->initial.isNull())
        form.value("default", Page::tr("Default"), form->type, form[&Attribute::initial]);
    if (isTable || form->capacity != 0)
        form.number("capacity", Page::tr("Most rows"), form[&Attribute::capacity]);
    form.toggle("private", Page::tr("Others cannot perceive it"), form[&Attribute::isPrivate]);
    form.notes();
    if (isTable || !form->fields.empty())
        addFields({form, "field", form[&Attribute::fields]}, Page::tr("Field %1"), Page::tr("Add a field"), true);
}

void describeAction(Page& page, const Place& place) {
    const auto opened = open(page, &Vocabulary::actions, place);
    if (!opened)
        return;
    const Form<Action>& form = *opened;
    form.notes();
    addParameters(form);
    addFields({form, "output", form[&Action::outputs]}, Page::tr("Output %1"), Page::tr("Add an output"));
    page.heading(Page::tr("How it runs"));
    form.toggle("ends_turn", Page::tr("It ends the turn"), form[&Action::endsTurn]);
    form.toggle("slow_abort", Page::tr("An abort may take time"), form[&Action::slowAbort]).help =
        Page::tr("What takes over waits until the game has wound the action down.");
    form.names("channels", Page::tr("Channels that it holds"), form[&Action::channels]).help =
        Page::tr("As in: legs, hands");
    form.names("reasons", Page::tr("Reasons for which it may fail"), form[&Action::reasons]).help =
        Page::tr("As in: blocked, too_far");
    addStandIn(form);
}

void describeQuery(Page& page, const Place& place) {
    const auto opened = open(page, &Vocabulary::queries, place);
    if (!opened)
        return;
    const Form<Query>& form = *opened;
    const Held<Json> standIn = form[&Query::standIn];
    form.type(form[&Query::type], standIn, page.typeNames() << "places").help = Page::tr("Of its answer.");
    // Not a list even for a bool, as it may be an expression of the parameters.
    form.value("stand_in", Page::tr("The answer while the game gives none"), {}, standIn).placeholder =
        Page::tr("absent");
    form.toggle("slow", Page::tr("Its answer may come later"), form[&Query::slow]);
    form.number("cache", Page::tr("Reuse an answer up to this age"), form[&Query::cache], Page::tr("never"));
    form.number("cache_size", Page::tr("Answers that are kept"), form[&Query::cacheSize], Page::tr("the default"));
    form.notes();
    addParameters(form);
    if (form->type == "places" || !form->fields.empty())
        addFields({form, "field", form[&Query::fields]}, Page::tr("Field %1 of each place"),
                  Page::tr("Add a field to each place"));
}

void describeEvent(Page& page, const Place& place) {
    if (const auto form = open(page, &Vocabulary::events, place)) {
        form->notes();
        addParameters(*form);
    }
}

void describeJob(Page& page, const Place& place) {
    if (const auto form = open(page, &Vocabulary::jobs, place)) {
        form->number("priority", Page::tr("Priority"), (*form)[&JobType::priority]).help =
            Page::tr("The higher goes first, and interrupts a lower one.");
        form->notes();
        addParameters(*form);
    }
}

void describeMark(Page& page, const Place& place) {
    if (const auto form = open(page, &Vocabulary::marks, place)) {
        form->typeAndDefault();
        form->notes();
    }
}

} // namespace nerve::ui
