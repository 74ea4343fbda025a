#include "core/includes/join.h"

#include "core/base/file.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/includes/lists.h"
#include "core/includes/record_renamer.h"
#include "core/project/format.h"
#include "core/project/project_file.h"

#include <algorithm>

namespace nerve {
namespace {

template <class T>
bool alike(const T& a, const T& b);

// The first key, other than a help text, in which two records differ; empty if there is none.
template <class Record>
std::string differingKey(const Record& a, const Record& b) {
    std::string found;
    format::forEachKey<Record>([&](const auto& key) {
        if (found.empty() && key.name != "help" && !alike(a.*key.member, b.*key.member))
            found = key.name;
    });
    return found;
}

template <class T>
bool alike(const T& a, const T& b) {
    if constexpr (std::is_same_v<T, std::vector<Field>> || std::is_same_v<T, std::vector<Formula>>)
        return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                          [](const auto& x, const auto& y) { return differingKey(x, y).empty(); });
    else
        return a == b;
}

class Joiner {
public:
    explicit Joiner(const std::vector<SourceFile>& files) : m_files(files), m_glossary(files) {
        for (std::size_t file = 0; file < files.size(); ++file)
            m_renamers.emplace_back(m_glossary, file, Way::outward);
    }

    Checked<Joined> run(Columns columns) {
        m_joined.project = m_files.front().project;
        m_joined.project.includes.clear();
        forEachList([this](const char* section, Joining joining, auto reach) { joinList(section, joining, reach); });
        for (std::size_t file = 1; file < m_files.size(); ++file) {
            checkSettings(m_files[file]);
            if (columns == Columns::asWritten)
                for (Prefixed& expression : m_renamers[file].changed())
                    m_origins.expressions.push_back(std::move(expression));
        }
        m_joined.project.origins = std::make_shared<Origins>(std::move(m_origins));
        return {std::move(m_joined), std::move(m_diagnostics)};
    }

private:
    template <class Reach>
    void joinList(const std::string& section, Joining joining, Reach reach) {
        auto& all = reach(m_joined.project);
        all.clear();
        std::vector<std::vector<Source>>& sources = m_joined.sources[section];
        std::map<std::string, std::size_t> firsts;
        for (std::size_t file = 0; file < m_files.size(); ++file) {
            if (joining == Joining::trial && !m_files[file].space.empty())
                continue;
            for (std::size_t index = 0; const auto& written : reach(m_files[file].project)) {
                const Source source{file, index++};
                auto record = m_renamers[file].renamed(written);
                const auto [first, isNew] = firsts.emplace(keyOf(record), all.size());
                // A name that one file declares twice is for the compiler to report.
                if (!isNew && joining != Joining::followed && sources[first->second].back().file != file &&
                    merges(section, joining, all[first->second], sources[first->second].front().file, record, file)) {
                    sources[first->second].push_back(source);
                    continue;
                }
                if (isNew && file > 0)
                    m_origins.files.emplace(std::pair(section, keyOf(record)), m_files[file].shown);
                all.push_back(std::move(record));
                sources.push_back({source});
            }
        }
    }

    // Reports a clash if they do not.
    template <class Record>
    bool merges(const std::string& section, Joining joining, const Record& first, std::size_t firstFile,
                const Record& second, std::size_t file) {
        const bool mayMerge = joining == Joining::shared || joining == Joining::merging;
        const std::string key = mayMerge ? differingKey(first, second) : "name";
        if (key.empty())
            return true;
        std::string message = m_files[firstFile].shown + " declares the " + section + " " + quote(keyOf(first));
        message += mayMerge ? " with another " + quote(key) + "; make the two alike" : " too; rename one";
        if (joining != Joining::shared && (m_files[file].space.empty() && m_files[firstFile].space.empty()))
            message += R"(, or include this file with a namespace ("as"))";
        m_diagnostics.error({.section = section, .item = keyOf(second), .field = key, .file = m_files[file].shown},
                            std::move(message));
        return false;
    }

    // A file that leaves a setting at its default has no opinion on it.
    void checkSettings(const SourceFile& file) {
        static const Project defaults;
        const auto check = [&](const char* key, std::string Project::*member) {
            const std::string& own = file.project.*member;
            const std::string& used = m_joined.project.*member;
            if (own != defaults.*member && own != used)
                m_diagnostics.warning({.section = key, .file = file.shown}, "this file is written for " + quote(own) +
                                                                                ", but the project has " + quote(used));
        };
        check("time_unit", &Project::timeUnit);
        check("distance", &Project::distance);
        check("up", &Project::up);
        check("takeover", &Project::takeover);
    }

    const std::vector<SourceFile>& m_files;
    Glossary m_glossary;
    std::vector<RecordRenamer> m_renamers;
    Joined m_joined;
    Origins m_origins;
    Diagnostics m_diagnostics;
};

// Reading a pipe or a device could wait for ever.
Checked<Project> loadRegularFile(const std::string& path) {
    std::error_code failure;
    if (!std::filesystem::is_regular_file(pathOf(path), failure))
        return {};
    const Checked<std::string> bytes = readFile(path);
    return bytes ? readProject(*bytes) : Checked<Project>{std::nullopt, bytes.diagnostics};
}

} // namespace

Checked<Joined> joinFiles(const std::vector<SourceFile>& files, Columns columns) {
    return Joiner(files).run(columns);
}

Checked<std::vector<SourceFile>> editWholeProject(const std::string& path,
                                                  const std::function<Checked<Project>(const Project&)>& edit) {
    Checked<Project> main = loadProject(path);
    if (!main)
        return {std::nullopt, main.diagnostics};
    const bool isAlone = main->includes.empty();
    const Checked<std::vector<SourceFile>> files = gatherFiles(std::move(*main), path, path, loadRegularFile);
    Checked<Joined> joined = joinFiles(*files);
    joined.diagnostics.add(files.diagnostics);
    const Checked<Project> edited = joined.diagnostics.hasErrors()
                                        ? Checked<Project>{std::nullopt, joined.diagnostics}
                                        : edit(isAlone ? files->front().project : joined->project);
    if (!edited)
        return {std::nullopt, edited.diagnostics};
    std::vector<SourceFile> changed;
    for (auto& [index, project] :
         isAlone ? std::map<std::size_t, Project>{{0, *edited}} : splitEdit(*files, *joined, *edited))
        changed.emplace_back((*files)[index]).project = std::move(project);
    return {std::move(changed), edited.diagnostics};
}

Checked<Project> loadWholeProject(const std::string& path) {
    Checked<Project> result = loadProject(path);
    if (!result || result->includes.empty())
        return result;
    const Checked<std::vector<SourceFile>> files = gatherFiles(std::move(*result), path, path, loadRegularFile);
    Checked<Joined> joined = joinFiles(*files);
    result.diagnostics.add(files.diagnostics);
    result.diagnostics.add(joined.diagnostics);
    result.value = result.diagnostics.hasErrors() ? std::nullopt : std::optional(std::move(joined->project));
    return result;
}

} // namespace nerve
