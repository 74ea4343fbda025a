#include "widgets/document/declaration_edits.h"

#include "core/base/text.h"
#include "core/includes/lists.h"
#include "core/includes/mention_walk.h"
#include "core/includes/origins.h"
#include "core/presets/presets.h"
#include "widgets/document/document.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>
#include <set>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(DeclarationEdits)
};

using Names = std::vector<std::string>;

// Several lists share their names' space, so a new name is one that none has.
Names allNames(const Project& project) {
    Names names;
    forEachList([&](const char*, Joining, auto reach) {
        for (const auto& record : reach(project))
            names.push_back(keyOf(record));
    });
    return names;
}

std::string nameLike(const std::string& wanted, const Names& taken) {
    return std::count(taken.begin(), taken.end(), wanted) == 0 ? wanted : freshName(wanted, taken);
}

Change changeOf(const std::string& section, const std::string& name) {
    return section == "graph"      ? Change{Change::Kind::graphs, name}
           : section == "scenario" ? Change{Change::Kind::scenario, name}
                                   : Change{Change::Kind::declaration};
}

Addition adding(const std::string& section, const std::string& name) {
    return {{Text::tr("add %1").arg(toQt(name)), changeOf(section, name)}, {section, name}};
}

bool hasBody(const Brain& brain) {
    return !brain.isDirector && !brain.isTeam;
}

// The first that no kind has yet, or else the first.
std::string brainForNewKind(const Project& project) {
    std::string first;
    for (const Brain& brain : project.brains) {
        if (!hasBody(brain))
            continue;
        if (std::none_of(project.kinds.begin(), project.kinds.end(),
                         [&](const Kind& kind) { return kind.brain == brain.name; }))
            return brain.name;
        first = first.empty() ? brain.name : first;
    }
    return first;
}

// The first that nothing runs.
std::string graphForNewBrain(const Project& project) {
    std::set<std::string> used;
    for (const Brain& brain : project.brains)
        used.insert(brain.graphs.begin(), brain.graphs.end());
    for (const GraphSlot& slot : project.graphSlots)
        for (std::string& name : graphsInSlot(project, slot.name))
            used.insert(std::move(name));
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            used.insert(referredGraph(node));
    for (const Graph& graph : project.graphs)
        if (!used.contains(graph.name))
            return graph.name;
    return {};
}

void giveToOnlyBrain(Command& command, const Project& project, const std::string& assessment) {
    const auto& brains = project.brains;
    if (std::count_if(brains.begin(), brains.end(), hasBody) != 1)
        return;
    const auto index = std::find_if(brains.begin(), brains.end(), hasBody) - brains.begin();
    command.insert([index](Project& p) -> Names& { return p.brains[index].assessments; },
                   brains[index].assessments.size(), assessment);
}

// Fills in a new record, and adds to the command whatever else it needs.
struct Starter {
    const Project& project;
    const Names& taken;
    Command& command;

    template <class Record>
    void operator()(Record&) const {}

    void operator()(Enumeration& enumeration) const { enumeration.members = {"member1"}; }
    void operator()(Attribute& attribute) const { attribute.initial = 0; }
    void operator()(Action& action) const { action.standIn = StandIn{"1"}; }
    void operator()(Query& query) const { query.standIn = true; }
    void operator()(Field& mark) const { mark = {mark.name, "bool", false}; }
    void operator()(Parameter& parameter) const { parameter.value = 1; }
    void operator()(Variable& variable) const { variable.initial = 0; }
    void operator()(TeamValue& value) const { value.of = "1"; }
    void operator()(Assessment& assessment) const { giveToOnlyBrain(command, project, assessment.name); }
    void operator()(Node& node) const { node = {.id = node.id, .type = "curve", .settings = Json().set("input", "0")}; }
    void operator()(Kind& kind) const { kind.brain = brainForNewKind(project); }

    void operator()(Team& team) const {
        if (project.teams.size() == 1)
            team.enemies = {project.teams.front().name};
    }

    void operator()(Brain& brain) const {
        brain.senses = firstSenses();
        brain.graphs = {graphForNewBrain(project)};
        if (!brain.graphs.front().empty())
            return;
        brain.graphs = {nameLike("main", taken)};
        Command tree = addGraph(project, brain.graphs.front(), *findDescriptor("reactive_selector"));
        command.steps = std::move(tree.steps);
        command.change = tree.change;
    }

