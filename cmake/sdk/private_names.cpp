#include "cmake/sdk/private_names.h"

#include "cmake/sdk/declaration.h"

#include <set>
#include <utility>

namespace nerve::sdk {
namespace {

class Rewriter {
public:
    Rewriter(std::string_view source, const std::string& name) : m_tokens(tokensOf(source)), m_name(name) {}

    std::string run() {
        copyNamespace(Scope::apart);
        return std::move(m_out);
    }

private:
    enum class Scope { apart, besideLocals, local };

    // Copies up to and including the next token of code; null at a closing brace or the end. With a declaration, it
    // qualifies the local names that this would look up.
    const Token* copyToken(const Declaration* within) {
        while (m_next < m_tokens.size()) {
            const Token& token = m_tokens[m_next++];
            const bool isCode = token.kind != Token::Kind::blank && !token.inDirective;
            if (isCode && within && m_locals.contains(token.text) && within->wouldLookUp(token.text) &&
                !m_out.ends_with("::") && !m_out.ends_with('.') && !m_out.ends_with("->"))
                m_out += m_name + "::";
            m_out += token.text;
            if (isCode)
                return token.text == "}" ? nullptr : &token;
        }
        return nullptr;
    }

    void copyBlock(const Declaration* within) {
        while (const Token* token = copyToken(within))
            if (token->text == "{")
                copyBlock(within);
    }

    // Copies what a brace has opened. False if the declaration goes on after it.
    bool copyBraces(Declaration& declaration, Scope& scope) {
        if (declaration.opensUnnamedNamespace()) {
            m_out += " namespace " + m_name + " {";
            copyNamespace(Scope::local);
            m_out += '}';
            scope = Scope::besideLocals;
        } else if (declaration.opensNamespace()) {
            copyNamespace(scope);
        } else if (declaration.opensFunction()) {
            if (scope == Scope::besideLocals)
                m_out += " using namespace " + m_name + ";";
            copyBlock(nullptr);
        } else {
            declaration.openBraces();
            copyBlock(scope == Scope::besideLocals ? &declaration : nullptr);
            declaration.add(m_tokens[m_next - 1]);
            return false;
        }
        return true;
    }

    void copyNamespace(Scope scope) {
        Declaration declaration;
        while (const Token* token = copyToken(scope == Scope::besideLocals ? &declaration : nullptr)) {
            if (token->text != "{" && token->text != ";") {
                declaration.add(*token);
            } else if (token->text == ";" || copyBraces(declaration, scope)) {
                if (scope == Scope::local)
                    m_locals.insert(declaration.name());
                declaration = {};
            }
        }
    }

    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    const std::string& m_name;
    std::set<std::string_view> m_locals;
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
