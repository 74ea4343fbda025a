#include "core/batch/results_file.h"

#include "core/base/path.h"
#include "core/base/text.h"
#include "core/batch/results_format.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace nerve::batch {
namespace {

namespace fs = std::filesystem;

std::string lastFailure() {
    return std::generic_category().message(errno);
}

class ResultsReader {
public:
    explicit ResultsReader(const std::string& path) : m_path(path), m_file(pathOf(path), std::ios::binary) {
        if (std::error_code ignored; !m_file || fs::is_directory(pathOf(path), ignored)) {
            fail(0, "cannot read the file: " + (m_file ? "it is a folder" : lastFailure()));
            return;
        }
        const std::optional<std::string> line = nextLine();
        if (const std::string& start = line ? *line : m_partial; start.substr(0, 40).find('\0') != std::string::npos) {
            fail(0, "these are no results, or they were converted to UTF-16; they must stay UTF-8");
        } else if (!line) {
            const std::string opening = fmt::format(R"({{"format": "{}")", resultsFormatName);
            isBarelyBegun = opening.starts_with(m_partial.substr(0, opening.size()));
            fail(0, isBarelyBegun ? "it is cut short before its first run"
                                  : headerFrom({}).diagnostics.list().front().message);
        } else {
            const Checked<Json> json = parseJson(*line);
            Checked<ResultsHeader> read =
                headerFrom(json                                 ? *json
                           : line->find(resultsFormatName) < 40 ? Json().set("format", resultsFormatName)
                                                                : Json());
            header = std::move(read.value);
            problems.add(read.diagnostics);
            problems.setFile(path);
            isOfResults = line->find(resultsFormatName) < 40;
        }
    }

    // None at the end of the whole lines, or at damage.
    std::optional<RunResult> next() {
        const std::optional<std::string> line = problems.hasErrors() || !header ? std::nullopt : nextLine();
        if (!line || !header)
            return std::nullopt;
        const Checked<Json> json = parseJson(*line);
        std::optional<RunResult> result = json ? resultFrom(*json, header->outline) : std::nullopt;
        if (result && result->index == header->shard.indexOf(runs)) {
            ++runs;
            return result;
        }
        fail(m_line, result ? fmt::format("this is run {}, where run {} must follow", result->index,
                                          header->shard.indexOf(runs))
                            : "this line is damaged");
        return std::nullopt;
    }

    void fail(int line, std::string message) { problems.error({.file = m_path, .line = line}, std::move(message)); }
    const std::string& path() const { return m_path; }

