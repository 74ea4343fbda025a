#include "cmake/sdk/private_names.h"

#include "cmake/sdk/tokens.h"

#include <utility>

namespace nerve::sdk {
namespace {

// What has been read of a declaration in a namespace.
class Declaration {
public:
    void add(std::string_view token) {
        if (m_depth == 0) {
            if (token == "namespace")
                m_isNamespace = true;
            else if (token == "operator")
                m_isOperator = true;
            else if (token == "(")
                m_hasParameters = true;
            else if (token == "=" && !m_isOperator)
                m_hasValue = true;
            else if (token == ":" && (m_last == ")" || m_last == "noexcept"))
                m_hasInitialisers = true;
        }
        m_depth += (token == "(") - (token == ")");
        m_last = token;
    }

    // What a brace would open now.
    bool opensUnnamedNamespace() const { return m_last == "namespace"; }
    bool opensNamespace() const { return m_isNamespace || m_last == "\"C\""; }
    bool opensFunction() const {
        return m_depth == 0 && m_hasParameters && !m_hasValue && (!m_hasInitialisers || m_last == ")" || m_last == "}");
    }

private:
    std::string_view m_last;
    int m_depth = 0; // of parentheses
    bool m_isNamespace = false;
    bool m_isOperator = false;
    bool m_hasParameters = false;
    bool m_hasValue = false;
    bool m_hasInitialisers = false;
};

// Lines such as "using expr::Cell;", which the heads of the file's other functions may rely on.
std::string usingDeclarationsOf(std::string_view block) {
    std::string found;
    for (std::size_t at = 0; (at = block.find("\nusing ", at)) != std::string_view::npos; ++at)
        if (const std::string_view line = block.substr(at + 1, block.find(';', at) - at);
            line.find(' ') == line.rfind(' '))
            found += " " + std::string(line);
    return found;
}

class Rewriter {
public:
    Rewriter(std::string_view source, const std::string& name) : m_tokens(tokensOf(source)), m_name(name) {}

    std::string run() {
        copyNamespace(false);
        return std::move(m_out);
    }

private:
    // Copies up to and including the next token of code. Empty at the end.
    std::string_view copyToken() {
        while (m_next < m_tokens.size()) {
            const Token& token = m_tokens[m_next++];
            m_out += token.text;
            if (token.kind != Token::Kind::blank && !token.inDirective)
                return token.text;
        }
        return {};
    }

    void copyBlock() {
        for (std::string_view token = copyToken(); !token.empty() && token != "}"; token = copyToken())
            if (token == "{")
                copyBlock();
    }

    void copyNamespace(bool seesLocals) {
        Declaration declaration;
        for (std::string_view token = copyToken(); !token.empty() && token != "}"; token = copyToken()) {
            if (token == ";") {
                declaration = {};
            } else if (token != "{") {
                declaration.add(token);
            } else if (declaration.opensUnnamedNamespace()) {
                m_out += " namespace " + m_name + " {";
                const std::size_t start = m_out.size();
                copyBlock();
                m_out += "}" + usingDeclarationsOf(std::string_view(m_out).substr(start));
                seesLocals = true;
                declaration = {};
            } else if (declaration.opensNamespace()) {
                copyNamespace(seesLocals);
                declaration = {};
            } else if (declaration.opensFunction()) {
                m_out += seesLocals ? " using namespace " + m_name + ";" : "";
                copyBlock();
                declaration = {};
            } else {
                copyBlock();
                declaration.add("}");
            }
        }
    }

    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    const std::string& m_name;
    std::string m_out;
};

} // namespace

std::string withOwnNamespace(std::string_view source, const std::string& name) {
    return Rewriter(source, name).run();
}

std::string withInternalLinkage(std::string_view source) {
    std::string out;
    std::string_view last;
    int depth = 0;
    bool isWrapped = false;
    for (const Token& token : tokensOf(source)) {
        if (token.kind == Token::Kind::blank || token.inDirective) {
            out += token.text;
            continue;
        }
        if (depth == 0 && last != "using" &&
            source.substr(token.text.data() - source.data()).starts_with("namespace nerve")) {
            out += "namespace { ";
            isWrapped = true;
        }
        out += last = token.text;
        depth += (last == "{") - (last == "}");
        if (depth == 0 && last == "}" && std::exchange(isWrapped, false))
            out += '}';
    }
    return out;
}

std::string withPrivateJson(std::string_view source) {
    std::string out;
    for (const Token& token : tokensOf(source)) {
        if (token.kind == Token::Kind::word) {
            if (token.text == "nlohmann")
                out += "nerve_";
            else if (token.text.starts_with("JSON_") || token.text.find("NLOHMANN_") != std::string_view::npos)
                out += "NERVE_";
        }
        out += token.text;
    }
    return out;
}

} // namespace nerve::sdk
