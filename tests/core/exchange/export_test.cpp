// The exports for programmers and for documents. Generated C is compiled, linked and run.
#include "core/base/file.h"
#include "core/exchange/export.h"
#include "tests/core/fixtures.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace nerve::test {
namespace {

Project guard() {
    return projectFrom(R"(`name`: `night watch`,
      `vocabulary`: {
        `enumerations`: [{`name`: `Tool`, `members`: [`long bow`, `épée??/\"\\`]}],
        `attributes`: [{`name`: `class`, `help`: `ends */ opens /* tri??/\n#error injected\\`}],
        `actions`: [{`name`: `shout`, `help`: `*/ oops`, `stand_in`: {}, `outputs`: [{`name`: `heard`, `type`: `bool`}],
                     `parameters`: [{`name`: `volume`}, {`name`: `pitch`}]}]},
      `graphs`: [{`name`: `main`, `root`: `end`, `help`: `<b>All</b> of it`, `nodes`: [
        {`id`: `loose`, `type`: `succeed`},
        {`id`: `cry`, `type`: `action`, `action`: `shout`, `arguments`: {`volume`: `3`, `pitch`: `7`}},
        {`id`: `low`, `type`: `condition`, `label`: `1. \"Low\" <i>`, `test`: `time < 5`},
        {`id`: `end`, `type`: `sequence`, `children`: [`low`, `cry`]}]}],
      `brains`: [{`name`: `guard`, `graphs`: [`main`]}], `kinds`: [{`name`: `guard`, `brain`: `guard`}])");
}

// A folder with a project's three exports, in which a game is built and run.
class Workshop {
public:
    explicit Workshop(const Project& project) {
        for (const char* name : {"brain.h", "brain.c"})
            put(name, *exportFor(project, "header", path(name)));
        put("brain.json", *exportFor(project, "runtime", {}));
    }

    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }
    void put(const char* name, const std::string& text) const { QVERIFY(writeFile(path(name), text).empty()); }

    // The compiler's complaints, or else what the game prints.
    QString run(const std::string& body, const char* language = "c") const {
        put("main.c", "#include \"brain.h\"\n#include <stdio.h>\nint main(void) {\nNerveProgram* program = NULL;\n"
                      "if (nerve_program_load_file(\"brain.json\", &program, NULL) != NERVE_OK) return 1;\n" +
                          body + "\nreturn 0;\n}\n");
        const QString complaints =
            outputOf(NERVE_C_COMPILER,
                     {"-x", language, std::string_view(language) == "c" ? "-std=c99" : "-std=c++11", "-Wall", "-Wextra",
                      "-pedantic", "-Werror", "-I", QString::fromStdString(sourcePath("core/api/include")), "main.c",
                      "brain.c", "-x", "none", NERVE_RUNTIME_LIBRARY, "-lstdc++", "-lm", "-o", "game"});
        return complaints.isEmpty() ? outputOf(m_folder.filePath("game"), {}) : complaints;
    }

private:
    QString outputOf(const QString& program, const QStringList& arguments) const {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, arguments);
        return process.waitForFinished(120'000) ? QString(process.readAll()) : process.errorString();
    }

    QTemporaryDir m_folder;
};

} // namespace

class ExportTest : public QObject {
    Q_OBJECT
private slots:
    void everyExamplesHeaderFindsAllItsNames() {
        for (Project project : examples()) {
            project.name = "x";
            QCOMPARE(Workshop(project).run(R"(XHandles all;
                const char* lacking = x_find_handles(program, &all);
                printf("%s", lacking ? lacking : "all found");)"),
                     "all found");
        }
    }