    std::optional<ResultsHeader> header;
    Diagnostics problems;
    bool isBarelyBegun = false;
    bool isOfResults = false;
    std::uint64_t runs = 0;
    std::uint64_t wholeBytes = 0;
    bool lacksLineEnd = false;

private:
    // Blank lines are passed over. A last line without its end counts only if it is a whole JSON value.
    std::optional<std::string> nextLine() {
        constexpr std::size_t longestLine = std::size_t{32} << 20U;
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        for (std::streambuf& bytes = *m_file.rdbuf();; m_partial.clear()) {
            int byte = 0;
            while (m_partial.size() <= longestLine && (byte = bytes.sbumpc()) != EOF && byte != '\n' && byte != '\r')
                m_partial += static_cast<char>(byte);
            const bool hasEnd = byte == '\n' || byte == '\r';
            const bool hasPair = byte == '\r' && bytes.sgetc() == '\n' && bytes.sbumpc() != EOF;
            const std::string_view line = trim(
                std::string_view(m_partial).substr(m_partial.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
            if (!hasEnd && !(line.ends_with('}') && parseJson(line)))
                return std::nullopt;
            lacksLineEnd = !hasEnd;
            wholeBytes += m_partial.size() + (hasPair ? 2 : hasEnd ? 1 : 0);
            ++m_line;
            if (std::string text(line); !text.empty()) {
                m_partial.clear();
                return text;
            }
        }
    }

    std::string m_path;
    std::ifstream m_file;
    std::string m_partial;
    int m_line = 0;
};

std::string nameOf(Shard shard) {
    return fmt::format("shard {}/{}", shard.number, shard.of);
}

// By shard; none is null unless there is an error.
std::vector<ResultsReader*> orderOf(std::vector<ResultsReader>& files, const ResultsReader& first,
                                    Diagnostics& problems) {
    const ResultsHeader& wanted = first.header.value();
    std::vector<ResultsReader*> shards(wanted.shard.of);
    for (ResultsReader& file : files) {
        if (!file.header)
            continue;
        const Shard shard = file.header->shard;
        const Place place{.file = file.path()};
        if (const std::string other = differenceOf(wanted.outline, file.header->outline); !other.empty())
            problems.error(place, fmt::format("it is not of the batch of {}, but of {}", first.path(), other));
        else if (shard.of != wanted.shard.of)
            problems.error(place,
                           fmt::format("it is {}, but {} is one of {}", nameOf(shard), first.path(), wanted.shard.of));
        else if (const ResultsReader* twin = std::exchange(shards[shard.number - 1], &file))
            problems.error(place, fmt::format("{} is given twice, here and as {}", nameOf(shard), twin->path()));
    }
    constexpr std::size_t mostNamed = 20;
    std::vector<std::string> missing;
    for (int number = 1; number <= wanted.shard.of; ++number)
        if (!shards[number - 1] && missing.size() <= mostNamed)
            missing.push_back(missing.size() == mostNamed ? "and more" : fmt::format("{}/{}", number, wanted.shard.of));
    if (!missing.empty())
        problems.error({}, fmt::format("{} {} {} missing", missing.size() == 1 ? "shard" : "shards",
                                       join(missing, ", "), missing.size() == 1 ? "is" : "are"));
    return shards;
}

// Reads what is left of it.
Diagnostics faultsOf(ResultsReader& file) {
    while (file.next())
        continue;
    if (const std::uint64_t due = file.header ? file.header->shard.size(file.header->outline) : 0;
        file.header && !file.problems.hasErrors() && file.runs < due)
        file.fail(0, fmt::format("{} is cut short: it has {} of its {} runs; run it again to resume it",
                                 nameOf(file.header->shard), file.runs, due));
    return file.problems;
}

Diagnostics copyInto(ResultsWriter& writer, const std::vector<ResultsReader*>& shards, const Outline& outline) {
    std::vector<ResultsReader> files;
    files.reserve(shards.size());
    for (const ResultsReader* shard : shards)
        files.emplace_back(shard->path());
    Diagnostics problems;
    for (std::uint64_t index = 0; index < outline.size() && !problems.hasErrors(); ++index)
        if (const std::optional<RunResult> result = files[index % files.size()].next())
            problems.add(writer.add(*result));
    return problems;
}

} // namespace

bool holdsResults(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(pathOf(path), ignored) && ResultsReader(path).isOfResults;
}

Checked<ResultsWriter> ResultsWriter::open(const std::string& path, const Outline& outline, Shard shard, bool replaces,
                                           const std::function<void(const RunResult&)>& take) {
    const auto refuse = [&](const std::string& why) { return Checked<ResultsWriter>::failure({.file = path}, why); };
    std::error_code error;
    std::optional<ResultsReader> old;
    if (fs::is_regular_file(pathOf(path), error) && !old.emplace(path).isBarelyBegun && !old->isOfResults)
        return refuse("the file exists, and holds no results; remove it, or choose another name");
    const bool resumes = old && !old->isBarelyBegun && !replaces;
    if (resumes) {
        const std::string other = !old->header                  ? "a batch that cannot be read"
                                  : old->header->shard != shard ? nameOf(old->header->shard)
                                                                : differenceOf(outline, old->header->outline);
        if (!other.empty())
            return refuse("the file holds the results of " + other + "; --force replaces them");
        while (const std::optional<RunResult> result = old->next())
            take(*result);
        if (old->problems.hasErrors())
            return {std::nullopt, old->problems};
        if (fs::resize_file(pathOf(path), old->wholeBytes, error); error)
            return refuse("cannot write the file: " + error.message());
    }
    ResultsWriter writer(path);
    writer.m_file.open(pathOf(path), std::ios::binary | (resumes ? std::ios::app : std::ios::trunc));
    const Diagnostics problems = !resumes ? writer.write(writeJsonLine(toJson(ResultsHeader{outline, shard})))
                                 : old->lacksLineEnd ? writer.write({})
                                                     : Diagnostics();
    return problems.hasErrors() ? Checked<ResultsWriter>{std::nullopt, problems}
                                : Checked<ResultsWriter>{std::move(writer)};
}

Diagnostics ResultsWriter::write(const std::string& line) {
    Diagnostics problems;
    if (!(m_file << line << '\n').flush())
        problems.error({.file = m_path}, "cannot write the file: " + lastFailure());
    return problems;
}

Diagnostics ResultsWriter::add(const RunResult& result) {
    return write(writeJsonLine(toJson(result)));
}

Checked<Summary> mergeResults(const std::vector<std::string>& paths, const std::string& output, bool replaces) {
    std::vector<ResultsReader> files;
    files.reserve(paths.size());
    for (const std::string& path : paths)
        files.emplace_back(path);
    Checked<Summary> merged;
    const auto first = std::ranges::find_if(files, [](const ResultsReader& file) { return file.header.has_value(); });
    const std::vector<ResultsReader*> shards =
        first == files.end() ? std::vector<ResultsReader*>() : orderOf(files, *first, merged.diagnostics);
    if (!shards.empty() && !merged.diagnostics.hasErrors()) {
        Summary& summary = merged.value.emplace(std::make_shared<const Outline>(first->header.value().outline));
        while (const std::optional<RunResult> result = shards[summary.runs() % shards.size()]->next())
            summary.add(*result);
    }
    for (ResultsReader& file : files)
        merged.diagnostics.add(faultsOf(file));
    // Only now, so that shards which are refused leave no file.
    if (merged && !merged.diagnostics.hasErrors() && !output.empty()) {
        std::uint64_t held = 0;
        Checked<ResultsWriter> writer =
            ResultsWriter::open(output, merged->outline(), {}, replaces, [&](const RunResult&) { ++held; });
        if (writer && held > 0)
            writer = ResultsWriter::open(output, merged->outline(), {}, true, {});
        merged.diagnostics.add(writer ? copyInto(*writer, shards, merged->outline()) : writer.diagnostics);
    }
    if (merged.diagnostics.hasErrors())
        merged.value.reset();
    return merged;
}

} // namespace nerve::batch
