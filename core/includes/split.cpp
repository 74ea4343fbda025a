// Carries an edit of a joined project back to the files that it was joined from.
#include "core/base/text.h"
#include "core/includes/join.h"
#include "core/includes/lists.h"
#include "core/includes/record_renamer.h"

#include <algorithm>

namespace nerve {
namespace {

// For each entry of the old list, its position in the new one, if it is still there. One edit changes entries in their
// places, or else adds and removes some, so only then do names count.
template <class Record>
std::vector<std::optional<std::size_t>> match(const std::vector<Record>& before, const std::vector<Record>& after) {
    std::vector<std::optional<std::size_t>> positions(before.size());
    std::multimap<std::string_view, std::size_t> unmatched;
    for (std::size_t i = 0; i < after.size(); ++i)
        unmatched.emplace(keyOf(after[i]), i);
    for (std::size_t i = 0; i < before.size(); ++i) {
        const auto found = unmatched.lower_bound(keyOf(before[i]));
        if (before.size() == after.size())
            positions[i] = i;
        else if (found != unmatched.end() && found->first == keyOf(before[i]))
            positions[i] = unmatched.extract(found).mapped();
    }
    return positions;
}

class Splitter {
public:
    Splitter(const std::vector<SourceFile>& files, const Joined& joined, const Project& edited)
        : m_files(files), m_joined(joined), m_edited(edited), m_glossary(files) {}

    std::map<std::size_t, Project> run() {
        for (const auto setting :
             {&Project::name, &Project::help, &Project::timeUnit, &Project::distance, &Project::up, &Project::takeover})
            if (m_edited.*setting != m_joined.project.*setting)
                change(0).*setting = m_edited.*setting;
        forEachList([this](const char* section, Joining joining, auto reach) {
            if (reach(m_edited) != reach(m_joined.project))
                splitList(m_joined.sources.at(section), joining, reach);
        });
        std::erase_if(m_changed, [this](const auto& entry) { return entry.second == m_files[entry.first].project; });
        return std::move(m_changed);
    }

private:
    Project& change(std::size_t file) { return m_changed.try_emplace(file, m_files[file].project).first->second; }

    template <class Record>
    Record asWrittenIn(std::size_t file, const Record& record) const {
        return RecordRenamer(m_glossary, file, Way::inward).renamed(record);
    }

    template <class Reach>
    void splitList(const std::vector<std::vector<Source>>& sources, Joining joining, Reach reach) {
        const auto& before = reach(m_joined.project);
        const auto& after = reach(m_edited);
        const std::vector<std::optional<std::size_t>> positions = match(before, after);
        std::vector<bool> isNew(after.size(), true);
        std::vector<Source> removed;
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (!positions[i]) {
                removed.insert(removed.end(), sources[i].begin(), sources[i].end());
                continue;
            }
            isNew[*positions[i]] = false;
            if (before[i] != after[*positions[i]])
                replace(sources[i], joining, reach, before[i], after[*positions[i]]);
        }
        std::sort(removed.begin(), removed.end(), [](Source a, Source b) { return a.index > b.index; });
        for (const Source source : removed) {
            auto& list = reach(change(source.file));
            list.erase(list.begin() + static_cast<std::ptrdiff_t>(source.index));
        }
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (!isNew[i])
                continue;
            const std::size_t file = joining == Joining::followed ? fileOfGraph(keyOf(after[i])) : 0;
            auto& list = reach(change(file));
            list.insert(list.begin() + static_cast<std::ptrdiff_t>(file == 0 ? std::min(i, list.size()) : list.size()),
                        asWrittenIn(file, after[i]));
        }
    }

    // Declarations that became one stay alike. A new name goes to the first alone, as a name that is being typed may
    // pass through that of another file's declaration.
    template <class Reach, class Record>
    void replace(const std::vector<Source>& sources, Joining joining, Reach reach, const Record& old,
                 const Record& record) {
        const bool isRenamed = keyOf(record) != keyOf(old);
        for (const Source source : sources) {
            Record& written = reach(change(source.file))[source.index];
            Record changed = asWrittenIn(source.file, record);
            const std::string& prefix = m_glossary.namespaceOf(source.file).prefix();
            if (isRenamed && joining != Joining::shared && keyOf(record).starts_with(prefix))
                keyOf(changed) = keyOf(record).substr(prefix.size());
            if constexpr (requires { record.help; })
                if (record.help == old.help)
                    changed.help = written.help;
            written = std::move(changed);
            if (isRenamed)
                return;
        }
    }

    std::size_t fileOfGraph(const std::string& name) const {
        const int index = indexOfNamed(m_joined.project.graphs, name);
        return index < 0 ? 0 : m_joined.sources.at("graph")[index].front().file;
    }

    const std::vector<SourceFile>& m_files;
    const Joined& m_joined;
    const Project& m_edited;
    Glossary m_glossary;
    std::map<std::size_t, Project> m_changed;
};

} // namespace

std::map<std::size_t, Project> splitEdit(const std::vector<SourceFile>& files, const Joined& joined,
                                         const Project& edited) {
    if (edited.origins && !edited.origins->rewritten.empty())
        return edited.origins->rewritten;
    return Splitter(files, joined, edited).run();
}

} // namespace nerve
