// Gives a file's own names their namespace wherever its records declare or mention them, or takes it away.
#pragma once

#include "core/includes/mention_walk.h"
#include "core/includes/origins.h"

namespace nerve {

class RecordRenamer {
public:
    RecordRenamer(const Glossary& glossary, std::size_t file, Way way)
        : m_glossary(glossary), m_file(file), m_way(way) {}

    template <class Record>
    Record renamed(Record record) {
        const auto visitor = [this](const Mention& mention) { return respell(mention); };
        if (!m_glossary.namespaceOf(m_file).prefix().empty())
            MentionWalk(m_glossary, visitor, m_file, m_way).walk(record);
        return record;
    }

    // The expressions that were changed so far.
    std::vector<Prefixed>& changed() { return m_changed; }

private:
    std::optional<std::string> respell(const Mention& mention);

    const Glossary& m_glossary;
    std::size_t m_file;
    Way m_way;
    std::vector<Prefixed> m_changed;
};

} // namespace nerve
