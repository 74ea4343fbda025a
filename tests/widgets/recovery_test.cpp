// Nothing is lost: to a crash, to a save that fails, or to saving what is unfinished or not understood.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/window/project_files.h"

#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QScopeGuard>
#include <QTest>
#include <QTreeWidget>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace nerve::test {
namespace {

// Set in a second process that runs the same test, to be killed by the first. It names the folder that they share.
constexpr const char* victimVariable = "NERVE_TEST_VICTIM";

QByteArray projectWith(QByteArray members) {
    return R"({"format": "nerve-project", "version": 1, )" + members.replace('`', '"') + "}";
}

const QByteArray smallProject = projectWith("`parameters`: [{`name`: `own`, `value`: 1}]");

QFileInfoList copiesIn(const QString& folder) {
    return QDir(folder).entryInfoList({"*.json"}, QDir::Files);
}

class Editor : public EditorDriver {
public:
    explicit Editor(const QString& shared = {}) : m_recovery(shared.isEmpty() ? path("recovery") : shared) {
        files().startAutosave(m_recovery);
    }

    ui::ProjectFiles& files() { return window().files(); }
    const QString& recovery() const { return m_recovery; }
    double valueOf(const char* parameter) { return findNamed(project().parameters, parameter)->value.asNumber(); }
    void set(const char* parameter, const QString& text) {
        workspace().selection().select({"parameter", parameter});
        fill("value", text);
    }
    void save() { press(Qt::Key_S, Qt::ControlModifier); }
    void answerOffer(QMessageBox::StandardButton button) {
        answerWithButton(button);
        files().offerRecovery();
    }
    bool hasKept(const QByteArray& text) const {
        const QFileInfoList copies = copiesIn(m_recovery);
        return std::any_of(copies.begin(), copies.end(),
                           [&](const QFileInfo& copy) { return bytesOf(copy.filePath()).contains(text); });
    }
    // Leaves the copy behind, as the window is not closed.
    void awaitCopyOf(const QByteArray& text) const { QTRY_VERIFY_WITH_TIMEOUT(hasKept(text), 60'000); }

private:
    QString m_recovery;
};

void startVictim(QProcess& victim, const QString& folder) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(victimVariable, folder);
    // It will not clear its temporary folders away.
    environment.insert("TMPDIR", folder);
    victim.setProcessEnvironment(environment);
    victim.start(QCoreApplication::applicationFilePath(), {"recovery_test", QTest::currentTestFunction()});
}

void killAndWait(QProcess& victim) {
    QCOMPARE(victim.state(), QProcess::Running);
    victim.kill();
    QVERIFY(victim.waitForFinished());
}

#ifdef Q_OS_UNIX
// Lets files grow only so far, which stops root as a full disk would. Gives the limit before.
rlim_t limitFiles(rlim_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlim_t before = std::exchange(limit.rlim_cur, bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
    return before;
}
#endif

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT
private slots:
    void afterAKillInTheMiddleOfEditingTheFileIsWholeAndTheWorkIsOfferedBack() {
        if (const QString shared = qEnvironmentVariable(victimVariable); !shared.isEmpty()) {
            Editor victim(shared + "/recovery");
            victim.files().open(shared + "/a.nerve.json");
            victim.set("threshold", "1.375");
            for (int i = 0; i < 2000; ++i)
                victim.set("sight", QString::number(30 + i % 9));
            return;
        }
        Editor editor;
        const QString file = editor.write("a.nerve.json", bytesOf(ambushFile));
        QProcess victim;
        startVictim(victim, editor.path("."));
        editor.awaitCopyOf("1.375");
        QVERIFY2(!editor.files().hasWorkToRecover(), "The work of an editor that still runs is its own.");
        killAndWait(victim);
        QCOMPARE(bytesOf(file), bytesOf(ambushFile));

        editor.answerOffer(QMessageBox::Yes);
        QVERIFY(editor.dialogs().value(0).contains("a.nerve.json"));
        QCOMPARE(editor.valueOf("threshold"), 1.375);
        QVERIFY(editor.window().isWindowModified() && !editor.files().hasWorkToRecover());
        editor.save();
        QCOMPARE(bytesOf(file).toStdString(), writeProject(editor.project()));
        QTRY_VERIFY(copiesIn(editor.recovery()).isEmpty());
    }

    void afterAKillInTheMiddleOfSavingTheFileIsWholeAndTheWorkIsOfferedBack() {
#ifdef Q_OS_UNIX
        if (const QString shared = qEnvironmentVariable(victimVariable); !shared.isEmpty()) {
            Editor victim(shared + "/recovery");
            victim.files().open(shared + "/a.nerve.json");
            victim.set("threshold", "1.375");
            victim.awaitCopyOf("1.375");
            // The write stalls when 20,000 of its bytes are out.
            std::signal(SIGXFSZ, [](int) {
                if (::write(STDERR_FILENO, "stalled", 7) == 7)
                    sleep(120);
            });
            limitFiles(20'000);
            return victim.save();
        }
        Editor editor;
        const QString file = editor.write("a.nerve.json", bytesOf(ambushFile));
        QProcess victim;
        startVictim(victim, editor.path("."));
        QByteArray said;
        QTRY_VERIFY_WITH_TIMEOUT((said += victim.readAllStandardError()).contains("stalled"), 60'000);
        killAndWait(victim);
        QCOMPARE(bytesOf(file), bytesOf(ambushFile));
        editor.answerOffer(QMessageBox::Yes);
        QCOMPARE(editor.valueOf("threshold"), 1.375);
#else
        QSKIP("only a POSIX system can stall a write halfway");
#endif
    }

    void theProgramKeepsAProjectThatWasNeverSavedAndTwoEditorsKeepTheirOwn() {
        Editor editor;
        std::array<QProcess, 2> programs;
        for (int i = 0; i < 2; ++i) {
            const QByteArray action = i == 0 ? "Knock" : "Barge";
            const QString tree = editor.write(action + ".xml", "<root BTCPP_format='4'><BehaviorTree ID='Main'><" +
                                                                   action + "/></BehaviorTree></root>");
            programs.at(i).start(NERVE_BIN_DIR "/nerve-editor", {"--profile", editor.path("."), tree});
            editor.awaitCopyOf(action);
        }
        killAndWait(programs[0]);
        editor.answerOffer(QMessageBox::Yes);
        QVERIFY(editor.dialogs().value(0).contains("never saved"));
        QCOMPARE(editor.workspace().document().fileName(), "Knock.nerve.json");
        QVERIFY(editor.window().isWindowModified() && editor.project().vocabulary.actions.size() == 1);
        killAndWait(programs[1]);
        editor.answerOffer(QMessageBox::Cancel);
        QVERIFY(editor.dialogs().value(1).contains("Barge") && editor.files().hasWorkToRecover());
        editor.answerOffer(QMessageBox::Discard);
        QVERIFY(!editor.hasKept("Barge") && editor.hasKept("Knock"));
    }

    void editsOfAnIncludedFileComeBackAndUndoGivesWhatTheDiskHas() {
        Editor editor;
        const QByteArray main = projectWith("`includes`: [{`file`: `lib.nerve.json`}]");
        editor.write("lib.nerve.json", smallProject);
        editor.write("main.nerve.json", main);
        {
            Editor crashed(editor.recovery());
            crashed.files().open(editor.path("main.nerve.json"));
            crashed.set("own", "4321");
            crashed.awaitCopyOf("4321");
        }
        editor.answerOffer(QMessageBox::Yes);
        QCOMPARE(editor.valueOf("own"), 4321);
        editor.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.valueOf("own"), 1);
        editor.press(Qt::Key_Y, Qt::ControlModifier);
        editor.save();
        QVERIFY(bytesOf(editor.path("lib.nerve.json")).contains("4321"));
        QCOMPARE(bytesOf(editor.path("main.nerve.json")), main);
    }

    void recoveredWorkDoesNotOverwriteANewerFileUnaskedAndOutlivesAMissingOne() {
        for (const bool isRemoved : {false, true}) {
            Editor editor;
            const QString file = editor.write("a.nerve.json", smallProject);
            {
                Editor crashed(editor.recovery());
                crashed.files().open(file);
                crashed.set("own", "4321");
                crashed.awaitCopyOf("4321");
            }
            editor.write("a.nerve.json", projectWith("`name`: `theirs`"));
            QVERIFY(!isRemoved || QFile::remove(file));
            editor.answerOffer(QMessageBox::Yes);
            QCOMPARE(editor.dialogs().value(0).contains("changed on disk"), !isRemoved);
            QCOMPARE(editor.valueOf("own"), 4321);
            QCOMPARE(editor.workspace().document().path(), file);
            QCOMPARE(editor.workspace().document().endangeredBySaving(file).isEmpty(), isRemoved);
        }
    }

    void aDamagedCopyIsExplainedAndKept() {
        Editor editor;
        QVERIFY(QDir().mkdir(editor.recovery()));
        const QString copy = editor.write("recovery/cut.json", R"({"name": "a", "main": {"text")");
        editor.answerOffer(QMessageBox::Cancel);
        QVERIFY(editor.dialogs().value(0).contains("cannot be read"));
        QVERIFY(QFile::exists(copy) && editor.project().name == "ambush");
    }

    void workThatIsUndoneOrDiscardedIsNotOffered() {
        Editor editor;
        editor.set("threshold", "1.375");
        editor.awaitCopyOf("1.375");
        editor.workspace().document().undoStack().setIndex(0);
        QTRY_VERIFY(copiesIn(editor.recovery()).isEmpty());
        editor.set("threshold", "1.625");
        editor.awaitCopyOf("1.625");
        editor.answerWithButton(QMessageBox::Discard);
        editor.press(Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(QDir(editor.recovery()).isEmpty());
    }

    void anAutosaveThatFailsSaysSo() {
        Editor editor;
        editor.write("recovery", "a file where the folder should be");
        editor.set("threshold", "2");
        QTRY_VERIFY(editor.banner().startsWith("Autosave failed"));
    }

    void aFileThatIsRemovedCountsAsUnsaved() {
        Editor editor;
        const QString file = editor.write("a.nerve.json", smallProject);
        QVERIFY(editor.files().open(file) && QFile::remove(file));
        QTRY_VERIFY(editor.window().isWindowModified());
        editor.save();
        QVERIFY(bytesOf(file).contains("own"));
    }

    // The small file fits in Qt's buffer, so its failure shows only when that is flushed.
    void aFullDiskLeavesTheOldFileAndTheChanges() {
#ifdef Q_OS_UNIX
        for (const auto& [bytes, parameter] : {std::pair(smallProject, "own"), { bytesOf(ambushFile), "threshold" }}) {
            Editor editor;
            const QString file = editor.write("a.nerve.json", bytes);
            QVERIFY(editor.files().open(file));
            editor.set(parameter, "2");
            editor.answerWithButton(QMessageBox::Ok);
            {
                const auto restore = qScopeGuard([handler = std::signal(SIGXFSZ, SIG_IGN), limit = limitFiles(40)] {
                    limitFiles(limit);
                    std::signal(SIGXFSZ, handler);
                });
                editor.save();
            }
            QVERIFY(editor.dialogs().value(0).contains("could not be saved"));
            QCOMPARE(bytesOf(file), bytes);
            QVERIFY(editor.window().isWindowModified());
            QCOMPARE(QDir(editor.path(".")).entryList(QDir::Files), QStringList{"a.nerve.json"});
            editor.save();
            QCOMPARE(bytesOf(file).toStdString(), writeProject(editor.project()));
        }
#else
        QSKIP("only a POSIX system can limit the size of files");
#endif
    }

    void aReadOnlyFolderLeavesTheOldFileAndSaveAsKeepsTheChanges() {
#ifdef Q_OS_UNIX
        Editor editor;
        QVERIFY(QDir().mkdir(editor.path("locked")));
        const QString file = editor.write("locked/a.nerve.json", smallProject);
        QVERIFY(editor.files().open(file));
        editor.set("own", "4321");
        editor.awaitCopyOf("4321");
        const QFile::Permissions readOnly = QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther;
        QFile::setPermissions(editor.path("."), readOnly | QFile::WriteOwner);
        QFile::setPermissions(editor.path("locked"), readOnly);
        {
            const auto restore = qScopeGuard([&, user = geteuid()] {
                if (seteuid(user) == 0)
                    QFile::setPermissions(editor.path("locked"), readOnly | QFile::WriteOwner);
            });
            // Permissions do not stop root, so it saves as nobody.
            if (geteuid() == 0 && seteuid(65534) != 0)
                QSKIP("root cannot become another user here");
            editor.answerWithButton(QMessageBox::Ok);
            editor.save();
        }
        QVERIFY(editor.dialogs().value(0).contains("could not be saved"));
        QCOMPARE(bytesOf(file), smallProject);
        editor.answerWithPath(editor.path("elsewhere.nerve.json"));
        editor.press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(bytesOf(editor.path("elsewhere.nerve.json")).contains("4321"));
#else
        QSKIP("a folder's permissions work otherwise here");
#endif
    }

    void anyDraftSavesAndReopensAndAProblemLeadsToItsPlace() {
        Editor editor;
        const QString file = editor.write("draft.nerve.json", projectWith(R"(
            `parameters`: [{`name`: `own`, `value`: 1}, {`name`: `twin`}, {`name`: `twin`, `type`: `nothing`}],
            `graphs`: [{`name`: `main`, `root`: `top`, `nodes`: [
                {`id`: `top`, `type`: `sequence`, `children`: [`half`, `again`, `absent`]},
                {`id`: `half`, `type`: `condition`, `test`: `own <`}, {`id`: `again`, `type`: `subtree`, `graph`: `main`},
                {`id`: `loose`, `type`: `action`}]}, {`name`: `rootless`}],
            `brains`: [{`name`: `mind`, `graphs`: [`main`, `gone`]}], `kinds`: [{`name`: `k`, `extends`: `k`}])"));
        QVERIFY(editor.files().open(file));
        editor.set("own", "2");
        const Project draft = editor.project();
        editor.save();
        QVERIFY(!editor.window().isWindowModified() && editor.files().open(file));
        QVERIFY(editor.project() == draft && editor.workspace().document().problems().hasErrors());
        auto& problems = editor.find<QTreeWidget>("problemList");
        QVERIFY(problems.isVisible() && problems.topLevelItemCount() > 0);
        editor.clickRow("problemList", "absent", 1);
        QCOMPARE(editor.workspace().selection().node(), "top");
    }

    void savingKeepsWhatIsNotUnderstood() {
        Editor editor;
        const QString file = editor.write("newer.nerve.json", projectWith(R"(`studio`: {`id`: 12345678901234567890},
            `graphs`: [{`name`: `main`, `root`: `top`, `owner`: `kim`, `nodes`: [
                {`id`: `top`, `type`: `sequence`, `children`: [`test`, `odd`]},
                {`id`: `test`, `type`: `condition`, `test`: `true`, `ticket`: [7, null]},
                {`id`: `odd`, `type`: `teleport`, `range`: {`far`: 9}}]}])"));
        QVERIFY(editor.files().open(file));
        QVERIFY2(!editor.box("odd").rect.isEmpty(), "A placeholder stands for it.");
        editor.clickNode("test");
        editor.fill("test", "false");
        editor.save();
        const QByteArray saved = bytesOf(file).simplified().replace(' ', "").replace('"', '`');
        for (const char* kept : {"`studio`:{`id`:12345678901234567890}", "`owner`:`kim`", "`test`:`false`",
                                 "`ticket`:[7,null]", "`type`:`teleport`", "`range`:{`far`:9}"})
            QVERIFY2(saved.contains(kept), kept);
    }
};

NERVE_TEST(RecoveryTest)

} // namespace nerve::test

#include "recovery_test.moc"
