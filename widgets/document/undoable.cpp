#include "widgets/document/undoable.h"

#include "widgets/theme/plain_text.h"

#include <algorithm>

namespace nerve::ui {

Document::Undoable::Undoable(Document& document, Command command, std::vector<Version> versions)
    : QUndoCommand(plainCaption(command.text)), m_document(document), m_command(std::move(command)),
      m_versions(std::move(versions)), m_round(document.m_mergeRound) {}

void Document::Undoable::redo() {
    m_command.applyTo(*m_document.m_main.project);
    for (Version& version : m_versions)
        m_document.swapIn(version);
    m_document.announce(m_command.change);
    if (m_wasUndone)
        emit m_document.revisited(m_command.change);
}

void Document::Undoable::undo() {
    for (Version& version : m_versions)
        m_document.swapIn(version);
    for (auto step = m_command.steps.rbegin(); step != m_command.steps.rend(); ++step)
        (*step)(*m_document.m_main.project);
    m_wasUndone = true;
    m_document.endMerging();
    m_document.announce(m_command.change);
    emit m_document.revisited(m_command.change);
}

bool Document::Undoable::mergeWith(const QUndoCommand* other) {
    const auto& next = *static_cast<const Undoable*>(other);
    if (next.m_round != m_round || next.m_command.mergeKey != m_command.mergeKey)
        return false;
    m_command.steps.insert(m_command.steps.end(), next.m_command.steps.begin(), next.m_command.steps.end());
    // Of each file only the oldest version is needed.
    for (const Version& version : next.m_versions)
        if (std::none_of(m_versions.begin(), m_versions.end(),
                         [&](const Version& held) { return held.path == version.path; }))
            m_versions.push_back(version);
    return true;
}

} // namespace nerve::ui
