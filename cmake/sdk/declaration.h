// Follows a declaration in a namespace token by token, far enough to know its name and what its braces open.
#pragma once

#include "cmake/sdk/tokens.h"

#include <cctype>
#include <set>

namespace nerve::sdk {

class Declaration {
public:
    void add(const Token& token) {
        const std::string_view text = token.text;
        if (m_depth == 0) {
            if (text == "namespace")
                m_isNamespace = true;
            else if (text == "operator")
                m_isOperator = true;
            else if (text == "(")
                m_hasParameters = true;
            else if (text == "=" && !m_isOperator)
                m_hasValue = true;
            else if (text == ":" && (m_last == ")" || m_last == "noexcept"))
                m_hasInitialisers = true;
            m_isNamed = m_isNamed || m_hasParameters || m_hasValue || text == "[" || text == "}";
        }
        if (token.kind == Token::Kind::word && !m_isNamed)
            m_name = text;
        if (token.kind == Token::Kind::word && isInHead())
            m_wordsOfHead.insert(text);
        // A type's name comes before its bases, and a template's parameters before both.
        m_isNamed = m_isNamed ||
                    (m_angles == 0 && text != "class" && (m_last == "struct" || m_last == "class" || m_last == "enum"));
        m_angles += (text == "<") - (text == ">");
        m_depth += (text == "(") - (text == ")");
        m_last = text;
    }

    std::string_view name() const { return m_isOperator ? std::string_view() : m_name; }

    // Whether a word that comes next refers to something outside the declaration. In the head only a type can, and
    // those have a capital; the other words there are the names of parameters.
    bool wouldLookUp(std::string_view word) const {
        return std::isupper(static_cast<unsigned char>(word[0])) || (!isInHead() && !m_wordsOfHead.contains(word));
    }

    // What a brace would open now.
    bool opensUnnamedNamespace() const { return m_last == "namespace"; }
    bool opensNamespace() const { return m_isNamespace || m_last == "\"C\""; }
    bool opensFunction() const {
        return m_depth == 0 && m_hasParameters && !m_hasValue && (!m_hasInitialisers || m_last == ")" || m_last == "}");
    }

    void openBraces() { m_hasBraces = true; }

private:
    bool isInHead() const { return !m_hasValue && !m_hasInitialisers && !m_hasBraces; }

    std::string_view m_last;
    std::string_view m_name;
    std::set<std::string_view> m_wordsOfHead;
    int m_depth = 0; // of parentheses
    int m_angles = 0;
    bool m_isNamed = false;
    bool m_isNamespace = false;
    bool m_isOperator = false;
    bool m_hasParameters = false;
    bool m_hasValue = false;
    bool m_hasInitialisers = false;
    bool m_hasBraces = false;
};

} // namespace nerve::sdk