    void operator()(BrainTest& test) const {
        const auto thinker = std::find_if(project.kinds.begin(), project.kinds.end(), [&](const Kind& kind) {
            const Brain* brain = findNamed(project.brains, kind.brain);
            return brain && hasBody(*brain);
        });
        test.kind = thinker == project.kinds.end() ? std::string() : thinker->name;
        test.expect = {{.holds = "alive"}};
    }
};

void unlist(Command& command, const Project& project, const std::string& section, const std::string& name) {
    const auto strike = [&](auto owners, auto list) {
        for (std::size_t i = 0; i < (project.*owners).size(); ++i)
            if (Names rest = (project.*owners)[i].*list; std::erase(rest, name) > 0)
                command.replace([=](Project& p) -> Names& { return (p.*owners)[i].*list; }, std::move(rest));
    };
    if (section == "graph") {
        strike(&Project::brains, &Brain::graphs);
        strike(&Project::graphSlots, &GraphSlot::graphs);
        for (std::size_t i = project.layout.size(); i-- > 0;)
            if (project.layout[i].graph == name)
                command.remove(std::mem_fn(&Project::layout), i);
    } else if (section == "assessment") {
        strike(&Project::brains, &Brain::assessments);
    } else if (section == "team") {
        strike(&Project::teams, &Team::enemies);
        strike(&Project::teams, &Team::allies);
    }
}

} // namespace

std::string freshName(const std::string& stem, const Names& taken) {
    const std::set<std::string_view> all(taken.begin(), taken.end());
    for (int number = 1;; ++number)
        if (std::string name = stem + std::to_string(number); !all.contains(name))
            return name;
}

Senses firstSenses() {
    return {.cones = {{"8", "60"}}, .forgetOrphaned = "10"};
}

Command followedBy(const Project& project, Command first, const std::function<Command(const Project&)>& next) {
    const Command second = next(first.triedOn(project));
    first.steps.insert(first.steps.end(), second.steps.begin(), second.steps.end());
    return first;
}

Command declareForPreset(const Project& project, const std::string& preset) {
    Command command{Text::tr("declare what %1 reads").arg(toQt(preset)), {Change::Kind::declaration}};
    const Project* found = findNamed(presets(), preset);
    if (!found)
        return command;
    Project bare;
    bare.vocabulary = project.vocabulary;
    for (const Attribute& attribute : found->vocabulary.attributes) {
        if (findNamed(project.vocabulary.attributes, attribute.name) || findNamed(project.variables, attribute.name) ||
            findNamed(project.parameters, attribute.name))
            continue;
        command = followedBy(bare, std::move(command), [&](const Project& now) {
            Command one = declareFromSandbox(now, "attribute", attribute.name);
            if (one.steps.empty())
                one.insert([](Project& p) -> std::vector<Attribute>& { return p.vocabulary.attributes; },
                           now.vocabulary.attributes.size(), attribute);
            return one;
        });
    }
    return command;
}

Addition addDeclaration(const Document& document, const std::string& section, std::size_t file) {
    const Project& project = file == 0 ? document.project() : document.files().at(file).project;
    Names taken = allNames(document.project());
    for (std::string& name : allNames(project))
        taken.push_back(std::move(name));
    std::string stem = section == "enumeration" ? "Enumeration" : section;
    std::replace(stem.begin(), stem.end(), ' ', '_');
    const std::string name = freshName(stem, taken);
    Addition addition = adding(section, name);
    forEachList([&](const char* each, Joining joining, auto reach) {
        if (each != section)
            return;
        typename std::remove_cvref_t<decltype(reach(project))>::value_type record;
        keyOf(record) = name;
        Starter{project, taken, addition.command}(record);
        addition.command.insert(reach, reach(project).size(), std::move(record));
        if (file > 0 && joining != Joining::shared && !document.files()[file].space.empty())
            addition.place.item = document.files()[file].space + '_' + name;
    });
    if (file > 0)
        addition.command.file = file;
    return addition;
}

Addition addAssessment(const Project& project, const std::string& preset) {
    const Project* found = findNamed(presets(), preset);
    if (!found || found->assessments.empty())
        return {};
    const std::string name = nameLike(found->assessments.back().name, allNames(project));
    Addition addition = adding("assessment", name);
    addition.command.steps = declareForPreset(project, preset).steps;
    addition.command.insert(std::mem_fn(&Project::assessments), project.assessments.size(), Assessment{name, preset});
    giveToOnlyBrain(addition.command, project, name);
    return addition;
}

