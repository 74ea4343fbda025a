// The open project with its files, its undo stack and its problems. Nothing changes the project but a Command.
#pragma once

#include "core/includes/join.h"
#include "widgets/document/command.h"

#include <QObject>
#include <QUndoStack>

namespace nerve::ui {

struct UnsavedWork;

class Document : public QObject {
    Q_OBJECT
public:
    // With the files that it includes joined in. An edit of it goes to the file that declares what is edited.
    const Project& project() const { return hasIncludes() ? m_joined.project : *m_main.project; }
    // Only what presets and ancestors add to, with that filled in: parameters, variables, enumerations, assessments,
    // brains and kinds.
    const Project& resolved() const { return m_resolved; }
    // What reading the files warned of, and what is wrong with the project now.
    const Diagnostics& problems() const { return m_problems; }

    // The main file and then the included ones, as written. Empty while the project includes nothing.
    const std::vector<SourceFile>& files() const { return m_files; }
    // Which of those declares the entry of that index in project()'s list for the section; see forEachList().
    std::size_t fileOf(const std::string& section, std::size_t index) const;
    // What the paths of the main file's includes are relative to.
    QString folder() const;

    // Rises with every change.
    int revision() const { return m_revision; }

    QUndoStack& undoStack() { return m_undoStack; }
    // A command without steps is ignored.
    void apply(Command command);
    // Keeps the next command from merging with the last, as when the user leaves a field.
    void endMerging() { ++m_mergeRound; }

    // Empty for a new project and for a bundled example.
    const QString& path() const { return m_main.path; }
    const QString& fileName() const { return m_fileName; }
    bool isModified() const { return !m_undoStack.isClean(); }
    bool isMainEdited() const { return m_main.isEdited(); }
    // The names of the included files that have unsaved edits.
    QStringList editedIncludes() const;

    // The main file, if it has a path, and the included ones, even those that could not be read.
    QStringList pathsOnDisk() const;
    // What other programs did to those since they were read or written here.
    struct OutsideChange {
        QByteArray digest; // empty for none
        QStringList names;
        bool meetsEdits = false; // one of them has unsaved edits here
    };
    OutsideChange outsideChange() const;
    // The names of the files in which saving to that path would destroy another program's change.
    QStringList endangeredBySaving(const QString& path) const;

    void reset(Project project, const QString& fileName);
    // As reset(), for a project that would be lost unless it is saved. The warnings join its problems.
    void resetUnsaved(Project project, const QString& fileName, Diagnostics warnings);
    // Each gives the reason for a failure, and then leaves the document as it was and every file whole.
    [[nodiscard]] QString open(const QString& path);
    // Reads the files that changed again, as a step that can be undone.
    [[nodiscard]] QString reload();
    // Of a project with includes, only the files that were edited, removed or spoilt are written.
    [[nodiscard]] QString save(const QString& path);
    [[nodiscard]] QString exportTo(const QString& path, std::string_view format = "runtime",
                                   QStringList* losses = nullptr) const;
    // The errors that keep it from being exported, a line each.
    QString whyNotExport() const;

    UnsavedWork unsavedWork() const;
    // Opens the work's files and lays it over them, as one step that can be undone.
    void recover(UnsavedWork work);

signals:
    void changed(const nerve::ui::Change& change);
    // After changed(), if that came of undoing or redoing.
    void revisited(const nerve::ui::Change& change);
    void fileChanged();
    // pathsOnDisk() has other included files.
    void includesChanged();

private:
    class Undoable;

    struct File {
        QString path;
        std::optional<Project> project; // none for an included file that could not be read
        std::optional<Project> saved;   // as last read or written, as is the digest
        QByteArray digest;
        Diagnostics readProblems;
        bool isUsed = true;

        bool isEdited() const { return project != saved; }
        // Also if what the disk holds is gone or cannot be read.
        bool needsWriting() const;
    };

    // A version of a file that is not the current one.
    struct Version {
        std::string path; // empty for the main file
        Project project;
        QString folder; // of the main file at that time
    };

    bool hasIncludes() const { return !m_main.project->includes.empty(); }
    std::vector<const File*> filesOnDisk() const;
    bool writesMain(const QString& path) const;
    std::vector<Version> versionsAfter(Command& command) const;
    void swapIn(Version& version);
    void adopt(File main, const QString& fileName);
    void joinIncludes();
    void announce(const Change& change);

    File m_main{{}, Project()};
    QString m_fileName;
    // By SourceFile::path. A file stays when it is no longer included, for undoing that and for its unsaved edits.
    std::map<std::string, File> m_included;
    std::vector<SourceFile> m_files;
    Joined m_joined;
    Diagnostics m_joinProblems;
    Project m_resolved;
    Diagnostics m_problems;
    QUndoStack m_undoStack;
    int m_revision = 0;
    int m_mergeRound = 0;
};

} // namespace nerve::ui
