// The open project with its file, its undo stack and its problems. Nothing changes the project but a Command.
#pragma once

#include "widgets/document/command.h"

#include <QObject>
#include <QUndoStack>

namespace nerve::ui {

class Document : public QObject {
    Q_OBJECT
public:
    const Project& project() const { return m_project; }
    // Only what presets add to, with that filled in: parameters, variables, enumerations, assessments and brains.
    const Project& resolved() const { return m_resolved; }
    // What reading the file warned of, and what is wrong with the project now.
    const Diagnostics& problems() const { return m_problems; }

    // Rises with every change.
    int revision() const { return m_revision; }

    QUndoStack& undoStack() { return m_undoStack; }
    // A command without steps is ignored.
    void apply(Command command);
    // Keeps the next command from merging with the last, as when the user leaves a field.
    void endMerging() { ++m_mergeRound; }

    // Empty for a new project and for a bundled example.
    const QString& path() const { return m_path; }
    const QString& fileName() const { return m_fileName; }
    bool isModified() const { return !m_undoStack.isClean(); }

    // A digest of the file as it is now, if another program changed it since it was read or written here; else empty.
    QByteArray outsideChange() const;

    void reset(Project project, const QString& fileName);
    // As reset(), for a project that would be lost unless it is saved. The warnings join its problems.
    void resetUnsaved(Project project, const QString& fileName, Diagnostics warnings);
    // Each gives the reason for a failure, and then leaves the document and the file as they were.
    [[nodiscard]] QString open(const QString& path);
    // Reads the file again, as a step that can be undone.
    [[nodiscard]] QString reload();
    [[nodiscard]] QString save(const QString& path);
    [[nodiscard]] QString exportTo(const QString& path) const;
    // The errors that keep it from being exported, a line each.
    QString whyNotExport() const;

signals:
    void changed(const nerve::ui::Change& change);
    void fileChanged();

private:
    class Undoable;

    void adopt(Project project, const QString& path, const QString& fileName, Diagnostics readWarnings);
    void announce(const Change& change);

    Project m_project;
    Project m_resolved;
    Diagnostics m_readWarnings;
    Diagnostics m_problems;
    QUndoStack m_undoStack;
    int m_revision = 0;
    int m_mergeRound = 0;
    QString m_path;
    QString m_fileName;
    QByteArray m_digest; // of the file as it was last read or written
};

} // namespace nerve::ui