    void aStubThatIsFilledInGetsItsArgumentsInCAndInCpp() {
        const Workshop game(guard());
        QString stubs = QString::fromStdString(contentsOf(game.path("brain.c")));
        stubs.replace("return NERVE_FAILURE;",
                      "*(double*)game = call->arguments[NIGHT_WATCH_ACTION_SHOUT_ARGUMENT_PITCH].as.number;"
                      "return NERVE_SUCCESS;");
        game.put("brain.c", stubs.toStdString());
        for (const char* language : {"c", "c++"})
            QCOMPARE(game.run(R"(NightWatchHandles all; NerveWorld* world; NerveAgent agent; double pitch = 0;
                if (night_watch_find_handles(program, &all) || nerve_world_create(program, NULL, &world) != NERVE_OK ||
                    night_watch_bind_actions(world, &all, &pitch) != NERVE_OK ||
                    nerve_agent_create(world, all.kind_guard, 1, &agent) != NERVE_OK ||
                    nerve_set_number(world, agent, all.attribute_class, 2) != NERVE_OK)
                    return 1;
                nerve_begin(world, 0);
                nerve_tick(world, agent, NULL);
                nerve_end(world);
                printf("%g %s %s", pitch, nerve_member_name(program, all.member_tool_long_bow),
                       NIGHT_WATCH_MEMBER_TOOL_C3A9PC3A9E_);)",
                              language),
                     QString("7 long bow épée?") + "?/\"\\");
    }

    void aHeaderNamesWhatAnOlderExportLacks() {
        const Workshop game(guard());
        Project older = guard();
        older.vocabulary.attributes.clear();
        game.put("brain.json", *exportFor(older, "runtime", {}));
        QCOMPARE(game.run(R"(NightWatchHandles all; printf("%s", night_watch_find_handles(program, &all));)"), "class");
    }

    void aNewActionStopsTheCompilerUntilItHasAStub() {
        const Workshop game(guard());
        Project newer = guard();
        newer.vocabulary.actions.push_back({"dig"});
        game.put("brain.h", *exportFor(newer, "header", game.path("brain.h")));
        QVERIFY(game.run("").contains("actions have changed"));
        newer.name.clear();
        VERIFY_CONTAINS(*exportFor(newer, "header", game.path("hare.h")), "#define HARE_ACTION_DIG");
    }

    void whatWouldLoseWorkOrMeanTwoThingsIsRefused() {
        const Workshop game(guard());
        const auto refusal = [&](const Project& project, const char* format, const char* name) {
            const Checked<std::string> exported = exportFor(project, format, game.path(name));
            return exported ? std::string() : exported.diagnostics.errorText();
        };
        VERIFY_CONTAINS(refusal(guard(), "header", "brain.c"), "stubs never replace a file");
        QCOMPARE(refusal(guard(), "header", "brain.h"), "");
        VERIFY_CONTAINS(refusal(guard(), "runtime", "brain.c"), "holds the actions of a game");
        game.put("mine.h", "int mine;");
        for (const char* format : {"header", "mermaid"})
            VERIFY_CONTAINS(refusal(guard(), format, "mine.h"), "is no such export");
        VERIFY_CONTAINS(refusal(guard(), "header", "nerve.h"), "could not include");
        VERIFY_CONTAINS(refusal(guard(), "header", "brain.txt"), "must end in .h");
        Project project = guard();
        project.vocabulary.enumerations[0].members.emplace_back("Long-bow");
        VERIFY_CONTAINS(refusal(project, "header", "a.h"), "would both be member_tool_long_bow");
        project.graphs[0].nodes[2].settings.set("test", "panic");
        for (const char* format : {"header", "mermaid"})
            VERIFY_CONTAINS(refusal(project, format, "a.h"), "unknown name 'panic'");
    }

    void aChartHasTheReachedNodesInOrderAndNoMarkupOfTheUsers() {
        QCOMPARE(*exportFor(guard(), "mermaid", "a.MD"),
                 R"chart(<!-- Exported from a Nerve project. The next export replaces this file. -->

# night watch

## main

&#60;b&#62;All&#60;/b&#62; of it

```mermaid
flowchart LR
  n1("Sequence")
  n2(["1#46; #34;Low#34; #60;i#62;<br>test: time #60; 5"])
  n3["shout<br>volume = 3<br>pitch = 7"]
  n1 -->|1| n2
  n1 -->|2| n3
```
)chart");
    }

    void theCommandWritesOneChartWithAnArrowForEachTransition() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("a.mmd").toStdString();
        QCOMPARE(runProgram("nerve", {"export", sourcePath("resources/examples/horde.nerve.json"), "--format",
                                      "mermaid", "-o", file})
                     .status,
                 0);
        const QString chart = QString::fromStdString(contentsOf(file));
        QVERIFY(chart.contains("\nflowchart LR\n  subgraph g1[\"phases\"]\n"));
        QCOMPARE(chart.count("\n  end\n"), 6);
        // Round the four phases, with two ways out of the last.
        QCOMPARE(chart.section("\n  end\n", 0, 0).count("-.->"), 5);
    }
};

NERVE_TEST(ExportTest)

} // namespace nerve::test

#include "export_test.moc"
