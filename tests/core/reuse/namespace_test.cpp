// Which words of a file a namespace changes, and that an edit finds its way back.
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/includes/join.h"
#include "core/includes/lists.h"
#include "core/includes/record_renamer.h"
#include "core/presets/presets.h"
#include "core/project/project_file.h"
#include "tests/core/fixtures.h"

#include <QDir>

using namespace nerve;
using namespace nerve::test;

namespace {

std::vector<SourceFile> asLibrary(Project library, Project main = {}) {
    return {{"main", "main", "", std::move(main)}, {"library", "library", "my", std::move(library)}};
}

Project joined(const std::string& members) {
    return joinFiles(asLibrary(projectFrom(members)))->project;
}

// Each of its own names is also that of something that can hide it.
Project ambiguous() {
    return projectFrom(R"(`vocabulary`: {`enumerations`: [{`name`: `Mood`, `members`: [`calm`, `alert`]}],
            `attributes`: [{`name`: `weapons`, `type`: `table`, `capacity`: 2, `fields`: [{`name`: `range`}]}],
            `events`: [{`name`: `hit`, `parameters`: [{`name`: `risk`}]}]},
        `parameters`: [{`name`: `range`, `value`: 1}, {`name`: `distance`, `value`: 1}],
        `variables`: [{`name`: `enemy`, `type`: `entity`}, {`name`: `alert`, `type`: `bool`},
                      {`name`: `mood`, `type`: `Mood`}, {`name`: `local`}],
        `assessments`: [{`name`: `risk`, `over`: `hostiles`, `inputs`: [{`name`: `range`, `value`: `range`}],
            `columns`: [{`name`: `risk`, `value`: `range + self.range`}],
            `summaries`: [{`name`: `risk`, `value`: `sum(rows, risk) + range`}]}],
        `graphs`: [{`name`: `g`, `variables`: [{`name`: `local`}], `root`: `n`, `nodes`: [{`id`: `n`, `type`: `set`}]}])");
}

// Every instruction of every brain, which holds cells and no names.
std::string codeOf(const Project& project) {
    const Checked<runtime::Program> program = compile::compileProject(*applyPresets(project));
    if (!program)
        throw std::runtime_error(program.diagnostics.errorText());
    std::string code;
    for (const runtime::Brain& brain : program->brains)
        for (const expr::Instruction& each : brain.code.instructions)
            code += std::to_string(static_cast<int>(each.op)) + ' ' + std::to_string(each.a) + ' ' +
                    std::to_string(each.b) + '\n';
    return code;
}

} // namespace

class NamespaceTest : public QObject {
    Q_OBJECT

private slots:
    void aNameIsQualifiedUnlessSomethingHidesIt() {
        // An @ marks where the prefix belongs.
        for (const QString marked :
             {"local = @range + self.@local", "@alert=( @range )>1;  @alert = not @alert", "self.@local += @distance",
              "local = max(weapons, range) + max(w in weapons, w.range + @range) + max(@range, 1)",
              "local = count(hostiles where distance < self.@distance) + count(h in hostiles, h.distance < @distance)",
              "@enemy = first(props where faction == enemy and id != @enemy)",
              "@mood = if(@alert, alert, calm); @alert = @mood == alert or @mood == 'alert' or @mood == Mood.alert",
              "local = @risk.risk + @enemy.@risk.risk + hit.risk",
              "local = best(@risk, risk).risk + sum(hostiles, @risk.range)"}) {
            Project library = ambiguous();
            library.graphs[0].nodes[0].settings.set("do", QString(marked).remove('@').toStdString());
            const std::vector<SourceFile> files = asLibrary(library);
            const Graph graph = joinFiles(files)->project.graphs[0];
            QCOMPARE(graph.nodes[0].settings["do"].asText(), QString(marked).replace('@', "my_").toStdString());
            const Glossary glossary(files);
            QVERIFY(RecordRenamer(glossary, 1, Way::inward).renamed(graph) == library.graphs[0]);
        }
    }

    void aFormulaSeesTheOthersButNotItself() {
        const Assessment risk = joinFiles(asLibrary(ambiguous()))->project.assessments[0];
        QCOMPARE(risk.inputs[0].value, "my_range"s);
        QCOMPARE(risk.columns[0].value, "range + self.my_range"s);
        QCOMPARE(risk.summaries[0].value, "sum(rows, risk) + my_range"s);
    }

