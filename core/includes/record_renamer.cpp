#include "core/includes/record_renamer.h"

namespace nerve {

std::optional<std::string> RecordRenamer::respell(const Mention& mention) {
    const std::optional<Namespace::Sort> sort = Namespace::sortOf(mention.referent.section);
    if (!sort || !mention.referent.part.empty())
        return std::nullopt;
    const Namespace& names = m_glossary.namespaceOf(m_file);
    const std::string before(mention.spelling);
    std::string name = m_way == Way::outward ? names.outside(*sort, before) : names.inside(*sort, before);
    if (name == before)
        return std::nullopt;
    if (mention.column == 0)
        return name;
    // A declaration that is named like a keyword is an error, and does not take the keyword over.
    if (expr::isKeyword(name) || expr::isKeyword(before))
        return std::nullopt;
    const int length = static_cast<int>(names.prefix().size());
    if (m_changed.empty() || m_changed.back().place != mention.place)
        m_changed.push_back({mention.place, {}, length});
    std::vector<int>& columns = m_changed.back().columns;
    columns.push_back(mention.column + static_cast<int>(columns.size()) * length);
    return name;
}

} // namespace nerve
