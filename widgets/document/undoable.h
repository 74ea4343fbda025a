// A command on the document's undo stack.
#pragma once

#include "widgets/document/document.h"

namespace nerve::ui {

// It holds the command's steps, which work on the main file, or else the other version of each file that it changes.
class Document::Undoable : public QUndoCommand {
public:
    Undoable(Document& document, Command command, std::vector<Version> versions);

    void redo() override;
    void undo() override;
    int id() const override { return m_command.mergeKey.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* other) override;

private:
    Document& m_document;
    Command m_command;
    std::vector<Version> m_versions;
    int m_round;
    bool m_wasUndone = false;
};

} // namespace nerve::ui
