#include "tests/manual/commands.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <map>
#include <optional>

namespace nerve::test {
namespace {

// A command that is not run as it stands. What `pattern` matches is replaced by `instead`, and that is run. Its options
// are checked in any case.
struct Exception {
    const char* pattern;
    const char* instead;
    const char* reason;
    bool isOnlySlow = false; // NERVE_WHOLE_MANUAL=1 runs these too, and compares their output
};

constexpr Exception exceptions[] = {
    {R"(^(\w+=\S+ )?\./dev\b.*|^\.ci/run$)", "", "it builds the checkout, and runs this test"},
    {R"(^(brew|cmake) .*)", "", "it is a whole build, or one for another system"},
    {R"(^(build/bin/nerve(-editor)?-bench\b.*))", R"(\1 --benchmark_list_tests | grep .)",
     "it measures for minutes; other tests run the benchmarks briefly"},
    {R"(^(?:build/bin/)?nerve-editor(?!.*--plot)(?: ([^-]\S*))?.*)", R"(test -e ./\1)", "the window waits"},
    {R"(^.* --link .*)", "", "it waits for the editor; live_link_test runs the two"},
    {R"(^(job=\$\()?sbatch .*)", "", "it needs Slurm"},
    {R"(^parallel nerve batch .*|^nerve merge shard-\*.*)", "", "batch_commands_test runs it from the page"},
    {R"(^nerve test (resources/examples/\w+\.nerve\.json)( --verbose)?$)", R"(test -f \1)",
     "the tests example_* run it"},
    {R"(^cc main\.c \$\(pkg-config .*)", "", "a_game_builds_from_installation runs it"},
    {R"(^c\+\+ .* -c (\S+/nerve\.cpp)$)", R"(test -f \1 && ld -r --whole-archive build/lib/libnerve.a -o nerve.o)",
     "a_game_builds_from_sdk compiles it, which is slow"},
    {R"(/usr/share/games/cataclysm-dda/json)", "monsters", "the game is not installed"},
    {R"(^(nerve (tune|(batch|compare)(?=.* --(sweep|rank) )) .*?)( --runs \d+(.*))?$)", R"(\1\6 --runs 2)",
     "it plays thousands of fights", true},
};

QStringList allOf(const QString& pattern, const QString& text) {
    QStringList found;
    const QRegularExpression expression(pattern);
    for (const QRegularExpressionMatch& match : expression.globalMatch(text))
        found << match.captured(match.lastCapturedIndex());
    return found;
}

struct Finished {
    bool succeeded = false;
    QString output; // of both streams
};

Finished shell(const QString& script, const QString& folder) {
    QProcessEnvironment environment;
    environment.insert("PATH", NERVE_BIN_DIR ":" + qEnvironmentVariable("PATH"));
    environment.insert("LD_LIBRARY_PATH", qEnvironmentVariable("LD_LIBRARY_PATH"));
    environment.insert("LANG", "C.UTF-8");
    // So that nothing reaches the user's own settings.
    environment.insert("HOME", folder);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start("bash", {"-o", "pipefail", "-c", script});
    const bool ended = process.waitForFinished(240000) && process.exitStatus() == QProcess::NormalExit;
    return {ended && process.exitCode() == 0, QString::fromUtf8(process.readAll())};
}

// Empty if there is no such program or command.
const QString& helpOf(const QString& command) {
    static std::map<QString, QString> known;
    const auto [entry, isNew] = known.try_emplace(command);
    if (isNew)
        if (const Finished help = shell(command + " --help", QDir::tempPath()); help.succeeded)
            entry->second = help.output;
    return entry->second;
}

// What a command names that does not exist: a program, a command, an option or a test.
QStringList unknownWordsOf(const QString& command) {
    QStringList unknown;
    const auto lookUp = [&](const QStringList& words, const QString& where) {
        for (const QString& word : words)
            if (!where.contains(QRegularExpression(R"((?<![\w-]))" + word + R"((?![\w-]))")))
                unknown << word;
    };
    static const QRegularExpression call(R"((?:^|[ '"/])(nerve [a-z][a-z-]*|nerve-editor|nerve-sample-game)(?= |$))"
                                         R"(((?:[^'"|;]|'[^']*'|"[^"]*")*))");
    for (qsizetype from = 0;;) {
        const QRegularExpressionMatch found = call.match(command, from);
        if (!found.hasMatch())
            break;
        from = found.capturedEnd(1);
        const QString& help = helpOf(found.captured(1));
        if (help.isEmpty())
            unknown << found.captured(1);
        lookUp(allOf(R"([ \[](--?[a-z][a-z-]*))", found.captured(2).remove(QRegularExpression(R"('[^']*'|"[^"]*")"))),
               help);
    }
    lookUp(allOf(R"(\./dev ([a-z]+))", command), helpOf(checkout().filePath("dev")));
    lookUp(allOf(R"(\./dev platforms ([a-z0-9-]+))", command), contentsOf("tests/scripts/platforms.sh"));
    lookUp(allOf(R"(-D(NERVE_\w+))", command), contentsOf("CMakeLists.txt") + contentsOf("widgets/CMakeLists.txt"));
    for (const QString& filter : allOf(R"(\./dev test -R (\S+))", command))
        if (!shell("grep -rqE --include=CTestTestfile.cmake '^ *add_test.[^ ]*" + filter + "' ../tests", NERVE_BIN_DIR)
                 .succeeded)
            unknown << filter;
    for (const QString& path : allOf(R"(^(\.ci/\S+|build/(?:bin|tests)/\S+))", command))
        if (!QFileInfo::exists(path.startsWith('.') ? checkout().filePath(path) : NERVE_BIN_DIR "/../" + path.mid(6)))
            unknown << path;
    return unknown;
}

// A sentence may also name a command, or give its form with words such as FILE.
bool isWhole(const QString& command) {
    static const QRegularExpression form(R"([ =][A-Z]+\b| \[|…|^\S+$)");
    static const QRegularExpression withoutOperand(R"(^(?:build/bin/)?(nerve \S+)( -|$))");
    const QString named = withoutOperand.match(command).captured(1);
    return !command.contains(form) && (named.isEmpty() || !helpOf(named).contains("Positionals:"));
}

const Exception* exceptionFor(const QString& command) {
    for (const Exception& exception : exceptions)
        if (command.contains(QRegularExpression(exception.pattern)))
            return exception.isOnlySlow && qEnvironmentVariableIsSet("NERVE_WHOLE_MANUAL") ? nullptr : &exception;
    return nullptr;
}

// Qt Test cuts a longer message short.
constexpr int mostShown = 700;

class Reader {
public:
    // Empty if all is as the passage says.
    QString follow(const Passage& passage) {
        if (!passage.fileName.isEmpty()) {
            QFile file(folder() + '/' + passage.fileName);
            return file.open(QIODevice::WriteOnly) && file.write(passage.text.toUtf8()) >= 0 ? "" : file.errorString();
        }
        QString script;
        bool isShortened = false;
        for (QString command : passage.commands) {
            if (const QStringList unknown = unknownWordsOf(command); !unknown.isEmpty())
                return "there is no " + unknown.join(", no ");
            if (passage.isInSentence && !isWhole(command))
                continue;
            if (const Exception* exception = exceptionFor(command)) {
                command.replace(QRegularExpression(exception->pattern), exception->instead);
                isShortened = isShortened || exception->isOnlySlow;
            }
            if (!command.isEmpty())
                script += "{ " + command + "\n} || exit\n";
        }
        const Finished finished = script.isEmpty() ? Finished{true} : shell(script, folder());
        if (!finished.succeeded)
            return "it failed:\n" + finished.output.right(mostShown);
        return isShortened || finished.output.contains(passage.text)
                   ? ""
                   : "it printed:\n" + finished.output.right(mostShown);
    }

private:
    QString folder() {
        if (!m_folder) {
            m_folder.emplace();
            const Finished copied = shell("set -e; top='" NERVE_SOURCE_DIR "' built='" NERVE_BIN_DIR "/..'\n"
                                          R"(mkdir -p build core/api core/link tests
                                             cp -R "$top"/app "$top"/resources "$top"/tests/manual/files/* .
                                             cp -R "$top"/tests/hosts "$top"/tests/samples tests
                                             for part in api link; do cp -R "$top"/core/$part/include core/$part; done
                                             for game in main.c game.c; do cp app/c-example/main.c $game; done
                                             ln -s "$built"/bin "$built"/lib "$built"/tests build)",
                                          m_folder->path());
            if (!m_folder->isValid() || !copied.succeeded)
                qFatal("No scratch folder: %s", qPrintable(copied.output));
        }
        return m_folder->path();
    }

    std::optional<QTemporaryDir> m_folder;
};

} // namespace

QString faultsOfCommands(const Page& page) {
    QString faults;
    for (const QString& command : page.unmarkedCommands)
        faults += page.path + ": a block with commands must be marked `sh`: " + command + '\n';
    Reader reader;
    for (const Passage& passage : page.passages)
        if (const QString fault = reader.follow(passage); !fault.isEmpty())
            faults += page.path + ':' + QString::number(passage.line) + ": " + fault + '\n';
    return faults;
}

QStringList needlessExceptions(const QStringList& commands) {
    QStringList patterns;
    for (const Exception& exception : exceptions)
        if (commands.filter(QRegularExpression(exception.pattern)).isEmpty())
            patterns << exception.pattern;
    return patterns;
}

} // namespace nerve::test