    void theRowOfANodeHidesNamesBelowIt() {
        Project library = ambiguous();
        library.graphs = projectFrom(R"(`graphs`: [{`name`: `g`, `root`: `r`, `nodes`: [
            {`id`: `r`, `type`: `reasoner`, `children`: [`c`], `guard`: `range > 0`},
            {`id`: `c`, `type`: `choice`, `each`: `weapons where range > 0`, `children`: [`t`]},
            {`id`: `t`, `type`: `condition`, `test`: `range > distance`}]}])")
                             .graphs;
        const std::vector<Node> nodes = joinFiles(asLibrary(library))->project.graphs[0].nodes;
        QCOMPARE(nodes[0].settings["guard"].asText(), "my_range > 0"s);
        QCOMPARE(nodes[1].settings["each"].asText(), "weapons where range > 0"s);
        QCOMPARE(nodes[2].settings["test"].asText(), "range > my_distance"s);
    }

    void whatPresetsReferToStaysShared() {
        const Project project =
            joined(R"(`parameters`: [{`name`: `threshold`, `value`: 3}, {`name`: `own`, `value`: 1}],
            `assessments`: [{`name`: `threat`, `preset`: `kill-rate`}, {`name`: `arsenal`, `preset`: `arsenal`},
                            {`name`: `salience`, `preset`: `salience`}])");
        QCOMPARE(join(namesOf(project.parameters), " "), "threshold my_own"s);
        QCOMPARE(join(namesOf(project.assessments), " "), "my_threat arsenal salience"s);
    }

    void slotsPlacesSensesAndStandInsFollow() {
        const auto members = [](const char* prefix) {
            return QString(R"(`vocabulary`: {`actions`: [{`name`: `vault`, `reasons`: [`blocked`],
                    `stand_in`: {`reason`: `if(@n > 1, blocked, none)`, `wind_down`: `@n`}}]},
                `parameters`: [{`name`: `@n`, `value`: 1}],
                `assessments`: [{`name`: `@cover`, `places`: `ring(focus, @n)`,
                                 `filters`: [{`name`: `near`, `value`: `at.x < @n`}]}],
                `slots`: [{`name`: `@attack`, `default`: `@rush`, `graphs`: [`@rush`, `theirs`]}],
                `variables`: [{`name`: `@spot`}, {`name`: `@focus`}, {`name`: `@blocked`}, {`name`: `squad`, `type`: `entity`}],
                `graphs`: [{`name`: `@rush`, `nodes`: [{`id`: `a`, `type`: `slot`, `slot`: `@attack`},
                    {`id`: `b`, `type`: `find_places`, `assessment`: `@cover`, `focus`: `vec(@focus, 0)`},
                    {`id`: `c`, `type`: `ask`, `query`: `path(@n)`, `into`: `@spot`},
                    {`id`: `d`, `type`: `claim`, `name`: `spot`, `key`: `@spot`, `guard`: `claimed(spot, @spot) < 1`},
                    {`id`: `e`, `type`: `condition`, `test`: `failure_reason == blocked`}]}],
                `layout`: [{`graph`: `@rush`}],
                `brains`: [{`name`: `@b`, `query_budget`: `@n`, `senses`: {`acknowledge`: `@n > 1`, `forget`: `@n < 1`}}],
                `kinds`: [{`name`: `@k`, `slots`: {`@attack`: `@rush`}}])")
                .replace('@', prefix)
                .toStdString();
        };
        QCOMPARE(writeProject(joined(members(""))), writeProject(projectFrom(members("my_"))));
    }

    void everyExampleCompilesToTheSameCodeInANamespace() {
        for (const Project& example : examples()) {
            const Project whole = joinFiles(asLibrary(example, {.distance = example.distance}))->project;
            QVERIFY(whole.graphs.at(0).name.starts_with("my_"));
            QVERIFY2(codeOf(whole) == codeOf(example), example.name.c_str());
        }
    }

    void takingTheNamespaceAwayRestoresEveryExample() {
        for (const Project& example : examples()) {
            const Glossary glossary(asLibrary(example));
            RecordRenamer outward(glossary, 1, Way::outward);
            RecordRenamer inward(glossary, 1, Way::inward);
            Project restored = example;
            forEachList([&](const char*, Joining, auto reach) {
                for (auto& record : reach(restored))
                    record = inward.renamed(outward.renamed(record));
            });
            QCOMPARE(writeProject(restored), writeProject(example));
        }
    }

    void anEditGoesToTheFileThatDeclaresIt() {
        const std::vector<SourceFile> files = asLibrary(ambiguous(), projectFrom("`variables`: [{`name`: `mine`}]"));
        const Joined whole = *joinFiles(files);
        Project edited = whole.project;
        edited.graphs[0].nodes[0].settings.set("do", "mine = my_range + my_local");
        edited.layout.push_back({"my_g", {{"n", 1, 2}}});
        edited.parameters[1].name = "my_gap";
        edited.variables.erase(edited.variables.begin() + 1);
        Project expected = ambiguous();
        // The graph's own `local` would hide the file's.
        expected.graphs[0].nodes[0].settings.set("do", "mine = range + my_local");
        expected.layout.push_back({"g", {{"n", 1, 2}}});
        expected.parameters[1].name = "gap";
        expected.variables.erase(expected.variables.begin());
        const std::map<std::size_t, Project> changed = splitEdit(files, whole, edited);
        QCOMPARE(changed.size(), 1U);
        QCOMPARE(writeProject(changed.at(1)), writeProject(expected));
    }

    void declarationsThatBecameOneAreEditedTogetherAndKeepTheirHelp() {
        const std::vector<SourceFile> files =
            asLibrary(projectFrom("`vocabulary`: {`actions`: [{`name`: `walk`, `help`: `Theirs.`}]}"),
                      projectFrom("`vocabulary`: {`actions`: [{`name`: `walk`}]}"));
        const Joined whole = *joinFiles(files);
        Project edited = whole.project;
        edited.vocabulary.actions[0].slowAbort = true;
        const std::map<std::size_t, Project> changed = splitEdit(files, whole, edited);
        QVERIFY(changed.at(0).vocabulary.actions[0].slowAbort && changed.at(1).vocabulary.actions[0].slowAbort);
        QCOMPARE(changed.at(1).vocabulary.actions[0].help, "Theirs."s);
    }
};

NERVE_TEST(NamespaceTest)

#include "namespace_test.moc"
