// Joins the shipped sources into one header and one source file, and writes both as literals for core/exchange.
#include "cmake/sdk/private_names.h"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace nerve::sdk {
namespace {

constexpr const char* headerHeading =
    "/* Nerve's C API, written by `nerve export --format sdk`. The next export replaces it. */\n";
constexpr std::string_view linkFolder = "core/link/";

std::string contentsOf(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file)
        throw std::runtime_error("cannot read " + path);
    std::ostringstream stream;
    stream << file.rdbuf();
    std::string text = stream.str();
    // The same bytes, however git has checked the lines out.
    std::erase(text, '\r');
    return text;
}

// Empty unless the line is an #include.
std::string includedBy(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    if (!line.starts_with("#include "))
        return {};
    const std::size_t start = line.find_first_of("<\"") + 1;
    return std::string(line.substr(start, line.find_first_of(">\"", start) - start));
}

// "core/api/world.cpp" gives "in_api_world".
std::string namespaceFor(const std::string& file) {
    std::string name = "in" + file.substr(file.find('/'), file.rfind('.') - file.find('/'));
    std::replace(name.begin(), name.end(), '/', '_');
    return name;
}

class Joiner {
public:
    Joiner(std::string root, std::string jsonRoot) : m_root(std::move(root)), m_jsonRoot(std::move(jsonRoot)) {}

    std::string header(const std::string& file) { return withIncludes(contentsOf(m_root + "/" + file)); }

    // A using-directive cannot be taken back, so all headers come first, and the files that have one last.
    std::string sources(const std::vector<std::string>& files) {
        std::string headers;
        std::string plain;
        std::string withDirectives;
        std::string sockets; // Windows's macros must reach no other file
        for (const std::string& file : files) {
            const std::string text = contentsOf(m_root + "/" + file);
            std::istringstream lines(text);
            for (std::string line; std::getline(lines, line);)
                if (includedBy(line).starts_with("core/"))
                    headers += withIncludes(line);
            const bool hasDirective = text.find("\nusing namespace ") != std::string::npos;
            std::string& part = file == "core/link/socket.cpp" ? sockets : hasDirective ? withDirectives : plain;
            part += "\n// ---- " + file + "\n" +
                    withIncludes(withInternalLinkage(withOwnNamespace(text, namespaceFor(file))));
        }
        return headers + plain + withDirectives + sockets;
    }

private:
    // Each of our headers and nlohmann's takes the place of the first line that includes it.
    std::string withIncludes(const std::string& text) {
        std::string out;
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            const std::string file = includedBy(line);
            const bool isJson = file.starts_with("nlohmann/");
            if (isJson || file.starts_with("core/")) {
                if (m_included.insert(file).second)
                    out += withIncludes(isJson ? contentsOf(m_jsonRoot + "/" + file)
                                               : withInternalLinkage(contentsOf(m_root + "/" + file)));
            } else if (line != "#pragma once" && file != "nerve.h" && file != "nerve_link.h") {
                out += line + '\n';
            }
        }
        return out;
    }

    std::string m_root;
    std::string m_jsonRoot;
    std::set<std::string> m_included;
};

// In pieces, as compilers limit the length of a literal. A null ends the list.
std::string literalsOf(const char* name, const std::string& text) {
    constexpr std::size_t pieceSize = 15000;
    std::string out = std::string("const char* const ") + name + "[] = {\n";
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        end = std::min(text.find('\n', start + pieceSize), text.size());
        out += "R\"nerve_sdk(" + text.substr(start, end - start) + ")nerve_sdk\",\n";
    }
    return out + "nullptr};\n";
}

std::string generate(const std::string& root, const std::string& jsonRoot, const std::vector<std::string>& files) {
    Joiner joiner(root, jsonRoot);
    std::string header = headerHeading;
    std::vector<std::string> runtime;
    std::vector<std::string> link;
    for (const std::string& file : files) {
        if (file.ends_with(".h"))
            header += '\n' + joiner.header(file);
        else
            (file.starts_with(linkFolder) ? link : runtime).push_back(file);
    }
    std::string source = contentsOf(root + "/cmake/sdk/prologue.txt") + withPrivateJson(joiner.sources(runtime));
    source += "\n#ifdef NERVE_LINK\n" + joiner.sources(link) + "\n#endif // NERVE_LINK\n";
    return "#include \"core/exchange/sdk_text.h\"\n\nnamespace nerve {\n" + literalsOf("sdkHeaderPieces", header) +
           literalsOf("sdkSourcePieces", source) + "}\n";
}

} // namespace
} // namespace nerve::sdk

int main(int argc, char** argv) try {
    if (argc < 5)
        throw std::runtime_error("usage: nerve-sdk-generator OUTPUT CHECKOUT JSON_INCLUDE_FOLDER FILES...");
    const std::string text = nerve::sdk::generate(argv[2], argv[3], {argv + 4, argv + argc});
    if (!(std::ofstream(argv[1], std::ios::binary) << text << std::flush))
        throw std::runtime_error(std::string("cannot write ") + argv[1]);
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