Addition extendKind(const Project& project, const std::string& parent) {
    const std::string name = freshName("kind", allNames(project));
    Addition addition = adding("kind", name);
    addition.command.insert(std::mem_fn(&Project::kinds), project.kinds.size(), Kind{.name = name, .extends = parent});
    return addition;
}

Addition duplicateDeclaration(const Project& project, const std::string& section, std::size_t index) {
    const std::string original = namesIn(project, section).at(index);
    const std::string name = nameLike(original + "_copy", allNames(project));
    Addition addition = adding(section, name);
    addition.command.text = Text::tr("duplicate %1").arg(toQt(original));
    forEachList([&](const char* each, Joining, auto reach) {
        if (each != section)
            return;
        auto copy = reach(project)[index];
        keyOf(copy) = name;
        addition.command.insert(reach, index + 1, std::move(copy));
    });
    for (GraphLayout layout : section == "graph" ? project.layout : std::vector<GraphLayout>())
        if (std::exchange(layout.graph, name) == original)
            addition.command.insert(std::mem_fn(&Project::layout), project.layout.size(), std::move(layout));
    return addition;
}

Command removeDeclaration(const Project& project, const std::string& section, std::size_t index) {
    const Names names = namesIn(project, section);
    const std::string& name = names.at(index);
    Command command{Text::tr("delete %1").arg(toQt(name)), changeOf(section, name)};
    if (std::count(names.begin(), names.end(), name) == 1)
        unlist(command, project, section, name);
    forEachList([&](const char* each, Joining, auto reach) {
        if (each == section)
            command.remove(reach, index);
    });
    return command;
}

Command moveDeclaration(const Document& document, const std::string& section, std::size_t index, ListEdit edit) {
    Names names = namesIn(document.project(), section);
    const std::string name = names.at(index);
    std::optional<std::size_t> file;
    // In the joined project, changing places with another file's entry would swap what the files declare.
    if (!document.files().empty()) {
        file = document.fileOf(section, index);
        const SourceFile& source = document.files()[*file];
        names = namesIn(source.project, section);
        index = std::find_if(names.begin(), names.end(),
                             [&](const std::string& own) { return own == name || source.space + '_' + own == name; }) -
                names.begin();
    }
    Command command;
    if (index >= names.size() || (edit == ListEdit::up ? index == 0 : index + 1 == names.size()))
        return command;
    forEachList([&](const char* each, Joining, auto reach) {
        if (each == section)
            command = listCommand(reach, index, edit, name, changeOf(section, name));
    });
    command.file = file;
    return command;
}

Command changeNamespace(const Document& document, std::size_t includer, std::size_t index, const std::string& space) {
    const std::vector<SourceFile>& files = document.files();
    const std::string path = includedPath(files.at(includer).path, files[includer].project.includes.at(index).file);
    std::map<Referent, std::string> newNames;
    for (const SourceFile& library : files) {
        if (library.path != path)
            continue;
        const Namespace before(library.project, library.space);
        const Namespace after(library.project, space);
        forEachList([&](const char* section, Joining, auto reach) {
            if (const std::optional<Namespace::Sort> sort = Namespace::sortOf(section))
                for (const auto& record : reach(library.project))
                    newNames[{section, before.outside(*sort, keyOf(record))}] = after.outside(*sort, keyOf(record));
        });
    }
    const Glossary glossary(files);
    MentionWalk walk(glossary, [&](const Mention& mention) -> std::optional<std::string> {
        const auto found = newNames.find(mention.referent);
        const bool follows = found != newNames.end() && mention.use != Use::declares;
        return follows ? std::optional(found->second) : std::nullopt;
    });
    Origins origins;
    for (std::size_t file = 0; file < files.size(); ++file) {
        Project written = files[file].project;
        // The library writes its own names without the namespace.
        if (files[file].path != path)
            walk.walk(written, file);
        for (Include& include : written.includes)
            if (includedPath(files[file].path, include.file) == path)
                include.as = space;
        if (written != files[file].project)
            origins.rewritten.emplace(file, std::move(written));
    }
    Command command{Text::tr("change a namespace"), {Change::Kind::reloaded}};
    if (!origins.rewritten.empty())
        command.replace(std::mem_fn(&Project::origins), std::make_shared<const Origins>(std::move(origins)));
    return command;
}

} // namespace nerve::ui
